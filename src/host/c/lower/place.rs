//! Objects in memory: their addresses, and how they are read and written.

use super::*;

/// Where an object is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub address: Value,
    /// Its type, with the qualifiers that govern accesses.
    pub ty: Type,
    /// What the address is known to be a multiple of.
    pub alignment: u64,
    pub bit_field: Option<BitField>,
}

impl Place {
    /// The object of type `ty` at `address`, which is `offset` bytes into this one.
    fn inner(self, address: Value, offset: u64, ty: Type, bit_field: Option<BitField>) -> Place {
        let alignment = 1 << (self.alignment | offset).trailing_zeros();
        Place { address, ty, alignment, bit_field }
    }

    fn access(self) -> Access {
        Access { is_volatile: self.ty.is_volatile(), ..Access::aligned(self.alignment) }
    }
}

/// How many bytes hold part of a bit-field.
pub(super) fn byte_count(bits: BitField) -> u64 {
    (u64::from(bits.shift) + u64::from(bits.width)).div_ceil(8)
}

impl Lowering<'_> {
    /// The object that an lvalue designates, or that holds the value of a struct or a union.
    pub(super) fn place(&mut self, expression: ExpressionId) -> Place {
        let Expression { kind, ty, .. } = self.ast[expression];
        match kind {
            ExpressionKind::Variable(id) => Place { ty, ..self.variable_place(id) },
            _ => stack::grow(|| self.computed_place(expression)),
        }
    }

    fn computed_place(&mut self, expression: ExpressionId) -> Place {
        let Expression { kind, ty, span } = self.ast[expression];
        let address = match kind {
            ExpressionKind::Index { pointer, index } => {
                let (start, index) = (self.value(pointer), self.value(index));
                self.code.locate(span);
                self.element_address(ty, start, index)
            }
            ExpressionKind::Member { .. } => return self.member_place(expression),
            ExpressionKind::Deref(pointer) => self.value(pointer),
            ExpressionKind::String(id) => self.constant_address(Base::String(id)),
            ExpressionKind::Function(id) => self.constant_address(Base::Function(id)),
            ExpressionKind::CompoundLiteral(id) => {
                self.declare(id);
                return self.variable_place(id);
            }
            ExpressionKind::ComplexPart { base, imaginary } => {
                let whole = self.place(base);
                let offset = if imaginary { self.fixed_size(ty) } else { 0 };
                return self.part(whole, offset, ty, None);
            }
            ExpressionKind::Let { variables, body } => {
                self.declare_all(variables);
                return self.place(body);
            }
            ExpressionKind::Load(object) if !self.ast[object].ty.is_atomic() => {
                return self.place(object);
            }
            ExpressionKind::Call { .. } => self.value(expression),
            // These values may lie in a packed struct.
            _ => {
                return Place {
                    address: self.value(expression),
                    ty,
                    alignment: 1,
                    bit_field: None,
                };
            }
        };
        self.object_at(address, ty)
    }

    /// The naturally aligned object of type `ty` at `address`.
    pub(super) fn object_at(&self, address: Value, ty: Type) -> Place {
        Place { address, ty, alignment: self.ast.types.alignment(ty), bit_field: None }
    }

    /// The object that a pointer points to.
    pub(super) fn pointee(&self, pointer: Operand) -> Place {
        self.object_at(pointer.value, self.pointee_type(pointer.ty))
    }

    pub(super) fn pointee_type(&self, pointer: Type) -> Type {
        self.ast.types.pointee(pointer).unwrap_or(Type::VOID)
    }

    pub(super) fn variable_place(&mut self, id: VariableId) -> Place {
        self.bound_place(id, self.acc.binding(id.into()))
    }

    /// A variable with what a region has put in its place. Every use of a variable's address comes
    /// through here.
    #[inline]
    pub(super) fn bound_place(&mut self, id: VariableId, binding: Option<emit::Binding>) -> Place {
        let address = match binding {
            Some(binding) => binding.address(&mut self.code),
            None if self.ast[id].storage.is_static() => self.constant_address(Base::Variable(id)),
            None => self.local_address(id),
        };
        Place {
            address,
            ty: self.ast[id].ty,
            alignment: self.ast.alignment_of(id),
            bit_field: None,
        }
    }

    /// The value of a variable.
    pub(super) fn load_variable(&mut self, id: VariableId) -> Value {
        let place = self.variable_place(id);
        self.load(place)
    }

    /// What a `Member` expression designates.
    fn member_place(&mut self, member: ExpressionId) -> Place {
        let Expression { kind: ExpressionKind::Member { base, field, .. }, ty, .. } =
            self.ast[member]
        else {
            return self.place(member);
        };
        let field = self.ast.types[field];
        if let Some(address) = self.ast.path_of(member).and_then(|path| self.rebound_address(path))
        {
            return Place { address, ty, alignment: field.alignment.into(), bit_field: None };
        }
        let whole = self.place(base);
        self.part(whole, field.offset, ty, field.bit_field)
    }

    /// The object of type `ty` that starts `offset` bytes into `whole`.
    pub(super) fn part(
        &mut self,
        whole: Place,
        offset: u64,
        ty: Type,
        bit_field: Option<BitField>,
    ) -> Place {
        whole.inner(self.code.byte_address(whole.address, offset as i64), offset, ty, bit_field)
    }

    /// The address `index` objects of type `element` past `start`. The index has a sign.
    pub(super) fn element_address(&mut self, element: Type, start: Value, index: Value) -> Value {
        let (element, count) = self.fixed_elements(element);
        let index = count.map_or(index, |count| {
            let index = self.code.resize_int(index, ir::Type::I64, true);
            self.size_product(index, count)
        });
        let element = self.ir_type(element);
        self.code.element_address(element, start, index)
    }

    /// A new object with no name.
    pub(super) fn temporary(&mut self, ty: Type) -> Place {
        let (ty, alignment) = (self.ast.types.value_type(ty), self.ast.types.alignment(ty));
        let stored = self.ir_type(ty);
        Place { address: self.code.slot(stored, alignment), ty, alignment, bit_field: None }
    }

    /// The value of an object.
    pub(super) fn load(&mut self, place: Place) -> Value {
        match place.bit_field {
            Some(bits) => self.load_bits(place, bits),
            None if place.ty.is_atomic() => self.atomic_load(place),
            None if self.is_aggregate(place.ty) => place.address,
            None => {
                let ty = self.ir_type(place.ty);
                self.code.load_with(place.address, ty, place.access())
            }
        }
    }

    /// Writes to an object, and gives the value that it then has.
    pub(super) fn store(&mut self, place: Place, value: Value) -> Value {
        match place.bit_field {
            Some(bits) => return self.store_bits(place, bits, value),
            None if place.ty.is_atomic() => self.atomic_store(place, value),
            None if self.is_aggregate(place.ty) => {
                let size = self.size(place.ty);
                self.code.copy_bytes(place.address, value, size, place.ty.is_volatile());
                return place.address;
            }
            None => self.code.store_with(value, place.address, place.access()),
        }
        value
    }

    /// A value that later stores can't change: an aggregate is copied.
    pub(super) fn snapshot(&mut self, ty: Type, value: Value) -> Value {
        if !self.is_aggregate(ty) {
            return value;
        }
        let copy = self.temporary(ty);
        self.store(copy, value)
    }

    /// Only the bytes that hold the bit-field are touched, since the others may be another thread's.
    fn load_unit(&mut self, place: Place, bits: BitField) -> Value {
        let unit = self.code.integer_type(byte_count(bits) as u32 * 8);
        self.code.load_with(place.address, unit, place.access())
    }

    fn load_bits(&mut self, place: Place, bits: BitField) -> Value {
        let mut unit = self.load_unit(place, bits);
        if bits.shift > 0 {
            unit = self.with_constant(BinaryOperator::ShiftRight, unit, bits.shift.into());
        }
        let field = self.code.integer_type(bits.width.into());
        let field = self.code.resize_int(unit, field, false);
        self.widen_bits(field, place.ty)
    }

    fn store_bits(&mut self, place: Place, bits: BitField, value: Value) -> Value {
        let old = self.load_unit(place, bits);
        let (unit, field) = (self.code.type_of(old), self.code.integer_type(bits.width.into()));
        let [new, mask] = [value, self.code.integer(field, -1)]
            .map(|bits| self.code.resize_int(bits, field, false));
        let [placed, mask] = [new, mask].map(|value| {
            let value = self.code.resize_int(value, unit, false);
            self.with_constant(BinaryOperator::ShiftLeft, value, bits.shift.into())
        });
        let unsigned = self.scalar(Type::SIZE);
        let others = self.with_constant(BinaryOperator::Xor, mask, -1);
        let kept = self.code.binary(BinaryOperator::And.into(), unsigned, old, others);
        let merged = self.code.binary(BinaryOperator::Or.into(), unsigned, kept, placed);
        self.code.store_with(merged, place.address, place.access());
        self.widen_bits(new, place.ty)
    }

    fn widen_bits(&mut self, field: Value, ty: Type) -> Value {
        let (wide, is_signed) = (self.ir_type(ty), self.is_signed(ty));
        self.code.resize_int(field, wide, is_signed)
    }
}
