//! Calls, and the functions that only a call declares.

use super::*;

impl Checker<'_> {
    pub fn call(
        &mut self,
        callee: ExpressionId,
        arguments: &mut [ExpressionId],
        span: Span,
    ) -> ExpressionId {
        let is_direct = matches!(self.ast[callee].kind, ExpressionKind::Function(_));
        let callee = if is_direct { callee } else { self.value(callee) };
        let (ty, types) = (self.ty(callee), &self.ast.types);
        let Some(signature) = types.signature(types.pointee(ty).unwrap_or(ty)) else {
            return self.reject_type(
                &codes::INVALID_OPERAND,
                callee,
                "cannot call a value of type",
            );
        };
        let parameters =
            if signature.form == Form::Unprototyped { List::EMPTY } else { signature.parameters };
        let most = if signature.form == Form::Fixed { parameters.len() } else { usize::MAX };
        if let Some(mut fault) = Self::count_fault(arguments.len(), parameters.len(), most, span) {
            if let ExpressionKind::Function(id) = self.ast[callee].kind {
                fault = fault.related(self.ast[id].span, "the function is declared here");
            }
            self.report(fault);
            return self.poison(span);
        }
        for (position, argument) in arguments.iter_mut().enumerate() {
            *argument = match self.ast.types[parameters].get(position) {
                Some(&parameter) => self.argument(*argument, parameter),
                None => self.promoted_argument(*argument),
            };
        }
        if !signature.result.is_void()
            && !self.require_complete(signature.result, span, "the result")
        {
            return self.poison(span);
        }
        let arguments = self.ast.list(arguments.iter().copied());
        let call = self.node(ExpressionKind::Call { callee, arguments }, signature.result, span);
        self.ast.calls.push(call);
        call
    }

    /// The fault, if any, in passing `given` arguments to something that takes `fewest` to `most`.
    pub(super) fn count_fault(
        given: usize,
        fewest: usize,
        most: usize,
        span: Span,
    ) -> Option<Diagnostic> {
        let wanted = given.clamp(fewest, most);
        (wanted != given).then(|| {
            let bound = match given < fewest {
                _ if fewest == most => "",
                true => "at least ",
                false => "at most ",
            };
            let plural = if wanted == 1 { "" } else { "s" };
            codes::ARGUMENT_COUNT
                .at(span, format!("expected {bound}{wanted} argument{plural}, found {given}"))
        })
    }

    fn argument(&mut self, argument: ExpressionId, parameter: Type) -> ExpressionId {
        let value = self.value(argument);
        let types = &self.ast.types;
        let is_transparent =
            types.record(parameter).is_some_and(|union| types[union].is_transparent);
        let wrapped = is_transparent.then(|| self.union_holding(value, parameter, true)).flatten();
        wrapped.unwrap_or_else(|| self.assigned(value, parameter))
    }

    fn promoted_argument(&mut self, argument: ExpressionId) -> ExpressionId {
        let value = self.value(argument);
        if self.ty(value).is_void() {
            return self.reject_type(
                &codes::INVALID_CONVERSION,
                value,
                "cannot pass a value of type",
            );
        }
        self.convert(value, self.ast.types.promoted_argument(self.promoted_type(value)))
    }

    /// A call of `name`, which nothing in scope declares.
    pub fn call_undeclared(
        &mut self,
        name: Symbol,
        name_span: Span,
        arguments: &mut [ExpressionId],
        span: Span,
    ) -> ExpressionId {
        let text = self.text(name);
        if let Some(builtin) =
            self.builtin(&text, arguments, span).or_else(|| self.atomic(&text, arguments, span))
        {
            return builtin;
        }
        let library_name = text.strip_prefix("__builtin_");
        let prototype = self.library_prototype(library_name.unwrap_or(&text));
        let function = match (library_name, prototype) {
            (Some(library_name), Some(ty)) => {
                let name = self.unit.names.intern(library_name.as_bytes());
                self.implicit_function(name, ty, name_span)
            }
            _ if ["__builtin_", "__sync_", "__atomic_"]
                .iter()
                .any(|prefix| text.starts_with(prefix)) =>
            {
                return self.reject(
                    &codes::UNSUPPORTED,
                    name_span,
                    format!("the builtin `{text}` is not supported"),
                );
            }
            _ => {
                let ty = prototype
                    .unwrap_or_else(|| self.ast.types.function(Type::INT, &[], Form::Unprototyped));
                let function = self.implicit_function(name, ty, name_span);
                let fault = codes::IMPLICIT_FUNCTION
                    .at(name_span, format!("call of undeclared function `{text}`"));
                self.report(
                    fault.label(format!("taken to be `{}`", self.show(self.ast[function].ty))),
                );
                self.bind(name, Entity::Function(function), Span::NONE);
                function
            }
        };
        let callee = self.designator(function, name_span);
        self.call(callee, arguments, span)
    }

    fn implicit_function(&mut self, name: Symbol, ty: Type, span: Span) -> FunctionId {
        if let Some(&Entity::Function(known)) = self.linked.get(&name) {
            return known;
        }
        let function = self.new_function(name, ty, Linkage::External, span);
        self.ast[function].is_implicit = true;
        function
    }
}
