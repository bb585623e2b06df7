//! Any object, field by field, as kubectl describes a kind that it does not know.

use super::sheet::Sheet;
use crate::base::Value;
use crate::object::Object;

pub fn object(sheet: &mut Sheet, object: &Object) {
    sheet.field("Name", object.name());
    sheet.field("Namespace", object.namespace());
    sheet.labels_and_annotations(object.meta());
    let mut rest = object.value.clone();
    for shown_above in ["name", "namespace", "labels", "annotations"] {
        rest["metadata"].remove(shown_above);
    }
    fields(sheet, &rest);
}

pub fn fields(sheet: &mut Sheet, map: &Value) {
    for (key, value) in map.entries() {
        match value {
            Value::Map(_) => sheet.section(&title(key), |sheet| fields(sheet, value)),
            Value::List(items) => sheet.section(&title(key), |sheet| {
                items
                    .iter()
                    .for_each(|item| if item.is_map() { fields(sheet, item) } else { sheet.line(&item.plain()) });
            }),
            _ => sheet.value(&title(key), value),
        }
    }
}

/// `apiVersion` gives `API Version`. A key that is not a plain word stays as it is.
pub fn title(key: &str) -> String {
    if !key.chars().all(|character| character.is_ascii_alphabetic()) {
        return key.to_owned();
    }
    let word = |letters: &[u8]| match String::from_utf8_lossy(letters).to_ascii_uppercase() {
        upper if ["API", "URL", "UID", "GUID"].contains(&upper.as_str()) => upper,
        upper => format!("{}{}", &upper[..1], String::from_utf8_lossy(&letters[1..])),
    };
    let words = key.as_bytes().chunk_by(|before, after| !(before.is_ascii_lowercase() && after.is_ascii_uppercase()));
    words.map(word).collect::<Vec<_>>().join(" ")
}
