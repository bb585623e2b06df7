//! Any object, field by field, as kubectl describes a kind that it does not know.

use super::sheet::{Sheet, title};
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
                for item in items.iter() {
                    if item.is_map() {
                        fields(sheet, item)
                    } else {
                        sheet.line(&item.plain())
                    }
                }
            }),
            _ => sheet.value(&title(key), value),
        }
    }
}
