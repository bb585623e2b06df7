//! The element as most readers see it. It only shows a run that was played ahead. For anything more, JavaScript starts
//! the whole element, which takes over from here.

use kubereel::internals::{Level, View};
use serde::{Deserialize, Serialize};
use yew::{Context, Html};

use super::{Action, App, Arrangement, Caller, CommandAction, EditAction, EngineAction, Pane};
use crate::player::Control;
use crate::source::File;
use crate::views;

pub struct Viewer;

#[derive(Serialize, Deserialize)]
pub struct Handover {
    file: File,
    lesson: Option<String>,
    pane: Option<Pane>,
    place: Option<Place>,
    wish: Option<Wish>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Wish {
    Run(String, Caller),
    Set(usize, String),
}

#[derive(Serialize, Deserialize)]
struct Place {
    view: View,
    level: Level,
    variant: usize,
    moment: usize,
    speed: f32,
    is_playing: bool,
}

impl Arrangement for Viewer {
    fn view(&self, app: &App, cx: &Context<App>) -> Html {
        views::embedded(app, cx, views::loading(app.language))
    }

    fn work(&self, app: &mut App, cx: &Context<App>, action: Action) -> bool {
        match action {
            Action::Command(CommandAction::Run(command, caller)) => {
                app.wish = Some(Wish::Run(command, caller))
            }
            Action::Edit(EditAction::Set(control, value)) => {
                app.wish = Some(Wish::Set(control, value))
            }
            Action::Engine(EngineAction::Retry) => app.fetch(cx, app.awaited.clone()),
            _ => return false,
        }
        true
    }

    fn ask_engine(&self, app: &mut App, cx: &Context<App>) {
        if app.unopened.is_some() || app.wish.is_some() || app.pane() == Pane::Editor {
            cx.props().host.report("outgrown", 0, 0, "");
        }
    }

    fn rendered(&self, app: &mut App, cx: &Context<App>) {
        app.tell_host(cx);
    }
}

impl App {
    pub fn hand_over(&self) -> Option<Handover> {
        let place = self.player.as_ref().map(|player| Place {
            view: self.view,
            level: player.reel.level,
            variant: player.variant,
            moment: player.moment,
            speed: player.speed,
            is_playing: player.is_playing,
        });
        Some(Handover {
            file: self
                .played_ahead
                .as_ref()
                .or(self.unopened.as_ref())?
                .clone(),
            lesson: self.lesson.clone(),
            pane: self.pane,
            place,
            wish: self.wish.clone(),
        })
    }

    pub(super) fn take_over(&mut self, cx: &Context<Self>, handover: Handover) {
        self.lesson = handover.lesson;
        self.pane = handover.pane;
        self.arrive(cx, Ok(handover.file));
        if let Some(place) = handover.place {
            self.view = place.view;
            self.control(cx, Control::Detail(place.level));
            self.control(cx, Control::Focus(place.variant));
            self.control(cx, Control::Speed(place.speed));
            self.control(cx, Control::Seek(place.moment));
            if place.is_playing {
                self.control(cx, Control::Play(true));
            }
            self.note_as_told();
        }
        match handover.wish {
            Some(Wish::Run(command, caller)) => {
                self.on_command(cx, CommandAction::Run(command, caller))
            }
            Some(Wish::Set(control, value)) => self.on_edit(cx, EditAction::Set(control, value)),
            None => {}
        }
    }

    /// The value that a viewer's control has been given, and that no text has yet.
    pub fn wished_value(&self, control: usize) -> Option<&str> {
        match &self.wish {
            Some(Wish::Set(wished, value)) if *wished == control => Some(value),
            _ => None,
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.wish.is_some() || self.engine.is_overdue
    }
}
