//! `#if` and its relatives: which groups of lines are read, and which files have include guards.

use super::directive::Directive;
use super::lexeme::Lexeme;
use super::{Preprocessor, TokenKind, expression};
use crate::codes::preprocess as codes;
use crate::source::{Span, Symbol, Unit};

/// An `#if` whose `#endif` has not come yet.
pub struct Conditional {
    span: Span,
    /// Whether one of its groups has been chosen.
    is_decided: bool,
    else_span: Option<Span>,
    /// The macro that it tests, as long as it may be the file's include guard.
    guard: Option<Symbol>,
}

/// What decides whether a group is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Test {
    Expression,
    Defined,
    Undefined,
}

impl Preprocessor {
    pub(super) fn open_conditional(&mut self, unit: &mut Unit, test: Test, span: Span) {
        let is_first = span.start == self.reader.file.first_token;
        let (is_decided, absent) = self.test(unit, test);
        let guard = absent.filter(|_| is_first);
        self.reader.file.conditionals.push(Conditional {
            span,
            is_decided,
            else_span: None,
            guard,
        });
        if !is_decided {
            self.skip_groups(unit);
        }
    }

    /// Carries out the `#elif`, `#else` or `#endif` after a group that was read.
    pub(super) fn end_group(
        &mut self,
        unit: &mut Unit,
        directive: Directive,
        name: Lexeme,
        span: Span,
    ) {
        if !self.next_group(unit, directive, name, span) {
            self.skip_groups(unit);
        }
    }

    pub(super) fn check_conditionals_are_closed(&mut self, unit: &mut Unit) {
        if let Some(open) = self.reader.file.conditionals.pop() {
            self.stop(
                unit,
                codes::UNBALANCED_CONDITIONAL.at(open.span, "this conditional has no `#endif`"),
            );
        }
    }

    /// Skips to the next group of the innermost conditional that is to be read, or past its end.
    fn skip_groups(&mut self, unit: &mut Unit) {
        let mut depth = 0usize;
        while let Some(hash) = self.reader.file.lexer.skip_to_directive(&mut unit.names) {
            let name = self.next_in_line(unit);
            match Directive::named(unit.names.bytes(name.text)) {
                Some(Directive::If(_)) => depth += 1,
                Some(Directive::Endif) if depth > 0 => depth -= 1,
                Some(directive @ (Directive::Elif(_) | Directive::Else | Directive::Endif))
                    if depth == 0
                        && self.next_group(unit, directive, name, hash.span.to(name.span)) =>
                {
                    return;
                }
                _ => {}
            }
        }
    }

    /// Says whether the lines after this `#elif`, `#else` or `#endif` are to be read.
    fn next_group(
        &mut self,
        unit: &mut Unit,
        directive: Directive,
        name: Lexeme,
        span: Span,
    ) -> bool {
        let fault = |unit: &Unit, problem| {
            let message = format!("`#{}` {problem}", name.shown(&unit.names));
            codes::UNBALANCED_CONDITIONAL.at(span, message)
        };
        let Some(mut open) = self.reader.file.conditionals.pop() else {
            self.reader.file.lexer.skip_line();
            self.report(unit, fault(unit, "has no `#if`"));
            return true;
        };
        let is_chosen = match (directive, open.else_span) {
            (Directive::Endif, _) => {
                self.end_directive(unit);
                self.remember_guard(open.guard);
                return true;
            }
            (_, Some(earlier)) => {
                self.report(
                    unit,
                    fault(unit, "comes after `#else`")
                        .related(earlier, "the last group starts here"),
                );
                false
            }
            (Directive::Elif(test), None) => !open.is_decided && self.test(unit, test).0,
            (_, None) => {
                self.end_directive(unit);
                open.else_span = Some(span);
                !open.is_decided
            }
        };
        let is_decided = open.is_decided || is_chosen;
        self.reader.file.conditionals.push(Conditional { is_decided, guard: None, ..open });
        is_chosen
    }

    fn remember_guard(&mut self, guard: Option<Symbol>) {
        let file = &mut self.reader.file;
        if let Some((header, guard)) = file.place.header.zip(guard)
            && file.lexer.skip_blank_lines().is_none()
        {
            self.search.set_guard(header, guard);
        }
    }

    /// The outcome of a test, and the macro's name if all it asks is that a macro be undefined.
    fn test(&mut self, unit: &mut Unit, test: Test) -> (bool, Option<Symbol>) {
        if test == Test::Expression {
            let line = self.rest_of_line(unit);
            let absent = self.absent_macro(&line);
            return (self.condition(unit, line), absent);
        }
        let Some(name) = self.sole_macro_name(unit) else { return (false, None) };
        let is_defined = self.macros.find(name.text).is_some();
        (is_defined == (test == Test::Defined), (test == Test::Undefined).then_some(name.text))
    }

    /// The `NAME` of `!defined NAME` or `!defined(NAME)`.
    fn absent_macro(&self, line: &[Lexeme]) -> Option<Symbol> {
        let [not, defined, operand @ ..] = line else { return None };
        let name = match operand {
            [name] => name,
            [open, name, _] if open.kind == TokenKind::LeftParen => name,
            _ => return None,
        };
        (not.kind == TokenKind::Bang && defined.text == self.words.defined).then_some(name.text)
    }

    fn condition(&mut self, unit: &mut Unit, mut line: Vec<Lexeme>) -> bool {
        let errors = self.errors;
        self.isolate(&line, self.reader.here());
        line.clear();
        while line.last().is_none_or(|last| last.kind != TokenKind::End) {
            let lexeme = self.next_operand(unit);
            let is_operator = lexeme.text == self.words.defined && self.errors == errors;
            line.push(if is_operator { self.defined(unit, lexeme) } else { lexeme });
        }
        if self.errors > errors {
            return false;
        }
        let value = expression::is_true(&line, &unit.names, self.target, self.standard);
        value.unwrap_or_else(|fault| {
            if fault.code == &codes::LIMIT {
                self.stop(unit, *fault)
            } else {
                self.report(unit, *fault)
            }
            false
        })
    }

    /// Reads the operand of `defined`, and gives the number that stands for both.
    fn defined(&mut self, unit: &mut Unit, operator: Lexeme) -> Lexeme {
        let has_parentheses = self.is_before_parenthesis();
        if has_parentheses {
            self.next_written(unit);
        }
        let name = self.next_written(unit);
        if name.kind != TokenKind::Identifier {
            self.expected(unit, "a macro name after `defined`", name);
            return name;
        }
        if has_parentheses {
            self.expect(unit, TokenKind::RightParen, "`)` after the macro name");
        }
        let value = if self.macros.find(name.text).is_some() { b"1" } else { b"0" };
        operator.replaced(TokenKind::Number, value, &mut unit.names)
    }
}
