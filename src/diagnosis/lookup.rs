//! Finds the object that a question names.

use super::index::Index;
use super::scene::Scene;
use crate::object::{Collection, Key, Kind, Object};
use crate::played::Played;

/// The objects that `TYPE/NAME` may mean at the end of a run: the one in the namespace that is given, or else in
/// `default`, or else those in any. None if there is no such type.
pub fn find(
    played: &Played,
    typed: &str,
    name: &str,
    namespace: Option<&str>,
) -> Option<Vec<Object>> {
    let index = Index::default();
    let scene = Scene::new(played, played.trace.entries.len(), &index);
    let mut definitions = Collection::default();
    scene
        .all(Kind::CRD)
        .for_each(|definition| drop(definitions.insert(definition.clone())));
    let kind = definitions.kind_typed(typed)?;
    Some(
        match scene.get(&Key::new(kind, namespace.unwrap_or("default"), name)) {
            Some(object) => vec![object.clone()],
            None => scene
                .all(kind)
                .filter(|object| namespace.is_none() && object.name() == name)
                .cloned()
                .collect(),
        },
    )
}
