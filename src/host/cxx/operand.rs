//! The arguments of OpenACC's clauses.

use smallvec::SmallVec;

use super::member::Selection;
use super::syntax::{Node, Syntax};
use super::tokens::Unseen;
use super::*;
use crate::directive::{Argument, Directive, DirectiveKind, Role};
use crate::host::family::pragma::{self, Spelling};
use crate::sema::{ConstructId, Designator, Length, Operand, Reference, Subscript};

impl Parser<'_> {
    pub(super) fn operands(
        &mut self,
        construct: ConstructId,
        directive: &mut Directive,
        spelling: &Spelling,
    ) -> Vec<Operand> {
        let errors = self.errors();
        let faults_in_code = self.faults_in_code;
        let operand = |(index, argument): (usize, &Argument)| {
            let tokens = spelling.positions(argument.range.clone());
            self.flow.undeclared = None;
            let operand = match argument.role {
                Role::Function => self.function_operand(construct, index, tokens),
                Role::String => self.string_operand(tokens),
                role => self.operand(role, directive.kind, tokens),
            };
            operand.unwrap_or(Operand::Faulty)
        };
        let operands = directive.arguments.iter().enumerate().map(operand).collect();
        directive.is_partial |= self.errors() > errors;
        self.faults_in_code = faults_in_code;
        operands
    }

    fn string_operand(&mut self, tokens: Tokens) -> Option<Operand> {
        let text = self.text(tokens.clone());
        let span = self.span(&tokens);
        let name = text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .filter(|name| !name.contains(['\\', '"']));
        if name.is_none() {
            self.report(
                codes::UNSUPPORTED.at(span, "this name has to be a plain string, with no escape"),
            );
        }
        name.map(|name| Operand::String(name.to_owned()))
    }

    fn operand(&mut self, role: Role, kind: DirectiveKind, tokens: Tokens) -> Option<Operand> {
        let node = match self.parse_argument(tokens.clone(), role == Role::Variable) {
            Ok(node) => node,
            Err(position) => return self.malformed(role, tokens, position),
        };
        let operand = match role {
            Role::Variable => Operand::Reference(self.reference(&node, kind)?.into()),
            Role::Condition => {
                let ty = self.bool_type();
                Operand::Expression(self.value_or(&node, ty))
            }
            _ => Operand::Expression(self.count(&node)),
        };
        match self.flow.undeclared.take() {
            Some(name) if self.source.unseen == Unseen::Nothing && !self.is_in_open_class() => {
                self.undeclared(&name)
            }
            _ => Some(operand),
        }
    }

    fn count(&mut self, node: &Node) -> ExpressionId {
        let ty = self.outline.index_type();
        self.value_or(node, ty)
    }

    fn malformed<T>(&mut self, role: Role, tokens: Tokens, position: usize) -> Option<T> {
        let is_in_subscript =
            (tokens.start..position).any(|earlier| self.kind_at(earlier) == TokenKind::LeftBracket);
        match self.kind_at(position) {
            TokenKind::Colon if role == Role::Variable && is_in_subscript => {
                self.report(pragma::stride(self.source.tokens[position].span))
            }
            _ if role == Role::Variable && position == tokens.start => {
                self.report(pragma::not_a_variable(self.span(&tokens)))
            }
            _ => {
                return self.within(position..tokens.end, |parser| {
                    parser.expected("the rest of an expression")
                });
            }
        }
        None
    }

    fn undeclared<T>(&mut self, name: &Name) -> Option<T> {
        let message = format!("`{}` is not declared", self.text(name.tokens.clone()));
        self.report(codes::UNDECLARED.at(self.span(&name.tokens), message));
        None
    }

    fn not_a_variable<T>(&mut self, node: &Node) -> Option<T> {
        self.report(pragma::not_a_variable(self.span(&node.tokens)));
        None
    }

    fn reference(&mut self, node: &Node, kind: DirectiveKind) -> Option<Reference> {
        let mut base = node;
        let mut subscripts = SmallVec::<[Subscript; 2]>::new();
        while let Some((inner, subscript)) = self.subscript(base) {
            subscripts.insert(0, subscript);
            base = inner;
        }
        let mut place = self.data(base, node, !subscripts.is_empty())?;
        if matches!(base.bare().syntax, Syntax::This) {
            return Some(self.this_reference(place, subscripts));
        }
        if !subscripts.is_empty() {
            place = self.contents(place, base);
        }
        let levels: SmallVec<[_; 4]> =
            std::iter::successors(Some(self.outline[place].ty), |&ty| self.outline.element(ty))
                .collect();
        let constructed: SmallVec<[_; 4]> =
            levels.iter().copied().filter(|&ty| self.has_constructors(ty)).collect();
        self.outline.constructed.extend(constructed);
        let pointers =
            levels.into_iter().map(|ty| matches!(self.outline.kind(ty), TypeKind::Pointer(_)));
        for index in subscripts.drain(..pragma::indices_to_row(kind, &subscripts, pointers)) {
            place = self.outline.element_at(
                place,
                index.lower?,
                self.outline[place].span.to(index.span),
            )?;
        }
        let designator = self.outline.designator(place).or_else(|| self.not_a_variable(node))?;
        Some(Reference { designator, subscripts })
    }

    /// What a subscript on `place` goes through. The elements of a container lie outside it.
    fn contents(&mut self, place: ExpressionId, node: &Node) -> ExpressionId {
        let element = self.classes.elements.get(&self.outline[place].ty).copied();
        element.map_or(place, |element| self.first_element(node, element))
    }

    /// The storage that starts at `node[0]`, as an array with no end.
    fn first_element(&mut self, node: &Node, element: Type) -> ExpressionId {
        let text = format!("{}[0]", self.text(node.tokens.clone()));
        let events = self.uses(node.tokens.clone());
        let array = self.array_of(element, Bound::Unknown);
        let first = self.synthetic(&text, events, array, self.span(&node.tokens));
        self.as_place(first)
    }

    /// What the last subscript of `node` applies to, and that subscript.
    fn subscript<'n>(&mut self, node: &'n Node) -> Option<(&'n Node, Subscript)> {
        let (base, lower, length) = match &node.syntax {
            Syntax::Index(parts) => (&parts[0], Some(self.count(&parts[1])), Length::One),
            Syntax::Section { base, lower, length } => {
                let lower = lower.as_ref().map(|lower| self.count(lower));
                (
                    &**base,
                    lower,
                    length
                        .as_ref()
                        .map_or(Length::Rest, |length| Length::Count(self.count(length))),
                )
            }
            _ => return None,
        };
        Some((
            base,
            Subscript { lower, length, span: self.span(&(base.tokens.end..node.tokens.end)) },
        ))
    }

    /// `this`, `this[0]` and `this[0:1]` all mean the object.
    fn this_reference(
        &mut self,
        object: ExpressionId,
        subscripts: SmallVec<[Subscript; 2]>,
    ) -> Reference {
        let is = |value, wanted| self.outline.constant(value) == Some(wanted);
        let is_object = subscripts.iter().enumerate().all(|(index, subscript)| {
            index == 0
                && subscript.lower.is_none_or(|lower| is(lower, 0))
                && match subscript.length {
                    Length::Count(count) => is(count, 1),
                    length => length == Length::One,
                }
        });
        let root = self.outline.path_of(object).unwrap_or(self.flow.first_variable);
        if is_object {
            return Reference {
                designator: Designator::Variable(root),
                subscripts: SmallVec::new(),
            };
        }
        let address = self.outline.address(object);
        Reference {
            designator: Designator::Expression { place: self.elements_of(address), root, depth: 0 },
            subscripts,
        }
    }

    /// What a pointer that is stored nowhere leads to, as an array with no end.
    fn elements_of(&mut self, pointer: ExpressionId) -> ExpressionId {
        let Expression { ty, span, .. } = self.outline[pointer];
        let Some(element) = self.outline.element(ty) else { return pointer };
        let array = self.array_of(element, Bound::Unknown);
        match self.outline[pointer].kind.clone() {
            ExpressionKind::Opaque(fragment) => {
                self.outline.expression(ExpressionKind::OpaquePlace(fragment), array, span)
            }
            _ => self.outline.expression(ExpressionKind::Target(pointer), array, span),
        }
    }

    /// The storage that `base` designates, which is all of `whole` but its last subscripts.
    fn data(&mut self, base: &Node, whole: &Node, has_subscripts: bool) -> Option<ExpressionId> {
        let span = self.span(&base.tokens);
        let place = match &base.bare().syntax {
            Syntax::This => self.this_object(span),
            Syntax::Name(name @ Name { entity: None, .. }) => {
                return self.named_place(name, true).or_else(|| self.undeclared(name));
            }
            Syntax::Member { holder, is_arrow, name } => {
                return self.data_member(base, holder, *is_arrow, *name);
            }
            Syntax::Call(..) if has_subscripts => return Some(self.call_result(base)),
            Syntax::Prefix(TokenKind::Star, pointer) if matches!(pointer.syntax, Syntax::This) => {
                self.target(base)
            }
            Syntax::Prefix(TokenKind::Star, _) if !matches!(base.syntax, Syntax::Group(_)) => None,
            Syntax::Call(..) => None,
            _ => self.target(base),
        };
        place.or_else(|| self.not_a_variable(whole))
    }

    fn data_member(
        &mut self,
        node: &Node,
        holder: &Node,
        is_arrow: bool,
        name: Symbol,
    ) -> Option<ExpressionId> {
        let root = holder.root();
        match &root.syntax {
            Syntax::Section { base, .. } => {
                self.report(pragma::section_member(self.span(&(base.tokens.end..root.tokens.end))))
            }
            Syntax::Name(root)
                if root.entity.is_none() && self.named_place(root, true).is_none() =>
            {
                return self.undeclared(root);
            }
            _ => match self.selection(holder, is_arrow, name, &node.tokens) {
                Selection::Data(place) => return Some(place),
                Selection::Unknown => return self.target(node),
                Selection::Missing => {
                    let message = format!(
                        "`{}` has no member `{}`",
                        self.text(holder.tokens.clone()),
                        self.show(name)
                    );
                    self.report(codes::UNDECLARED.at(self.span(&node.tokens), message));
                }
                _ => return self.not_a_variable(node),
            },
        }
        None
    }

    /// The elements that a call leads to, as in `v.data()[0:n]`.
    fn call_result(&mut self, call: &Node) -> ExpressionId {
        match self.typed(call) {
            Some(place) if self.outline[place].kind.is_place() => place,
            Some(pointer) if self.is_pointer(pointer) => self.elements_of(pointer),
            _ => {
                let element =
                    self.opaque_type(&format!("decltype({}[0])", self.text(call.tokens.clone())));
                self.first_element(call, element)
            }
        }
    }
}
