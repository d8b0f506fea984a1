//! Reading types.

use super::{Parsed, Parser};
use crate::ir::{StructType, Type, TypeKind};

/// The builtin types with parameters that are kept as text.
const SHAPED: [&str; 5] = ["complex", "memref", "tensor", "tuple", "vector"];

impl Parser<'_> {
    pub(super) fn ty(&mut self) -> Parsed<Type> {
        self.nested(|parser| parser.type_within(false))
    }

    /// Inside a type of the `llvm` dialect, its others may go without their prefix.
    fn member(&mut self) -> Parsed<Type> {
        self.nested(|parser| parser.type_within(true))
    }

    fn type_within(&mut self, is_in_llvm: bool) -> Parsed<Type> {
        if self.eat("(") {
            return self.function();
        }
        let start = self.offset;
        let is_dialect = self.eat("!");
        let word = self.word();
        let llvm = if is_dialect { word.strip_prefix("llvm.") } else { Some(word) };
        let has_parameters = self.text[self.offset..].starts_with('<');
        match llvm.filter(|_| is_dialect || is_in_llvm) {
            Some("ptr") if !has_parameters => Ok(Type::PTR),
            Some("ptr") if !is_dialect => {
                let text = format!("!llvm.{}", self.opaque(start)?);
                Ok(self.context.intern_type(TypeKind::Opaque(text.into())))
            }
            Some("array") => self.array(),
            Some("struct") => self.structure(),
            Some("func") => self.llvm_function(),
            _ if is_dialect && is_dialect_name(word, has_parameters) => self.opaque_type(start),
            _ if is_dialect => self.fail("a dialect's type, such as `!llvm.ptr`"),
            _ if has_parameters && SHAPED.contains(&word) => self.shaped(start),
            _ => self.scalar(word, start),
        }
    }

    fn scalar(&mut self, word: &str, start: usize) -> Parsed<Type> {
        let width = |prefix| {
            word.strip_prefix(prefix)?.parse().ok().filter(|&bits| bits <= Type::WIDEST_INTEGER)
        };
        let named =
            [Type::NONE, Type::INDEX, Type::F16, Type::F32, Type::F64, Type::F80, Type::F128];
        if let Some(ty) = named.into_iter().find(|&ty| self.context.type_spelling(ty) == word) {
            Ok(ty)
        } else if let Some(bits) = width("i") {
            Ok(self.context.integer_type(bits))
        } else if width("si").or(width("ui")).is_some() || matches!(word, "bf16" | "tf32") {
            Ok(self.context.intern_type(TypeKind::Opaque(word.into())))
        } else {
            self.offset = start;
            self.fail("a type")
        }
    }

    fn opaque_type(&mut self, start: usize) -> Parsed<Type> {
        let text = self.opaque(start)?;
        Ok(self.context.intern_type(TypeKind::Opaque(text.into())))
    }

    fn shaped(&mut self, start: usize) -> Parsed<Type> {
        let parameters = self.offset;
        if self.text[start..].starts_with("vector")
            && let Ok(([length], element)) =
                self.shape().as_ref().map(|(lengths, element)| (lengths.as_slice(), *element))
        {
            return Ok(self.context.vector_type(element, *length));
        }
        self.offset = parameters;
        self.opaque_type(start)
    }

    /// `<2x3xf32>`
    pub(super) fn shape(&mut self) -> Parsed<(Vec<u64>, Type)> {
        self.expect("<")?;
        let mut lengths = Vec::new();
        while self.rest().starts_with(|c: char| c.is_ascii_digit()) {
            lengths.push(self.length()?);
        }
        let element = self.ty()?;
        self.expect(">").map(|()| (lengths, element))
    }

    /// `4 x`
    fn length(&mut self) -> Parsed<u64> {
        let length = self.take_while(|byte| byte.is_ascii_digit()).parse();
        let length = length.or_else(|_| self.fail("a length"))?;
        self.expect("x").map(|()| length)
    }

    /// `(i32, f32) -> i1`, after its first parenthesis.
    fn function(&mut self) -> Parsed<Type> {
        let parameters = self.list(")", Self::ty)?;
        self.expect("->")?;
        let results = if self.eat("(") { self.list(")", Self::ty)? } else { vec![self.ty()?] };
        Ok(self.context.function_type(&parameters, &results))
    }

    /// `<4 x i32>`
    fn array(&mut self) -> Parsed<Type> {
        self.expect("<")?;
        let (length, element) = (self.length()?, self.member()?);
        self.expect(">")?;
        Ok(self.context.array_type(element, length))
    }

    /// `<"name", packed (i8, i32)>` or `<"name", opaque>`
    fn structure(&mut self) -> Parsed<Type> {
        self.expect("<")?;
        let mut name = None;
        if self.rest().starts_with('"') {
            name = Some(self.string()?);
            self.expect(",")?;
        }
        let packed = self.eat("packed");
        let mut fields = None;
        if packed || name.is_none() || !self.eat("opaque") {
            self.expect("(")?;
            fields = Some(self.list(")", Self::member)?.into());
        }
        self.expect(">")?;
        let name = name.map(|name| self.context.text(name));
        let ty = self.context.exact_struct_type(StructType { name, fields, packed });
        ty.map_or_else(|| self.fail("the body that a struct of this name already has"), Ok)
    }

    /// `<void (i32, ...)>`
    fn llvm_function(&mut self) -> Parsed<Type> {
        self.expect("<")?;
        let result = if self.eat("void") { None } else { Some(self.member()?) };
        self.expect("(")?;
        let mut variadic = false;
        let parameters = self.list(")", |parser| {
            if variadic {
                return parser.fail("no parameter after `...`");
            }
            variadic = parser.eat("...");
            if variadic { Ok(None) } else { parser.member().map(Some) }
        })?;
        self.expect(">")?;
        let parameters: Vec<Type> = parameters.into_iter().flatten().collect();
        Ok(self.context.llvm_function_type(&parameters, result, variadic))
    }
}

/// Whether `!word` or `#word` belongs to a dialect. Any other would be an alias.
pub(super) fn is_dialect_name(word: &str, has_parameters: bool) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic()) && (has_parameters || word.contains('.'))
}
