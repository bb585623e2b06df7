//! The panes, and their two arrangements.

mod arrangements;
mod code;
mod editor;
mod events;
mod graph;
mod header;
mod inspector;
mod nodes;
mod sequence;
mod size;
mod steps;
mod transport;
mod workbench;

pub use arrangements::{embedded, page};
use kubereel::Language;
use kubereel::internals::Actor;
use kubereel::internals::graph::Tone;
use web_sys::Element;
use yew::prelude::*;

use crate::app::{Action, App};
use crate::player::{Control, Player};

/// What every pane that shows the run is given.
#[derive(Clone, Properties, PartialEq)]
pub struct Scene {
    pub player: Player,
    pub language: Language,
    pub control: Callback<Control>,
}

impl Scene {
    fn on_click(&self, control: Control) -> Callback<MouseEvent> {
        self.control.reform(move |_| control.clone())
    }
}

/// The class that gives an actor its colour, which is the same everywhere.
fn colour_of(actor: Actor) -> String {
    format!("by-{}", if matches!(actor, Actor::Operator(_)) { "operator" } else { actor.id() })
}

fn class_of_tone(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "plain",
        Tone::Good => "good",
        Tone::Busy => "busy",
        Tone::Bad => "bad",
        Tone::Gone => "gone",
    }
}

fn tab(label: String, is_chosen: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class="tab" aria-pressed={is_chosen.to_string()} {onclick}>{ label }</button> }
}

/// A 24 by 24 outline.
fn icon(path: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d={path} /></svg> }
}

fn icon_button(path: &'static str, label: String, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class="button square" aria-label={label.clone()} title={label} {onclick}>{ icon(path) }</button> }
}

/// The player's keys, except where the focused control has its own use for them.
pub fn on_key(cx: &Context<App>) -> Callback<KeyboardEvent> {
    cx.link().batch_callback(|event: KeyboardEvent| {
        let (key, target) = (event.key(), event.target_dyn_into::<Element>()?);
        let takers = if key == " " { ".editor, select, button, summary, a, [role=button]" } else { ".editor, select" };
        if event.ctrl_key() || event.meta_key() || event.alt_key() || target.closest(takers).ok()?.is_some() {
            return None;
        }
        let control = Control::for_key(&key)?;
        event.prevent_default();
        Some(Action::Control(control))
    })
}
