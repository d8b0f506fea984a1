//! Writing long JSON documents a piece at a time, which is several times faster than from one tree.

use serde_json::Value;

/// Makes the indented text of a document with one long array, as the items come.
pub struct Array {
    /// The text up to the array's first item, until that has come.
    opening: Option<String>,
    /// The indentation of the array's brackets.
    margin: String,
    closing: String,
}

impl Default for Array {
    /// A document that is only the array.
    fn default() -> Array {
        Array::within(&Value::Array(Vec::new()))
    }
}

impl Array {
    /// The last empty array of `frame`.
    pub fn within(frame: &Value) -> Array {
        let frame = format!("{frame:#}\n");
        let (opening, closing) = frame.split_at(frame.rfind("[]").map_or(0, |open| open + 1));
        let line = opening.rsplit('\n').next().unwrap_or_default();
        let margin = &line[..line.len() - line.trim_start().len()];
        Array { opening: Some(opening.into()), margin: margin.into(), closing: closing.into() }
    }

    /// The text that adds `item`.
    pub fn item(&mut self, item: &Value) -> String {
        let mut text = self.opening.take().unwrap_or_else(|| ",".into());
        // A line break inside a string is an escape, so each real one starts a line.
        for line in serde_json::to_string_pretty(item).unwrap_or_default().split('\n') {
            text.extend(["\n", &self.margin, "  ", line]);
        }
        text
    }

    /// The text that ends the document.
    pub fn end(self) -> String {
        self.opening.unwrap_or_else(|| format!("\n{}", self.margin)) + &self.closing
    }

    /// Hands the whole document to `write`, in pieces.
    pub fn write(mut self, items: impl IntoIterator<Item = Value>, mut write: impl FnMut(&str)) {
        items.into_iter().for_each(|item| write(&self.item(&item)));
        write(&self.end());
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::Array;

    #[test]
    fn a_document_is_written_as_the_whole_tree_would_be() {
        let items = [json!({"text": "a\n[]", "list": []}), json!([1, [2]]), json!(3)];
        let frames: [fn(&[Value]) -> Value; 2] =
            [|items| json!(items), |items| json!({"first": [], "runs": [{"results": items}]})];
        for frame in frames {
            for items in (0..=items.len()).map(|count| &items[..count]) {
                let mut text = String::new();
                Array::within(&frame(&[])).write(items.to_vec(), |piece| text += piece);
                assert_eq!(text, format!("{:#}\n", frame(items)));
            }
        }
    }
}
