//! A draft's history, the latest first. Each version shows the lines that it brought.

use kubereel::Language;
use kubereel::internals::protocol::Document;
use yew::prelude::*;

use crate::app::{App, EditAction};
use crate::history::{Change, History, ORIGINAL, Version, shared_ends};
use crate::tr;
use crate::views::workbench::title_of;
use crate::views::{button, local_time, on_click};

const MOST_LINES: usize = 3;
const LONGEST_LINE: usize = 200;

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let (Some(workbench), l) = (&app.workbench, app.language) else {
        return Html::default();
    };
    let history = &workbench.history;
    let row = |version: &Version| {
        let (id, is_present) = (version.id, version.id == history.present().id);
        html! {
            <li key={id} aria-current={is_present.then_some("true")}>
                <div>
                    <h3>
                        { name_of(version.change, l) }
                        if version.touched > 1 {
                            <small>{ local_time(version.touched / 1000, l) }</small>
                        }
                    </h3>
                    if id != ORIGINAL && version.change != Change::Reset {
                        { changes(history, version, l) }
                    }
                </div>
                if is_present {
                    <span>{ tr!(l, "In the editor", "当前版本") }</span>
                } else {
                    { button(tr!(l, "Open", "打开"), on_click(cx, move || EditAction::GoToVersion(id))) }
                }
            </li>
        }
    };
    html! { <ol class="history">{ for history.versions().iter().rev().map(row) }</ol> }
}

fn name_of(change: Change, l: Language) -> String {
    match change {
        Change::Opening => tr!(l, "The original", "原始内容"),
        Change::Typing => tr!(l, "Typed", "输入"),
        Change::Paste => tr!(l, "Pasted", "粘贴"),
        Change::Command(_) => tr!(l, "A command", "命令"),
        Change::Files => tr!(l, "Files changed", "文件变动"),
        Change::Reset => tr!(l, "Reset to the original", "还原为原始内容"),
    }
}

fn changes(history: &History, version: &Version, l: Language) -> Html {
    let before = &history.get(version.parent).documents;
    let changed = |document: &Document| {
        let old = Document::named(before, &document.name).map_or("", |old| &old.text);
        let lines: Vec<String> = changed_lines(old, &document.text)
            .map(|line| line.chars().take(LONGEST_LINE).collect())
            .collect();
        html! { <p><b>{ title_of(&document.name, l) }</b><code>{ lines.join("\n") }</code></p> }
    };
    version
        .documents
        .iter()
        .filter(|document| !before.contains(document))
        .map(changed)
        .collect()
}

fn changed_lines<'a>(old: &str, new: &'a str) -> impl Iterator<Item = &'a str> {
    let (head, tail) = shared_ends(old, new);
    let start = new[..head].rfind('\n').map_or(0, |end| end + 1);
    let last = new[..new.len() - tail]
        .trim_end_matches('\n')
        .len()
        .max(start);
    let end = new[last..]
        .find('\n')
        .map_or(new.len(), |length| last + length);
    new[start..end]
        .lines()
        .filter(|line| !line.trim().is_empty())
        .take(MOST_LINES)
}
