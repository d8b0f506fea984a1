//! Globals, aliases, and the lists of constructors and destructors.

use super::image::{Contents, Image};
use super::*;

/// How many aliases of aliases are followed, which bounds the search if they form a cycle.
const LONGEST_ALIAS_CHAIN: usize = 64;

impl Lowering<'_> {
    /// Emits the variable or the alias that `base` names.
    pub(super) fn define_global(&mut self, base: Base, name: ir::Symbol) {
        let (ty, linkage, span) = match base {
            Base::Variable(id) => (self.ast[id].ty, self.ast[id].linkage, self.ast[id].span),
            Base::Function(id) => (self.ast[id].ty, self.ast[id].linkage, self.ast[id].span),
            Base::String(_) | Base::Label(_) => return,
        };
        let linkage = self.linkage(base, linkage);
        self.code.locate(span);
        match (self.link_of(base).alias, base) {
            (Some(target), _) => self.define_alias(name, ty, linkage, target, span),
            (None, Base::Variable(id)) => self.define_variable(id, name, linkage),
            (None, _) => {}
        }
    }

    fn define_variable(&mut self, id: VariableId, name: ir::Symbol, linkage: llvm::Linkage) {
        let Variable { ty, initializer, storage, is_thread_local, .. } = self.ast[id];
        let image = (storage != Storage::Extern).then(|| self.image(ty, initializer));
        let section = self.link_of(Base::Variable(id)).section;
        let global = llvm::Global {
            name,
            global_type: self.ir_type(ty),
            linkage,
            constant: ty.is_const() && !ty.is_volatile() && !ty.is_atomic(),
            thread_local: is_thread_local,
            value: None,
            alignment: Some(self.ast.alignment_of(id)),
            section: section.map(|section| self.code.text(self.names.bytes(section))),
        };
        let operation = self.create_global(global, image.as_ref());
        emit::annotate_global(self, id.into(), operation);
    }

    /// The address of a constant copy of an automatic object's initializer.
    pub(super) fn constant_image(&mut self, ty: Type, parts: List<Part>) -> Value {
        let image = self.image(ty, Some(Initializer::Parts(parts)));
        let symbol = self.private_constant(b".initializer", &image, self.ast.types.alignment(ty));
        self.code.address_of(symbol)
    }

    /// A constant global that only this module can name.
    pub(super) fn private_constant(
        &mut self,
        stem: &[u8],
        image: &Image,
        alignment: u64,
    ) -> ir::Symbol {
        let (name, linkage, alignment) =
            (self.fresh_symbol(stem), llvm::Linkage::Private, Some(alignment));
        let global =
            llvm::Global { name, linkage, constant: true, alignment, ..Default::default() };
        self.create_global(global, Some(image));
        name
    }

    /// Creates every global op. With no image it is a declaration.
    fn create_global(&mut self, mut global: llvm::Global, image: Option<&Image>) -> Operation {
        if let Some(Image { ty, contents }) = image {
            global.global_type = *ty;
            if let Contents::Attribute(value) = *contents {
                global.value = Some(value);
            }
        }
        let operation = self.in_module(|this| global.build(&mut this.code));
        if let Some(image) = image.filter(|_| global.value.is_none()) {
            self.initializer_region(operation, |this| this.image_value(image));
        }
        self.finished.push(operation);
        operation
    }

    fn initializer_region(
        &mut self,
        operation: Operation,
        compute: impl FnOnce(&mut Self) -> Value,
    ) {
        let region = self.code.region(operation, 0);
        self.code.open(region, &[], RegionKind::Closed);
        let operand = Some(compute(self));
        self.code.close(|code| llvm::Return { operand }.build(code));
    }

    fn define_alias(
        &mut self,
        name: ir::Symbol,
        ty: Type,
        linkage: llvm::Linkage,
        target: Name,
        span: Span,
    ) {
        let is_definition =
            |&base: &Base| self.is_defined(base) && self.link_of(base).alias.is_none();
        let chain = std::iter::successors(self.linked(target), |&base| {
            self.linked(self.link_of(base).alias?)
        });
        let Some(base) = chain.take(LONGEST_ALIAS_CHAIN).find(is_definition) else {
            let message = format!("`{}` is not defined in this file", self.names.text(target));
            let fault = codes::UNDEFINED_ALIAS.at(span, message);
            return self.diagnostics.push(fault.label("but this is an alias of it"));
        };
        let alias_type = match self.ast.types.is_function(ty) {
            true => self.code.llvm_function_type(&[], None, true),
            false => self.ir_type(ty),
        };
        let alias =
            self.in_module(|this| llvm::Alias { name, alias_type, linkage }.build(&mut this.code));
        self.initializer_region(alias, |this| this.constant_address(base));
        self.finished.push(alias);
    }

    /// Tells LLVM which definitions must stay, though nothing may name them.
    pub(super) fn list_kept(&mut self) {
        let ast = self.ast;
        let variables = ast.variables().filter(|(_, variable)| variable.storage.is_static());
        let functions = ast.definitions.iter().map(|&id| Base::Function(id));
        let all = variables.map(|(id, _)| Base::Variable(id)).chain(functions);
        let kept: Vec<_> =
            all.filter(|&base| self.link_of(base).is_kept && self.is_defined(base)).collect();
        if kept.is_empty() {
            return;
        }
        let address = |&base| Image {
            ty: ir::Type::PTR,
            contents: Contents::Computed(Constant::Address(base, 0), Type::VOID_POINTER),
        };
        let ty = self.code.array_type(ir::Type::PTR, kept.len() as u64);
        let image = Image { ty, contents: Contents::Members(kept.iter().map(address).collect()) };
        let (name, section) =
            (self.code.symbol("llvm.compiler.used"), Some(self.code.text("llvm.metadata")));
        let global =
            llvm::Global { name, linkage: llvm::Linkage::Appending, section, ..Default::default() };
        self.create_global(global, Some(&image));
    }

    /// Lists the functions that run before and after `main`.
    pub(super) fn list_constructors(&mut self) {
        let ast = self.ast;
        let mut listed = |priority: fn(Link) -> Option<u16>| -> Vec<_> {
            let entry = |&id: &FunctionId| {
                let priority = priority(self.link_of(Base::Function(id)))?;
                Some((self.function_symbol(id), i32::from(priority)))
            };
            ast.definitions.iter().filter_map(entry).collect()
        };
        let (first, last) = (listed(|link| link.constructor), listed(|link| link.destructor));
        if !first.is_empty() {
            self.finished.push(llvm::GlobalCtors::new(first).build(&mut self.code));
        }
        if !last.is_empty() {
            self.finished.push(llvm::GlobalDtors::new(last).build(&mut self.code));
        }
    }
}
