//! What the keys do in the terminal's field: history, completion, and commands of several lines.

use kubereel::internals::{Completion, Unfinished, complete, typed_commands};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::Scene;
use crate::app::{Caller, CommandAction, EditAction};

const MOST_ROWS: usize = 6;

#[derive(Default)]
pub struct Prompt {
    pub field: NodeRef,
    pub completion: Completion,
    /// What the text lacked when Enter was pressed.
    pub unfinished: Option<Unfinished>,
    was_pasted: bool,
    length: usize,
    /// What was entered here, which may no longer be among the steps, and whether it was pasted.
    entered: Vec<(String, bool)>,
    /// While going through the history: how far back, and the text that was there before.
    recalled: Option<(usize, String)>,
}

impl Prompt {
    fn text(&self) -> String {
        self.field
            .cast::<HtmlTextAreaElement>()
            .map(|field| field.value())
            .unwrap_or_default()
    }

    pub fn rows(&self) -> usize {
        self.text().split('\n').take(MOST_ROWS).count()
    }

    fn set_text(&mut self, text: &str) {
        self.length = text.len();
        if let Some(field) = self.field.cast::<HtmlTextAreaElement>() {
            field.set_value(text);
            field.set_scroll_top(field.scroll_height());
            field.set_scroll_left(if text.contains('\n') {
                0
            } else {
                field.scroll_width()
            });
            let _ = field.focus();
        }
    }

    fn suggest(&mut self, scene: &Scene) {
        let text = self.text();
        self.completion = if text.trim().is_empty() || text.contains('\n') {
            Completion::default()
        } else {
            complete(&text, &scene.player.reel, scene.player.position)
        };
    }

    pub fn choose(&mut self, scene: &Scene, word: &str) {
        self.set_text(&self.completion.with(word));
        self.suggest(scene);
    }

    /// The newest first: what was entered, then the steps so far.
    fn recall(&mut self, scene: &Scene, is_back: bool) {
        let steps = &scene.player.reel.played.scenario.steps[..=scene.player.step()];
        let steps = steps.iter().map(|step| (step.command().trim(), false));
        let mut history: Vec<(&str, bool)> = Vec::new();
        for (command, was_pasted) in steps
            .chain(self.entered.iter().map(|(text, it)| (text.as_str(), *it)))
            .rev()
        {
            if history.iter().all(|(known, _)| *known != command) {
                history.push((command, was_pasted));
            }
        }
        let (depth, begun) = self.recalled.take().unwrap_or_else(|| (0, self.text()));
        let depth = if is_back {
            history.len().min(depth + 1)
        } else {
            depth.saturating_sub(1)
        };
        let (text, was_pasted) = depth
            .checked_sub(1)
            .map_or((begun.as_str(), false), |position| history[position]);
        let text = text.to_owned();
        self.was_pasted |= was_pasted;
        self.set_text(&text);
        self.recalled = Some((depth, begun));
        self.completion = Completion::default();
    }

    /// Tab moves the focus on, as anywhere, unless there is something to complete. In a text of several lines, the
    /// arrows move the cursor.
    pub fn press(&mut self, scene: &Scene, event: &KeyboardEvent) {
        let text = self.text();
        let completed = self
            .completion
            .certain()
            .filter(|completed| *completed != text);
        let arrows_recall = !text.contains('\n') || self.recalled.is_some();
        match (event.key().as_str(), completed) {
            _ if event.is_composing() => return,
            ("Enter", _) if !event.shift_key() => self.enter(scene, &text),
            ("Tab", Some(completed)) if !event.shift_key() => {
                self.set_text(&completed);
                self.suggest(scene);
            }
            ("ArrowUp", _) if arrows_recall => self.recall(scene, true),
            ("ArrowDown", _) if arrows_recall => self.recall(scene, false),
            ("Escape", _) if self.unfinished.is_some() => self.put_away(text),
            ("Escape", _) => self.completion = Completion::default(),
            ("z", _) if (event.ctrl_key() || event.meta_key()) && text.is_empty() => {
                scene.act.emit(EditAction::Undo.into());
            }
            _ => return,
        }
        event.prevent_default();
    }

    pub fn change(&mut self, scene: &Scene, event: &InputEvent) {
        let text = self.text();
        // A touch keyboard pastes without saying so.
        let brings_lines =
            text.len() > self.length + 1 && text.trim_end().contains('\n') && !event.is_composing();
        self.was_pasted = !text.is_empty()
            && (self.was_pasted || brings_lines || event.input_type().starts_with("insertFrom"));
        self.length = text.len();
        self.recalled = None;
        if text.is_empty() || typed_commands(&text).is_ok() {
            self.unfinished = None;
        }
        self.suggest(scene);
        scene.act.emit(CommandAction::Hold.into());
    }

    fn enter(&mut self, scene: &Scene, text: &str) {
        self.completion = Completion::default();
        match typed_commands(text) {
            Err(unfinished) => {
                self.unfinished = Some(unfinished);
                self.set_text(&format!("{}\n", text.trim_end_matches('\n')));
            }
            Ok(commands) if commands.is_empty() => {}
            Ok(commands) => {
                let caller = Caller::Terminal {
                    was_pasted: self.was_pasted,
                };
                self.put_away(text.trim().to_owned());
                scene
                    .act
                    .emit(CommandAction::Run(commands.join("\n"), caller).into());
            }
        }
    }

    /// Into the history, from which the arrow brings it back.
    fn put_away(&mut self, text: String) {
        self.entered
            .push((text, std::mem::take(&mut self.was_pasted)));
        self.recalled = None;
        self.unfinished = None;
        self.set_text("");
    }
}
