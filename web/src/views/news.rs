//! What the reader must be told of their draft: which one they see, and what of it is not being saved.

use kubereel::internals::protocol::Secrets;
use yew::prelude::*;

use super::{bringing, button, link, on_click};
use crate::app::{App, DraftNews, EditAction, PageAction};
use crate::storage::Trouble;
use crate::tr;

fn item(class: &'static str, text: String, action: Html) -> Html {
    html! { <div class={classes!("status", class)}><span>{ text }</span>{ action }</div> }
}

/// Above the panes, where it is seen at any width.
pub fn of_page(app: &App, cx: &Context<App>) -> Html {
    html! {
        <div class="news" role="status">
            { of_draft(app, cx) }
            { of_other_drafts(app, cx) }
            { of_secrets(app, cx) }
            { bringing::news(app, cx) }
        </div>
    }
}

fn of_draft(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let go_to = |label, id| button(label, on_click(cx, move || EditAction::GoToVersion(id)));
    let (text, action) = match app.draft_news() {
        None => return Html::default(),
        Some(DraftNews::Resumed) => (
            tr!(
                l,
                "This is your draft of the lesson, with your changes.",
                "这是你对这一课的草稿，包含你的修改。"
            ),
            button(
                tr!(l, "Show the original", "查看原始内容"),
                on_click(cx, || EditAction::Reset),
            ),
        ),
        Some(DraftNews::SetAside(id)) => (
            tr!(
                l,
                "This is the original. You also have a draft of it.",
                "这是原始内容，你还有一份它的草稿。"
            ),
            go_to(tr!(l, "Open my draft", "打开我的草稿"), id),
        ),
        Some(DraftNews::MovedOn(id)) => (
            tr!(
                l,
                "Another tab has changed this draft.",
                "另一个标签页修改了这份草稿。"
            ),
            go_to(tr!(l, "Show that version", "查看那个版本"), id),
        ),
    };
    item("", text, action)
}

/// One that was made from an earlier text of the lesson has a history of its own.
fn of_other_drafts(app: &App, cx: &Context<App>) -> Html {
    let (l, lesson) = (app.language, app.lesson.as_deref().unwrap_or_default());
    let mut others = app
        .drafts
        .of_lesson(lesson)
        .filter(|record| Some(&record.id) != app.record.as_ref());
    if lesson.is_empty() || app.workbench.is_none() || others.all(|record| record.is_set_aside()) {
        return Html::default();
    }
    let text = tr!(
        l,
        "This lesson has another draft.",
        "这一课还有另一份草稿。"
    );
    item(
        "",
        text,
        link(cx, None, "button", tr!(l, "Drafts", "草稿").into()),
    )
}

pub fn of_secrets(app: &App, cx: &Context<App>) -> Html {
    let (Some(workbench), l) = (&app.workbench, app.language) else {
        return Html::default();
    };
    let is_stored_screened = matches!(workbench.original.secrets, Secrets::InTheTab(_));
    if workbench.is_held && !workbench.history.present().unscreened.is_empty() {
        let text = tr!(
            l,
            "This text cannot be read and may hold a Secret, so it stays in this tab: it is not saved, shared or exported until you mend it.",
            "这段文本无法解析，而且可能含有 Secret，所以只留在这个标签页里：修正之前不会保存、分享或导出。"
        );
        item("trouble", text, Html::default())
    } else if is_stored_screened && cx.props().arrangement.is_page() {
        let text = if workbench.is_held {
            tr!(
                l,
                "Not saved: its Secret values cannot be left out until it is mended.",
                "未保存：修正之前无法略去其中 Secret 的值。"
            )
        } else {
            tr!(
                l,
                "Its Secret values stay in this tab. A draft is saved without them.",
                "其中 Secret 的值只留在这个标签页里，保存草稿时会略去。"
            )
        };
        item(
            "secrets",
            text,
            button(
                tr!(l, "Save them too", "一并保存"),
                on_click(cx, || PageAction::StoreSecrets),
            ),
        )
    } else if workbench.has_dropped_secrets {
        let text = tr!(
            l,
            "The values of its Secrets were dropped, and their keys kept. A value that you type stays.",
            "其中 Secret 的值已丢弃，键仍然保留。你自己输入的值不会被丢弃。"
        );
        item(
            "secrets",
            text,
            button(
                tr!(l, "OK", "知道了"),
                on_click(cx, || EditAction::DismissDropped),
            ),
        )
    } else {
        Html::default()
    }
}

pub fn storage_trouble(app: &App) -> Html {
    let l = app.language;
    let text = match app.drafts.trouble.filter(|_| app.drafts.has_refused()) {
        None => return Html::default(),
        Some(Trouble::Full) => tr!(
            l,
            "Not saved: the browser's storage is full. Download this with Export, or delete some drafts.",
            "未能保存：浏览器的存储空间已满。请通过“导出”下载，或删除一些草稿。"
        ),
        Some(Trouble::Blocked) => tr!(
            l,
            "Not saved: the browser blocks storage here. Download this with Export to keep it.",
            "未能保存：浏览器禁止本页使用存储。如需保留，请通过“导出”下载。"
        ),
    };
    html! { <p class="status trouble" role="alert">{ text }</p> }
}
