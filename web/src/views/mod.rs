//! The panes, and their arrangements.

mod code;
mod columns;
mod dialogs;
mod editor;
mod embedded;
mod events;
mod gallery;
mod graph;
mod header;
mod inspector;
mod nodes;
mod page;
mod select;
mod sequence;
mod size;
mod stage;
mod steps;
mod terminal;
mod transport;
mod workbench;

pub use embedded::embedded;
use kubereel::Language;
use kubereel::internals::Actor;
use kubereel::internals::graph::Tone;
pub use page::page;
use web_sys::Element;
use yew::prelude::*;

use crate::address;
use crate::app::{Action, App};
use crate::player::{Control, Player};
use crate::source::Source;

/// What every pane that shows the run is given.
#[derive(Clone, Properties, PartialEq)]
pub struct Scene {
    pub player: Player,
    pub language: Language,
    pub act: Callback<Action>,
}

impl Scene {
    fn of(app: &App, cx: &Context<App>) -> Option<Self> {
        Some(Self {
            player: app.player.clone()?,
            language: app.language,
            act: app.act(cx),
        })
    }

    fn control(&self, control: Control) {
        self.act.emit(Action::Control(control));
    }

    fn on_click(&self, control: Control) -> Callback<MouseEvent> {
        self.act.reform(move |_| Action::Control(control.clone()))
    }

    /// A button that runs commands as the next steps.
    fn run_button(&self, label: String, commands: &str) -> Html {
        let (title, commands) = (commands.to_owned(), commands.to_owned());
        html! { <button type="button" class="button" {title} onclick={self.act.reform(move |_| Action::Run(commands.clone()))}>{ label }</button> }
    }
}

fn on_click(cx: &Context<App>, action: impl Fn() -> Action + 'static) -> Callback<MouseEvent> {
    cx.link().callback(move |_| action())
}

fn button(label: String, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class="button" {onclick}>{ label }</button> }
}

/// A real link to a lesson or the gallery, which a plain click follows without loading the page again.
fn link(
    cx: &Context<App>,
    lesson: Option<&'static str>,
    class: &'static str,
    content: Html,
) -> Html {
    let onclick = cx.link().batch_callback(move |event: MouseEvent| {
        (!event.ctrl_key() && !event.meta_key() && !event.shift_key()).then(|| {
            event.prevent_default();
            Action::Visit(lesson.map_or(Source::Nothing, |name| Source::Lesson(name.into())))
        })
    });
    html! { <a {class} href={address::of_lesson(lesson)} {onclick}>{ content }</a> }
}

/// The class that gives an actor its colour, which is the same everywhere.
fn colour_of(actor: Actor) -> String {
    format!(
        "by-{}",
        if matches!(actor, Actor::Operator(_)) {
            "operator"
        } else {
            actor.id()
        }
    )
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

/// A browser would break `--cascade` after its hyphens.
fn unbroken(text: &str) -> Html {
    const MOST_FLAGS: usize = 50;
    let (mut pieces, mut rest) = (Vec::new(), text.trim_end());
    while let Some(start) = rest
        .find(" -")
        .map(|space| space + 1)
        .filter(|_| pieces.len() < MOST_FLAGS)
    {
        let end = rest[start..]
            .find(|it: char| it.is_whitespace() || !it.is_ascii())
            .map_or(rest.len(), |length| start + length);
        pieces
            .push(html! { <>{ &rest[..start] }<span class="flag">{ &rest[start..end] }</span></> });
        rest = &rest[end..];
    }
    html! { <>{ for pieces }{ rest }</> }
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
        let is_within =
            |selector: &str| target.closest(selector).is_ok_and(|found| found.is_some());
        let is_taken = is_within(".editor, select, textarea, input[type=text], dialog, pre")
            || key == " " && is_within("button, summary, a, [role=button], input[type=file]")
            || gloo::utils::document()
                .query_selector(".kubereel .gallery")
                .is_ok_and(|found| found.is_some());
        if event.ctrl_key() || event.meta_key() || event.alt_key() || is_taken {
            return None;
        }
        let control = Control::for_key(&key)?;
        event.prevent_default();
        Some(Action::Control(control))
    })
}
