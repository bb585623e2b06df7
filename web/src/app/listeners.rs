//! What reaches the app from its window: the history, keys, other tabs, and files dropped or pasted on it.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};

use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, EventTarget};
use yew::html::Scope;
use yew::prelude::*;

use super::bringing::{self, Purpose};
use super::{App, PageAction, TeachAction};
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

pub fn of_history(cx: &Context<App>) -> EventListener {
    let link = cx.link().clone();
    listen(&window(), "popstate", move |_| {
        link.send_message(PageAction::Navigated)
    })
}

pub fn of_page(cx: &Context<App>) -> Vec<EventListener> {
    let [storage, pasting, clicker, screen] = [(); 4].map(|()| cx.link().clone());
    let read_files = bringing::reader(cx);
    let on_key = views::on_key(cx);
    // Captured, since the editor would put a dropped file's text into the open one.
    let capturing = EventListenerOptions {
        passive: false,
        ..EventListenerOptions::run_in_capture_phase()
    };
    vec![
        of_history(cx),
        listen(&document(), "keydown", move |event| {
            let event: KeyboardEvent = event.clone().unchecked_into();
            match presenters_key(&event) {
                Some(action) => {
                    event.prevent_default();
                    clicker.send_message(action);
                }
                None => on_key.emit(event),
            }
        }),
        listen(&document(), "pointerdown", |_| views::keys::note_pointing()),
        listen(&document(), "fullscreenchange", move |_| {
            if document().fullscreen_element().is_none() {
                screen.send_message(TeachAction::Present(false));
            }
        }),
        listen(&window(), "storage", move |_| {
            storage.send_message(PageAction::StorageChanged)
        }),
        listen(&window(), "dragover", Event::prevent_default),
        EventListener::new_with_options(&window(), "drop", capturing, move |event| {
            let data = event.unchecked_ref::<DragEvent>().data_transfer();
            if let Some(data) =
                data.filter(|data| data.files().is_some_and(|files| files.length() > 0))
            {
                read_files(purpose_of(event), &data);
                event.prevent_default();
                event.stop_propagation();
            }
        }),
        listen(&document(), "paste", move |event| {
            paste(&pasting, event.unchecked_ref())
        }),
    ]
}

/// A clicker sends the page keys.
fn presenters_key(event: &KeyboardEvent) -> Option<TeachAction> {
    document().query_selector(".presenting").ok()??;
    match event.key().as_str() {
        _ if views::keys::is_taken(event) || event.shift_key() => None,
        "ArrowRight" | "ArrowDown" | "PageDown" => Some(TeachAction::Advance),
        "ArrowLeft" | "ArrowUp" | "PageUp" => Some(TeachAction::Retreat),
        "Escape" => Some(TeachAction::Present(false)),
        _ => None,
    }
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
        link.send_message(PageAction::Visit(Source::Pasted(text.into())));
    }
}

/// A drop on one side of an upgrade is meant for that.
fn purpose_of(drop: &Event) -> Purpose {
    let is_on = |selector| {
        drop.target_dyn_into::<Element>()
            .is_some_and(|it| matches!(it.closest(selector), Ok(Some(_))))
    };
    if is_on(".release.earlier") {
        Purpose::Before
    } else if is_on(".release.later") {
        Purpose::After
    } else {
        Purpose::Open
    }
}
