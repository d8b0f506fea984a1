//! The intrinsic functions: which names they have, and those that bounds, kinds and atomics use.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::types::{float_format, integer_bits};
use super::*;
use crate::directive::ReductionOperator::{BitAnd, BitOr, BitXor, Max, Min};
use crate::sema::{Operator, Scalar};
use crate::target::FloatFormat;

/// Those whose value has the type of their first argument.
const SAME_TYPE: &str = "acos acosh aint anint asin asinh atan atan2 atanh conjg cos cosh dim epsilon erf erfc exp fraction gamma \
    huge hypot ibclr ibits ibset ishft ishftc log log10 log_gamma merge modulo nearest not scale shifta shiftl shiftr sign sin sinh \
    spacing sqrt tan tanh tiny lshift rshift";
/// Those whose value is a default integer.
const INTEGER: &str = "bit_size ceiling count digits exponent floor iachar ichar idint idnint ifix index leadz len len_trim \
    maxexponent minexponent nint popcnt poppar precision radix range rank scan storage_size trailz verify command_argument_count";
/// Those whose value is a default logical.
const LOGICAL: &str = "allocated associated btest is_contiguous is_iostat_end is_iostat_eor isnan lge lgt lle llt present same_type_as extends_type_of";
const OTHER: &str = "abs achar adjustl adjustr aimag all alog alog10 amax1 amin1 amod any bessel_j0 bessel_j1 bessel_jn bessel_y0 \
    bessel_y1 bessel_yn cabs char character cmplx complex cshift dabs datan datan2 dble dcmplx dconjg dcos dexp dfloat dimag dlog dlog10 dmax1 \
    dmin1 dmod dot_product dprod dsign dsin dsqrt dtan eoshift findloc float iabs iall iand iany ieor int integer ior iparity isign kind \
    lbound loc logical matmul max max0 maxloc maxval min min0 minloc minval mod new_line norm2 null num_images pack parity product \
    rand real repeat reshape selected_char_kind selected_int_kind selected_real_kind shape size sizeof sngl spread sum this_image \
    transfer transpose trim ubound unpack acosd asind atand atan2d cosd sind tand amax0 amin0 max1 min1 and or xor bge bgt ble blt \
    ccos cexp clog csin csqrt cdabs cdexp cdsqrt dacos dasin dcosh dsinh dtanh ddim derf derfc dint dnint dreal idim imag dshiftl \
    dshiftr erfc_scaled maskl maskr merge_bits out_of_range rrspacing set_exponent image_index lcobound ucobound";

/// Each name, with the list that it is in.
static NAMES: LazyLock<FxHashMap<&[u8], &str>> = LazyLock::new(|| {
    let names =
        |list: &'static str| list.split_ascii_whitespace().map(move |name| (name.as_bytes(), list));
    [SAME_TYPE, INTEGER, LOGICAL, OTHER].into_iter().flat_map(names).collect()
});

pub fn is_intrinsic(name: &[u8]) -> bool {
    NAMES.contains_key(name)
}

/// An argument with the keyword before it, if there is one.
type Arguments = SmallVec<[(Option<Symbol>, ExpressionId); 3]>;

impl Parser<'_> {
    /// A call, whose text starts at `start` and has just been taken.
    pub(super) fn intrinsic(
        &mut self,
        name: Symbol,
        list: Range<usize>,
        start: usize,
    ) -> ExpressionId {
        let name = self.show(name);
        let text = self.since(start);
        let argument = |parser: &mut Self| (parser.argument_keyword(), parser.take_rest());
        let mut arguments = Arguments::new();
        for item in self.items(list) {
            let (keyword, value) = self.within(item, argument);
            let Some(value) = self.expression_in(value) else { return self.opaque(text, None) };
            arguments.push((keyword, value));
        }
        if let Some(value) = self.lowered(&name, &arguments, self.span(text.clone())) {
            return value;
        }
        let first = arguments.first().map(|&(_, first)| self.outline[first].ty);
        let are_scalars = arguments
            .iter()
            .all(|&(_, argument)| self.outline.scalar(self.outline[argument].ty).is_some());
        let ty = match NAMES.get(name.as_bytes()).copied() {
            Some(SAME_TYPE) => first.filter(|_| are_scalars),
            Some(INTEGER) if arguments.len() == 1 && are_scalars => {
                Some(self.outline.integer_type(32))
            }
            Some(LOGICAL) if name != "btest" && name != "isnan" || are_scalars => {
                Some(self.logical_type())
            }
            _ => first.filter(|&ty| {
                name == "abs"
                    && matches!(
                        self.outline.scalar(ty),
                        Some(Scalar::Integer { .. } | Scalar::Float(_))
                    )
            }),
        };
        self.opaque(text, ty)
    }

    fn lowered(&mut self, name: &str, arguments: &Arguments, span: Span) -> Option<ExpressionId> {
        let operator = match name {
            "max" | "max0" | "amax1" | "dmax1" => Operator::Reduction(Max),
            "min" | "min0" | "amin1" | "dmin1" => Operator::Reduction(Min),
            "iand" => Operator::Reduction(BitAnd),
            "ior" => Operator::Reduction(BitOr),
            "ieor" => Operator::Reduction(BitXor),
            "mod" if arguments.iter().all(|argument| argument.0.is_none()) => Operator::Remainder,
            "int" | "real" | "dble" => return self.conversion(name, arguments),
            "abs" | "iabs" | "merge" | "ishft" | "shiftl" => {
                return self.folded(name, arguments, span);
            }
            "size" | "lbound" | "ubound" => return self.inquiry(name, arguments, span),
            _ => {
                let kind = self.kind_value(name, arguments)?;
                let ty = self.outline.integer_type(32);
                return Some(self.outline.expression(ExpressionKind::Integer(kind), ty, span));
            }
        };
        let (&(_, first), rest) = arguments.split_first().filter(|(_, rest)| !rest.is_empty())?;
        rest.iter().try_fold(first, |left, &(_, right)| {
            let ty = self.common_type(left, right)?;
            let is_defined = match self.outline.scalar(ty) {
                Some(Scalar::Float(_)) => matches!(operator, Operator::Reduction(Max | Min)),
                scalar => matches!(scalar, None | Some(Scalar::Integer { .. })),
            };
            let left = self.outline.convert(left, ty);
            is_defined.then(|| self.outline.binary(operator, left, right, span))
        })
    }

    /// The functions of integers that are worked out only for constants, as kinds and bounds are.
    fn folded(&mut self, name: &str, arguments: &Arguments, span: Span) -> Option<ExpressionId> {
        let constant = |&(keyword, value): &(Option<Symbol>, _)| {
            self.outline.constant(value).filter(|_| keyword.is_none())
        };
        let constants: SmallVec<[i64; 3]> =
            arguments.iter().map(constant).collect::<Option<_>>()?;
        let value = match (name, constants.as_slice()) {
            ("abs" | "iabs", &[value]) => value.checked_abs()?,
            ("merge", &[chosen, other, mask]) => {
                if mask != 0 {
                    chosen
                } else {
                    other
                }
            }
            ("ishft" | "shiftl", &[value, count @ 0..64]) => value << count,
            _ => return None,
        };
        let value = self.outline.index_constant(value, span);
        Some(self.outline.convert(value, self.outline[arguments[0].1].ty))
    }

    /// The argument called `keyword`, or else the one at `position` if that has no keyword.
    fn argument(
        &self,
        arguments: &Arguments,
        position: usize,
        keyword: &str,
    ) -> Option<ExpressionId> {
        let named = arguments.iter().find(|(name, _)| {
            name.is_some_and(|name| self.unit.names.bytes(name) == keyword.as_bytes())
        });
        named
            .or(arguments.get(position).filter(|argument| argument.0.is_none()))
            .map(|argument| argument.1)
    }

    /// The value of an optional argument that has to be a constant.
    fn option(
        &self,
        arguments: &Arguments,
        position: usize,
        keyword: &str,
        default: i64,
    ) -> Option<i64> {
        self.argument(arguments, position, keyword)
            .map_or(Some(default), |value| self.outline.constant(value))
    }

    fn conversion(&mut self, name: &str, arguments: &Arguments) -> Option<ExpressionId> {
        let value = self.argument(arguments, 0, "a")?;
        let own = if let Scalar::Complex(format) = self.outline.scalar(self.outline[value].ty)? {
            kind_of(format)
        } else {
            4
        };
        let scalar = match name {
            "int" => Scalar::Integer {
                bits: integer_bits(self.option(arguments, 1, "kind", 4)?)?,
                signed: true,
            },
            "real" => Scalar::Float(float_format(self.option(arguments, 1, "kind", own)?)?),
            _ => Scalar::Float(FloatFormat::Double),
        };
        let ty = self.outline.scalar_type(scalar);
        Some(self.outline.convert(value, ty))
    }

    fn inquiry(&mut self, name: &str, arguments: &Arguments, span: Span) -> Option<ExpressionId> {
        let array = self
            .argument(arguments, 0, "array")
            .filter(|&array| self.outline[array].kind.is_place())?;
        let bounds = |ty| {
            if let TypeKind::Array { lower, extent, .. } = self.outline.kind(ty) {
                Some((lower, extent))
            } else {
                None
            }
        };
        let mut dimensions: Vec<_> =
            self.outline.dimensions(self.outline[array].ty).filter_map(bounds).collect();
        dimensions.reverse();
        let chosen = match self.option(arguments, 1, "dim", 0)? {
            0 if name == "size" => &dimensions[..],
            dimension => std::slice::from_ref(
                dimensions.get(usize::try_from(dimension).ok()?.checked_sub(1)?)?,
            ),
        };
        let (&(lower, extent), outer) = chosen.split_first().filter(|_| {
            name == "lbound" || chosen.iter().all(|bounds| bounds.1 != Bound::Unknown)
        })?;
        let ty = self.outline.integer_type(integer_bits(self.option(arguments, 2, "kind", 4)?)?);
        let outline = &mut self.outline;
        let [lower, extent, one] =
            [lower, extent, Bound::Constant(1)].map(|bound| outline.bound(bound, span));
        let value = match name {
            "lbound" => lower,
            "ubound" => {
                let past = outline.binary(Operator::ADD, lower, extent, span);
                outline.binary(Operator::Subtract, past, one, span)
            }
            _ => outer.iter().fold(extent, |product, &(_, extent)| {
                let extent = outline.bound(extent, span);
                outline.binary(Operator::MULTIPLY, product, extent, span)
            }),
        };
        Some(outline.expression(ExpressionKind::Convert(value), ty, span))
    }

    fn kind_value(&mut self, name: &str, arguments: &Arguments) -> Option<i64> {
        let long_double = kind_of(self.outline.target.long_double);
        match name {
            "kind" => match self.outline.scalar(
                self.outline.innermost(self.outline[self.argument(arguments, 0, "x")?].ty),
            )? {
                Scalar::Boolean { bits } | Scalar::Integer { bits, .. } => Some((bits / 8).into()),
                Scalar::Float(format) | Scalar::Complex(format) => Some(kind_of(format)),
            },
            "selected_int_kind" => {
                let range = self.option(arguments, 0, "r", 0)?;
                [(2, 1), (4, 2), (9, 4), (18, 8), (38, 16)]
                    .into_iter()
                    .find(|&(most, _)| range <= most)
                    .map(|(_, kind)| kind)
            }
            "selected_real_kind" | "ieee_selected_real_kind" => {
                let digits = self.option(arguments, 0, "p", 0)?;
                let range = self.option(arguments, 1, "r", 0)?;
                let kinds = [(6, 37, 4), (15, 307, 8), (18, 4931, long_double), (33, 4931, 16)];
                kinds
                    .into_iter()
                    .find(|&(most_digits, most_range, _)| {
                        digits <= most_digits && range <= most_range
                    })
                    .map(|(.., kind)| kind)
            }
            _ => None,
        }
    }
}

fn kind_of(format: FloatFormat) -> i64 {
    if format == FloatFormat::Extended { 10 } else { format.size() as i64 }
}
