//! A directive as a host finds it in a program.

use smallvec::SmallVec;

use super::{Expression, Function, HostInfo, Scope, Statement, Type, Variable};
use crate::directive::{ArgumentId, Directive};
use crate::source::Span;

/// A directive, with its arguments parsed by the host and its place in the program.
#[derive(Clone, Debug)]
pub struct Site {
    /// The directive.
    pub directive: Directive,
    /// What each of [`Directive::arguments`] turned out to be.
    pub operands: Vec<Operand>,
    /// The statement that it applies to.
    pub body: Option<Statement>,
    /// The function that it stands in.
    pub function: Option<Function>,
    /// The scope that it stands in.
    pub scope: Scope,
    /// The function that a `routine` directive applies to.
    pub routine: Option<Function>,
    /// The innermost loop of the base language that it stands in.
    pub innermost_loop: Option<Statement>,
    /// Whether a fault has left its body or its surroundings other than they were meant, so that
    /// the rules about those have nothing to add.
    pub is_damaged: bool,
}

impl Site {
    /// A directive that has no body yet, and stands in no loop.
    pub fn new(
        directive: Directive,
        operands: Vec<Operand>,
        function: Option<Function>,
        scope: Scope,
    ) -> Site {
        Site {
            directive,
            operands,
            body: None,
            function,
            scope,
            routine: None,
            innermost_loop: None,
            is_damaged: false,
        }
    }

    /// An argument that is an integer or a condition, unless it is faulty.
    pub fn expression(&self, argument: ArgumentId) -> Option<Expression> {
        match self.operands.get(argument.index())? {
            Operand::Expression(expression) => Some(*expression),
            _ => None,
        }
    }

    /// The value of an argument that is an integer constant.
    pub fn constant(&self, host: &dyn HostInfo, argument: ArgumentId) -> Option<i64> {
        host.constant(self.expression(argument)?)
    }

    /// All the data that an argument names.
    pub fn references(&self, argument: ArgumentId) -> &[Reference] {
        self.operands.get(argument.index()).map_or(&[], Operand::references)
    }

    /// An argument that names one piece of data, unless it is faulty.
    pub fn reference(&self, argument: ArgumentId) -> Option<&Reference> {
        match self.operands.get(argument.index())? {
            Operand::Reference(reference) => Some(reference),
            _ => None,
        }
    }
}

/// An argument of a directive, as the host understands it.
#[derive(Clone, Debug)]
pub enum Operand {
    /// An integer or a condition.
    Expression(Expression),
    /// Data.
    Reference(Box<Reference>),
    /// Several pieces of data under one name, such as a common block; or none, for a constant.
    Group(Vec<Reference>),
    /// A function.
    Function(Function),
    /// The contents of a string.
    String(String),
    /// Something that the host has reported as faulty.
    Faulty,
}

impl Operand {
    /// All the data that it names.
    pub fn references(&self) -> &[Reference] {
        match self {
            Operand::Reference(reference) => std::slice::from_ref(reference),
            Operand::Group(references) => references,
            _ => &[],
        }
    }
}

/// Data named in a clause: something with an address, and the subscripts that end its text.
#[derive(Clone, Debug)]
pub struct Reference {
    /// All before the last run of subscripts.
    pub designator: Designator,
    /// The subscripts, outermost dimension first.
    pub subscripts: SmallVec<[Subscript; 2]>,
}

/// Something with an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Designator {
    /// A variable, or a chain of members.
    Variable(Variable),
    /// Anything else, such as `rows[i].cells`.
    Expression {
        /// The storage.
        place: Expression,
        /// The variable that the text starts with.
        root: Variable,
        /// How many members and subscripts follow the root.
        depth: u32,
    },
}

impl Designator {
    /// The variable, if that is all there is.
    pub fn variable(self) -> Option<Variable> {
        match self {
            Designator::Variable(variable) => Some(variable),
            Designator::Expression { .. } => None,
        }
    }

    /// The type of the storage.
    pub fn ty(self, host: &dyn HostInfo) -> Type {
        match self {
            Designator::Variable(variable) => host.variable(variable).ty,
            Designator::Expression { place, .. } => host.type_of(place),
        }
    }

    /// How many members and subscripts lead from a declared variable to the storage.
    pub fn depth(self, host: &dyn HostInfo) -> u32 {
        match self {
            Designator::Variable(variable) => host.path(variable).count() as u32 - 1,
            Designator::Expression { depth, .. } => depth,
        }
    }
}

/// One subscript of a [`Reference`], counted from zero.
#[derive(Clone, Copy, Debug)]
pub struct Subscript {
    /// The first element; zero if there is no expression.
    pub lower: Option<Expression>,
    /// How many elements.
    pub length: Length,
    /// The subscript with its brackets.
    pub span: Span,
}

/// How many elements a [`Subscript`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// It is an index.
    One,
    /// As many as an expression says.
    Count(Expression),
    /// All up to the end of the array.
    Rest,
}
