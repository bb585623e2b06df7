//! The panes, and their arrangements.

mod about;
mod apps;
mod article;
mod bringing;
mod code;
mod columns;
mod controls;
mod dialogs;
mod drafts;
mod editor;
mod embedded;
mod events;
mod gallery;
mod glossary;
mod graph;
mod header;
mod hero;
mod inspector;
pub mod keys;
mod legend;
mod news;
mod nodes;
mod page;
mod prompt;
mod select;
mod sequence;
mod shapes;
mod size;
mod splitter;
mod stage;
mod steps;
mod terminal;
mod timeline;
mod transport;
mod turn;
mod workbench;

pub use embedded::{editing, embedded};
pub use glossary::with_terms;
pub use keys::on_key;
use kubereel::Language;
use kubereel::internals::graph::Tone;
use kubereel::internals::{Actor, Span};
pub use page::page;
pub use stage::loading;
use wasm_bindgen::JsValue;
use web_sys::js_sys::Date;
use yew::prelude::*;

use crate::app::{Action, App, Arrangement, Caller, CommandAction, PageAction};
use crate::player::{Control, Player};
use crate::source::Source;
use crate::{Shared, address};

/// What every pane that shows the run is given.
#[derive(Clone, Properties, PartialEq)]
pub struct Scene {
    pub player: Player,
    pub language: Language,
    pub act: Callback<Action>,
    pub arrangement: Shared<dyn Arrangement>,
}

impl Scene {
    fn of(app: &App, cx: &Context<App>) -> Option<Self> {
        Some(Self {
            player: app.player.clone()?,
            language: app.language,
            act: app.act(cx),
            arrangement: cx.props().arrangement.clone(),
        })
    }

    fn control(&self, control: Control) {
        self.act.emit(Action::Control(control));
    }

    /// A sentence, whose terms explain themselves where there is a glossary.
    fn prose(&self, text: &str) -> Html {
        self.arrangement.prose(self, text)
    }

    /// What the author says of the present step, with its styles.
    fn authors_words(&self) -> Html {
        let step = &self.player.reel.played.scenario.steps[self.player.step()];
        match step.spans(self.language) {
            [] => self.prose(step.narration.text(self.language)),
            spans => spans.iter().map(|span| self.styled(span)).collect(),
        }
    }

    fn styled(&self, span: &Span) -> Html {
        let mut html = match &span.link {
            _ if span.is_code => html! { <code>{ &*span.text }</code> },
            Some(_) => Html::from(&*span.text),
            None => self.prose(&span.text),
        };
        for (is_styled, tag) in [(span.is_emphasised, "em"), (span.is_strong, "b")] {
            if is_styled {
                html = html! { <@{tag}>{ html }</@> };
            }
        }
        match &span.link {
            Some(address) => html! { <a href={address.to_string()}>{ html }</a> },
            None => html,
        }
    }

    fn on_click(&self, control: Control) -> Callback<MouseEvent> {
        self.act.reform(move |_| Action::Control(control.clone()))
    }

    /// A button that runs commands as the next steps.
    fn run_button(&self, label: String, commands: &str) -> Html {
        let (title, commands, act) = (commands.to_owned(), commands.to_owned(), self.act.clone());
        let onclick = move |event: MouseEvent| {
            // The second half of a double click would run it again, or whatever has come to lie there.
            if event.detail() < 2 {
                act.emit(CommandAction::Run(commands.clone(), Caller::Button).into());
            }
        };
        html! { <button type="button" class="button" {title} {onclick}>{ label }</button> }
    }
}

fn on_click<A: Into<Action>>(
    cx: &Context<App>,
    action: impl Fn() -> A + 'static,
) -> Callback<MouseEvent> {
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
            Action::Page(PageAction::Visit(
                lesson.map_or(Source::Nothing, |name| Source::Lesson(name.into())),
            ))
        })
    });
    html! { <a {class} href={address::of_lesson(lesson)} {onclick}>{ content }</a> }
}

fn local_time(milliseconds: i64, l: Language) -> String {
    Date::new(&(milliseconds as f64).into())
        .to_locale_string(l.tag(), &JsValue::UNDEFINED)
        .into()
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
pub fn unbroken(text: &str) -> Html {
    const MOST_FLAGS: usize = 50;
    let (mut pieces, mut rest) = (Vec::new(), text);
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
