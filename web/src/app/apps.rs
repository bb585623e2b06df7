//! Whether the page shows the apps of a run, or the pictures of one of them.

use std::rc::{Rc, Weak};

use kubereel::internals::overview::{self, Overview};
use kubereel::internals::{Framing, Key, Played};
use yew::Context;

use super::{App, AppsAction, Panel};
use crate::player::{Control, END};
use crate::{Shared, course};

/// From so many on, the graph shows too few of them at a time.
const MANY_APPS: usize = 5;

#[derive(Default)]
pub struct Apps {
    /// The run that the overview is of.
    played: Weak<Played>,
    pub overview: Option<Shared<Overview>>,
    is_wanted: bool,
    is_decided: bool,
    opened: Option<Key>,
}

impl Apps {
    pub fn shown(&self) -> Option<&Shared<Overview>> {
        self.overview.as_ref().filter(|_| self.is_wanted)
    }

    pub fn opened(&self) -> Option<&overview::App> {
        let opened = self.opened.as_ref()?;
        self.overview
            .as_ref()?
            .apps
            .iter()
            .find(|app| app.key == *opened)
    }
}

impl App {
    pub(super) fn on_apps(&mut self, cx: &Context<Self>, action: AppsAction) {
        let was_opened = self.apps.opened.take().is_some();
        self.apps.is_wanted = matches!(action, AppsAction::Show);
        let mut framing = Framing::default();
        match action {
            AppsAction::Open(key) => {
                self.apps.opened = Some(key);
                let keys = self
                    .apps
                    .opened()
                    .into_iter()
                    .flat_map(|app| app.services.iter().map(|(key, _)| key).chain([&app.key]));
                framing.objects = keys
                    .map(|key| format!("{}/{}", key.kind, key.name).into())
                    .collect();
                // An app that the upgrade leaves alone has its story in the steps before it.
                framing.is_whole = self
                    .apps
                    .opened()
                    .is_some_and(|app| app.verdict == overview::Verdict::Untouched);
            }
            AppsAction::Leave(view) => self.view = view,
            AppsAction::Show => {}
        }
        if was_opened || self.apps.opened.is_some() {
            self.options.framing = framing;
            self.control(cx, Control::Frame(self.framing()));
            self.control(cx, Control::Seek(END));
        }
    }

    /// Takes in the overview of a new run. With the first one it decides whether that is what the reader came for.
    pub(super) fn follow_apps(&mut self, cx: &Context<Self>) {
        let Some(player) = &self.player else { return };
        let played = &player.reel.played;
        if self.apps.played.as_ptr() != Rc::as_ptr(played) {
            self.apps.played = Rc::downgrade(played);
            let overview = played.overview.unpack().filter(|_| !player.has_variants());
            self.apps.overview = overview.map(|overview| Shared(Rc::new(overview)));
        }
        if !std::mem::replace(&mut self.apps.is_decided, true)
            && let Some(overview) = &self.apps.overview
        {
            let is_told = self.lesson.as_deref().and_then(course::named).is_some()
                || played
                    .scenario
                    .steps
                    .iter()
                    .any(|step| !step.narration.text(self.language).is_empty());
            let is_directed = self.pane.is_some()
                || self.options.start.is_some()
                || self.options.framing != Framing::default()
                || played.scenario.view != Default::default();
            self.apps.is_wanted = (overview.is_upgrade || overview.apps.len() >= MANY_APPS)
                && !is_told
                && !is_directed;
            if self.apps.is_wanted && overview.is_upgrade {
                Panel::ALL
                    .into_iter()
                    .for_each(|panel| self.desk.hide(panel));
            } else if self.apps.is_wanted && !played.scenario.has_snapshot {
                self.desk.hide(Panel::Inspector);
            }
        }
        // The table tells how the run ends.
        if self.apps.shown().is_some() && (player.is_playing || player.moment != player.last()) {
            self.control(cx, Control::Seek(END));
        }
    }
}
