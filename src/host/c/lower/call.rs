//! Calls.

use super::function::Declared;
use super::*;

/// What a call goes to.
enum Callee {
    Named(Rc<Declared>),
    Pointer(Value),
}

impl Lowering<'_> {
    /// A call whose result has the type `ty`.
    pub(super) fn call(
        &mut self,
        callee: ExpressionId,
        arguments: &[ExpressionId],
        ty: Type,
        span: Span,
    ) -> Value {
        let convention = self.call_convention(arguments, ty);
        let target = self.callee(callee, &convention);
        let result_pointer = convention.has_result_pointer().then(|| self.temporary(ty));
        let mut operands: Values = result_pointer.iter().map(|place| place.address).collect();
        for (&argument, &passing) in arguments.iter().zip(&convention.arguments) {
            let argument = self.operand(argument);
            self.split(argument, passing, &mut operands);
        }
        self.code.locate(span);
        let call = self.create_call(target, callee, operands, &convention);
        let returned = self.code.op(call).ok().and_then(|call| call.results().first().copied());
        match result_pointer {
            Some(place) => self.load(place),
            None => self.call_result(ty, convention.result, returned),
        }
    }

    fn call_convention(&mut self, arguments: &[ExpressionId], result: Type) -> Convention {
        let ast = self.ast;
        self.convention(result, arguments.iter().map(|&argument| ast[argument].ty))
    }

    fn callee(&mut self, callee: ExpressionId, convention: &Convention) -> Callee {
        if let ExpressionKind::Function(id) = self.ast[callee].kind
            && let Some(declared) = self.resolve_function(id).map(|id| self.declared(id))
            && declared.interface.accepts(convention)
        {
            return Callee::Named(declared);
        }
        Callee::Pointer(self.value(callee))
    }

    fn create_call(
        &mut self,
        target: Callee,
        callee: ExpressionId,
        mut operands: Values,
        convention: &Convention,
    ) -> Operation {
        let result = self.returned_type(convention.result);
        let (argument_attributes, result_attributes) = self.passing_attributes(convention);
        let (callee, variadic_type) = match target {
            Callee::Named(declared) if !declared.is_llvm => {
                let (callee, results) = (declared.symbol, result.into_iter().collect());
                let call = func::Call {
                    callee,
                    arguments: operands,
                    argument_attributes,
                    result_attributes,
                    results,
                };
                return call.build(&mut self.code);
            }
            Callee::Named(declared) => {
                (Some(declared.symbol), declared.interface.is_variadic.then_some(declared.ty))
            }
            Callee::Pointer(pointer) => {
                operands.insert(0, pointer);
                let named = self.named_arguments(self.ast[callee].ty);
                let parameters = named.map(|named| convention.parameters(named));
                (None, parameters.map(|named| self.code.llvm_function_type(&named, result, true)))
            }
        };
        llvm::Call {
            callee,
            operands,
            variadic_type,
            argument_attributes,
            result_attributes,
            result,
        }
        .build(&mut self.code)
    }

    /// How many arguments come before the `...` that a callee of type `ty` has, or may have.
    fn named_arguments(&self, ty: Type) -> Option<usize> {
        let signature = self.ast.types.signature(self.ast.types.pointee(ty).unwrap_or(ty))?;
        match signature.form {
            Form::Fixed => None,
            Form::Variadic => Some(signature.parameters.len()),
            Form::Unprototyped => Some(usize::MAX),
        }
    }

    /// A call that disagrees with its function's type, as one made without a prototype may, has to
    /// go through the function's address.
    pub(super) fn require_addresses_for_mismatched_calls(&mut self) {
        let ast = self.ast;
        for call in ast.calls.iter().map(|&call| &ast[call]) {
            if let ExpressionKind::Call { callee, arguments } = call.kind
                && let Expression { kind: ExpressionKind::Function(id), ty, .. } = ast[callee]
                && let Some(id) = self.resolve_function(id)
                && (ty != ast[id].ty || self.named_arguments(ty) == Some(usize::MAX))
            {
                let convention = self.call_convention(&ast[arguments], call.ty);
                if !self.interface(id).accepts(&convention) {
                    self.require_address(Base::Function(id));
                }
            }
        }
    }
}
