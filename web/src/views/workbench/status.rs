//! Under the editor: the progress of a long run, the faults in the text, and the way back from a reset.

use kubereel::Language;
use kubereel::internals::{Notice, describe_note};
use yew::prelude::*;

use super::{MOST_FAULTS, title_of};
use crate::app::{App, Asked, EditAction, EngineAction};
use crate::history::Change;
use crate::tr;
use crate::views::{button, on_click};
use crate::workbench::Workbench;

pub fn view(app: &App, workbench: &Workbench, cx: &Context<App>) -> Html {
    let l = app.language;
    let is_busy = app.engine.is_overdue && !workbench.is_answered();
    let skipped =
        |notice: &Notice| html! { <p class="status">{ describe_note(l, &notice.note) }</p> };
    html! {
        <>
            if app.player.is_some() || app.engine.fault.is_none() {
                { of_engine(app, cx) }
            }
            if !is_busy && !app.engine.was_cancelled && !app.is_typing && !workbench.screen.faults.is_empty() {
                { faults(workbench, cx, l) }
            }
            <div role="status">
                { for workbench.skipped.iter().map(skipped) }
                { way_back(workbench, cx, l) }
            </div>
        </>
    }
}

pub fn of_engine(app: &App, cx: &Context<App>) -> Html {
    let (engine, l) = (&app.engine, app.language);
    let retry = |label| button(label, on_click(cx, || EngineAction::Retry));
    if let Some(fault) = app.engine_fault() {
        return html! { <div class="status trouble" role="alert"><span>{ fault }</span>{ retry(tr!(l, "Retry", "重试")) }</div> };
    } else if engine.was_cancelled {
        let text = tr!(l, "The run was cancelled.", "运行已取消。");
        return html! { <div class="status"><span>{ text }</span>{ retry(tr!(l, "Run again", "重新运行")) }</div> };
    } else if !engine.is_overdue || !matches!(engine.asked, Some(Asked::Play { .. })) {
        return Html::default();
    }
    let text = match engine
        .progress
        .map(|progress| (progress.step + 1, progress.writes))
    {
        Some((step, writes)) => {
            tr!(
                l,
                "Running step {step}: {writes} writes so far",
                "正在运行第 {step} 步：已写入 {writes} 次"
            )
        }
        None => tr!(l, "Starting the cluster…", "正在启动集群…"),
    };
    html! {
        <div class="status">
            <progress aria-label={text.clone()} />
            <span>{ text }</span>
            { button(tr!(l, "Cancel", "取消"), on_click(cx, || EngineAction::Cancel)) }
        </div>
    }
}

fn faults(workbench: &Workbench, cx: &Context<App>, l: Language) -> Html {
    let fault = |fault: &Notice| {
        let place = fault.place.as_ref().map(|place| {
            let (file, title, line) = (place.file.clone(), title_of(&place.file, l), place.at.line);
            let onclick = on_click(cx, move || EditAction::ShowLine(file.clone(), line));
            html! { <button type="button" {onclick}>{ tr!(l, "{title}, line {line}", "{title} 第 {line} 行") }</button> }
        });
        html! { <li>{ place }{ " " }{ describe_note(l, &fault.note) }</li> }
    };
    html! {
        <div class="faults" role="alert">
            <ul>{ for workbench.screen.faults.iter().take(MOST_FAULTS).map(fault) }</ul>
            if workbench.screen.shows_the_last_good() {
                <div class="status">
                    <span>{ tr!(l, "Showing the last good run.", "画面仍是上一次正常的运行。") }</span>
                    if workbench.screen.withheld.is_some() {
                        { button(tr!(l, "Play it anyway", "仍然播放"), on_click(cx, || EditAction::PlayAnyway)) }
                    }
                </div>
            }
        </div>
    }
}

/// From what the editor's own undo cannot take back. The terminal offers the way back from a command.
fn way_back(workbench: &Workbench, cx: &Context<App>, l: Language) -> Html {
    let (history, present) = (&workbench.history, workbench.history.present());
    let has_lost_a_file = present.documents.len() < history.get(present.parent).documents.len();
    let (text, label, action): (_, _, fn() -> EditAction) = match (history.undone(), present.change)
    {
        (Some(Change::Reset), _) => (
            tr!(l, "Your edits are back.", "你的修改已恢复。"),
            tr!(l, "Redo reset", "重新还原"),
            || EditAction::Redo,
        ),
        (_, Change::Reset) => (
            tr!(l, "Reset to the original.", "已还原为原始内容。"),
            tr!(l, "Undo reset", "撤销还原"),
            || EditAction::Undo,
        ),
        (_, Change::Files) if has_lost_a_file => (
            tr!(l, "The file is removed.", "文件已移除。"),
            tr!(l, "Undo", "撤销"),
            || EditAction::Undo,
        ),
        _ => return Html::default(),
    };
    html! { <div class="status"><span>{ text }</span>{ button(label, on_click(cx, action)) }</div> }
}
