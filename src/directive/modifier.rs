//! The modifiers of data clauses.

/// A word before the colon of a data clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    /// Copy in each of the clause's directions even if the data is present.
    Always,
    /// Copy in even if the data is present.
    AlwaysIn,
    /// Copy out even if the data stays present.
    AlwaysOut,
    /// Make a copy even in shared memory.
    Capture,
    /// The region does not write the data.
    ReadOnly,
    /// Fill new device memory with zeros.
    Zero,
}

impl Modifier {
    /// Every modifier.
    pub const ALL: [Modifier; 6] =
        [Self::Always, Self::AlwaysIn, Self::AlwaysOut, Self::Capture, Self::ReadOnly, Self::Zero];

    /// How it is written.
    pub fn spelling(self) -> &'static str {
        ["always", "alwaysin", "alwaysout", "capture", "readonly", "zero"][self as usize]
    }
}

/// A set of [`Modifier`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers(u8);

impl Modifiers {
    /// The empty set.
    pub const NONE: Modifiers = Modifiers(0);

    /// Whether `modifier` is in the set.
    pub fn contains(self, modifier: Modifier) -> bool {
        self.0 & 1 << modifier as u8 != 0
    }

    /// The members, in alphabetical order.
    pub fn iter(self) -> impl Iterator<Item = Modifier> {
        Modifier::ALL.into_iter().filter(move |&modifier| self.contains(modifier))
    }
}

impl FromIterator<Modifier> for Modifiers {
    fn from_iter<I: IntoIterator<Item = Modifier>>(modifiers: I) -> Self {
        Modifiers(modifiers.into_iter().fold(0, |bits, modifier| bits | 1 << modifier as u8))
    }
}
