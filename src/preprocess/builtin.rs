//! The macros whose value the preprocessor works out at each use.

use super::directive::{NO_HEADER_NAME, header_name};
use super::lexeme::{Lexeme, quote, spell};
use super::moment::Moment;
use super::search::Start;
use super::substitute::Call;
use super::{Preprocessor, TokenKind, headers};
use crate::codes::preprocess as codes;
use crate::source::Unit;

#[derive(Clone, Copy)]
pub enum Builtin {
    File,
    FileName,
    BaseFile,
    Line,
    IncludeLevel,
    Counter,
    Date,
    Time,
    Timestamp,
    HasInclude {
        is_next: bool,
    },
    /// Whether the operand is among these words.
    Has(&'static str),
    /// Reserved, so that `#ifdef` finds it, but never replaced.
    Operator,
}

pub const BUILTINS: [(&str, Builtin); 17] = [
    ("__FILE__", Builtin::File),
    ("__FILE_NAME__", Builtin::FileName),
    ("__BASE_FILE__", Builtin::BaseFile),
    ("__LINE__", Builtin::Line),
    ("__INCLUDE_LEVEL__", Builtin::IncludeLevel),
    ("__COUNTER__", Builtin::Counter),
    ("__DATE__", Builtin::Date),
    ("__TIME__", Builtin::Time),
    ("__TIMESTAMP__", Builtin::Timestamp),
    ("__has_include", Builtin::HasInclude { is_next: false }),
    ("__has_include_next", Builtin::HasInclude { is_next: true }),
    ("__has_attribute", Builtin::Has(ATTRIBUTES)),
    ("__has_builtin", Builtin::Has(FUNCTIONS)),
    ("__has_feature", Builtin::Has(FEATURES)),
    ("__has_extension", Builtin::Has(FEATURES)),
    ("__has_c_attribute", Builtin::Has("")),
    ("_Pragma", Builtin::Operator),
];

/// Attributes that shape a type, and hints that may be ignored.
const ATTRIBUTES: &str = "aligned packed mode always_inline cold const deprecated fallthrough \
    format hot malloc noinline nonnull noreturn nothrow pure unused warn_unused_result";

const FUNCTIONS: &str = "__builtin_alloca __builtin_choose_expr __builtin_constant_p \
    __builtin_expect __builtin_huge_val __builtin_huge_valf __builtin_inf __builtin_inff \
    __builtin_nan __builtin_nanf __builtin_offsetof __builtin_trap __builtin_types_compatible_p \
    __builtin_unreachable __builtin_va_arg __builtin_va_copy __builtin_va_end __builtin_va_start";

const FEATURES: &str =
    "c_alignas c_alignof c_atomic c_generic_selections c_static_assert c_thread_local";

impl Preprocessor {
    /// Replaces `name`, and its operand if it takes one. Says whether it did.
    pub(super) fn expand_builtin(
        &mut self,
        unit: &mut Unit,
        builtin: Builtin,
        name: Lexeme,
    ) -> bool {
        let number = |value: usize| (TokenKind::Number, value.to_string().into_bytes());
        let string = |value: &[u8]| (TokenKind::String, quote(value));
        let place = || self.lines.presumed(unit, name.span);
        let file = || place().map_or(&[][..], |place| place.file_name(unit));
        let (kind, text) = match builtin {
            Builtin::File => string(file()),
            Builtin::FileName => {
                string(file().rsplit(|&byte| byte == b'/').next().unwrap_or_default())
            }
            Builtin::BaseFile => string(self.search.main_file().as_os_str().as_encoded_bytes()),
            Builtin::Line => number(place().map_or(0, |place| place.line as usize)),
            Builtin::IncludeLevel => number(self.reader.depth()),
            Builtin::Counter => {
                self.counter += 1;
                number(self.counter as usize - 1)
            }
            Builtin::Date => string(Moment::of_build().date().as_bytes()),
            Builtin::Time => string(Moment::of_build().time().as_bytes()),
            Builtin::Timestamp => string(Moment::of_build().timestamp().as_bytes()),
            Builtin::HasInclude { is_next } => number(self.has_include(unit, name, is_next).into()),
            Builtin::Has(known) => number(self.has(unit, name, known).into()),
            Builtin::Operator => return false,
        };
        self.expander.unread(&[name.replaced(kind, &text, &mut unit.names)]);
        true
    }

    /// The tokens in the parentheses after `name`.
    fn operand(&mut self, unit: &mut Unit, name: Lexeme) -> Option<Vec<Lexeme>> {
        if !self.is_before_parenthesis() {
            let message = format!("expected `(` after `{}`", name.shown(&unit.names));
            self.report(unit, codes::BAD_OPERAND.at(name.span, message));
            return None;
        }
        let mut call = Call::default();
        self.read_parentheses(unit, name, &mut call).then_some(call.tokens)
    }

    fn has(&mut self, unit: &mut Unit, name: Lexeme, known: &str) -> bool {
        let operand = spell(&self.operand(unit, name).unwrap_or_default(), &unit.names);
        let bare = operand.strip_prefix(b"__").and_then(|rest| rest.strip_suffix(b"__"));
        known.split_whitespace().any(|word| word.as_bytes() == bare.unwrap_or(&operand))
    }

    fn has_include(&mut self, unit: &mut Unit, name: Lexeme, is_next: bool) -> bool {
        let Some(mut operand) = self.operand(unit, name) else { return false };
        if operand.first().is_some_and(|first| first.kind == TokenKind::Identifier) {
            self.isolate(&std::mem::take(&mut operand), name.span);
            self.nested(unit, name.span, |this, unit| this.expand_to_end(unit, &mut operand));
        }
        let Some((path, start)) = header_name(&spell(&operand, &unit.names), is_next) else {
            self.report(unit, codes::BAD_OPERAND.at(name.span, NO_HEADER_NAME));
            return false;
        };
        let is_assumed = self.standard.is_cxx
            && matches!(start, Start::FirstFolder)
            && path.to_str().is_some_and(headers::is_standard);
        is_assumed || self.header_exists(&path, start)
    }
}
