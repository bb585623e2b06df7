//! A line for commands, with history and completion, and the way back from the last one.

use kubereel::internals::{Completion, complete};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Scene, button, on_click};
use crate::app::{Action, App};
use crate::tr;
use crate::workbench::Change;

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let (Some(scene), Some(workbench), l) = (Scene::of(app, cx), &app.workbench, app.language) else {
        return Html::default();
    };
    let [can_undo, can_redo] =
        [workbench.undo.last(), workbench.undo.undone()].map(|it| matches!(it, Some(Change::Command(_))));
    let news = match workbench.undo.last() {
        _ if can_redo => tr!(l, "Undone.", "已撤销。"),
        Some(Change::Command(0)) => tr!(l, "Added as a step.", "已添加为一个步骤。"),
        Some(Change::Command(1)) => tr!(l, "This replaces 1 later step.", "它替换了后面的 1 个步骤。"),
        Some(Change::Command(count)) => tr!(l, "This replaces {count} later steps.", "它替换了后面的 {count} 个步骤。"),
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

enum Input {
    Changed,
    Key(KeyboardEvent),
    Choose(String),
    Submit,
    Leave,
}

#[derive(Default)]
struct Terminal {
    field: NodeRef,
    completion: Completion,
    /// What was typed here, which may no longer be among the steps.
    typed: Vec<String>,
    /// While going through the history: how far back, and the line that was there before.
    recalled: Option<(usize, String)>,
}

impl Terminal {
    fn line(&self) -> String {
        self.field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default()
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
        self.completion =
            if wants_help { complete(&line, &scene.player.reel, scene.player.position) } else { Completion::default() };
    }

    /// The newest first: what was typed, then the steps so far.
    fn recall(&mut self, scene: &Scene, is_back: bool) {
        let steps =
            scene.player.reel.played.scenario.steps[..=scene.player.step()].iter().map(|step| step.command().trim());
        let mut history: Vec<&str> = Vec::new();
        for command in steps.chain(self.typed.iter().map(String::as_str)).rev() {
            history.extend(Some(command).filter(|command| !history.contains(command) && !command.contains('\n')));
        }
        let (depth, begun) = self.recalled.take().unwrap_or_else(|| (0, self.line()));
        let depth = if is_back { history.len().min(depth + 1) } else { depth.saturating_sub(1) };
        self.set_line(depth.checked_sub(1).and_then(|position| history.get(position).copied()).unwrap_or(&begun));
        (self.recalled, self.completion) = (Some((depth, begun)), Completion::default());
    }

    /// Tab moves the focus on, as anywhere, unless there is something to complete.
    fn press(&mut self, scene: &Scene, event: &KeyboardEvent) {
        let completed = self.completion.certain().filter(|line| *line != self.line());
        match (event.key().as_str(), completed) {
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
}

impl Component for Terminal {
    type Message = Input;
    type Properties = Scene;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, cx: &Context<Self>, input: Input) -> bool {
        let scene = cx.props();
        match input {
            Input::Changed => {
                self.recalled = None;
                self.suggest(scene);
                scene.act.emit(Action::Hold);
            }
            Input::Key(event) => self.press(scene, &event),
            Input::Choose(word) => {
                self.set_line(&self.completion.with(&word));
                self.suggest(scene);
            }
            Input::Submit => {
                let line = self.line().trim().trim_start_matches("$ ").to_owned();
                if !line.is_empty() && !line.starts_with(['#', '=']) {
                    self.set_line("");
                    (self.recalled, self.completion) = Default::default();
                    self.typed.push(line.clone());
                    scene.act.emit(Action::Run(line));
                }
            }
            Input::Leave => self.completion = Completion::default(),
        }
        true
    }

    fn view(&self, cx: &Context<Self>) -> Html {
        let (link, l) = (cx.link(), cx.props().language);
        let onsubmit = link.callback(|event: SubmitEvent| {
            event.prevent_default();
            Input::Submit
        });
        let word = |word: &String| {
            let chosen = word.clone();
            html! { <button type="button" tabindex="-1" onclick={link.callback(move |_| Input::Choose(chosen.clone()))}>{ word }</button> }
        };
        let onkeydown =
            link.batch_callback(|event: KeyboardEvent| (!event.is_composing()).then_some(Input::Key(event)));
        html! {
            <form class="terminal" {onsubmit}>
                // A press on a word must leave the focus, and a phone's keyboard, with the field.
                <div class="words" onmousedown={|event: MouseEvent| event.prevent_default()}>{ for self.completion.words.iter().map(word) }</div>
                <span aria-hidden="true">{ "$" }</span>
                <input ref={&self.field} type="text" aria-label={tr!(l, "Terminal", "终端")} placeholder={tr!(l, "type a kubectl command…", "输入 kubectl 命令…")}
                    autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" enterkeyhint="go"
                    oninput={link.callback(|_| Input::Changed)} onblur={link.callback(|_| Input::Leave)} {onkeydown} />
            </form>
        }
    }
}
