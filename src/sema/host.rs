//! What the core asks of a base language, short of building IR.

use std::borrow::Cow;

use super::{AtomicForm, Event, Field, Irregularity, Layout, Node, StatementInfo, Type, TypeKind};
use crate::directive::AtomicKind;
use crate::source::Span;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);
    )*};
}

handles! {
    /// One of the host's expressions. The host numbers these, and the handles below, as it likes.
    Expression;
    /// One of the host's statements.
    Statement;
    /// A variable, or a chain of members that starts at one, such as `s.grid->cells`.
    Variable;
    /// A function or procedure.
    Function;
    /// A scope of names.
    Scope;
}

/// Answers questions about the code around directives.
pub trait HostInfo {
    /// What is known of a variable.
    fn variable(&self, variable: Variable) -> VariableInfo;

    /// The [parent](VariableInfo::parent) of a variable, which is asked for far more than the rest.
    fn parent(&self, variable: Variable) -> Option<Variable> {
        self.variable(variable).parent
    }

    /// Whether `scope` has an `extern` declaration of a variable, wherever that is defined.
    fn is_extern_in(&self, _variable: Variable, _scope: Scope) -> bool {
        false
    }

    /// Whether the storage of `variable` has other names too, as a reference's or a capture's has.
    fn is_alias(&self, _variable: Variable) -> bool {
        false
    }

    /// A variable as the source spells it.
    fn variable_name(&self, variable: Variable) -> Cow<'_, str>;

    /// What is known of a function.
    fn function(&self, function: Function) -> FunctionInfo;

    /// The functions that the translation unit defines.
    fn definitions(&self) -> Vec<Function> {
        Vec::new()
    }

    /// What sort of type `ty` is.
    fn type_kind(&self, ty: Type) -> TypeKind;

    /// Whether `ty` is a scalar, which can be known of an opaque type too.
    fn is_scalar(&self, ty: Type) -> bool {
        self.type_kind(ty).is_scalar()
    }

    /// Whether `ty` is sure to be no scalar, which can be known of an opaque type too.
    fn is_aggregate(&self, ty: Type) -> bool {
        !self.is_scalar(ty) && self.type_kind(ty) != TypeKind::Opaque
    }

    /// The variable that says where `variable` is, as a Fortran pointer or allocatable has one.
    /// That makes even a scalar an aggregate, and a `declare` on it holds for `variable` too.
    fn descriptor(&self, _variable: Variable) -> Option<Variable> {
        None
    }

    /// Whether a private copy of a `ty` is made and ended by code of the program's own.
    fn has_constructors(&self, _ty: Type) -> bool {
        false
    }

    /// Whether the elements of an array's outermost dimension may lie apart.
    fn has_stride(&self, _array: Type) -> bool {
        false
    }

    /// Whether storage that is not a pointer's target is yet reached through a pointer that may
    /// have to be attached, as a Fortran allocatable component is.
    fn has_handle(&self, _designator: super::Designator) -> bool {
        false
    }

    /// A type as the source spells it. Records that differ have different names where they can.
    fn type_name(&self, ty: Type) -> String;

    /// The size and alignment of `ty`, if they are known before the program runs.
    fn layout(&self, ty: Type) -> Option<Layout>;

    /// The members of a record.
    fn fields(&self, _record: Type) -> Vec<Field> {
        Vec::new()
    }

    /// The type of an expression.
    fn type_of(&self, expression: Expression) -> Type;

    /// Where an expression is written.
    fn span_of(&self, expression: Expression) -> Span;

    /// The value of an integer constant expression.
    fn constant(&self, expression: Expression) -> Option<i64>;

    /// Whether an expression may be a constant whose value is not known, as a template's parameter is.
    fn may_be_constant(&self, _expression: Expression) -> bool {
        false
    }

    /// A place in `within` that designates the same storage as `place`, if there surely is one.
    fn occurrence(&self, _place: Expression, _within: Expression) -> Option<Span> {
        None
    }

    /// What sort of statement this is.
    fn statement(&self, statement: Statement) -> StatementInfo;

    /// The parts of the statement under an `atomic` directive, or why it has no allowed form.
    fn atomic_form(
        &self,
        statement: Statement,
        _kind: AtomicKind,
    ) -> Result<AtomicForm, Irregularity> {
        Err(Irregularity::new(self.statement(statement).span, "this language has none"))
    }

    /// Tells `visit` what `node` does, in the order in which it does it.
    ///
    /// A directive is one [`Event::Directive`]: the core walks its clauses and its body itself.
    fn walk(&self, node: Node, visit: &mut dyn FnMut(Event));
}

impl dyn HostInfo + '_ {
    /// `variable`, then what it is a member of, and so on up to a declared variable.
    pub fn path(&self, variable: Variable) -> impl Iterator<Item = Variable> {
        std::iter::successors(Some(variable), |&member| self.parent(member))
    }

    /// The declared variable that a chain of members starts at.
    pub fn root(&self, variable: Variable) -> Variable {
        self.path(variable).last().unwrap_or(variable)
    }

    /// What sort of type an expression has.
    pub fn kind_of(&self, expression: Expression) -> TypeKind {
        self.type_kind(self.type_of(expression))
    }

    /// Whether `variable` is a pointer.
    pub fn is_pointer(&self, variable: Variable) -> bool {
        matches!(self.type_kind(self.variable(variable).ty), TypeKind::Pointer(_))
    }
}

/// The facts about a [`Variable`].
#[derive(Clone, Copy, Debug)]
pub struct VariableInfo {
    /// Its type.
    pub ty: Type,
    /// For a parameter that is declared as an array and passed as a pointer, that array's type.
    pub declared_array: Option<Type>,
    /// Where it lives. A member lives where its root does.
    pub storage: Storage,
    /// The scope that declares it.
    pub scope: Scope,
    /// Where it is declared.
    pub span: Span,
    /// For a member, the record or the pointer to a record that it is selected from.
    pub parent: Option<Variable>,
    /// Whether it may not be written.
    pub is_constant: bool,
}

impl VariableInfo {
    /// A variable in a function's frame that may be written.
    pub fn automatic(ty: Type, scope: Scope, span: Span) -> Self {
        Self {
            ty,
            declared_array: None,
            storage: Storage::Automatic,
            scope,
            span,
            parent: None,
            is_constant: false,
        }
    }
}

/// Where a variable lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// In a function's frame.
    Automatic,
    /// In a function's frame, with no name: the host keeps an array's run-time extent there.
    Extent,
    /// For the whole run, but known only in one function.
    StaticLocal,
    /// For the whole run, and defined in this translation unit.
    Global,
    /// For the whole run, and defined elsewhere.
    External,
}

impl Storage {
    /// Whether the variable lasts for the whole run.
    pub fn is_static(self) -> bool {
        !matches!(self, Storage::Automatic | Storage::Extent)
    }
}

/// The facts about a [`Function`].
#[derive(Clone, Debug)]
pub struct FunctionInfo {
    /// Its name.
    pub name: String,
    /// Where that is declared.
    pub span: Span,
    /// Its body, if this translation unit defines it.
    pub body: Option<Statement>,
}
