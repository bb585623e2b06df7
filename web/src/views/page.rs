//! The full page.

use kubereel::internals::overview::Overview;
use kubereel::internals::protocol::STEPS;
use kubereel::internals::{View, filtered};
use yew::prelude::*;

use super::apps::{self, AppsView};
use super::columns::columns;
use super::inspector::Inspector;
use super::sequence::SequenceView;
use super::splitter::Splitter;
use super::steps::{self, Steps};
use super::transport::Transport;
use super::{
    Scene, button, controls, dialogs, gallery, glossary, header, icon, link, news, on_click, stage,
    tab, terminal, turn, workbench,
};
use crate::app::{
    App, AppsAction, DeskAction, Dialog, EditAction, PageAction, Pane, Panel, TeachAction,
    ViewAction,
};
use crate::{Shared, course, tr};

const VIEWS: [View; 4] = [View::Owners, View::Timeline, View::Nodes, View::Events];
const GROW: &str = "M14 5h5v5M19 5l-6 6M10 19H5v-5M5 19l6-6";
const SHRINK: &str = "M19 11h-6V5M13 11l7-7M5 13h6v6M11 13l-7 7";

pub fn page(app: &App, cx: &Context<App>) -> Html {
    let class = classes!(
        "kubereel",
        "page",
        app.lesson.is_none().then_some("entrance"),
        app.is_presenting.then_some("presenting"),
        app.asking_step().map(|_| "asking")
    );
    html! {
        <div {class}>
            { header::view(app, cx) }
            <>{ for app.complaints().into_iter().map(|text| html! { <p class="notice error" role="alert">{ text }</p> }) }</>
            { news::of_page(app, cx) }
            if app.lesson.is_some() { { panes(app, cx) } } else { { gallery::view(app, cx) } }
            { dialogs::view(app, cx) }
            <>{ glossary::view(app, cx) }</>
        </div>
    }
}

fn shows(app: &App, panel: Panel) -> bool {
    app.desk.shows(panel) && !app.is_presenting
}

fn pane(app: &App, cx: &Context<App>, name: &'static str, is_shown: bool, content: Html) -> Html {
    let (l, is_maximised) = (app.language, app.desk.maximised == Some(name));
    let (shape, label) = if is_maximised {
        (SHRINK, tr!(l, "Restore this pane", "还原这个窗格"))
    } else {
        (GROW, tr!(l, "Maximise this pane", "最大化这个窗格"))
    };
    let onclick = on_click(cx, move || {
        DeskAction::Maximise((!is_maximised).then_some(name))
    });
    html! {
        <section class={classes!("pane", name, is_maximised.then_some("maximised"))} hidden={!is_shown}>
            { content }
            <button type="button" class="tab pictured grow" aria-label={label.clone()} title={label} {onclick}>{ icon(shape) }</button>
        </section>
    }
}

fn panes(app: &App, cx: &Context<App>) -> Html {
    let (scene, l) = (Scene::of(app, cx), app.language);
    let has_side = shows(app, Panel::Editor) || shows(app, Panel::Terminal);
    let is_comparison = scene
        .as_ref()
        .is_some_and(|scene| scene.player.has_variants());
    let class = classes!(
        "workspace",
        has_side.then_some("with-side"),
        shows(app, Panel::Inspector).then_some("with-inspector"),
        app.desk.maximised.map(|_| "with-maximised")
    );
    html! {
        <main class={classes!("panes", is_comparison.then_some("comparison"))}>
            { apps::opened(app, cx) }
            <div {class}>
                <div class="side" hidden={!has_side}>{ side(app, cx, scene.as_ref()) }</div>
                if has_side {
                    <Splitter name="side" usual={25} label={tr!(l, "Width of the panels", "面板的宽度")} />
                }
                <div class="pictures">
                    if let Some(scene) = scene.as_ref().filter(|_| is_comparison) {
                        { comparison(app, cx, scene) }
                    } else if let Some(overview) = app.apps.shown() {
                        { apps_pane(app, cx, overview, scene.as_ref()) }
                    } else {
                        { pictures(app, cx, scene.as_ref()) }
                    }
                </div>
            </div>
            <section class="pane transport-pane">
                { scene.as_ref().map(|scene| controls::view(app, scene)) }
                { notes(app, cx, scene.as_ref()) }
                if let Some(scene) = scene.filter(|_| app.apps.shown().is_none()) { <Transport {scene}>{ way_on(app, cx) }</Transport> }
            </section>
            { turn::view(app, cx) }
        </main>
    }
}

fn side(app: &App, cx: &Context<App>, scene: Option<&Scene>) -> Html {
    let (l, has_editor, has_terminal) = (
        app.language,
        shows(app, Panel::Editor),
        shows(app, Panel::Terminal),
    );
    let editor = html! {
        if app.desk.has_opened_editor {
            { workbench::view(app, cx, versions_button(app, cx)) }
        }
    };
    let terminal = html! {
        <>
            <div class="bar">
                <h2>{ tr!(l, "Steps", "步骤") }</h2>
                if app.workbench.as_ref().is_some_and(|workbench| workbench.has_steps()) {
                    { tab(tr!(l, "Edit", "编辑"), false, on_click(cx, || EditAction::ShowDocument(STEPS.into()))) }
                }
            </div>
            if let Some(scene) = scene.filter(|_| has_terminal) {
                <Steps ..scene.clone() />
                { terminal::news(app, cx) }
            }
            { terminal::view(app, cx) }
        </>
    };
    html! {
        <>
            { pane(app, cx, "editor-pane", has_editor, editor) }
            if has_editor && has_terminal {
                <Splitter name="editor" usual={58} is_horizontal=true label={tr!(l, "Height of the YAML", "YAML 的高度")} />
            }
            { pane(app, cx, "steps-pane", has_terminal, terminal) }
        </>
    }
}

fn inspector(app: &App, cx: &Context<App>, scene: Option<&Scene>) -> Html {
    let scene = scene.filter(|_| shows(app, Panel::Inspector));
    let content = html! { if let Some(scene) = scene { <Inspector ..scene.clone() /> } };
    pane(app, cx, "inspector-pane", scene.is_some(), content)
}

fn pictures(app: &App, cx: &Context<App>, scene: Option<&Scene>) -> Html {
    let l = app.language;
    let sequence = html! {
        <>
            <div class="bar"><h2>{ tr!(l, "Sequence", "时序") }</h2>{ scene.map(stage::levels) }</div>
            if let Some(scene) = scene { <SequenceView ..scene.clone() /> }
        </>
    };
    let cluster = html! {
        <>
            <div class="bar"><div class="tabs">{ apps_tab(app, cx) }{ stage::view_tabs(app, cx, &VIEWS, true) }</div></div>
            if let Some(scene) = scene { { stage::cluster(app.view, scene.clone()) } } else { { stage::placeholder(app, cx) } }
        </>
    };
    html! {
        <>
            <div class="messages">
                { pane(app, cx, "sequence-pane", true, sequence) }
                if shows(app, Panel::Inspector) {
                    <Splitter name="sequence" usual={50} is_horizontal=true label={tr!(l, "Height of the sequence", "时序图的高度")} />
                }
                { inspector(app, cx, scene) }
            </div>
            <Splitter name="messages" usual={46} label={tr!(l, "Width of the sequence", "时序图的宽度")} />
            { pane(app, cx, "owners-pane", true, cluster) }
        </>
    }
}

fn apps_tab(app: &App, cx: &Context<App>) -> Html {
    html! {
        if app.apps.overview.is_some() {
            { tab(tr!(app.language, "Apps", "应用"), app.apps.shown().is_some(), on_click(cx, || AppsAction::Show)) }
        }
    }
}

fn apps_pane(
    app: &App,
    cx: &Context<App>,
    overview: &Shared<Overview>,
    scene: Option<&Scene>,
) -> Html {
    let l = app.language;
    let view_tab = |view| {
        tab(
            stage::name_of(view, l),
            false,
            on_click(cx, move || AppsAction::Leave(view)),
        )
    };
    let content = html! {
        <>
            <div class="bar"><div class="tabs">{ apps_tab(app, cx) }{ for VIEWS.map(view_tab) }</div></div>
            <AppsView overview={overview.clone()} title={app.title().unwrap_or_default()} language={l} act={app.act(cx)} />
        </>
    };
    html! {
        <>
            { pane(app, cx, "apps-pane", true, content) }
            if shows(app, Panel::Inspector) {
                <Splitter name="apps" usual={60} label={tr!(l, "Width of the apps", "应用列表的宽度")} />
            }
            { inspector(app, cx, scene) }
        </>
    }
}

fn comparison(app: &App, cx: &Context<App>, scene: &Scene) -> Html {
    let (l, shows_sequence) = (app.language, app.pane() == Pane::Sequence);
    let content = html! {
        <>
            <div class="bar">
                <div class="tabs">
                    { stage::view_tabs(app, cx, &VIEWS, !shows_sequence) }
                    { tab(tr!(l, "Sequence", "时序"), shows_sequence, on_click(cx, || ViewAction::ShowPane(Pane::Sequence))) }
                </div>
                if shows_sequence { { stage::levels(scene) } }
            </div>
            { columns(app, scene) }
        </>
    };
    html! {
        <>
            { pane(app, cx, "columns-pane", true, content) }
            if shows(app, Panel::Inspector) {
                <Splitter name="columns" usual={70} label={tr!(l, "Width of the variants", "对比区的宽度")} />
            }
            { inspector(app, cx, Some(scene)) }
        </>
    }
}

/// What a closed panel would have said, and must not go unsaid.
fn notes(app: &App, cx: &Context<App>, scene: Option<&Scene>) -> Html {
    html! {
        <div class="notes">
            if scene.is_some_and(|scene| scene.player.reel.frame.is_some()) && app.apps.shown().is_none() && app.apps.opened().is_none() {
                <p class="filtered">
                    { filtered(app.language) }{ " " }
                    <button type="button" onclick={on_click(cx, || PageAction::ShowWholeRun)}>{ tr!(app.language, "See all of it", "查看完整过程") }</button>
                </p>
            }
            if let Some(workbench) = app.workbench.as_ref().filter(|_| !shows(app, Panel::Editor)) {
                { workbench::status(app, workbench, cx) }
            }
            if let Some(scene) = scene.filter(|_| !shows(app, Panel::Terminal)) {
                // The table has them among its findings and assumptions.
                if app.apps.shown().is_none() { { steps::notices(scene, scene.player.step()) } }
                { terminal::news(app, cx) }
            }
            { news::storage_trouble(app) }
        </div>
    }
}

fn versions_button(app: &App, cx: &Context<App>) -> Html {
    const CLOCK: &str = "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4.5v4h4M12 8v4.5l3 1.5";
    let label = tr!(app.language, "Versions", "版本");
    let onclick = on_click(cx, || PageAction::ShowDialog(Some(Dialog::Versions)));
    html! {
        if app.workbench.as_ref().is_some_and(|workbench| workbench.history.versions().len() > 1) {
            <button type="button" class="tab pictured" aria-label={label.clone()} title={label} {onclick}>{ icon(CLOCK) }</button>
        }
    }
}

/// At the end of a lesson: the next one, or the end of the course.
fn way_on(app: &App, cx: &Context<App>) -> Html {
    let (l, is_over) = (
        app.language,
        app.player.as_ref().is_some_and(|it| it.moment == it.last()),
    );
    if app.is_presenting {
        return html! { <span class="leave">{ button(tr!(l, "Exit", "退出"), on_click(cx, || TeachAction::Present(false))) }</span> };
    }
    let Some(lesson) = app
        .lesson
        .as_deref()
        .and_then(course::named)
        .filter(|_| is_over)
    else {
        return Html::default();
    };
    let Some(next) = course::after(lesson.name) else {
        let onclick = on_click(cx, || PageAction::ShowDialog(Some(Dialog::Finish)));
        return html! { <button type="button" class="button next" {onclick}>{ tr!(l, "Finish the course", "完成课程") }</button> };
    };
    let title = next.title.text(l);
    let label = html! { <>{ tr!(l, "Next", "下一课") }<span>{ tr!(l, ": {title}", "：{title}") }</span>{ "\u{a0}→" }</> };
    link(cx, Some(next.name), "button next", label)
}
