//! The compact player for other people's pages.

use yew::prelude::*;

use super::columns::columns;
use super::sequence::SequenceView;
use super::transport::Transport;
use super::{Scene, icon, on_click, on_key, stage, steps, tab, terminal, workbench};
use crate::app::{Action, App, Pane};
use crate::{HAS_ENGINE, tr};

const LEAVE: &str = "M9 6h9v9M18 6 6 18";

pub fn embedded(app: &App, cx: &Context<App>) -> Html {
    let (scene, l, pane) = (Scene::of(app, cx), app.language, app.pane());
    let panes = [
        (Pane::Sequence, "sequence", tr!(l, "Sequence", "时序")),
        (Pane::Cluster, "cluster", stage::name_of(app.view, l)),
        (Pane::Editor, "editor", tr!(l, "Edit YAML", "编辑 YAML")),
    ];
    let shown = panes
        .iter()
        .find(|(known, ..)| *known == pane)
        .map(|(_, name, _)| *name);
    let (title, leave) = (
        app.title().unwrap_or("kubereel".into()),
        tr!(l, "Open in the full page", "在完整页面中打开"),
    );
    let compared = scene.as_ref().filter(|scene| scene.player.has_variants());
    let ignored = app
        .options
        .ignored
        .iter()
        .map(|failure| html! { <p class="notice error">{ failure.describe(l) }</p> });
    html! {
        <div class={classes!("kubereel", "embedded", compared.map(|_| "comparison"))} lang={l.tag()} data-pane={shown}
            data-theme={if app.is_dark { "dark" } else { "light" }} role="group" aria-label={title.clone()} tabindex="0" onkeydown={on_key(cx)}>
            <div class="bar">
                <strong class="title">{ title }</strong>
                if app.workbench.is_some() || scene.is_some() {
                    <div class="tabs">
                        { for panes.map(|(known, _, name)| tab(name, known == pane, on_click(cx, move || Action::ShowPane(known)))) }
                        <a class="tab" href={app.link(cx, false)} target="_blank" rel="noopener" aria-label={leave.clone()} title={leave}>{ icon(LEAVE) }</a>
                    </div>
                }
            </div>
            <div class="stage">
                <div class="editor-pane">
                    if pane == Pane::Editor {
                        if HAS_ENGINE { { workbench::view(app, cx) }{ terminal::view(app, cx) } } else { { stage::placeholder(app) } }
                    }
                </div>
                if let Some(scene) = compared {
                    <div class="columns-pane">{ columns(app, scene) }</div>
                } else if let Some(scene) = &scene {
                    <div class="sequence-pane"><SequenceView ..scene.clone() /></div>
                    <div class="owners-pane">{ stage::cluster(app.view, scene.clone()) }</div>
                } else if pane != Pane::Editor {
                    { stage::placeholder(app) }
                }
            </div>
            if let Some(scene) = scene {
                <div class="notes">{ for ignored }{ steps::notices(&scene, scene.player.step()) }</div>
                <Transport {scene} />
            }
        </div>
    }
}
