//! Messages as a SARIF 2.1.0 log, which code hosts and editors read.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::json::Array;
use super::{Class, Code, Edit, Location, Message};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// Hands `write` the text of a log of one run that found `messages`, in pieces.
pub fn sarif(messages: &[Message], write: impl FnMut(&str)) {
    let rules: IndexMap<_, _> =
        messages.iter().map(|message| (message.code.id, message.code)).collect();
    let driver = json!({
        "name": env!("CARGO_PKG_NAME"),
        "version": env!("CARGO_PKG_VERSION"),
        "rules": Value::from_iter(rules.values().copied().map(rule)),
    });
    let log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": []}],
    });
    let rule_of = |message: &Message| rules.get_index_of(message.code.id).unwrap_or_default();
    let results = messages.iter().map(|message| result(message, rule_of(message)));
    Array::within(&log).write(results, write);
}

fn rule(code: &Code) -> Value {
    json!({
        "id": code.id,
        "name": code.name,
        "shortDescription": {"text": code.rule},
        "defaultConfiguration": {"level": if code.class == Class::Error { "error" } else { "warning" }},
    })
}

fn result(message: &Message, rule_index: usize) -> Value {
    let remarks = [&message.text, &message.label].into_iter().chain(&message.notes);
    let text: Vec<_> = remarks.filter(|remark| !remark.is_empty()).map(String::as_str).collect();
    let related = message.related.iter().enumerate().map(|(id, (location, text))| {
        json!({"id": id, "message": {"text": text}, "physicalLocation": physical(location)})
    });
    let locations =
        message.location.iter().map(|location| json!({"physicalLocation": physical(location)}));
    json!({
        "ruleId": message.code.id,
        "ruleIndex": rule_index,
        "level": message.severity.spelling(),
        "message": {"text": text.join("; ")},
        "locations": Value::from_iter(locations),
        "relatedLocations": Value::from_iter(related),
        "fixes": Value::from_iter(message.fix.iter().map(fix)),
    })
}

fn fix(edit: &Edit) -> Value {
    let replacement = json!({"deletedRegion": region(&edit.location), "insertedContent": {"text": edit.replacement}});
    json!({
        "description": {"text": edit.description},
        "artifactChanges": [{"artifactLocation": {"uri": uri(&edit.location.file)}, "replacements": [replacement]}],
    })
}

fn physical(location: &Location) -> Value {
    json!({"artifactLocation": {"uri": uri(&location.file)}, "region": region(location)})
}

fn region(Location { start, end, .. }: &Location) -> Value {
    json!({"startLine": start.line, "startColumn": start.character, "endLine": end.line, "endColumn": end.character})
}

fn uri(path: &str) -> String {
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    let escaped =
        path.bytes().map(|byte| match byte.is_ascii_alphanumeric() || b"/-._~+".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        });
    std::iter::once(scheme.to_owned()).chain(escaped).collect()
}
