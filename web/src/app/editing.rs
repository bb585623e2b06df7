//! Changes to the draft, by typing or by a command, and the runs that follow them.

use kubereel::internals::{Branch, Script, Text, deletions, read, without_secrets};
use yew::Context;

use super::{Action, App, Arrangement, after};
use crate::draft::{Draft, STEPS};
use crate::player::{Control, END, Player};
use crate::source::Source;
use crate::workbench::Change;

const PAUSE_MILLISECONDS: u32 = 350;
/// An edit that brings more than this was pasted.
const TYPED_BYTES: usize = 40;

/// Where the player goes when the runs are ready.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Landing {
    #[default]
    Opening,
    AfterEdit,
    NewStep(usize),
    Moment(usize),
}

impl App {
    pub(super) fn operate(&mut self, cx: &Context<Self>, action: Action) {
        let moment = self.player.as_ref().map_or(0, |player| player.moment);
        let Some(workbench) = &mut self.workbench else {
            return;
        };
        match action {
            Action::Edit(name, text) => self.edit(cx, &name, text),
            Action::ShowDocument(name) => workbench.tab = name,
            Action::AddFile => {
                workbench.tab = workbench.draft.add_file();
                self.keep(cx);
            }
            Action::Reset => {
                let edited = workbench.draft.restore(workbench.draft.unedited());
                workbench.undo.remember(Change::Reset, edited, moment);
                self.replay(cx, Landing::AfterEdit);
            }
            Action::Undo | Action::Redo => {
                if let Some(moment) = workbench.undo.step(
                    matches!(action, Action::Undo),
                    &mut workbench.draft,
                    moment,
                ) {
                    self.replay(cx, Landing::Moment(moment));
                }
            }
            Action::Run(commands) => self.branch(cx, |script, player| {
                script.continued(
                    &player
                        .variants()
                        .map(|it| it.branch())
                        .collect::<Vec<Branch>>(),
                    &commands,
                )
            }),
            Action::CompareDeletions(object) => {
                (self.pane, self.view) = Default::default();
                self.branch(cx, |script, player| {
                    script.compared(player.variant, player.branch(), &deletions(&object))
                });
            }
            Action::Start => {
                workbench.start();
                self.keep(cx);
                self.operate(cx, Action::Work);
            }
            Action::Work => {
                let level = self
                    .player
                    .as_ref()
                    .map_or(self.options.level, |player| player.reel.level);
                let follows_an_edit = self.landing == Landing::AfterEdit && self.player.is_some();
                match workbench
                    .computation
                    .work(level)
                    .and_then(|runs| workbench.judge(runs, follows_an_edit))
                {
                    Some(runs) => self.show(cx, runs),
                    None if workbench.is_computing() => {
                        self.engine_timer = after(cx, 0, Action::Work)
                    }
                    None => {}
                }
            }
            Action::PausedTyping => self.is_typing = false,
            Action::Cancel => workbench.cancel(),
            Action::PlayAnyway => workbench
                .withheld
                .take()
                .into_iter()
                .for_each(|runs| self.show(cx, runs)),
            _ => {}
        }
    }

    fn replay(&mut self, cx: &Context<Self>, landing: Landing) {
        self.landing = landing;
        self.operate(cx, Action::Start);
    }

    fn edit(&mut self, cx: &Context<Self>, name: &str, mut text: Text) {
        let Some(workbench) = &mut self.workbench else {
            return;
        };
        let (before, draft) = (workbench.draft.text(name), &mut workbench.draft);
        if inserted_bytes(before.as_bytes(), text.as_bytes()) > TYPED_BYTES {
            text = without_secrets(&text).map_or(text, Text::from);
            // Applying a cluster's dump would make its objects anew, and a scenario is no manifest.
            let stands_alone = |text: &str| {
                read(name, text)
                    .is_ok_and(|it| !it.is_plain_manifest() || it.world.snapshot.is_some())
            };
            if draft.has_steps()
                && !name.ends_with('\n')
                && stands_alone(&text)
                && !stands_alone(&before)
            {
                let pasted = Source::File {
                    name: "pasted.yaml".into(),
                    bytes: text.as_bytes().into(),
                };
                let is_page = cx.props().arrangement == Arrangement::Page;
                return if is_page {
                    self.visit(cx, pasted, None)
                } else {
                    self.open(cx, pasted, None)
                };
            }
        }
        draft.edit(name, text);
        (self.is_typing, self.has_typed) = (self.is_typing || workbench.faults.is_empty(), true);
        self.typing_timer = after(cx, PAUSE_MILLISECONDS, Action::PausedTyping);
        if workbench.computation.is_slow() {
            (self.landing, self.engine_timer) = (
                Landing::AfterEdit,
                after(cx, PAUSE_MILLISECONDS, Action::Start),
            );
            self.keep(cx);
        } else {
            self.replay(cx, Landing::AfterEdit);
        }
    }

    /// Replaces what follows the present moment with the steps that `rewrite` makes.
    fn branch(&mut self, cx: &Context<Self>, rewrite: impl FnOnce(&Script<'_>, &Player) -> String) {
        let (Some(workbench), Some(player)) = (&mut self.workbench, &mut self.player) else {
            return;
        };
        if !workbench.draft.has_steps() {
            // The file came broken, and has been mended since.
            let mended = &workbench.draft.documents[0];
            (workbench.draft, workbench.undo) =
                (Draft::open(&mended.name, &mended.text), Default::default());
        }
        let text = workbench.draft.text(STEPS);
        let (script, mut from) = (Script::read(&text), player.clone());
        // A command that follows another at once is meant to follow all of it, however far the animation has come.
        if self.is_catching_up {
            from.control(Control::Seek(END));
        }
        let first = from.branch().first_step();
        let replaced = script.lines(from.variant).count().saturating_sub(first);
        workbench.undo.remember(
            Change::Command(replaced),
            workbench.draft.documents.clone(),
            from.moment,
        );
        workbench.draft.edit(STEPS, rewrite(&script, &from).into());
        self.replay(cx, Landing::NewStep(first));
    }
}

fn inserted_bytes(before: &[u8], after: &[u8]) -> usize {
    let head = before
        .iter()
        .zip(after)
        .take_while(|(old, new)| old == new)
        .count();
    let tail = before[head..]
        .iter()
        .rev()
        .zip(after[head..].iter().rev())
        .take_while(|(old, new)| old == new)
        .count();
    after.len() - head - tail
}
