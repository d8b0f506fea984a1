//! Keywords, as a table by symbol.

use super::{Qualifiers, StorageClass, TagKind};
use crate::preprocess::{Standard, Token};
use crate::source::Interner;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keyword {
    None,
    Basic(Basic),
    Storage(StorageClass),
    Qualifier(Qualifiers),
    Tag(TagKind),
    Alignas,
    Attribute,
    AutoType,
    Inline,
    Noreturn,
    ThreadLocal,
    Typeof,
    Alignof,
    Asm,
    Break,
    Case,
    ChooseExpr,
    Continue,
    Default,
    Do,
    Else,
    Extension,
    For,
    FunctionName,
    Generic,
    Goto,
    If,
    Imag,
    Label,
    Offsetof,
    Real,
    Return,
    Sizeof,
    StaticAssert,
    Switch,
    TypesCompatible,
    VaArg,
    While,
}

/// The words that combine to name a basic type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Basic {
    Void,
    Bool,
    Char,
    Short,
    Int,
    Long,
    Int128,
    Float,
    Double,
    Signed,
    Unsigned,
    Complex,
}

const SPELLINGS: &[(Keyword, &str)] = &[
    (Keyword::Basic(Basic::Void), "void"),
    (Keyword::Basic(Basic::Bool), "_Bool"),
    (Keyword::Basic(Basic::Char), "char"),
    (Keyword::Basic(Basic::Short), "short"),
    (Keyword::Basic(Basic::Int), "int"),
    (Keyword::Basic(Basic::Long), "long"),
    (Keyword::Basic(Basic::Int128), "__int128"),
    (Keyword::Basic(Basic::Float), "float"),
    (Keyword::Basic(Basic::Double), "double"),
    (Keyword::Basic(Basic::Signed), "signed __signed __signed__"),
    (Keyword::Basic(Basic::Unsigned), "unsigned"),
    (Keyword::Basic(Basic::Complex), "_Complex __complex __complex__"),
    (Keyword::Storage(StorageClass::Typedef), "typedef"),
    (Keyword::Storage(StorageClass::Extern), "extern"),
    (Keyword::Storage(StorageClass::Static), "static"),
    (Keyword::Storage(StorageClass::Auto), "auto"),
    (Keyword::Storage(StorageClass::Register), "register"),
    (Keyword::Qualifier(Qualifiers::CONST), "const __const __const__"),
    (Keyword::Qualifier(Qualifiers::VOLATILE), "volatile __volatile __volatile__"),
    (Keyword::Qualifier(Qualifiers::RESTRICT), "restrict __restrict __restrict__"),
    (Keyword::Qualifier(Qualifiers::ATOMIC), "_Atomic"),
    (Keyword::Tag(TagKind::Struct), "struct"),
    (Keyword::Tag(TagKind::Union), "union"),
    (Keyword::Tag(TagKind::Enum), "enum"),
    (Keyword::Alignas, "_Alignas"),
    (Keyword::Attribute, "__attribute __attribute__"),
    (Keyword::AutoType, "__auto_type"),
    (Keyword::Inline, "inline __inline __inline__"),
    (Keyword::Noreturn, "_Noreturn"),
    (Keyword::ThreadLocal, "_Thread_local __thread"),
    (Keyword::Typeof, "typeof __typeof __typeof__"),
    (Keyword::Alignof, "_Alignof __alignof __alignof__"),
    (Keyword::Asm, "asm __asm __asm__"),
    (Keyword::Break, "break"),
    (Keyword::Case, "case"),
    (Keyword::ChooseExpr, "__builtin_choose_expr"),
    (Keyword::Continue, "continue"),
    (Keyword::Default, "default"),
    (Keyword::Do, "do"),
    (Keyword::Else, "else"),
    (Keyword::Extension, "__extension__"),
    (Keyword::For, "for"),
    (Keyword::FunctionName, "__func__ __FUNCTION__ __PRETTY_FUNCTION__"),
    (Keyword::Generic, "_Generic"),
    (Keyword::Goto, "goto"),
    (Keyword::If, "if"),
    (Keyword::Imag, "__imag __imag__"),
    (Keyword::Label, "__label__"),
    (Keyword::Offsetof, "__builtin_offsetof"),
    (Keyword::Real, "__real __real__"),
    (Keyword::Return, "return"),
    (Keyword::Sizeof, "sizeof"),
    (Keyword::StaticAssert, "_Static_assert"),
    (Keyword::Switch, "switch"),
    (Keyword::TypesCompatible, "__builtin_types_compatible_p"),
    (Keyword::VaArg, "__builtin_va_arg"),
    (Keyword::While, "while"),
];

pub(super) struct Keywords(Vec<Keyword>);

impl Keywords {
    pub fn new(names: &mut Interner, standard: Standard) -> Keywords {
        let is_reserved = |word: &&str| match *word {
            "asm" | "typeof" => standard.gnu,
            "inline" => standard.gnu || standard.year >= 1999,
            "restrict" => standard.year >= 1999,
            _ => true,
        };
        let mut table = Vec::new();
        for &(keyword, words) in SPELLINGS {
            for word in words.split(' ').filter(is_reserved) {
                let index = names.intern(word.as_bytes()).index();
                table.resize(table.len().max(index + 1), Keyword::None);
                table[index] = keyword;
            }
        }
        Keywords(table)
    }

    /// Only an identifier can be spelled as a keyword, so the token's kind need not be looked at.
    #[inline]
    pub fn of(&self, token: Token) -> Keyword {
        self.0.get(token.text.index()).copied().unwrap_or(Keyword::None)
    }
}

impl Keyword {
    /// Whether declaration specifiers can start with it.
    pub fn is_specifier(self) -> bool {
        use Keyword::*;
        matches!(self, Basic(_) | Storage(_) | Qualifier(_) | Tag(_))
            || matches!(
                self,
                Alignas | Attribute | AutoType | Inline | Noreturn | ThreadLocal | Typeof
            )
    }
}
