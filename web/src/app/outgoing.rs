//! The open scenario as a link or a file. The engine makes both, behind its gate.

use kubereel::internals::export::Theme;
use kubereel::internals::protocol::{Export, Format, Request, Shared};
use kubereel::internals::{Framing, View};
use yew::Context;

use super::asking::Asked;
use super::{App, Dialog, PageAction, Pane};
use crate::address::{self, Link};

#[derive(Default)]
pub struct Outgoing {
    /// The reader has ticked the box. That lasts only as long as its dialog.
    pub with_secrets: bool,
    pub has_chosen: bool,
    /// What was asked, and the answer, which is None if the gate refused.
    shared: Option<(Asked, Option<Shared>)>,
    /// The exports that have yet to be asked for, and whether each is to become a PNG.
    pub wanted: Vec<(Format, bool)>,
    pub has_export_failed: bool,
    pub has_png_failed: bool,
}

/// How things stand for Share and Export.
pub enum Sharing<'a> {
    /// Its name is all it takes.
    Lesson(&'a str),
    Ready(&'a Shared),
    Waiting,
    /// What was pasted may hold a Secret and cannot be read, so nothing leaves the tab.
    Held,
    /// The same of what the reader wrote, which they may let out as it is.
    Unreadable,
}

impl Outgoing {
    pub fn begin(&mut self) {
        *self = Self {
            shared: self.shared.take(),
            ..Self::default()
        };
    }

    pub fn take_shared(&mut self, asked: Option<Asked>, shared: Option<Shared>) {
        self.shared = asked.map(|asked| (asked, shared));
    }
}

impl App {
    pub(super) fn share_to_ask(&self) -> Option<Asked> {
        Some(Asked::Share {
            revision: self.workbench.as_ref()?.revision,
            with_secrets: self.outgoing.with_secrets,
        })
    }

    pub fn sharing(&self) -> Sharing<'_> {
        let Some(workbench) = &self.workbench else {
            return Sharing::Waiting;
        };
        if let Some(name) = self
            .lesson
            .as_deref()
            .filter(|name| !name.is_empty() && !self.is_edited())
        {
            return Sharing::Lesson(name);
        }
        match &self.outgoing.shared {
            _ if workbench.is_answered()
                && workbench.outgoing(workbench.history.present()).is_none() =>
            {
                Sharing::Held
            }
            Some((asked, shared)) if Some(*asked) == self.share_to_ask() => {
                shared.as_ref().map_or(Sharing::Unreadable, Sharing::Ready)
            }
            _ => Sharing::Waiting,
        }
    }

    pub(super) fn outgoing_request(&mut self, cx: &Context<Self>) -> Option<(Asked, Request)> {
        let workbench = self.workbench.as_ref()?;
        let present = workbench.outgoing(workbench.history.present())?;
        let with_secrets = self.outgoing.with_secrets;
        // The compact player always shows a link.
        let needs_a_link = !cx.props().arrangement.is_page()
            || matches!(self.dialog, Some(Dialog::Share | Dialog::Export));
        if needs_a_link && !self.is_typing && matches!(self.sharing(), Sharing::Waiting) {
            return Some((
                self.share_to_ask()?,
                Request::Share {
                    draft: present,
                    with_secrets,
                },
            ));
        }
        let (format, as_png) = self.outgoing.wanted.pop()?;
        // A picture is of the run on screen.
        let shown = workbench
            .screen
            .shown
            .as_ref()
            .and_then(|shown| workbench.outgoing(&shown.version));
        let (moment, level) = self
            .player
            .as_ref()
            .map(|player| (player.moment, player.reel.level))
            .unwrap_or_default();
        let export = Export {
            draft: shown
                .filter(|_| format != Format::Scenario)
                .unwrap_or(present),
            with_secrets,
            format,
            level,
            moment,
            framing: self.framing(),
            language: self.language,
            theme: if self.is_dark() {
                Theme::Dark
            } else {
                Theme::Light
            },
            script: cx.props().host.locate("kubereel.js"),
        };
        Some((Asked::Export { format, as_png }, Request::Export(export)))
    }

    pub(super) fn save_export(
        &mut self,
        cx: &Context<Self>,
        asked: Option<Asked>,
        text: Option<String>,
    ) {
        self.outgoing.has_export_failed = text.is_none();
        let (Some(Asked::Export { format, as_png }), Some(text), Some(workbench)) =
            (asked, text, &self.workbench)
        else {
            return;
        };
        let file = &workbench.original.texts.file.name;
        let stem = file.rsplit_once('.').map_or(&**file, |(stem, _)| stem);
        let picture = if as_png { "png" } else { "svg" };
        let name = match format {
            Format::Scenario => format!("{stem}.yaml"),
            Format::Transcript => format!("{stem}.txt"),
            Format::Mermaid => format!("{stem}.mmd"),
            Format::SequenceSvg => format!("{stem}-sequence.{picture}"),
            Format::OwnersSvg => format!("{stem}-owners.{picture}"),
            Format::TimelineSvg => format!("{stem}-timeline.{picture}"),
            Format::Animation => format!("{stem}-animated.svg"),
            Format::Html => format!("{stem}.html"),
        };
        let (host, link) = (cx.props().host.clone(), cx.link().clone());
        if !as_png {
            return host.save(&name, &text);
        }
        yew::platform::spawn_local(async move {
            if host.save_png(&name, &text).await.is_err() {
                link.send_message(PageAction::PngFailed);
            }
        });
    }

    /// As the attribute spells it, unless it is what the scenario would show by itself.
    pub fn chosen_view(&self) -> Option<&'static str> {
        let player = self.player.as_ref()?;
        if self.pane == Some(Pane::Sequence) && player.has_variants() {
            return Some("sequence");
        }
        let is_chosen =
            self.pane == Some(Pane::Cluster) || self.view != player.reel.played.scenario.view;
        let named = View::NAMED
            .into_iter()
            .find(|(_, view)| *view == self.view && is_chosen);
        named.map(|(name, _)| name)
    }

    pub fn link(
        &self,
        cx: &Context<Self>,
        moment: usize,
        framing: &Framing,
        is_embedded: bool,
    ) -> Option<String> {
        let scenario = match self.sharing() {
            Sharing::Lesson(name) => address::Shared::Lesson(name),
            Sharing::Ready(shared) => address::Shared::Packed(&shared.link),
            Sharing::Waiting | Sharing::Held | Sharing::Unreadable => return None,
        };
        let level = self
            .player
            .as_ref()
            .map(|player| player.reel.level)
            .unwrap_or_default();
        Some(
            Link {
                scenario,
                moment: (is_embedded || self.apps.shown().is_none()).then_some(moment),
                level,
                framing,
                view: self.chosen_view(),
                language: self.language,
            }
            .on(&cx.props().host.locate("./"), is_embedded),
        )
    }
}
