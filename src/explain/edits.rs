//! Names the field that a write changed, where no `Effect` says more.

use super::tr;
use crate::base::{Language, Value};
use crate::object::{LAST_APPLIED, Object};

/// These change along with every write.
const BOOKKEEPING: [&str; 5] = [
    "resourceVersion",
    "generation",
    "managedFields",
    "status",
    LAST_APPLIED,
];
const LONGEST_VALUE: usize = 40;

pub struct Edit<'a> {
    path: Vec<&'a str>,
    value: &'a Value,
}

impl<'a> Edit<'a> {
    /// None unless exactly one field differs. A list counts as one field.
    pub fn between(before: &'a Object, after: &'a Object) -> Option<Self> {
        let mut edits = Vec::new();
        collect(&mut Vec::new(), before, after, &mut edits);
        edits.pop().filter(|_| edits.is_empty())
    }

    /// In as few words as an arrow has room for.
    pub fn field(&self, l: Language) -> String {
        let last = self
            .path
            .last()
            .and_then(|key| key.rsplit('/').next())
            .unwrap_or_default();
        match self.path[..] {
            ["metadata", "labels", _] => tr!(l, "label {last}", "标签 {last}"),
            _ => last.into(),
        }
    }

    fn subject(&self, l: Language) -> String {
        match self.path[..] {
            ["metadata", "labels", key] => tr!(l, "the label {key}", "标签 {key}"),
            ["metadata", "annotations", key] => tr!(l, "the annotation {key}", "注解 {key}"),
            _ => self.path.join("."),
        }
    }

    pub fn sentence(&self, l: Language, who: &str, it: &str) -> String {
        let (path, value) = (
            self.subject(l),
            self.value
                .as_str()
                .map_or_else(|| self.value.to_json(), Into::into),
        );
        let is_secret = it.starts_with("Secret ");
        if !self.value.exists() {
            tr!(
                l,
                "{who} removes {path} from {it}.",
                "{who}删去 {it} 的 {path}。"
            )
        } else if is_secret
            || self.value.is_list()
            || value.is_empty()
            || value.len() > LONGEST_VALUE
        {
            tr!(
                l,
                "{who} changes {path} of {it}.",
                "{who}修改 {it} 的 {path}。"
            )
        } else {
            tr!(
                l,
                "{who} sets {path} of {it} to {value}.",
                "{who}把 {it} 的 {path} 设为 {value}。"
            )
        }
    }
}

fn collect<'a>(path: &mut Vec<&'a str>, old: &'a Value, new: &'a Value, edits: &mut Vec<Edit<'a>>) {
    if old == new || edits.len() > 1 {
        return;
    }
    // A map that goes as a whole is one edit, except those whose keys are the fields that people think of.
    let is_open =
        new.is_map() || old.is_map() && matches!(path.last(), Some(&"labels" | &"annotations"));
    if !is_open {
        return edits.push(Edit {
            path: path.clone(),
            value: new,
        });
    }
    let removed = old.keys().filter(|key| new.get(key).is_none());
    for key in new
        .keys()
        .chain(removed)
        .filter(|key| !BOOKKEEPING.contains(key))
    {
        path.push(key);
        collect(path, &old[key], &new[key], edits);
        path.pop();
    }
}
