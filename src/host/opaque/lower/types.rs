//! The IR's types for an outline's, and the sizes that only a run can tell.

use super::*;
use crate::emit::INDEX;
use crate::sema::{HostInfo, Operator};

impl Lowering<'_> {
    pub(super) fn ir_type(&mut self, ty: Type) -> ir::Type {
        if let Some(&known) = self.types.get(&ty) {
            return known;
        }
        let lowered = crate::stack::grow(|| self.lower_type(ty));
        self.types.insert(ty, lowered);
        lowered
    }

    fn lower_type(&mut self, ty: Type) -> ir::Type {
        match self.outline.kind(ty) {
            TypeKind::Scalar(scalar) => self.code.scalar_type(scalar),
            TypeKind::Pointer(_) => ir::Type::PTR,
            TypeKind::Array { element, extent, .. } => {
                let element = self.ir_type(element);
                let count = if let Bound::Constant(count) = extent { count } else { 0 };
                self.code.array_type(element, count.max(0).unsigned_abs())
            }
            TypeKind::Void | TypeKind::Function => ir::Type::I8,
            TypeKind::Bytes(size) => self.code.array_type(ir::Type::I8, size),
            TypeKind::Descriptor(rank) => {
                let dimension = self.code.array_type(ir::Type::I64, 3);
                let fields = [ir::Type::PTR, self.code.array_type(dimension, rank.into())];
                self.code.struct_type(&fields, false)
            }
            TypeKind::Record(number) if self.outline.layout(ty).is_some() => {
                let members = &self.outline.records[number].members;
                let fields: Vec<_> = members.iter().map(|member| self.ir_type(member.ty)).collect();
                self.code.named_struct_type(
                    format!("{}.{number}", self.info.type_name(ty)),
                    &fields,
                    false,
                )
            }
            TypeKind::Record(_) | TypeKind::Opaque { .. } => {
                self.code.opaque_struct_type(self.info.type_name(ty))
            }
        }
    }

    /// Whether LLVM can load and store a `ty`.
    pub(super) fn is_sized(&self, mut ty: ir::Type) -> bool {
        loop {
            match self.code.type_kind(ty) {
                ir::TypeKind::Array(element, _) => ty = *element,
                ir::TypeKind::Struct(record) => return record.fields.is_some(),
                _ => return true,
            }
        }
    }

    pub(super) fn bound(&mut self, bound: Bound) -> Value {
        match bound {
            Bound::Constant(value) => self.code.integer(ir::Type::I64, value.into()),
            Bound::Stored(place) => self.value(place),
            Bound::Unknown => self.code.index(0),
        }
    }

    /// How many innermost elements a `ty` has, unless it is no array.
    pub(super) fn count(&mut self, ty: Type) -> Option<Value> {
        let outline = self.outline;
        outline.dimensions(ty).fold(None, |count, dimension| {
            let TypeKind::Array { extent, .. } = outline.kind(dimension) else { return count };
            let extent = self.bound(extent);
            Some(
                count.map_or(extent, |count| {
                    self.code.binary(Operator::MULTIPLY, INDEX, count, extent)
                }),
            )
        })
    }

    /// The bytes that a `ty` takes if its elements lie side by side.
    pub(super) fn size(&mut self, ty: Type) -> Value {
        if let Some(layout) = self.outline.layout(ty) {
            return self.code.index(layout.size);
        }
        let Some(count) = self.count(ty) else {
            return self.unknown(
                &format!("size of {}", self.info.type_name(ty)),
                &[],
                Some(ir::Type::I64),
            );
        };
        let size = self.size(self.outline.innermost(ty));
        self.code.binary(Operator::MULTIPLY, INDEX, count, size)
    }
}
