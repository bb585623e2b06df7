//! The full page, and the compact player for other people's pages.

use kubereel::internals::{Level, View};
use yew::prelude::*;

use super::events::EventsView;
use super::graph::GraphView;
use super::inspector::Inspector;
use super::nodes::NodesView;
use super::sequence::SequenceView;
use super::steps::{self, Steps};
use super::transport::Transport;
use super::{Scene, header, icon, on_key, tab, workbench};
use crate::app::{Action, App, Pane};
use crate::draft::STEPS;
use crate::player::Control;
use crate::{lessons, tr};

const LEAVE: &str = "M9 6h9v9M18 6 6 18";

fn scene_of(app: &App, cx: &Context<App>) -> Option<Scene> {
    Some(Scene { player: app.player.clone()?, language: app.language, control: cx.link().callback(Action::Control) })
}

/// What stands in for the diagram while there is no run.
fn placeholder(app: &App) -> Html {
    let has_faults = app.workbench().is_some_and(|workbench| !workbench.faults.is_empty() || workbench.was_cancelled);
    match app.failure() {
        Some(failure) => html! { <p class="placeholder failure" role="alert">{ failure }</p> },
        None if has_faults => {
            html! { <p class="placeholder">{ tr!(app.language, "Nothing has run yet: see the editor.", "还没有可播放的内容，请查看编辑器。") }</p> }
        }
        None => html! { <p class="placeholder">{ tr!(app.language, "Loading…", "加载中…") }</p> },
    }
}

fn sequence(app: &App, scene: Option<&Scene>) -> Html {
    scene.map_or_else(|| placeholder(app), |scene| html! { <SequenceView ..scene.clone() /> })
}

fn cluster(view: View, scene: Scene) -> Html {
    match view {
        View::Owners => html! { <GraphView ..scene /> },
        View::Nodes => html! { <NodesView ..scene /> },
        View::Events => html! { <EventsView ..scene /> },
    }
}

fn levels(scene: &Scene) -> Html {
    let l = scene.language;
    let levels = [
        (Level::Story, tr!(l, "Story", "主线")),
        (Level::Writes, tr!(l, "Every write", "所有写入")),
        (Level::Everything, tr!(l, "Everything", "全部细节")),
    ];
    html! {
        <div class="tabs" role="group" aria-label={tr!(l, "Level of detail", "详细程度")}>
            { for levels.map(|(level, name)| tab(name, scene.player.reel.level == level, scene.on_click(Control::Detail(level)))) }
        </div>
    }
}

pub fn page(app: &App, cx: &Context<App>) -> Html {
    let (scene, l) = (scene_of(app, cx), app.language);
    let with_scene = |view: &dyn Fn(Scene) -> Html| scene.clone().map(view).unwrap_or_default();
    let views = [
        (View::Owners, tr!(l, "Owners", "属主关系")),
        (View::Nodes, tr!(l, "Nodes", "节点")),
        (View::Events, tr!(l, "Events", "事件")),
    ];
    let view_tab = |(view, name)| tab(name, view == app.view, cx.link().callback(move |_| Action::ShowView(view)));
    let can_edit_steps = app.workbench().is_some_and(|workbench| workbench.draft.has_steps());
    html! {
        <div class="kubereel page">
            { header::view(app, cx) }
            <main>
                <section class="pane sequence-pane">
                    <div class="bar"><h2>{ tr!(l, "Sequence", "时序") }</h2>{ with_scene(&|scene| levels(&scene)) }</div>
                    { sequence(app, scene.as_ref()) }
                </section>
                <section class="pane owners-pane">
                    <div class="bar"><div class="tabs">{ for views.map(view_tab) }</div></div>
                    { with_scene(&|scene| cluster(app.view, scene)) }
                </section>
                <section class="pane inspector-pane">{ with_scene(&|scene| html! { <Inspector ..scene /> }) }</section>
                <section class="pane editor-pane">{ workbench::view(app, cx) }</section>
                <section class="pane steps-pane">
                    <div class="bar">
                        <h2>{ tr!(l, "Steps", "步骤") }</h2>
                        if can_edit_steps {
                            <button type="button" class="tab" onclick={cx.link().callback(|_| Action::ShowDocument(STEPS.into()))}>{ tr!(l, "Edit", "编辑") }</button>
                        }
                    </div>
                    { with_scene(&|scene| html! { <Steps ..scene /> }) }
                </section>
                <section class="pane transport-pane">{ with_scene(&|scene| html! { <Transport ..scene /> }) }</section>
            </main>
        </div>
    }
}

pub fn embedded(app: &App, cx: &Context<App>) -> Html {
    let (scene, l) = (scene_of(app, cx), app.language);
    let panes = [
        (Pane::Sequence, "sequence", tr!(l, "Sequence", "时序")),
        (Pane::Owners, "owners", tr!(l, "Owners", "属主关系")),
        (Pane::Editor, "editor", tr!(l, "Edit YAML", "编辑 YAML")),
    ];
    let shown = panes.iter().find(|(pane, ..)| *pane == app.pane).map(|(_, name, _)| *name);
    let title = scene
        .as_ref()
        .map_or_else(|| lessons::title(&app.lesson, l), |scene| scene.player.reel.played.scenario.title.text(l).into());
    let full_page = cx.props().host.locate(&format!("./?scenario={}&lang={}", app.lesson, l.tag()));
    let leave = tr!(l, "Open in the full page", "在完整页面中打开");
    html! {
        <div class="kubereel embedded" lang={l.tag()} data-pane={shown} role="group" aria-label={title.clone()} tabindex="0" onkeydown={on_key(cx)}>
            <div class="bar">
                <strong class="title">{ title }</strong>
                <div class="tabs">
                    { for panes.map(|(pane, _, name)| tab(name, pane == app.pane, cx.link().callback(move |_| Action::ShowPane(pane)))) }
                    <a class="tab" href={full_page} target="_blank" rel="noopener" aria-label={leave.clone()} title={leave}>{ icon(LEAVE) }</a>
                </div>
            </div>
            <div class="stage">
                <div class="sequence-pane">{ sequence(app, scene.as_ref()) }</div>
                <div class="editor-pane">if app.pane == Pane::Editor { { workbench::view(app, cx) } }</div>
                <div class="owners-pane">if let Some(scene) = scene.clone() { <GraphView ..scene /> }</div>
            </div>
            if let Some(scene) = scene {
                <div class="notes">{ steps::notices(&scene, scene.player.step()) }</div>
                <Transport ..scene />
            }
        </div>
    }
}
