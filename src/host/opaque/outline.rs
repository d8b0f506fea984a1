//! A translation unit at directive level: its functions, variables and statements.

use std::ops::{Index, IndexMut};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{
    Expression, ExpressionId, Fragment, FunctionId, Record, StatementId, Type, TypeKind, VariableId,
};
use crate::directive::Language;
use crate::sema::{ConstructId, Event, Irregularity, JumpKind, LoopControl, Scope, Site, Storage};
use crate::source::{Span, Symbol};
use crate::target::Target;

/// What a front end has made of a translation unit.
pub struct Outline {
    /// How types and members are spelled in messages.
    pub language: Language,
    /// The machine.
    pub target: &'static Target,
    /// The directives, until the core takes them.
    pub sites: Vec<Site>,
    /// The variables whose storage has other names too: references, and what a closure refers to.
    pub aliases: FxHashSet<VariableId>,
    /// Every function that is named or defined.
    pub functions: Vec<Function>,
    /// Every record type.
    pub records: Vec<Record>,
    /// The types whose private copies have to be constructed and destroyed.
    pub constructed: FxHashSet<Type>,
    /// For each loop whose header has several indices, how many loops those are.
    pub shared_headers: FxHashMap<StatementId, usize>,
    pub(super) types: IndexSet<TypeKind, FxBuildHasher>,
    pub(super) variables: Vec<Variable>,
    pub(super) expressions: Vec<Expression>,
    pub(super) statements: Vec<Statement>,
    pub(super) events: Vec<Event>,
    /// For each directive, whether it lasts until its scope ends.
    pub(super) lasting: Vec<bool>,
    /// The variable for each member of a variable that has been selected.
    pub(super) members: FxHashMap<(VariableId, usize), VariableId>,
}

/// A function or a procedure. It takes the address of each of its parameters, and gives nothing.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name in the source.
    pub name: Symbol,
    /// Its name in the IR, to which a number is added if that is taken.
    pub symbol: Symbol,
    /// Where it is declared.
    pub span: Span,
    /// Its parameters, its result, and the variables that it uses of functions around it.
    pub parameters: Vec<VariableId>,
    /// What it does, if that is to be lowered.
    pub body: Option<StatementId>,
}

/// A variable, or a chain of members that starts at one.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    /// Its name, or that of the last member.
    pub name: Symbol,
    /// Its type.
    pub ty: Type,
    /// Where it is declared.
    pub span: Span,
    /// How long it lives.
    pub storage: Storage,
    /// The scope that declares it.
    pub scope: Scope,
    /// Where it is.
    pub home: Home,
    /// For a member, the record or the pointer that it is selected from.
    pub parent: Option<VariableId>,
    /// The variable that holds its address and its run-time bounds, if one does.
    pub descriptor: Option<VariableId>,
    /// For a parameter that is declared as an array and passed as a pointer, that array's type.
    pub declared_array: Option<Type>,
    /// Whether it may not be written.
    pub is_constant: bool,
}

/// Where a variable's storage is, unless it is a parameter of the function being lowered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// In a slot, which its `Declare` makes.
    Slot,
    /// In a global, which the code that is not lowered defines.
    Global {
        /// The global's name.
        symbol: Symbol,
        /// How far into it the variable starts.
        offset: u64,
    },
    /// The storage that an expression designates at each use.
    Place(ExpressionId),
    /// The storage that an expression designates at the variable's `Declare`.
    Alias(ExpressionId),
}

/// A statement.
#[derive(Clone, Debug)]
pub struct Statement {
    /// What it does.
    pub kind: StatementKind,
    /// Where it is written.
    pub span: Span,
}

/// What a [`Statement`] does.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum StatementKind {
    /// Code that is not lowered, and that control only falls out of.
    Opaque(Fragment),
    /// Evaluates an expression for its effect.
    Expression(ExpressionId),
    /// Gives a variable storage.
    Declare(VariableId),
    /// Statements in turn. A `Break` may name one, and directives in it last until its end.
    Block(Vec<StatementId>),
    /// Runs `then` if the condition is true, and otherwise any other.
    If { condition: ExpressionId, then: StatementId, otherwise: Option<StatementId> },
    /// Runs the arm whose position, from 1, is the selector's value; or none, if there is no such.
    Choice { selector: ExpressionId, arms: Vec<StatementId> },
    /// A loop.
    Loop(Box<Loop>),
    /// A place to go to. One that nothing goes to is an empty statement.
    Label { is_used: bool },
    /// Goes to a label, on with a loop, past a loop or a block, or with no target out of the function.
    Jump(JumpKind, Option<StatementId>),
    /// A directive. One that lasts for its scope is an item of a block.
    Directive(ConstructId),
}

/// A loop: `for (first; condition; next) body`, or Fortran's `do`, which has only a `control`.
#[derive(Clone, Debug)]
pub struct Loop {
    /// Its header.
    pub header: Span,
    /// What runs before it.
    pub first: Option<StatementId>,
    /// What must hold for it to go on.
    pub condition: Option<ExpressionId>,
    /// Whether the body runs once before the condition is tested.
    pub tests_last: bool,
    /// What runs after each iteration.
    pub next: Option<StatementId>,
    /// What it repeats.
    pub body: StatementId,
    /// The variable that the header gives a first value, and that value in the variable's type.
    pub start: Option<(VariableId, ExpressionId)>,
    /// Whether `first` declares that variable.
    pub declares: bool,
    /// Whether the language lets a loop directive apply to this sort of loop.
    pub is_eligible: bool,
    /// How the variable is tested and stepped, or why the header has no such form.
    pub control: Result<LoopControl, Irregularity>,
}

macro_rules! arenas {
    ($($field:ident[$id:ident]: $node:ty, $add:ident;)*) => {$(
        impl Index<$id> for Outline {
            type Output = $node;

            fn index(&self, id: $id) -> &$node {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Outline {
            fn index_mut(&mut self, id: $id) -> &mut $node {
                &mut self.$field[id.0 as usize]
            }
        }

        impl Outline {
            /// Adds a node, and gives its handle.
            pub fn $add(&mut self, node: $node) -> $id {
                self.$field.push(node);
                $id { 0: self.$field.len() as u32 - 1 }
            }
        }
    )*};
}

arenas! {
    functions[FunctionId]: Function, add_function;
    variables[VariableId]: Variable, add_variable;
    expressions[ExpressionId]: Expression, add_expression;
    statements[StatementId]: Statement, add_statement;
    sites[ConstructId]: Site, add_site;
}

impl Outline {
    /// An outline of nothing.
    pub fn new(language: Language, target: &'static Target) -> Outline {
        Outline {
            constructed: FxHashSet::default(),
            language,
            target,
            sites: Vec::new(),
            aliases: FxHashSet::default(),
            functions: Vec::new(),
            records: Vec::new(),
            shared_headers: FxHashMap::default(),
            types: IndexSet::default(),
            variables: Vec::new(),
            expressions: Vec::new(),
            statements: Vec::new(),
            events: Vec::new(),
            lasting: Vec::new(),
            members: FxHashMap::default(),
        }
    }

    /// The `declare` or `cache` directive that a statement is, if it is one.
    pub(super) fn lasting_directive(&self, statement: StatementId) -> Option<ConstructId> {
        let StatementKind::Directive(construct) = self[statement].kind else { return None };
        self.lasting.get(construct.0 as usize).is_some_and(|&lasts| lasts).then_some(construct)
    }
}

impl Function {
    /// A function of which only the name is known as yet.
    pub fn declared(name: Symbol, span: Span) -> Function {
        Function { name, symbol: name, span, parameters: Vec::new(), body: None }
    }
}

impl Loop {
    /// A loop with no test and no variable.
    pub fn endless(header: Span, body: StatementId) -> Loop {
        Loop {
            header,
            first: None,
            condition: None,
            tests_last: false,
            next: None,
            body,
            start: None,
            declares: false,
            is_eligible: false,
            control: Err(Irregularity::new(header, "only a loop with a variable has a trip count")),
        }
    }

    /// The variable, the first value and the control of a `do` loop.
    pub(super) fn counted(&self) -> Option<(VariableId, ExpressionId, LoopControl)> {
        let control = self
            .control
            .as_ref()
            .ok()
            .filter(|control| control.comparison == crate::sema::Comparison::Through)?;
        self.start.map(|(variable, start)| (variable, start, *control))
    }
}

impl Variable {
    /// An automatic variable in a slot of its own.
    pub fn local(name: Symbol, ty: Type, span: Span, scope: Scope) -> Variable {
        Variable {
            name,
            ty,
            span,
            storage: Storage::Automatic,
            scope,
            home: Home::Slot,
            parent: None,
            descriptor: None,
            declared_array: None,
            is_constant: false,
        }
    }
}
