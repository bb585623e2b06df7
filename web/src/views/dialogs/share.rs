//! A link to this moment, and the tags that embed it.

use kubereel::Language;
use kubereel::internals::export;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::{framing, gate};
use crate::app::{App, Sharing};
use crate::browser::Host;
use crate::views::button;
use crate::{Shared, tr};

/// Chat and mail programs cut links of about this length, and Chromium opens none above 2 MB.
const LONG_LINK: usize = 8000;

pub fn view(app: &App, cx: &Context<App>) -> Html {
    html! { <>{ gate::view(app, cx) }{ snippets(app, cx) }</> }
}

fn snippets(app: &App, cx: &Context<App>) -> Html {
    let (moment, last) = app
        .player
        .as_ref()
        .map(|player| (player.moment, player.last()))
        .unwrap_or_default();
    // Whoever has watched to the end does not mean their readers to begin there.
    let start = if moment == last { 0 } else { moment };
    let (Some(link), Some(frame), l) = (
        app.link(cx, moment, &app.options.framing, false),
        app.link(cx, start, &app.options.framing, true),
        app.language,
    ) else {
        return Html::default();
    };
    let host = &cx.props().host;
    let title = export::escape(&app.title().unwrap_or_default());
    let frame = format!(
        r#"<iframe src="{}" title="{title}" width="100%" height="540" loading="lazy" style="border:0"></iframe>"#,
        export::escape(&frame)
    );
    let script = format!(
        r#"<script type="module" src="{}"></script>"#,
        export::escape(&host.locate("kubereel.js"))
    );
    let length = link.len();
    html! {
        <>
            { app.player.as_ref().map(|player| framing::view(app, cx, player)) }
            <Snippet {host} language={l} label={tr!(l, "Link", "链接")} text={link} rows=2 />
            <p class="more">
                if length > LONG_LINK {
                    { tr!(l, "This link has {length} characters, and some programs will cut it. A file from Export is safer.", "这个链接长达 {length} 个字符，有些程序会把它截断，改用“导出”的文件更稳妥。") }
                } else if matches!(app.sharing(), Sharing::Lesson(_)) {
                    { tr!(l, "It opens this lesson at this moment.", "它会打开这一课，并停在此刻。") }
                } else {
                    { tr!(l, "It holds the whole scenario and this moment. No server sees or stores either.", "链接里包含完整的场景和此刻的位置，服务器既看不到也不会保存它们。") }
                }
            </p>
            <Snippet {host} language={l} label={tr!(l, "Element", "元素")} text={format!("{script}\n{}", element(app, start))} rows=5 />
            <p class="more">{ tr!(l, "From another site, this tag works only if this site's server sends CORS headers. If it does not, serve a copy of kubereel there, or take the iframe.", "在别的网站上使用这个标签，需要本站的服务器发送 CORS 头。如果没有，请在那边放一份 kubereel，或者改用 iframe。") }</p>
            <Snippet {host} language={l} label="iframe" text={frame} rows=3 />
        </>
    }
}

fn element(app: &App, start: usize) -> String {
    let level = app
        .player
        .as_ref()
        .map(|player| player.reel.level)
        .unwrap_or_default();
    let mut attributes = format!(r#" lang="{}""#, app.language.tag());
    attributes.extend(level.detail().map(|name| format!(r#" detail="{name}""#)));
    attributes.extend(app.chosen_view().map(|name| format!(r#" view="{name}""#)));
    attributes += &export::attributes(&app.options.framing);
    if start > 0 {
        attributes += &format!(r#" start="{start}""#);
    }
    match app.sharing() {
        Sharing::Lesson(name) => format!(
            r#"<kube-reel scenario="{}"{attributes}></kube-reel>"#,
            export::escape(name)
        ),
        Sharing::Ready(shared) => export::tag(&attributes, &shared.text, ""),
        Sharing::Waiting | Sharing::Held | Sharing::Unreadable => String::new(),
    }
}

#[derive(Properties, PartialEq)]
struct Props {
    host: Shared<Host>,
    language: Language,
    label: String,
    text: String,
    rows: u8,
}

#[function_component]
fn Snippet(
    Props {
        host,
        language: l,
        label,
        text,
        rows,
    }: &Props,
) -> Html {
    let (was_copied, l) = (use_state(|| None), *l);
    let copy = {
        let (host, text, was_copied) = (host.clone(), text.clone(), was_copied.clone());
        Callback::from(move |_| {
            let (host, text, was_copied) = (host.clone(), text.clone(), was_copied.clone());
            yew::platform::spawn_local(async move {
                was_copied.set(Some(host.copy(&text).await.is_ok()))
            });
        })
    };
    let news = was_copied.map(|was_copied| match was_copied {
        true => tr!(l, "Copied", "已复制"),
        false => tr!(
            l,
            "The browser refused: select the text and copy it.",
            "浏览器不允许复制，请手动选中并复制。"
        ),
    });
    html! {
        <div class="snippet" role="group" aria-label={label.clone()}>
            <h3>{ label }</h3><span role="status">{ news }</span>{ button(tr!(l, "Copy", "复制"), copy) }
            <textarea readonly=true rows={rows.to_string()} aria-label={label.clone()} value={text.clone()}
                onfocus={|event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select()} />
        </div>
    }
}
