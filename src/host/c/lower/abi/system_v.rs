//! The System V convention for x86-64 (its section 3.2.3).

use super::*;

const INTEGER_REGISTERS: u64 = 6;
const SSE_REGISTERS: u64 = 8;

/// The offsets of the members of a `va_list`.
const GP_OFFSET: i64 = 0;
const FP_OFFSET: i64 = 4;
const OVERFLOW_ARG_AREA: i64 = 8;
const REG_SAVE_AREA: i64 = 16;

/// The class of an eightbyte.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    None,
    Integer,
    Sse,
    SseUp,
    X87,
    X87Up,
    Memory,
}

impl Class {
    fn merge(self, other: Class) -> Class {
        match (self, other) {
            (one, Class::None) | (Class::None, one) => one,
            _ if self == other => self,
            (Class::Memory, _) | (_, Class::Memory) => Class::Memory,
            (Class::Integer, _) | (_, Class::Integer) => Class::Integer,
            (Class::X87 | Class::X87Up, _) | (_, Class::X87 | Class::X87Up) => Class::Memory,
            _ => Class::Sse,
        }
    }
}

/// A count of registers of each kind.
#[derive(Clone, Copy, Default)]
struct Registers {
    integer: u64,
    sse: u64,
}

impl Lowering<'_> {
    pub(super) fn system_v_convention(
        &mut self,
        result: Type,
        arguments: impl Iterator<Item = Type>,
    ) -> Convention {
        let result = match self.scalar(result) {
            crate::sema::Scalar::Complex(crate::target::FloatFormat::Extended) => {
                Passing::Direct(self.ir_type(result), Extension::None)
            }
            _ => self.in_registers(result).unwrap_or_else(|| self.in_memory(result, 1)),
        };
        let mut convention = Convention { result, arguments: SmallVec::new() };
        let mut used = Registers { integer: convention.has_result_pointer().into(), sse: 0 };
        for ty in arguments {
            let mut passing = self.argument_passing(ty);
            let needed = self.registers(passing);
            let (integer, sse) = (used.integer + needed.integer, used.sse + needed.sse);
            if integer <= INTEGER_REGISTERS && sse <= SSE_REGISTERS {
                used = Registers { integer, sse };
            } else if matches!(passing, Passing::Pieces(..))
                && (needed.sse > 0 || self.fixed_size(ty) > 8)
            {
                // Only a lone integer lies on the stack as its scalar would.
                passing = self.in_memory(ty, 8);
            }
            convention.arguments.push(passing);
        }
        convention
    }

    /// How an argument is passed while there are registers enough.
    fn argument_passing(&mut self, ty: Type) -> Passing {
        match self.in_registers(ty) {
            None | Some(Passing::Pieces(ir::Type::F80, _)) => self.in_memory(ty, 8),
            Some(passing) => passing,
        }
    }

    fn registers(&self, passing: Passing) -> Registers {
        let mut registers = Registers::default();
        if !matches!(passing, Passing::Memory(..)) {
            for ty in passing.parameters().filter(|&ty| ty != ir::Type::F80) {
                match self.is_integer_class(ty) {
                    true => registers.integer += self.code.size_of(ty).div_ceil(8),
                    false => registers.sse += 1,
                }
            }
        }
        registers
    }

    fn is_integer_class(&self, ty: ir::Type) -> bool {
        ty == ir::Type::PTR || self.code.integer_width(ty).is_some()
    }

    /// How `ty` is passed, unless its class is MEMORY.
    fn in_registers(&mut self, ty: Type) -> Option<Passing> {
        if self.is_simple(ty) {
            let extension = match self.ast.types.integer(ty).filter(|integer| integer.size() < 4) {
                Some(Integer { is_signed: true, .. }) => Extension::Sign,
                Some(_) => Extension::Zero,
                None => Extension::None,
            };
            return Some(Passing::Direct(self.ir_type(ty), extension));
        }
        let size = self.fixed_size(ty);
        let leaves = (size <= 16).then(|| self.leaves(ty))?;
        Some(match self.classify(&leaves)? {
            [Class::None, Class::None] => Passing::Ignored,
            [Class::X87, Class::X87Up] => Passing::Pieces(ir::Type::F80, None),
            _ if matches!(*leaves, [Leaf { ty: ir::Type::I128, .. }]) => {
                Passing::Pieces(ir::Type::I128, None)
            }
            [Class::Sse, Class::SseUp] => Passing::Pieces(ir::Type::F128, None),
            [Class::Memory | Class::X87, _] | [_, Class::Memory | Class::X87Up] => return None,
            [low, high] => Passing::Pieces(
                self.eightbyte(&leaves, low, 0, size),
                (high != Class::None).then(|| self.eightbyte(&leaves, high, 8, size)),
            ),
        })
    }

    /// The classes of the two eightbytes, unless a leaf is not aligned.
    fn classify(&self, leaves: &[Leaf]) -> Option<[Class; 2]> {
        let mut classes = [Class::None; 2];
        for leaf in leaves {
            if leaf.offset % leaf.size != 0 {
                return None;
            }
            let own = match leaf.ty {
                ir::Type::F80 => [Class::X87, Class::X87Up],
                _ if self.is_floating(leaf) => [Class::Sse, Class::SseUp],
                _ => [Class::Integer; 2],
            };
            let covered = classes.iter_mut().skip(leaf.offset as usize / 8);
            for (class, own) in covered.zip(own).take(leaf.size.div_ceil(8) as usize) {
                *class = class.merge(own);
            }
        }
        Some(classes)
    }

    /// The type that carries the eightbyte at `start` of an object of `size` bytes.
    fn eightbyte(&mut self, leaves: &[Leaf], class: Class, start: u64, size: u64) -> ir::Type {
        let overlaps = |leaf: &&Leaf| leaf.offset < start + 8 && start < leaf.offset + leaf.size;
        let inside: SmallVec<[&Leaf; 4]> = leaves.iter().filter(overlaps).collect();
        match inside[..] {
            [only]
                if only.offset == start
                    && only.size <= 8
                    && self.code.context().scalar_type(only.ty) == only.ty =>
            {
                only.ty
            }
            _ if matches!(class, Class::Integer | Class::None) => {
                self.code.integer_type((size - start).min(8) as u32 * 8)
            }
            _ if inside.iter().all(|leaf| leaf.ty == ir::Type::F32) => {
                self.code.vector_type(ir::Type::F32, 2)
            }
            _ => ir::Type::F64,
        }
    }

    pub(super) fn system_v_next_argument(&mut self, list: Value, ty: Type) -> Value {
        let passing = self.argument_passing(ty);
        let needed = self.registers(passing);
        let (size, alignment) = (self.fixed_size(ty), self.ast.types.alignment(ty));
        let cursor = self.code.byte_address(list, OVERFLOW_ARG_AREA);
        if needed.integer + needed.sse == 0 {
            return self.next_on_stack(cursor, size, alignment);
        }
        let (on_stack, done) = (self.code.block(), self.code.block_with(ir::Type::PTR));
        let integer_end = INTEGER_REGISTERS * 8;
        for (member, bytes, end) in [
            (GP_OFFSET, needed.integer * 8, integer_end),
            (FP_OFFSET, needed.sse * 16, integer_end + SSE_REGISTERS * 16),
        ] {
            if bytes > 0 {
                let member = self.code.byte_address(list, member);
                let offset = self.code.load(member, ir::Type::I32);
                let last = self.code.integer(ir::Type::I32, (end - bytes).into());
                let fits = self.compare(Comparison::LessEqual, Type::UNSIGNED, offset, last);
                self.code.continue_if(fits, on_stack);
            }
        }
        let address = self.gather_saved_registers(list, passing, ty);
        self.code.branch_with(done, address);
        self.code.switch_to(on_stack);
        let address = self.next_on_stack(cursor, size, alignment);
        self.code.branch_with(done, address);
        self.code.merge(done)
    }

    /// Copies an argument out of the register save area, where its pieces need not be neighbours.
    fn gather_saved_registers(&mut self, list: Value, passing: Passing, ty: Type) -> Value {
        let area = self.code.byte_address(list, REG_SAVE_AREA);
        let area = self.code.load(area, ir::Type::PTR);
        let copy = self.transfer_slot(ty, passing);
        for (start, piece) in (0..).step_by(8).zip(passing.parameters()) {
            let (member, step) = match self.is_integer_class(piece) {
                true => (GP_OFFSET, self.code.size_of(piece).next_multiple_of(8)),
                false => (FP_OFFSET, 16),
            };
            let member = self.code.byte_address(list, member);
            let offset = self.code.load(member, ir::Type::I32);
            let next = self.with_constant(BinaryOperator::Add, offset, step.into());
            self.code.store(next, member);
            let saved = self.code.element_address(ir::Type::I8, area, offset);
            let value = self.code.load_with(saved, piece, Access::aligned(8));
            let target = self.code.byte_address(copy, start);
            self.code.store(value, target);
        }
        copy
    }
}
