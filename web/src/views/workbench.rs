//! The editor with its tabs, the faults in the text, and the progress of a long run.

use kubereel::Language;
use kubereel::internals::{Notice, describe_note};
use yew::prelude::*;

use super::editor::{EditorView, Mark};
use super::{button, link, on_click, tab, unbroken};
use crate::app::{Action, App};
use crate::draft::{CLUSTER, STEPS};
use crate::storage::Trouble;
use crate::tr;
use crate::workbench::{Change, Workbench};

const MOST_FAULTS: usize = 20;

fn title_of(name: &str, l: Language) -> String {
    match name {
        STEPS => tr!(l, "steps", "步骤"),
        CLUSTER => tr!(l, "cluster", "集群"),
        file => file.to_owned(),
    }
}

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let Some(workbench) = &app.workbench else {
        return Html::default();
    };
    let (draft, name, l) = (&workbench.draft, workbench.tab.clone(), app.language);
    let tabs = draft.documents.iter().map(|document| {
        let shown = document.name.clone();
        tab(
            title_of(&shown, l),
            shown == name,
            cx.link()
                .callback(move |_| Action::ShowDocument(shown.clone())),
        )
    });
    let mark = |fault: &Notice| {
        let at = fault.place.as_ref().filter(|place| place.file == name)?.at;
        Some(Mark {
            line: at.line,
            column: at.column,
            message: describe_note(l, &fault.note),
        })
    };
    let marks: Vec<Mark> = workbench
        .faults
        .iter()
        .filter(|_| !app.is_typing)
        .take(MOST_FAULTS)
        .filter_map(mark)
        .collect();
    let suggestion = draft
        .original()
        .map_or("", |scenario| scenario.suggestion.text(l))
        .to_owned();
    let (edited, add) = (name.clone(), tr!(l, "Add a file", "添加文件"));
    html! {
        <>
            <div class="bar">
                <div class="tabs files">
                    { for tabs }
                    if draft.has_steps() {
                        <button type="button" class="tab" aria-label={add.clone()} title={add} onclick={cx.link().callback(|_| Action::AddFile)}>{ "+" }</button>
                    }
                </div>
                if draft.is_edited() {
                    <button type="button" class="tab" onclick={cx.link().callback(|_| Action::Reset)}>{ tr!(l, "Reset", "还原") }</button>
                }
            </div>
            if !suggestion.is_empty() { <p class="suggestion"><b>{ tr!(l, "Try this", "试一试") }</b>{ " " }{ unbroken(&suggestion) }</p> }
            <EditorView
                host={cx.props().host.clone()}
                id={format!("{}/{name}", app.visit)}
                text={draft.text(&name)}
                is_yaml={*name != *STEPS}
                label={title_of(&name, l)}
                failure={tr!(l, "The editor could not be loaded.", "编辑器加载失败。")}
                {marks}
                on_edit={cx.link().callback(move |text| Action::Edit(edited.clone(), text))}
            />
            { status(app, workbench, cx) }
            <div role="status">{ after_reset(workbench, cx, l) }{ other_drafts(app, cx) }</div>
            { storage_trouble(app) }
        </>
    }
}

fn after_reset(workbench: &Workbench, cx: &Context<App>, l: Language) -> Html {
    let (text, action) = match (workbench.undo.undone(), workbench.undo.last()) {
        (Some(Change::Reset), _) => (
            tr!(l, "Your edits are back.", "你的修改已恢复。"),
            button(
                tr!(l, "Redo reset", "重新还原"),
                on_click(cx, || Action::Redo),
            ),
        ),
        (_, Some(Change::Reset)) => (
            tr!(l, "Reset to the original.", "已还原为原始内容。"),
            button(
                tr!(l, "Undo reset", "撤销还原"),
                on_click(cx, || Action::Undo),
            ),
        ),
        _ => return Html::default(),
    };
    html! { <div class="status"><span>{ text }</span>{ action }</div> }
}

fn other_drafts(app: &App, cx: &Context<App>) -> Html {
    let (l, lesson) = (app.language, app.lesson.as_deref().unwrap_or_default());
    let is_other = |id: &str| app.record.as_ref().is_none_or(|record| record.id != id);
    html! {
        if !lesson.is_empty() && app.drafts.of_lesson(lesson).any(|record| !record.is_set_aside && is_other(&record.id)) {
            <div class="status"><span>{ tr!(l, "This lesson has another draft.", "这一课还有另一份草稿。") }</span>{ link(cx, None, "button", tr!(l, "Drafts", "草稿").into()) }</div>
        }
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

fn status(app: &App, workbench: &Workbench, cx: &Context<App>) -> Html {
    let l = app.language;
    let button = |label: String, action: fn() -> Action| button(label, on_click(cx, action));
    if let Some(progress) = workbench
        .computation
        .progress()
        .filter(|_| workbench.computation.is_slow())
    {
        let (step, writes) = (progress.step + 1, progress.writes);
        let text = tr!(
            l,
            "Running step {step}: {writes} writes so far",
            "正在运行第 {step} 步：已写入 {writes} 次"
        );
        return html! { <div class="status"><progress aria-label={text.clone()} /><span>{ text }</span>{ button(tr!(l, "Cancel", "取消"), || Action::Cancel) }</div> };
    } else if workbench.was_cancelled {
        return html! { <div class="status"><span>{ tr!(l, "The run was cancelled.", "运行已取消。") }</span>{ button(tr!(l, "Run again", "重新运行"), || Action::Start) }</div> };
    } else if workbench.faults.is_empty() || app.is_typing {
        return Html::default();
    }
    let fault = |fault: &Notice| {
        let place = fault.place.as_ref().map(|place| {
            let (file, title, line) = (place.file.clone(), title_of(&place.file, l), place.at.line);
            let onclick = cx.link().callback(move |_| Action::ShowDocument(file.clone()));
            html! { <button type="button" {onclick}>{ tr!(l, "{title}, line {line}", "{title} 第 {line} 行") }</button> }
        });
        html! { <li>{ place }{ " " }{ describe_note(l, &fault.note) }</li> }
    };
    html! {
        <div class="faults" role="alert">
            <ul>{ for workbench.faults.iter().take(MOST_FAULTS).map(fault) }</ul>
            if workbench.withheld.is_some() {
                <div class="status"><span>{ tr!(l, "Showing the last good run.", "画面仍是上一次正常的运行。") }</span>{ button(tr!(l, "Play it anyway", "仍然播放"), || Action::PlayAnyway) }</div>
            }
        </div>
    }
}
