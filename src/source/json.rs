//! Writing long JSON documents.

use serde_json::Value;

/// The indented text of `frame`, whose last empty array is filled with `items`.
///
/// Only one item is in memory at a time, which for many is several times faster than one tree.
pub fn document(frame: &Value, items: impl IntoIterator<Item = Value>) -> String {
    let frame = format!("{frame:#}\n");
    let (before, after) = frame.split_at(frame.rfind("[]").map_or(0, |open| open + 1));
    let line = before.rsplit('\n').next().unwrap_or_default();
    let margin = &line[..line.len() - line.trim_start().len()];
    let mut text = before.to_owned();
    for item in items {
        text.extend((text.len() > before.len()).then_some(','));
        // A line break inside a string is an escape, so each real one starts a line.
        for line in serde_json::to_string_pretty(&item).unwrap_or_default().split('\n') {
            text.extend(["\n", margin, "  ", line]);
        }
    }
    if text.len() > before.len() {
        text.extend(["\n", margin]);
    }
    text + after
}

/// The indented text of an array.
pub fn array(items: impl IntoIterator<Item = Value>) -> String {
    document(&Value::Array(Vec::new()), items)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn a_document_is_written_as_the_whole_tree_would_be() {
        let items = [json!({"text": "a\n[]", "list": []}), json!([1, [2]]), json!(3)];
        for items in (0..=items.len()).map(|count| &items[..count]) {
            let frame = |items| json!({"first": [], "runs": [{"results": items}]});
            let written = super::document(&frame(&items[..0]), items.to_vec());
            assert_eq!(written, format!("{:#}\n", frame(items)));
            assert_eq!(super::array(items.to_vec()), format!("{:#}\n", json!(items)));
        }
    }
}
