//! What the scenario is about, how far its run can be believed, and the keys.

use yew::prelude::*;

use crate::app::App;
use crate::{course, tr};

fn is_recorded(app: &App) -> bool {
    let text = app
        .workbench
        .as_ref()
        .map(|it| &it.original.texts.file.text);
    !app.is_edited() && text.is_some_and(|text| course::is_recorded(text))
}

pub fn button(app: &App) -> Html {
    let l = app.language;
    let (class, label) = if is_recorded(app) {
        (
            "about recorded",
            tr!(l, "matches Kubernetes 1.34.3", "与 Kubernetes 1.34.3 一致"),
        )
    } else {
        (
            "about",
            tr!(l, "models Kubernetes 1.34", "模拟 Kubernetes 1.34"),
        )
    };
    html! { <button type="button" {class} popovertarget="about">{ label }</button> }
}

pub fn popover(app: &App) -> Html {
    let l = app.language;
    let summary = app
        .player
        .as_ref()
        .map(|it| it.reel.played.scenario.summary.text(l));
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
    html! {
        <div id="about" popover="auto">
            if let Some(summary) = summary.filter(|it| !it.is_empty()) { <p class="summary">{ summary }</p> }
            if is_recorded(app) {
                <p>{ tr!(l, "This very lesson was also played on a real control plane. A test compares the two: kubectl's output, who did what and in which order, and the objects after each step.", "这一课也在真实的控制面上运行过。测试会逐步比较两者：kubectl 的输出、谁按什么顺序做了什么，以及每一步之后的对象。") }</p>
            }
            <p>{ tr!(l, "Nothing is scripted: every arrow is a request that a simulated controller made, and the engine is tested against recordings of Kubernetes 1.34.3.", "这里没有预设的脚本：每个箭头都是模拟控制器实际发出的请求，引擎用 Kubernetes 1.34.3 的真实录制来检验。") }</p>
            <p>{ tr!(l, "No container runs and no packet moves: an image behaves as its scenario declares, and the dots of traffic are an illustration. When your YAML uses something that is not modelled, a note under its step says so.", "这里不运行容器，也没有真实的流量：镜像的行为由场景声明，流量圆点仅为示意。YAML 用到未模拟的功能时，对应步骤下会有提示。") }</p>
            <dl>{ for keys.map(|(key, meaning)| html! { <><dt>{ key }</dt><dd>{ meaning }</dd></> }) }</dl>
        </div>
    }
}
