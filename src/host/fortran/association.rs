//! The names that `associate` and `select` give to their selectors.

use super::designator::Designator;
use super::*;
use crate::sema::{Access, Event, Part, Use};

impl Parser<'_> {
    /// `name => selector`. The name of a whole variable is that variable; any other is a new one.
    pub(super) fn association(&mut self) -> Option<()> {
        let start = self.position();
        let (name, range) = self.name().filter(|_| self.eat("=>"))?;
        let selector = self.take_rest();
        let span = self.span(range);
        let outer = self.scopes.scope().parent?;
        let designator =
            self.in_scope(outer, |parser| parser.within(selector.clone(), Self::whole_designator));
        let variable = match designator {
            Some(whole) if whole.subscripts.is_empty() => self.name_for_whole(name, whole, span),
            Some(section) if self.in_scope(outer, |parser| parser.is_section(&section)) => {
                let events =
                    self.in_scope(outer, |parser| parser.uses(selector.clone(), Access::Address));
                self.name_for_section(name, &section, start..selector.end, events)
            }
            _ => {
                let value = self.in_scope(outer, |parser| {
                    parser
                        .expression_in(selector.clone())
                        .unwrap_or_else(|| parser.opaque_place(selector))
                });
                self.alias(name, value, span)
            }
        };
        self.scopes.declare(name, span).meaning = Some(Meaning::Variable(variable));
        Some(())
    }

    /// The designator that is all the rest of the text, if there is one.
    fn whole_designator(&mut self) -> Option<Designator> {
        let (name, range) = self.name()?;
        let span = self.span(range.clone());
        let meaning = match self.peek() {
            b'(' => self.applied(name, span),
            _ => self.entity_named(name, span).map(|entity| self.meaning(entity)),
        };
        let Meaning::Variable(variable) = meaning? else { return None };
        let variable = self.reach(variable);
        let designator = self.designator(variable, range);
        self.at_end().then_some(designator)
    }

    /// Whether the rank of a section is sure, which it is not if a subscript may be a vector.
    fn is_section(&mut self, Designator { place, subscripts, .. }: &Designator) -> bool {
        let mut is_scalar = |index: &Option<Range<usize>>| {
            let index = index.clone().and_then(|index| self.expression_in(index));
            index.is_some_and(|index| {
                let kind = self.outline.kind(self.outline[index].ty);
                matches!(kind, TypeKind::Scalar(_) | TypeKind::Opaque { is_scalar: true, .. })
            })
        };
        subscripts.iter().any(|subscript| subscript.range.is_some())
            && subscripts
                .iter()
                .all(|subscript| subscript.range.is_some() || is_scalar(&subscript.first))
            && subscripts.len() == self.rank(self.outline[*place].ty)
    }

    /// A component gets a variable of its own, so that a region needs that and not all its record.
    fn name_for_whole(&mut self, name: Symbol, whole: Designator, span: Span) -> VariableId {
        if let Some(variable) = self.outline.path_of(whole.place)
            && self.outline[variable].parent.is_none()
        {
            return variable;
        }
        let Some(descriptor) = whole.descriptor else { return self.alias(name, whole.place, span) };
        let descriptor = self.alias(name, descriptor, span);
        self.declare_pointee(descriptor, whole.place)
    }

    /// A section gets a descriptor, which the code that is not lowered fills in.
    fn name_for_section(
        &mut self,
        name: Symbol,
        section: &Designator,
        text: Range<usize>,
        mut events: fragment::Events,
    ) -> VariableId {
        let span = self.span(text.clone());
        let rank = section.subscripts.iter().filter(|subscript| subscript.range.is_some()).count();
        let ty = self.outline.ty(TypeKind::Descriptor(rank as u8));
        let variable =
            self.outline.add_variable(Variable::local(name, ty, span, self.scopes.handle()));
        self.add_to_prologue(StatementKind::Declare(variable), span);
        events.push(Event::Use(Use { variable, part: Part::Whole, access: Access::Write, span }));
        let fragment = self.fragment(text, events);
        self.add_to_prologue(StatementKind::Opaque(fragment), span);
        self.declare_pointee(variable, section.place)
    }

    /// Declares what `descriptor` leads to, whose elements are like those of `array`.
    fn declare_pointee(&mut self, descriptor: VariableId, array: ExpressionId) -> VariableId {
        let variable = self.pointee(descriptor, self.outline.innermost(self.outline[array].ty));
        self.add_to_prologue(StatementKind::Declare(variable), self.outline[variable].span);
        variable
    }

    /// A variable for the storage that `selector` designates when the current scope starts.
    pub(super) fn alias(&mut self, name: Symbol, selector: ExpressionId, span: Span) -> VariableId {
        let alias = Variable::local(name, self.outline[selector].ty, span, self.scopes.handle());
        let alias = self.outline.add_variable(Variable { home: Home::Alias(selector), ..alias });
        self.add_to_prologue(StatementKind::Declare(alias), span);
        alias
    }
}
