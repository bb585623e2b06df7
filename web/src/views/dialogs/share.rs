//! A link to this moment, and the tags that embed it.

use kubereel::Language;
use kubereel::internals::export;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::app::App;
use crate::browser::Host;
use crate::views::button;
use crate::{Shared, tr};

/// Chat and mail programs cut links of about this length, and Chromium opens none above 2 MB.
const LONG_LINK: usize = 8000;

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let (Some(link), Some(frame), l) = (app.link(cx, false), app.link(cx, true), app.language)
    else {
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
            <Snippet {host} language={l} label={tr!(l, "Link", "链接")} text={link} rows=2 />
            <p class="more">
                if length > LONG_LINK {
                    { tr!(l, "This link has {length} characters, and some programs will cut it. A file from Export is safer.", "这个链接长达 {length} 个字符，有些程序会把它截断，改用“导出”的文件更稳妥。") }
                } else if app.unedited_lesson().is_some() {
                    { tr!(l, "It opens this lesson at this moment.", "它会打开这一课，并停在此刻。") }
                } else {
                    { tr!(l, "It holds the whole scenario and this moment. No server sees or stores either.", "链接里包含完整的场景和此刻的位置，服务器既看不到也不会保存它们。") }
                }
            </p>
            <Snippet {host} language={l} label={tr!(l, "Element", "元素")} text={format!("{script}\n{}", element(app))} rows=5 />
            <Snippet {host} language={l} label="iframe" text={frame} rows=3 />
        </>
    }
}

fn element(app: &App) -> String {
    let (moment, level) = app
        .player
        .as_ref()
        .map(|player| (player.moment, player.reel.level))
        .unwrap_or_default();
    let mut attributes = format!(r#" lang="{}""#, app.language.tag());
    attributes.extend(level.detail().map(|name| format!(r#" detail="{name}""#)));
    attributes.extend((moment > 0).then(|| format!(r#" start="{moment}""#)));
    let text = app
        .workbench
        .as_ref()
        .map(|workbench| workbench.draft.to_file(false))
        .unwrap_or_default();
    match app.unedited_lesson() {
        Some(name) => format!(
            r#"<kube-reel scenario="{}"{attributes}></kube-reel>"#,
            export::escape(name)
        ),
        None => export::tag(&attributes, &text, ""),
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
