//! What reaches the app from its window: the history, keys, other tabs, and files dropped or pasted on it.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use kubereel::MAX_INPUT_BYTES;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, EventTarget, FileList};
use yew::html::Scope;
use yew::prelude::*;

use super::{Action, App, Arrangement};
use crate::source::Source;
use crate::views;

fn listen(
    target: &EventTarget,
    name: &'static str,
    react: impl Fn(&Event) + 'static,
) -> EventListener {
    EventListener::new_with_options(
        target,
        name,
        EventListenerOptions::enable_prevent_default(),
        react,
    )
}

pub fn of_window(cx: &Context<App>) -> Vec<EventListener> {
    let [navigation, storage, dropping, pasting] = [(); 4].map(|()| cx.link().clone());
    let on_key = views::on_key(cx);
    let mut listeners = vec![listen(&window(), "popstate", move |_| {
        navigation.send_message(Action::Navigated)
    })];
    if cx.props().arrangement != Arrangement::Page {
        return listeners;
    }
    // Captured, since the editor would put a dropped file's text into the open one.
    let capturing = EventListenerOptions {
        passive: false,
        ..EventListenerOptions::run_in_capture_phase()
    };
    listeners.extend([
        listen(&document(), "keydown", move |event| {
            on_key.emit(event.clone().unchecked_into())
        }),
        listen(&window(), "storage", move |_| {
            storage.send_message(Action::StorageChanged)
        }),
        listen(&window(), "dragover", Event::prevent_default),
        EventListener::new_with_options(&window(), "drop", capturing, move |event| {
            let files = event
                .unchecked_ref::<DragEvent>()
                .data_transfer()
                .and_then(|data| data.files());
            if read_file(&dropping, files) {
                event.prevent_default();
                event.stop_propagation();
            }
        }),
        listen(&document(), "paste", move |event| {
            paste(&pasting, event.unchecked_ref())
        }),
    ]);
    listeners
}

fn paste(link: &Scope<App>, event: &ClipboardEvent) {
    let field = event
        .target_dyn_into::<Element>()
        .and_then(|it| it.closest(".editor, input, textarea, dialog").ok()?);
    let text = event
        .clipboard_data()
        .and_then(|data| data.get_data("text/plain").ok());
    // A stray word is not worth leaving the lesson for.
    let is_document = |text: &String| {
        ["kind", "steps"].iter().any(|key| text.contains(key)) && text.contains(':')
    };
    if let Some(text) = text
        .filter(is_document)
        .filter(|_| field.is_none() && !event.default_prevented())
    {
        link.send_message(Action::Visit(Source::File {
            name: "pasted.yaml".into(),
            bytes: text.into_bytes(),
        }));
    }
}

/// Opens the first of the files, if there is one.
pub fn read_file(link: &Scope<App>, files: Option<FileList>) -> bool {
    let Some(file) = files
        .and_then(|files| files.get(0))
        .map(gloo::file::File::from)
    else {
        return false;
    };
    link.send_future(async move {
        // One byte past the limit is enough to be refused.
        let start = file.slice(0, file.size().min(MAX_INPUT_BYTES as u64 + 1));
        let bytes = gloo::file::futures::read_as_bytes(&start)
            .await
            .unwrap_or_default();
        Action::Visit(Source::File {
            name: file.name(),
            bytes,
        })
    });
    true
}
