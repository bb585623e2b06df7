//! The way in: the course, a place for one's own cluster, and the drafts.

use kubereel::Language;
use wasm_bindgen::JsValue;
use web_sys::js_sys::Date;
use web_sys::{ClipboardEvent, HtmlTextAreaElement};
use yew::prelude::*;

use super::{button, header, link, on_click, workbench};
use crate::app::{Action, App};
use crate::course::{self, CHAPTERS, Chapter, Lesson, PLAYGROUND};
use crate::source::Source;
use crate::storage::Record;
use crate::tr;

/// Each chapter takes the colour of an actor, in turn.
const COLOURS: [&str; 6] = [
    "by-deployment-controller",
    "by-replicaset-controller",
    "by-garbage-collector",
    "by-kube-apiserver",
    "by-scheduler",
    "by-kubelet",
];

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let (l, count) = (app.language, course::lessons().count());
    let mut numbers = 1..;
    html! {
        <main class="gallery">
            <div class="welcome">
                <section>
                    <h2>{ tr!(l, "Kubernetes controllers you can watch", "看得见的 Kubernetes 控制器") }</h2>
                    <p>{ tr!(l, "{count} short lessons, played by a model of the control plane that runs in this tab. Rewind them, ask why, change the YAML, or type your own kubectl.", "{count} 节短课，由运行在这个标签页里的控制面模型实时演算。你可以倒回去看、追问原因、修改 YAML，或者自己输入 kubectl 命令。") }</p>
                    <div class="row">
                        { link(cx, course::lessons().next().map(|lesson| lesson.name), "button primary", tr!(l, "Start the course", "开始学习").into()) }
                        { link(cx, Some(PLAYGROUND), "button", tr!(l, "Try your own manifest", "试试自己的清单").into()) }
                    </div>
                </section>
                { own_cluster(cx, l) }
            </div>
            { drafts(app, cx) }
            { for CHAPTERS.iter().zip(COLOURS.iter().cycle()).map(|(it, colour)| chapter(cx, l, it, colour, &mut numbers)) }
        </main>
    }
}

fn own_cluster(cx: &Context<App>, l: Language) -> Html {
    let open = |text: String| {
        Action::Visit(Source::File {
            name: "pasted.yaml".into(),
            bytes: text.into_bytes(),
        })
    };
    let onpaste = cx.link().batch_callback(move |event: Event| {
        let text = wasm_bindgen::JsCast::unchecked_ref::<ClipboardEvent>(&event)
            .clipboard_data()?
            .get_data("text/plain")
            .ok()?;
        event.prevent_default();
        Some(open(text))
    });
    // Some touch keyboards paste without saying so.
    let oninput = cx.link().batch_callback(move |event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        (text.contains("kind") && text.lines().count() > 2 && text.len() > 80).then(|| open(text))
    });
    html! {
        <section class="own">
            <h2>{ tr!(l, "Why is my cluster stuck?", "我的集群为什么卡住了？") }</h2>
            <code>{ "kubectl get all,pvc,quota,pdb -o yaml" }</code>
            <div class="row">
                <textarea rows="2" aria-label={tr!(l, "Paste kubectl's output", "粘贴 kubectl 的输出")} placeholder={tr!(l, "Paste its output here, or drop a file", "把输出粘贴到这里，或把文件拖进来")} {onpaste} {oninput} />
                { header::open_file(cx, l) }
            </div>
            <p>{ tr!(l, "Nothing leaves your browser, and the values of Secrets are dropped.", "内容不会离开你的浏览器，Secret 的值会在加载时丢弃。") }</p>
        </section>
    }
}

fn drafts(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let title = |record: &Record| {
        if record.lesson.is_empty() {
            record.file.to_string()
        } else {
            course::title(&record.lesson, l)
        }
    };
    let item = |record: &Record| {
        let (opened, deleted, name) = (record.id.clone(), record.id.clone(), title(record));
        let saved =
            Date::new(&(record.saved as f64).into()).to_locale_string(l.tag(), &JsValue::UNDEFINED);
        html! {
            <li>
                <button type="button" onclick={on_click(cx, move || Action::VisitDraft(opened.clone()))}><b>{ &name }</b><small>{ String::from(saved) }</small></button>
                <button type="button" class="tab" aria-label={tr!(l, "Delete the draft of {name}", "删除草稿“{name}”")} onclick={on_click(cx, move || Action::DeleteDraft(deleted.clone()))}>{ "✕" }</button>
            </li>
        }
    };
    let records: Vec<&Record> = app
        .drafts
        .records
        .iter()
        .filter(|it| !it.is_set_aside || it.lesson.is_empty())
        .collect();
    html! {
        if !records.is_empty() || app.deleted.is_some() {
            <section class="drafts">
                <h2>{ tr!(l, "Your drafts", "你的草稿") }</h2>
                <ul>{ for records.into_iter().map(item) }</ul>
                if let Some(name) = app.deleted.as_ref().map(title) {
                    <div class="status" role="status"><span>{ tr!(l, "The draft of {name} is deleted.", "草稿“{name}”已删除。") }</span>{ button(tr!(l, "Undo", "撤销"), on_click(cx, || Action::RestoreDraft)) }</div>
                }
                { workbench::storage_trouble(app) }
            </section>
        }
    }
}

fn chapter(
    cx: &Context<App>,
    l: Language,
    chapter: &Chapter,
    colour: &'static str,
    numbers: &mut impl Iterator<Item = usize>,
) -> Html {
    let card = |(lesson, number): (&'static Lesson, usize)| {
        let content = html! {
            <>
                <span class="number">{ number }</span>
                <b>{ lesson.title.text(l) }</b>
                <span class="gist">{ lesson.summary.text(l) }</span>
                <span class="tags">
                    if lesson.recorded.is_some() { <span class="recorded">{ tr!(l, "matches 1.34.3", "与 1.34.3 一致") }</span> }
                    if lesson.is_comparison { <span>{ tr!(l, "side by side", "并排对比") }</span> }
                </span>
            </>
        };
        html! { <li>{ link(cx, Some(lesson.name), "lesson", content) }</li> }
    };
    html! {
        <section class={classes!("chapter", colour)}>
            <h2>{ chapter.title.text(l) }</h2>
            <ol>{ chapter.lessons.iter().zip(numbers).map(card).collect::<Html>() }</ol>
        </section>
    }
}
