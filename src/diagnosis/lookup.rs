//! Finds the object that a question names.

use super::scene::Scene;
use crate::object::{Collection, Key, Kind, Object};
use crate::scenario::Played;

/// The objects that `TYPE/NAME` may mean at the end of a run: the one in the namespace that is given, or else in
/// `default`, or else those in any. None if there is no such type.
pub fn find<'a>(
    played: &'a Played,
    typed: &str,
    name: &str,
    namespace: Option<&str>,
) -> Option<Vec<&'a Object>> {
    let scene = Scene {
        trace: &played.trace,
        changes: played.trace.changes.len(),
    };
    let mut definitions = Collection::default();
    scene
        .all(Kind::DEFINITION)
        .for_each(|definition| drop(definitions.insert(definition.clone())));
    let kind = definitions.kind_typed(typed)?;
    Some(
        match scene.get(&Key::new(kind, namespace.unwrap_or("default"), name)) {
            Some(object) => vec![object],
            None => scene
                .all(kind)
                .filter(|object| namespace.is_none() && object.name() == name)
                .collect(),
        },
    )
}
