//! The one component with state. Every view reports to it with an `Action`.

mod editing;
mod keeping;
mod linking;
mod listeners;
mod opening;
mod options;
mod playing;
mod viewing;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use editing::Landing;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, document_element};
use kubereel::Language;
use kubereel::internals::{Object, Played, Text, View};
pub use listeners::read_file;
use options::Options;
use playing::Told;
use yew::prelude::*;

use crate::browser::{self, Host};
use crate::player::{Control, Player};
use crate::source::{Failure, File, Source};
use crate::storage::{Drafts, Record};
use crate::workbench::Workbench;
use crate::{HAS_ENGINE, Shared, address, views};

#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    Page,
    /// The compact player, alone in a window that it takes its address from.
    Frame,
    Element,
}

#[derive(Properties, PartialEq)]
pub struct Settings {
    pub host: Shared<Host>,
    pub arrangement: Arrangement,
    pub language: Language,
}

/// What is shown where there is no room for all.
#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Sequence,
    Cluster,
    Editor,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Share,
    Export,
    Transcript,
}

pub enum Action {
    /// Opens a source, with an entry in the history.
    Visit(Source),
    VisitDraft(String),
    Navigated,
    Open(Source),
    Arrived(u32, Result<File, Failure>),
    Unpacked(u32, Option<Vec<Rc<Played>>>),
    StorageChanged,
    DeleteDraft(String),
    RestoreDraft,

    Edit(Text, Text),
    ShowDocument(Text),
    AddFile,
    Reset,
    Undo,
    Redo,
    Run(String),
    CompareDeletions(Object),
    Start,
    Work,
    PausedTyping,
    Cancel,
    PlayAnyway,

    Clear,
    Control(Control),
    /// The reader begins a command, which must not land on a moving moment.
    Hold,
    Suspend(bool),
    Configure(String, Option<String>),
    Speak(Language),
    Paint {
        is_dark: bool,
    },
    ShowPane(Pane),
    ShowView(View),
    ShowDialog(Option<Dialog>),
}

#[derive(Default)]
pub struct App {
    pub language: Language,
    pub is_dark: bool,
    pub pane: Option<Pane>,
    pub view: View,
    pub dialog: Option<Dialog>,
    pub options: Options,

    /// None in the gallery. Otherwise the lesson's name, which is empty for any other scenario.
    pub lesson: Option<String>,
    /// Counts the sources opened, so that a late one is known.
    pub visit: u32,
    pub failure: Option<Failure>,
    pub workbench: Option<Workbench>,
    pub player: Option<Player>,

    pub drafts: Drafts,
    /// The record of the open draft, as this tab last read or wrote it.
    pub record: Option<Record>,
    pub deleted: Option<Record>,

    landing: Landing,
    /// Faults wait for a pause, since half a word is no mistake.
    pub is_typing: bool,
    has_typed: bool,
    /// The reader's last command is still being played to them.
    is_catching_up: bool,
    is_suspended: bool,
    act: OnceCell<Callback<Action>>,
    told: Told,
    packed: RefCell<linking::Packed>,
    engine_timer: Option<Timeout>,
    typing_timer: Option<Timeout>,
    play_timer: Option<Timeout>,
    _listeners: Vec<EventListener>,
    leave_guard: Option<EventListener>,
}

impl Component for App {
    type Message = Action;
    type Properties = Settings;

    fn create(cx: &Context<Self>) -> Self {
        let mut app = Self {
            language: cx.props().language,
            is_dark: browser::prefers_dark(),
            ..Self::default()
        };
        if HAS_ENGINE && cx.props().arrangement != Arrangement::Element {
            app._listeners = listeners::of_window(cx);
            app.follow_address(cx);
        }
        app
    }

    fn update(&mut self, cx: &Context<Self>, action: Action) -> bool {
        self.told.awaits_run |= matches!(action, Action::Run(_));
        let only_computes = matches!(action, Action::Edit(..) | Action::Work);
        match action {
            Action::Clear => {
                *self = Self {
                    visit: self.visit + 1,
                    ..Self::default()
                }
            }
            Action::Control(control) => self.control(cx, control),
            Action::Hold if self.is_catching_up => return false,
            Action::Hold => self.control(cx, Control::Play(false)),
            Action::Suspend(is_suspended) => {
                self.is_suspended = is_suspended;
                self.keep_playing(cx);
            }
            Action::Configure(name, value) => self.configure(cx, &name, value),
            Action::Speak(language) => {
                self.language = language;
                if cx.props().arrangement == Arrangement::Page {
                    address::set_language(language);
                }
            }
            Action::Paint { is_dark } => self.paint(cx, is_dark),
            Action::ShowView(view) => (self.view, self.pane) = (view, Some(Pane::Cluster)),
            Action::ShowPane(pane) if HAS_ENGINE || pane != Pane::Editor => self.pane = Some(pane),
            Action::ShowDialog(dialog) => {
                self.dialog = dialog;
                self.control(cx, Control::Play(false));
            }
            action if HAS_ENGINE => self.work_on(cx, action),
            action => self.view_only(cx, action),
        }
        // Drawing between the slices of a short run would only delay it.
        !(only_computes
            && self
                .workbench
                .as_ref()
                .is_some_and(|it| it.is_computing() && !it.computation.is_slow()))
    }

    fn view(&self, cx: &Context<Self>) -> Html {
        match cx.props().arrangement {
            Arrangement::Page if HAS_ENGINE => views::page(self, cx),
            _ => views::embedded(self, cx),
        }
    }

    fn rendered(&mut self, cx: &Context<Self>, _: bool) {
        if cx.props().arrangement == Arrangement::Element {
            self.tell_host(cx);
        } else {
            self.label_document();
        }
        self.guard_edits(cx);
    }
}

fn after(cx: &Context<App>, milliseconds: u32, action: Action) -> Option<Timeout> {
    let link = cx.link().clone();
    Some(Timeout::new(milliseconds, move || {
        link.send_message(action)
    }))
}

impl App {
    fn work_on(&mut self, cx: &Context<Self>, action: Action) {
        match action {
            Action::Visit(source) => self.visit(cx, source, None),
            Action::VisitDraft(id) => self.visit_draft(cx, id),
            Action::Navigated => self.follow_address(cx),
            Action::Open(source) => self.open(cx, source, None),
            Action::Arrived(visit, _) if visit != self.visit => {}
            Action::Arrived(_, file) => self.arrive(cx, file),
            Action::StorageChanged => self.notice_other_tabs(),
            Action::DeleteDraft(id) => self.delete_draft(&id),
            Action::RestoreDraft => self
                .deleted
                .take()
                .into_iter()
                .for_each(|record| self.drafts.save(record)),
            on_the_workbench => self.operate(cx, on_the_workbench),
        }
    }

    /// Always the same callback, so that a pane with nothing new is not drawn again.
    pub fn act(&self, cx: &Context<Self>) -> Callback<Action> {
        self.act
            .get_or_init(|| cx.link().callback(|action| action))
            .clone()
    }

    pub fn title(&self) -> Option<String> {
        let Some(Workbench { draft, .. }) = &self.workbench else {
            return self
                .player
                .as_ref()
                .map(|player| player.reel.played.scenario.title.text(self.language).into());
        };
        let title = draft
            .original()
            .map(|scenario| scenario.title.text(self.language))
            .filter(|title| !title.is_empty());
        Some(title.unwrap_or(&draft.file.name).into())
    }

    /// Variants are best told apart by their objects.
    pub fn pane(&self) -> Pane {
        let has_variants = self.player.as_ref().is_some_and(Player::has_variants);
        self.pane.unwrap_or(if has_variants {
            Pane::Cluster
        } else {
            Pane::Sequence
        })
    }

    /// Only where it differs: setting the language, even to the same, restyles the whole page.
    fn label_document(&self) {
        let (root, title) = (
            document_element(),
            self.title()
                .map_or("kubereel".into(), |title| title + " · kubereel"),
        );
        if root.get_attribute("lang").as_deref() != Some(self.language.tag()) {
            let _ = root.set_attribute("lang", self.language.tag());
        }
        if document().title() != title {
            document().set_title(&title);
        }
    }

    fn paint(&mut self, cx: &Context<Self>, is_dark: bool) {
        self.is_dark = is_dark;
        if cx.props().arrangement != Arrangement::Element {
            let _ = document_element()
                .set_attribute("data-theme", if is_dark { "dark" } else { "light" });
        }
    }
}
