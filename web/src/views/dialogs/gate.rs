//! What Share and Export both say first: what keeps the draft in the tab, and what is left out of it or wrong with it.

use kubereel::internals::describe_note;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::app::{App, PageAction, Sharing};
use crate::tr;
use crate::views::workbench::engine_status;

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let refusal = |text: String| html! { <p class="notice error" role="alert">{ text }</p> };
    let (said, has_secrets) = match app.sharing() {
        Sharing::Lesson(_) => (Html::default(), false),
        Sharing::Ready(shared) => (faults(app), shared.has_secrets),
        Sharing::Waiting => (
            html! { <p class="placeholder">{ tr!(l, "Preparing…", "正在准备…") }</p> },
            app.outgoing.has_chosen,
        ),
        Sharing::Held => {
            let text = tr!(
                l,
                "What was pasted cannot be read and may hold a Secret, so it stays in this tab. Mend it or remove it first.",
                "粘贴的内容无法解析，而且可能含有 Secret，所以只留在这个标签页里。请先修正或删除它。"
            );
            (refusal(text), false)
        }
        Sharing::Unreadable => {
            let text = tr!(
                l,
                "Some of the text cannot be read and may hold a Secret, whose values therefore cannot be left out. Mend it, or tick the box.",
                "部分文本无法解析，而且可能含有 Secret，因此无法略去它的值。请修正文本，或勾选上面的选项。"
            );
            (refusal(text), true)
        }
    };
    let onchange = cx.link().callback(|event: Event| {
        PageAction::IncludeSecrets(event.target_unchecked_into::<HtmlInputElement>().checked())
    });
    html! {
        <>
            if has_secrets {
                <label class="choice">
                    <input type="checkbox" checked={app.outgoing.with_secrets} {onchange} />
                    <span>
                        <b>{ tr!(l, "Include the values of Secrets", "包含 Secret 的值") }</b>
                        <small>{ tr!(l, "Anyone who gets this can then read them. Otherwise only their keys are kept.", "勾选后，拿到它的人都能读到这些值；否则只保留键。") }</small>
                    </span>
                </label>
            }
            { said }
            { engine_status(app, cx) }
        </>
    }
}

fn faults(app: &App) -> Html {
    let l = app.language;
    let Some(fault) = app
        .workbench
        .as_ref()
        .and_then(|workbench| workbench.screen.faults.first())
    else {
        return Html::default();
    };
    let fault = describe_note(l, &fault.note);
    let text = tr!(
        l,
        "The draft has a fault, which goes with it: {fault}",
        "草稿里有错误，它也会一并带上：{fault}"
    );
    html! { <p class="notice" role="alert">{ text }</p> }
}
