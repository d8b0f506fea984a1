//! gcc's `__builtin_` functions. Those that other nodes can express become those nodes.

use super::*;
use crate::target::FloatFormat;

/// What a builtin's name asks for.
#[derive(Clone, Copy)]
enum Request {
    Plain(Builtin),
    VaList(Builtin),
    Hint(Type),
    Prefetch,
    IsConstant,
    ClassifyType,
    ObjectSize,
    Complex,
    Infinity(Type),
    Nan(Type, bool),
    Class(Class),
    Relation(Option<Comparison>),
    Bits(Bits, Type),
    Overflow(BinaryOperator, Option<Type>),
}

#[derive(Clone, Copy)]
enum Class {
    Nan,
    Infinite,
    SignedInfinite,
    Finite,
    Normal,
    Sign,
    Any,
}

#[derive(Clone, Copy)]
enum Bits {
    Swap,
    Count(Builtin),
    FirstSet,
    Parity,
}

/// What `name` asks for, and the fewest and the most arguments that it takes.
fn request(name: &str) -> Option<(Request, usize, usize)> {
    use Request::*;
    let (request, count) = match name {
        "va_start" => return Some((VaList(Builtin::VaStart), 1, 2)),
        "assume_aligned" => return Some((Hint(Type::VOID_POINTER), 2, 3)),
        "prefetch" => return Some((Prefetch, 1, 3)),
        "va_end" => (VaList(Builtin::VaEnd), 1),
        "va_copy" => (VaList(Builtin::VaCopy), 2),
        "unreachable" => (Plain(Builtin::Unreachable), 0),
        "trap" => (Plain(Builtin::Trap), 0),
        "alloca" => (Plain(Builtin::Alloca), 1),
        "expect" => (Hint(Type::LONG), 2),
        "expect_with_probability" => (Hint(Type::LONG), 3),
        "constant_p" => (IsConstant, 1),
        "classify_type" => (ClassifyType, 1),
        "object_size" | "dynamic_object_size" => (ObjectSize, 2),
        "complex" => (Complex, 2),
        "isinf_sign" => (Class(self::Class::SignedInfinite), 1),
        "isnormal" => (Class(self::Class::Normal), 1),
        "fpclassify" => (Class(self::Class::Any), 6),
        "isgreater" => (Relation(Some(Comparison::Greater)), 2),
        "isgreaterequal" => (Relation(Some(Comparison::GreaterEqual)), 2),
        "isless" => (Relation(Some(Comparison::Less)), 2),
        "islessequal" => (Relation(Some(Comparison::LessEqual)), 2),
        "islessgreater" => (Relation(Some(Comparison::NotEqual)), 2),
        "isunordered" => (Relation(None), 2),
        "bswap16" => (Bits(self::Bits::Swap, Type::UNSIGNED_SHORT), 1),
        "bswap32" => (Bits(self::Bits::Swap, Type::UNSIGNED), 1),
        "bswap64" => (Bits(self::Bits::Swap, Type::UNSIGNED_LONG), 1),
        "bswap128" => (Bits(self::Bits::Swap, Type::UNSIGNED_INT128), 1),
        _ => float_request(name).or_else(|| integer_request(name))?,
    };
    Some((request, count, count))
}

const FLOAT_SUFFIXES: [(&str, Type); 10] = [
    ("", Type::DOUBLE),
    ("f", Type::FLOAT),
    ("l", Type::LONG_DOUBLE),
    ("f16", Type::FLOAT16),
    ("f32", Type::FLOAT),
    ("f64", Type::DOUBLE),
    ("f32x", Type::DOUBLE),
    ("f64x", Type::LONG_DOUBLE),
    ("f128", Type::FLOAT128),
    ("q", Type::FLOAT128),
];

/// The floating type that the suffix of a constant or a builtin names, in lower case.
pub fn float_suffix(suffix: &str) -> Option<Type> {
    FLOAT_SUFFIXES.iter().find(|known| known.0 == suffix).map(|known| known.1)
}

fn float_request(name: &str) -> Option<(Request, usize)> {
    FLOAT_SUFFIXES.iter().find_map(|&(suffix, ty)| {
        Some(match name.strip_suffix(suffix)? {
            "inf" | "huge_val" => (Request::Infinity(ty), 0),
            "nan" => (Request::Nan(ty, false), 1),
            "nans" => (Request::Nan(ty, true), 1),
            "isnan" => (Request::Class(Class::Nan), 1),
            "isinf" => (Request::Class(Class::Infinite), 1),
            "isfinite" | "finite" => (Request::Class(Class::Finite), 1),
            "signbit" => (Request::Class(Class::Sign), 1),
            _ => return None,
        })
    })
}

fn integer_request(name: &str) -> Option<(Request, usize)> {
    let (name, overflows) =
        name.strip_suffix("_overflow").map_or((name, false), |name| (name, true));
    let ranks = [("ll", Rank::LongLong), ("l", Rank::Long), ("", Rank::Int)];
    ranks.iter().find_map(|&(suffix, rank)| {
        let name = name.strip_suffix(suffix)?;
        let ty = |is_signed| Type::integer(Integer { rank, is_signed });
        if overflows {
            let (sign, operation) = name.split_at_checked(name.len().checked_sub(3)?)?;
            let operator = match operation {
                "add" => BinaryOperator::Add,
                "sub" => BinaryOperator::Subtract,
                "mul" => BinaryOperator::Multiply,
                _ => return None,
            };
            let operands = (!sign.is_empty()).then(|| ty(sign == "s"));
            return matches!(sign, "" | "s" | "u")
                .then_some((Request::Overflow(operator, operands), 3));
        }
        let bits = match name {
            "clz" => Bits::Count(Builtin::LeadingZeros),
            "ctz" => Bits::Count(Builtin::TrailingZeros),
            "popcount" => Bits::Count(Builtin::PopulationCount),
            "ffs" => Bits::FirstSet,
            "parity" => Bits::Parity,
            _ => return None,
        };
        Some((Request::Bits(bits, ty(false)), 1))
    })
}

impl Checker<'_> {
    /// A call of `name`, if that is a builtin.
    pub(super) fn builtin(
        &mut self,
        name: &str,
        arguments: &[ExpressionId],
        span: Span,
    ) -> Option<ExpressionId> {
        let (request, fewest, most) =
            request(name.strip_prefix("__builtin_").or((name == "alloca").then_some(name))?)?;
        Some(self.expand(arguments, fewest..=most, span, |checker| {
            checker.fulfil(request, arguments, span)
        }))
    }

    /// What `build` makes of a builtin's call, provided that the arguments are as many as it takes.
    pub(super) fn expand(
        &mut self,
        arguments: &[ExpressionId],
        count: std::ops::RangeInclusive<usize>,
        span: Span,
        build: impl FnOnce(&mut Self) -> Option<ExpressionId>,
    ) -> ExpressionId {
        if let Some(fault) = Self::count_fault(arguments.len(), *count.start(), *count.end(), span)
        {
            self.report(fault);
            return self.poison(span);
        }
        if arguments.iter().any(|&argument| self.ty(argument).is_error()) {
            return self.poison(span);
        }
        let mark = self.pending.len();
        let result = build(self).unwrap_or_else(|| self.poison(span));
        self.ast[result].span = span;
        self.with_pending(mark, result)
    }

    pub(super) fn builtin_node(
        &mut self,
        builtin: Builtin,
        arguments: &[ExpressionId],
        ty: Type,
        span: Span,
    ) -> ExpressionId {
        let arguments = self.ast.list(arguments.iter().copied());
        self.node(ExpressionKind::Builtin(builtin, arguments), ty, span)
    }

    fn fulfil(
        &mut self,
        request: Request,
        arguments: &[ExpressionId],
        span: Span,
    ) -> Option<ExpressionId> {
        Some(match request {
            Request::Plain(Builtin::Alloca) => {
                let size = self.assigned(arguments[0], Type::SIZE);
                self.builtin_node(Builtin::Alloca, &[size], Type::VOID_POINTER, span)
            }
            Request::Plain(builtin) => self.builtin_node(builtin, &[], Type::VOID, span),
            Request::VaList(builtin) => self.va_operation(builtin, arguments, span),
            Request::Hint(ty) => {
                let value = self.cast(arguments[0], ty, span);
                self.after_effects(&arguments[1..], value)
            }
            Request::Prefetch => self.cast(arguments[0], Type::VOID, span),
            Request::IsConstant => {
                let value = self.value(arguments[0]);
                self.integer(self.ast.evaluate(value).is_some().into(), Type::INT, span)
            }
            Request::ClassifyType => {
                let value = self.value(arguments[0]);
                self.integer(self.type_class(self.ty(value)), Type::INT, span)
            }
            Request::ObjectSize => {
                let wants_minimum =
                    self.constant(arguments[1], "the kind of object size")? & 2 != 0;
                self.integer(if wants_minimum { 0 } else { u64::MAX }, Type::SIZE, span)
            }
            Request::Complex => {
                let [real, imaginary] = self.real_pair(arguments)?;
                self.complex(real, imaginary, span)
            }
            Request::Infinity(ty) => self.float_constant(Float::infinity, ty, span)?,
            Request::Nan(ty, is_signaling) => {
                let payload = self.nan_payload(arguments[0])?;
                self.float_constant(|format| Float::nan(format, is_signaling, payload), ty, span)?
            }
            Request::Class(class) => {
                let (&last, classes) = arguments.split_last()?;
                let value = self.real_value(last)?;
                let value = self.shared(value);
                self.classify(class, value, classes, span)?
            }
            Request::Relation(comparison) => self.quiet_comparison(comparison, arguments)?,
            Request::Bits(bits, ty) => self.bit_operation(bits, arguments[0], ty, span),
            Request::Overflow(operator, ty) => self.overflow(operator, ty, arguments, span),
        })
    }

    fn va_operation(
        &mut self,
        builtin: Builtin,
        arguments: &[ExpressionId],
        span: Span,
    ) -> ExpressionId {
        if builtin == Builtin::VaStart
            && self.signature().is_none_or(|current| current.form != Form::Variadic)
        {
            return self.reject(
                &codes::INVALID_OPERAND,
                span,
                "`va_start` needs a function with `...`",
            );
        }
        let count = if builtin == Builtin::VaCopy { 2 } else { 1 };
        let lists: Vec<_> =
            arguments[..count].iter().map(|&list| self.va_list_address(list)).collect();
        self.builtin_node(builtin, &lists, Type::VOID, span)
    }

    pub fn va_arg(&mut self, list: ExpressionId, ty: Type, span: Span) -> ExpressionId {
        let list = self.va_list_address(list);
        if !self.require_complete(ty, span, "the argument") {
            return self.poison(span);
        }
        let argument =
            self.builtin_node(Builtin::VaArg, &[list], self.ast.types.value_type(ty), span);
        match self.ast.types.is_array(ty) {
            true => self.reject_type(&codes::INVALID_TYPE, argument, "no argument has the type"),
            false => argument,
        }
    }

    fn va_list_address(&mut self, list: ExpressionId) -> ExpressionId {
        let tag = self.ast.types.element(self.va_list);
        let address =
            if tag.is_some() { self.value(list) } else { self.address_of(list, self.span(list)) };
        let pointee = self.ast.types.pointee(self.ty(address));
        match pointee
            .is_some_and(|pointee| self.ast.types.are_alike(pointee, tag.unwrap_or(self.va_list)))
        {
            true => address,
            false => self.reject_type(&codes::INVALID_OPERAND, list, "expected a `va_list`, found"),
        }
    }

    /// gcc's number for a class of types.
    fn type_class(&self, ty: Type) -> u64 {
        match self.ast.types.kind(ty) {
            TypeKind::Integer(_) => 1,
            TypeKind::Pointer(_) => 5,
            TypeKind::Float(_) => 8,
            TypeKind::Complex(_) => 9,
            TypeKind::Record(record) => 12 + u64::from(self.ast.types[record].is_union),
            _ => 0,
        }
    }

    fn float_constant(
        &mut self,
        make: impl FnOnce(FloatFormat) -> Float,
        ty: Type,
        span: Span,
    ) -> Option<ExpressionId> {
        Some(self.float(make(self.ast.types.float_format(ty)?), ty, span))
    }

    fn nan_payload(&mut self, argument: ExpressionId) -> Option<Option<u128>> {
        let ExpressionKind::String(literal) = self.ast[argument].kind else {
            self.fault(
                &codes::NOT_CONSTANT,
                self.span(argument),
                "the payload of a NaN must be a string literal",
            );
            return None;
        };
        let text = String::from_utf8_lossy(&self.ast[self.ast[literal].bytes]);
        let text = text.trim_end_matches('\0');
        let radix = if text.starts_with('0') { 8 } else { 10 };
        let (digits, radix) = text.strip_prefix("0x").map_or((text, radix), |digits| (digits, 16));
        Some(u128::from_str_radix(digits, radix).ok())
    }

    fn real_value(&mut self, argument: ExpressionId) -> Option<ExpressionId> {
        let value = self.value(argument);
        match self.ast.types.kind(self.ty(value)) {
            TypeKind::Float(_) => return Some(value),
            TypeKind::Integer(_) => return Some(self.convert(value, Type::DOUBLE)),
            _ => self.reject_type(&codes::INVALID_OPERAND, value, "expected a real number, found"),
        };
        None
    }

    fn real_pair(&mut self, arguments: &[ExpressionId]) -> Option<[ExpressionId; 2]> {
        let pair = [self.real_value(arguments[0])?, self.real_value(arguments[1])?];
        let ty = self.ast.types.common(self.ty(pair[0]), self.ty(pair[1]));
        Some(pair.map(|value| self.convert(value, ty)))
    }

    /// Tests the shared real `value`. `classes` are the five results that `fpclassify` chooses from.
    fn classify(
        &mut self,
        class: Class,
        value: ExpressionId,
        classes: &[ExpressionId],
        span: Span,
    ) -> Option<ExpressionId> {
        use Comparison::*;
        let ty = self.ty(value);
        let mut beside = |make: fn(FloatFormat) -> Float, above, below| {
            let upper = self.float_constant(make, ty, span)?;
            let lower = self.float_constant(|format| make(format).negated(), ty, span)?;
            Some((self.compare(above, value, upper), self.compare(below, value, lower)))
        };
        Some(match class {
            Class::Nan => self.compare(NotEqual, value, value),
            Class::Sign => self.builtin_node(Builtin::SignBit, &[value], Type::INT, span),
            // As in glibc, `isinf` too is negative for a negative infinity.
            Class::Infinite | Class::SignedInfinite => {
                let (positive, negative) = beside(Float::infinity, Equal, Equal)?;
                self.binary(BinaryOperator::Subtract, positive, negative)
            }
            Class::Finite => {
                let (below, above) = beside(Float::infinity, Less, Greater)?;
                self.logical(LogicalOperator::And, below, above)
            }
            Class::Normal => {
                let (above, below) = beside(Float::smallest_normal, GreaterEqual, LessEqual)?;
                let is_large = self.logical(LogicalOperator::Or, above, below);
                let is_finite = self.classify(Class::Finite, value, &[], span)?;
                self.logical(LogicalOperator::And, is_large, is_finite)
            }
            Class::Any => {
                let mut result = self.conditional(value, Some(classes[3]), classes[4]);
                for (class, answer) in [(Class::Normal, 2), (Class::Infinite, 1), (Class::Nan, 0)] {
                    let test = self.classify(class, value, &[], span)?;
                    result = self.conditional(test, Some(classes[answer]), result);
                }
                result
            }
        })
    }

    /// `isgreater` and its kind, where `NotEqual` is `islessgreater` and `None` is `isunordered`.
    fn quiet_comparison(
        &mut self,
        comparison: Option<Comparison>,
        arguments: &[ExpressionId],
    ) -> Option<ExpressionId> {
        use Comparison::*;
        let [left, right] = self.real_pair(arguments)?.map(|value| self.shared(value));
        let (one, other) = match comparison {
            Some(NotEqual) => (self.compare(Less, left, right), self.compare(Greater, left, right)),
            Some(comparison) => return Some(self.compare(comparison, left, right)),
            None => (self.compare(NotEqual, left, left), self.compare(NotEqual, right, right)),
        };
        Some(self.logical(LogicalOperator::Or, one, other))
    }

    fn bit_operation(
        &mut self,
        bits: Bits,
        argument: ExpressionId,
        ty: Type,
        span: Span,
    ) -> ExpressionId {
        let value = self.assigned(argument, ty);
        let [zero, one] = [0, 1].map(|number| self.integer(number, Type::INT, span));
        let result = match bits {
            Bits::Swap => return self.builtin_node(Builtin::ByteSwap, &[value], ty, span),
            Bits::Count(builtin) => self.builtin_node(builtin, &[value], ty, span),
            Bits::Parity => {
                let count = self.builtin_node(Builtin::PopulationCount, &[value], ty, span);
                self.binary(BinaryOperator::And, count, one)
            }
            Bits::FirstSet => {
                let value = self.shared(value);
                let zeros = self.builtin_node(Builtin::TrailingZeros, &[value], ty, span);
                let position = self.binary(BinaryOperator::Add, zeros, one);
                self.conditional(value, Some(position), zero)
            }
        };
        self.convert(result, Type::INT)
    }

    fn overflow(
        &mut self,
        operator: BinaryOperator,
        ty: Option<Type>,
        arguments: &[ExpressionId],
        span: Span,
    ) -> ExpressionId {
        let [left, right] = [arguments[0], arguments[1]].map(|operand| match ty {
            Some(ty) => self.assigned(operand, ty),
            None => self.integer_value(operand, "an operand"),
        });
        let pointer = self.value(arguments[2]);
        let result =
            self.ast.types.pointee(self.ty(pointer)).filter(|ty| ty.unqualified() != Type::BOOL);
        match result.and_then(|result| self.ast.types.integer(result)) {
            Some(_) => self.builtin_node(
                Builtin::Overflow(operator),
                &[left, right, pointer],
                Type::BOOL,
                span,
            ),
            None => self.reject_type(
                &codes::INVALID_OPERAND,
                pointer,
                "expected a pointer to an integer, found",
            ),
        }
    }
}
