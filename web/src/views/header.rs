//! The page's header: the way to the course, the lesson picker, the panels, and the menu.

use kubereel::Language;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::select::{Select, option};
use super::{about, bringing, button, icon, link, on_click};
use crate::app::{Action, App, DeskAction, Dialog, PageAction, Panel, TeachAction, ViewAction};
use crate::course::{self, CHAPTERS, Lesson, PLAYGROUND};
use crate::source::Source;
use crate::tr;

const MORE: &str = "M5 12h.5M12 12h.5M19 12h.5";

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let more = tr!(app.language, "More", "更多");
    html! {
        <header>
            <h1>{ link(cx, None, "home", "kubereel".into()) }</h1>
            if let Some(lesson) = &app.lesson {
                { picker(app, cx, lesson) }
                { chapter_progress(app, lesson) }
            }
            <div class="tools">
                <span class="where-wide">{ about::button(app) }</span>
                if app.lesson.is_some() { { panels(app, cx) } }
                <span class="where-wide">{ often_used(app, cx) }</span>
                <button type="button" class="button square menu" popovertarget="menu" aria-label={more.clone()} title={more}>{ icon(MORE) }</button>
            </div>
            { menu(app, cx) }
            { about::popover(app) }
        </header>
    }
}

fn panels(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let toggle = |label: String, is_on: bool, onclick: Callback<MouseEvent>| {
        html! { <button type="button" class="button" aria-pressed={is_on.to_string()} {onclick}>{ label }</button> }
    };
    let panel = |panel: Panel| {
        let label = match panel {
            Panel::Editor => "YAML".into(),
            Panel::Terminal => tr!(l, "Terminal", "终端"),
            Panel::Inspector => tr!(l, "Inspector", "详情"),
        };
        toggle(
            label,
            app.desk.shows(panel),
            on_click(cx, move || DeskAction::Toggle(panel)),
        )
    };
    let shows_turn = app.turn.is_shown == Some(true);
    html! {
        <nav class="panels" aria-label={tr!(l, "Panels", "面板")}>
            { for Panel::ALL.map(panel) }
            if app.player.as_ref().is_some_and(|player| player.attempt().is_some()) {
                { toggle(tr!(l, "Exercise", "练习"), shows_turn, on_click(cx, move || TeachAction::ShowTurn(!shows_turn))) }
            }
        </nav>
    }
}

fn opener(cx: &Context<App>, label: String, dialog: Dialog) -> Html {
    button(
        label,
        on_click(cx, move || PageAction::ShowDialog(Some(dialog))),
    )
}

/// In the header where there is room, and otherwise in the menu.
fn often_used(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let (other, other_name) = if l == Language::Chinese {
        (Language::English, "English")
    } else {
        (Language::Chinese, "中文")
    };
    html! {
        <>
            if app.player.is_some() { { button(tr!(l, "Present", "演示"), on_click(cx, || TeachAction::Present(true))) } }
            if app.workbench.is_some() { { opener(cx, tr!(l, "Share", "分享"), Dialog::Share) } }
            <button type="button" class="button" lang={other.tag()} onclick={on_click(cx, move || ViewAction::Speak(other))}>{ other_name }</button>
        </>
    }
}

fn menu(app: &App, cx: &Context<App>) -> Html {
    let (l, is_dark) = (app.language, !app.is_dark());
    let close = |event: MouseEvent| {
        let choice = event.target_unchecked_into::<Element>();
        // The explanation stays open only as long as the menu that it came from.
        if let Ok(Some(menu)) = choice.closest("#menu")
            && !choice.has_attribute("popovertarget")
        {
            let _ = menu.unchecked_into::<HtmlElement>().hide_popover();
        }
    };
    html! {
        <div id="menu" popover="auto" onclick={close}>
            <span class="where-narrow">{ often_used(app, cx) }</span>
            if app.workbench.is_some() { { opener(cx, tr!(l, "Export", "导出"), Dialog::Export) } }
            if app.player.is_some() { { opener(cx, tr!(l, "Transcript", "文字稿"), Dialog::Transcript) } }
            if app.lesson.is_some() { { bringing::in_the_menu(app, cx) } }
            { button(tr!(l, "Light or dark", "切换明暗"), on_click(cx, move || ViewAction::Paint { is_dark })) }
            <span class="where-narrow">{ about::button(app) }</span>
        </div>
    }
}

/// A dot for each lesson of the chapter.
fn chapter_progress(app: &App, open: &str) -> Html {
    let Some(chapter) = course::chapter_of(open) else {
        return Html::default();
    };
    let (title, all) = (chapter.title.text(app.language), chapter.lessons.len());
    let done = chapter
        .lessons
        .iter()
        .filter(|it| app.progress.has_watched(it))
        .count();
    let label = tr!(
        app.language,
        "{title}: {done} of {all} watched",
        "{title}：已看 {done}/{all} 课"
    );
    let dot = |lesson: &Lesson| {
        html! { <i class={classes!(app.progress.has_watched(lesson).then_some("done"), (lesson.name == open).then_some("here"))} /> }
    };
    html! { <span class="dots" role="img" aria-label={label.clone()} title={label}>{ for chapter.lessons.iter().map(dot) }</span> }
}

fn picker(app: &App, cx: &Context<App>, open: &str) -> Html {
    let is_listed = open == PLAYGROUND || course::named(open).is_some();
    let unlisted = (!is_listed).then(|| app.title().unwrap_or(open.into()));
    html! { <Picker open={open.to_owned()} {unlisted} language={app.language} act={app.act(cx)} /> }
}

#[derive(Properties, PartialEq)]
struct PickerProps {
    open: String,
    /// The title of what is open, if that is no lesson.
    unlisted: Option<String>,
    language: Language,
    act: Callback<Action>,
}

/// A component, so that its many options are not compared at every frame.
#[function_component]
fn Picker(
    PickerProps {
        open,
        unlisted,
        language,
        act,
    }: &PickerProps,
) -> Html {
    let l = *language;
    let listed = |name: &str| option(name, &course::title(name, l), open);
    let on_choose = act.reform(|name| PageAction::Visit(Source::Lesson(name)).into());
    html! {
        <div class="picker">
            <Select value={open.clone()} label={tr!(l, "Lesson", "课程")} {on_choose}>
                { for CHAPTERS.iter().map(|chapter| html! { <optgroup label={chapter.title.text(l)}>{ for chapter.lessons.iter().map(|it| listed(it.name)) }</optgroup> }) }
                <optgroup label={tr!(l, "Your own", "自己动手")}>
                    { listed(PLAYGROUND) }
                    if let Some(title) = unlisted { { option(open, title, open) } }
                </optgroup>
            </Select>
        </div>
    }
}
