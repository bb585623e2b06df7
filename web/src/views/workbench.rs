//! The editor with its tabs, the faults in the text, and the progress of a long run.

use kubereel::Language;
use kubereel::internals::{Notice, describe_note};
use yew::prelude::*;

use super::editor::{EditorView, Mark};
use super::tab;
use crate::app::{Action, App};
use crate::draft::{CLUSTER, STEPS};
use crate::tr;
use crate::workbench::Workbench;

const MOST_FAULTS: usize = 20;

fn title_of(name: &str, l: Language) -> String {
    match name {
        STEPS => tr!(l, "steps", "步骤"),
        CLUSTER => tr!(l, "cluster", "集群"),
        file => file.to_owned(),
    }
}

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let Some(workbench) = app.workbench() else { return Html::default() };
    let (draft, name, l) = (&workbench.draft, workbench.tab.clone(), app.language);
    let tabs = draft.documents.iter().map(|document| {
        let shown = document.name.clone();
        tab(title_of(&shown, l), shown == name, cx.link().callback(move |_| Action::ShowDocument(shown.clone())))
    });
    let mark = |fault: &Notice| {
        let at = fault.place.as_ref().filter(|place| place.file == name)?.at;
        Some(Mark { line: at.line, column: at.column, message: describe_note(l, &fault.note) })
    };
    let marks: Vec<Mark> = workbench.faults.iter().take(MOST_FAULTS).filter_map(mark).collect();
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
            <EditorView
                host={cx.props().host.clone()}
                id={format!("{}/{name}", app.lesson)}
                text={draft.text(&name)}
                is_yaml={*name != *STEPS}
                label={title_of(&name, l)}
                failure={tr!(l, "The editor could not be loaded.", "编辑器加载失败。")}
                {marks}
                on_edit={cx.link().callback(move |text| Action::Edit(edited.clone(), text))}
            />
            { status(app, workbench, cx) }
        </>
    }
}

fn status(app: &App, workbench: &Workbench, cx: &Context<App>) -> Html {
    let l = app.language;
    let button = |label: String, action: fn() -> Action| html! { <button type="button" class="button" onclick={cx.link().callback(move |_| action())}>{ label }</button> };
    if let Some((finished, writes)) = workbench.progress() {
        let step = finished + 1;
        let text = tr!(l, "Running step {step}: {writes} writes so far", "正在运行第 {step} 步：已写入 {writes} 次");
        return html! { <div class="status"><progress aria-label={text.clone()} /><span>{ text }</span>{ button(tr!(l, "Cancel", "取消"), || Action::Cancel) }</div> };
    } else if workbench.was_cancelled {
        return html! { <div class="status"><span>{ tr!(l, "The run was cancelled.", "运行已取消。") }</span>{ button(tr!(l, "Run again", "重新运行"), || Action::Start) }</div> };
    } else if workbench.faults.is_empty() {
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
