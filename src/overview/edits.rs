//! Which fields of an object kubectl changed. Only harmless values are repeated: never those of `env` or of a Secret.

use super::window::Window;
use super::words::spelled_labels;
use crate::base::{SortedSet, Value};
use crate::object::{Key, Kind, LAST_APPLIED, Object};
use crate::played::overview::Edit;

pub fn differing<'a>(before: &'a Value, after: &'a Value) -> impl Iterator<Item = &'a str> {
    let keys: SortedSet<&str> = before.keys().chain(after.keys()).collect();
    keys.into_iter().filter(|key| before[*key] != after[*key])
}

fn shown(field: &str, value: &Value) -> String {
    match field {
        "image" | "replicas" | "schedule" | "type" | "serviceAccountName" => value.plain(),
        "strategy" | "updateStrategy" => value["type"].str().into(),
        "selector" if value["matchLabels"].is_null() => spelled_labels(value),
        _ => String::new(),
    }
}

#[derive(Default)]
struct Edits(Vec<Edit>);

impl Edits {
    fn add(&mut self, field: &str, before: &Value, after: &Value) {
        let (from, to) = (shown(field, before), shown(field, after));
        let is_told = from != to && before.exists() && after.exists();
        let [from, to] = [from, to].map(|value| if is_told { value.into() } else { "".into() });
        let edit = Edit {
            field: field.into(),
            from,
            to,
        };
        if !self.0.contains(&edit) {
            self.0.push(edit);
        }
    }

    /// A Pod's spec, or any that holds one.
    fn in_spec(&mut self, before: &Value, after: &Value) {
        for field in differing(before, after) {
            let (before, after) = (&before[field], &after[field]);
            match field {
                "template" | "jobTemplate" => {
                    for field in differing(&before["metadata"], &after["metadata"]) {
                        self.add(&format!("Pod {field}"), before, after);
                    }
                    self.in_spec(&before["spec"], &after["spec"]);
                }
                "containers" | "initContainers" if has_the_same_names(before, after) => {
                    for (before, after) in before.items().iter().zip(after.items()) {
                        self.in_spec(before, after);
                    }
                }
                // It repeats serviceAccountName.
                "serviceAccount" => {}
                _ => self.add(field, before, after),
            }
        }
    }

    fn in_object(&mut self, before: &Object, after: &Object) {
        self.in_spec(before.spec(), after.spec());
        for field in
            differing(before, after).filter(|field| !["metadata", "spec", "status"].contains(field))
        {
            self.add(field, &Value::Null, &Value::Null);
        }
        if before.labels() != after.labels() {
            self.add("labels", &Value::Null, &Value::Null);
        }
        if differing(before.annotations(), after.annotations()).any(|key| key != LAST_APPLIED) {
            self.add("annotations", &Value::Null, &Value::Null);
        }
    }
}

fn has_the_same_names(before: &Value, after: &Value) -> bool {
    let [before, after] =
        [before, after].map(|containers| containers.items().iter().map(|it| &it["name"]));
    before.eq(after)
}

/// Empty for an object that is new, or gone.
pub fn of(window: &Window<'_>, key: &Key) -> Vec<Edit> {
    let mut edits = Edits::default();
    for change in window.writes.get(key).into_iter().flatten() {
        if let Some(before) = window
            .trace
            .before(change)
            .filter(|before| !before.is_stand_in())
        {
            edits.in_object(before, &change.object);
        }
    }
    let mut edits = edits.0;
    if let Some(first) = edits.iter().position(|edit| &*edit.field == "image") {
        edits[..=first].rotate_right(1);
    }
    if key.kind == Kind::SERVICE {
        for edit in &mut edits {
            edit.field = format!("Service {}", edit.field).into();
        }
    }
    edits
}
