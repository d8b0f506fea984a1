//! Turning values into what a convention passes, and back.

use smallvec::smallvec;

use super::*;
use crate::dialect::llvm::ParameterAttribute;

impl Lowering<'_> {
    /// Adds the values that stand for an argument to `pieces`.
    pub(in super::super) fn split(
        &mut self,
        argument: Operand,
        passing: Passing,
        pieces: &mut Values,
    ) {
        match passing {
            Passing::Ignored => {}
            Passing::Direct(..) => pieces.push(argument.value),
            Passing::Memory(..) | Passing::Reference => pieces.push(self.spill(argument, passing)),
            Passing::Pieces(..) | Passing::Members(..) => {
                let copy = self.spill(argument, passing);
                for (start, piece) in (0..).step_by(8).zip(passing.parameters()) {
                    let address = self.code.byte_address(copy, start);
                    pieces.push(self.code.load(address, piece));
                }
            }
        }
    }

    /// The value of type `ty` that was passed in registers as `pieces`.
    pub(in super::super) fn assemble(
        &mut self,
        ty: Type,
        passing: Passing,
        pieces: &[Value],
    ) -> Value {
        if let (Passing::Direct(..), &[value]) = (passing, pieces) {
            return value;
        }
        let copy = self.transfer_slot(ty, passing);
        for (start, &piece) in (0..).step_by(8).zip(pieces) {
            let address = self.code.byte_address(copy, start);
            self.code.store(piece, address);
        }
        self.load(self.object_at(copy, ty))
    }

    /// What the IR function returns for a result that goes in registers.
    pub(in super::super) fn returned_value(
        &mut self,
        result: Operand,
        passing: Passing,
    ) -> Option<Value> {
        let mut pieces = Values::new();
        self.split(result, passing, &mut pieces);
        let [first, second] = pieces[..] else { return pieces.first().copied() };
        let pair = self.returned_type(passing)?;
        let pair = self.code.poison(pair);
        let pair = self.code.insert_value(pair, first, &[0]);
        Some(self.code.insert_value(pair, second, &[1]))
    }

    /// The value of type `ty` that a call gave in registers.
    pub(in super::super) fn call_result(
        &mut self,
        ty: Type,
        passing: Passing,
        returned: Option<Value>,
    ) -> Value {
        match (passing, returned) {
            _ if ty.is_void() => Value::default(),
            (Passing::Pieces(_, Some(_)), Some(pair)) => {
                let pieces = self.code.parts(pair);
                self.assemble(ty, passing, &pieces)
            }
            _ => self.assemble(ty, passing, returned.as_slice()),
        }
    }

    fn spill(&mut self, operand: Operand, passing: Passing) -> Value {
        let copy = self.transfer_slot(operand.ty, passing);
        self.store(self.object_at(copy, operand.ty), operand.value);
        copy
    }

    /// Memory that is large and aligned enough both for a `ty` and for the way that it is passed.
    pub(super) fn transfer_slot(&mut self, ty: Type, passing: Passing) -> Value {
        let (mut stored, mut alignment) = (self.ir_type(ty), self.ast.types.alignment(ty));
        match passing {
            Passing::Memory(_, least) => alignment = alignment.max(least),
            Passing::Pieces(..) | Passing::Members(..) => {
                let pieces = self.returned_type(passing).unwrap_or(stored);
                alignment = alignment.max(self.code.align_of(pieces));
                if self.code.size_of(pieces) > self.fixed_size(ty) {
                    stored = pieces;
                }
            }
            _ => {}
        }
        self.code.slot(stored, alignment)
    }

    /// The attributes of a function's or a call's arguments and of its result. A list that would
    /// say nothing is empty.
    pub(in super::super) fn passing_attributes(
        &mut self,
        convention: &Convention,
    ) -> (Vec<ir::Attribute>, Vec<ir::Attribute>) {
        let (result_pointer, result) = match convention.result {
            Passing::Memory(ty, alignment) => {
                let attributes =
                    [ParameterAttribute::StructReturn(ty), ParameterAttribute::Align(alignment)];
                (Some(Attributes::from(attributes)), Attributes::new())
            }
            result @ Passing::Direct(..) => (None, attributes(result)),
            _ => (None, Attributes::new()),
        };
        let each = |&passing: &Passing| passing.parameters().map(move |_| attributes(passing));
        let arguments =
            result_pointer.into_iter().chain(convention.arguments.iter().flat_map(each));
        (self.dictionaries(arguments), self.dictionaries([result].into_iter()))
    }

    fn dictionaries(
        &mut self,
        all: impl Iterator<Item = Attributes> + Clone,
    ) -> Vec<ir::Attribute> {
        match all.clone().all(|attributes| attributes.is_empty()) {
            true => Vec::new(),
            false => all.map(|own| llvm::parameter_attributes(&mut self.code, &own)).collect(),
        }
    }
}

type Attributes = SmallVec<[ParameterAttribute; 2]>;

fn attributes(passing: Passing) -> Attributes {
    use ParameterAttribute::*;
    match passing {
        Passing::Direct(_, Extension::Sign) => smallvec![SignExtend],
        Passing::Direct(_, Extension::Zero) => smallvec![ZeroExtend],
        Passing::Memory(ty, alignment) => smallvec![ByVal(ty), Align(alignment)],
        Passing::Members(_, alignment) => smallvec![AlignStack(alignment)],
        _ => Attributes::new(),
    }
}
