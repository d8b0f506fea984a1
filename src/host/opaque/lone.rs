//! A directive on its own: a function that takes its free names, and a stand-in for its body.

use super::*;
use crate::directive::{AtomicKind, ClauseKind, ClauseName, DirectiveKind};
use crate::sema::{
    self, Access, Comparison, Designator, Event, LoopControl, Operand, Operator, Part, Site,
    Storage, Use,
};
use crate::source::{Interner, Span};

/// A `collapse` that covers more loops than this is told that it has too few.
const DEEPEST_NEST: i64 = 64;

/// A directive that stands in no program.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lone<'a> {
    /// The directive, with or without its sentinel.
    pub directive: &'a str,
    /// Declarations, in the base language, of the names whose types are known.
    pub declarations: &'a str,
}

impl Lone<'_> {
    /// What messages call the directive's text.
    pub const DIRECTIVE: &'static str = "<directive>";
    /// What messages call the declarations' text.
    pub const DECLARATIONS: &'static str = "<declarations>";
}

impl Outline {
    /// Gives `function` the lone directive `site` to do, after `prologue`.
    ///
    /// The function's parameters are to be the free names already.
    pub fn define_lone(
        &mut self,
        names: &mut Interner,
        function: FunctionId,
        mut prologue: Vec<StatementId>,
        mut site: Site,
    ) {
        let span = site.directive.span;
        let mut stand_in = StandIn { outline: self, names, function, scope: site.scope, span };
        stand_in.make_links_global(&site);
        site.body = site.directive.kind.has_body().then(|| stand_in.body(&site));
        let cached =
            (site.directive.kind == DirectiveKind::Cache).then(|| stand_in.statement(&site, &[]));
        let is_statement = site.directive.kind != DirectiveKind::Routine;
        let construct = self.add_site(site);
        if is_statement {
            prologue.push(self.statement(StatementKind::Directive(construct), span));
        }
        prologue.extend(cached);
        self[function].body = Some(self.block(prologue, span));
    }
}

struct StandIn<'a> {
    outline: &'a mut Outline,
    names: &'a mut Interner,
    function: FunctionId,
    scope: sema::Scope,
    span: Span,
}

impl StandIn<'_> {
    /// Only a global can be in `link`, so that is what such a name is.
    fn make_links_global(&mut self, site: &Site) {
        let links =
            site.directive.clauses.iter().filter(|clause| clause.name() == ClauseName::Link);
        let references = links
            .flat_map(|clause| clause.arguments())
            .flat_map(|argument| site.references(argument));
        for variable in references.filter_map(|reference| reference.designator.variable()) {
            let linked = &mut self.outline[variable];
            if linked.home == Home::Slot {
                linked.storage = Storage::External;
                linked.home = Home::Global { symbol: linked.name, offset: 0 };
                self.outline[self.function].parameters.retain(|&parameter| parameter != variable);
            }
        }
    }

    fn body(&mut self, site: &Site) -> StatementId {
        match site.directive.kind {
            DirectiveKind::Atomic => self.atomic(site),
            kind if kind.is_loop() => self.nest(site),
            _ => self.statement(site, &[]),
        }
    }

    /// Code that may do anything to `indices`, and to the variables that the directive names.
    fn statement(&mut self, site: &Site, indices: &[VariableId]) -> StatementId {
        let references = site.operands.iter().flat_map(Operand::references);
        let named = references.filter_map(|reference| match reference.designator {
            Designator::Variable(variable) => Some((variable, !reference.subscripts.is_empty())),
            Designator::Expression { .. } => None,
        });
        let used =
            |variable, part, access| Event::Use(Use { variable, part, access, span: self.span });
        let named = named.map(|(variable, is_section)| {
            used(variable, if is_section { Part::Element } else { Part::Whole }, Access::Address)
        });
        let events =
            indices.iter().map(|&index| used(index, Part::Whole, Access::Read)).chain(named);
        let fragment = self.outline.fragment(self.names.intern(b"(body)"), events);
        self.outline.statement(StatementKind::Opaque(fragment), self.span)
    }

    /// As many loops as any `collapse` or `tile` covers.
    fn nest(&mut self, site: &Site) -> StatementId {
        let covered = site.directive.clauses.iter().filter_map(|clause| match &clause.kind {
            ClauseKind::Collapse(collapse) => {
                self.outline.constant(site.expression(collapse.count)?)
            }
            ClauseKind::Tile(sizes) => Some(sizes.len() as i64),
            _ => None,
        });
        let depth = covered.max().unwrap_or(1).clamp(1, DEEPEST_NEST);
        let ty = self.outline.index_type();
        let indices: Vec<_> =
            (1..=depth).map(|level| self.variable(&format!("(index {level})"), ty)).collect();
        let body = self.statement(site, &indices);
        indices
            .iter()
            .enumerate()
            .rfold(body, |body, (outer, &index)| self.counted_loop(index, outer + 1, body))
    }

    fn counted_loop(&mut self, index: VariableId, level: usize, body: StatementId) -> StatementId {
        let ty = self.outline[index].ty;
        let span = self.span;
        let bound = self.value(&format!("(trip count {level})"), ty);
        let repeat = Loop {
            first: Some(self.outline.declaration(index, span)),
            start: Some((index, self.outline.index_constant(0, span))),
            declares: true,
            is_eligible: true,
            control: Ok(LoopControl {
                comparison: Comparison::Less,
                bound,
                step: None,
                subtracts: false,
            }),
            ..Loop::endless(span, body)
        };
        self.outline.statement(StatementKind::Loop(repeat.into()), span)
    }

    /// `v = x`, `x = expression`, `x = x + expression`, or the first and then the last.
    fn atomic(&mut self, site: &Site) -> StatementId {
        let kind = site.directive.clauses.iter().find_map(|clause| {
            if let ClauseKind::Atomic(kind) = clause.kind { Some(kind) } else { None }
        });
        let name = self.names.intern(b"typeof(x)");
        let ty = self.outline.ty(TypeKind::Opaque { name, is_scalar: true });
        let span = self.span;
        let x = self.parameter("(x)", ty);
        let operand = self.value("(expression)", ty);
        let sum = self.outline.binary(Operator::ADD, x, operand, span);
        let assignments = match kind.unwrap_or(AtomicKind::Update) {
            AtomicKind::Read => vec![(self.parameter("(v)", ty), x)],
            AtomicKind::Write => vec![(x, operand)],
            AtomicKind::Update => vec![(x, sum)],
            AtomicKind::Capture => vec![(self.parameter("(v)", ty), x), (x, sum)],
        };
        let statement = |(target, value)| self.outline.assignment(target, value, span);
        match assignments.into_iter().map(statement).collect::<Vec<_>>() {
            only if only.len() == 1 => only[0],
            both => self.outline.block(both, span),
        }
    }

    fn variable(&mut self, name: &str, ty: Type) -> VariableId {
        let name = self.names.intern(name.as_bytes());
        self.outline.add_variable(Variable::local(name, ty, self.span, self.scope))
    }

    fn parameter(&mut self, name: &str, ty: Type) -> ExpressionId {
        let variable = self.variable(name, ty);
        self.outline[self.function].parameters.push(variable);
        self.outline.variable(variable, self.span)
    }

    fn value(&mut self, text: &str, ty: Type) -> ExpressionId {
        let fragment = self.outline.fragment(self.names.intern(text.as_bytes()), []);
        self.outline.expression(ExpressionKind::Opaque(fragment), ty, self.span)
    }
}
