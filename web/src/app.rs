//! The one component with state. Every view reports to it with an `Action`.

use std::collections::BTreeMap;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, document_element, window};
use kubereel::Language;
use kubereel::internals::{Notice, Played, Text, View, decode_text, describe};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::browser::{self, Back, Host};
use crate::draft::STEPS;
use crate::lessons::{self, Unavailable};
use crate::player::{Control, Player};
use crate::workbench::Workbench;
use crate::{Shared, views};

/// The pause in typing after which an edit is played.
const TYPING_MILLISECONDS: u32 = 250;

#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    Page,
    Embedded,
}

#[derive(Properties, PartialEq)]
pub struct Settings {
    pub host: Shared<Host>,
    pub arrangement: Arrangement,
    pub lesson: String,
    pub language: Language,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Sequence,
    Owners,
    Editor,
}

pub enum Action {
    Pick(String),
    Navigated,
    Fetched(String, Result<Vec<u8>, Unavailable>),
    OpenFile(String, Vec<u8>),
    Edit(Text, Text),
    ShowDocument(Text),
    AddFile,
    Reset,
    Start,
    Work,
    Cancel,
    PlayAnyway,
    Control(Control),
    Speak(Language),
    SwitchTheme,
    ShowPane(Pane),
    ShowView(View),
}

enum Failure {
    Unavailable(Unavailable),
    Unreadable(Notice),
}

pub struct App {
    pub language: Language,
    pub lesson: String,
    pub player: Option<Player>,
    /// Of the embedded player, which has no room for all of them.
    pub pane: Pane,
    pub view: View,
    /// Every scenario opened so far, so that edits outlive a visit to another.
    pub workbenches: BTreeMap<String, Workbench>,
    failure: Option<Failure>,
    is_dark: bool,
    engine_timer: Option<Timeout>,
    play_timer: Option<Timeout>,
    page_listeners: Vec<EventListener>,
    leave_guard: Option<EventListener>,
}

impl Component for App {
    type Message = Action;
    type Properties = Settings;

    fn create(cx: &Context<Self>) -> Self {
        let mut app = Self {
            language: cx.props().language,
            lesson: String::new(),
            player: None,
            pane: Pane::Sequence,
            view: View::Owners,
            workbenches: BTreeMap::new(),
            failure: None,
            is_dark: browser::prefers_dark(),
            engine_timer: None,
            play_timer: None,
            page_listeners: Vec::new(),
            leave_guard: None,
        };
        if cx.props().arrangement == Arrangement::Page {
            app.page_listeners = page_listeners(cx);
        }
        app.open(cx, cx.props().lesson.clone());
        app
    }

    fn update(&mut self, cx: &Context<Self>, action: Action) -> bool {
        match action {
            Action::Pick(lesson) => {
                browser::set_parameter("scenario", &lesson, Back::Undoes);
                self.open(cx, lesson);
            }
            Action::Navigated => self.open(cx, lessons::in_address()),
            Action::Fetched(lesson, _) if lesson != self.lesson => return false,
            Action::Fetched(_, Err(why)) => self.failure = Some(Failure::Unavailable(why)),
            Action::Fetched(lesson, Ok(bytes)) => self.load(cx, &format!("{lesson}.yaml"), &bytes),
            Action::OpenFile(name, bytes) => {
                // Opening a file again must not replace the edits made to it.
                let names = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} ({number})")));
                self.lesson = names.into_iter().find(|name| !self.workbenches.contains_key(name)).unwrap_or_default();
                (self.player, self.failure) = (None, None);
                self.load(cx, &name, &bytes);
            }
            Action::Control(control) => self.control(cx, control),
            Action::Speak(language) => {
                self.language = language;
                browser::set_parameter("lang", language.tag(), Back::Skips);
            }
            Action::SwitchTheme => {
                self.is_dark = !self.is_dark;
                let _ = document_element().set_attribute("data-theme", if self.is_dark { "dark" } else { "light" });
            }
            Action::ShowView(view) => self.view = view,
            Action::ShowPane(pane) => self.pane = pane,
            on_the_workbench => self.operate(cx, on_the_workbench),
        }
        true
    }

    fn view(&self, cx: &Context<Self>) -> Html {
        match cx.props().arrangement {
            Arrangement::Page => views::page(self, cx),
            Arrangement::Embedded => views::embedded(self, cx),
        }
    }

    fn rendered(&mut self, cx: &Context<Self>, _: bool) {
        if cx.props().arrangement == Arrangement::Page {
            let _ = document_element().set_attribute("lang", self.language.tag());
            document().set_title(&format!("{} · kubereel", lessons::title(&self.lesson, self.language)));
        }
        if !self.workbenches.values().any(|workbench| workbench.draft.is_edited()) {
            self.leave_guard = None;
        } else if self.leave_guard.is_none() {
            let options = EventListenerOptions::enable_prevent_default();
            self.leave_guard =
                Some(EventListener::new_with_options(&window(), "beforeunload", options, Event::prevent_default));
        }
    }
}

fn page_listeners(cx: &Context<App>) -> Vec<EventListener> {
    let (navigated, on_key) = (cx.link().callback(|()| Action::Navigated), views::on_key(cx));
    let keys = move |event: &Event| on_key.emit(event.clone().unchecked_into());
    vec![
        EventListener::new(&window(), "popstate", move |_| navigated.emit(())),
        EventListener::new_with_options(&document(), "keydown", EventListenerOptions::enable_prevent_default(), keys),
    ]
}

fn after(cx: &Context<App>, milliseconds: u32, action: Action) -> Option<Timeout> {
    let link = cx.link().clone();
    Some(Timeout::new(milliseconds, move || link.send_message(action)))
}

impl App {
    pub fn workbench(&self) -> Option<&Workbench> {
        self.workbenches.get(&self.lesson)
    }

    /// Why there is no scenario to show.
    pub fn failure(&self) -> Option<String> {
        self.failure.as_ref().map(|failure| match failure {
            Failure::Unavailable(why) => why.describe(&self.lesson, self.language),
            Failure::Unreadable(notice) => describe(self.language, notice),
        })
    }

    fn open(&mut self, cx: &Context<Self>, lesson: String) {
        (self.lesson, self.failure, self.player, self.play_timer) = (lesson.clone(), None, None, None);
        let Some(workbench) = self.workbench() else {
            let host = cx.props().host.clone();
            return cx.link().send_future(async move {
                let fetched = lessons::fetch(&host, &lesson).await;
                Action::Fetched(lesson, fetched)
            });
        };
        if let Some(played) = workbench.shown.clone() {
            self.show(cx, played);
        }
        if self.workbench().is_some_and(|workbench| workbench.shown.is_none() || workbench.draft.is_edited()) {
            self.operate(cx, Action::Start);
        }
    }

    fn load(&mut self, cx: &Context<Self>, file: &str, bytes: &[u8]) {
        match decode_text(file, bytes) {
            Ok(text) => {
                self.workbenches.entry(self.lesson.clone()).or_insert_with(|| Workbench::open(file, &text));
                self.operate(cx, Action::Start);
            }
            Err(notice) => self.failure = Some(Failure::Unreadable(notice)),
        }
    }

    fn operate(&mut self, cx: &Context<Self>, action: Action) {
        let Some(workbench) = self.workbenches.get_mut(&self.lesson) else { return };
        match action {
            Action::Edit(name, text) => {
                workbench.draft.edit(&name, text);
                self.engine_timer = after(cx, TYPING_MILLISECONDS, Action::Start);
            }
            Action::ShowDocument(name) => workbench.tab = name,
            Action::AddFile => workbench.tab = workbench.draft.add_file(),
            Action::Reset => {
                workbench.draft.reset();
                self.operate(cx, Action::Start);
            }
            Action::Start => {
                workbench.start();
                self.operate(cx, Action::Work);
            }
            Action::Work => match workbench.work() {
                Some(played) => self.show(cx, played),
                None if workbench.progress().is_some() => self.engine_timer = after(cx, 0, Action::Work),
                None => {}
            },
            Action::Cancel => workbench.cancel(),
            Action::PlayAnyway => workbench.withheld.take().into_iter().for_each(|played| self.show(cx, played)),
            _ => {}
        }
    }

    /// A lesson starts from its beginning. After an edit, the outcome of the step in view is what the reader wants.
    fn show(&mut self, cx: &Context<Self>, played: Rc<Played>) {
        let Some(workbench) = self.workbenches.get_mut(&self.lesson) else { return };
        workbench.shown = Some(played.clone());
        if self.player.is_none() {
            self.view = played.scenario.view;
        }
        let mut player = Player::new(played, self.player.as_ref());
        let control = match &self.player {
            Some(earlier) if *workbench.tab == *STEPS || earlier.position == earlier.last() => {
                Control::To(player.last())
            }
            Some(earlier) => Control::To(player.start_of(earlier.step() + 1) - 1),
            None if cx.props().arrangement == Arrangement::Page && !browser::prefers_stillness() => Control::Toggle,
            None => Control::To(0),
        };
        player.control(control);
        self.player = Some(player);
        self.keep_playing(cx);
    }

    fn control(&mut self, cx: &Context<Self>, control: Control) {
        let leaves_the_timer = matches!(control, Control::Select(_));
        self.player.iter_mut().for_each(|player| player.control(control.clone()));
        if !leaves_the_timer {
            self.keep_playing(cx);
        }
    }

    fn keep_playing(&mut self, cx: &Context<Self>) {
        let playing = self.player.as_ref().filter(|player| player.is_playing);
        self.play_timer =
            playing.and_then(|player| after(cx, player.dwell(self.language), Action::Control(Control::Tick)));
    }
}
