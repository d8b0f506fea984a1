//! Declarations and definitions of functions.

use super::declaration::merge_link;
use super::*;

/// The function whose body is being read.
pub(super) struct Current {
    id: FunctionId,
    signature: Signature,
    parameters: List<VariableId>,
    /// The literal that `__func__` stands for, once it is used.
    name: Option<ExpressionId>,
}

/// What a function's declarations at file scope have said about inlining.
#[derive(Clone, Copy, Default)]
pub(super) struct Inlining {
    is_gnu: bool,
    /// Whether one is `extern` or is not `inline`, which in C99 makes the definition external.
    has_external: bool,
    /// Whether one is `inline` without `extern`, which does that in GNU C89.
    has_plain_inline: bool,
    is_defined_extern_inline: bool,
}

impl Checker<'_> {
    pub(super) fn new_function(
        &mut self,
        name: Symbol,
        ty: Type,
        linkage: Linkage,
        span: Span,
    ) -> FunctionId {
        let id = self.ast.add(Function {
            name,
            ty,
            span,
            linkage,
            is_used: false,
            is_address_taken: false,
            is_implicit: false,
            is_inline_only: false,
            definition: None,
            link: None,
        });
        self.inlining.push(Inlining { is_gnu: self.has_gnu_inline, ..Inlining::default() });
        self.link_name(name, Entity::Function(id), span);
        id
    }

    /// The function whose body is being read.
    pub fn current_function(&self) -> Option<FunctionId> {
        self.function.as_ref().map(|function| function.id)
    }

    pub fn declare_function(
        &mut self,
        declaration: &Declaration,
        is_definition: bool,
    ) -> FunctionId {
        let Declaration { name, span, ty, storage, .. } = *declaration;
        let is_static = storage == Some(StorageClass::Static);
        let is_automatic = matches!(storage, Some(StorageClass::Auto | StorageClass::Register));
        if is_automatic || declaration.is_thread_local || is_static && self.scope != ScopeId::FILE {
            self.fault(
                &codes::INVALID_SPECIFIER,
                span,
                "a function cannot have this storage class here",
            );
        }
        let id = match self.linked.get(&name) {
            Some(&Entity::Function(id)) => {
                self.redeclare_function(id, declaration, is_definition);
                id
            }
            _ => self.new_function(name, ty.unqualified(), Linkage::External, span),
        };
        if is_static {
            self.ast[id].linkage = Linkage::Internal;
        }
        merge_link(&mut self.ast[id].link, &declaration.attributes.link);
        if self.scope == ScopeId::FILE {
            self.note_inlining(id, declaration, is_definition);
        }
        self.bind(name, Entity::Function(id), span);
        self.apply_routines(id, span);
        id
    }

    fn redeclare_function(
        &mut self,
        id: FunctionId,
        declaration: &Declaration,
        is_definition: bool,
    ) {
        let Declaration { name, span, ty, storage, .. } = *declaration;
        let Function { ty: earlier_type, span: earlier, linkage, is_implicit, .. } = self.ast[id];
        // A later definition replaces one that is GNU's `extern inline`.
        let is_replaceable = self.ast[id].is_inline_only && self.inlining[id.index()].is_gnu;
        if is_definition && self.ast[id].definition.is_some() && !is_replaceable {
            self.conflict(name, span, earlier, "is already defined");
        } else if storage == Some(StorageClass::Static)
            && linkage == Linkage::External
            && !is_implicit
            && !is_replaceable
        {
            self.conflict(name, span, earlier, "is declared both with and without `static`");
        }
        // The calls so far keep the type that was guessed, which is harmless unless they took an
        // `int` from a function that gives something else.
        let signatures = self.ast.types.signature(earlier_type).zip(self.ast.types.signature(ty));
        let is_harmless = |(guess, real): (Signature, Signature)| {
            guess.form != Form::Unprototyped || real.result.is_void()
        };
        self.ast[id].ty = match is_implicit && signatures.is_some_and(is_harmless) {
            true => ty,
            false => self.redeclared_type(declaration, earlier_type, earlier),
        };
        if is_definition || is_implicit {
            (self.ast[id].span, self.ast[id].is_implicit) = (span, false);
        }
    }

    fn note_inlining(&mut self, id: FunctionId, declaration: &Declaration, is_definition: bool) {
        let (is_inline, is_extern) =
            (declaration.is_inline, declaration.storage == Some(StorageClass::Extern));
        let inlining = &mut self.inlining[id.index()];
        inlining.is_gnu |= declaration.attributes.is_gnu_inline;
        inlining.has_external |= is_extern || !is_inline;
        inlining.has_plain_inline |= is_inline && !is_extern;
        if is_definition {
            inlining.is_defined_extern_inline = is_inline && is_extern;
        }
        let is_inline_only = match inlining.is_gnu {
            true => inlining.is_defined_extern_inline && !inlining.has_plain_inline,
            false => !inlining.has_external,
        };
        self.ast[id].is_inline_only = is_inline_only && self.ast[id].linkage == Linkage::External;
    }

    /// Enters the scope of `parameters` again, after the declarator that holds them.
    pub fn reopen_scope(&mut self, parameters: Parameters) {
        self.scope = parameters.scope;
        self.ast[parameters.scope].last = None;
    }

    /// Starts the body of a function. An old-style one has its parameters declared already.
    pub fn begin_function(&mut self, mut declaration: Declaration, parameters: Parameters) {
        let mut variables = self.ast[parameters.variables].to_vec();
        let mut received = variables.clone();
        if parameters.form == Form::Unprototyped && !variables.is_empty() {
            declaration.ty = self.old_style_type(&declaration, &mut variables);
        }
        self.close_scope();
        let id = self.declare_function(&declaration, true);
        self.reopen_scope(parameters);
        let Some(signature) = self.ast.types.signature(self.ast[id].ty) else { return };
        if !signature.result.is_void() {
            self.require_complete(signature.result, declaration.span, "the result");
        }
        if signature.parameters.len() != variables.len() {
            self.conflict(
                declaration.name,
                declaration.span,
                Span::NONE,
                "has other parameters than its prototype",
            );
        }
        let mark = self.pending.len();
        for (position, &variable) in variables.iter().enumerate() {
            self.require_complete_variable(variable);
            self.bind(self.ast[variable].name, Entity::Variable(variable), self.ast[variable].span);
            let passed = self.ast.types[signature.parameters].get(position).copied();
            received[position] = passed.map_or(variable, |passed| self.receive(variable, passed));
        }
        self.pending.extend_from_slice(&self.ast[parameters.extents]);
        if let Some(&star) =
            self.pending[mark..].iter().find(|&&extent| self.ast[extent].initializer.is_none())
        {
            self.invalid_type(self.ast[star].span, "`[*]` is only for a prototype");
        }
        self.declare_pending(mark);
        let parameters = self.ast.list(received);
        self.function = Some(Current { id, signature, parameters, name: None });
        self.undeclared.clear();
    }

    /// The type of an old-style definition. `variables` become those that its declarations made.
    fn old_style_type(&mut self, declaration: &Declaration, variables: &mut [VariableId]) -> Type {
        let prototype = match self.linked.get(&declaration.name) {
            Some(&Entity::Function(id)) => self.ast.types.signature(self.ast[id].ty),
            _ => None,
        };
        let prototype = prototype.map_or(List::EMPTY, |prototype| prototype.parameters);
        let mut passed = Vec::new();
        for (position, variable) in variables.iter_mut().enumerate() {
            let binding = self.names.get_in(self.ast[*variable].name, self.scope);
            if let Some(Entity::Variable(declared)) = binding.map(|binding| binding.meaning) {
                *variable = declared;
            }
            // gcc lets an earlier prototype have the types as they are before promotion.
            let (ty, types) = (self.ast[*variable].ty, &self.ast.types);
            let unpromoted =
                types[prototype].get(position).filter(|&&earlier| types.are_alike(earlier, ty));
            passed.push(unpromoted.copied().unwrap_or(types.promoted_argument(ty)));
        }
        let result = self
            .ast
            .types
            .signature(declaration.ty)
            .map_or(Type::ERROR, |signature| signature.result);
        self.ast.types.function(result, &passed, Form::Unprototyped)
    }

    /// The parameter that receives an argument of type `passed` for `variable`: itself, unless an
    /// old-style definition narrows it.
    fn receive(&mut self, variable: VariableId, passed: Type) -> VariableId {
        let (types, Variable { ty, span, .. }) = (&self.ast.types, &self.ast[variable]);
        let (ty, span) = (*ty, *span);
        if types.are_alike(ty, passed) || !types.is_arithmetic(ty) || !types.is_arithmetic(passed) {
            return variable;
        }
        let parameter = self.hidden_variable(passed, span);
        self.ast[parameter].storage = Storage::Parameter;
        let argument = self.variable(parameter, span);
        self.ast[variable].initializer = Some(Initializer::Value(self.assigned(argument, ty)));
        self.ast[variable].storage = Storage::Automatic;
        self.declaration_statement(variable);
        parameter
    }

    pub fn end_function(&mut self, body: StatementId) {
        self.close_scope();
        self.check_jumps();
        if let Some(Current { id, parameters, .. }) = self.function.take()
            && self.ast[id].definition.replace(Definition { parameters, body }).is_none()
        {
            self.ast.definitions.push(id);
        }
    }

    /// The signature of the function whose body is being read.
    pub fn signature(&self) -> Option<Signature> {
        self.function.as_ref().map(|current| current.signature)
    }

    /// `__func__`.
    pub fn function_name(&mut self, span: Span) -> ExpressionId {
        if let Some(Current { name: Some(literal), .. }) = self.function {
            return self.node(self.ast[literal].kind, self.ty(literal), span);
        }
        let name =
            self.function.as_ref().map_or(Symbol::EMPTY, |current| self.ast[current.id].name);
        let bytes = self.unit.names.bytes(name).to_vec();
        let literal = self.string(&bytes, Type::CHAR.with(Qualifiers::CONST), span);
        if let Some(current) = &mut self.function {
            current.name = Some(literal);
        }
        literal
    }

    /// What a `return` statement gives back.
    pub fn returned(&mut self, value: Option<ExpressionId>, span: Span) -> Option<ExpressionId> {
        let result = self.signature()?.result;
        let Some(value) = value else {
            if !result.is_void() && !result.is_error() {
                let message = format!(
                    "`return` with no value in a function that returns `{}`",
                    self.show(result)
                );
                self.fault(&codes::RETURN_MISMATCH, span, message);
            }
            return None;
        };
        if !result.is_void() {
            return Some(self.assigned(value, result));
        }
        if !self.ty(value).is_void() && !self.ty(value).is_error() {
            self.fault(
                &codes::RETURN_MISMATCH,
                span,
                "`return` with a value in a function that returns `void`",
            );
        }
        Some(self.cast(value, Type::VOID, self.span(value)))
    }
}
