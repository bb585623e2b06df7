//! The compact player for other people's pages.

use kubereel::internals::{Framing, View, filtered};
use yew::prelude::*;

use super::columns::columns;
use super::sequence::SequenceView;
use super::transport::Transport;
use super::{
    Scene, controls, icon, keys, news, on_click, on_key, stage, steps, tab, terminal, workbench,
};
use crate::app::{App, Pane, ViewAction};
use crate::tr;

const LEAVE: &str = "M9 6h9v9M18 6 6 18";

pub fn editing(app: &App, cx: &Context<App>) -> Html {
    html! {
        if app.pane() == Pane::Editor {
            { workbench::view(app, cx, Html::default()) }
            { news::of_secrets(app, cx) }
            if let Some((scene, step)) = Scene::of(app, cx).zip(app.commanded_step) {
                { steps::answer(&scene, step) }
            }
            { terminal::news(app, cx) }
            { terminal::view(app, cx) }
        }
    }
}

pub fn embedded(app: &App, cx: &Context<App>, editing: Html) -> Html {
    let (scene, l, pane) = (Scene::of(app, cx), app.language, app.pane());
    let shown = match pane {
        Pane::Sequence => "sequence",
        Pane::Cluster => "cluster",
        Pane::Editor => "editor",
    };
    let pane_tab = |name, own: Pane| {
        tab(
            name,
            own == pane,
            on_click(cx, move || ViewAction::ShowPane(own)),
        )
    };
    // There is room for one picture of the cluster beside the timeline.
    let authored = scene
        .as_ref()
        .map(|scene| scene.player.reel.played.scenario.view);
    let other = app
        .options
        .view
        .or(authored)
        .filter(|view| *view != View::Timeline)
        .unwrap_or_default();
    let (title, leave) = (
        app.title().unwrap_or("kubereel".into()),
        tr!(l, "Open in the full page", "在完整页面中打开"),
    );
    let compared = scene.as_ref().filter(|scene| scene.player.has_variants());
    let moment = app.player.as_ref().map_or(0, |player| player.moment);
    let complaints = app
        .complaints()
        .into_iter()
        .map(|text| html! { <p class="notice error">{ text }</p> });
    let whole = Framing {
        is_whole: true,
        ..Framing::default()
    };
    html! {
        <div class={classes!("kubereel", "embedded", compared.map(|_| "comparison"))} lang={l.tag()} data-pane={shown}
            data-theme={if app.is_dark() { "dark" } else { "light" }} role="group" aria-label={title.clone()} tabindex="0" onkeydown={on_key(cx)} onpointerdown={|_| keys::note_pointing()}>
            <div class="bar">
                <strong class="title">{ title }</strong>
                if app.workbench.is_some() || scene.is_some() {
                    <div class="tabs">
                        { pane_tab(tr!(l, "Sequence", "时序"), Pane::Sequence) }
                        { stage::view_tabs(app, cx, &[other, View::Timeline], pane == Pane::Cluster) }
                        { pane_tab(tr!(l, "Edit YAML", "编辑 YAML"), Pane::Editor) }
                        <a class="tab" href={app.link(cx, moment, &app.options.framing, false)} target="_blank" rel="noopener" aria-label={leave.clone()} title={leave}>{ icon(LEAVE) }</a>
                    </div>
                }
            </div>
            if let Some(scene) = &scene { { controls::view(app, scene) } }
            // A new one for the run, or the controls would push the old one down, which counts against the page as a layout shift.
            <div class="stage" key={u8::from(scene.is_some())}>
                <div class="editor-pane">
                    if pane == Pane::Editor { { editing } }
                </div>
                if let Some(scene) = compared {
                    <div class="columns-pane">{ columns(app, scene) }</div>
                } else if let Some(scene) = &scene {
                    <div class="sequence-pane"><SequenceView ..scene.clone() /></div>
                    <div class="owners-pane">{ stage::cluster(app.view, scene.clone()) }</div>
                } else if pane != Pane::Editor {
                    { stage::placeholder(app, cx) }
                }
            </div>
            if let Some(scene) = scene {
                if scene.player.reel.frame.is_some() {
                    <p class="filtered">
                        { filtered(l) }{ " " }
                        <a href={app.link(cx, 0, &whole, false)} target="_blank" rel="noopener">{ tr!(l, "See all of it", "查看完整过程") }</a>
                    </p>
                }
                <div class="notes">
                    { for complaints }
                    if pane != Pane::Editor && app.engine.fault.is_some() {
                        { workbench::engine_status(app, cx) }
                    }
                    if pane != Pane::Editor || app.commanded_step != Some(scene.player.step()) {
                        { steps::notices(&scene, scene.player.step()) }
                    }
                </div>
                <Transport {scene} />
            }
        </div>
    }
}
