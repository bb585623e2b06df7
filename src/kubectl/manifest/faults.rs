//! Why a text is not a manifest, and where.

use super::documents::{items_of, lack_of, read, with_placeholders};
use crate::base::yaml::{self, Failure, Position, Stream, YamlError, find_mistake};
use crate::base::{Text, Value};
use crate::kubectl::terminal::MAX_NOTICES;
use crate::trace::{Limit, Note, Notice, Place};

/// What is wrong with a file before anything runs.
pub fn faults_in(name: &Text, text: &str) -> Vec<Notice> {
    let text = with_placeholders(text);
    of_stream(name, &text, &read(&text))
}

pub fn of_stream(name: &Text, text: &str, stream: &Stream) -> Vec<Notice> {
    let repeated = stream
        .repeated_keys
        .iter()
        .take(MAX_NOTICES / 4)
        .map(|(key, at)| (*at, Note::RepeatedKey(key.clone())));
    let faults = first_fault(text, stream).into_iter().chain(repeated);
    faults
        .map(|(at, note)| Notice {
            place: Some(Place {
                file: name.clone(),
                at,
            }),
            note,
        })
        .collect()
}

fn first_fault(text: &str, stream: &Stream) -> Option<(Position, Note)> {
    let named_cause = || find_mistake(text).map(|(at, mistake)| (at, Note::Mistake(mistake)));
    for document in &stream.documents {
        if is_kustomization(&document.value) {
            return Some((document.start, Note::Kustomization));
        }
        if items_of(&document.value)
            .iter()
            .any(|item| lack_of(&item.value).is_some())
        {
            return named_cause().or(Some((document.start, Note::NotAManifest)));
        }
    }
    let Some(YamlError { at, failure, .. }) = &stream.error else {
        return stream
            .documents
            .iter()
            .all(|document| document.value.is_null())
            .then_some((Position::START, Note::Empty));
    };
    match failure {
        Failure::TooDeep => Some((*at, Note::Limit(Limit::Nesting(yaml::MAX_DEPTH)))),
        Failure::TooManyAliases => Some((*at, Note::Limit(Limit::AliasBytes(yaml::MAX_EXPANSION)))),
        Failure::Syntax(message) => named_cause()
            .filter(|(cause, _)| cause.line <= at.line)
            .or_else(|| Some((*at, Note::Syntax(message.as_str().into())))),
    }
}

fn is_kustomization(document: &Value) -> bool {
    let lists_files = || {
        ["resources", "bases", "patches", "configMapGenerator"]
            .iter()
            .any(|key| document[*key].is_list())
    };
    document["apiVersion"]
        .str()
        .starts_with("kustomize.config.k8s.io/")
        || document["kind"].str() == "Kustomization" && document["spec"].is_null()
        || document["kind"].is_null() && lists_files()
}
