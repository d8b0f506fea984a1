//! Declarations of typedef names, variables and parameters.

use super::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StorageClass {
    Typedef,
    Extern,
    Static,
    Auto,
    Register,
}

/// The attributes that change what a program means.
#[derive(Clone, Copy, Default)]
pub struct Attributes {
    pub alignment: Option<u32>,
    pub mode: Option<Symbol>,
    pub vector_size: Option<u32>,
    pub cleanup: Option<ExpressionId>,
    pub is_packed: bool,
    pub is_gnu_inline: bool,
    pub is_transparent: bool,
    pub link: Link,
}

/// One declarator, with all that its specifiers say.
pub struct Declaration {
    pub name: Symbol,
    pub span: Span,
    pub ty: Type,
    pub storage: Option<StorageClass>,
    pub is_thread_local: bool,
    pub is_inline: bool,
    pub attributes: Attributes,
}

/// Adds what a later declaration tells the linker.
pub(super) fn merge_link(known: &mut Option<Box<Link>>, new: &Link) {
    if *new != Link::default() {
        let known = known.get_or_insert_default();
        **known = Link {
            symbol: new.symbol.or(known.symbol),
            alias: new.alias.or(known.alias),
            section: new.section.or(known.section),
            is_weak: new.is_weak || known.is_weak,
            is_kept: new.is_kept || known.is_kept,
            constructor: new.constructor.or(known.constructor),
            destructor: new.destructor.or(known.destructor),
        };
    }
}

impl Checker<'_> {
    pub fn declare_typedef(&mut self, declaration: &Declaration) {
        let Declaration { name, span, mut ty, ref attributes, .. } = *declaration;
        if let Some(record) = self.ast.types.record(ty) {
            let record = &mut self.ast.types[record];
            record.is_transparent |= attributes.is_transparent;
            if record.tag == Symbol::EMPTY && record.typedef_name == Symbol::EMPTY {
                record.typedef_name = name;
            }
        }
        if let Some(alignment) = attributes.alignment {
            ty = self.ast.types.realigned(ty, alignment);
        }
        match self.names.get_in(name, self.scope).map(|earlier| earlier.meaning) {
            Some(Entity::Typedef(earlier)) if self.ast.types.are_compatible(earlier, ty) => {}
            _ => self.bind(name, Entity::Typedef(ty), span),
        }
    }

    /// Declares a variable, whose initializer if it has one is still to be read.
    pub fn declare_variable(
        &mut self,
        declaration: &Declaration,
        has_initializer: bool,
    ) -> VariableId {
        let Declaration { name, span, ty, storage, is_thread_local, ref attributes, .. } =
            *declaration;
        if let Some(complaint) = self.misplaced_specifier(declaration, has_initializer) {
            self.fault(&codes::INVALID_SPECIFIER, span, complaint);
        }
        let id = match storage {
            _ if self.scope == ScopeId::FILE => self.linked_variable(declaration, has_initializer),
            Some(StorageClass::Extern) => {
                let id = self.linked_variable(declaration, false);
                self.ast.block_externs.insert((id, self.scope));
                id
            }
            Some(StorageClass::Static) => self.new_variable(name, ty, Storage::StaticLocal, span),
            _ => self.new_variable(name, ty, Storage::Automatic, span),
        };
        let variable = &mut self.ast[id];
        variable.is_thread_local |= is_thread_local;
        variable.is_register = storage == Some(StorageClass::Register);
        variable.alignment = variable.alignment.max(attributes.alignment);
        merge_link(&mut variable.link, &attributes.link);
        self.bind(name, Entity::Variable(id), span);
        id
    }

    fn misplaced_specifier(
        &self,
        declaration: &Declaration,
        has_initializer: bool,
    ) -> Option<&'static str> {
        use StorageClass::*;
        let (types, is_local) = (&self.ast.types, self.scope != ScopeId::FILE);
        Some(match declaration.storage {
            _ if declaration.is_inline => "only a function can be `inline`",
            Some(Auto | Register) if !is_local => {
                "a variable at file scope cannot be `auto` or `register`"
            }
            Some(Extern) if is_local && has_initializer => {
                "a local `extern` declaration cannot have an initializer"
            }
            Some(Static) if types.has_variable_size(declaration.ty) => {
                "a variable-length array cannot be `static`"
            }
            Some(Extern) if types.is_variably_modified(declaration.ty) => {
                "a variable with a run-time array length cannot be `extern`"
            }
            None | Some(Auto | Register) if is_local && declaration.is_thread_local => {
                "a local `_Thread_local` variable must be `static` or `extern`"
            }
            _ => return None,
        })
    }

    fn linked_variable(&mut self, declaration: &Declaration, has_initializer: bool) -> VariableId {
        let Declaration { name, span, ty, storage, .. } = *declaration;
        let linkage = if storage == Some(StorageClass::Static) {
            Linkage::Internal
        } else {
            Linkage::External
        };
        let id = match self.linked.get(&name) {
            Some(&Entity::Variable(id)) => {
                let Variable { ty: earlier_type, span: earlier, linkage: earlier_linkage, .. } =
                    self.ast[id];
                if has_initializer && self.ast[id].initializer.is_some() {
                    self.conflict(name, span, earlier, "is already defined");
                } else if linkage != earlier_linkage && storage != Some(StorageClass::Extern) {
                    self.conflict(
                        name,
                        span,
                        earlier,
                        "is declared both with and without `static`",
                    );
                } else if declaration.is_thread_local != self.ast[id].is_thread_local {
                    self.conflict(
                        name,
                        span,
                        earlier,
                        "is declared both with and without `_Thread_local`",
                    );
                }
                self.ast[id].ty = self.redeclared_type(declaration, earlier_type, earlier);
                id
            }
            _ => {
                let id = self.new_variable(name, ty, Storage::Extern, span);
                (self.ast[id].linkage, self.ast[id].scope) = (linkage, ScopeId::FILE);
                self.link_name(name, Entity::Variable(id), span);
                id
            }
        };
        if has_initializer
            || storage != Some(StorageClass::Extern) && self.ast[id].storage == Storage::Extern
        {
            (self.ast[id].storage, self.ast[id].span) = (Storage::File, span);
        }
        id
    }

    /// Gives `name` linkage. A clash within one scope is left for [`Self::bind`] to report.
    pub(super) fn link_name(&mut self, name: Symbol, entity: Entity, span: Span) {
        let earlier = match self.linked.insert(name, entity) {
            Some(Entity::Variable(id)) => self.ast[id].span,
            Some(Entity::Function(id)) => self.ast[id].span,
            _ => return,
        };
        if self.names.get_in(name, self.scope).is_none() {
            self.conflict(name, span, earlier, "is declared both as a variable and as a function");
        }
    }

    /// The type of something that is declared again.
    pub(super) fn redeclared_type(
        &mut self,
        declaration: &Declaration,
        earlier_type: Type,
        earlier: Span,
    ) -> Type {
        let Declaration { name, span, ty, .. } = *declaration;
        if self.ast.types.are_compatible(earlier_type, ty) {
            return self.ast.types.composite(earlier_type, ty);
        }
        let fault =
            codes::REDECLARED.at(span, format!("conflicting types for `{}`", self.text(name)));
        let fault = fault.label(format!("declared here as `{}`", self.show(ty)));
        self.report(fault.related(earlier, format!("and here as `{}`", self.show(earlier_type))));
        ty
    }

    /// Ends a variable's declaration, once any initializer is read.
    pub fn complete_variable(&mut self, id: VariableId, cleanup: Option<ExpressionId>) {
        let Variable { ty, span, storage, .. } = self.ast[id];
        if matches!(storage, Storage::File | Storage::Extern) {
            return;
        }
        self.require_complete_variable(id);
        self.declaration_statement(id);
        if self.ast.types.is_variably_modified(ty) {
            self.raise_barrier(span, "a variable with a run-time array length");
        }
        if let (Some(function), Storage::Automatic) = (cleanup, storage) {
            let object = self.variable(id, span);
            let address = self.address_of(object, span);
            self.ast[id].cleanup = Some(self.call(function, &mut [address], self.span(function)));
            self.raise_barrier(span, "a variable with a cleanup");
        }
    }

    pub(super) fn require_complete_variable(&mut self, id: VariableId) {
        let Variable { name, ty, span, .. } = self.ast[id];
        if !self.ast.types.is_complete(ty) {
            self.require_complete(ty, span, &format!("`{}`", self.text(name)));
            self.ast[id].ty = Type::ERROR;
        }
    }

    /// Declares a parameter; `qualifiers` are those in the brackets of an array.
    pub fn declare_parameter(
        &mut self,
        declaration: &Declaration,
        qualifiers: Qualifiers,
    ) -> VariableId {
        let Declaration { name, span, ty: written, storage, .. } = *declaration;
        if storage.is_some_and(|storage| storage != StorageClass::Register) {
            self.fault(
                &codes::INVALID_SPECIFIER,
                span,
                "a parameter's only storage class is `register`",
            );
        }
        let ty = match self.ast.types.kind(written) {
            TypeKind::Array { element, .. } => self.ast.types.pointer_to(element).with(qualifiers),
            TypeKind::Function(_) => self.ast.types.pointer_to(written),
            TypeKind::Void => {
                self.invalid_type(span, "`void` must be the only parameter, with no name")
            }
            _ => written,
        };
        let id = self.new_variable(name, ty, Storage::Parameter, span);
        self.ast[id].written_array = self.ast.types.is_array(written).then_some(written);
        self.ast[id].is_register = storage.is_some();
        self.bind(name, Entity::Variable(id), span);
        id
    }

    /// Turns the tentative definitions that remain into definitions (C17 6.9.2).
    pub fn finish(mut self) -> Ast {
        self.finish_routines();
        let defined =
            self.ast.variables().filter(|(_, variable)| variable.storage == Storage::File);
        for id in defined.map(|(id, _)| id).collect::<Vec<_>>() {
            if let TypeKind::Array { element, length: Length::Unknown } =
                self.ast.types.kind(self.ast[id].ty)
            {
                self.ast[id].ty = self.sized_array(element, Length::Fixed(1), self.ast[id].span);
            }
            self.require_complete_variable(id);
        }
        self.ast
    }
}
