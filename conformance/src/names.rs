//! Gives generated names, template hashes and UIDs the same spelling in every run.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::json::text;
use crate::object::Object;
use crate::run::{Change, Run};

const HASH_LABELS: [&str; 3] = [
    "pod-template-hash",
    "controller.kubernetes.io/hash",
    "controller-revision-hash",
];
/// The API server cuts `generateName` here, to leave room for five random characters in a name of 63.
const LONGEST_PREFIX: usize = 58;

static MASKS: LazyLock<[(Regex, &str); 3]> = LazyLock::new(|| {
    [
        (
            r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)",
            "<time>",
        ),
        (r"\b10\.(96|244)\.\d+\.\d+\b", "<ip>"),
        (r"(kube-api-access-|<hash\d+>-)[a-z0-9]{5}\b", "${1}*"),
    ]
    .map(|(pattern, mask)| (Regex::new(pattern).unwrap(), mask))
});

pub struct Names {
    /// Longest first, so that a Pod's name is replaced before the hash inside it.
    spellings: Vec<(String, String)>,
}

impl Names {
    pub fn new(run: &Run) -> Self {
        let mut names = Self {
            spellings: Vec::new(),
        };
        let mut hashes: HashMap<&str, u32> = HashMap::new();
        let mut lives: HashMap<(String, Option<&str>), u32> = HashMap::new();
        let writes = run.steps.iter().flat_map(|step| &step.writes);
        for write in
            writes.filter(|write| write.change == Change::Added && write.object.is_compared())
        {
            let object = &write.object;
            if let Some((workload, hash)) = split_hash(object)
                && !names.spellings.iter().any(|(known, _)| known == hash)
            {
                let nth = hashes.entry(workload).and_modify(|n| *n += 1).or_insert(1);
                names.learn(hash, format!("<hash{nth}>"));
            }
            let prefix = generated_from(object);
            if let Some(prefix) = prefix {
                names.learn(object.name(), names.spell(prefix) + "*");
            }
            let label = format!("{}/{}", object.kind(), names.spell(object.name()));
            let life = *lives
                .entry((label.clone(), object.namespace()))
                .and_modify(|n| *n += 1)
                .or_insert(1);
            let again = if prefix.is_some() || life == 1 {
                String::new()
            } else {
                format!(" #{life}")
            };
            names.learn(object.uid(), format!("<uid {label}{again}>"));
        }
        names
    }

    fn learn(&mut self, actual: &str, spelling: String) {
        match self.spellings.iter_mut().find(|(known, _)| known == actual) {
            Some((_, earlier)) => *earlier = spelling,
            None => self.spellings.push((actual.to_owned(), spelling)),
        }
        self.spellings
            .sort_by_key(|(actual, _)| Reverse(actual.len()));
    }

    pub fn spell(&self, text: &str) -> String {
        let mut spelled = text.to_owned();
        for (actual, spelling) in self
            .spellings
            .iter()
            .filter(|(actual, _)| text.contains(actual))
        {
            spelled = spelled.replace(actual, spelling);
        }
        for (pattern, mask) in MASKS.iter() {
            spelled = pattern.replace_all(&spelled, *mask).into_owned();
        }
        spelled
    }

    /// How facts refer to an object: `Pod web-<hash1>-*`, `ConfigMap team/settings`.
    pub fn of(&self, object: &Object) -> String {
        let (kind, name) = (object.kind(), self.spell(object.name()));
        match object.namespace() {
            None | Some("" | "default") => format!("{kind} {name}"),
            Some(namespace) => format!("{kind} {namespace}/{name}"),
        }
    }
}

/// A revision's name, split before its template hash.
fn split_hash(object: &Object) -> Option<(&str, &str)> {
    if !matches!(object.kind(), "ReplicaSet" | "ControllerRevision") {
        return None;
    }
    let labels = &object["metadata"]["labels"];
    let hash = HASH_LABELS
        .iter()
        .find_map(|label| labels[label].as_str())
        .filter(|hash| !hash.is_empty())?;
    Some((object.name().strip_suffix(hash)?, hash))
}

/// The prefix of a random name. A StatefulSet's Pods carry `generateName` too, but their names are not random.
fn generated_from(object: &Object) -> Option<&str> {
    let prefix = text(&object["metadata"]["generateName"]);
    let kept: String = prefix.chars().take(LONGEST_PREFIX).collect();
    let generated = !kept.is_empty() && object.name().starts_with(&kept);
    (generated && object.controller()["kind"] != "StatefulSet").then_some(prefix)
}
