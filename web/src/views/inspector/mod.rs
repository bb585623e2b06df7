//! The present message or a chosen object: why it is so, what holds it up, its YAML, and its past.

mod causes;
mod change;
mod history;
mod stuck;

use kubereel::internals::{ChangeKind, Object, diagnose, diagnoses, offers, yaml};
use yew::prelude::*;

use super::code::listing;
use super::size::reveal;
use super::{Scene, button, tab};
use crate::app::Action;
use crate::player::Control;
use crate::tr;

/// In writes. A larger run is searched for what is stuck only when the reader asks.
const SMALL_RUN: usize = 5000;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Why,
    Stuck,
    Yaml,
    History,
}

#[function_component]
pub fn Inspector(scene: &Scene) -> Html {
    let (player, l, chosen) = (&scene.player, scene.language, use_state(|| None));
    let (played, changes) = (&player.reel.played, player.changes());
    // Looking through the whole cluster is too dear for every frame, and mid-step little is stuck yet.
    let is_cheap =
        played.trace.changes.len() <= SMALL_RUN || played.scenario.world.snapshot.is_some();
    let looks = *chosen == Some(Tab::Stuck) || player.is_at_rest() && is_cheap;
    let found = use_memo(looks.then(|| (player.reel.clone(), changes)), |moment| {
        moment
            .as_ref()
            .map(|(reel, changes)| diagnoses(&reel.played, *changes))
            .unwrap_or_default()
    });
    let stuck = found.iter().filter(|diagnosis| diagnosis.is_stuck).count();
    let is_the_question = played.scenario.world.snapshot.is_some() && looks && player.step() == 0;
    let shown = match *chosen {
        Some(Tab::Stuck) | None if player.selected.is_some() => Tab::Why,
        None if is_the_question => Tab::Stuck,
        chosen => chosen.unwrap_or(Tab::Why),
    };
    let choose = |tab: Tab| {
        let (chosen, scene) = (chosen.clone(), scene.clone());
        Callback::from(move |_| {
            chosen.set(Some(tab));
            if tab == Tab::Stuck {
                scene.control(Control::Select(None));
            }
        })
    };
    let tabs = [
        (Tab::Why, tr!(l, "Why", "原因")),
        (
            Tab::Stuck,
            if stuck == 0 {
                tr!(l, "Stuck?", "卡住了？")
            } else {
                tr!(l, "Stuck ({stuck})", "卡住（{stuck}）")
            },
        ),
        (Tab::Yaml, "YAML".into()),
        (Tab::History, tr!(l, "History", "历史")),
    ];
    let scroller = use_node_ref();
    {
        let scroller = scroller.clone();
        use_effect_with((shown, player.selected.clone()), move |_| {
            reveal(&scroller, 0.0, 0.0)
        });
    }
    let version = player
        .subject()
        .and_then(|uid| played.trace.version_at(&uid, changes));
    let selected = version.filter(|_| player.selected.is_some());
    let body = match (shown, version) {
        (Tab::Stuck, _) => stuck::all(scene, &found),
        (Tab::Why, _) if player.selected.is_none() => {
            html! { <>{ causes::of_message(scene) }{ change::view(scene) }</> }
        }
        (_, None) if player.selected.is_some() => {
            hint(tr!(l, "It does not exist yet.", "此时它还不存在。"))
        }
        (_, None) => hint(tr!(
            l,
            "Click an object to see it at this moment.",
            "点击一个对象，查看它此刻的样子。"
        )),
        (Tab::Why, Some(version)) => html! {
            <>
                { diagnose(played, changes, &version.object.uid()).map(|it| stuck::one(scene, &it)) }
                { causes::of_object(scene, &version.object) }
            </>
        },
        (Tab::Yaml, Some(version)) => html! {
            <>
                if version.kind == ChangeKind::Deleted { <h3>{ tr!(l, "Deleted. Its last state:", "已删除，最后的状态：") }</h3> }
                { listing(yaml::write(&version.object).lines().map(|line| ("", line))) }
            </>
        },
        (Tab::History, Some(version)) => history::view(scene, &version.object),
    };
    html! {
        <>
            <div class="bar">
                <div class={classes!("tabs", (stuck > 0).then_some("has-stuck"))}>{ for tabs.map(|(it, name)| tab(name, it == shown, choose(it))) }</div>
                <span class="subject">{ version.filter(|_| shown != Tab::Stuck).map(|version| version.object.key().to_string()) }</span>
                if player.selected.is_some() {
                    <button type="button" class="tab" aria-label={tr!(l, "Follow the messages again", "重新跟随消息")} onclick={scene.on_click(Control::Select(None))}>{ "✕" }</button>
                }
            </div>
            <div ref={scroller} class="inspector" tabindex="0" role="group" aria-label={tr!(l, "Inspector", "对象详情")}>
                if let Some(live) = selected.filter(|it| it.kind != ChangeKind::Deleted && shown == Tab::Why) { { actions(scene, &live.object) } }
                { body }
            </div>
        </>
    }
}

fn hint(text: String) -> Html {
    html! { <p class="placeholder">{ text }</p> }
}

fn actions(scene: &Scene, object: &Object) -> Html {
    let (l, compared) = (scene.language, object.clone());
    html! {
        <div class="actions" role="group" aria-label={tr!(l, "Actions", "操作")}>
            { for offers(object, l).into_iter().map(|offer| scene.run_button(offer.label, &offer.commands)) }
            { button(tr!(l, "Compare the three ways to delete this", "对比三种删除方式"), scene.act.reform(move |_| Action::CompareDeletions(compared.clone()))) }
        </div>
    }
}
