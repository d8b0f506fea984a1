//! The types that declarators and attributes derive.

use smallvec::SmallVec;

use super::*;

/// The largest alignment that gcc allows in an ELF file.
const LARGEST_ALIGNMENT: i128 = 1 << 28;

/// One step of a declarator.
#[derive(Clone, Copy)]
pub enum Derivation {
    Pointer(Qualifiers),
    /// The qualifiers in the brackets are for the pointer that a parameter becomes.
    Array {
        bound: Option<ExpressionId>,
        is_star: bool,
        qualifiers: Qualifiers,
    },
    Function(Parameters),
}

/// The parenthesized part of a function declarator.
#[derive(Clone, Copy)]
pub struct Parameters {
    pub scope: ScopeId,
    /// In an old-style definition, these start as `int`s.
    pub variables: List<VariableId>,
    /// The hidden variables that a definition declares on entry.
    pub extents: List<VariableId>,
    pub form: Form,
}

impl Checker<'_> {
    /// `ty` with `derivations` applied, which are listed from the declared name outwards.
    pub fn derive(&mut self, mut ty: Type, derivations: &[Derivation], span: Span) -> Type {
        for derivation in derivations.iter().rev() {
            ty = match *derivation {
                Derivation::Pointer(qualifiers) => self.ast.types.pointer_to(ty).with(qualifiers),
                Derivation::Array { bound, is_star, .. } => {
                    self.array_type(ty, bound, is_star, span)
                }
                Derivation::Function(parameters) => self.function_type(ty, parameters, span),
            };
        }
        ty
    }

    fn array_type(
        &mut self,
        element: Type,
        bound: Option<ExpressionId>,
        is_star: bool,
        span: Span,
    ) -> Type {
        if self.ast.types.is_function(element) {
            return self.invalid_type(span, "an array cannot hold functions");
        }
        if !self.require_complete(element, span, "an array's element") {
            return Type::ERROR;
        }
        let length = match bound {
            Some(bound) => self.length(bound),
            None if is_star => {
                let unspecified = self.hidden_variable(Type::SIZE, span);
                self.pending.push(unspecified);
                Some(Length::Variable(unspecified))
            }
            None => Some(Length::Unknown),
        };
        length.map_or(Type::ERROR, |length| self.sized_array(element, length, span))
    }

    pub(super) fn sized_array(&mut self, element: Type, length: Length, span: Span) -> Type {
        self.ast.types.array_of(element, length).unwrap_or_else(|| {
            self.report_too_large(span);
            Type::ERROR
        })
    }

    pub(super) fn report_too_large(&mut self, span: Span) {
        self.fault(&codes::LIMIT, span, format!("this type is larger than {LARGEST_OBJECT} bytes"));
    }

    fn length(&mut self, bound: ExpressionId) -> Option<Length> {
        let bound = self.integer_value(bound, "the length of an array");
        let constant = match self.scope {
            _ if self.ty(bound).is_error() => return None,
            ScopeId::FILE => Some(self.constant(bound, "the length of an array at file scope")?),
            _ => self.ast.evaluate_integer(bound),
        };
        match constant {
            Some(..0) => {
                self.invalid_type(self.span(bound), "the length of an array must not be negative");
                None
            }
            Some(length) => Some(Length::Fixed(u64::try_from(length).unwrap_or(u64::MAX))),
            None => {
                let extent = self.convert(bound, Type::SIZE);
                Some(Length::Variable(self.temporary(extent)))
            }
        }
    }

    pub(super) fn function_type(
        &mut self,
        mut result: Type,
        parameters: Parameters,
        span: Span,
    ) -> Type {
        if self.ast.types.is_array(result) || self.ast.types.is_function(result) {
            result = self
                .invalid_type(span, &format!("a function cannot return `{}`", self.show(result)));
        }
        let types = &self.ast.types;
        let variables =
            if parameters.form == Form::Unprototyped { List::EMPTY } else { parameters.variables };
        let list: SmallVec<[Type; 8]> =
            self.ast[variables].iter().map(|&id| types.value_type(self.ast[id].ty)).collect();
        let result = types.value_type(result);
        self.ast.types.function(result, &list, parameters.form)
    }

    pub(super) fn invalid_type(&mut self, span: Span, message: &str) -> Type {
        self.fault(&codes::INVALID_TYPE, span, message);
        Type::ERROR
    }

    /// The alignment that `_Alignas` or `aligned` asks for; zero asks for nothing.
    pub fn requested_alignment(&mut self, expression: ExpressionId) -> Option<u32> {
        let alignment =
            self.constant(expression, "an alignment").filter(|&alignment| alignment != 0)?;
        if alignment.count_ones() != 1 || !(1..=LARGEST_ALIGNMENT).contains(&alignment) {
            let message = format!("an alignment must be a power of two up to {LARGEST_ALIGNMENT}");
            self.fault(&codes::INVALID_SPECIFIER, self.span(expression), message);
            return None;
        }
        Some(alignment as u32)
    }

    /// `ty` as the `mode` and `vector_size` attributes change it.
    #[inline]
    pub fn resized(&mut self, mut ty: Type, attributes: &Attributes, span: Span) -> Type {
        if let Some(mode) = attributes.mode.filter(|_| !ty.is_error()) {
            let mode = self.text(mode);
            ty = self
                .in_mode(ty, mode.trim_matches('_'))
                .map(|new| new.with(ty.qualifiers()))
                .unwrap_or_else(|| {
                    let message =
                        format!("the mode `{mode}` is not supported for `{}`", self.show(ty));
                    self.fault(&codes::UNSUPPORTED, span, message);
                    Type::ERROR
                });
        }
        match attributes.vector_size {
            Some(size) if self.ast.types.is_arithmetic(ty) => {
                self.ast.types.vector_of(ty.unqualified(), size)
            }
            Some(_) if !ty.is_error() => {
                self.invalid_type(span, "a vector's element must be a number")
            }
            _ => ty,
        }
    }

    fn in_mode(&mut self, ty: Type, mode: &str) -> Option<Type> {
        let types = &mut self.ast.types;
        if let Some(integer) = types.integer(ty) {
            let rank = match mode {
                "QI" | "byte" => Rank::Char,
                "HI" => Rank::Short,
                "SI" => Rank::Int,
                "DI" | "word" | "pointer" | "unwind_word" => Rank::Long,
                "TI" => Rank::Int128,
                _ => return None,
            };
            return Some(Type::integer(Integer { rank, ..integer }));
        }
        let has_x87 = types.target.long_double == crate::target::FloatFormat::Extended;
        let real = match mode.strip_suffix(if types.is_complex(ty) { 'C' } else { 'F' })? {
            "H" => Type::FLOAT16,
            "S" => Type::FLOAT,
            "D" => Type::DOUBLE,
            "X" if has_x87 => Type::LONG_DOUBLE,
            "T" if has_x87 => Type::FLOAT128,
            "T" => Type::LONG_DOUBLE,
            _ => return None,
        };
        types.float_format(ty)?;
        Some(if types.is_complex(ty) { types.complex_of(real) } else { real })
    }
}
