//! Variants side by side, each with its own sentence. A narrow container shows the one in focus.

use yew::prelude::*;

use super::sequence::SequenceView;
use super::transport::narration;
use super::{Scene, stage};
use crate::app::{Action, App, Pane};
use crate::player::Control;

fn title_of(scene: &Scene) -> String {
    scene
        .player
        .reel
        .played
        .scenario
        .variant
        .text(scene.language)
        .into()
}

pub fn columns(app: &App, whole: &Scene) -> Html {
    let scene_of = |player: crate::player::Player| {
        let (act, variant) = (whole.act.clone(), player.variant);
        let act = Callback::from(move |action| {
            act.emit(Action::Control(Control::Focus(variant)));
            act.emit(action);
        });
        Scene {
            player,
            act,
            ..whole.clone()
        }
    };
    let scenes: Vec<Scene> = whole.player.variants().map(scene_of).collect();
    let focus = |scene: &Scene| (scene.player.variant == whole.player.variant).then_some("focused");
    let heading = |scene: &Scene| {
        let onclick = whole.on_click(Control::Focus(scene.player.variant));
        html! { <button type="button" aria-pressed={focus(scene).is_some().to_string()} {onclick}>{ title_of(scene) }</button> }
    };
    let column = |scene: &Scene| {
        html! {
            <section class={classes!("column", focus(scene))} aria-label={title_of(scene)}>
                if app.pane() == Pane::Sequence { <SequenceView ..scene.clone() /> } else { { stage::cluster(app.view, scene.clone()) } }
            </section>
        }
    };
    let sentence = |scene: &Scene| {
        scene
            .player
            .reel
            .sentence(scene.language, scene.player.message())
    };
    let are_alike = scenes
        .iter()
        .all(|scene| sentence(scene) == sentence(whole));
    // A variant that is through with its step has time for the author's words.
    let caption = |scene: &Scene| {
        let (player, moral) = (&scene.player, scene.player.narration(scene.language));
        let is_through = player.is_at_rest()
            && !moral.is_empty()
            && (!player.has_just_moved() || player.moment == player.last());
        html! {
            <p class={classes!("narration", focus(scene), (!player.has_just_moved() && !is_through).then_some("waiting"))}>
                <span class="unseen">{ title_of(scene) }{ ": " }</span>{ if is_through { scene.authors_words() } else { narration(scene) } }
            </p>
        }
    };
    html! {
        <div class="columns">
            <div class="headings">{ for scenes.iter().map(heading) }</div>
            <div class="variants">{ for scenes.iter().map(column) }</div>
            <div class="captions" aria-live="polite">
                if are_alike { <p class="narration focused">{ narration(whole) }</p> } else { { for scenes.iter().map(caption) } }
            </div>
        </div>
    }
}
