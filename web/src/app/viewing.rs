//! What the viewer does in place of the engine's work: it shows a preplayed lesson, or asks to be replaced.

use yew::Context;

use super::{Action, App, Pane};
use crate::player::reels_of;
use crate::source::{Source, preplayed_runs};

impl App {
    pub(super) fn view_only(&mut self, cx: &Context<Self>, action: Action) {
        let host = cx.props().host.clone();
        match action {
            Action::Open(Source::Lesson(name)) => {
                (self.player, self.play_timer, self.told) = Default::default();
                (self.visit, self.lesson) = (self.visit + 1, Some(name.clone()));
                let visit = self.visit;
                cx.link().send_future(async move {
                    Action::Unpacked(visit, preplayed_runs(&host, &name).await)
                });
            }
            Action::Unpacked(visit, _) if visit != self.visit => {}
            Action::Unpacked(_, Some(runs)) => self.show(cx, reels_of(runs, self.options.level)),
            Action::ShowPane(Pane::Editor) => {
                self.pane = Some(Pane::Editor);
                host.report("outgrown", 0, 0, "");
            }
            _ => host.report("outgrown", 0, 0, ""),
        }
    }
}
