//! Types, and their natural layout on an LP64 target.

use std::sync::OnceLock;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Context, Text, Type};

/// What a [`Type`] stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// `none`: the type of nothing, and of a stale value.
    None,
    /// A signless integer of this many bits.
    Integer(u32),
    /// `index`.
    Index,
    /// A floating-point number.
    Float(FloatKind),
    /// `!llvm.ptr`.
    Pointer,
    /// `!llvm.array`: the element type and the length.
    Array(Type, u64),
    /// `vector`: the element type and the length.
    Vector(Type, u64),
    /// `!llvm.struct`.
    Struct(StructType),
    /// A builtin function type, as `func.func` has.
    Function(Signature),
    /// `!llvm.func`, which has at most one result.
    LlvmFunction(Signature),
    /// Any other type, as MLIR spells it.
    Opaque(Box<str>),
}

/// A floating-point format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatKind {
    /// IEEE binary16.
    F16 = 16,
    /// IEEE binary32.
    F32 = 32,
    /// IEEE binary64.
    F64 = 64,
    /// The x87 extended format.
    F80 = 80,
    /// IEEE binary128.
    F128 = 128,
}

/// The parts of an `!llvm.struct`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructType {
    /// The name, unless the struct is literal.
    pub name: Option<Text>,
    /// The members, unless the struct is opaque.
    pub fields: Option<Box<[Type]>>,
    /// Whether the members follow one another without padding.
    pub packed: bool,
}

/// What a function takes and gives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    /// The types of the fixed parameters.
    pub parameters: Box<[Type]>,
    /// The types of the results.
    pub results: Box<[Type]>,
    /// Whether more arguments may follow.
    pub variadic: bool,
}

macro_rules! well_known_types {
    ($($index:literal $name:ident $spelling:literal $kind:expr;)*) => {
        impl Type {
            $(#[doc = concat!("`", $spelling, "`.")] pub const $name: Self = Self($index);)*
        }

        impl Context {
            pub(super) fn intern_well_known_types(&mut self) {
                $(self.intern_type($kind);)*
            }
        }
    };
}

well_known_types! {
    0 NONE "none" TypeKind::None;
    1 I1 "i1" TypeKind::Integer(1);
    2 I8 "i8" TypeKind::Integer(8);
    3 I16 "i16" TypeKind::Integer(16);
    4 I32 "i32" TypeKind::Integer(32);
    5 I64 "i64" TypeKind::Integer(64);
    6 I128 "i128" TypeKind::Integer(128);
    7 INDEX "index" TypeKind::Index;
    8 F16 "f16" TypeKind::Float(FloatKind::F16);
    9 F32 "f32" TypeKind::Float(FloatKind::F32);
    10 F64 "f64" TypeKind::Float(FloatKind::F64);
    11 F80 "f80" TypeKind::Float(FloatKind::F80);
    12 F128 "f128" TypeKind::Float(FloatKind::F128);
    13 PTR "!llvm.ptr" TypeKind::Pointer;
    14 DATA_BOUNDS "!acc.data_bounds_ty" TypeKind::Opaque("!acc.data_bounds_ty".into());
    15 DECLARE_TOKEN "!acc.declare_token" TypeKind::Opaque("!acc.declare_token".into());
}

impl Type {
    /// Whether this is one of the floating-point types.
    pub fn is_float(self) -> bool {
        (Self::F16.0..=Self::F128.0).contains(&self.0)
    }
}

#[derive(Debug, Default)]
pub(super) struct Types {
    pub(super) interned: IndexMap<TypeKind, TypeData, FxBuildHasher>,
    /// MLIR allows a struct's name one body, so each further body of a name gets a number.
    named: FxHashMap<StructType, Type>,
    bodies: FxHashMap<Text, usize>,
}

#[derive(Debug)]
pub(super) struct TypeData {
    size: u64,
    alignment: u64,
    pub(super) spelling: OnceLock<String>,
}

impl Context {
    /// The type that `kind` describes.
    pub fn intern_type(&mut self, kind: TypeKind) -> Type {
        if let Some(index) = self.types.interned.get_index_of(&kind) {
            return Type(index as u32);
        }
        let (size, alignment) = self.natural_layout(&kind);
        let data = TypeData { size, alignment, spelling: OnceLock::new() };
        Type(self.types.interned.insert_full(kind, data).0 as u32)
    }

    /// What a type stands for.
    #[inline]
    pub fn type_kind(&self, ty: Type) -> &TypeKind {
        self.types.interned.get_index(ty.0 as usize).map_or(&TypeKind::None, |(kind, _)| kind)
    }

    /// `iN`.
    pub fn integer_type(&mut self, bits: u32) -> Type {
        match bits {
            1 => Type::I1,
            8 => Type::I8,
            32 => Type::I32,
            64 => Type::I64,
            _ => self.intern_type(TypeKind::Integer(bits)),
        }
    }

    /// `!llvm.array<length x element>`.
    pub fn array_type(&mut self, element: Type, length: u64) -> Type {
        self.intern_type(TypeKind::Array(element, length))
    }

    /// `vector<length x element>`.
    pub fn vector_type(&mut self, element: Type, length: u64) -> Type {
        self.intern_type(TypeKind::Vector(element, length))
    }

    /// A literal `!llvm.struct`.
    pub fn struct_type(&mut self, fields: &[Type], packed: bool) -> Type {
        let fields = Some(fields.into());
        self.intern_type(TypeKind::Struct(StructType { name: None, fields, packed }))
    }

    /// A named `!llvm.struct`. If another body has the name, this one gets a suffix such as `.1`.
    pub fn named_struct_type(
        &mut self,
        name: impl AsRef<[u8]>,
        fields: &[Type],
        packed: bool,
    ) -> Type {
        self.identified_struct(name.as_ref(), Some(fields.into()), packed)
    }

    /// A named `!llvm.struct` whose members are not known.
    pub fn opaque_struct_type(&mut self, name: impl AsRef<[u8]>) -> Type {
        self.identified_struct(name.as_ref(), None, false)
    }

    /// The struct with just these parts, unless another has the name.
    pub(super) fn exact_struct_type(&mut self, parts: StructType) -> Option<Type> {
        let kind = TypeKind::Struct(parts.clone());
        match parts.name.filter(|_| !self.types.interned.contains_key(&kind)) {
            None => Some(self.intern_type(kind)),
            Some(name) if self.types.bodies.contains_key(&name) => None,
            Some(name) => {
                let name = self.bytes(name).to_vec();
                Some(self.identified_struct(&name, parts.fields, parts.packed))
            }
        }
    }

    fn identified_struct(
        &mut self,
        name: &[u8],
        fields: Option<Box<[Type]>>,
        packed: bool,
    ) -> Type {
        let wanted = self.text(name);
        let key = StructType { name: Some(wanted), fields, packed };
        if let Some(&ty) = self.types.named.get(&key) {
            return ty;
        }
        let mut unique = wanted;
        while self.types.bodies.contains_key(&unique) {
            let count = self.types.bodies.entry(wanted).or_default();
            *count += 1;
            let suffix = format!(".{count}");
            unique = self.text([name, suffix.as_bytes()].concat());
        }
        self.types.bodies.insert(unique, 0);
        let ty =
            self.intern_type(TypeKind::Struct(StructType { name: Some(unique), ..key.clone() }));
        self.types.named.insert(key, ty);
        ty
    }

    /// The type of a `func.func`.
    pub fn function_type(&mut self, parameters: &[Type], results: &[Type]) -> Type {
        let (parameters, results) = (parameters.into(), results.into());
        self.intern_type(TypeKind::Function(Signature { parameters, results, variadic: false }))
    }

    /// The type of an `llvm.func`.
    pub fn llvm_function_type(
        &mut self,
        parameters: &[Type],
        result: Option<Type>,
        variadic: bool,
    ) -> Type {
        let (parameters, results) = (parameters.into(), result.as_slice().into());
        self.intern_type(TypeKind::LlvmFunction(Signature { parameters, results, variadic }))
    }

    /// The signature of either kind of function type.
    pub fn signature(&self, ty: Type) -> Option<&Signature> {
        match self.type_kind(ty) {
            TypeKind::Function(signature) | TypeKind::LlvmFunction(signature) => Some(signature),
            _ => None,
        }
    }

    /// The width of an `iN`.
    #[inline]
    pub fn integer_width(&self, ty: Type) -> Option<u32> {
        match *self.type_kind(ty) {
            TypeKind::Integer(bits) => Some(bits),
            _ => None,
        }
    }

    /// The element type of a vector, and any other type itself.
    #[inline]
    pub fn scalar_type(&self, ty: Type) -> Type {
        match *self.type_kind(ty) {
            TypeKind::Vector(element, _) => element,
            _ => ty,
        }
    }

    /// The type at `index` in an array, vector or struct.
    pub fn member_type(&self, ty: Type, index: u64) -> Option<Type> {
        match self.type_kind(ty) {
            &TypeKind::Array(element, length) | &TypeKind::Vector(element, length) => {
                (index < length).then_some(element)
            }
            TypeKind::Struct(parts) => parts.fields.as_ref()?.get(index as usize).copied(),
            _ => None,
        }
    }

    /// The bytes between neighbours in an array of `ty`; 0 for a type that has no size.
    pub fn size_of(&self, ty: Type) -> u64 {
        self.types.interned.get_index(ty.0 as usize).map_or(0, |(_, data)| data.size)
    }

    /// The natural alignment of `ty`, in bytes.
    pub fn align_of(&self, ty: Type) -> u64 {
        self.types.interned.get_index(ty.0 as usize).map_or(1, |(_, data)| data.alignment)
    }

    /// The size and alignment. Sizes too large for a `u64` saturate.
    fn natural_layout(&self, kind: &TypeKind) -> (u64, u64) {
        let round_up = |size: u64, to| size.checked_next_multiple_of(to).unwrap_or(u64::MAX);
        let scalar = |bits: u32| {
            let bytes = u64::from(bits.div_ceil(8));
            let alignment = bytes.next_power_of_two().min(16);
            (round_up(bytes, alignment), alignment)
        };
        match *kind {
            TypeKind::Integer(bits) => scalar(bits),
            TypeKind::Float(format) => scalar(format as u32),
            TypeKind::Index | TypeKind::Pointer => scalar(64),
            TypeKind::Array(element, length) => {
                (self.size_of(element).saturating_mul(length), self.align_of(element))
            }
            TypeKind::Vector(element, length) => {
                let bytes = match element {
                    Type::I1 => length.div_ceil(8),
                    _ => self.size_of(element).saturating_mul(length),
                };
                let size = bytes.checked_next_power_of_two().unwrap_or(u64::MAX);
                (size, size)
            }
            TypeKind::Struct(StructType { fields: Some(ref fields), packed, .. }) => {
                let (size, alignment) = fields.iter().fold((0, 1), |(size, widest), &field| {
                    let alignment = if packed { 1 } else { self.align_of(field) };
                    let end = round_up(size, alignment).saturating_add(self.size_of(field));
                    (end, alignment.max(widest))
                });
                (round_up(size, alignment), alignment)
            }
            _ => (0, 1),
        }
    }
}
