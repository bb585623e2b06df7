//! The player's keys, except where the focused control has its own use for them.

use std::cell::Cell;

use gloo::utils::document;
use web_sys::Element;
use yew::prelude::*;

use crate::app::{Action, App};
use crate::player::Control;

thread_local! {
    static IS_POINTING: Cell<bool> = const { Cell::new(false) };
}

pub fn note_pointing() {
    IS_POINTING.set(true);
}

/// The focus is where a click left it, and not where the reader took it with Tab. They then mean Space for the player.
pub fn is_pointing() -> bool {
    IS_POINTING.get()
}

pub fn is_taken(event: &KeyboardEvent) -> bool {
    let key = event.key();
    if key == "Tab" {
        IS_POINTING.set(false);
    }
    let Some(target) = event.target_dyn_into::<Element>() else {
        return true;
    };
    let is_within = |selector: &str| target.closest(selector).is_ok_and(|found| found.is_some());
    let is_shown = |selector: &str| {
        document()
            .query_selector(selector)
            .is_ok_and(|found| found.is_some())
    };
    let is_sideways = key == "ArrowLeft" || key == "ArrowRight";
    event.ctrl_key()
        || event.meta_key()
        || event.alt_key()
        || is_within(
            ".editor, textarea, input[type=text], input[type=search], dialog, pre, [role=separator]:focus-visible",
        )
        || is_within("select") && !is_sideways && !(key == " " && is_pointing())
        || key == " " && !is_pointing() && is_within("button, a, [role=button], input[type=file]")
        || is_shown(".kubereel .gallery, .kubereel :popover-open")
}

pub fn on_key(cx: &Context<App>) -> Callback<KeyboardEvent> {
    cx.link().batch_callback(|event: KeyboardEvent| {
        if is_taken(&event) {
            return None;
        }
        let control = Control::for_key(&event.key())?;
        event.prevent_default();
        Some(Action::Control(control))
    })
}
