//! Device types, which key the clauses that follow `device_type`.

use crate::source::Span;

/// What a clause can be keyed by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Device {
    /// The key of a clause that stands before any `device_type`.
    General,
    /// `*`: every type that the directive does not name.
    Star,
    /// The implementation's default type.
    Default,
    /// The host's thread.
    Host,
    /// All of the host's cores.
    Multicore,
    /// An NVIDIA GPU.
    Nvidia,
    /// An AMD GPU.
    Radeon,
}

impl Device {
    /// The types that have a name.
    pub const NAMED: [Device; 5] =
        [Self::Default, Self::Host, Self::Multicore, Self::Nvidia, Self::Radeon];

    /// How it is written in `device_type`; the general key is written nowhere.
    pub fn spelling(self) -> &'static str {
        ["", "*", "default", "host", "multicore", "nvidia", "radeon"][self as usize]
    }

    /// The type called `name`, in any letter case and with or without `acc_device_` before it.
    pub fn from_name(name: &str) -> Option<Device> {
        let name = name.to_ascii_lowercase();
        let name = name.strip_prefix("acc_device_").unwrap_or(&name);
        Self::NAMED.into_iter().find(|device| device.spelling() == name)
    }
}

/// An argument of `device_type`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeviceName {
    /// A type that accir knows.
    Known(Device, Span),
    /// A type of some other implementation, as written.
    Unknown(Box<str>, Span),
}

impl DeviceName {
    /// How it is printed.
    pub fn spelling(&self) -> &str {
        match self {
            DeviceName::Known(device, _) => device.spelling(),
            DeviceName::Unknown(text, _) => text,
        }
    }

    /// The type, if it is known.
    pub fn device(&self) -> Option<Device> {
        match self {
            DeviceName::Known(device, _) => Some(*device),
            DeviceName::Unknown(..) => None,
        }
    }

    /// Where it is written.
    pub fn span(&self) -> Span {
        let (DeviceName::Known(_, span) | DeviceName::Unknown(_, span)) = self;
        *span
    }
}

/// A set of [`Device`]s. It is empty for a group that names only unknown types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DeviceSet(u8);

impl DeviceSet {
    /// The key of clauses that stand before any `device_type`.
    pub const GENERAL: DeviceSet = DeviceSet(1 << Device::General as u8);

    /// Whether `device` is in the set.
    pub fn contains(self, device: Device) -> bool {
        self.0 & 1 << device as u8 != 0
    }

    /// Whether the set has no member.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the sets share a member.
    pub fn overlaps(self, other: DeviceSet) -> bool {
        self.0 & other.0 != 0
    }

    /// The members of either set.
    pub fn union(self, other: DeviceSet) -> DeviceSet {
        DeviceSet(self.0 | other.0)
    }

    /// The members that stand for some device type, as the general key does not beside `*`.
    pub fn reachable(self) -> impl Iterator<Item = Device> {
        self.iter().filter(move |&device| device != Device::General || !self.contains(Device::Star))
    }

    /// The members.
    pub fn iter(self) -> impl Iterator<Item = Device> {
        let all = [Device::General, Device::Star].into_iter().chain(Device::NAMED);
        all.filter(move |&device| self.contains(device))
    }
}

impl FromIterator<Device> for DeviceSet {
    fn from_iter<I: IntoIterator<Item = Device>>(devices: I) -> Self {
        DeviceSet(devices.into_iter().fold(0, |bits, device| bits | 1 << device as u8))
    }
}
