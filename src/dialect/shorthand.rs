//! Short ways to build the commonest host operations, which work out their result types.

use super::arith::{self, BinaryKind, CastKind, FloatPredicate, IntegerPredicate, Overflow};
use super::llvm::{self, FillerKind, Index};
use super::{builtin, cf, func};
use crate::ir::{Block, Builder, Operation, Symbol, Type, TypeKind, Value};

impl Builder {
    /// A module with its block, at whose end the insertion point is left.
    pub fn module(&mut self, data_layout: Option<&str>, target_triple: Option<&str>) -> Operation {
        let [data_layout, target_triple] =
            [data_layout, target_triple].map(|text| text.map(|text| self.text(text)));
        let module = builtin::Module { data_layout, target_triple }.build(self);
        let body = self.add_block(module, 0, &[]);
        self.position_at_end(body);
        module
    }

    /// An integer or index, wrapped to the width of `ty`.
    pub fn constant_int(&mut self, ty: Type, value: i128) -> Value {
        arith::Constant { value: self.integer_attribute(ty, value), result: ty }.value(self)
    }

    /// `true` or `false`.
    pub fn constant_bool(&mut self, value: bool) -> Value {
        self.constant_int(Type::I1, value.into())
    }

    /// The floating-point number that has these bits in the format of `ty`.
    pub fn constant_float(&mut self, ty: Type, bits: u128) -> Value {
        arith::Constant { value: self.float_attribute(ty, bits), result: ty }.value(self)
    }

    /// A value that is all zeros, such as the null pointer.
    pub fn zero(&mut self, ty: Type) -> Value {
        llvm::Filler { kind: FillerKind::Zero, result: ty }.value(self)
    }

    /// A value that is not defined.
    pub fn poison(&mut self, ty: Type) -> Value {
        llvm::Filler { kind: FillerKind::Poison, result: ty }.value(self)
    }

    /// Arithmetic; on integers it wraps.
    pub fn binary(&mut self, kind: BinaryKind, lhs: Value, rhs: Value) -> Value {
        arith::Binary { kind, lhs, rhs, overflow: None, result: self.type_of(lhs) }.value(self)
    }

    /// Arithmetic that is promised not to overflow as signed, for the kinds that can say so.
    pub fn binary_nsw(&mut self, kind: BinaryKind, lhs: Value, rhs: Value) -> Value {
        let overflow = Some(Overflow::NoSignedWrap);
        arith::Binary { kind, lhs, rhs, overflow, result: self.type_of(lhs) }.value(self)
    }

    /// The negation of a floating-point number.
    pub fn negf(&mut self, operand: Value) -> Value {
        arith::NegF { operand, result: self.type_of(operand) }.value(self)
    }

    /// A comparison of integers or of pointers.
    pub fn cmpi(&mut self, predicate: IntegerPredicate, lhs: Value, rhs: Value) -> Value {
        let result = self.comparison_type(lhs);
        match self.type_of(lhs) {
            Type::PTR => llvm::ICmp { predicate, lhs, rhs, result }.value(self),
            _ => arith::CmpI { predicate, lhs, rhs, result }.value(self),
        }
    }

    /// A comparison of floating-point numbers.
    pub fn cmpf(&mut self, predicate: FloatPredicate, lhs: Value, rhs: Value) -> Value {
        arith::CmpF { predicate, lhs, rhs, result: self.comparison_type(lhs) }.value(self)
    }

    fn comparison_type(&mut self, operand: Value) -> Type {
        match *self.type_kind(self.type_of(operand)) {
            TypeKind::Vector(_, length) => self.vector_type(Type::I1, length),
            _ => Type::I1,
        }
    }

    /// One of two values.
    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        arith::Select { condition, if_true, if_false, result: self.type_of(if_true) }.value(self)
    }

    /// A conversion between types of number.
    pub fn cast(&mut self, kind: CastKind, operand: Value, result: Type) -> Value {
        arith::Cast { kind, operand, result }.value(self)
    }

    /// An integer or index as another such type: extended, truncated, or left as it is.
    pub fn resize_int(&mut self, operand: Value, result: Type, signed: bool) -> Value {
        let width = |ty| self.integer_width(self.scalar_type(ty));
        let kind = match (width(self.type_of(operand)), width(result)) {
            (from, to) if from == to => return operand,
            (Some(from), Some(to)) if from > to => CastKind::TruncI,
            (Some(_), Some(_)) if signed => CastKind::ExtSI,
            (Some(_), Some(_)) => CastKind::ExtUI,
            _ if signed => CastKind::IndexCast,
            _ => CastKind::IndexCastUI,
        };
        self.cast(kind, operand, result)
    }

    /// A pointer as an integer.
    pub fn ptr_to_int(&mut self, operand: Value, result: Type) -> Value {
        llvm::Cast { kind: llvm::CastKind::PtrToInt, operand, result }.value(self)
    }

    /// An integer as a pointer.
    pub fn int_to_ptr(&mut self, operand: Value) -> Value {
        llvm::Cast { kind: llvm::CastKind::IntToPtr, operand, result: Type::PTR }.value(self)
    }

    /// A stack slot for `count` elements, with their natural alignment.
    pub fn alloca(&mut self, element_type: Type, count: Value) -> Value {
        llvm::Alloca { count, element_type, ..Default::default() }.value(self)
    }

    /// A plain read.
    pub fn load(&mut self, address: Value, result: Type) -> Value {
        llvm::Load { address, result, ..Default::default() }.value(self)
    }

    /// A plain write.
    pub fn store(&mut self, value: Value, address: Value) -> Operation {
        llvm::Store { value, address, ..Default::default() }.build(self)
    }

    /// An address computed from `base`, which points to elements of `element_type`.
    pub fn gep(&mut self, base: Value, element_type: Type, indices: &[Index]) -> Value {
        llvm::GetElementPtr { base, element_type, indices: indices.into(), ..Default::default() }
            .value(self)
    }

    /// The address of a global or an `llvm.func`.
    pub fn address_of(&mut self, global: Symbol) -> Value {
        llvm::AddressOf { global, result: Type::PTR }.value(self)
    }

    /// A copy of `length` bytes between places that don't overlap.
    pub fn memcpy(&mut self, destination: Value, source: Value, length: Value) -> Operation {
        llvm::MemoryCopy { destination, source, length, ..Default::default() }.build(self)
    }

    /// Fills `length` bytes with an `i8`.
    pub fn memset(&mut self, destination: Value, byte: Value, length: Value) -> Operation {
        llvm::MemorySet { destination, byte, length, volatile: false }.build(self)
    }

    /// A member of an array or struct.
    pub fn extract_value(&mut self, container: Value, position: &[u64]) -> Value {
        let result = llvm::member_at(self, self.type_of(container), position).unwrap_or_default();
        llvm::ExtractValue { container, position: position.into(), result }.value(self)
    }

    /// An array or struct with one member replaced.
    pub fn insert_value(&mut self, container: Value, value: Value, position: &[u64]) -> Value {
        let result = self.type_of(container);
        llvm::InsertValue { container, value, position: position.into(), result }.value(self)
    }

    /// A branch that gives the block's arguments these values.
    pub fn br(&mut self, block: Block, arguments: &[Value]) -> Operation {
        cf::Br { target: cf::Successor { block, arguments: arguments.into() } }.build(self)
    }

    /// A branch to one of two blocks that have no arguments.
    pub fn cond_br(&mut self, condition: Value, if_true: Block, if_false: Block) -> Operation {
        cf::CondBr { condition, if_true: if_true.into(), if_false: if_false.into() }.build(self)
    }

    /// A call of a `func.func`.
    pub fn call(&mut self, callee: Symbol, arguments: &[Value], results: &[Type]) -> Operation {
        func::Call {
            callee,
            arguments: arguments.into(),
            results: results.into(),
            ..Default::default()
        }
        .build(self)
    }

    /// A return from a `func.func`.
    pub fn ret(&mut self, operands: &[Value]) -> Operation {
        func::Return { operands: operands.into() }.build(self)
    }
}
