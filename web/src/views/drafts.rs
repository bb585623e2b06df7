//! The reader's drafts, in the gallery.

use yew::prelude::*;

use super::{button, local_time, news, on_click};
use crate::app::{App, PageAction};
use crate::storage::Record;
use crate::{course, tr};

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let title = |record: &Record| {
        if record.lesson.is_empty() {
            record.title.to_string()
        } else {
            course::title(&record.lesson, l)
        }
    };
    let item = |record: &Record| {
        let (opened, deleted, name) = (record.id.clone(), record.id.clone(), title(record));
        let mut about = local_time(record.saved, l);
        if record.is_partly_in_the_tab() && record.is_held() {
            about += &tr!(l, " · only in this tab", " · 仅在此标签页");
        } else if record.is_set_aside() && !record.versions.is_empty() {
            about += &tr!(l, " · reset", " · 已还原");
        }
        html! {
            <li>
                <button type="button" onclick={on_click(cx, move || PageAction::VisitDraft(opened.clone()))}><b>{ &name }</b><small>{ about }</small></button>
                <button type="button" class="tab" aria-label={tr!(l, "Delete the draft of {name}", "删除草稿“{name}”")} onclick={on_click(cx, move || PageAction::DeleteDraft(deleted.clone()))}>{ "✕" }</button>
            </li>
        }
    };
    let records = &app.drafts.records;
    html! {
        if !records.is_empty() || app.deleted.is_some() {
            <section class="drafts">
                <h2>{ tr!(l, "Your drafts", "你的草稿") }</h2>
                <ul>{ for records.iter().map(item) }</ul>
                if let Some(name) = app.deleted.as_ref().map(title) {
                    <div class="status" role="status"><span>{ tr!(l, "The draft of {name} is deleted.", "草稿“{name}”已删除。") }</span>{ button(tr!(l, "Undo", "撤销"), on_click(cx, || PageAction::RestoreDraft)) }</div>
                }
                { news::storage_trouble(app) }
            </section>
        }
    }
}
