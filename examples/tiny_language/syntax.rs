//! The language: its tree and its parser.
//!
//! A program is one function, `(NAME (PARAMETERS) (LOCALS) STATEMENT)`. A variable is a 64-bit
//! integer, or with `*` before its name a pointer to some. The other forms are `(+ a b)`, `(* a b)`,
//! `(at pointer index)`, `(set place value)`, `(do statement...)`, `(for i start end statement)`
//! and `(acc "directive" statement)`. In a clause, `(pointer start length)` is a section.

use std::ops::Range;

use accir::directive::{self, Argument, Role};
use accir::source::{Span, Unit};
use accir::{Findings, sema::*, stack};

use super::Outcome;

pub const INTEGER: Type = Type(0);
pub const POINTER: Type = Type(1);

/// An expression or a statement. The handle of either is its index in [`Tree::nodes`].
#[derive(Clone)]
pub enum Form {
    Number(i64),
    Variable(Variable),
    At(Variable, Expression),
    Binary(Operator, [Expression; 2]),
    Set([Expression; 2]),
    Do(Vec<Statement>),
    For(Variable, [Expression; 2], Statement),
    Acc(ConstructId),
}

#[derive(Default)]
pub struct Tree {
    pub name: String,
    pub parameters: usize,
    pub variables: Vec<(String, Type, Span)>,
    /// The last is the function's body.
    pub nodes: Vec<(Form, Span)>,
}

pub fn parse(text: &str, unit: &mut Unit) -> Outcome<(Tree, Vec<Site>)> {
    unit.sources.add_file("program.tiny".into(), text.as_bytes().into(), None, false);

    let mut parser =
        Parser { text, rest: 0..text.len(), unit, tree: Tree::default(), sites: Vec::new() };
    parser.function().map(|()| (parser.tree, parser.sites))
}

/// Reads `text[rest]`. Offset 0 is no place, so a span is one more than its range.
struct Parser<'a> {
    text: &'a str,
    rest: Range<usize>,
    unit: &'a mut Unit,
    tree: Tree,
    sites: Vec<Site>,
}

fn span(range: Range<usize>) -> Span {
    Span::new(range.start as u32 + 1, range.end as u32 + 1)
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> &'a str {
        let rest = self.text[self.rest.clone()].trim_start();
        self.rest.start = self.rest.end - rest.len();
        let end = match rest.chars().next() {
            Some('(' | ')') => Some(1),
            Some('"') => rest[1..].find('"').map(|end| end + 2),
            _ => rest.find(|c: char| c.is_whitespace() || "()".contains(c)),
        };
        &rest[..end.unwrap_or(rest.len())]
    }

    fn next(&mut self) -> Outcome<&'a str> {
        let token = self.peek();
        self.rest.start += token.len();
        Ok(Some(token).filter(|token| !token.is_empty()).ok_or("the text ends early")?)
    }

    fn expect(&mut self, wanted: &str) -> Outcome<()> {
        Ok((self.next()? == wanted).then_some(()).ok_or(format!("expected `{wanted}`"))?)
    }

    fn function(&mut self) -> Outcome<()> {
        self.tree.name = self.expect("(").and_then(|()| self.next())?.into();
        for _ in ["parameters", "locals"] {
            self.tree.parameters = self.expect("(").map(|()| self.tree.variables.len())?;
            while let name = self.next()?
                && name != ")"
            {
                let ty = if name.starts_with('*') { POINTER } else { INTEGER };
                let span = span(self.rest.start - name.len()..self.rest.start);
                self.tree.variables.push((name.trim_start_matches('*').into(), ty, span));
            }
        }
        self.node().and_then(|_| self.expect(")"))
    }

    fn variable(&mut self) -> Outcome<Variable> {
        let name = self.next()?;
        let index = self.tree.variables.iter().position(|known| known.0 == name);
        Ok(Variable(index.ok_or(format!("`{name}` is not declared"))? as u32))
    }

    fn pair(&mut self) -> Outcome<[Expression; 2]> {
        Ok([self.node()?, self.node()?].map(Expression))
    }

    fn node(&mut self) -> Outcome<u32> {
        let token = self.peek();
        let start = self.rest.start;
        let form = match token.parse() {
            Ok(number) => self.next().map(|_| Form::Number(number))?,
            _ if token == "(" => {
                stack::grow(|| self.list()).and_then(|form| self.expect(")").map(|()| form))?
            }
            _ => Form::Variable(self.variable()?),
        };
        self.tree.nodes.push((form, span(start..self.rest.start)));
        Ok(self.tree.nodes.len() as u32 - 1)
    }

    fn list(&mut self) -> Outcome<Form> {
        Ok(match self.next().and_then(|_| self.next())? {
            "+" => Form::Binary(Operator::ADD, self.pair()?),
            "*" => Form::Binary(Operator::MULTIPLY, self.pair()?),
            "at" => Form::At(self.variable()?, Expression(self.node()?)),
            "set" => Form::Set(self.pair()?),
            "for" => Form::For(self.variable()?, self.pair()?, Statement(self.node()?)),
            "acc" => Form::Acc(self.directive()?),
            "do" => {
                let next = || (self.peek() != ")").then(|| self.node().map(Statement));
                Form::Do(std::iter::from_fn(next).collect::<Outcome<_>>()?)
            }
            other => Err(format!("there is no form `{other}`"))?,
        })
    }

    /// accir parses the clauses, and leaves each of their arguments to the language.
    fn directive(&mut self) -> Outcome<ConstructId> {
        let text = self.peek().trim_matches('"').to_owned();
        let start = self.rest.start + 1;
        let shift = |range: Range<usize>| start + range.start..start + range.end;
        let report = &mut |fault| self.unit.diagnostics.push(fault);
        let parsed =
            directive::parse_in(text, directive::Language::C, &|at| span(shift(at)), report);
        let directive = parsed.ok_or_else(|| Findings::new(std::mem::take(self.unit)))?;
        if directive.kind.is_declarative() || directive.kind.lasts_for_scope() {
            Err(format!("the language has no use for `{}`", directive.kind))?;
        }
        let after = self.next().map(|_| self.rest.clone())?;
        let read = |argument: &Argument| self.operand(argument.role, shift(argument.range.clone()));
        let operands = directive.arguments.iter().map(read).collect::<Outcome<_>>()?;
        let id = self.sites.len();
        let has_body = directive.kind.has_body();
        self.sites.push(Site::new(directive, operands, Some(Function(0)), Scope(0)));
        self.rest = after;
        self.sites[id].body = has_body.then(|| self.node().map(Statement)).transpose()?;
        Ok(ConstructId(id as u32))
    }

    fn operand(&mut self, role: Role, range: Range<usize>) -> Outcome<Operand> {
        self.rest = range.clone();
        if role != Role::Variable {
            return Ok(Operand::Expression(Expression(self.node()?)));
        }
        let is_section = self.peek() == "(" && self.next().is_ok();
        let designator = Designator::Variable(self.variable()?);
        let subscripts = is_section.then(|| self.pair()).transpose()?.map(|[lower, length]| {
            Subscript { lower: Some(lower), length: Length::Count(length), span: span(range) }
        });
        let subscripts = subscripts.into_iter().collect();
        Ok(Operand::Reference(Reference { designator, subscripts }.into()))
    }
}
