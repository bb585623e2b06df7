//! What stands around the pictures on the full page: the panels, a pane that is maximised, and a term's explanation.

use kubereel::internals::Uid;
use kubereel::internals::protocol::Form;
use yew::Context;

use super::{App, DeskAction};
use crate::glossary::{self, Term};
use crate::player::Control;
use crate::preferences::Preference;
use crate::{browser, course};

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Editor,
    Terminal,
    Inspector,
}

impl Panel {
    pub const ALL: [Self; 3] = [Self::Editor, Self::Terminal, Self::Inspector];

    fn name(self) -> &'static str {
        match self {
            Self::Editor => "editor",
            Self::Terminal => "terminal",
            Self::Inspector => "inspector",
        }
    }
}

#[derive(Default)]
pub struct Desk {
    open: Vec<Panel>,
    /// The editor is fetched when it is first opened, and from then on only hidden.
    pub has_opened_editor: bool,
    /// By its class.
    pub maximised: Option<&'static str>,
    pub explained: Option<&'static Term>,
    is_arranged: bool,
    selected: Option<Uid>,
}

impl Desk {
    /// As the reader last left it.
    pub fn remembered() -> Self {
        let (mut desk, names) = (Self::default(), Preference::Panels.names());
        for panel in Panel::ALL
            .into_iter()
            .filter(|it| names.iter().any(|name| name == it.name()))
        {
            desk.show(panel);
        }
        desk
    }

    pub fn shows(&self, panel: Panel) -> bool {
        self.open.contains(&panel)
    }

    /// A small window has room for one at a time.
    pub fn show(&mut self, panel: Panel) {
        if !self.shows(panel) {
            self.open.retain(|_| !browser::is_compact());
            self.open.push(panel);
            self.maximised = None;
        }
        self.has_opened_editor |= panel == Panel::Editor;
    }

    pub fn hide(&mut self, panel: Panel) {
        self.open.retain(|open| *open != panel);
        self.maximised = None;
    }

    fn toggle(&mut self, panel: Panel) {
        if self.shows(panel) {
            self.hide(panel);
        } else {
            self.show(panel);
        }
        let names: Vec<&str> = self.open.iter().map(|panel| panel.name()).collect();
        Preference::Panels.set(&names.join(" "));
    }
}

impl App {
    pub(super) fn on_desk(&mut self, cx: &Context<Self>, action: DeskAction) {
        let mut explain = |term| {
            self.desk.explained = term;
            self.control(cx, Control::Play(false));
        };
        match action {
            DeskAction::Explain(None) => self.desk.explained = None,
            DeskAction::Explain(term) => explain(term),
            DeskAction::ExplainActor(actor) => explain(glossary::of_actor(actor)),
            DeskAction::Toggle(panel) => self.desk.toggle(panel),
            DeskAction::Show(panel) => self.desk.show(panel),
            DeskAction::Maximise(pane) => self.desk.maximised = pane,
        }
    }

    /// Opens what the reader will need: everything for a scenario of their own, and the inspector for what they click.
    pub(super) fn arrange_desk(&mut self) {
        let selected = self.player.as_ref().and_then(|it| it.selected.clone());
        if selected.is_some() && selected != self.desk.selected {
            self.desk.show(Panel::Inspector);
        }
        self.desk.selected = selected;

        let Some(workbench) = self.workbench.as_ref().filter(|_| !self.desk.is_arranged) else {
            return;
        };
        self.desk.is_arranged = true;
        if self.lesson.as_deref().and_then(course::named).is_none() || self.is_edited() {
            // Where only one fits, it is the last.
            let mut panels = [Panel::Terminal, Panel::Inspector, Panel::Editor];
            if workbench.original.form == Form::Snapshot {
                panels.swap(1, 2);
            }
            panels.into_iter().for_each(|panel| self.desk.show(panel));
        }
    }
}
