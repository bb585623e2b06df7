//! A snapshot loses its Secret values as it is read, whatever way it came, so that no run ever holds them.

use super::Gate;
use crate::base::{Text, Value, map, yaml};
use crate::kubectl::Item;
use crate::scenario::snapshot::items_in;
use crate::sim::World;

/// Says whether there was anything to drop.
pub fn scrub(object: &mut Value) -> bool {
    let mut gate = Gate::default();
    if object["kind"].str() == "Secret" {
        *object = gate.objects(object);
    }
    gate.dropped > 0
}

/// The items as a List without their Secret values, if they have any.
pub fn scrubbed(text: &str, mut items: Vec<Item>) -> Option<String> {
    let dropped = items
        .iter_mut()
        .map(|item| scrub(&mut item.value))
        .filter(|dropped| *dropped)
        .count();
    (dropped > 0).then(|| {
        let objects: Value = items.into_iter().map(|item| item.value).collect();
        let list = map! { "apiVersion" => "v1", "kind" => "List", "items" => objects };
        if text.trim_start().starts_with('{') {
            list.to_indented_json() + "\n"
        } else {
            yaml::write(&list)
        }
    })
}

/// Drops the Secret values from a scenario's own copy of its snapshot.
pub fn scrub_file(world: &World, files: &mut [(Text, Text)]) {
    let is_suspect = |(name, text): &&mut (Text, Text)| {
        Some(name) == world.snapshot.as_ref() && text.contains("Secret")
    };
    for (_, text) in files.iter_mut().filter(is_suspect) {
        if let Some(clean) = items_in(text).and_then(|items| scrubbed(text, items)) {
            *text = clean.into();
        }
    }
}
