//! The way in: the course, a place for one's own cluster, and the drafts.

use kubereel::Language;
use kubereel::internals::DUMP_COMMAND;
use web_sys::{ClipboardEvent, HtmlTextAreaElement};
use yew::prelude::*;

use super::article::ArticleLink;
use super::hero::{self, Hero};
use super::{bringing, drafts, link};
use crate::app::{Action, App, PageAction};
use crate::course::{self, CHAPTERS, Chapter, Lesson, PLAYGROUND};
use crate::source::Source;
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
    let has_begun = course::lessons().any(|lesson| app.progress.has_watched(lesson));
    let (next, invitation) = match app.progress.next() {
        Some(next) if has_begun => (Some(next), tr!(l, "Continue the course", "继续学习")),
        Some(next) => (Some(next), tr!(l, "Start the course", "开始学习")),
        None => (
            course::lessons().next(),
            tr!(l, "✓ Finished. Go through it again", "✓ 已学完，再看一遍"),
        ),
    };
    let mut numbers = 1..;
    html! {
        <main class="gallery">
            <div class="welcome">
                <section class="pitch">
                    <h2>{ tr!(l, "Kubernetes controllers you can watch", "看得见的 Kubernetes 控制器") }</h2>
                    <p>{ tr!(l, "{count} short lessons, from your first Pod on, played by a model of the cluster that runs in this tab. Rewind them, ask why, change the YAML, or type your own kubectl.", "{count} 节短课，从第一个 Pod 讲起，由运行在这个标签页里的集群模型实时演算。你可以倒回去看、追问原因、修改 YAML，或者自己输入 kubectl 命令。") }</p>
                    <div class="row">
                        { link(cx, next.map(|lesson| lesson.name), "button primary", invitation.into()) }
                        { link(cx, Some(PLAYGROUND), "button", tr!(l, "Try your own manifest", "试试自己的清单").into()) }
                    </div>
                    if has_begun { { progress(app) } }
                    <ArticleLink host={cx.props().host.clone()} language={l} />
                </section>
                <Hero host={cx.props().host.clone()} language={l}>
                    { link(cx, Some(hero::LESSON), "", (course::title(hero::LESSON, l) + "\u{a0}→").into()) }
                </Hero>
                { own_cluster(cx, l) }
            </div>
            { bringing::rehearsal(app, cx) }
            { drafts::view(app, cx) }
            { for CHAPTERS.iter().zip(COLOURS.iter().cycle()).map(|(it, colour)| chapter(app, cx, it, colour, &mut numbers)) }
        </main>
    }
}

fn own_cluster(cx: &Context<App>, l: Language) -> Html {
    let open = |text: String| Action::Page(PageAction::Visit(Source::Pasted(text.into())));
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
            <code>{ DUMP_COMMAND }</code>
            <div class="row">
                <textarea rows="2" aria-label={tr!(l, "Paste kubectl's output", "粘贴 kubectl 的输出")} placeholder={tr!(l, "Paste its output here, or drop files or a folder", "把输出粘贴到这里，或拖入文件、文件夹")} {onpaste} {oninput} />
                { bringing::open_files(cx, l) }
            </div>
            <p>{ tr!(l, "Nothing leaves your browser, and the values of Secrets are dropped.", "内容不会离开你的浏览器，Secret 的值会在加载时丢弃。") }</p>
        </section>
    }
}

fn chapter(
    app: &App,
    cx: &Context<App>,
    chapter: &Chapter,
    colour: &'static str,
    numbers: &mut impl Iterator<Item = usize>,
) -> Html {
    let (l, progress) = (app.language, &app.progress);
    let theme = if app.is_dark() { "dark" } else { "light" };
    let card = |(lesson, number): (&'static Lesson, usize)| {
        let host = &cx.props().host;
        // A build that has not played the lessons ahead has not drawn them either.
        let picture = host
            .locate_reel(lesson.name)
            .map(|_| host.locate(&format!("pictures/{}.{theme}.svg", lesson.name)));
        let content = html! {
            <>
                if let Some(src) = picture { <img loading="lazy" alt="" width="640" height="280" {src} /> }
                <span class="number">{ number }</span>
                <b>{ lesson.title.text(l) }</b>
                <span class="gist">{ lesson.summary.text(l) }</span>
                <span class="tags">
                    if progress.has_watched(lesson) { <span class="done">{ tr!(l, "✓ watched", "✓ 已看") }</span> }
                    if progress.has_solved(lesson) {
                        <span class="done">{ tr!(l, "★ solved", "★ 练习已完成") }</span>
                    } else if lesson.has_exercise {
                        <span>{ tr!(l, "☆ exercise", "☆ 练习") }</span>
                    }
                    if lesson.recorded.is_some() { <span class="recorded">{ tr!(l, "matches 1.34.3", "与 1.34.3 一致") }</span> }
                    if lesson.is_comparison { <span>{ tr!(l, "side by side", "并排对比") }</span> }
                </span>
            </>
        };
        html! { <li class={progress.has_finished(lesson).then_some("finished")}>{ link(cx, Some(lesson.name), "lesson", content) }</li> }
    };
    html! {
        <section class={classes!("chapter", colour)}>
            <h2>{ chapter.title.text(l) }</h2>
            <ol>{ chapter.lessons.iter().zip(numbers).map(card).collect::<Html>() }</ol>
        </section>
    }
}

pub fn progress(app: &App) -> Html {
    let [(watched, lessons), (solved, exercises)] = app.progress.counts();
    let text = tr!(
        app.language,
        "{watched} of {lessons} lessons watched, {solved} of {exercises} exercises solved",
        "已看 {watched}/{lessons} 课，已完成 {solved}/{exercises} 道练习"
    );
    html! {
        <label class="progress">
            <progress value={(watched + solved).to_string()} max={(lessons + exercises).to_string()} />
            { text }
        </label>
    }
}
