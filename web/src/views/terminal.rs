//! A line for commands, with history and completion, and the way back from the last one.

use std::cell::RefCell;
use std::rc::Rc;

use kubereel::internals::{Completion, complete};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Scene, button, on_click};
use crate::app::{Action, App};
use crate::tr;
use crate::workbench::Change;

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let (Some(scene), Some(workbench), l) = (Scene::of(app, cx), &app.workbench, app.language)
    else {
        return Html::default();
    };
    let [can_undo, can_redo] = [workbench.undo.last(), workbench.undo.undone()]
        .map(|it| matches!(it, Some(Change::Command(_))));
    let news = match workbench.undo.last() {
        _ if can_redo => tr!(l, "Undone.", "已撤销。"),
        Some(Change::Command(0)) => tr!(l, "Added as a step.", "已添加为一个步骤。"),
        Some(Change::Command(1)) => tr!(
            l,
            "This replaces 1 later step.",
            "它替换了后面的 1 个步骤。"
        ),
        Some(Change::Command(count)) => tr!(
            l,
            "This replaces {count} later steps.",
            "它替换了后面的 {count} 个步骤。"
        ),
        _ => String::new(),
    };
    html! {
        <>
            <div role="status">
                if can_undo || can_redo {
                    <div class="status">
                        <span>{ news }</span>
                        if can_redo { { button(tr!(l, "Redo", "重做"), on_click(cx, || Action::Redo)) } }
                        if can_undo { { button(tr!(l, "Undo", "撤销"), on_click(cx, || Action::Undo)) } }
                    </div>
                }
            </div>
            <Terminal ..scene />
        </>
    }
}

#[derive(Default)]
struct Prompt {
    field: NodeRef,
    completion: Completion,
    /// What was typed here, which may no longer be among the steps.
    typed: Vec<String>,
    /// While going through the history: how far back, and the line that was there before.
    recalled: Option<(usize, String)>,
}

impl Prompt {
    fn line(&self) -> String {
        self.field
            .cast::<HtmlInputElement>()
            .map(|field| field.value())
            .unwrap_or_default()
    }

    fn set_line(&self, line: &str) {
        if let Some(field) = self.field.cast::<HtmlInputElement>() {
            field.set_value(line);
            field.set_scroll_left(field.scroll_width());
            let _ = field.focus();
        }
    }

    fn suggest(&mut self, scene: &Scene) {
        let line = self.line();
        let wants_help = !line.trim().is_empty();
        self.completion = if wants_help {
            complete(&line, &scene.player.reel, scene.player.position)
        } else {
            Completion::default()
        };
    }

    /// The newest first: what was typed, then the steps so far.
    fn recall(&mut self, scene: &Scene, is_back: bool) {
        let steps = scene.player.reel.played.scenario.steps[..=scene.player.step()]
            .iter()
            .map(|step| step.command().trim());
        let mut history: Vec<&str> = Vec::new();
        for command in steps.chain(self.typed.iter().map(String::as_str)).rev() {
            history.extend(
                Some(command)
                    .filter(|command| !history.contains(command) && !command.contains('\n')),
            );
        }
        let (depth, begun) = self.recalled.take().unwrap_or_else(|| (0, self.line()));
        let depth = if is_back {
            history.len().min(depth + 1)
        } else {
            depth.saturating_sub(1)
        };
        self.set_line(
            depth
                .checked_sub(1)
                .and_then(|position| history.get(position).copied())
                .unwrap_or(&begun),
        );
        (self.recalled, self.completion) = (Some((depth, begun)), Completion::default());
    }

    /// Tab moves the focus on, as anywhere, unless there is something to complete.
    fn press(&mut self, scene: &Scene, event: &KeyboardEvent) {
        let completed = self
            .completion
            .certain()
            .filter(|line| *line != self.line());
        match (event.key().as_str(), completed) {
            _ if event.is_composing() => return,
            ("Tab", Some(line)) if !event.shift_key() => {
                self.set_line(&line);
                self.suggest(scene);
            }
            ("ArrowUp", _) => self.recall(scene, true),
            ("ArrowDown", _) => self.recall(scene, false),
            ("Escape", _) => self.completion = Completion::default(),
            ("z", _) if (event.ctrl_key() || event.meta_key()) && self.line().is_empty() => {
                scene.act.emit(Action::Undo)
            }
            _ => return,
        }
        event.prevent_default();
    }

    fn change(&mut self, scene: &Scene, _: &InputEvent) {
        self.recalled = None;
        self.suggest(scene);
        scene.act.emit(Action::Hold);
    }

    fn submit(&mut self, scene: &Scene, event: &SubmitEvent) {
        event.prevent_default();
        let line = self.line().trim().trim_start_matches("$ ").to_owned();
        if !line.is_empty() && !line.starts_with(['#', '=']) {
            self.set_line("");
            (self.recalled, self.completion) = Default::default();
            self.typed.push(line.clone());
            scene.act.emit(Action::Run(line));
        }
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
        let onclick = react.to(move |prompt, scene, _| {
            prompt.set_line(&prompt.completion.with(&chosen));
            prompt.suggest(scene);
        });
        html! { <button type="button" tabindex="-1" {onclick}>{ word }</button> }
    };
    html! {
        <form class="terminal" onsubmit={react.to(Prompt::submit)}>
            // A press on a word must leave the focus, and a phone's keyboard, with the field.
            <div class="words" onmousedown={|event: MouseEvent| event.prevent_default()}>{ for prompt.completion.words.iter().map(word) }</div>
            <span aria-hidden="true">{ "$" }</span>
            <input ref={&prompt.field} type="text" aria-label={tr!(l, "Terminal", "终端")} placeholder={tr!(l, "type a kubectl command…", "输入 kubectl 命令…")}
                autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" enterkeyhint="go"
                oninput={react.to(Prompt::change)} onkeydown={react.to(Prompt::press)} onblur={react.to(|prompt, _, _| prompt.completion = Completion::default())} />
        </form>
    }
}
