//! What the runtime has to say: the trace, its totals, and why a program is stopped.

use std::ffi::CStr;
use std::fmt::{self, Arguments, Display};

use super::process;

/// Why the program cannot go on.
pub(super) struct Stop(pub String);

pub(super) type Outcome<T = ()> = Result<T, Stop>;

/// Some data, and the place in the source that names it.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub name: Name,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub(super) enum Name {
    /// A clause's argument.
    Variable(&'static CStr),
    /// The argument of this routine of the library.
    Routine(&'static str),
}

/// `file:line`, if it is known.
#[derive(Clone, Copy, Default)]
pub(super) struct Place(pub Option<&'static CStr>);

impl Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name::Variable(name) => write!(formatter, "`{}`", name.to_string_lossy()),
            Name::Routine(name) => write!(formatter, "the data of `{name}`"),
        }
    }
}

impl Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.unwrap_or(c"(unknown place)").to_string_lossy())
    }
}

impl Place {
    pub fn stop<T>(self, why: Arguments<'_>) -> Outcome<T> {
        Err(Stop(format!("{self}: {why}")))
    }

    pub fn trace(self, event: Arguments<'_>) {
        if let Some(trace) = process::options().trace {
            trace(&format!("{self}: {event}"));
        }
    }
}

impl Label {
    /// Stops the program with a sentence whose subject is the data.
    pub fn stop<T>(self, predicate: impl Display) -> Outcome<T> {
        self.place.stop(format_args!("{} {predicate}", self.name))
    }
}

/// A number of things, such as `1 byte` or `2 bytes`.
pub(super) struct Count(pub usize, pub &'static str);

impl Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}

/// Something that happens to a number of bytes.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Allocate,
    Upload,
    Download,
    DeviceCopy,
    Free,
}

impl Event {
    const ALL: [Event; 5] =
        [Event::Allocate, Event::Upload, Event::Download, Event::DeviceCopy, Event::Free];

    /// The verb, and the noun that counts it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Event::Allocate => ("allocate", "allocation"),
            Event::Upload => ("upload", "upload"),
            Event::Download => ("download", "download"),
            Event::DeviceCopy => ("copy between device buffers", "device transfer"),
            Event::Free => ("free", "release"),
        }
    }
}

/// How often each [`Event`] has happened, and to how many bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals([(usize, usize); Event::ALL.len()]);

impl Totals {
    pub fn record(&mut self, event: Event, label: Label, bytes: usize) {
        let total = &mut self.0[event as usize];
        *total = (total.0 + 1, total.1 + bytes);
        let verb = event.words().0;
        let name = label.name;
        label.place.trace(format_args!("{verb} {name}, {}", Count(bytes, "byte")));
    }

    /// The last line of a trace, for all devices together.
    pub fn summary(devices: &[Totals], launches: usize) -> String {
        let mut text = format!("total: {launches} launch{}", if launches == 1 { "" } else { "es" });
        for event in Event::ALL {
            let each = devices.iter().map(|totals| totals.0[event as usize]);
            let (times, bytes) = each.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
            if times > 0 || !matches!(event, Event::DeviceCopy) {
                text += &format!(", {} ({})", Count(times, event.words().1), Count(bytes, "byte"));
            }
        }
        text
    }
}
