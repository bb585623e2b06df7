//! The full page.

use yew::prelude::*;

use super::columns::columns;
use super::inspector::Inspector;
use super::sequence::SequenceView;
use super::steps::Steps;
use super::transport::Transport;
use super::{Scene, dialogs, gallery, header, link, on_click, stage, tab, terminal, workbench};
use crate::app::{Action, App, Dialog, Pane};
use crate::draft::STEPS;
use crate::{course, tr};

pub fn page(app: &App, cx: &Context<App>) -> Html {
    html! {
        <div class={classes!("kubereel", "page", app.lesson.is_none().then_some("entrance"))}>
            { header::view(app, cx) }
            <>{ for app.options.ignored.iter().map(|it| html! { <p class="notice error" role="alert">{ it.describe(app.language) }</p> }) }</>
            if app.lesson.is_some() { { panes(app, cx) } } else { { gallery::view(app, cx) } }
            { dialogs::view(app, cx) }
        </div>
    }
}

fn panes(app: &App, cx: &Context<App>) -> Html {
    let (scene, l) = (Scene::of(app, cx), app.language);
    let with_scene = |view: &dyn Fn(Scene) -> Html| scene.clone().map(view).unwrap_or_default();
    let compared = scene.as_ref().filter(|scene| scene.player.has_variants());
    let shows_sequence = app.pane() == Pane::Sequence;
    html! {
        <main class={classes!("panes", compared.map(|_| "comparison"))}>
            if let Some(scene) = compared {
                <section class="pane columns-pane">
                    <div class="bar">
                        <div class="tabs">
                            { stage::view_tabs(app, cx, !shows_sequence) }
                            { tab(tr!(l, "Sequence", "时序"), shows_sequence, on_click(cx, || Action::ShowPane(Pane::Sequence))) }
                        </div>
                        { stage::levels(scene) }
                    </div>
                    { columns(app, scene) }
                </section>
            } else {
                <section class="pane sequence-pane">
                    <div class="bar"><h2>{ tr!(l, "Sequence", "时序") }</h2>{ with_scene(&|scene| stage::levels(&scene)) }</div>
                    if let Some(scene) = scene.clone() { <SequenceView ..scene /> } else { { stage::placeholder(app) } }
                </section>
                <section class="pane owners-pane">
                    <div class="bar"><div class="tabs">{ stage::view_tabs(app, cx, true) }</div></div>
                    { with_scene(&|scene| stage::cluster(app.view, scene)) }
                </section>
            }
            <section class="pane inspector-pane">{ with_scene(&|scene| html! { <Inspector ..scene /> }) }</section>
            <section class="pane editor-pane">{ workbench::view(app, cx) }</section>
            <section class="pane steps-pane">
                <div class="bar">
                    <h2>{ tr!(l, "Steps", "步骤") }</h2>
                    <div class="tabs">
                        if scene.is_some() {
                            <button type="button" class="tab" onclick={on_click(cx, || Action::ShowDialog(Some(Dialog::Transcript)))}>{ tr!(l, "Transcript", "文字稿") }</button>
                        }
                        if app.workbench.as_ref().is_some_and(|workbench| workbench.draft.has_steps()) {
                            <button type="button" class="tab" onclick={on_click(cx, || Action::ShowDocument(STEPS.into()))}>{ tr!(l, "Edit", "编辑") }</button>
                        }
                    </div>
                </div>
                { with_scene(&|scene| html! { <Steps ..scene /> }) }
                { terminal::view(app, cx) }
            </section>
            <section class="pane transport-pane">{ with_scene(&|scene| html! { <Transport {scene}>{ next_lesson(app, cx) }</Transport> }) }</section>
        </main>
    }
}

fn next_lesson(app: &App, cx: &Context<App>) -> Html {
    let is_over = app
        .player
        .as_ref()
        .is_some_and(|player| player.moment == player.last());
    let Some(next) = app
        .lesson
        .as_deref()
        .and_then(course::after)
        .filter(|_| is_over)
    else {
        return Html::default();
    };
    let (l, title) = (app.language, next.title.text(app.language));
    link(
        cx,
        Some(next.name),
        "button next",
        html! { <>{ tr!(l, "Next", "下一课") }<span>{ tr!(l, ": {title}", "：{title}") }</span>{ "\u{a0}→" }</> },
    )
}
