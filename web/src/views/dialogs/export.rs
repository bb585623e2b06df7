//! The scenario and its pictures as files.

use kubereel::Language;
use kubereel::internals::export::{self, Options, Theme, View};
use kubereel::internals::{Text, transcript};
use yew::prelude::*;

use crate::app::App;
use crate::browser::Host;
use crate::player::Player;
use crate::{Shared, tr};

#[derive(Clone, Copy)]
enum Format {
    Scenario,
    Transcript,
    Mermaid,
    Svg(View),
    Png(View),
    Animation,
    Html,
}

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let Some(draft) = app.workbench.as_ref().map(|workbench| &workbench.draft) else {
        return Html::default();
    };
    let is_own = app.lesson.as_deref() == Some("");
    let stem = draft
        .file
        .name
        .rsplit_once('.')
        .map_or(&*draft.file.name, |(stem, _)| stem)
        .to_owned();
    html! {
        <Files host={&cx.props().host} language={app.language} theme={if app.is_dark { Theme::Dark } else { Theme::Light }}
            {stem} own={draft.to_file(is_own)} played={draft.to_file(false)} player={app.player.clone()} />
    }
}

#[derive(Clone, Properties, PartialEq)]
struct Props {
    host: Shared<Host>,
    language: Language,
    theme: Theme,
    stem: String,
    /// The scenario file with all that its author wrote, and as it was played.
    own: Text,
    played: Text,
    player: Option<Player>,
}

impl Props {
    /// The file's ending, and its text or the picture to make it from.
    fn file(&self, format: Format) -> (&'static str, String) {
        let Some(player) = self
            .player
            .as_ref()
            .filter(|_| !matches!(format, Format::Scenario))
        else {
            return (".yaml", self.own.to_string());
        };
        let (reels, l) = (&player.timeline.reels, self.language);
        let still = |view| {
            export::svg(
                reels,
                l,
                Options {
                    view: Some(view),
                    theme: self.theme,
                    position: Some(player.moment),
                },
            )
        };
        match format {
            Format::Scenario | Format::Transcript => (".txt", transcript(reels, l)),
            Format::Mermaid => (".mmd", export::mermaid(reels, l)),
            Format::Svg(View::Sequence) => ("-sequence.svg", still(View::Sequence)),
            Format::Svg(View::Owners) => ("-owners.svg", still(View::Owners)),
            Format::Png(View::Sequence) => ("-sequence.png", still(View::Sequence)),
            Format::Png(View::Owners) => ("-owners.png", still(View::Owners)),
            Format::Animation => (
                "-animated.svg",
                export::animated_svg(reels, l, Options::default()),
            ),
            Format::Html => (
                ".html",
                export::html(
                    reels,
                    l,
                    Options::default(),
                    &self.played,
                    &self.host.locate("kubereel.js"),
                ),
            ),
        }
    }
}

#[function_component]
fn Files(props: &Props) -> Html {
    let (l, has_failed) = (props.language, use_state(|| false));
    let button = |subject: &str, (name, format): &(String, Format)| {
        let (props, has_failed, format) = (props.clone(), has_failed.clone(), *format);
        let onclick = move |_| {
            let ((ending, text), host, has_failed) =
                (props.file(format), props.host.clone(), has_failed.clone());
            let name = format!("{}{ending}", props.stem);
            match format {
                Format::Png(_) => yew::platform::spawn_local(async move {
                    has_failed.set(host.save_png(&name, &text).await.is_err())
                }),
                _ => host.save(&name, &text),
            }
        };
        html! { <button type="button" class="button" aria-label={format!("{subject}: {name}")} {onclick}>{ name }</button> }
    };
    let pictures = |view| {
        vec![
            ("SVG".to_owned(), Format::Svg(view)),
            ("PNG".to_owned(), Format::Png(view)),
        ]
    };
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
                pictures(View::Sequence),
            ]
            .concat(),
        ),
        (
            tr!(l, "Owners", "所有权关系图"),
            tr!(l, "The graph at this moment.", "此刻的关系图。"),
            pictures(View::Owners),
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
    html! {
        <>
            <ul class="exports">{ for rows.iter().take(if props.player.is_some() { rows.len() } else { 1 }).map(row) }</ul>
            if *has_failed { <p class="notice error" role="alert">{ tr!(l, "The browser could not make a PNG of this size. Take the SVG instead.", "浏览器无法生成这么大的 PNG，请改用 SVG。") }</p> }
        </>
    }
}
