//! `helm template` prints every hook of a chart, but an upgrade runs neither its tests nor what uninstalls it.

use crate::base::{Text, Value};
use crate::kubectl::{Files, objects_in};

/// Helm's events and Argo CD's phases.
pub const OF_AN_UPGRADE: &[&str] = &["pre-upgrade", "post-upgrade", "PreSync", "Sync", "PostSync"];
pub const OF_AN_INSTALL: &[&str] = &["pre-install", "post-install", "crd-install"];

fn is_idle(object: &Value, events: &[&str]) -> bool {
    let annotations = object.at("metadata.annotations");
    let lists = ["helm.sh/hook", "argocd.argoproj.io/hook"].map(|name| annotations[name].as_str());
    let mut named = lists.iter().flatten().flat_map(|list| list.split(','));
    lists.iter().any(Option::is_some) && !named.any(|event| events.contains(&event.trim()))
}

/// The files without the hooks that wait for other events, and those hooks' names. Every line keeps its number.
pub fn only_for(events: &[&str], files: &Files) -> (Files, Vec<String>) {
    let mut left_out = Vec::new();
    let mut sift = |document: &str| {
        let objects = if document.contains("/hook") {
            objects_in(document)
        } else {
            Vec::new()
        };
        match &objects[..] {
            [only] if is_idle(only, events) => {
                let name = format!("{} {}", only["kind"].str(), only.at("metadata.name").str());
                left_out.push(name);
                " # A hook that does not run now is left out here.".to_owned()
                    + &"\n".repeat(document.matches('\n').count())
            }
            _ => document.to_owned(),
        }
    };
    let sifted = |(name, text): &(Text, Text)| {
        let documents: Vec<String> = text.split("\n---").map(&mut sift).collect();
        (name.clone(), documents.join("\n---").into())
    };
    (files.iter().map(sifted).collect(), left_out)
}
