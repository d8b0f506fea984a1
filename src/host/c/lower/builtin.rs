//! The builtins that no other node can express, but for the atomic ones.

use super::*;
use crate::sema::Scalar;

impl Lowering<'_> {
    /// A builtin whose result has the type `ty`.
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[ExpressionId],
        ty: Type,
    ) -> Value {
        let location = self.code.location();
        let operands: SmallVec<[Operand; 3]> =
            arguments.iter().map(|&id| self.operand(id)).collect();
        self.code.set_location(location);
        match (builtin, &operands[..]) {
            (Builtin::VaArg, [list]) => {
                let address = self.next_argument(list.value, ty);
                let value = self.load(self.object_at(address, ty));
                self.snapshot(ty, value)
            }
            // `alloca` gives memory that suits any type.
            (Builtin::Alloca, [size]) => self.code.allocate(ir::Type::I8, size.value, 16),
            (Builtin::SignBit, &[number]) => self.sign_bit(number.value),
            (Builtin::ByteSwap, [bits]) => self.bit_intrinsic("llvm.bswap", bits.value, false),
            (Builtin::LeadingZeros, [bits]) => self.bit_intrinsic("llvm.ctlz", bits.value, true),
            (Builtin::TrailingZeros, [bits]) => self.bit_intrinsic("llvm.cttz", bits.value, true),
            (Builtin::PopulationCount, [bits]) => {
                self.bit_intrinsic("llvm.ctpop", bits.value, false)
            }
            (Builtin::Overflow(binary), &[left, right, pointer]) => {
                self.checked_arithmetic(binary, [left, right], self.pointee(pointer))
            }
            _ => self.atomic_builtin(builtin, &operands).unwrap_or_else(|| {
                self.void_builtin(builtin, &operands);
                Value::default()
            }),
        }
    }

    fn void_builtin(&mut self, builtin: Builtin, operands: &[Operand]) {
        let code = &mut self.code;
        match (builtin, operands) {
            (Builtin::VaStart | Builtin::VaEnd, [list]) => {
                let is_start = builtin == Builtin::VaStart;
                let kind = if is_start { llvm::VaListKind::Start } else { llvm::VaListKind::End };
                llvm::VaList { kind, list: list.value }.build(code);
            }
            (Builtin::VaCopy, [destination, source]) => {
                llvm::VaCopy { destination: destination.value, source: source.value }.build(code);
            }
            (Builtin::Trap, _) => {
                let name = code.text("llvm.trap");
                llvm::CallIntrinsic { name, ..Default::default() }.build(code);
            }
            (Builtin::Unreachable, _) => {
                code.unreachable();
                code.resume();
            }
            (Builtin::Fence, _) => {
                llvm::Fence { ordering: llvm::Ordering::SequentiallyConsistent }.build(code);
            }
            _ => {}
        }
    }

    /// The intrinsics that count zeros take a flag, here false, for whether zero is ruled out.
    fn bit_intrinsic(&mut self, name: &str, bits: Value, takes_flag: bool) -> Value {
        let flag = takes_flag.then(|| self.code.integer(ir::Type::I1, 0));
        let (name, result) = (self.code.text(name), Some(self.code.type_of(bits)));
        let arguments = [bits].into_iter().chain(flag).collect();
        llvm::CallIntrinsic { name, arguments, result }.value(&mut self.code)
    }

    fn sign_bit(&mut self, number: Value) -> Value {
        let width = match *self.code.type_kind(self.code.type_of(number)) {
            ir::TypeKind::Float(format) => format as u32,
            _ => 64,
        };
        let ty = self.code.integer_type(width);
        let bits = self.code.cast(crate::dialect::arith::CastKind::Bitcast, number, ty);
        let sign = self.with_constant(BinaryOperator::ShiftRight, bits, i128::from(width) - 1);
        self.code.resize_int(sign, ir::Type::I32, false)
    }

    /// Works in a type that holds the exact result, and sees whether `target` does too.
    fn checked_arithmetic(
        &mut self,
        binary: BinaryOperator,
        operands: [Operand; 2],
        target: Place,
    ) -> Value {
        let [left, right, result] =
            [operands[0].ty, operands[1].ty, target.ty].map(|ty| self.fixed_size(ty) as u32 * 8);
        let exact =
            if binary == BinaryOperator::Multiply { left + right } else { left.max(right) + 1 };
        let wide = self.code.integer_type((exact.max(result) + 1).next_power_of_two());
        let [left, right] = operands.map(|Operand { value, ty }| {
            let is_signed = self.is_signed(ty);
            self.code.resize_int(value, wide, is_signed)
        });
        let exact = self.code.binary(binary.into(), self.scalar(Type::LONG), left, right);
        let (narrow, is_signed) = (self.ir_type(target.ty), self.is_signed(target.ty));
        let wrapped = self.code.resize_int(exact, narrow, false);
        self.store(target, wrapped);
        let kept = self.code.resize_int(wrapped, wide, is_signed);
        let overflowed = self.compare(Comparison::NotEqual, Type::LONG, kept, exact);
        self.code.truth(overflowed, Scalar::Boolean { bits: 8 })
    }
}
