//! The table that interns types and answers questions about them.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::*;
use crate::host::c::arena::{Arena, Pool, storage};
use crate::source::Symbol;
use crate::target::{FloatFormat, Target};

/// The size of the largest object, chosen so that an offset in bits fits in 64.
pub const LARGEST_OBJECT: u64 = 1 << 60;

/// Every type of a translation unit.
pub struct Types {
    /// The machine that sizes and alignments are for.
    pub target: &'static Target,
    pub(super) entries: Vec<Entry>,
    pub(super) records: Vec<Record>,
    pub(super) fields: Vec<Field>,
    /// The field that has, or that holds an anonymous record with, a member of this name.
    pub(super) members: FxHashMap<(RecordId, Symbol), FieldId>,
    signatures: Vec<Signature>,
    parameters: Vec<Type>,
    derived: FxHashMap<TypeKind, Type>,
    functions: HashTable<(u64, Type)>,
}

storage! {
    Types;
    arenas {
        records[RecordId]: Record,
        fields[FieldId]: Field,
        signatures[SignatureId]: Signature,
    }
    pools {
        fields: Field,
        parameters: Type,
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub kind: TypeKind,
    /// `None` if the type is incomplete, or its size is known only at run time.
    pub size: Option<u64>,
    pub alignment: u32,
    /// The type itself, or the one that a typedef realigned to make it.
    pub original: Type,
    /// The pointer to the unqualified type, once it is made.
    pointer: Option<Type>,
    /// The tag of an enum, which may be empty.
    pub enum_tag: Option<Symbol>,
    has_variable_size: bool,
    is_variably_modified: bool,
}

impl Types {
    pub(in crate::host::c) fn new(target: &'static Target) -> Types {
        let mut types = Types {
            target,
            entries: Vec::with_capacity(1024),
            records: Vec::new(),
            fields: Vec::new(),
            members: FxHashMap::default(),
            signatures: Vec::new(),
            parameters: Vec::new(),
            derived: FxHashMap::default(),
            functions: HashTable::new(),
        };
        for &(_, kind) in BASIC {
            types.push(kind);
        }
        types.entries[Type::CHAR.index()].kind = integer(Rank::Char, target.char_is_signed);
        types.entries[Type::VOID.index()].pointer = Some(Type::VOID_POINTER);
        types
    }

    /// The shape of `ty`.
    #[inline]
    pub fn kind(&self, ty: Type) -> TypeKind {
        match self.entry(ty).kind {
            TypeKind::Array { element, length } => {
                TypeKind::Array { element: element.with(ty.qualifiers()), length }
            }
            kind => kind,
        }
    }

    /// The size in bytes, if `ty` is complete and has no run-time extent.
    #[inline]
    pub fn size(&self, ty: Type) -> Option<u64> {
        self.entry(self.entry(ty).original).size
    }

    /// The alignment in bytes.
    pub fn alignment(&self, ty: Type) -> u64 {
        let natural = u64::from(self.entry(ty).alignment);
        let is_one_access = |size: &u64| size.is_power_of_two() && *size <= 16;
        match ty.is_atomic() && !self.is_array(ty) {
            true => self.size(ty).filter(is_one_access).map_or(natural, |size| size.max(natural)),
            false => natural,
        }
    }

    /// Whether `ty` is an object type whose size is known, if only at run time.
    #[inline]
    pub fn is_complete(&self, ty: Type) -> bool {
        self.size(ty).is_some() || self.has_variable_size(ty)
    }

    /// Whether `ty` is an array whose size is known only at run time.
    pub fn has_variable_size(&self, ty: Type) -> bool {
        self.entry(ty).has_variable_size
    }

    /// Whether `ty` is derived from an array with a run-time extent.
    pub fn is_variably_modified(&self, ty: Type) -> bool {
        self.entry(ty).is_variably_modified
    }

    /// The variables that hold the run-time extents in `ty`, outermost first.
    pub fn extents(&self, ty: Type) -> impl Iterator<Item = VariableId> {
        let layers = std::iter::successors(Some(ty), |&ty| self.inner(ty));
        layers.take_while(|&ty| self.is_variably_modified(ty)).filter_map(|ty| {
            match self.kind(ty) {
                TypeKind::Array { length: Length::Variable(extent), .. } => Some(extent),
                _ => None,
            }
        })
    }

    /// The rank and signedness of an integer or enum type.
    #[inline]
    pub fn integer(&self, ty: Type) -> Option<Integer> {
        if let TypeKind::Integer(integer) = self.entry(ty).kind { Some(integer) } else { None }
    }

    /// The format of a real floating type, or of a complex type's parts.
    pub fn float_format(&self, ty: Type) -> Option<FloatFormat> {
        let TypeKind::Float(precision) = self.kind(self.real(ty)) else { return None };
        Some(self.format_of(precision))
    }

    /// The element of a complex type, and any other type itself.
    pub fn real(&self, ty: Type) -> Type {
        if let TypeKind::Complex(element) = self.entry(ty).kind { element } else { ty }
    }

    /// What a pointer points to.
    #[inline]
    pub fn pointee(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Pointer(pointee) = self.entry(ty).kind { Some(pointee) } else { None }
    }

    /// The element of an array.
    pub fn element(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Array { element, .. } = self.kind(ty) { Some(element) } else { None }
    }

    /// The struct or union that `ty` is.
    pub fn record(&self, ty: Type) -> Option<RecordId> {
        if let TypeKind::Record(record) = self.entry(ty).kind { Some(record) } else { None }
    }

    /// The signature of a function type.
    pub fn signature(&self, ty: Type) -> Option<Signature> {
        if let TypeKind::Function(id) = self.entry(ty).kind { Some(self[id]) } else { None }
    }

    /// Whether `ty` is an array.
    pub fn is_array(&self, ty: Type) -> bool {
        matches!(self.entry(ty).kind, TypeKind::Array { .. })
    }

    /// Whether `ty` is a function.
    pub fn is_function(&self, ty: Type) -> bool {
        matches!(self.entry(ty).kind, TypeKind::Function(_))
    }

    /// Whether `ty` is complex.
    pub fn is_complex(&self, ty: Type) -> bool {
        matches!(self.entry(ty).kind, TypeKind::Complex(_))
    }

    /// Whether `ty` is an integer, real floating or complex type.
    #[inline]
    pub fn is_arithmetic(&self, ty: Type) -> bool {
        use TypeKind::*;
        matches!(self.entry(ty).kind, Integer(_) | Float(_) | Complex(_))
    }

    /// Whether `ty` is arithmetic or a pointer.
    #[inline]
    pub fn is_scalar(&self, ty: Type) -> bool {
        self.is_arithmetic(ty) || self.pointee(ty).is_some()
    }

    /// The type of the value in an object of type `ty`: unqualified, and naturally aligned.
    #[inline]
    pub fn value_type(&self, ty: Type) -> Type {
        self.entry(ty).original
    }

    /// `wchar_t`.
    pub fn wide_character(&self) -> Type {
        if self.target.wchar_is_signed { Type::INT } else { Type::UNSIGNED }
    }

    /// The pointer to `pointee`.
    #[inline]
    pub fn pointer_to(&mut self, pointee: Type) -> Type {
        match self.entry(pointee).pointer {
            _ if pointee.is_error() => Type::ERROR,
            _ if pointee != pointee.unqualified() => self.intern(TypeKind::Pointer(pointee)),
            Some(pointer) => pointer,
            None => {
                let pointer = self.push(TypeKind::Pointer(pointee));
                self.entries[pointee.index()].pointer = Some(pointer);
                pointer
            }
        }
    }

    /// The array of `element`, unless it would be larger than [`LARGEST_OBJECT`].
    pub fn array_of(&mut self, element: Type, length: Length) -> Option<Type> {
        if element.is_error() {
            return Some(Type::ERROR);
        }
        if let (Length::Fixed(length), Some(size)) = (length, self.size(element)) {
            size.max(1).checked_mul(length).filter(|&size| size <= LARGEST_OBJECT)?;
        }
        let array = self.intern(TypeKind::Array { element: element.unqualified(), length });
        Some(array.with(element.qualifiers()))
    }

    /// The complex type whose parts have the real floating type `element`.
    pub fn complex_of(&mut self, element: Type) -> Type {
        self.intern(TypeKind::Complex(self.value_type(element)))
    }

    /// The function type with this result and these parameters.
    pub fn function(&mut self, result: Type, parameters: &[Type], form: Form) -> Type {
        let hash = FxBuildHasher.hash_one((result, parameters, form));
        let is_same = |known: Signature| {
            (known.result, &self[known.parameters], known.form) == (result, parameters, form)
        };
        let known = self.functions.find(hash, |&(_, ty)| self.signature(ty).is_some_and(is_same));
        if let Some(&(_, ty)) = known {
            return ty;
        }
        let parameters = self.list(parameters.iter().copied());
        let signature = self.add(Signature { result, parameters, form });
        let ty = self.push(TypeKind::Function(signature));
        self.functions.insert_unique(hash, (hash, ty), |&(hash, _)| hash);
        ty
    }

    pub(in crate::host::c) fn vector_of(&mut self, element: Type, size: u32) -> Type {
        self.intern(TypeKind::Vector { element, size })
    }

    /// `ty` with the alignment that a typedef's attribute gives it.
    pub(in crate::host::c) fn realigned(&mut self, ty: Type, alignment: u32) -> Type {
        if !self.is_complete(ty) && self.record(ty).is_none() || ty.is_error() {
            return ty;
        }
        self.entries.push(Entry { alignment, pointer: None, ..*self.entry(ty) });
        Type::at(self.entries.len() - 1).with(ty.qualifiers())
    }

    /// A new enum, which is incomplete until it is given its integer type.
    pub(in crate::host::c) fn declare_enum(&mut self, tag: Symbol) -> Type {
        let ty = self.push(integer(Rank::Int, false));
        let entry = &mut self.entries[ty.index()];
        (entry.enum_tag, entry.size) = (Some(tag), None);
        ty
    }

    pub(in crate::host::c) fn complete_enum(&mut self, ty: Type, integer: Integer) {
        let entry = &mut self.entries[ty.index()];
        entry.kind = TypeKind::Integer(integer);
        (entry.size, entry.alignment) = (Some(integer.size()), integer.size() as u32);
    }

    #[inline]
    pub(super) fn entry(&self, ty: Type) -> &Entry {
        &self.entries[ty.index()]
    }

    /// The type that a pointer, array or function is derived from.
    pub(super) fn inner(&self, ty: Type) -> Option<Type> {
        self.pointee(ty).or(self.element(ty)).or(self.signature(ty).map(|function| function.result))
    }

    fn format_of(&self, precision: Precision) -> FloatFormat {
        match precision {
            Precision::Float16 => FloatFormat::Half,
            Precision::Float => FloatFormat::Single,
            Precision::Double => FloatFormat::Double,
            Precision::LongDouble => self.target.long_double,
            Precision::Float128 => FloatFormat::Quad,
        }
    }

    fn intern(&mut self, kind: TypeKind) -> Type {
        if let Some(&ty) = self.derived.get(&kind) {
            return ty;
        }
        let ty = self.push(kind);
        self.derived.insert(kind, ty);
        ty
    }

    pub(super) fn push(&mut self, kind: TypeKind) -> Type {
        let ty = Type::at(self.entries.len());
        let (size, alignment) = self.layout(kind);
        let has_variable_size = match kind {
            TypeKind::Array { length: Length::Variable(_), .. } => true,
            TypeKind::Array { length: Length::Fixed(_), element } => {
                self.has_variable_size(element)
            }
            _ => false,
        };
        self.entries.push(Entry {
            kind,
            size,
            alignment: alignment as u32,
            original: ty,
            pointer: None,
            enum_tag: None,
            has_variable_size,
            is_variably_modified: has_variable_size,
        });
        if self.inner(ty).is_some_and(|inner| self.is_variably_modified(inner)) {
            self.entries[ty.index()].is_variably_modified = true;
        }
        ty
    }

    fn layout(&self, kind: TypeKind) -> (Option<u64>, u64) {
        let scalar = |size| (Some(size), size);
        match kind {
            TypeKind::Error => scalar(1),
            TypeKind::Void | TypeKind::Function(_) | TypeKind::Record(_) => (None, 1),
            TypeKind::Integer(integer) => scalar(integer.size()),
            TypeKind::Float(precision) => scalar(self.format_of(precision).size()),
            TypeKind::Pointer(_) => scalar(8),
            TypeKind::Vector { size, .. } => (Some(size.into()), size.min(16).into()),
            TypeKind::Complex(part) => (self.size(part).map(|size| size * 2), self.alignment(part)),
            TypeKind::Array { element, length: Length::Fixed(length) } => {
                (self.size(element).map(|size| size * length), self.alignment(element))
            }
            TypeKind::Array { element, .. } => (None, self.alignment(element)),
        }
    }
}
