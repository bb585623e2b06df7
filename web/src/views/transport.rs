//! The narration, and the controls that move through a run.

use kubereel::internals::{Decimal, What, actor_name};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::select::{Select, option};
use super::{Scene, colour_of, icon, icon_button};
use crate::app::Action;
use crate::player::{Control, SPEEDS, name_of_speed};
use crate::tr;

const BACK: &str = "m14 7-5 5 5 5";
const FORWARD: &str = "m10 7 5 5-5 5";
const PLAY: &str = "M9 6.5v11l9-5.5z";
const PAUSE: &str = "M8 7h2v10H8zM14 7h2v10h-2z";
/// More would only be a smear, so there are none then.
const MOST_TICKS: usize = 60;

pub fn narration(scene: &Scene) -> Html {
    let (reel, message) = (&scene.player.reel, scene.player.message());
    let (sentence, speaker) = (
        reel.sentence(scene.language, message),
        reel.speaker(message),
    );
    if sentence == scene.player.narration(scene.language) {
        return scene.authors_words();
    }
    let name = actor_name(scene.language, speaker);
    match sentence
        .split_once(&name)
        .filter(|_| !matches!(reel.entry(message).what, What::Command(_)))
    {
        Some((before, after)) => {
            html! { <>{ before }<strong class={colour_of(speaker)}>{ &name }</strong>{ scene.prose(after) }</> }
        }
        None => scene.prose(&sentence),
    }
}

pub fn play_button(scene: &Scene) -> Html {
    let (shape, verb) = if scene.player.is_playing {
        (PAUSE, tr!(scene.language, "Pause", "暂停"))
    } else {
        (PLAY, tr!(scene.language, "Play", "播放"))
    };
    let onclick = scene.on_click(Control::Toggle);
    html! { <button type="button" class="play" aria-label={verb.clone()} title={verb} {onclick}>{ icon(shape) }</button> }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    /// Beside the narration.
    #[prop_or_default]
    pub children: Html,
}

#[function_component]
pub fn Transport(Props { scene, children }: &Props) -> Html {
    let (player, l) = (&scene.player, scene.language);
    let share = |position: usize| {
        format!(
            "{}%",
            Decimal(position as f64 * 100.0 / player.last().max(1) as f64, 2)
        )
    };
    let ticked = Some(player.reel.played.steps.len())
        .filter(|steps| *steps <= MOST_TICKS)
        .unwrap_or(0);
    let starts = (1..ticked).map(|step| player.start_of(step));
    let ticks = starts.filter(|start| (1..=player.last()).contains(start)).map(
        |start| html! { <rect class="tick" x={share(start)} y="5" width="2" height="14" rx="1" /> },
    );
    let oninput = scene.act.reform(|event: InputEvent| {
        Action::Control(Control::Seek(
            event
                .target_unchecked_into::<HtmlInputElement>()
                .value_as_number() as usize,
        ))
    });
    let on_choose = scene.act.reform(|chosen: String| {
        Action::Control(Control::Speed(
            SPEEDS
                .into_iter()
                .find(|speed| name_of_speed(*speed) == chosen)
                .unwrap_or(1.0),
        ))
    });
    let (count, seconds) = (
        format!("{} / {}", player.moment + 1, player.last() + 1),
        player
            .variants()
            .map(|it| it.reel.played.seconds_at(it.message().entry))
            .fold(0.0, f64::max),
    );
    let seconds = Decimal(seconds, 1);
    // The author's words stay in sight for the whole step.
    let aside = Some(player.narration(l))
        .filter(|it| *it != player.reel.sentence(l, player.message()))
        .unwrap_or_default();
    // Yew sets a value before the other attributes, when the old maximum would still cut it short.
    let (slider, position) = (use_node_ref(), player.moment);
    {
        let slider = slider.clone();
        use_effect(move || {
            slider
                .cast::<HtmlInputElement>()
                .into_iter()
                .for_each(|slider| slider.set_value_as_number(position as f64))
        });
    }
    html! {
        <div class="transport">
            if !player.has_variants() {
                <div class="telling">
                    if !aside.is_empty() { <p class="aside">{ scene.authors_words() }</p> }
                    <p class="narration" aria-live="polite">{ narration(scene) }</p>
                </div>
            }
            { children.clone() }
            <div class="controls">
                { icon_button(BACK, tr!(l, "Previous message", "上一条消息"), scene.on_click(Control::By(-1))) }
                { play_button(scene) }
                { icon_button(FORWARD, tr!(l, "Next message", "下一条消息"), scene.on_click(Control::By(1))) }
                <div class="scrubber">
                    <svg aria-hidden="true">
                        <rect class="track" y="9" width="100%" height="6" rx="3" />
                        <rect class="done" y="9" width={share(player.moment)} height="6" rx="3" />
                        { for ticks }
                    </svg>
                    <input ref={slider} type="range" min="0" max={player.last().to_string()} aria-label={tr!(l, "Position", "进度")} aria-valuetext={count.clone()} {oninput} />
                </div>
                <span class="count">{ count }</span>
                <span class="clock">{ tr!(l, "cluster time {seconds:#} s", "集群时间 {seconds:#} 秒") }</span>
                <Select value={name_of_speed(player.speed)} label={tr!(l, "Speed", "速度")} {on_choose}>
                    { for SPEEDS.map(name_of_speed).map(|speed| option(&speed, &format!("{speed}×"), &name_of_speed(player.speed))) }
                </Select>
            </div>
        </div>
    }
}
