//! The IR types of C's types, and sizes that may be known only at run time.

use super::*;
use crate::sema::Scalar;

/// The most scalars that a struct's IR type lists. MLIR spells a struct out wherever it is named,
/// so nested ones could otherwise grow exponentially.
const MOST_LISTED_SCALARS: u32 = 256;

/// A C type in the IR.
#[derive(Clone, Copy, Default)]
pub(super) struct Lowered {
    ty: ir::Type,
    listed_scalars: u32,
}

impl Lowering<'_> {
    /// The IR type with the size of `ty`. A run-time extent reads as 0, and `void` is a byte.
    #[inline]
    pub(super) fn ir_type(&mut self, ty: Type) -> ir::Type {
        self.lowered(ty).ty
    }

    /// `ty` as arithmetic sees it. A pointer is its address.
    #[inline]
    pub(super) fn scalar(&self, ty: Type) -> Scalar {
        let types = &self.ast.types;
        match (types.integer(ty), types.float_format(ty)) {
            (Some(Integer { rank: Rank::Bool, .. }), _) => Scalar::Boolean { bits: 8 },
            (Some(integer), _) => {
                Scalar::Integer { bits: integer.bits() as u8, signed: integer.is_signed }
            }
            (_, Some(format)) if types.is_complex(ty) => Scalar::Complex(format),
            (_, Some(format)) => Scalar::Float(format),
            _ => Scalar::Integer { bits: 64, signed: false },
        }
    }

    /// Whether values of `ty` live in memory, and are handled by their addresses.
    #[inline]
    pub(super) fn is_aggregate(&self, ty: Type) -> bool {
        !self.ast.types.is_scalar(ty) && !ty.is_void()
    }

    /// The size of `ty`, which has no run-time extent.
    pub(super) fn fixed_size(&self, ty: Type) -> u64 {
        self.ast.types.size(ty).unwrap_or(0)
    }

    /// The outermost part of `ty` whose size is fixed, and how many of it make `ty` if not one.
    pub(super) fn fixed_elements(&mut self, mut ty: Type) -> (Type, Option<Value>) {
        let mut count = None;
        while self.ast.types.has_variable_size(ty)
            && let TypeKind::Array { element, length } = self.ast.types.kind(ty)
        {
            let extent = self.extent(length);
            count = Some(count.map_or(extent, |outer| self.size_product(outer, extent)));
            ty = element;
        }
        (ty, count)
    }

    /// The size of `ty` in bytes, as an `i64`.
    pub(super) fn size(&mut self, ty: Type) -> Value {
        let (element, count) = self.fixed_elements(ty);
        let size = self.code.index(self.ast.types.size(element).unwrap_or(1));
        count.map_or(size, |count| self.size_product(count, size))
    }

    /// The number of elements in one dimension, as an `i64`.
    pub(super) fn extent(&mut self, length: Length) -> Value {
        match length {
            Length::Fixed(length) => self.code.index(length),
            Length::Variable(extent) => self.load_variable(extent),
            Length::Unknown => self.code.index(0),
        }
    }

    /// The product of two `i64`s that count the elements of one object.
    pub(super) fn size_product(&mut self, left: Value, right: Value) -> Value {
        let multiply = BinaryOperator::Multiply.into();
        self.code.binary_without_overflow(multiply, self.scalar(Type::LONG), left, right)
    }

    #[inline]
    fn lowered(&mut self, ty: Type) -> Lowered {
        match self.types.get(ty.index()) {
            Some(&known) if known.ty != ir::Type::NONE => known,
            _ => stack::grow(|| self.lower_type(ty)),
        }
    }

    fn lower_type(&mut self, ty: Type) -> Lowered {
        let single = |ty| Lowered { ty, listed_scalars: 1 };
        let lowered = match self.ast.types.kind(ty) {
            TypeKind::Error | TypeKind::Void | TypeKind::Function(_) => single(ir::Type::I8),
            TypeKind::Pointer(_) => single(ir::Type::PTR),
            TypeKind::Integer(_) | TypeKind::Float(_) | TypeKind::Complex(_) => {
                single(self.code.scalar_type(self.scalar(ty)))
            }
            TypeKind::Array { element, length } => {
                let length = if let Length::Fixed(length) = length { length } else { 0 };
                let element = self.lowered(element);
                Lowered { ty: self.code.array_type(element.ty, length), ..element }
            }
            TypeKind::Vector { element, size } => {
                let length = u64::from(size) / self.fixed_size(element).max(1);
                let element = self.ir_type(element);
                single(self.code.vector_type(element, length))
            }
            TypeKind::Record(record) => self.lower_record(record, self.ast.types.value_type(ty)),
        };
        if self.types.len() <= ty.index() {
            self.types.resize(ty.index() + 1, Lowered::default());
        }
        self.types[ty.index()] = lowered;
        lowered
    }

    fn lower_record(&mut self, record: RecordId, ty: Type) -> Lowered {
        let Record { tag, typedef_name, is_union, .. } = self.ast.types[record];
        let written = [tag, typedef_name].into_iter().find(|&name| name != Name::EMPTY);
        let keyword: &[u8] = if is_union { b"union." } else { b"struct." };
        let name = [keyword, written.map_or(b"anon", |name| self.names.bytes(name))].concat();
        let Some(size) = self.ast.types.size(ty) else {
            return Lowered { ty: self.code.opaque_struct_type(name), listed_scalars: 1 };
        };
        let alignment = self.ast.types.alignment(ty);
        let (fields, listed_scalars) = self
            .natural_fields(record, size, alignment)
            .unwrap_or_else(|| (vec![self.storage_type(size, alignment)], 1));
        Lowered { ty: self.code.named_struct_type(name, &fields, false), listed_scalars }
    }

    /// The members' types and the scalars that they list, if LLVM would lay them out as C does.
    fn natural_fields(
        &mut self,
        record: RecordId,
        size: u64,
        alignment: u64,
    ) -> Option<(Vec<ir::Type>, u32)> {
        let (mut fields, mut listed_scalars, mut end, mut widest) = (Vec::new(), 1, 0_u64, 1);
        for field in self.ast.types.fields(record) {
            let field = self.ast.types[field];
            let lowered = self.lowered(field.ty);
            let natural = self.code.align_of(lowered.ty);
            listed_scalars += lowered.listed_scalars;
            if field.bit_field.is_some()
                || field.offset != end.next_multiple_of(natural)
                || listed_scalars > MOST_LISTED_SCALARS
            {
                return None;
            }
            (end, widest) = (field.offset + self.fixed_size(field.ty), natural.max(widest));
            fields.push(lowered.ty);
        }
        (widest == alignment && end.next_multiple_of(widest) == size)
            .then_some((fields, listed_scalars))
    }

    /// An array with the given size and alignment.
    fn storage_type(&mut self, size: u64, alignment: u64) -> ir::Type {
        let unit = match alignment {
            ..=16 => self.code.integer_type(alignment as u32 * 8),
            _ => self.code.vector_type(ir::Type::I64, alignment / 8),
        };
        self.code.array_type(unit, size / alignment)
    }
}
