//! The first contents of objects with static storage.
//!
//! An image costs as much as its initializer, however large the object is: it is cut into runs of
//! like values, and what lies between them is an array of zeros.

use super::*;

/// The most zeros that are written out to keep a run of numbers in one piece.
const MOST_LISTED_ZEROS: u64 = 16;
/// The most members of one struct of pieces. Inserting a member spells out the struct's whole type,
/// so a flat one would take quadratic space.
const WIDEST_STRUCT: usize = 16;

/// The contents of a global, or of part of one.
pub(super) struct Image {
    pub ty: ir::Type,
    pub contents: Contents,
}

pub(super) enum Contents {
    Zero,
    /// A number, a string or an array of numbers.
    Attribute(ir::Attribute),
    /// A value of this type that takes operations to make.
    Computed(Constant, Type),
    /// The members of a packed struct or of an array.
    Members(Vec<Image>),
}

/// Neighbouring bytes that one value can describe.
struct Run {
    offset: u64,
    size: u64,
    kind: RunKind,
}

enum RunKind {
    Bytes(Vec<u8>),
    Numbers(ir::Type, Vec<u128>),
    Address(Constant, Type),
}

impl<'a> Lowering<'a> {
    /// The contents of an object of type `ty`.
    pub(super) fn image(&mut self, ty: Type, initializer: Option<Initializer>) -> Image {
        let mut runs = Vec::new();
        match initializer {
            Some(Initializer::Value(value)) => {
                self.add_part(&mut runs, &Part { offset: 0, bit_field: None, ty, value });
            }
            Some(Initializer::Parts(parts)) => {
                let ast = self.ast;
                ast[parts].iter().for_each(|part| self.add_part(&mut runs, part));
            }
            None => {}
        }
        // The parts of a flexible array member make the object larger than its type.
        let size = self.fixed_size(ty).max(self.initialized_size(initializer));
        let declared = self.ir_type(ty);
        if let [run] = &mut runs[..] {
            self.widen(run, size);
        }
        match self.pieces(runs, size) {
            Image { contents: Contents::Zero, .. } if size == self.fixed_size(ty) => {
                Image { ty: declared, contents: Contents::Zero }
            }
            image => self.reshaped(image, declared),
        }
    }

    fn initialized_size(&self, initializer: Option<Initializer>) -> u64 {
        let Some(Initializer::Parts(parts)) = initializer else { return 0 };
        let size = |part: &Part| part.bit_field.map_or(self.fixed_size(part.ty), byte_count);
        self.ast[parts].last().map_or(0, |last| last.offset + size(last))
    }

    /// The bytes of a part that is initialized by a string literal.
    pub(super) fn string_part(&self, part: &Part) -> Option<&'a [u8]> {
        let ExpressionKind::String(id) = self.ast[part.value].kind else { return None };
        let bytes = &self.ast[self.ast[id].bytes];
        Some(&bytes[..bytes.len().min(self.fixed_size(part.ty) as usize)])
    }

    pub(super) fn is_constant_part(&self, part: &Part) -> bool {
        self.string_part(part).is_some() || self.ast.evaluate(part.value).is_some()
    }

    fn add_part(&mut self, runs: &mut Vec<Run>, part: &Part) {
        let Part { offset, bit_field, ty, value } = *part;
        if let Some(bytes) = self.string_part(part) {
            return add_bytes(runs, offset, bytes);
        }
        let (size, element) =
            (self.fixed_size(self.ast.types.real(ty)), self.ir_type(self.ast.types.real(ty)));
        match (self.ast.evaluate(value), bit_field) {
            (Some(Constant::Integer(0)), _) => {}
            (Some(Constant::Integer(value)), Some(bits)) => {
                add_bytes(runs, offset, &bit_field_bytes(value, bits));
            }
            (Some(Constant::Integer(value)), _) if size == 1 => {
                add_bytes(runs, offset, &[value as u8])
            }
            (Some(Constant::Integer(value)), _) if element != ir::Type::PTR => {
                add_number(
                    runs,
                    offset,
                    size,
                    element,
                    value as u128 & u128::MAX >> (128 - size * 8),
                );
            }
            (Some(Constant::Float(value)), _) => {
                add_number(runs, offset, size, element, value.bits)
            }
            (Some(Constant::Complex(real, imaginary)), _) => {
                add_number(runs, offset, size, element, real.bits);
                add_number(runs, offset + size, size, element, imaginary.bits);
            }
            (Some(address), None) => {
                runs.push(Run { offset, size, kind: RunKind::Address(address, ty) })
            }
            _ => self.unsupported(self.ast[value].span, "this initializer of a static object"),
        }
    }

    /// Makes an object's only run cover all its `size` bytes, if that takes few zeros.
    fn widen(&self, run: &mut Run, size: u64) {
        let unit = match run.kind {
            RunKind::Bytes(_) => 1,
            RunKind::Numbers(ty, _) => self.code.size_of(ty),
            RunKind::Address(..) => return,
        };
        let (before, total) = ((run.offset / unit) as usize, (size / unit) as usize);
        if !run.offset.is_multiple_of(unit)
            || !size.is_multiple_of(unit)
            || (size - run.size) / unit > MOST_LISTED_ZEROS
        {
            return;
        }
        match &mut run.kind {
            RunKind::Bytes(bytes) => pad(bytes, before, total),
            RunKind::Numbers(_, numbers) => pad(numbers, before, total),
            RunKind::Address(..) => {}
        }
        (run.offset, run.size) = (0, size);
    }

    /// One image of `size` bytes, made of runs and the gaps between them.
    fn pieces(&mut self, runs: Vec<Run>, size: u64) -> Image {
        let (mut pieces, mut end) = (Vec::new(), 0);
        for run in runs {
            pieces.extend((run.offset > end).then(|| self.zeros(run.offset - end)));
            end = run.offset + run.size;
            pieces.push(self.run_image(run.kind));
        }
        pieces.extend((size > end).then(|| self.zeros(size - end)));
        while pieces.len() > 1 {
            let mut rest = pieces.into_iter();
            let groups = std::iter::from_fn(|| {
                let group: Vec<_> = rest.by_ref().take(WIDEST_STRUCT).collect();
                let types: Vec<_> = group.iter().map(|piece| piece.ty).collect();
                (!group.is_empty()).then(|| Image {
                    ty: self.code.struct_type(&types, true),
                    contents: Contents::Members(group),
                })
            });
            pieces = groups.collect();
        }
        pieces.pop().unwrap_or_else(|| self.zeros(0))
    }

    fn zeros(&mut self, size: u64) -> Image {
        Image { ty: self.code.array_type(ir::Type::I8, size), contents: Contents::Zero }
    }

    /// An array of bytes.
    pub(super) fn string_image(&mut self, bytes: &[u8]) -> Image {
        let ty = self.code.array_type(ir::Type::I8, bytes.len() as u64);
        Image { ty, contents: Contents::Attribute(self.code.string_attribute(bytes)) }
    }

    fn run_image(&mut self, run: RunKind) -> Image {
        match run {
            RunKind::Bytes(bytes) => match bytes[..] {
                [only] => self.number_image(ir::Type::I8, only.into()),
                _ => self.string_image(&bytes),
            },
            RunKind::Numbers(ty, numbers) if numbers.len() == 1 => {
                self.number_image(ty, numbers[0])
            }
            RunKind::Numbers(element, numbers) => {
                let ty = self.code.array_type(element, numbers.len() as u64);
                Image {
                    ty,
                    contents: Contents::Attribute(self.code.elements_attribute(ty, numbers)),
                }
            }
            RunKind::Address(address, ty) => {
                Image { ty: self.ir_type(ty), contents: Contents::Computed(address, ty) }
            }
        }
    }

    fn number_image(&mut self, ty: ir::Type, bits: u128) -> Image {
        let number = match ty.is_float() {
            true => self.code.float_attribute(ty, bits),
            false => self.code.integer_attribute(ty, bits as i128),
        };
        Image { ty, contents: Contents::Attribute(number) }
    }

    /// Gives a flat array of numbers the dimensions that it was declared with.
    fn reshaped(&mut self, image: Image, declared: ir::Type) -> Image {
        let innermost = |ty| {
            std::iter::successors(Some(ty), |&ty| match *self.code.type_kind(ty) {
                ir::TypeKind::Array(element, _) => Some(element),
                _ => None,
            })
            .last()
        };
        if let Contents::Attribute(flat) = image.contents
            && let ir::AttributeKind::Elements(_, numbers) = self.code.attribute_kind(flat)
            && image.ty != declared
            && innermost(image.ty) == innermost(declared)
        {
            let numbers = numbers.clone();
            let contents = Contents::Attribute(self.code.elements_attribute(declared, numbers));
            return Image { ty: declared, contents };
        }
        image
    }

    /// The value of an image, for a global's initializer region.
    pub(super) fn image_value(&mut self, image: &Image) -> Value {
        match image.contents {
            Contents::Zero => self.code.zero(image.ty),
            Contents::Attribute(attribute) => {
                llvm::Constant { value: attribute, result: image.ty }.value(&mut self.code)
            }
            Contents::Computed(constant, ty) => self.constant(constant, ty),
            Contents::Members(ref members) => {
                let mut whole = self.code.zero(image.ty);
                for (index, member) in (0..).zip(members) {
                    if !matches!(member.contents, Contents::Zero) {
                        let member = self.image_value(member);
                        whole = self.code.insert_value(whole, member, &[index]);
                    }
                }
                whole
            }
        }
    }

    /// A constant of type `ty`, as a value.
    pub(super) fn constant(&mut self, constant: Constant, ty: Type) -> Value {
        let ty = self.ir_type(ty);
        match constant {
            Constant::Integer(0) if ty == ir::Type::PTR => self.code.zero(ty),
            Constant::Integer(bits) if ty == ir::Type::PTR => {
                let bits = self.code.integer(ir::Type::I64, bits);
                self.code.int_to_ptr(bits)
            }
            Constant::Integer(value) => self.code.integer(ty, value),
            Constant::Float(value) => self.code.float(value.format, value.bits),
            Constant::Complex(real, imaginary) => {
                let parts = [real, imaginary].map(|part| self.code.float(part.format, part.bits));
                self.code.complex(parts)
            }
            Constant::Address(base, offset) => {
                let base = self.constant_address(base);
                let address = self.code.byte_address(base, offset);
                if ty == ir::Type::PTR { address } else { self.code.ptr_to_int(address, ty) }
            }
        }
    }
}

/// Adds bytes that may share their first with the last run, as bit-fields do.
fn add_bytes(runs: &mut Vec<Run>, offset: u64, new: &[u8]) {
    match runs.last_mut() {
        _ if new.iter().all(|&byte| byte == 0) => {}
        Some(Run { offset: start, size, kind: RunKind::Bytes(bytes) })
            if offset <= *start + *size + MOST_LISTED_ZEROS =>
        {
            let first = (offset - *start) as usize;
            bytes.resize(bytes.len().max(first + new.len()), 0);
            bytes[first..].iter_mut().zip(new).for_each(|(old, new)| *old |= new);
            *size = bytes.len() as u64;
        }
        _ => runs.push(Run { offset, size: new.len() as u64, kind: RunKind::Bytes(new.to_vec()) }),
    }
}

/// Adds a number that takes `unit` bytes.
fn add_number(runs: &mut Vec<Run>, offset: u64, unit: u64, ty: ir::Type, bits: u128) {
    match runs.last_mut() {
        _ if bits == 0 => {}
        Some(Run { offset: start, size, kind: RunKind::Numbers(element, numbers) })
            if *element == ty
                && (offset - *start).is_multiple_of(unit)
                && offset <= *start + *size + MOST_LISTED_ZEROS * unit =>
        {
            numbers.resize(((offset - *start) / unit) as usize, 0);
            numbers.push(bits);
            *size = numbers.len() as u64 * unit;
        }
        _ => runs.push(Run { offset, size: unit, kind: RunKind::Numbers(ty, vec![bits]) }),
    }
}

fn bit_field_bytes(value: i128, bits: BitField) -> SmallVec<[u8; 8]> {
    let mut bytes = smallvec::smallvec![0; byte_count(bits) as usize];
    for bit in (0..bits.width).filter(|bit| value >> bit & 1 == 1) {
        let position = usize::from(bits.shift + bit);
        bytes[position / 8] |= 1 << (position % 8);
    }
    bytes
}

/// Puts `before` zeros in front of `items`, and as many behind as make `total`.
fn pad<T: Copy + Default>(items: &mut Vec<T>, before: usize, total: usize) {
    items.resize(total, T::default());
    items.rotate_right(before);
}
