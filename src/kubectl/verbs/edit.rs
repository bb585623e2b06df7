//! `kubectl edit`. Its only editor is `cp FILE`, which saves a file in place of the text that it is shown.

use super::apply::{as_patch, merge_shape};
use crate::apiserver::Reason;
use crate::apiserver::patch::three_way;
use crate::base::{Text, Value};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail};
use crate::kubectl::manifest::{Source, faults_in, plain_name, read_documents, read_file};
use crate::object::{Kind, Object};
use crate::trace::{Aside, Gap, Note, Subresource};

pub async fn edit(call: &Call<'_>) -> Fallible {
    let objects = call.objects(call.arguments()).await?;
    let live = match objects.as_slice() {
        _ if call.has_failed() => return Ok(()),
        [] => fail!("edit cancelled, no objects found"),
        [only] => only,
        _ => return Err(Gap::Command("kubectl edit TYPE NAME NAME…".into()).into()),
    };
    let path = saved_path(call, live)?;
    let text = read_verbatim(call, path).await?;
    let stream = read_documents(&text);
    let mut documents = stream
        .documents
        .into_iter()
        .map(|it| it.value)
        .filter(Value::exists);
    let edited = match documents.next() {
        Some(edited) if stream.error.is_none() && edited.is_map() => edited,
        _ => {
            for fault in faults_in(&plain_name(path).into(), &text) {
                call.notify(fault);
            }
            return Err(invalid(call, live));
        }
    };
    if documents.next().is_some() {
        call.notify(Note::SecondDocument);
        return Err(invalid(call, live));
    } else if edited == live.value {
        call.complain("Edit cancelled, no changes made.");
        return Ok(());
    }
    send(call, live, &edited, &Source::first_in(path, &text)).await
}

fn saved_path<'a>(call: &'a Call<'_>, live: &Object) -> Fallible<&'a str> {
    let Some(editor) = &call.editor else {
        return Err(Failure::Noted(Note::Aside(match live.kind {
            Kind::SECRET => Aside::NoEditorForSecrets,
            _ => Aside::NoEditor,
        })));
    };
    match editor.split_whitespace().collect::<Vec<_>>()[..] {
        ["cp", path] => Ok(path),
        _ => Err(Failure::Noted(Note::Aside(Aside::NoEditor))),
    }
}

/// The file is a copy of an object, in which a `$(kubectl …)` is part of some container's script.
async fn read_verbatim(call: &Call<'_>, path: &str) -> Fallible<Text> {
    let was_filling_in = call.is_filling_in.replace(true);
    let text = read_file(call, path).await;
    call.is_filling_in.set(was_filling_in);
    text
}

/// kubectl shows the reasons in the editor, and gives up when the same text is saved again.
fn invalid(call: &Call<'_>, live: &Object) -> Failure {
    call.complain(&format!(
        "error: {} {:?} is invalid",
        live.kind.resource(),
        live.name()
    ));
    Failure::Client("Edit cancelled, no valid changes were saved.".into())
}

async fn send(call: &Call<'_>, live: &Object, edited: &Value, source: &Source) -> Fallible {
    let identity = ["apiVersion", "kind", "metadata.name"];
    if identity.iter().any(|path| edited.at(path) != live.at(path)) {
        fail!("At least one of apiVersion, kind and name was changed");
    }
    let patch = as_patch(live, three_way(live, edited, live, merge_shape(live)));
    let error = match call.patch(live, &patch, Subresource::None).await {
        Ok(patched) => return call.report(&patched, "edited"),
        Err(error) => error,
    };
    if error.reason == Reason::Invalid {
        if error.hints.is_empty() && error.causes.is_empty() {
            source.point_at(call, "", Note::Refused(error.message.as_str().into()));
        }
        source.explain(call, error);
        return Err(invalid(call, live));
    } else if error.reason == Reason::Conflict {
        let stale = Note::Aside(Aside::StaleEdit(source.name.clone()));
        source.point_at(call, "metadata.resourceVersion", stale);
    } else {
        source.explain(call, error.clone());
    }
    fail!(
        "{} {:?} could not be patched: {error}",
        live.kind.resource(),
        live.name()
    )
}
