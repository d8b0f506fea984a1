//! The procedure call standard for AArch64 (AAPCS64, its section 6.8).

use super::*;

/// The offsets of the members of a `va_list`.
const STACK: i64 = 0;
const GR_TOP: i64 = 8;
const VR_TOP: i64 = 16;
const GR_OFFS: i64 = 24;
const VR_OFFS: i64 = 28;

impl Lowering<'_> {
    pub(super) fn aapcs_convention(
        &mut self,
        result: Type,
        arguments: impl Iterator<Item = Type>,
    ) -> Convention {
        let size = self.fixed_size(result);
        let result = match self.aapcs_passing(result) {
            Passing::Reference => self.in_memory(result, 1),
            Passing::Pieces(ir::Type::I64, None) => {
                Passing::Pieces(self.code.integer_type(size as u32 * 8), None)
            }
            passing => passing,
        };
        Convention { result, arguments: arguments.map(|ty| self.aapcs_passing(ty)).collect() }
    }

    /// LLVM keeps the elements of an array together, in registers or else on the stack, so there is
    /// no need to count registers here.
    fn aapcs_passing(&mut self, ty: Type) -> Passing {
        if self.is_simple(ty) {
            return Passing::Direct(self.ir_type(ty), Extension::None);
        }
        let whole = match (self.homogeneous(ty), self.fixed_size(ty)) {
            (Some((member, count)), _) => {
                let members = self.code.array_type(member, count);
                return Passing::Members(members, self.natural_alignment(ty));
            }
            (_, 0) => return Passing::Ignored,
            (_, 17..) => return Passing::Reference,
            (_, ..=8) => ir::Type::I64,
            _ if self.natural_alignment(ty) == 16 => ir::Type::I128,
            _ => self.code.array_type(ir::Type::I64, 2),
        };
        Passing::Pieces(whole, None)
    }

    /// The type and the number of the members, if `ty` is one to four like floating-point numbers
    /// or short vectors, with no padding.
    fn homogeneous(&mut self, ty: Type) -> Option<(ir::Type, u64)> {
        let size = self.fixed_size(ty);
        let leaves = (size <= 64).then(|| self.leaves(ty))?;
        let first = leaves.first().filter(|leaf| self.is_floating(leaf))?;
        let count = leaves.len() as u64;
        let is_short = first.ty.is_float() || matches!(first.size, 8 | 16);
        let are_alike = leaves.iter().all(|leaf| leaf.ty == first.ty);
        (is_short && are_alike && count <= 4 && count * first.size == size)
            .then_some((first.ty, count))
    }

    /// The alignment of an argument: its members', whatever an attribute asks of the whole.
    fn natural_alignment(&self, ty: Type) -> u64 {
        let types = &self.ast.types;
        let of_members = |record| types.fields(record).map(|id| types[id].alignment.into()).max();
        types.record(ty).and_then(of_members).unwrap_or(types.alignment(ty)).clamp(8, 16)
    }

    pub(super) fn aapcs_next_argument(&mut self, list: Value, ty: Type) -> Value {
        let (size, alignment) = (self.fixed_size(ty), self.natural_alignment(ty));
        match (self.aapcs_passing(ty), self.homogeneous(ty)) {
            (Passing::Ignored, _) => list,
            (Passing::Reference, _) => {
                let address = self.aapcs_next(list, Type::VOID_POINTER, 8, 8, None);
                self.code.load(address, ir::Type::PTR)
            }
            (_, members) => self.aapcs_next(list, ty, size, alignment, members),
        }
    }

    /// `members` describes an argument that travels in the vector registers.
    fn aapcs_next(
        &mut self,
        list: Value,
        ty: Type,
        size: u64,
        alignment: u64,
        members: Option<(ir::Type, u64)>,
    ) -> Value {
        let (top, offset_member, bytes) = match members {
            Some((_, count)) => (VR_TOP, VR_OFFS, count * 16),
            None => (GR_TOP, GR_OFFS, size.next_multiple_of(8)),
        };
        let (on_stack, done) = (self.code.block(), self.code.block_with(ir::Type::PTR));
        let zero = self.code.integer(ir::Type::I32, 0);
        let offset_member = self.code.byte_address(list, offset_member);
        let mut offset = self.code.load(offset_member, ir::Type::I32);
        let has_registers = self.compare(Comparison::Less, Type::INT, offset, zero);
        self.code.continue_if(has_registers, on_stack);
        if members.is_none() && alignment == 16 {
            offset = self.with_constant(BinaryOperator::Add, offset, 15);
            offset = self.with_constant(BinaryOperator::And, offset, -16);
        }
        let next = self.with_constant(BinaryOperator::Add, offset, bytes.into());
        self.code.store(next, offset_member);
        let fits = self.compare(Comparison::LessEqual, Type::INT, next, zero);
        self.code.continue_if(fits, on_stack);

        let top = self.code.byte_address(list, top);
        let top = self.code.load(top, ir::Type::PTR);
        let saved = self.code.element_address(ir::Type::I8, top, offset);
        let address = match members {
            Some((member, count @ 2..)) => self.gather_members(saved, ty, member, count),
            _ => saved,
        };
        self.code.branch_with(done, address);

        self.code.switch_to(on_stack);
        let cursor = self.code.byte_address(list, STACK);
        let address = self.next_on_stack(cursor, size, alignment);
        self.code.branch_with(done, address);
        self.code.merge(done)
    }

    /// Copies a homogeneous aggregate out of the saved registers, each of which takes 16 bytes.
    fn gather_members(&mut self, saved: Value, ty: Type, member: ir::Type, count: u64) -> Value {
        let copy = self.temporary(ty).address;
        let size = self.code.size_of(member) as i64;
        for index in 0..count as i64 {
            let source = self.code.byte_address(saved, index * 16);
            let value = self.code.load(source, member);
            let target = self.code.byte_address(copy, index * size);
            self.code.store(value, target);
        }
        copy
    }
}
