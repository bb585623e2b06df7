//! A manifest's text as documents, and those as objects.

use std::borrow::Cow;

use crate::base::Value;
use crate::base::yaml::{self, Document, Position, Stream};
use crate::kubectl::shell::substitutions_in;

pub struct Item {
    pub value: Value,
    /// Where it stands in its document, such as `items[2].`.
    pub prefix: String,
}

/// JSON is tried first, because it allows what YAML does not: tabs, and one object after another.
pub fn read(text: &str) -> Stream {
    let body = yaml::without_byte_order_mark(text);
    if body.trim_start().starts_with('{')
        && let Ok(values) = serde_json::Deserializer::from_str(body)
            .into_iter()
            .collect::<Result<Vec<Value>, _>>()
    {
        let documents = values
            .into_iter()
            .map(|value| Document {
                value,
                start: Position::START,
            })
            .collect();
        return Stream {
            documents,
            ..Stream::default()
        };
    }
    yaml::read(text)
}

/// Before a run, each `$(kubectl …)` reads as a word of the same length.
pub fn with_placeholders(text: &str) -> Cow<'_, str> {
    let mut masked = Cow::Borrowed(text);
    for range in substitutions_in(text) {
        masked
            .to_mut()
            .replace_range(range.clone(), &"x".repeat(range.len()));
    }
    masked
}

/// The document itself, or a List's items.
pub fn items_of(document: &Value) -> Vec<Item> {
    let mut items = Vec::new();
    flatten(document.clone(), String::new(), &mut items);
    items
}

fn flatten(value: Value, prefix: String, into: &mut Vec<Item>) {
    let kind = value["kind"].str();
    match kind
        .strip_suffix("List")
        .filter(|_| value["items"].is_list() || kind == "List")
    {
        None if value.is_null() => {}
        None => into.push(Item { value, prefix }),
        Some(kind) => {
            for (index, mut item) in value["items"].items().iter().cloned().enumerate() {
                // The items of a typed list, such as a RoleList, need not repeat their kind.
                if !kind.is_empty() && item.is_map() && item["kind"].is_null() {
                    item.set("kind", kind);
                    item.default_to("apiVersion", &value["apiVersion"]);
                }
                flatten(item, format!("{prefix}items[{index}]."), into);
            }
        }
    }
}

/// Why a value is no object at all, in kubectl's words.
pub fn lack_of(value: &Value) -> Option<String> {
    if !value.is_map() {
        return Some("invalid object to validate".into());
    }
    let lack = |field: &str| match &value[field] {
        Value::Str(text) if !text.is_empty() => None,
        Value::Str(_) | Value::Null => Some(format!("{field} not set")),
        _ => Some(format!("{field} isn't string type")),
    };
    match (lack("apiVersion"), lack("kind")) {
        (Some(first), Some(second)) => Some(format!("[{first}, {second}]")),
        (first, second) => first.or(second),
    }
}

/// The objects in a manifest's text, Lists flattened, as far as it can be read.
pub fn objects_in(text: &str) -> Vec<Value> {
    let stream = read(&with_placeholders(text));
    let items = stream
        .documents
        .iter()
        .flat_map(|document| items_of(&document.value));
    items
        .map(|item| item.value)
        .filter(|value| lack_of(value).is_none())
        .collect()
}
