//! From `-f` to objects, each of which remembers where it was written.

mod documents;
mod faults;
mod files;
mod owners;
mod source;
pub mod syntax;

pub use documents::{Item, items_of, objects_in, read as read_documents};
pub use faults::faults_in;
use files::files_at;
pub use files::{is_within, plain_name, read_file};
pub use owners::with_owner_uids;
pub use source::Source;

use super::call::Call;
use super::failure::{Failure, Fallible, fail};
use crate::apiserver::{Strictness, decode};
use crate::base::suggest::closest;
use crate::base::{Text, Value, map};
use crate::object::schema::Shape;
use crate::object::{Kind, Object, successor_of};
use crate::trace::Note;

pub type Loaded = Fallible<(Object, Source)>;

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
    loaded.retain(|loaded| {
        loaded
            .as_ref()
            .map_or(true, |(object, _)| selector.matches(object.labels()))
    });
    Ok(loaded)
}

/// The same, with what cannot be read saved as failures for the end.
pub async fn load_readable(call: &Call<'_>) -> Fallible<Vec<(Object, Source)>> {
    Ok(load(call)
        .await?
        .into_iter()
        .filter_map(|loaded| call.go_on(loaded))
        .collect())
}

/// An error ends the file; the documents before it still count.
fn load_text(call: &Call<'_>, name: &Text, text: &Text, loaded: &mut Vec<Loaded>) -> Fallible {
    let stream = documents::read(text);
    faults::of_stream(&plain_name(name).into(), text, &stream)
        .into_iter()
        .for_each(|fault| call.notify(fault));
    for (document, value) in stream
        .documents
        .iter()
        .map(|document| &document.value)
        .enumerate()
    {
        for Item { value, prefix } in items_of(value) {
            if let Some(lack) =
                documents::lack_of(&value).filter(|_| call.strictness == Strictness::Strict)
            {
                fail!(
                    "error validating {name:?}: error validating data: {lack}; \
                     if you choose to ignore these errors, turn validation off with --validate=false"
                );
            }
            let source = Source {
                name: name.clone(),
                text: text.clone(),
                document,
                prefix,
            };
            loaded.push(identify(call, value, &source).map(|object| (object, source)));
        }
    }
    match stream.error {
        Some(error) => fail!("error parsing {name}: {}", syntax::file_fault(text, &error)),
        None => Ok(()),
    }
}

fn identify(call: &Call<'_>, value: Value, source: &Source) -> Fallible<Object> {
    let file = &source.name;
    if value["kind"].str().is_empty() {
        fail!(
            "unable to decode {file:?}: Object 'Kind' is missing in '{}'",
            value.to_json()
        );
    }
    // Every kind has the same metadata.
    let any_kind = Shape::of(&map! { "apiVersion" => "v1", "kind" => "ConfigMap" });
    if let Err(misfit) = decode(&map! { "metadata" => &value["metadata"] }, any_kind) {
        let notes = [Note::Refused(misfit.message.as_str().into())]
            .into_iter()
            .chain(misfit.hint);
        notes.for_each(|note| source.point_at(call, &misfit.path, note));
        fail!("unable to decode {file:?}: {}", misfit.message);
    }
    let kind =
        call.discover(|served| served.kind_of(value["apiVersion"].str(), value["kind"].str()));
    let kind = kind.ok_or_else(|| unmapped(call, &value, source))?;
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
        Some(api_version) => (
            "apiVersion",
            Some(Note::Successor {
                kind: kind.into(),
                api_version: api_version.into(),
            }),
        ),
        None => (
            "kind",
            closest(kind, call.kinds().into_iter().map(Kind::name))
                .map(|near| Note::DidYouMean(near.into())),
        ),
    };
    [Note::Refused(why.as_str().into())]
        .into_iter()
        .chain(hint)
        .for_each(|note| source.point_at(call, path, note));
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
