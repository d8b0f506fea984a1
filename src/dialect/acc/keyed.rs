//! Clauses that are recorded once for each device type.
//!
//! MLIR spreads such a clause over a group of operands and up to four attributes. [`Keyed`] is the
//! one value from which all of them are written, and into which they are read.

use smallvec::SmallVec;

use super::DeviceType;
use super::argument::Argument;
use crate::dialect::attribute::Encode;
use crate::dialect::field::*;
use crate::ir::{Arity, Attribute, Field, FieldDefinition, Output, Type};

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
