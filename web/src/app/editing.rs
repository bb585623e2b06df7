//! Changes to the draft in the editor, and moves through its history.

use yew::Context;

use super::{App, EditAction, Landing, Panel, after};
use crate::player::END;

const PAUSE_MILLISECONDS: u32 = 350;

impl App {
    pub(super) fn on_edit(&mut self, cx: &Context<Self>, action: EditAction) {
        let moment = self.player.as_ref().map_or(0, |player| player.moment);
        let Some(workbench) = &mut self.workbench else {
            return;
        };
        let (revision, mut landing) = (workbench.revision, Landing::AfterEdit);
        match action {
            EditAction::Edit { edited, is_paste } => {
                self.is_typing |= workbench.screen.faults.is_empty();
                self.typing_timer = after(cx, PAUSE_MILLISECONDS, EditAction::PausedTyping);
                self.has_typed = true;
                workbench.edit(edited, is_paste, moment);
            }
            EditAction::Set(control, value) => {
                workbench.set(control, &value, moment);
                landing = Landing::AfterSetting;
            }
            EditAction::PausedTyping => {
                self.is_typing = false;
                return self.fall_back(cx);
            }
            EditAction::ShowDocument(name) => {
                workbench.tab = name;
                self.desk.show(Panel::Editor);
            }
            EditAction::DismissDropped => workbench.has_dropped_secrets = false,
            EditAction::ShowLine(name, line) => {
                workbench.show_line(name, line);
                self.desk.show(Panel::Editor);
            }
            EditAction::ShowSuggestion => {
                workbench.show_suggestion();
                self.desk.show(Panel::Editor);
            }
            EditAction::AddFile => workbench.add_file(moment),
            EditAction::RenameFile(old, new) => workbench.rename_file(&old, new, moment),
            EditAction::RemoveFile(name) => workbench.remove_file(&name, moment),
            EditAction::Reset => workbench.reset(moment),
            EditAction::Undo => {
                landing = workbench
                    .travel(|it| it.undo(moment))
                    .map_or(landing, Landing::Moment)
            }
            EditAction::Redo => {
                landing = workbench
                    .travel(|it| it.redo())
                    .map_or(landing, Landing::Moment)
            }
            EditAction::GoToVersion(id) => {
                workbench.go_to(id);
                self.desk.show(Panel::Editor);
                self.dialog = None;
                landing = Landing::Moment(END);
            }
            EditAction::PlayAnyway => {
                if let Some(runs) = workbench.screen.release() {
                    self.show(cx, runs);
                }
                return;
            }
        }
        if workbench.revision != revision {
            self.await_run(landing);
        }
    }

    /// The draft has changed, and the player goes there once it has been played.
    pub(super) fn await_run(&mut self, landing: Landing) {
        self.landing = landing;
        self.commanded_step = None;
        self.has_resumed_unasked = false;
        self.engine.resume();
    }

    /// Once typing has paused at a fault, what was drawn on the way there gives way to the last good run.
    pub(super) fn fall_back(&mut self, cx: &Context<Self>) {
        let workbench = self.workbench.as_mut().filter(|_| !self.is_typing);
        if let Some(runs) = workbench.and_then(|workbench| workbench.screen.fall_back()) {
            let landing = std::mem::replace(&mut self.landing, Landing::AfterEdit);
            self.show(cx, runs);
            self.landing = landing;
        }
    }
}
