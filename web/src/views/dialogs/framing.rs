//! Chooses the part of the run that is on screen, and so the part that is shared.

use kubereel::internals::{Actor, Text, actor_name};
use yew::prelude::*;

use crate::app::{App, ViewAction};
use crate::player::Player;
use crate::tr;
use crate::views::select::{Select, option};

const MOST_STEPS: usize = 60;

fn configure(cx: &Context<App>, name: &'static str) -> Callback<String> {
    cx.link()
        .callback(move |value| ViewAction::Configure(name.into(), Some(value)))
}

/// Each choice is a value and its label.
fn choose(
    cx: &Context<App>,
    name: &'static str,
    label: String,
    value: String,
    mut choices: Vec<(String, String)>,
) -> Html {
    if choices.iter().all(|(known, _)| *known != value) {
        choices.push((value.clone(), value.clone()));
    }
    let options = choices
        .into_iter()
        .map(|(choice, label)| option(&choice, &label, &value));
    html! { <label>{ &label }<Select value={value.clone()} {label} on_choose={configure(cx, name)}>{ for options }</Select></label> }
}

fn steps(player: &Player) -> Vec<(String, String)> {
    let steps = player
        .reel
        .played
        .scenario
        .steps
        .iter()
        .zip(1..)
        .take(MOST_STEPS);
    steps
        .map(|(step, number)| {
            let name = if step.telling.id.is_empty() {
                format!("step {number}")
            } else {
                step.telling.id.to_string()
            };
            (
                name,
                format!(
                    "{number}. {}",
                    step.command().chars().take(40).collect::<String>()
                ),
            )
        })
        .collect()
}

/// Those that the reader made, and not a controller.
fn objects(player: &Player) -> Vec<(String, String)> {
    let played = &player.reel.played;
    let births = player.stories[player.variant]
        .chronicle
        .lives
        .iter()
        .map(|life| &played.trace.changes[life.births[0]].object);
    births
        .filter(|object| object.owners().next().is_none())
        .map(|object| {
            (
                format!(
                    "{}/{}",
                    object.kind.name().to_ascii_lowercase(),
                    object.name()
                ),
                object.key().to_string(),
            )
        })
        .collect()
}

pub fn view(app: &App, cx: &Context<App>, player: &Player) -> Html {
    let (l, framing) = (
        app.language,
        app.options
            .framing
            .over(&player.reel.played.scenario.framing),
    );
    let with = |first: (&str, String), rest: Vec<(String, String)>| {
        [vec![(first.0.to_owned(), first.1)], rest].concat()
    };
    let or = |value: &Text, usual: &str| {
        if value.is_empty() {
            usual.to_owned()
        } else {
            value.to_string()
        }
    };
    let mut actors = player.stories[player.variant]
        .at_level(player.reel.level)
        .lanes
        .clone();
    actors.retain(|actor| *actor != Actor::ApiServer);
    let has_lane = |actor: &Actor| {
        framing.lanes.is_empty() || framing.lanes.iter().any(|lane| **lane == *actor.id())
    };
    let lane = |actor: &Actor| {
        let toggled = actors
            .iter()
            .filter(|other| has_lane(other) != (*other == actor));
        let lanes = [Actor::ApiServer]
            .iter()
            .chain(toggled)
            .map(|it| it.id())
            .collect::<Vec<_>>()
            .join(",");
        let onchange = configure(cx, "lanes").reform(move |_| lanes.clone());
        html! { <label><input type="checkbox" checked={has_lane(actor)} {onchange} />{ actor_name(l, *actor) }</label> }
    };
    let objects = with(("", tr!(l, "all", "全部")), objects(player));
    html! {
        <details class="framing">
            <summary>{ tr!(l, "Share only a part", "只分享一部分") }</summary>
            <div>
                { choose(cx, "from", tr!(l, "From", "从"), or(&framing.from, "start"), with(("start", tr!(l, "the start", "开头")), steps(player))) }
                { choose(cx, "to", tr!(l, "To", "到"), or(&framing.to, "end"), with(("end", tr!(l, "the end", "结尾")), steps(player))) }
                { choose(cx, "objects", tr!(l, "Objects", "对象"), framing.objects.join(","), objects) }
            </div>
            <div role="group" aria-label={tr!(l, "Lanes", "泳道")}>{ for actors.iter().map(lane) }</div>
        </details>
    }
}
