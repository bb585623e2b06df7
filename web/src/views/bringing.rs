//! The ways in for files and folders.

use kubereel::Language;
use kubereel::internals::describe;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{button, on_click};
use crate::app::bringing::{self, Files, Purpose};
use crate::app::{App, BringAction};
use crate::tr;

#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Files,
    Folder,
}

fn picker(cx: &Context<App>, purpose: Purpose, takes: Takes, label: String) -> Html {
    let read_files = bringing::reader(cx);
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        read_files(purpose, &input);
        input.set_value("");
    };
    let webkitdirectory = takes == Takes::Folder;
    html! { <label class="button">{ label }<input class="unseen" type="file" multiple=true {webkitdirectory} {onchange} /></label> }
}

pub fn open_files(cx: &Context<App>, l: Language) -> Html {
    picker(
        cx,
        Purpose::Open,
        Takes::Files,
        tr!(l, "Open files", "打开文件"),
    )
}

pub fn open_folder(cx: &Context<App>, l: Language) -> Html {
    picker(
        cx,
        Purpose::Open,
        Takes::Folder,
        tr!(l, "Open a folder", "打开文件夹"),
    )
}

pub fn in_the_menu(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    html! {
        <>
            { open_files(cx, l) }
            { open_folder(cx, l) }
            if app.draft_to_apply_on().is_some() {
                { picker(cx, Purpose::OnTop, Takes::Files, tr!(l, "Apply files on top of this", "在此之上应用文件")) }
                { picker(cx, Purpose::OnTop, Takes::Folder, tr!(l, "Apply a folder on top of this", "在此之上应用文件夹")) }
            }
        </>
    }
}

/// For the home page.
pub fn rehearsal(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let side = |purpose,
                class: &'static str,
                title: String,
                hint: String,
                files: &Option<Files>| {
        let chosen = files.as_ref().map(|files| {
            let (name, count) = (
                files[0].0.split('/').next().unwrap_or_default(),
                files.len(),
            );
            if count == 1 {
                format!("✓ {name}")
            } else {
                tr!(l, "✓ {name}: {count} files", "✓ {name}：{count} 个文件")
            }
        });
        html! {
            <div class={classes!("release", class, chosen.is_some().then_some("chosen"))} role="group" aria-label={title.clone()}>
                <p><b>{ title }</b><span>{ chosen.unwrap_or(hint) }</span></p>
                { picker(cx, purpose, Takes::Files, tr!(l, "Files", "文件")) }
                { picker(cx, purpose, Takes::Folder, tr!(l, "Folder", "文件夹")) }
            </div>
        }
    };
    html! {
        <section class="rehearsal">
            <div>
                <h2>{ tr!(l, "Rehearse an upgrade", "演练一次升级") }</h2>
                <p>
                    { tr!(l, "Which apps go down, for how long, and why. ", "哪些应用会中断、中断多久、原因是什么。") }
                    <button type="button" onclick={on_click(cx, || BringAction::Sample)}>{ tr!(l, "Try a sample shop", "试试示例商店") }</button>
                </p>
            </div>
            { side(Purpose::Before, "earlier", tr!(l, "Before", "升级前"), tr!(l, "Drop manifests or a dump", "拖入清单或集群导出"), &app.bringing.before) }
            { side(Purpose::After, "later", tr!(l, "After", "升级后"), tr!(l, "Drop the new manifests", "拖入新的清单"), &app.bringing.after) }
        </section>
    }
}

/// What became of the files, and what else could be done with them.
pub fn news(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let notes = app
        .workbench
        .iter()
        .flat_map(|workbench| &workbench.original.notes);
    let notes: Vec<String> = notes.take(5).map(|note| describe(l, note)).collect();
    html! {
        <>
            if app.bringing.has_failed {
                <div class="status trouble"><span>{ tr!(l, "There was no file to read there.", "那里没有可读取的文件。") }</span></div>
            }
            if let Some(title) = app.bringing.offer.as_ref().map(|offer| &offer.title) {
                <div class="status">
                    <span>{ tr!(l, "Opened in a cluster of its own. Is it an upgrade of “{title}”?", "已在一个新集群中打开。它是“{title}”的升级吗？") }</span>
                    { button(tr!(l, "Apply on top of that", "在那之上应用"), on_click(cx, || BringAction::TakeOffer)) }
                    { button(tr!(l, "No", "不是"), on_click(cx, || BringAction::DeclineOffer)) }
                </div>
            }
            if !notes.is_empty() { <div class="status"><span>{ notes.join("; ") }</span></div> }
        </>
    }
}
