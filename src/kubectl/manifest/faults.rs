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
    let mut faults: Vec<(Position, Note)> = first_fault(text, stream).into_iter().collect();
    if faults.is_empty() {
        faults.extend(missing_names(text, stream));
    }
    let separators = missing_separators(stream);
    if separators.is_empty() {
        faults.extend(
            stream
                .repeated_keys
                .iter()
                .map(|(key, at)| (*at, Note::RepeatedKey(key.clone()))),
        );
    }
    faults.extend(
        separators
            .into_iter()
            .map(|at| (at, Note::MissingSeparator)),
    );
    faults.truncate(MAX_NOTICES / 4);
    faults
        .into_iter()
        .map(|(at, note)| Notice {
            place: Some(Place {
                file: name.clone(),
                at,
            }),
            note,
        })
        .collect()
}

/// Where a document gives both `apiVersion` and `kind` again. kubectl makes one object of the two.
fn missing_separators(stream: &Stream) -> Vec<Position> {
    let is_top_level = |at: &Position| {
        let begun = stream
            .documents
            .partition_point(|document| document.start.line <= at.line);
        stream.documents[..begun]
            .last()
            .is_some_and(|document| document.start.column == at.column)
    };
    let mut separators = Vec::new();
    let mut unpaired: Option<(&Text, Position)> = None;
    for (key, at) in &stream.repeated_keys {
        if !["apiVersion", "kind"].contains(&&**key) || !is_top_level(at) {
            continue;
        }
        match unpaired.take() {
            Some((other, start)) if other != key => separators.push(start),
            _ => unpaired = Some((key, *at)),
        }
    }
    separators
}

fn missing_names(text: &str, stream: &Stream) -> Vec<(Position, Note)> {
    // Each place costs a reading of the text.
    const MOST_PLACED: usize = 5;
    let mut faults = Vec::new();
    for (number, document) in stream.documents.iter().enumerate() {
        for item in items_of(&document.value)
            .iter()
            .filter(|item| lacks_name(&item.value))
        {
            if faults.len() == MOST_PLACED {
                return faults;
            }
            let at = yaml::locate(text, number, &format!("{}metadata.name", item.prefix));
            faults.push((
                at.unwrap_or(document.start),
                Note::Missing("metadata.name".into()),
            ));
        }
    }
    faults
}

/// A review, such as a TokenReview, is answered and not stored.
fn lacks_name(object: &Value) -> bool {
    let lacks = |field: &str| {
        object["metadata"][field].is_null() || object["metadata"][field].as_str() == Some("")
    };
    lacks("name") && lacks("generateName") && !object["kind"].str().ends_with("Review")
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
