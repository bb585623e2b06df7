//! The diagrams, and the tabs that choose among them.

use kubereel::Language;
use kubereel::internals::{Level, View};
use yew::prelude::*;

use super::events::EventsView;
use super::graph::GraphView;
use super::nodes::NodesView;
use super::{Scene, on_click, tab};
use crate::app::{Action, App};
use crate::player::Control;
use crate::tr;

/// What stands in for the diagram while there is no run.
pub fn placeholder(app: &App) -> Html {
    let l = app.language;
    match app.obstacle() {
        Some(obstacle) => {
            html! { <p class="placeholder failure" role={app.failure.as_ref().map(|_| "alert")}>{ obstacle }</p> }
        }
        None if app
            .workbench
            .as_ref()
            .is_some_and(|workbench| workbench.was_cancelled) =>
        {
            html! { <p class="placeholder">{ tr!(l, "Nothing has run yet: see the editor.", "还没有可播放的内容，请查看编辑器。") }</p> }
        }
        None => html! { <p class="placeholder">{ tr!(l, "Loading…", "加载中…") }</p> },
    }
}

pub fn cluster(view: View, scene: Scene) -> Html {
    match view {
        View::Owners => html! { <GraphView ..scene /> },
        View::Nodes => html! { <NodesView ..scene /> },
        View::Events => html! { <EventsView ..scene /> },
    }
}

pub fn name_of(view: View, l: Language) -> String {
    match view {
        View::Owners => tr!(l, "Owners", "所有者"),
        View::Nodes => tr!(l, "Nodes", "节点"),
        View::Events => tr!(l, "Events", "事件"),
    }
}

/// `is_shown` is false while another kind of pane has their place.
pub fn view_tabs(app: &App, cx: &Context<App>, is_shown: bool) -> Html {
    let view_tab = |view| {
        tab(
            name_of(view, app.language),
            is_shown && view == app.view,
            on_click(cx, move || Action::ShowView(view)),
        )
    };
    View::NAMED
        .into_iter()
        .map(|(_, view)| view_tab(view))
        .collect()
}

pub fn levels(scene: &Scene) -> Html {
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
