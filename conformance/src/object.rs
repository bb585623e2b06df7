//! A Kubernetes object of any kind.

use std::collections::BTreeSet;
use std::ops::Index;

use serde::Deserialize;
use serde_json::Value;

use crate::json::{is_set, items, text};

const UNCOMPARED_KINDS: [&str; 5] = ["Event", "Endpoints", "IPAddress", "Lease", "APIService"];
const UNCOMPARED_OBJECTS: [(&str, &str); 2] = [
    ("ServiceAccount", "default"),
    ("ConfigMap", "kube-root-ca.crt"),
];

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Object(Value);

impl TryFrom<Value> for Object {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let object = Self(value);
        let (kind, name) = (object.kind(), object.name());
        if kind.is_empty() {
            Err(format!("the object {name:?} has no kind"))
        } else if object.is_compared() && (name.is_empty() || object.uid().is_empty()) {
            Err(format!("{kind} {name:?} needs both a name and a uid"))
        } else {
            Ok(object)
        }
    }
}

impl Index<&str> for Object {
    type Output = Value;

    fn index(&self, field: &str) -> &Value {
        &self.0[field]
    }
}

impl Object {
    pub fn json(&self) -> &Value {
        &self.0
    }

    pub fn kind(&self) -> &str {
        text(&self["kind"])
    }

    pub fn name(&self) -> &str {
        text(&self["metadata"]["name"])
    }

    pub fn namespace(&self) -> Option<&str> {
        self["metadata"]["namespace"].as_str()
    }

    pub fn uid(&self) -> &str {
        text(&self["metadata"]["uid"])
    }

    pub fn is_compared(&self) -> bool {
        !UNCOMPARED_KINDS.contains(&self.kind())
            && !UNCOMPARED_OBJECTS.contains(&(self.kind(), self.name()))
    }

    pub fn owners(&self) -> &[Value] {
        items(&self["metadata"]["ownerReferences"])
    }

    pub fn owner_uids(&self) -> BTreeSet<&str> {
        self.owners()
            .iter()
            .map(|owner| text(&owner["uid"]))
            .collect()
    }

    /// The reference to the controlling owner, or null.
    pub fn controller(&self) -> &Value {
        self.owners()
            .iter()
            .find(|owner| is_set(&owner["controller"]))
            .unwrap_or(&Value::Null)
    }

    /// The status condition of that type, or null.
    pub fn condition(&self, kind: &str) -> &Value {
        items(&self["status"]["conditions"])
            .iter()
            .find(|condition| condition["type"] == kind)
            .unwrap_or(&Value::Null)
    }

    pub fn is_ready(&self) -> bool {
        self.condition("Ready")["status"] == "True"
    }

    pub fn is_terminating(&self) -> bool {
        is_set(&self["metadata"]["deletionTimestamp"])
    }
}
