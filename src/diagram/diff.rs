//! What a write changed, as lines of YAML.

use similar::{Algorithm, DiffTag};

use crate::base::yaml;
use crate::trace::{ChangeId, ChangeKind, Trace};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiffLine {
    Added(String),
    Removed(String),
    /// A key that a changed line lies under.
    Context(String),
}

/// The changed lines under their parent keys. resourceVersion, which every write changes, is left out.
pub fn diff(trace: &Trace, change: ChangeId) -> Vec<DiffLine> {
    let change = &trace.changes[change];
    let versions = [
        trace.before(change),
        Some(&change.object).filter(|_| change.kind != ChangeKind::Deleted),
    ];
    let [before, after] = versions.map(|version| {
        version
            .map(|object| yaml::write(object))
            .unwrap_or_default()
    });
    let [before, after] = [&before, &after].map(|text| {
        text.lines()
            .filter(|line| !line.starts_with("  resourceVersion:"))
            .collect::<Vec<_>>()
    });
    let mut lines = Vec::new();
    // The unchanged lines that lead to the present one, with their depths, and whether each is shown already.
    let mut parents: Vec<(usize, &str, bool)> = Vec::new();
    for operation in similar::capture_diff_slices(Algorithm::Myers, &before, &after) {
        let (tag, old, new) = operation.as_tag_tuple();
        let removed = before[old]
            .iter()
            .filter(|_| tag != DiffTag::Equal)
            .map(|line| (*line, Some(DiffLine::Removed((*line).into()))));
        let others = after[new].iter().map(|line| {
            (
                *line,
                (tag != DiffTag::Equal).then(|| DiffLine::Added((*line).into())),
            )
        });
        for (line, changed) in removed.chain(others) {
            let content = line.trim_start();
            // A list's items stand at the margin of its key, and still lie under it.
            let depth = (line.len() - content.len()) + usize::from(content.starts_with("- "));
            parents.retain(|(parent, ..)| *parent < depth);
            match changed {
                // What tells a changed item from its neighbours often comes after the change.
                None if ["type: ", "name: "]
                    .iter()
                    .any(|key| content.starts_with(key))
                    && parents.last().is_some_and(|(_, parent, shown)| {
                        *shown && parent.trim_start().starts_with("- ")
                    }) =>
                {
                    lines.push(DiffLine::Context(line.into()));
                }
                None => parents.push((depth, line, false)),
                Some(changed) => {
                    for (_, parent, shown) in parents.iter_mut().filter(|(.., shown)| !shown) {
                        *shown = true;
                        lines.push(DiffLine::Context((*parent).into()));
                    }
                    lines.push(changed);
                }
            }
        }
    }
    lines
}
