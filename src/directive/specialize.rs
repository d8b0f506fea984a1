//! Which of a directive's clauses hold on one device type.

use super::{Clause, ClauseName, ClauseSet, Device, DeviceSet, Directive};

impl Directive {
    /// The clauses that hold on `device`.
    ///
    /// Those of the groups that name it hold, or else those of the `*` group. So does each general
    /// clause, unless the group has one of the same name or one that excludes it.
    pub fn clauses_for(&self, device: Device) -> impl Iterator<Item = &Clause> {
        let is_named = self.clauses.iter().any(|clause| clause.devices.contains(device));
        let key = if is_named || device == Device::General { device } else { Device::Star };
        let in_group = move |clause: &Clause| {
            clause.devices != DeviceSet::GENERAL && clause.devices.contains(key)
        };
        let overridden = self
            .clauses
            .iter()
            .filter(|clause| in_group(clause))
            .fold(ClauseSet::default(), |set, clause| {
                set.and(&[clause.name()]).union(self.kind.excluded_by(clause.name()))
            });
        self.clauses.iter().filter(move |clause| match clause.devices {
            DeviceSet::GENERAL => !overridden.contains(clause.name()),
            _ => in_group(clause) && clause.name() != ClauseName::DeviceType,
        })
    }

    /// The general key, and each device type that a group names.
    pub fn devices(&self) -> DeviceSet {
        let keys = self.clauses.iter().flat_map(|clause| clause.devices.iter());
        keys.chain([Device::General]).collect()
    }

    /// Keeps only the clauses that hold on `device`, and makes them general.
    pub fn specialize(&mut self, device: Device) {
        let general = |clause: &Clause| Clause { devices: DeviceSet::GENERAL, ..clause.clone() };
        self.clauses = self.clauses_for(device).map(general).collect();
    }
}
