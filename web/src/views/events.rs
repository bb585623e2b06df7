//! The Events so far, newest first. Each leads to the moment when it was recorded.

use kubereel::Language;
use kubereel::internals::{Decimal, EventRow, events, gist};
use yew::prelude::*;

use super::{Scene, colour_of};
use crate::player::Control;
use crate::tr;

const MOST_EVENTS: usize = 100;

#[function_component]
pub fn EventsView(scene: &Scene) -> Html {
    let (reel, l) = (&scene.player.reel, scene.language);
    let mut all = events(reel, scene.player.position);
    let shown: Vec<EventRow> = all.by_ref().take(MOST_EVENTS).collect();
    let row = |event: &EventRow| {
        let meaning = gist(&event.message)
            .filter(|_| l == Language::Chinese)
            .map(|gist| gist + "：");
        html! {
            <li key={event.entry} class={classes!(colour_of(event.source), event.is_warning.then_some("warning"))}>
                <button type="button" onclick={scene.on_click(Control::To(reel.position_of(event.entry)))}>
                    <time>{ format!("{:#}s", Decimal(reel.played.seconds_at(event.entry), 1)) }</time>
                    <span>
                        <b>if event.is_warning { { "⚠ " } }{ &*event.reason }if event.count > 1 { { format!(" ×{}", event.count) } }</b>
                        { " " }<small>{ &event.about }</small><br />{ meaning }{ &*event.message }
                    </span>
                </button>
            </li>
        }
    };
    html! {
        <div class="events" tabindex="0" role="group" aria-label={tr!(l, "Events", "事件")}>
            <ol>{ for shown.iter().map(row) }</ol>
            if shown.is_empty() {
                <p class="placeholder">{ tr!(l, "No Event has been recorded yet.", "还没有任何 Event。") }</p>
            } else if all.next().is_some() {
                <p class="more">{ tr!(l, "Older Events are left out.", "更早的 Event 已省略。") }</p>
            }
        </div>
    }
}
