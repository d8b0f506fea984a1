//! Functions: their ops, their parameters and their returns.

use super::*;

/// A function that has an op.
pub(super) struct Declared {
    pub symbol: ir::Symbol,
    pub operation: Operation,
    pub interface: Interface,
    /// The type of the op.
    pub ty: ir::Type,
    /// Whether the op is an `llvm.func`, not a `func.func`.
    pub is_llvm: bool,
}

/// What a function's op takes and gives.
pub(super) struct Interface {
    pub convention: Convention,
    pub is_variadic: bool,
}

/// The function whose body is being lowered.
#[derive(Clone, Copy, Default)]
pub(super) struct Current {
    pub name: Name,
    result: Passing,
    result_pointer: Option<Value>,
    is_llvm: bool,
}

impl Interface {
    /// Whether a call that follows `convention` can name the function.
    pub fn accepts(&self, convention: &Convention) -> bool {
        let own = &self.convention;
        own.result == convention.result
            && convention.arguments.starts_with(&own.arguments)
            && (self.is_variadic || own.arguments.len() == convention.arguments.len())
    }
}

impl Lowering<'_> {
    /// A function that is known only without a prototype may be variadic, so it is taken to be.
    pub(super) fn interface(&mut self, id: FunctionId) -> Interface {
        let (function, types) = (&self.ast[id], &self.ast.types);
        let Some(Signature { result, parameters, form }) = types.signature(function.ty) else {
            return Interface { convention: Convention::default(), is_variadic: true };
        };
        let is_unknown = form == Form::Unprototyped && function.definition.is_none();
        let convention = self.convention(result, types[parameters].iter().copied());
        Interface { convention, is_variadic: form == Form::Variadic || is_unknown }
    }

    /// The op of a function. If it has a body, that will be lowered.
    pub(super) fn declared(&mut self, id: FunctionId) -> Rc<Declared> {
        if let Some(declared) = &self.symbols.functions[id.index()].declared {
            return declared.clone();
        }
        let declared = Rc::new(self.in_module(|this| this.create_function(id)));
        match self.ast[id].definition {
            Some(_) => self.symbols.waiting_bodies.push_back(id),
            None => self.finished.push(declared.operation),
        }
        self.symbols.functions[id.index()].declared = Some(declared.clone());
        emit::annotate_function(self, id.into(), declared.operation);
        declared
    }

    /// Creates every function op.
    fn create_function(&mut self, id: FunctionId) -> Declared {
        let (function, interface) = (&self.ast[id], self.interface(id));
        let Interface { ref convention, is_variadic } = interface;
        let (parameters, result) =
            (convention.parameters(usize::MAX), self.returned_type(convention.result));
        let (argument_attributes, result_attributes) = self.passing_attributes(convention);
        let (name, linkage) =
            (self.code.symbol(self.names.bytes(function.symbol())), self.function_linkage(id));
        let is_llvm = is_variadic || self.symbols.functions[id.index()].needs_address;
        self.code.locate(function.span);
        let (operation, ty) = if is_llvm {
            let function_type = self.code.llvm_function_type(&parameters, result, is_variadic);
            let parts =
                llvm::Func { name, function_type, linkage, argument_attributes, result_attributes };
            (parts.build(&mut self.code), function_type)
        } else {
            let function_type = self.code.function_type(&parameters, result.as_slice());
            let is_private = function.definition.is_none() || function.linkage != Linkage::External;
            let visibility = is_private.then_some(ir::Visibility::Private);
            let linkage = (linkage != llvm::Linkage::External).then_some(linkage);
            let parts = func::Func {
                name,
                function_type,
                visibility,
                argument_attributes,
                result_attributes,
                linkage,
            };
            (parts.build(&mut self.code), function_type)
        };
        if let Some(section) = self.link_of(Base::Function(id)).section {
            let section = self.code.string_attribute(self.names.bytes(section));
            let set = self.code.set_attribute(operation, "section", section);
            self.code.record(set);
        }
        Declared { symbol: name, operation, interface, ty, is_llvm }
    }

    /// C lets a call use an inline definition or the external one. A user's is emitted so that the
    /// program links without the other; a library's may well call the function that it stands for.
    fn function_linkage(&self, id: FunctionId) -> llvm::Linkage {
        let Function { span, linkage, is_inline_only, definition, .. } = self.ast[id];
        match is_inline_only && definition.is_some() {
            true if self.sources.is_in_system_header(span) => llvm::Linkage::AvailableExternally,
            true => llvm::Linkage::LinkonceOdr,
            false => self.linkage(Base::Function(id), linkage),
        }
    }

    /// Lowers a function's body, unless that is done already.
    pub(super) fn define_function(&mut self, id: FunctionId) {
        let Function { name, definition: Some(definition), .. } = self.ast[id] else { return };
        let state = &mut self.symbols.functions[id.index()];
        let Some(declared) = state.declared.clone().filter(|_| !state.is_defined) else { return };
        state.is_defined = true;
        let convention = &declared.interface.convention;
        let region = self.code.region(declared.operation, 0);
        self.code.locate(self.ast[id].span);
        let entry =
            self.code.open(region, &convention.parameters(usize::MAX), RegionKind::Function);
        let received = Values::from(self.code.arguments(entry).unwrap_or_default());
        let mut received = received.into_iter();
        self.function = Current {
            name,
            result: convention.result,
            result_pointer: convention.has_result_pointer().then(|| received.next()).flatten(),
            is_llvm: declared.is_llvm,
        };
        for (&parameter, &passing) in
            self.ast[definition.parameters].iter().zip(&convention.arguments)
        {
            self.receive(parameter, passing, &mut received);
        }
        self.statement(definition.body);
        if !self.code.has_ended() {
            let end = self.ast[definition.body].span.end;
            self.code.locate(Span::new(end.saturating_sub(1), end));
            self.return_statement(None);
        }
        self.finish_flow();
        self.code.close(Code::unreachable);
        self.finished.push(declared.operation);
    }

    fn receive(
        &mut self,
        id: VariableId,
        passing: Passing,
        received: &mut impl Iterator<Item = Value>,
    ) {
        let pieces: Values = received.take(passing.parameters().count()).collect();
        if let Passing::Memory(..) | Passing::Reference = passing {
            self.locals[id.index()] = pieces.first().copied();
            return;
        }
        let place = self.allocate(id);
        if passing != Passing::Ignored {
            let value = self.assemble(place.ty, passing, &pieces);
            self.store(place, value);
        }
    }

    /// With no value, a function that has a result returns zero, as `main` must.
    pub(super) fn return_statement(&mut self, value: Option<ExpressionId>) {
        let Current { result, result_pointer, is_llvm, .. } = self.function;
        let operand = match (value.map(|value| self.operand(value)), result_pointer) {
            (Some(Operand { value, ty }), Some(pointer)) => {
                self.store(self.object_at(pointer, ty), value);
                None
            }
            (Some(operand), None) => self.returned_value(operand, result),
            (None, _) => self.returned_type(result).map(|ty| self.zero(ty)),
        };
        self.clean_up(0);
        match is_llvm {
            true => llvm::Return { operand }.build(&mut self.code),
            false => self.code.ret(operand.as_slice()),
        };
    }

    fn zero(&mut self, ty: ir::Type) -> Value {
        match self.code.integer_width(ty) {
            Some(_) => self.code.integer(ty, 0),
            None => self.code.zero(ty),
        }
    }
}
