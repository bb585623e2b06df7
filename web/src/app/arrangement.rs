//! Where the player stands, which decides what is around it.

use yew::{Context, Html};

use super::{Action, App, PageAction};
use crate::preferences::Preference;
use crate::views::{self, Scene};

pub trait Arrangement {
    fn start(&self, _: &mut App, _: &Context<App>) {}

    fn view(&self, app: &App, cx: &Context<App>) -> Html {
        views::embedded(app, cx, views::editing(app, cx))
    }

    fn react(&self, app: &mut App, cx: &Context<App>, action: PageAction) {
        if let PageAction::Visit(source) = action {
            app.open(cx, source, None);
        }
    }

    /// What changes the draft or concerns the engine. A module that does not call these two leaves all that code out.
    /// False if there is nothing new to draw.
    fn work(&self, app: &mut App, cx: &Context<App>, action: Action) -> bool {
        match action {
            Action::Edit(action) => app.on_edit(cx, action),
            Action::Command(action) => app.on_command(cx, action),
            Action::Engine(action) => return app.on_engine(cx, action),
            Action::TakeOver(handover) => app.take_over(cx, *handover),
            _ => return false,
        }
        true
    }

    fn ask_engine(&self, app: &mut App, cx: &Context<App>) {
        app.ask_engine(cx);
    }

    /// A sentence of the narration.
    fn prose(&self, _: &Scene, text: &str) -> Html {
        views::unbroken(text)
    }

    /// A player in someone else's page stores nothing.
    fn remember(&self, _: Preference, _: &str) {}

    /// After every action.
    fn updated(&self, _: &mut App, _: &Context<App>) {}

    fn rendered(&self, app: &mut App, cx: &Context<App>);

    /// Whether closing the tab would lose some of the reader's text.
    fn is_at_risk(&self, app: &App) -> bool {
        app.has_typed && app.is_edited()
    }

    fn is_page(&self) -> bool {
        false
    }
}

/// The `<kube-reel>` element.
pub struct Embedded;

impl Arrangement for Embedded {
    fn rendered(&self, app: &mut App, cx: &Context<App>) {
        app.tell_host(cx);
    }
}
