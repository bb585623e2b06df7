//! An object's versions, and who wrote which of its fields.

use crate::base::Value;
use crate::trace::{Actor, ChangeId, ChangeKind, EntryId, Trace};

/// The API server keeps these, whoever writes.
const BOOKKEEPING: [&str; 9] = [
    "apiVersion",
    "kind",
    "metadata.creationTimestamp",
    "metadata.generation",
    "metadata.managedFields",
    "metadata.name",
    "metadata.namespace",
    "metadata.resourceVersion",
    "metadata.uid",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    /// Counted from 1.
    pub number: usize,
    pub entry: EntryId,
    pub actor: Actor,
    pub kind: ChangeKind,
    /// The paths of what it set, changed or removed. A map or a list that came or went whole is one path.
    pub fields: Vec<String>,
}

/// The versions among the first `changes`, newest first.
pub fn versions<'a>(
    trace: &'a Trace,
    uid: &str,
    changes: usize,
) -> impl ExactSizeIterator<Item = Version> + use<'a> {
    let history = trace.history(uid);
    let version = |(position, id): (usize, &ChangeId)| {
        let (change, mut fields) = (&trace.changes[*id], Vec::new());
        if change.kind != ChangeKind::Deleted {
            differences(
                trace
                    .before(change)
                    .map_or(&Value::Null, |before| &before.value),
                &change.object,
                "",
                &mut fields,
            );
        }
        Version {
            number: position + 1,
            entry: change.entry,
            actor: trace.author(change),
            kind: change.kind,
            fields,
        }
    };
    history[..history.partition_point(|change| *change < changes)]
        .iter()
        .enumerate()
        .rev()
        .map(version)
}

/// Each writer with the fields that it wrote last, given versions newest first.
pub fn writers(versions: &[Version]) -> Vec<(Actor, Vec<&str>)> {
    let mut writers: Vec<(Actor, Vec<&str>)> = Vec::new();
    let covers = |outer: &str, field: &str| {
        field
            .strip_prefix(outer)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    };
    for version in versions {
        for field in &version.fields {
            if writers
                .iter()
                .flat_map(|(_, fields)| fields)
                .any(|later| covers(later, field))
            {
                continue;
            }
            match writers
                .iter_mut()
                .find(|(actor, _)| *actor == version.actor)
            {
                Some((_, fields)) => fields.push(field),
                None => writers.insert(0, (version.actor, vec![field])),
            }
        }
    }
    writers
}

fn differences(before: &Value, after: &Value, path: &str, found: &mut Vec<String>) {
    if before == after || BOOKKEEPING.contains(&path) {
        return;
    }
    let is_section = !path.contains('.') && (before.is_map() || after.is_map());
    if is_section || before.is_map() && after.is_map() {
        for key in after
            .keys()
            .chain(before.keys().filter(|key| after.get(key).is_none()))
        {
            let inner = match path {
                "" => key.to_owned(),
                _ if key.contains('.') => format!("{path}[{key}]"),
                _ => format!("{path}.{key}"),
            };
            differences(&before[key], &after[key], &inner, found);
        }
    } else if let Some(field) = ["type", "name"]
        .into_iter()
        .find(|field| is_keyed_by(before, field) && is_keyed_by(after, field))
    {
        let gone = before
            .items()
            .iter()
            .filter(|item| after.find(field, item[field].str()).is_null());
        for name in after
            .items()
            .iter()
            .chain(gone)
            .map(|item| item[field].str())
        {
            let (old, new, inner) = (
                before.find(field, name),
                after.find(field, name),
                format!("{path}[{name}]"),
            );
            // A condition changes as a whole.
            if field == "name" {
                differences(old, new, &inner, found)
            } else {
                found.extend((old != new).then_some(inner))
            }
        }
    } else {
        found.push(path.to_owned());
    }
}

fn is_keyed_by(list: &Value, field: &str) -> bool {
    list.is_list()
        && list
            .items()
            .iter()
            .all(|item| item[field].as_str().is_some())
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::object::{Key, Kind};
    use crate::scenario::{Runner, read};

    #[test]
    fn a_field_belongs_to_whoever_wrote_it_last() {
        let text = "steps: [kubectl create deployment web --image=a, kubectl set image deployment/web a=b]";
        let trace = Runner::new(Rc::new(read("s.yaml", text).unwrap()))
            .unwrap()
            .finish()
            .trace;
        let birth = trace
            .latest_named(&Key::new(Kind::DEPLOYMENT, "default", "web"), usize::MAX)
            .unwrap();
        let all: Vec<Version> =
            versions(&trace, &trace.changes[birth].object.uid(), usize::MAX).collect();
        let by_hand: Vec<_> = all
            .iter()
            .filter(|version| version.actor == Actor::Kubectl)
            .collect();
        assert_eq!(
            by_hand[0].fields,
            ["spec.template.spec.containers[a].image"]
        );
        let writers = writers(&all);
        let writer_of = |field: &str| {
            writers
                .iter()
                .find(|(_, fields)| fields.contains(&field))
                .map(|(actor, _)| *actor)
        };
        assert_eq!(writer_of("spec.replicas"), Some(Actor::Kubectl));
        assert_eq!(writer_of("status.readyReplicas"), Some(Actor::Deployment));
        assert_eq!(writer_of("metadata.resourceVersion"), None);
    }
}
