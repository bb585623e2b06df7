//! The scenario and its pictures as files.

use kubereel::internals::protocol::Format;
use yew::prelude::*;

use super::gate;
use crate::app::{App, Asked, EngineAction, PageAction, Sharing};
use crate::tr;
use crate::views::{button, on_click};

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let is_exporting =
        app.engine.is_overdue && matches!(app.engine.asked, Some(Asked::Export { .. }));
    let failure = if app.outgoing.has_png_failed {
        Some(tr!(
            l,
            "The browser could not make a PNG of this size. Take the SVG instead.",
            "浏览器无法生成这么大的 PNG，请改用 SVG。"
        ))
    } else if app.outgoing.has_export_failed {
        Some(tr!(
            l,
            "The draft cannot be played as it is, so there is nothing to draw.",
            "草稿目前无法播放，所以没有可导出的画面。"
        ))
    } else {
        None
    };
    html! {
        <>
            { gate::view(app, cx) }
            if matches!(app.sharing(), Sharing::Lesson(_) | Sharing::Ready(_)) {
                { files(app, cx) }
            }
            if is_exporting {
                <div class="status">
                    <progress aria-label={tr!(l, "Exporting", "正在导出")} />
                    <span>{ tr!(l, "Exporting…", "正在导出…") }</span>
                    { button(tr!(l, "Cancel", "取消"), on_click(cx, || EngineAction::Cancel)) }
                </div>
            }
            if let Some(failure) = failure {
                <p class="notice error" role="alert">{ failure }</p>
            }
        </>
    }
}

fn files(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let button = |subject: &str, (name, format): &(String, Format)| {
        let (format, as_png) = (*format, name == "PNG");
        let onclick = on_click(cx, move || PageAction::Export { format, as_png });
        html! { <button type="button" class="button" aria-label={format!("{subject}: {name}")} {onclick}>{ name }</button> }
    };
    let pictures = |format| vec![("SVG".to_owned(), format), ("PNG".to_owned(), format)];
    let rows = [
        (
            tr!(l, "Scenario", "场景"),
            tr!(
                l,
                "The files and the steps, to open again or to run with the CLI.",
                "包含文件和步骤，可以再次打开，也可以用命令行运行。"
            ),
            vec![("YAML".into(), Format::Scenario)],
        ),
        (
            tr!(l, "Sequence", "时序图"),
            tr!(
                l,
                "The whole run, at this level of detail.",
                "当前详细程度下的完整过程。"
            ),
            [
                vec![("Mermaid".into(), Format::Mermaid)],
                pictures(Format::SequenceSvg),
            ]
            .concat(),
        ),
        (
            tr!(l, "Owners", "所有权关系图"),
            tr!(l, "The graph at this moment.", "此刻的关系图。"),
            pictures(Format::OwnersSvg),
        ),
        (
            tr!(l, "Timeline", "时间线"),
            tr!(
                l,
                "Every object's life, and how many Pods serve.",
                "每个对象的一生，以及有多少 Pod 在服务。"
            ),
            pictures(Format::TimelineSvg),
        ),
        (
            tr!(l, "Animation", "动画"),
            tr!(
                l,
                "Plays by CSS alone, as in a GitHub README.",
                "只靠 CSS 播放，可以放进 GitHub 的 README。"
            ),
            vec![("SVG".into(), Format::Animation)],
        ),
        (
            tr!(l, "Web page", "网页"),
            tr!(l, "Embeds the player from this site.", "嵌入本站的播放器。"),
            vec![("HTML".into(), Format::Html)],
        ),
        (
            tr!(l, "Transcript", "文字稿"),
            tr!(
                l,
                "Every command, output and sentence.",
                "全部命令、输出和解说。"
            ),
            vec![(tr!(l, "Text", "文本"), Format::Transcript)],
        ),
    ];
    let row = |(subject, gist, files): &(String, String, Vec<(String, Format)>)| {
        html! { <li><div><h3>{ subject }</h3><p>{ gist }</p></div>{ for files.iter().map(|file| button(subject, file)) }</li> }
    };
    let offered = if app.player.is_some() { rows.len() } else { 1 };
    html! { <ul class="exports">{ for rows.iter().take(offered).map(row) }</ul> }
}
