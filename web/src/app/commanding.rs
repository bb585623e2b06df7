//! A command from the terminal, a button or a script becomes a step of the draft.

use kubereel::internals::protocol::{Document, Form, STEPS};
use kubereel::internals::{Branch, Edit, Later, Script, deletions, only_reads, typed_commands};
use yew::Context;

use super::{App, Caller, CommandAction, EditAction, Landing, Pane};
use crate::history::Change;
use crate::player::{Control, Player};

impl App {
    pub(super) fn on_command(&mut self, cx: &Context<Self>, action: CommandAction) {
        match action {
            CommandAction::Hold => {
                if !self.is_catching_up {
                    self.control(cx, Control::Play(false));
                }
                self.engine.prepare(cx);
            }
            CommandAction::Run(commands, caller) => {
                self.told.awaits_run |= caller == Caller::Script;
                if let Some(edit) = self.run(&commands, caller) {
                    self.open_editor(cx, edit);
                }
            }
            CommandAction::CompareDeletions(object) => {
                self.pane = None;
                self.view = Default::default();
                self.add_steps(
                    Caller::Button,
                    Later::Replaced,
                    1,
                    |script, variant, branches| {
                        script.compared(variant, branches[variant], &deletions(&object))
                    },
                );
            }
        }
    }

    /// A typed `kubectl edit` returns the file that its step saves, which the draft still lacks.
    fn run(&mut self, commands: &str, caller: Caller) -> Option<Edit> {
        let typed = typed_commands(commands).unwrap_or_default();
        let all_read = !typed.is_empty() && typed.iter().all(|command| only_reads(command));
        let later = if all_read && caller != Caller::Script {
            Later::Kept
        } else {
            Later::Replaced
        };
        let reel = self.player.as_ref()?.reel.clone();
        let documents = self.workbench.as_ref()?.documents().to_vec();
        let is_taken = |name: &str| Document::named(&documents, name).is_some();
        let mut edit = None;
        self.add_steps(caller, later, typed.len(), |script, variant, branches| {
            if let ([command], Caller::Terminal { .. }) = (&typed[..], caller) {
                edit = Edit::of(command, &reel.played, branches[variant], &is_taken);
            }
            let commands = edit.as_ref().map_or(commands, |edit| &edit.command);
            script.continued(branches, commands, later)
        });
        edit
    }

    fn open_editor(&mut self, cx: &Context<Self>, edit: Edit) {
        let Some(workbench) = &mut self.workbench else {
            return;
        };
        let line = edit.first_line();
        workbench.add_to_present(Document {
            name: edit.file.clone(),
            text: edit.text,
        });
        self.on_edit(cx, EditAction::ShowLine(edit.file, line));
        if !cx.props().arrangement.is_page() {
            self.pane = Some(Pane::Editor);
        }
    }

    /// `rewrite` gets the steps, the variant in view, and the place of the new steps in each variant.
    fn add_steps(
        &mut self,
        caller: Caller,
        later: Later,
        added: usize,
        rewrite: impl FnOnce(&Script<'_>, usize, &[Branch]) -> String,
    ) {
        let Some(workbench) = &mut self.workbench else {
            return;
        };
        // A button belongs to the run on screen, which is about to go.
        if caller == Caller::Button && !workbench.is_answered() && self.engine.asked.is_some() {
            return;
        }
        if !workbench.has_steps() {
            workbench.reopen();
        }
        let Some(player) = self.player.as_ref().filter(|_| workbench.has_steps()) else {
            return;
        };
        let is_current = workbench.shows_the_present();
        let (text, set_up) = (workbench.text(STEPS), self.set_up_steps(player));
        let script = Script::read(&text);
        let mut from = player.clone();
        // A command that follows another at once is meant to follow all of it, however far the animation has come.
        if let Some(step) = self.commanded_step.filter(|_| self.is_catching_up) {
            from.control(Control::Seek(from.start_of(step + 1) - 1));
        }
        let branch_in = |it: Player| match caller {
            // The run on screen says nothing of where the draft's steps have come to.
            _ if !is_current => Branch::END,
            Caller::Script => Branch::at(&it.reel, it.position),
            Caller::Terminal { .. } | Caller::Button => {
                Branch::typed_at(&it.reel, it.position, set_up, later == Later::Kept)
            }
        };
        let branches: Vec<Branch> = from.variants().map(branch_in).collect();
        let steps = Document {
            name: STEPS.into(),
            text: rewrite(&script, from.variant, &branches).into(),
        };

        let count = script.lines(from.variant).count();
        let first = branches[from.variant].steps.min(count);
        let replaced = if later == Later::Kept {
            0
        } else {
            count - first
        };
        let last = first + added.max(1) - 1;
        let Some(workbench) = &mut self.workbench else {
            return;
        };
        workbench.push(
            Change::Command(replaced),
            workbench.documents().to_vec(),
            from.moment,
        );
        if caller == (Caller::Terminal { was_pasted: true }) {
            workbench.note_paste(&steps);
        }
        workbench.history.rewrite(steps);
        self.await_run(Landing::NewSteps { first, last, later });
        self.commanded_step = Some(last);
        self.has_commanded = true;
    }

    /// How many steps it takes to apply a plain manifest. No command or edit lands among those.
    pub(super) fn set_up_steps(&self, player: &Player) -> usize {
        let is_manifest = self
            .workbench
            .as_ref()
            .is_some_and(|workbench| workbench.original.form == Form::Manifest);
        let apply = player
            .reel
            .played
            .scenario
            .steps
            .iter()
            .position(|step| step.run.contains(" -f "));
        apply.filter(|_| is_manifest).map_or(0, |apply| apply + 1)
    }
}
