//! The page's modal dialogs.

mod export;
mod finish;
mod framing;
mod gate;
mod share;
mod versions;

use kubereel::Language;
use kubereel::internals::transcript;
use web_sys::{Element, HtmlDialogElement};
use yew::prelude::*;

use crate::app::{App, Dialog, PageAction};
use crate::tr;

/// A longer transcript can be downloaded.
const MOST_LINES: usize = 5000;

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let (title, body) = match app.dialog {
        None => return Html::default(),
        Some(Dialog::Share) => (tr!(l, "Share", "分享"), share::view(app, cx)),
        Some(Dialog::Export) => (tr!(l, "Export", "导出"), export::view(app, cx)),
        Some(Dialog::Versions) => (tr!(l, "Versions", "版本"), versions::view(app, cx)),
        Some(Dialog::Finish) => (
            tr!(l, "The end of the course", "课程结束"),
            finish::view(app, cx),
        ),
        Some(Dialog::Transcript) => (tr!(l, "Transcript", "文字稿"), text_of_run(app)),
    };
    html! { <Modal {title} language={l} on_close={cx.link().callback(|()| PageAction::ShowDialog(None))}>{ body }</Modal> }
}

fn text_of_run(app: &App) -> Html {
    let (l, text) = (
        app.language,
        app.player
            .as_ref()
            .map(|it| {
                transcript(
                    &it.stories
                        .iter()
                        .map(|story| story.at_level(it.reel.level))
                        .collect::<Vec<_>>(),
                    app.language,
                )
            })
            .unwrap_or_default(),
    );
    let end = text
        .match_indices('\n')
        .nth(MOST_LINES)
        .map_or(text.len(), |(end, _)| end);
    html! {
        <>
            <pre class="transcript" tabindex="0">{ &text[..end] }</pre>
            if end < text.len() { <p class="more">{ tr!(l, "It goes on: Export has all of it.", "后面还有内容，完整文字稿可在“导出”中下载。") }</p> }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct Props {
    title: String,
    language: Language,
    on_close: Callback<()>,
    children: Html,
}

/// Closed by the browser, so that the focus goes back to where it came from.
#[function_component]
fn Modal(props: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        drop(
            node.cast::<HtmlDialogElement>()
                .map(|dialog| dialog.show_modal()),
        )
    });
    let onclick = {
        let node = node.clone();
        move |event: MouseEvent| {
            // The content fills the dialog, so a click on the dialog itself is one on its backdrop.
            let closes = event
                .target_dyn_into::<Element>()
                .is_some_and(|it| it.matches("dialog, .close").unwrap_or(false));
            node.cast::<HtmlDialogElement>()
                .filter(|_| closes)
                .iter()
                .for_each(HtmlDialogElement::close);
        }
    };
    html! {
        <dialog ref={node} aria-label={props.title.clone()} onclose={props.on_close.reform(|_| ())} {onclick}>
            <div class="bar"><h2>{ &props.title }</h2><button type="button" class="tab close" aria-label={tr!(props.language, "Close", "关闭")}>{ "✕" }</button></div>
            <div class="content">{ props.children.clone() }</div>
        </dialog>
    }
}
