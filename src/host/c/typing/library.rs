//! What is known before any header is read: the compiler's own types, and the prototypes of the C
//! library's functions.

use super::*;
use crate::target::{Architecture, FloatFormat};

/// Prototypes, each with the functions that have it: a letter for the result and one for each
/// parameter, as [`Checker::library_type`] reads them, and `.` for an ellipsis.
const LIBRARY: &[(&str, &str)] = &[
    ("v", "abort"),
    ("vi", "exit _exit _Exit"),
    ("vp", "free"),
    ("pz", "malloc"),
    ("pzz", "calloc aligned_alloc"),
    ("ppz", "realloc"),
    ("ii", "abs putchar toupper tolower isalnum isalpha isdigit islower isspace isupper"),
    ("ll", "labs"),
    ("LL", "llabs"),
    ("ppPz", "memcpy memmove mempcpy"),
    ("ppiz", "memset"),
    ("pPiz", "memchr"),
    ("iPPz", "memcmp"),
    ("vpz", "bzero"),
    ("zS", "strlen"),
    ("zSS", "strspn strcspn"),
    ("iSS", "strcmp strcasecmp"),
    ("iSSz", "strncmp strncasecmp"),
    ("ssS", "strcpy strcat stpcpy"),
    ("ssSz", "strncpy strncat"),
    ("sSi", "strchr strrchr"),
    ("sSS", "strstr strpbrk"),
    ("sS", "strdup"),
    ("iS", "puts"),
    ("iS.", "printf scanf"),
    ("ipS.", "fprintf fscanf"),
    ("isS.", "sprintf"),
    ("iSS.", "sscanf"),
    ("iszS.", "snprintf"),
    ("iSa", "vprintf"),
    ("isSa", "vsprintf"),
    ("iszSa", "vsnprintf"),
];

/// The same for the functions that come in three precisions.
const MATHEMATICS: &[(&str, &str)] = &[
    (
        "rr",
        "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 exp10 expm1 fabs",
    ),
    ("rr", "floor lgamma log log10 log1p log2 logb nearbyint rint round sin sinh sqrt tan tanh"),
    ("rr", "tgamma trunc"),
    ("rrr", "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder"),
    ("rrrr", "fma"),
    ("rri", "ldexp scalbn"),
    ("rrI", "frexp"),
    ("rrR", "modf"),
    ("ir", "ilogb"),
    ("lr", "lrint lround"),
    ("Lr", "llrint llround"),
    ("rc", "cabs carg cimag creal"),
    ("cc", "cacos casin catan ccos ccosh cexp clog conj cproj csin csinh csqrt ctan ctanh"),
    ("ccc", "cpow"),
];

impl Checker<'_> {
    /// The type of the library function `name`, if it is a well-known one.
    pub(super) fn library_prototype(&mut self, name: &str) -> Option<Type> {
        let find = |table: &[(&'static str, &str)], name: &str| {
            table.iter().find(|row| row.1.split(' ').any(|known| known == name)).map(|row| row.0)
        };
        let precisions = [("", Type::DOUBLE), ("f", Type::FLOAT), ("l", Type::LONG_DOUBLE)];
        let (letters, real) =
            find(LIBRARY, name).map(|letters| (letters, Type::DOUBLE)).or_else(|| {
                let variant =
                    |&(suffix, real)| Some((find(MATHEMATICS, name.strip_suffix(suffix)?)?, real));
                precisions.iter().find_map(variant)
            })?;
        let form = if letters.ends_with('.') { Form::Variadic } else { Form::Fixed };
        let types: Vec<_> = letters
            .trim_end_matches('.')
            .bytes()
            .map(|letter| self.library_type(letter, real))
            .collect();
        let (&result, parameters) = types.split_first()?;
        Some(self.ast.types.function(result, parameters, form))
    }

    fn library_type(&mut self, letter: u8, real: Type) -> Type {
        let types = &mut self.ast.types;
        match letter {
            b'i' => Type::INT,
            b'l' => Type::LONG,
            b'L' => Type::LONG_LONG,
            b'z' => Type::SIZE,
            b'r' => real,
            b'c' => types.complex_of(real),
            b'I' => types.pointer_to(Type::INT),
            b'R' => types.pointer_to(real),
            b'p' => Type::VOID_POINTER,
            b'P' => types.pointer_to(Type::VOID.with(Qualifiers::CONST)),
            b's' => types.pointer_to(Type::CHAR),
            b'S' => types.pointer_to(Type::CHAR.with(Qualifiers::CONST)),
            b'a' => types.element(self.va_list).map_or(self.va_list, |tag| types.pointer_to(tag)),
            _ => Type::VOID,
        }
    }

    /// `_Float32` and its kind are typedef names, as glibc declares them itself for old compilers.
    pub(super) fn predeclare_types(&mut self) {
        self.va_list = self.build_va_list().unwrap_or(Type::ERROR);
        let is_quad = self.ast.types.target.long_double == FloatFormat::Quad;
        let quad = if is_quad { Type::LONG_DOUBLE } else { Type::FLOAT128 };
        for (name, ty) in [
            ("__builtin_va_list", self.va_list),
            ("__int128_t", Type::INT128),
            ("__uint128_t", Type::UNSIGNED_INT128),
            ("_Float16", Type::FLOAT16),
            ("_Float32", Type::FLOAT),
            ("_Float64", Type::DOUBLE),
            ("_Float32x", Type::DOUBLE),
            ("_Float64x", Type::LONG_DOUBLE),
            ("_Float128", quad),
            ("__float128", quad),
        ] {
            let name = self.unit.names.intern(name.as_bytes());
            self.bind(name, Entity::Typedef(ty), Span::NONE);
        }
    }

    /// The type of a built-in floating typedef name, which unlike others can take `_Complex`.
    pub fn builtin_float(&self, name: Symbol) -> Option<Type> {
        let text = self.unit.names.bytes(name);
        self.typedef(name).filter(|_| text.starts_with(b"_Float") || text == b"__float128")
    }

    fn build_va_list(&mut self) -> Option<Type> {
        const POINTER: Type = Type::VOID_POINTER;
        let architecture = self.ast.types.target.architecture;
        let (tag, fields): (_, &[_]) = match architecture {
            Architecture::X86_64 => (
                "__va_list_tag",
                &[
                    ("gp_offset", Type::UNSIGNED),
                    ("fp_offset", Type::UNSIGNED),
                    ("overflow_arg_area", POINTER),
                    ("reg_save_area", POINTER),
                ],
            ),
            Architecture::AArch64 => (
                "__va_list",
                &[
                    ("__stack", POINTER),
                    ("__gr_top", POINTER),
                    ("__vr_top", POINTER),
                    ("__gr_offs", Type::INT),
                    ("__vr_offs", Type::INT),
                ],
            ),
        };
        let (names, types) = (&mut self.unit.names, &mut self.ast.types);
        let record = types.declare_record(names.intern(tag.as_bytes()), false);
        let member = |&(name, ty): &(&str, Type)| {
            let name = names.intern(name.as_bytes());
            Member { name, ty, span: Span::NONE, width: None, alignment: None, is_packed: false }
        };
        types.complete_record(
            record,
            &fields.iter().map(member).collect::<Vec<_>>(),
            Packing::default(),
        )?;
        types.index_members(types.record(record)?);
        match architecture {
            Architecture::X86_64 => types.array_of(record, Length::Fixed(1)),
            Architecture::AArch64 => Some(record),
        }
    }
}
