//! Entries of `status.conditions`.

use crate::base::{Time, Value, map};

pub fn find<'a>(status: &'a Value, kind: &str) -> &'a Value {
    status["conditions"].find("type", kind)
}

pub fn holds(status: &Value, kind: &str) -> bool {
    find(status, kind)["status"].str() == "True"
}

pub fn spelled(truth: bool) -> &'static str {
    if truth { "True" } else { "False" }
}

pub fn new(kind: &str, state: &str, reason: &str, message: &str, now: Time) -> Value {
    let given = |text: &str| Some(Value::from(text)).filter(|text| !text.is_empty());
    map! { "type" => kind, "status" => state, "reason" => given(reason), "message" => given(message), "lastTransitionTime" => now }
}

pub fn remove(status: &mut Value, kind: &str) {
    if find(status, kind).exists() {
        status["conditions"]
            .items_mut()
            .retain(|condition| condition["type"].str() != kind);
        if status["conditions"].is_empty() {
            status.remove("conditions");
        }
    }
}

/// Replaces the condition of that type where it stands. Its transition time moves only with its status.
pub fn set(status: &mut Value, mut condition: Value) {
    let conditions = status["conditions"].items_mut();
    match conditions
        .iter_mut()
        .find(|current| current["type"] == condition["type"])
    {
        Some(current) => {
            if current["status"] == condition["status"] {
                condition.set("lastTransitionTime", &current["lastTransitionTime"]);
            }
            *current = condition;
        }
        None => conditions.push(condition),
    }
}
