//! Clauses that are recorded once for each device type.
//!
//! MLIR spreads such a clause over a group of operands and up to four attributes. [`Keyed`] is the
//! one value from which all of them are written, and into which they are read.

use smallvec::SmallVec;

use super::{DeviceType, GangArgType};
use crate::dialect::attribute::Encode;
use crate::dialect::field::*;
use crate::ir::{
    Arity, Attribute, Context, Field, FieldDefinition, Output, Symbol, Text, Type, Value,
};

/// A clause's argument for each device type that has the clause, in the order of [`DeviceType`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keyed<T>(Vec<(DeviceType, T)>);

impl<T> Keyed<T> {
    /// The clause is absent.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Records the clause for a device type, and gives the argument that this replaces.
    pub fn insert(&mut self, device_type: DeviceType, argument: T) -> Option<T> {
        match self.0.binary_search_by_key(&device_type, |entry| entry.0) {
            Ok(index) => Some(std::mem::replace(&mut self.0[index].1, argument)),
            Err(index) => {
                self.0.insert(index, (device_type, argument));
                None
            }
        }
    }

    /// Removes the clause for a device type, and gives its argument.
    pub fn remove(&mut self, device_type: DeviceType) -> Option<T> {
        let index = self.0.iter().position(|entry| entry.0 == device_type)?;
        Some(self.0.remove(index).1)
    }

    /// The argument under exactly this key.
    pub fn get(&self, device_type: DeviceType) -> Option<&T> {
        self.iter().find(|entry| entry.0 == device_type).map(|entry| entry.1)
    }

    /// The argument that applies on a device: its own, or else that of `*`, or else the general one.
    pub fn resolve(&self, device_type: DeviceType) -> Option<&T> {
        [device_type, DeviceType::Star, DeviceType::None].into_iter().find_map(|key| self.get(key))
    }

    /// Whether there is an argument under exactly this key.
    pub fn contains(&self, device_type: DeviceType) -> bool {
        self.get(device_type).is_some()
    }

    /// Whether the clause is absent.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each key with its argument.
    pub fn iter(&self) -> impl Iterator<Item = (DeviceType, &T)> {
        self.0.iter().map(|(key, argument)| (*key, argument))
    }
}

impl<T> Default for Keyed<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> FromIterator<(DeviceType, T)> for Keyed<T> {
    fn from_iter<I: IntoIterator<Item = (DeviceType, T)>>(entries: I) -> Self {
        let mut keyed = Self::new();
        for (key, argument) in entries {
            keyed.insert(key, argument);
        }
        keyed
    }
}

impl<T, const N: usize> From<[(DeviceType, T); N]> for Keyed<T> {
    fn from(entries: [(DeviceType, T); N]) -> Self {
        entries.into_iter().collect()
    }
}

/// The argument of a `wait` clause. With no queues, it waits for all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WaitArgument {
    /// The device whose queues are meant.
    pub devnum: Option<Value>,
    /// The queues to wait for.
    pub queues: Vec<Value>,
}

/// The arguments of a loop's `gang` clause, all of which may be absent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gang {
    /// `num:`.
    pub num: Option<Value>,
    /// `dim:`.
    pub dim: Option<Value>,
    /// `static:`, where -1 is `*`.
    pub r#static: Option<Value>,
}

/// The slot of the keys of the entries that have an argument.
const KEYS: usize = 0;
/// The slot of the keys of the entries that are only a keyword.
const BARE: usize = 1;
/// The slot of the number of operands of each entry, where that varies.
const SEGMENTS: usize = 2;
/// The slot of the constants that go with the entries or with their operands.
const CONSTANTS: usize = 3;

pub(in crate::dialect) enum ByDeviceType {}

/// A clause with these attributes: keys, keyword-only keys, segment sizes and constants.
pub(super) const fn keyed(attributes: [&'static str; 4]) -> Role<ByDeviceType> {
    Role::new(attributes, INTEGER_OR_INDEX)
}

/// A clause that never has an argument.
pub(super) const fn keyword(name: &'static str) -> Role<ByDeviceType> {
    keyed(["", name, "", ""])
}

pub(super) const ASYNC: Role<ByDeviceType> =
    keyed(["asyncOperandsDeviceType", "asyncOnly", "", ""]);
pub(super) const WAIT: Role<ByDeviceType> =
    keyed(["waitOperandsDeviceType", "waitOnly", "waitOperandsSegments", "hasWaitDevnum"]);

/// What a keyed clause holds for one device type.
pub(in crate::dialect) trait Argument: Sized {
    const HAS_OPERANDS: bool = true;

    /// The argument of the keyword alone, if the clause allows that.
    fn bare() -> Option<Self> {
        None
    }

    /// Appends the operands and constants, of which the keyword alone has none.
    fn write(&self, writer: &mut Writer<'_>, constants: &mut Vec<Attribute>);

    /// The argument with these operands. It takes its constants from the front of the list.
    fn read(context: &Context, operands: &[Value], constants: &mut &[Attribute]) -> Option<Self>;

    fn print(&self, _: &mut Output<'_>) {}
}

fn next_constant<T: Encode>(context: &Context, constants: &mut &[Attribute]) -> Option<T> {
    T::decode(context, *constants.split_off_first()?)
}

impl Argument for () {
    const HAS_OPERANDS: bool = false;

    fn bare() -> Option<Self> {
        Some(())
    }

    fn write(&self, _: &mut Writer<'_>, _: &mut Vec<Attribute>) {}

    fn read(_: &Context, _: &[Value], _: &mut &[Attribute]) -> Option<Self> {
        None
    }
}

macro_rules! constant_arguments {
    ($($ty:ty),*) => {$(
        impl Argument for $ty {
            const HAS_OPERANDS: bool = false;

            fn write(&self, writer: &mut Writer<'_>, constants: &mut Vec<Attribute>) {
                constants.push(self.encode(writer.builder));
            }

            fn read(context: &Context, _: &[Value], constants: &mut &[Attribute]) -> Option<Self> {
                next_constant(context, constants)
            }
        }
    )*};
}

constant_arguments!(u64, Symbol, Text);

impl Argument for Value {
    fn write(&self, writer: &mut Writer<'_>, _: &mut Vec<Attribute>) {
        writer.operand(*self);
    }

    fn read(_: &Context, operands: &[Value], _: &mut &[Attribute]) -> Option<Self> {
        operands.first().copied()
    }

    fn print(&self, out: &mut Output<'_>) {
        out.typed_value(*self, " : ");
    }
}

impl<T: Argument> Argument for Option<T> {
    const HAS_OPERANDS: bool = T::HAS_OPERANDS;

    fn bare() -> Option<Self> {
        Some(None)
    }

    fn write(&self, writer: &mut Writer<'_>, constants: &mut Vec<Attribute>) {
        self.iter().for_each(|argument| argument.write(writer, constants));
    }

    fn read(context: &Context, operands: &[Value], constants: &mut &[Attribute]) -> Option<Self> {
        T::read(context, operands, constants).map(Some)
    }

    fn print(&self, out: &mut Output<'_>) {
        self.iter().for_each(|argument| argument.print(out));
    }
}

/// Prints `{label%a : i32, ...}`.
fn print_group<'a>(out: &mut Output<'_>, operands: impl Iterator<Item = (&'a str, Value)>) {
    out.text("{");
    out.list(operands, |out, (label, operand)| {
        out.text(label);
        out.typed_value(operand, " : ");
    });
    out.text("}");
}

impl Argument for Vec<Value> {
    fn write(&self, writer: &mut Writer<'_>, _: &mut Vec<Attribute>) {
        self.iter().for_each(|&value| writer.operand(value));
    }

    fn read(_: &Context, operands: &[Value], _: &mut &[Attribute]) -> Option<Self> {
        (!operands.is_empty()).then(|| operands.to_vec())
    }

    fn print(&self, out: &mut Output<'_>) {
        print_group(out, self.iter().map(|&operand| ("", operand)));
    }
}

impl Argument for WaitArgument {
    fn bare() -> Option<Self> {
        Some(Self::default())
    }

    fn write(&self, writer: &mut Writer<'_>, constants: &mut Vec<Attribute>) {
        if *self != Self::default() {
            self.devnum.iter().chain(&self.queues).for_each(|&value| writer.operand(value));
            constants.push(self.devnum.is_some().encode(writer.builder));
        }
    }

    fn read(
        context: &Context,
        mut operands: &[Value],
        constants: &mut &[Attribute],
    ) -> Option<Self> {
        let has_devnum: bool = next_constant(context, constants)?;
        let devnum = if has_devnum { Some(*operands.split_off_first()?) } else { None };
        Some(Self { devnum, queues: operands.to_vec() })
    }

    fn print(&self, out: &mut Output<'_>) {
        let devnum = self.devnum.map(|devnum| ("devnum: ", devnum));
        print_group(out, devnum.into_iter().chain(self.queues.iter().map(|&queue| ("", queue))));
    }
}

impl Gang {
    fn operands(self) -> impl Iterator<Item = (GangArgType, Value)> {
        let all = GangArgType::ALL.iter().zip([self.num, self.dim, self.r#static]);
        all.filter_map(|(&kind, operand)| Some((kind, operand?)))
    }
}

impl Argument for Gang {
    fn bare() -> Option<Self> {
        Some(Self::default())
    }

    fn write(&self, writer: &mut Writer<'_>, constants: &mut Vec<Attribute>) {
        for (kind, operand) in self.operands() {
            writer.operand(operand);
            constants.push(kind.encode(writer.builder));
        }
    }

    fn read(context: &Context, operands: &[Value], constants: &mut &[Attribute]) -> Option<Self> {
        let mut found = [None; 3];
        for &operand in operands {
            let kind: GangArgType = next_constant(context, constants)?;
            found[kind as usize].replace(operand).is_none().then_some(())?;
        }
        let [num, dim, r#static] = found;
        Some(Self { num, dim, r#static })
    }

    fn print(&self, out: &mut Output<'_>) {
        print_group(
            out,
            self.operands()
                .map(|(kind, operand)| (["num=", "dim=", "static="][kind as usize], operand)),
        );
    }
}

impl<T: Argument + PartialEq> Stored<ByDeviceType> for Keyed<T> {
    const SHAPE: FieldDefinition = FieldDefinition {
        operands: if T::HAS_OPERANDS { Arity::Variadic } else { Arity::Zero },
        print: Some(print_clause::<T>),
        ..FieldDefinition::EMPTY
    };

    // Most clauses are absent, so only the test for that is inlined.
    #[inline]
    fn write(&self, writer: &mut Writer<'_>) {
        if !self.is_empty() {
            self.write_entries(writer);
        }
    }

    #[inline]
    fn read(field: Field<'_>) -> Option<Self> {
        if field.is_absent() { Some(Self::new()) } else { Self::read_entries(field) }
    }
}

#[expect(private_bounds, reason = "the methods are private too")]
impl<T: Argument + PartialEq> Keyed<T> {
    fn write_entries(&self, writer: &mut Writer<'_>) {
        let [mut keys, mut bare] = <[SmallVec<[Attribute; 4]>; 2]>::default();
        let (mut sizes, mut constants) = (SmallVec::<[_; 4]>::new(), Vec::new());
        for (key, argument) in self.iter() {
            let key = key.encode(writer.builder);
            if T::bare().as_ref() == Some(argument) {
                bare.push(key);
            } else {
                let before = writer.operands().len();
                argument.write(writer, &mut constants);
                keys.push(key);
                sizes.push((writer.operands().len() - before) as i64);
            }
        }
        if !bare.is_empty() {
            writer.array(BARE, &bare);
        }
        if !keys.is_empty() {
            writer.array(KEYS, &keys);
            if writer.declares(SEGMENTS) {
                writer.dense_array(SEGMENTS, Type::I32, sizes);
            }
            if writer.declares(CONSTANTS) {
                writer.array(CONSTANTS, &constants);
            }
        }
    }

    fn read_entries(field: Field<'_>) -> Option<Self> {
        let keys = |slot| decode::<Vec<DeviceType>>(field, slot).map(Option::unwrap_or_default);
        let constants: Vec<Attribute> = decode(field, CONSTANTS)?.unwrap_or_default();
        let (mut operands, mut constants) = (field.values(), constants.as_slice());
        let mut sizes = decode_dense(field, SEGMENTS, Type::I32)?;
        let is_segmented = !field.definition().attributes[SEGMENTS].is_empty();
        let mut keyed = Self::new();
        let mut add = |key, argument| keyed.insert(key, argument).is_none().then_some(());
        for key in keys(KEYS)? {
            let size = if is_segmented {
                *sizes.split_off_first()? as usize
            } else {
                T::HAS_OPERANDS.into()
            };
            add(key, T::read(field.context(), operands.split_off(..size)?, &mut constants)?)?;
        }
        for key in keys(BARE)? {
            add(key, T::bare()?)?;
        }
        (operands.is_empty() && sizes.is_empty() && constants.is_empty()).then_some(keyed)
    }
}

/// Prints the clause, with the field's name as its keyword.
///
/// MLIR 22 misreads or rejects keyword-only entries in the short form, unless the general one is
/// all that there is, so they are left to the attribute dictionary. So are constants.
fn print_clause<T: Argument + PartialEq>(out: &mut Output<'_>, field: Field<'_>) {
    if field.is_absent() {
        return;
    }
    let keyed = Keyed::<T>::read(field).unwrap_or_default();
    let is_bare = |argument: &T| T::bare().as_ref() == Some(argument);
    let is_keyword = matches!(&keyed.0[..], [(DeviceType::None, argument)] if is_bare(argument));
    if is_keyword || !field.values().is_empty() {
        out.text(" ");
        out.text(field.definition().name());
    }
    if is_keyword {
        return;
    }
    out.defer(field, BARE);
    if field.values().is_empty() {
        return [KEYS, CONSTANTS].into_iter().for_each(|slot| out.defer(field, slot));
    }
    out.text("(");
    out.list(keyed.iter().filter(|entry| !is_bare(entry.1)), |out, (key, argument)| {
        argument.print(out);
        if key != DeviceType::None {
            out.text(" [#acc.device_type<");
            out.text(key.keyword());
            out.text(">]");
        }
    });
    out.text(")");
}
