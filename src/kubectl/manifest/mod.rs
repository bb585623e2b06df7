//! From `-f` to objects, each of which remembers where it was written.

mod autoscaler;
mod documents;
mod faults;
pub mod syntax;

pub use autoscaler::upgrade as upgrade_autoscaler;
pub use documents::{Item, items_of, objects_in, read as read_documents};
pub use faults::faults_in;

use super::call::Call;
use super::failure::{Failure, Fallible, fail};
use super::shell::fill_in;
use super::terminal::Terminal;
use crate::apiserver::{ApiError, Strictness, decode};
use crate::base::suggest::closest;
use crate::base::yaml::{self, Position};
use crate::base::{Sort, Text, Value, map};
use crate::object::schema::Shape;
use crate::object::{Kind, Object, successor_of};
use crate::trace::{Gap, Note, Notice, Place};

#[derive(Clone)]
pub struct Source {
    /// As kubectl's messages name it.
    pub name: Text,
    text: Text,
    document: usize,
    /// The path of an item within a List, such as `items[2].`.
    prefix: String,
}

pub type Loaded = Fallible<(Object, Source)>;

impl Source {
    pub fn point_at(&self, terminal: &Terminal, path: &str, note: Note) {
        if !terminal.takes_notices() {
            return;
        }
        let path = format!("{}{path}", self.prefix);
        let note = match note {
            Note::QuoteIt(read) => {
                Note::QuoteIt(yaml::written_at(&self.text, self.document, &path).map_or(read, Text::from))
            }
            other => other,
        };
        let at = yaml::locate(&self.text, self.document, &path).unwrap_or(Position::START);
        terminal.notify(Notice { place: Some(Place { file: plain_name(&self.name).into(), at }), note });
    }

    /// Turns what the server says of fields into notices at those fields.
    pub fn explain(&self, terminal: &Terminal, mut error: Box<ApiError>) -> Box<ApiError> {
        if error.hints.is_empty() {
            for cause in &error.causes {
                self.point_at(terminal, &cause.path, Note::Refused(cause.to_string().into()));
            }
        }
        error.hints.drain(..).for_each(|(path, note)| self.point_at(terminal, &path, note));
        error
    }

    /// The same, and names the file in the message. `doing` is such as `creating`.
    pub fn blame(&self, terminal: &Terminal, doing: &str, error: Box<ApiError>) -> Box<ApiError> {
        let mut error = self.explain(terminal, error);
        error.message = format!("error when {doing} {:?}: {error}", self.name);
        error
    }
}

fn plain_name(path: &str) -> &str {
    path.trim_start_matches("./").trim_start_matches(".\\")
}

fn missing(terminal: &Terminal, path: &str) -> Failure {
    if let Some(near) = closest(path, terminal.files.iter().map(|(name, _)| &**name)) {
        terminal.notify(Note::DidYouMean(near.into()));
    }
    Failure::Client(format!("the path {path:?} does not exist"))
}

pub async fn read_file(terminal: &Terminal, path: &str) -> Fallible<Text> {
    let found = terminal.files.iter().find(|(name, _)| **name == *plain_name(path));
    let (name, text) = found.ok_or_else(|| missing(terminal, path))?;
    // In a snapshot, `$(kubectl …)` is part of some container's script.
    let is_snapshot = terminal.api.borrow().trace.snapshot.file == *name;
    Ok(if is_snapshot { text.clone() } else { fill_in(terminal, text).await })
}

/// The files that a path stands for: itself, a folder's manifests, or those that a `*` matches.
fn files_at(call: &Call<'_>, path: &str) -> Fallible<Vec<Text>> {
    if path.starts_with("http://") || path.starts_with("https://") {
        return Err(Gap::Flag("--filename=URL".into()).into());
    }
    let wanted = plain_name(path);
    let mut names: Vec<Text> = call.files.iter().map(|(name, _)| name.clone()).collect();
    if path == "-" || names.iter().any(|name| **name == *wanted) {
        return Ok(vec![path.into()]);
    }
    let folder = if matches!(wanted, "" | ".") { String::new() } else { format!("{}/", wanted.trim_end_matches('/')) };
    names.retain(|name| match wanted.split_once('*') {
        Some((start, end)) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end) && !rest.contains('/')),
        None => {
            name.strip_prefix(&folder).is_some_and(|rest| !rest.contains('/') || call.flags.is_on("recursive"))
                && [".json", ".yaml", ".yml"].iter().any(|extension| name.ends_with(extension))
        }
    });
    names.order();
    match (names.is_empty(), folder.is_empty()) {
        (true, true) => fail!("error reading [{path}]: recognized file extensions are [.json .yaml .yml]"),
        (true, false) => Err(missing(call, path)),
        (false, _) => Ok(names),
    }
}

/// Everything that the `-f` flags name, in order. A path that does not exist fails the whole command.
pub async fn load(call: &Call<'_>) -> Fallible<Vec<Loaded>> {
    let mut names = Vec::new();
    for path in call.flags.list("filename") {
        names.extend(files_at(call, path)?);
    }
    let mut loaded = Vec::new();
    for name in names {
        let (name, text) = match &*name {
            "-" => ("STDIN".into(), call.stdin.clone()),
            path => (name.clone(), read_file(call, path).await?),
        };
        if let Err(failure) = load_text(call, &name, &text, &mut loaded) {
            loaded.push(Err(failure));
        }
    }
    let selector = call.label_selector()?;
    loaded.retain(|loaded| loaded.as_ref().map_or(true, |(object, _)| selector.matches(object.labels())));
    Ok(loaded)
}

/// An error ends the file; the documents before it still count.
fn load_text(call: &Call<'_>, name: &Text, text: &Text, loaded: &mut Vec<Loaded>) -> Fallible {
    let stream = documents::read(text);
    faults::of_stream(&plain_name(name).into(), text, &stream).into_iter().for_each(|fault| call.notify(fault));
    for (document, value) in stream.documents.iter().map(|document| &document.value).enumerate() {
        for Item { value, prefix } in items_of(value) {
            if let Some(lack) = documents::lack_of(&value).filter(|_| call.strictness == Strictness::Strict) {
                fail!(
                    "error validating {name:?}: error validating data: {lack}; \
                     if you choose to ignore these errors, turn validation off with --validate=false"
                );
            }
            let source = Source { name: name.clone(), text: text.clone(), document, prefix };
            loaded.push(identify(call, value, &source).map(|object| (object, source)));
        }
    }
    match stream.error {
        Some(error) => fail!("error parsing {name}: {}", syntax::file_fault(text, &error)),
        None => Ok(()),
    }
}

fn identify(call: &Call<'_>, mut value: Value, source: &Source) -> Fallible<Object> {
    let file = &source.name;
    if value["kind"].str().is_empty() {
        fail!("unable to decode {file:?}: Object 'Kind' is missing in '{}'", value.to_json());
    }
    let any_kind = Shape::of(&map! { "apiVersion" => "v1", "kind" => "ConfigMap" });
    if let Err(misfit) = decode(&map! { "metadata" => &value["metadata"] }, any_kind) {
        let notes = [Note::Refused(misfit.message.as_str().into())].into_iter().chain(misfit.hint);
        notes.for_each(|note| source.point_at(call, &misfit.path, note));
        fail!("unable to decode {file:?}: {}", misfit.message);
    }
    let kind = call.api.borrow().store().kind_of(value["apiVersion"].str(), value["kind"].str());
    let kind = kind.ok_or_else(|| unmapped(call, &value, source))?;
    if kind == Kind::AUTOSCALER {
        autoscaler::upgrade(&mut value);
    } else if kind.is_custom() {
        value.set("apiVersion", kind.api_version());
    }
    let mut object = Object { kind, value };
    if !kind.is_namespaced() {
        object["metadata"].remove("namespace");
        return Ok(object);
    }
    object["metadata"].default_to("namespace", call.namespace());
    match (object.namespace(), call.given_namespace()) {
        (own, Some(given)) if own != given => fail!(
            "the namespace from the provided object {own:?} does not match the namespace {given:?}. \
             You must pass '--namespace={own}' to perform this operation."
        ),
        _ => Ok(object),
    }
}

fn unmapped(call: &Call<'_>, value: &Value, source: &Source) -> Failure {
    let (kind, version) = (value["kind"].str(), value["apiVersion"].str());
    let why = format!("no matches for kind {kind:?} in version {version:?}");
    let (path, hint) = match successor_of(kind) {
        Some(api_version) => {
            ("apiVersion", Some(Note::Successor { kind: kind.into(), api_version: api_version.into() }))
        }
        None => {
            ("kind", closest(kind, call.kinds().into_iter().map(Kind::name)).map(|near| Note::DidYouMean(near.into())))
        }
    };
    [Note::Refused(why.as_str().into())].into_iter().chain(hint).for_each(|note| source.point_at(call, path, note));
    if !source.prefix.is_empty() {
        return Failure::Verbatim(format!("unable to recognize {why}"));
    }
    Failure::Client(format!(
        "resource mapping not found for name: {:?} namespace: {:?} from {:?}: {why}\nensure CRDs are installed first",
        value.at("metadata.name").str(),
        value.at("metadata.namespace").str(),
        source.name
    ))
}
