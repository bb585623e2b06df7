//! The page's header: the lesson picker, opening a file, language and theme.

use kubereel::{Language, MAX_INPUT_BYTES};
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::icon_button;
use crate::app::{Action, App};
use crate::{lessons, tr};

const THEME: &str = "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M12 8h6M12 12h8M12 16h6";

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let (other, other_name) =
        if l == Language::Chinese { (Language::English, "English") } else { (Language::Chinese, "中文") };
    let summary = app.player.as_ref().map(|player| player.reel.played.scenario.summary.text(l).to_owned());
    html! {
        <header>
            <h1>{ "kubereel" }</h1>
            { picker(app, cx) }
            <p class="summary">{ summary }</p>
            <div class="tools">
                { about(l) }
                <label class="button">{ tr!(l, "Open file", "打开文件") }<input class="unseen" type="file" onchange={open_file(cx)} /></label>
                <button type="button" class="button" lang={other.tag()} onclick={cx.link().callback(move |_| Action::Speak(other))}>{ other_name }</button>
                { icon_button(THEME, tr!(l, "Light or dark", "切换明暗"), cx.link().callback(|_| Action::SwitchTheme)) }
            </div>
        </header>
    }
}

fn picker(app: &App, cx: &Context<App>) -> Html {
    let (l, chapters) = (app.language, lessons::chapters(app.language));
    let option = |name: &str| html! { <option value={name.to_owned()} selected={name == app.lesson}>{ lessons::title(name, l) }</option> };
    let is_listed = |name: &&String| chapters.iter().any(|(_, names)| names.contains(&name.as_str()));
    let opened = app.workbenches.keys().chain(Some(&app.lesson).filter(|name| !app.workbenches.contains_key(*name)));
    let onchange =
        cx.link().callback(|event: Event| Action::Pick(event.target_unchecked_into::<HtmlSelectElement>().value()));
    html! {
        <div class="picker">
            <Select value={app.lesson.clone()} label={tr!(l, "Lesson", "课程")} {onchange}>
                { for chapters.iter().map(|(title, names)| html! { <optgroup label={title.clone()}>{ for names.iter().map(|name| option(name)) }</optgroup> }) }
                { for opened.filter(|name| !is_listed(name)).map(|name| option(name)) }
            </Select>
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct SelectProps {
    pub value: String,
    pub label: String,
    pub onchange: Callback<Event>,
    pub children: Html,
}

/// Once a reader has used a select, the `selected` attribute no longer moves it: only its value does.
#[function_component]
pub fn Select(props: &SelectProps) -> Html {
    let (node, value) = (use_node_ref(), props.value.clone());
    let select = node.clone();
    use_effect(move || select.cast::<HtmlSelectElement>().into_iter().for_each(|select| select.set_value(&value)));
    html! { <select ref={node} class="button" aria-label={props.label.clone()} onchange={&props.onchange}>{ props.children.clone() }</select> }
}

fn open_file(cx: &Context<App>) -> Callback<Event> {
    let link = cx.link().clone();
    Callback::from(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let Some(file) = input.files().and_then(|files| files.get(0)).map(gloo::file::File::from) else { return };
        input.set_value("");
        link.send_future(async move {
            // One byte past the limit is enough to be refused.
            let start = file.slice(0, file.size().min(MAX_INPUT_BYTES as u64 + 1));
            Action::OpenFile(file.name(), gloo::file::futures::read_as_bytes(&start).await.unwrap_or_default())
        });
    })
}

fn about(l: Language) -> Html {
    let keys = [
        (tr!(l, "Space", "空格"), tr!(l, "play or pause", "播放或暂停")),
        ("← →".into(), tr!(l, "one message", "前后一条消息")),
        ("[ ]".into(), tr!(l, "one step", "前后一个步骤")),
        ("Home End".into(), tr!(l, "start or end", "开头或结尾")),
        ("+ −".into(), tr!(l, "speed", "调整速度")),
    ];
    html! {
        <details class="about">
            <summary>{ tr!(l, "models Kubernetes 1.34", "模拟 Kubernetes 1.34") }</summary>
            <div>
                <p>{ tr!(l, "Nothing is scripted: every arrow is a request that a simulated controller made, and the engine is tested against recordings of Kubernetes 1.34.3.", "这里没有预设的脚本：每个箭头都是模拟控制器实际发出的请求，引擎用 Kubernetes 1.34.3 的真实录制来检验。") }</p>
                <p>{ tr!(l, "No container runs, so probes and networking have no effect, and times are only plausible. When your YAML uses something that is not modelled, a note under its step says so.", "这里不运行容器，探针和网络不起作用，时间也只是近似。YAML 用到未模拟的功能时，对应步骤下会有提示。") }</p>
                <dl>{ for keys.map(|(key, meaning)| html! { <><dt>{ key }</dt><dd>{ meaning }</dd></> }) }</dl>
            </div>
        </details>
    }
}
