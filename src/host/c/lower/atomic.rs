//! `_Atomic` objects and the atomic builtins. Every operation is sequentially consistent.
//!
//! An object that is no integer or pointer is accessed as the integer of its size.

use super::*;
use crate::dialect::llvm::AtomicOperator;

const ORDERING: llvm::Ordering = llvm::Ordering::SequentiallyConsistent;

impl Lowering<'_> {
    /// What an atomic builtin gives, if `builtin` is one that names an object.
    pub(super) fn atomic_builtin(
        &mut self,
        builtin: Builtin,
        operands: &[Operand],
    ) -> Option<Value> {
        let (&pointer, rest) = operands.split_first()?;
        let place = self.pointee(pointer);
        Some(match (builtin, rest) {
            (Builtin::AtomicLoad, []) => self.atomic_load(place),
            (Builtin::AtomicStore, [new]) => {
                self.atomic_store(place, new.value);
                Value::default()
            }
            (Builtin::AtomicExchange, [new]) => {
                let bits = self.bits_of(place.ty, new.value);
                let old = self.read_modify_write(AtomicOperator::Exchange, place, bits);
                self.value_of(place.ty, old)
            }
            (Builtin::AtomicCompareExchange, &[expected, new]) => {
                self.compare_and_report(place, self.pointee(expected), new.value)
            }
            (Builtin::AtomicUpdate { operator, inverted, gives_new }, [operand]) => {
                let change = self.fetch_and_apply(place, operator, inverted, operand.value)?;
                if gives_new { change.new } else { change.old }
            }
            _ => return None,
        })
    }

    pub(super) fn atomic_load(&mut self, place: Place) -> Value {
        let bits = self.load_atomic_bits(place);
        self.value_of(place.ty, bits)
    }

    pub(super) fn atomic_store(&mut self, place: Place, value: Value) {
        let (bits, access) = (self.bits_of(place.ty, value), self.atomic_access(place));
        self.code.store_with(bits, place.address, access);
    }

    /// A compound assignment to an `_Atomic` object.
    pub(super) fn atomic_update(&mut self, place: Place, update: Update) -> Change {
        let is_integer = |ty| self.ast.types.integer(ty).is_some_and(|it| it.rank != Rank::Bool);
        if is_integer(place.ty)
            && is_integer(update.computation)
            && instruction(update.operator).is_some()
        {
            let operand = self.convert(update.operand.value, update.operand.ty, place.ty);
            if let Some(change) = self.fetch_and_apply(place, update.operator, false, operand) {
                return change;
            }
        }
        self.exchange_loop(place, |this, old| this.updated(old, place.ty, update))
    }

    /// Updates an integer, if one instruction can apply the operator.
    fn fetch_and_apply(
        &mut self,
        place: Place,
        binary: BinaryOperator,
        inverted: bool,
        operand: Value,
    ) -> Option<Change> {
        let instruction = if inverted { AtomicOperator::Nand } else { instruction(binary)? };
        let apply = |this: &mut Self, old| {
            let new = this.code.binary(binary.into(), this.scalar(place.ty), old, operand);
            if inverted { this.with_constant(BinaryOperator::Xor, new, -1) } else { new }
        };
        if self.fixed_size(place.ty) > 8 {
            return Some(self.exchange_loop(place, apply));
        }
        let old = self.read_modify_write(instruction, place, operand);
        Some(Change { old, new: apply(self, old) })
    }

    /// Computes a new value from the old, until no other thread has come between.
    fn exchange_loop(
        &mut self,
        place: Place,
        compute: impl FnOnce(&mut Self, Value) -> Value,
    ) -> Change {
        let first = self.load_atomic_bits(place);
        let ty = self.code.type_of(first);
        let (attempt, done) = (self.code.block_with(ty), self.code.block());
        self.code.branch_with(attempt, first);
        let expected = self.code.merge(attempt);
        let old = self.value_of(place.ty, expected);
        let new = compute(self, old);
        let [found, is_stored] = self.compare_exchange(place, expected, new);
        let again = self.code.block();
        self.code.branch_if(is_stored, done, again);
        self.code.switch_to(again);
        self.code.branch_with(attempt, found);
        self.code.switch_to(done);
        Change { old, new }
    }

    /// Stores `new` if the object equals `expected`, and else tells `expected` what it found.
    fn compare_and_report(&mut self, place: Place, expected: Place, new: Value) -> Value {
        let (ty, access) = (self.bits_type(place.ty), Access::aligned(expected.alignment));
        let bits = self.code.load_with(expected.address, ty, access);
        let [found, is_stored] = self.compare_exchange(place, bits, new);
        let (failed, done) = (self.code.block(), self.code.block());
        self.code.branch_if(is_stored, done, failed);
        self.code.switch_to(failed);
        self.code.store_with(found, expected.address, access);
        self.code.switch_to(done);
        self.code.resize_int(is_stored, ir::Type::I8, false)
    }

    /// The bits that were found, and whether `new` replaced them.
    fn compare_exchange(&mut self, place: Place, expected: Value, new: Value) -> [Value; 2] {
        let new = self.bits_of(place.ty, new);
        let ty = self.code.type_of(new);
        let exchange = llvm::CmpXchg {
            address: place.address,
            expected,
            new,
            success: ORDERING,
            failure: ORDERING,
            volatile: place.ty.is_volatile(),
            result: self.code.struct_type(&[ty, ir::Type::I1], false),
            ..Default::default()
        };
        let outcome = exchange.value(&mut self.code);
        self.code.parts(outcome)
    }

    fn read_modify_write(&mut self, operator: AtomicOperator, place: Place, value: Value) -> Value {
        let (address, volatile, result) =
            (place.address, place.ty.is_volatile(), self.code.type_of(value));
        llvm::AtomicRmw {
            operator,
            address,
            value,
            ordering: ORDERING,
            alignment: None,
            volatile,
            result,
        }
        .value(&mut self.code)
    }

    fn load_atomic_bits(&mut self, place: Place) -> Value {
        let (ty, access) = (self.bits_type(place.ty), self.atomic_access(place));
        self.code.load_with(place.address, ty, access)
    }

    fn atomic_access(&mut self, place: Place) -> Access {
        let alignment = self.fixed_size(place.ty);
        if !matches!(alignment, 1 | 2 | 4 | 8 | 16) {
            let span = self.code.span();
            self.unsupported(span, &format!("an atomic access to {alignment} bytes"));
        }
        Access { alignment, is_volatile: place.ty.is_volatile(), is_atomic: true }
    }

    /// The type that an object of type `ty` is accessed as.
    fn bits_type(&mut self, ty: Type) -> ir::Type {
        let size = self.fixed_size(ty).clamp(1, 16);
        match self.ast.types.pointee(ty) {
            Some(_) => ir::Type::PTR,
            None => self.code.integer_type(size as u32 * 8),
        }
    }

    fn bits_of(&mut self, ty: Type, value: Value) -> Value {
        let bits = self.bits_type(ty);
        if self.ir_type(ty) == bits {
            return value;
        }
        let copy = self.temporary(ty);
        self.store(copy, value);
        self.code.load_with(copy.address, bits, Access::aligned(copy.alignment))
    }

    fn value_of(&mut self, ty: Type, bits: Value) -> Value {
        if self.ir_type(ty) == self.code.type_of(bits) {
            return bits;
        }
        let copy = self.temporary(ty);
        self.code.store_with(bits, copy.address, Access::aligned(copy.alignment));
        self.load(copy)
    }
}

fn instruction(operator: BinaryOperator) -> Option<AtomicOperator> {
    Some(match operator {
        BinaryOperator::Add => AtomicOperator::Add,
        BinaryOperator::Subtract => AtomicOperator::Sub,
        BinaryOperator::And => AtomicOperator::And,
        BinaryOperator::Or => AtomicOperator::Or,
        BinaryOperator::Xor => AtomicOperator::Xor,
        _ => return None,
    })
}
