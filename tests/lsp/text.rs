//! The protocol's positions, worked out apart from the server.

use serde_json::{Value, json};

pub const CURSOR: char = '‸';

pub fn position(text: &str, offset: usize) -> Value {
    let before = &text[..offset];
    let last = before.rsplit('\n').next().unwrap();
    json!({ "line": before.matches('\n').count(), "character": last.encode_utf16().count() })
}

/// It panics on a place that the text lacks.
#[track_caller]
pub fn offset(text: &str, position: &Value) -> usize {
    let [line, column] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let units: Vec<u16> = text.split('\n').nth(line).unwrap().encode_utf16().collect();
    start + String::from_utf16(&units[..column]).unwrap().len()
}

#[track_caller]
pub fn slice<'t>(text: &'t str, range: &Value) -> &'t str {
    &text[offset(text, &range["start"])..offset(text, &range["end"])]
}

#[track_caller]
pub fn edited(text: &str, edits: &Value) -> String {
    let edits = list(edits).iter().map(|edit| {
        let [start, end] = ["start", "end"].map(|key| offset(text, &edit["range"][key]));
        (start, end, edit["newText"].as_str().unwrap())
    });
    let mut edits: Vec<_> = edits.collect();
    edits.sort_by_key(|edit| edit.0);
    let (mut new, mut done) = (String::new(), 0);
    for (start, end, inserted) in edits {
        new = new + &text[done..start] + inserted;
        done = end;
    }
    new + &text[done..]
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value
        .as_array()
        .unwrap_or_else(|| panic!("no list: {value}"))
}

/// One text of each item.
#[track_caller]
pub fn each(items: &Value, key: &str) -> Vec<String> {
    let texts = list(items).iter().map(|item| item[key].as_str().unwrap());
    texts.map(str::to_owned).collect()
}
