//! What holds an object up, down to the root, and the commands that would clear it.

use kubereel::internals::{Diagnosis, Link, Remedy};
use yew::prelude::*;

use crate::player::Control;
use crate::tr;
use crate::views::{Scene, unbroken};

pub fn all(scene: &Scene, found: &[Diagnosis]) -> Html {
    if found.is_empty() {
        return super::hint(tr!(
            scene.language,
            "Nothing is stuck at this moment.",
            "此刻没有任何对象卡住。"
        ));
    }
    found
        .iter()
        .map(|diagnosis| one(scene, diagnosis))
        .collect()
}

pub fn one(scene: &Scene, diagnosis: &Diagnosis) -> Html {
    let l = scene.language;
    let link = |link: &Link| {
        let is_selectable = link.uid.is_some() && link.uid != scene.player.selected;
        html! {
            <li>
                if is_selectable { <button type="button" onclick={scene.on_click(Control::Select(link.uid.clone()))}>{ link.sentence(l) }</button> } else { { link.sentence(l) } }
            </li>
        }
    };
    let remedy = |remedy: &Remedy| {
        html! {
            <div class="remedy">
                <p>{ remedy.purpose(l) }</p>
                <div><code>{ unbroken(&remedy.command) }</code>if remedy.is_runnable { { scene.run_button(tr!(l, "Run", "运行"), &remedy.command) } }</div>
                <p class="risk"><b>{ tr!(l, "Risk: ", "风险：") }</b>{ remedy.risk(l) }</p>
            </div>
        }
    };
    html! {
        <div class={classes!("diagnosis", diagnosis.is_stuck.then_some("stuck"))}>
            <h3>{ diagnosis.headline(l) }</h3>
            <ol>{ for diagnosis.links.iter().map(link) }</ol>
            { for diagnosis.remedies.iter().map(remedy) }
        </div>
    }
}
