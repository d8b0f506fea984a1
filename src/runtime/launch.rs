//! What a thread is running: its place in the source, its compute region and its gang.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

use super::machine::Machine;
use super::process;
use super::report::{Count, Label, Outcome, Place};
use crate::pass::emulate::abi::UNSPECIFIED;

/// A compute region that is running, or the host's code outside any.
#[derive(Clone, Copy)]
pub(super) struct Launch {
    /// The emulated device, unless the host runs it.
    device: Option<usize>,
    pub place: Place,
    counts: [i64; 3],
    gang: i64,
}

const HOST: Launch = Launch { device: None, place: Place(None), counts: [1; 3], gang: 0 };

thread_local! {
    static PLACE: Cell<Place> = const { Cell::new(Place(None)) };
    /// The data whose host memory the runtime is using.
    static TOUCHED: Cell<Option<Label>> = const { Cell::new(None) };
    static CURRENT: Cell<Launch> = const { Cell::new(HOST) };
    /// What nested regions have interrupted. It has no destructor, as the program's own may launch.
    static OUTER: RefCell<ManuallyDrop<Vec<Launch>>> =
        const { RefCell::new(ManuallyDrop::new(Vec::new())) };
}

/// The place of the latest directive or call of the library.
pub(super) fn place() -> Place {
    PLACE.get()
}

pub(super) fn locate(place: Place) {
    PLACE.set(place);
}

pub(super) fn current() -> Launch {
    CURRENT.get()
}

/// Does `work` on the host memory of some data, so that a fault there can name it.
pub(super) fn touching<T>(label: Label, work: impl FnOnce() -> T) -> T {
    TOUCHED.set(Some(label));
    let result = work();
    TOUCHED.set(None);
    result
}

/// What to say about an invalid access, unless it is the host code's own.
pub(super) fn explain_fault() -> Option<String> {
    if let Some(Label { name, place }) = TOUCHED.get() {
        return Some(format!("{place}: {name} reaches host memory that is invalid or read-only"));
    }
    device().map(|_| format!("{}: the compute region used an invalid address", current().place))
}

/// The emulated device that the thread is running on.
pub(super) fn device() -> Option<usize> {
    CURRENT.get().device
}

/// Starts a region, and gives the number of its gangs. The host runs a region as one gang.
pub(super) fn start(machine: &mut Machine, offloads: bool, counts: [i64; 3]) -> Outcome<i64> {
    let place = place();
    let default = process::options().gangs.into();
    let counts = counts.map(|count| if count == UNSPECIFIED { default } else { count });
    let launch = match offloads && machine.current()?.is_some() {
        true => Launch { device: Some(machine.number), place, counts, gang: 0 },
        false => Launch { device: device(), place, ..HOST },
    };
    let product = |total: i64, &count: &i64| total.checked_mul(count).filter(|_| count > 0);
    let Some(gangs) = launch.counts.iter().try_fold(1, product) else {
        let [x, y, z] = counts;
        return place.stop(format_args!("cannot launch {x} by {y} by {z} gangs"));
    };
    if launch.device.is_some() {
        machine.launches += 1;
        place.trace(format_args!("launch {}", Count(gangs as usize, "gang")));
    } else {
        place.trace(format_args!("run on the host"));
    }
    OUTER.with_borrow_mut(|outer| outer.push(CURRENT.replace(launch)));
    Ok(gangs)
}

pub(super) extern "C" fn start_gang(gang: i64) {
    CURRENT.set(Launch { gang, ..CURRENT.get() });
}

pub(super) extern "C" fn finish() {
    CURRENT.set(OUTER.with_borrow_mut(|outer| outer.pop()).unwrap_or(HOST));
}

pub(super) extern "C" fn gang_count(dimension: usize) -> i64 {
    CURRENT.get().counts.get(dimension.wrapping_sub(1)).copied().unwrap_or(1)
}

pub(super) extern "C" fn gang_index(dimension: usize) -> i64 {
    let below: i64 = (1..dimension).map(|lower| gang_count(lower)).product();
    CURRENT.get().gang / below % gang_count(dimension)
}
