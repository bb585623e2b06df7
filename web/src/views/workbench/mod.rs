//! The editor with its tabs.

mod file_bar;
mod status;

use file_bar::FileBar;
use kubereel::Language;
use kubereel::internals::protocol::{CLUSTER, Document, STEPS};
use kubereel::internals::{Notice, describe_note};
pub use status::{of_engine as engine_status, view as status};
use yew::prelude::*;

use super::editor::{EditorView, Mark};
use super::select::{Select, option};
use super::{on_click, tab, unbroken};
use crate::app::{App, EditAction};
use crate::tr;
use crate::workbench::Workbench;

const MOST_FAULTS: usize = 20;
const MOST_TABS: usize = 6;

pub fn title_of(name: &str, l: Language) -> String {
    match name {
        STEPS => tr!(l, "steps", "步骤"),
        CLUSTER => tr!(l, "cluster", "集群"),
        file => file.to_owned(),
    }
}

/// `tools` stand beside Reset.
pub fn view(app: &App, cx: &Context<App>, tools: Html) -> Html {
    let (Some(workbench), l) = (&app.workbench, app.language) else {
        return Html::default();
    };
    let suggestion = workbench.original.suggestion.text(l);
    // The suggestion might give its solution away.
    let attempt = app
        .player
        .as_ref()
        .and_then(|player| player.reel.played.attempt.as_ref());
    let is_at_an_exercise =
        app.turn.is_shown == Some(true) && attempt.is_some_and(|it| !it.is_solved());
    let taken: Vec<_> = workbench
        .documents()
        .iter()
        .map(|document| document.name.clone())
        .collect();
    html! {
        <>
            <div class="bar">
                { tabs(workbench, cx, l) }
                <div class="tabs">
                    { tools }
                    if workbench.history.is_edited() {
                        <button type="button" class="tab" onclick={on_click(cx, || EditAction::Reset)}>{ tr!(l, "Reset", "还原") }</button>
                    }
                </div>
            </div>
            if workbench.can_remove(&workbench.tab) {
                <FileBar name={workbench.tab.clone()} {taken} language={l} act={app.act(cx)} />
            } else if !suggestion.is_empty() && !is_at_an_exercise {
                <p class="suggestion"><button type="button" onclick={on_click(cx, || EditAction::ShowSuggestion)}>{ tr!(l, "Try this", "试一试") }</button>{ " " }{ unbroken(suggestion) }</p>
            }
            { editor(app, workbench, cx) }
            { status::view(app, workbench, cx) }
        </>
    }
}

fn tabs(workbench: &Workbench, cx: &Context<App>, l: Language) -> Html {
    let document_tab = |document: &Document| {
        let name = document.name.clone();
        tab(
            title_of(&name, l),
            name == workbench.tab,
            on_click(cx, move || EditAction::ShowDocument(name.clone())),
        )
    };
    let (others, files): (Vec<&Document>, Vec<&Document>) = workbench
        .documents()
        .iter()
        .partition(|document| [STEPS, CLUSTER].contains(&&*document.name));
    let add = tr!(l, "Add a file", "添加文件");
    html! {
        <div class="tabs files">
            if files.len() > MOST_TABS { { file_list(&files, workbench, cx, l) } } else { { for files.into_iter().map(document_tab) } }
            { for others.into_iter().map(document_tab) }
            if workbench.has_steps() {
                <button type="button" class="tab" aria-label={add.clone()} title={add} onclick={on_click(cx, || EditAction::AddFile)}>{ "+" }</button>
            }
        </div>
    }
}

fn file_list(files: &[&Document], workbench: &Workbench, cx: &Context<App>, l: Language) -> Html {
    let (count, is_open) = (
        files.len(),
        files.iter().any(|file| file.name == workbench.tab),
    );
    let value = if is_open {
        workbench.tab.to_string()
    } else {
        String::new()
    };
    let on_choose = cx
        .link()
        .callback(|name: String| EditAction::ShowDocument(name.into()));
    html! {
        <Select {value} label={tr!(l, "File to edit", "要编辑的文件")} {on_choose}>
            <option value="" disabled=true selected={!is_open}>{ tr!(l, "{count} files", "{count} 个文件") }</option>
            { for files.iter().map(|file| option(&file.name, &file.name, &workbench.tab)) }
        </Select>
    }
}

fn editor(app: &App, workbench: &Workbench, cx: &Context<App>) -> Html {
    let (name, l) = (workbench.tab.clone(), app.language);
    let mark = |fault: &Notice| {
        let at = fault.place.as_ref().filter(|place| place.file == name)?.at;
        Some(Mark {
            line: at.line,
            column: at.column,
            message: describe_note(l, &fault.note),
        })
    };
    let faults = workbench.screen.faults.iter().filter(|_| !app.is_typing);
    let marks: Vec<Mark> = faults.take(MOST_FAULTS).filter_map(mark).collect();
    let edited = name.clone();
    let on_edit = cx
        .link()
        .callback(move |(text, is_paste)| EditAction::Edit {
            edited: Document {
                name: edited.clone(),
                text,
            },
            is_paste,
        });
    html! {
        <EditorView
            host={cx.props().host.clone()}
            id={format!("{}/{name}", app.visit)}
            text={workbench.text(&name)}
            syntax={match &*name { STEPS => "plain", CLUSTER => "cluster", _ => "yaml" }}
            label={title_of(&name, l)}
            language={l}
            {marks}
            wanted_line={workbench.wanted_line}
            screenings={workbench.screenings}
            {on_edit}
        />
    }
}
