//! The diagrams, and the tabs that choose among them.

use kubereel::Language;
use kubereel::internals::{Level, View};
use yew::prelude::*;

use super::events::EventsView;
use super::graph::GraphView;
use super::nodes::NodesView;
use super::timeline::TimelineView;
use super::{Scene, button, on_click, tab};
use crate::app::{App, EngineAction, ViewAction};
use crate::player::Control;
use crate::source::Failure;
use crate::tr;

pub fn loading(l: Language) -> Html {
    html! { <p class="placeholder">{ tr!(l, "Loading…", "加载中…") }</p> }
}

/// What stands in for the diagram while there is no run.
pub fn placeholder(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let Some(obstacle) = app.obstacle().or(app.engine_fault()) else {
        if !app.engine.was_cancelled {
            return loading(l);
        }
        let text = tr!(
            l,
            "Nothing has run yet: see the editor.",
            "还没有可播放的内容，请查看编辑器。"
        );
        return html! { <p class="placeholder">{ text }</p> };
    };
    let is_in_the_editor = app.failure.is_none() && app.engine.fault.is_none();
    let may_pass =
        app.engine.fault.is_some() || app.failure.as_ref().is_some_and(Failure::may_pass);
    html! {
        <div class={classes!("placeholder", "failure", (!is_in_the_editor).then_some("unavailable"))}>
            <p role={(!is_in_the_editor).then_some("alert")}>{ obstacle }</p>
            if may_pass {
                { button(tr!(l, "Retry", "重试"), on_click(cx, || EngineAction::Retry)) }
            }
        </div>
    }
}

pub fn cluster(view: View, scene: Scene) -> Html {
    match view {
        View::Owners => html! { <GraphView ..scene /> },
        View::Timeline => html! { <TimelineView ..scene /> },
        View::Nodes => html! { <NodesView ..scene /> },
        View::Events => html! { <EventsView ..scene /> },
    }
}

pub fn name_of(view: View, l: Language) -> String {
    match view {
        View::Owners => tr!(l, "Owners", "所有者"),
        View::Timeline => tr!(l, "Timeline", "时间线"),
        View::Nodes => tr!(l, "Nodes", "节点"),
        View::Events => tr!(l, "Events", "事件"),
    }
}

/// `is_shown` is false while another kind of pane has their place.
pub fn view_tabs(app: &App, cx: &Context<App>, views: &[View], is_shown: bool) -> Html {
    let view_tab = |view| {
        tab(
            name_of(view, app.language),
            is_shown && view == app.view,
            on_click(cx, move || ViewAction::ShowView(view)),
        )
    };
    views.iter().copied().map(view_tab).collect()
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
