//! The one component with state. Every view reports to it with an `Action`.

mod action;
mod apps;
mod arrangement;
mod asking;
pub mod bringing;
mod commanding;
mod desk;
mod editing;
mod freeing;
mod keeping;
mod listeners;
mod opening;
mod options;
mod outgoing;
mod page;
mod playing;
mod teaching;
mod viewer;

use std::cell::OnceCell;

pub use action::*;
pub use arrangement::{Arrangement, Embedded};
pub use asking::{Asked, EngineLink};
pub use desk::{Desk, Panel};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::window;
pub use keeping::DraftNews;
use kubereel::Language;
use kubereel::internals::View;

use opening::Resumed;
use options::Options;
use outgoing::Outgoing;
pub use outgoing::Sharing;
pub use page::{Frame, Page};
use playing::{Landing, Told};
use teaching::Turn;
pub use viewer::Viewer;
use viewer::Wish;
use yew::prelude::*;

use crate::Shared;
use crate::browser::{self, Host};
use crate::player::Player;
use crate::preferences::Preference;
use crate::progress::Progress;
use crate::source::{Failure, File, Source};
use crate::storage::{Drafts, Record};
use crate::workbench::Workbench;

#[derive(Properties, PartialEq)]
pub struct Settings {
    pub host: Shared<Host>,
    pub arrangement: Shared<dyn Arrangement>,
    pub language: Language,
}

/// What is shown where there is no room for all.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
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
    Versions,
    /// After the last lesson.
    Finish,
}

#[derive(Default)]
pub struct App {
    pub language: Language,
    /// None as long as the system decides.
    is_dark: Option<bool>,
    pub pane: Option<Pane>,
    pub view: View,
    pub dialog: Option<Dialog>,
    pub options: Options,
    /// None until the reader has chosen one.
    speed: Option<f32>,
    pub desk: Desk,
    pub turn: Turn,
    pub apps: apps::Apps,
    pub bringing: bringing::Bringing,
    pub progress: Progress,
    pub is_presenting: bool,

    /// None in the gallery. Otherwise the lesson's name, which is empty for any other scenario.
    pub lesson: Option<String>,
    /// Counts the sources opened, so that a late one is known.
    pub visit: u32,
    /// The source until it has arrived, and then its file until the engine has opened it.
    awaited: Source,
    unopened: Option<File>,
    /// What a viewer hands over: its file, and what it was asked and cannot do.
    played_ahead: Option<File>,
    wish: Option<Wish>,
    resumed: Option<Resumed>,
    pub failure: Option<Failure>,
    pub workbench: Option<Workbench>,
    pub player: Option<Player>,
    pub engine: EngineLink,
    pub outgoing: Outgoing,

    pub drafts: Drafts,
    /// The id of the open draft's record.
    pub record: Option<String>,
    pub deleted: Option<Record>,
    /// A lesson has opened with the reader's draft, and they have not touched it yet.
    has_resumed_unasked: bool,

    landing: Landing,
    /// Faults wait for a pause, since half a word is no mistake.
    pub is_typing: bool,
    has_typed: bool,
    has_commanded: bool,
    /// The last name that `start` or `seek` gave, if it leads nowhere.
    lost_name: Option<String>,
    /// The step of the reader's last command, while that is the latest change.
    pub commanded_step: Option<usize>,
    /// That command is still being played to them.
    is_catching_up: bool,
    is_suspended: bool,
    act: OnceCell<Callback<Action>>,
    told: Told,
    typing_timer: Option<Timeout>,
    play_timer: Option<Timeout>,
    listeners: Vec<EventListener>,
    leave_guard: Option<EventListener>,
}

impl Component for App {
    type Message = Action;
    type Properties = Settings;

    fn create(cx: &Context<Self>) -> Self {
        let mut app = Self {
            language: cx.props().language,
            ..Self::default()
        };
        cx.props().arrangement.start(&mut app, cx);
        app
    }

    fn update(&mut self, cx: &Context<Self>, action: Action) -> bool {
        let mut has_news = true;
        match action {
            Action::Source(action) => self.on_source(cx, action),
            Action::Page(action) => cx.props().arrangement.react(self, cx, action),
            Action::Control(control) => self.control(cx, control),
            Action::View(action) => self.on_view(cx, action),
            Action::Edit(_) | Action::Command(_) | Action::Engine(_) | Action::TakeOver(_) => {
                has_news = cx.props().arrangement.work(self, cx, action)
            }
        }
        cx.props().arrangement.ask_engine(self, cx);
        cx.props().arrangement.updated(self, cx);
        self.guard_edits(cx);
        has_news
    }

    fn view(&self, cx: &Context<Self>) -> Html {
        cx.props().arrangement.view(self, cx)
    }

    fn rendered(&mut self, cx: &Context<Self>, _: bool) {
        cx.props().arrangement.rendered(self, cx);
    }
}

fn after(
    cx: &Context<App>,
    milliseconds: u32,
    action: impl Into<Action> + 'static,
) -> Option<Timeout> {
    let link = cx.link().clone();
    Some(Timeout::new(milliseconds, move || {
        link.send_message(action)
    }))
}

impl App {
    fn on_view(&mut self, cx: &Context<Self>, action: ViewAction) {
        match action {
            ViewAction::Suspend(is_suspended) => {
                self.is_suspended = is_suspended;
                self.keep_playing(cx);
            }
            ViewAction::Configure(name, value) => self.configure(cx, &name, value),
            ViewAction::Speak(language) => {
                self.language = language;
                cx.props()
                    .arrangement
                    .remember(Preference::Language, language.tag());
            }
            ViewAction::Paint { is_dark } => {
                self.is_dark = Some(is_dark);
                cx.props()
                    .arrangement
                    .remember(Preference::Theme, if is_dark { "dark" } else { "light" });
            }
            ViewAction::GoTo(name) => self.go_to(cx, name),
            ViewAction::ShowView(view) => {
                self.view = view;
                self.pane = Some(Pane::Cluster);
            }
            ViewAction::ShowPane(pane) => {
                self.pane = Some(pane);
            }
        }
    }

    /// Always the same callback, so that a pane with nothing new is not drawn again.
    pub fn act(&self, cx: &Context<Self>) -> Callback<Action> {
        self.act
            .get_or_init(|| cx.link().callback(|action: Action| action))
            .clone()
    }

    pub fn title(&self) -> Option<String> {
        self.workbench
            .as_ref()
            .map(|workbench| workbench.original.title.text(self.language).into())
    }

    pub fn is_dark(&self) -> bool {
        self.is_dark.unwrap_or_else(browser::prefers_dark)
    }

    pub fn is_edited(&self) -> bool {
        self.workbench
            .as_ref()
            .is_some_and(|workbench| workbench.history.is_edited())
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

    /// Has the browser ask before the tab closes, while that would lose some text.
    fn guard_edits(&mut self, cx: &Context<Self>) {
        if !cx.props().arrangement.is_at_risk(self) {
            self.leave_guard = None;
        } else if self.leave_guard.is_none() {
            let options = EventListenerOptions::enable_prevent_default();
            self.leave_guard = Some(EventListener::new_with_options(
                &window(),
                "beforeunload",
                options,
                Event::prevent_default,
            ));
        }
    }
}
