//! The report as JSON.

use serde_json::{Value, json};

use super::{Data, Entry, Schedule, Size};
use crate::directive::Device;

impl Entry {
    /// The entry as a JSON object.
    pub fn to_json(&self) -> Value {
        json!({
            "directive": self.kind.spelling(),
            "text": self.text,
            "location": self.location.to_json(),
            "function": self.function,
            "data": Value::from_iter(self.data.iter().map(data)),
            "copied_in": size(&self.copied_in()),
            "copied_out": size(&self.copied_out()),
            "schedules": Value::from_iter(self.schedules.iter().map(schedule)),
        })
    }
}

fn data(data: &Data) -> Value {
    json!({
        "name": data.name,
        "clause": data.clause.spelling(),
        "operator": data.operator,
        "copies_in": data.copies_in,
        "copies_out": data.copies_out,
        "size": data.size.as_ref().map(size),
        "implicit": data.is_implicit,
        "reason": data.reason,
    })
}

fn size(size: &Size) -> Value {
    json!({"bytes": size.bytes(), "expression": size.to_string()})
}

fn schedule(schedule: &Schedule) -> Value {
    json!({
        "device_type": (schedule.device != Device::General).then(|| schedule.device.spelling()),
        "mode": schedule.mode.map(|mode| mode.name().spelling()),
        "mode_reason": schedule.mode_reason,
        "clauses": schedule.clauses,
    })
}
