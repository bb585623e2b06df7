//! What holds an object up, down to the root, and the commands that would clear it.

use kubereel::internals::{Diagnosis, Link, Remark, Remedy, Survey};
use yew::prelude::*;

use crate::player::Control;
use crate::tr;
use crate::views::{Scene, unbroken};

/// The same paragraphs as `kubereel why` prints, in the same order.
pub fn all(scene: &Scene, survey: &Survey) -> Html {
    let l = scene.language;
    html! {
        <>
            { for survey.opening(l).iter().map(|it| remark(it, "verdict")) }
            { for survey.diagnoses.iter().map(|diagnosis| one(scene, diagnosis)) }
            { for survey.closing(l).iter().map(|it| remark(it, "caveat")) }
        </>
    }
}

fn remark(remark: &Remark, place: &'static str) -> Html {
    html! {
        <div class={classes!("remark", place, remark.is_alarm.then_some("alarm"))}>
            <h3>{ unbroken(remark.heading.trim_end_matches([':', '：'])) }</h3>
            { for remark.lines.iter().map(|line| html! { <p>{ line }</p> }) }
            if let Some(command) = &remark.command {
                <code>{ unbroken(command) }</code>
            }
        </div>
    }
}

pub fn one(scene: &Scene, diagnosis: &Diagnosis) -> Html {
    html! {
        <div class={classes!("diagnosis", diagnosis.is_stuck.then_some("stuck"))}>
            <h3>{ diagnosis.headline(scene.language) }</h3>
            <ol>{ for diagnosis.links.iter().map(|it| link(scene, it)) }</ol>
            { for diagnosis.remedies.iter().map(|it| remedy(scene, it)) }
        </div>
    }
}

fn link(scene: &Scene, link: &Link) -> Html {
    let sentence = link.sentence(scene.language);
    let is_selectable = link.uid.is_some() && link.uid != scene.player.selected;
    html! {
        <li>
            if is_selectable {
                <button type="button" onclick={scene.on_click(Control::Select(link.uid.clone()))}>{ sentence }</button>
            } else {
                { sentence }
            }
        </li>
    }
}

fn remedy(scene: &Scene, remedy: &Remedy) -> Html {
    let l = scene.language;
    html! {
        <div class="remedy">
            <p>{ remedy.purpose(l) }</p>
            <div>
                <code>{ unbroken(&remedy.command) }</code>
                if remedy.is_runnable {
                    { scene.run_button(tr!(l, "Run", "运行"), &remedy.steps()) }
                }
            </div>
            <p class="risk"><b>{ tr!(l, "Risk: ", "风险：") }</b>{ remedy.risk(l) }</p>
        </div>
    }
}
