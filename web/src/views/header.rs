//! The page's header: the way to the course, the lesson picker, files and links, language and theme.

use kubereel::Language;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::select::Select;
use super::{button, icon_button, link, on_click};
use crate::app::{Action, App, Dialog, read_file};
use crate::course::{self, CHAPTERS, PLAYGROUND};
use crate::source::Source;
use crate::tr;
use crate::workbench::Workbench;

const THEME: &str = "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M12 8h6M12 12h8M12 16h6";

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let (l, is_dark) = (app.language, !app.is_dark);
    let (other, other_name) = if l == Language::Chinese {
        (Language::English, "English")
    } else {
        (Language::Chinese, "中文")
    };
    let summary = app
        .player
        .as_ref()
        .map(|player| player.reel.played.scenario.summary.text(l).to_owned());
    let opens = |dialog| on_click(cx, move || Action::ShowDialog(Some(dialog)));
    html! {
        <header>
            <h1>{ link(cx, None, "home", "kubereel".into()) }</h1>
            if let Some(lesson) = &app.lesson { { picker(app, cx, lesson) } }
            <p class="summary">{ summary }</p>
            <div class="tools">
                { about(app) }
                if app.lesson.is_some() { { open_file(cx, l) } }
                if app.workbench.is_some() {
                    { button(tr!(l, "Export", "导出"), opens(Dialog::Export)) }
                    { button(tr!(l, "Share", "分享"), opens(Dialog::Share)) }
                }
                <button type="button" class="button" lang={other.tag()} onclick={on_click(cx, move || Action::Speak(other))}>{ other_name }</button>
                { icon_button(THEME, tr!(l, "Light or dark", "切换明暗"), on_click(cx, move || Action::Paint { is_dark })) }
            </div>
        </header>
    }
}

fn picker(app: &App, cx: &Context<App>, open: &str) -> Html {
    let is_listed = open == PLAYGROUND || course::lessons().any(|lesson| lesson.name == open);
    let unlisted = (!is_listed).then(|| app.title().unwrap_or(open.into()));
    html! { <Picker open={open.to_owned()} {unlisted} language={app.language} act={app.act(cx)} /> }
}

#[derive(Properties, PartialEq)]
struct PickerProps {
    open: String,
    /// The title of what is open, if that is no lesson.
    unlisted: Option<String>,
    language: Language,
    act: Callback<Action>,
}

/// A component, so that its many options are not compared at every frame.
#[function_component]
fn Picker(
    PickerProps {
        open,
        unlisted,
        language,
        act,
    }: &PickerProps,
) -> Html {
    let l = *language;
    let option = |name: &str, title: String| html! { <option value={name.to_owned()} selected={name == open}>{ title }</option> };
    let listed = |name: &str| option(name, course::title(name, l));
    let on_choose = act.reform(|name| Action::Visit(Source::Lesson(name)));
    html! {
        <div class="picker">
            <Select value={open.clone()} label={tr!(l, "Lesson", "课程")} {on_choose}>
                { for CHAPTERS.iter().map(|chapter| html! { <optgroup label={chapter.title.text(l)}>{ for chapter.lessons.iter().map(|it| listed(it.name)) }</optgroup> }) }
                <optgroup label={tr!(l, "Your own", "自己动手")}>
                    { listed(PLAYGROUND) }
                    if let Some(title) = unlisted { { option(open, title.clone()) } }
                </optgroup>
            </Select>
        </div>
    }
}

pub fn open_file(cx: &Context<App>, l: Language) -> Html {
    let link = cx.link().clone();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        read_file(&link, input.files());
        input.set_value("");
    };
    html! { <label class="button">{ tr!(l, "Open file", "打开文件") }<input class="unseen" type="file" {onchange} /></label> }
}

fn about(app: &App) -> Html {
    let l = app.language;
    let keys = [
        (
            tr!(l, "Space", "空格"),
            tr!(l, "play or pause", "播放或暂停"),
        ),
        ("← →".into(), tr!(l, "one message", "前后一条消息")),
        ("[ ]".into(), tr!(l, "one step", "前后一个步骤")),
        ("Home End".into(), tr!(l, "start or end", "开头或结尾")),
        ("+ −".into(), tr!(l, "speed", "调整速度")),
    ];
    let is_recorded = app
        .workbench
        .as_ref()
        .is_some_and(Workbench::matches_a_recording);
    html! {
        <details class="about">
            if is_recorded {
                <summary class="recorded">{ tr!(l, "matches Kubernetes 1.34.3", "与 Kubernetes 1.34.3 一致") }</summary>
            } else {
                <summary>{ tr!(l, "models Kubernetes 1.34", "模拟 Kubernetes 1.34") }</summary>
            }
            <div>
                if is_recorded {
                    <p>{ tr!(l, "This very lesson was also played on a real control plane. A test compares the two: kubectl's output, who did what and in which order, and the objects after each step.", "这一课也在真实的控制面上运行过。测试会逐步比较两者：kubectl 的输出、谁按什么顺序做了什么，以及每一步之后的对象。") }</p>
                }
                <p>{ tr!(l, "Nothing is scripted: every arrow is a request that a simulated controller made, and the engine is tested against recordings of Kubernetes 1.34.3.", "这里没有预设的脚本：每个箭头都是模拟控制器实际发出的请求，引擎用 Kubernetes 1.34.3 的真实录制来检验。") }</p>
                <p>{ tr!(l, "No container runs, so probes and networking have no effect, and times are only plausible. When your YAML uses something that is not modelled, a note under its step says so.", "这里不运行容器，探针和网络不起作用，时间也只是近似。YAML 用到未模拟的功能时，对应步骤下会有提示。") }</p>
                <dl>{ for keys.map(|(key, meaning)| html! { <><dt>{ key }</dt><dd>{ meaning }</dd></> }) }</dl>
            </div>
        </details>
    }
}
