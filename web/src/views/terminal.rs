//! A field for commands, and the way back from the last one.

use std::cell::RefCell;
use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::Unfinished;
use yew::prelude::*;

use super::prompt::Prompt;
use super::{Scene, button, on_click};
use crate::app::{App, EditAction};
use crate::history::Change;
use crate::tr;

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let takes_commands = app
        .workbench
        .as_ref()
        .is_some_and(|it| it.can_take_commands());
    html! { if let Some(scene) = Scene::of(app, cx).filter(|_| takes_commands) { <Terminal ..scene /> } }
}

/// What became of the last command.
pub fn news(app: &App, cx: &Context<App>) -> Html {
    let (Some(_), Some(workbench), l) = (&app.player, &app.workbench, app.language) else {
        return Html::default();
    };
    let history = &workbench.history;
    let can_undo = matches!(history.present().change, Change::Command(_));
    let can_redo = matches!(history.undone(), Some(Change::Command(_)));
    let news = match history.present().change {
        _ if can_redo => tr!(l, "Undone.", "已撤销。"),
        _ if workbench.is_answered() && !workbench.shows_the_present() => {
            tr!(
                l,
                "Added as a step. It runs once the fault is mended.",
                "已添加为一个步骤，修正错误后才会运行。"
            )
        }
        Change::Command(1) => tr!(
            l,
            "This replaces 1 later step.",
            "它替换了后面的 1 个步骤。"
        ),
        Change::Command(count @ 2..) => tr!(
            l,
            "This replaces {count} later steps.",
            "它替换了后面的 {count} 个步骤。"
        ),
        _ => tr!(l, "Added as a step.", "已添加为一个步骤。"),
    };
    html! {
        <div role="status">
            if can_undo || can_redo {
                <div class="status">
                    <span>{ news }</span>
                    if can_redo { { button(tr!(l, "Redo", "重做"), on_click(cx, || EditAction::Redo)) } }
                    if can_undo { { button(tr!(l, "Undo", "撤销"), on_click(cx, || EditAction::Undo)) } }
                </div>
            }
        </div>
    }
}

/// Reacts within the event itself. A message to a component may wait, and the next key would overtake it.
struct Reactions {
    prompt: Rc<RefCell<Prompt>>,
    scene: Scene,
    redraw: UseForceUpdateHandle,
}

impl Reactions {
    fn to<E>(&self, react: impl Fn(&mut Prompt, &Scene, &E) + 'static) -> Callback<E> {
        let (prompt, scene, redraw) =
            (self.prompt.clone(), self.scene.clone(), self.redraw.clone());
        Callback::from(move |event| {
            react(&mut prompt.borrow_mut(), &scene, &event);
            redraw.force_update();
        })
    }
}

fn what_is_awaited(unfinished: &Unfinished, l: Language) -> String {
    let awaited = match unfinished {
        Unfinished::Quote(quote) => tr!(l, "the closing {quote}", "结尾的 {quote}"),
        Unfinished::Line => tr!(l, "the rest of the command", "命令的其余部分"),
        Unfinished::HereDocument(end) => tr!(l, "a line with {end}", "只有 {end} 的一行"),
    };
    tr!(
        l,
        "Not run yet: waiting for {awaited}. Escape gives up.",
        "尚未运行，还在等待{awaited}。按 Escape 放弃。"
    )
}

#[function_component]
fn Terminal(scene: &Scene) -> Html {
    let react = Reactions {
        prompt: use_mut_ref(Prompt::default),
        scene: scene.clone(),
        redraw: use_force_update(),
    };
    let (prompt, l) = (react.prompt.borrow(), scene.language);
    let word = |word: &String| {
        let chosen = word.clone();
        let onclick = react.to(move |prompt, scene, _| prompt.choose(scene, &chosen));
        html! { <button type="button" tabindex="-1" {onclick}>{ word }</button> }
    };
    html! {
        <>
            <div role="status">
                if let Some(unfinished) = &prompt.unfinished {
                    <p class="status">{ what_is_awaited(unfinished, l) }</p>
                }
            </div>
            <div class="terminal">
                // A press on a word must leave the focus, and a phone's keyboard, with the field.
                <div class="words" onmousedown={|event: MouseEvent| event.prevent_default()}>
                    { for prompt.completion.words.iter().map(word) }
                </div>
                <span aria-hidden="true">{ "$" }</span>
                <textarea
                    ref={&prompt.field}
                    rows={prompt.rows().to_string()}
                    wrap="off"
                    aria-label={tr!(l, "Terminal", "终端")}
                    placeholder={tr!(l, "type a kubectl command…", "输入 kubectl 命令…")}
                    autocomplete="off"
                    autocapitalize="off"
                    autocorrect="off"
                    spellcheck="false"
                    enterkeyhint="go"
                    oninput={react.to(Prompt::change)}
                    onkeydown={react.to(Prompt::press)}
                    onblur={react.to(|prompt, _, _| prompt.completion = Default::default())}
                />
            </div>
        </>
    }
}
