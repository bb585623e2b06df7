//! Takes the values out of the Secrets in a document, however deep they lie.

use super::{Gate, signs};
use crate::base::Value;

/// What the server itself writes on a token Secret. Any other annotation may repeat a value, as last-applied does.
const HARMLESS_ANNOTATIONS: &str = "kubernetes.io/service-account.";
/// Any other field counts as values, since a wrong indentation or a typo can put them anywhere.
const HARMLESS_FIELDS: [&str; 4] = ["apiVersion", "kind", "type", "immutable"];
const HARMLESS_METADATA: [&str; 14] = [
    "name",
    "generateName",
    "namespace",
    "labels",
    "uid",
    "resourceVersion",
    "generation",
    "selfLink",
    "creationTimestamp",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
    "ownerReferences",
    "finalizers",
    "managedFields",
];

/// A reference to a Secret has its kind too, but none of these.
fn is_secret(value: &Value) -> bool {
    value["kind"].str().eq_ignore_ascii_case("Secret")
        && ["metadata", "data", "stringData"]
            .iter()
            .any(|field| value[*field].exists())
}

impl Gate {
    pub(super) fn objects(&mut self, value: &Value) -> Value {
        if is_secret(value) {
            self.secret(value)
        } else if signs::is_the_kind(value["kind"].str()) && value["items"].is_list() {
            // The items of a SecretList do not repeat their kind.
            let items: Value = value["items"]
                .items()
                .iter()
                .map(|item| self.secret(item))
                .collect();
            value.clone().with("items", items)
        } else {
            self.within(value, Self::objects)
        }
    }

    fn secret(&mut self, secret: &Value) -> Value {
        let mut screened = secret.clone();
        for (field, value) in secret.entries() {
            if &**field == "metadata" && value.is_map() {
                screened.set(field, self.metadata(value));
            } else if !HARMLESS_FIELDS.contains(&&**field) {
                screened.set(field, self.blank(value));
            }
        }
        screened
    }

    fn metadata(&mut self, metadata: &Value) -> Value {
        let mut screened = metadata.clone();
        for (field, value) in metadata.entries() {
            if &**field == "annotations" {
                let mut kept = value.entries().to_vec();
                kept.retain(|(key, text)| {
                    key.starts_with(HARMLESS_ANNOTATIONS) || !self.drops(&text.plain())
                });
                screened.set(
                    field,
                    (!kept.is_empty()).then(|| kept.into_iter().collect::<Value>()),
                );
            } else if !HARMLESS_METADATA.contains(&&**field) {
                screened.set(field, self.blank(value));
            }
        }
        screened
    }

    /// Keeps the keys, and empties every scalar.
    pub(super) fn blank(&mut self, value: &Value) -> Value {
        if value.is_map() || value.is_list() || value.is_null() {
            self.within(value, Self::blank)
        } else if self.drops(&value.plain()) {
            "".into()
        } else {
            value.clone()
        }
    }

    fn within(&mut self, value: &Value, screen: fn(&mut Self, &Value) -> Value) -> Value {
        match value {
            Value::Map(entries) => entries
                .iter()
                .map(|(key, inner)| (key.clone(), screen(self, inner)))
                .collect(),
            Value::List(items) => items.iter().map(|item| screen(self, item)).collect(),
            scalar => scalar.clone(),
        }
    }
}
