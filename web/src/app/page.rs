//! The player in a window of its own, which it takes its address from: the full page, or the compact one in a frame.

use gloo::utils::{document, document_element, window};
use yew::{Context, Html};

use super::{App, Arrangement, Desk, PageAction, listeners, options};
use crate::address::{self, Bookmark};
use crate::history::ORIGINAL;
use crate::player::{Control, SPEEDS, name_of_speed};
use crate::preferences::Preference;
use crate::progress::Progress;
use crate::source::Source;
use crate::storage::Record;
use crate::views::{self, Scene};

pub struct Frame;

impl Arrangement for Frame {
    fn start(&self, app: &mut App, cx: &Context<App>) {
        app.listeners = vec![listeners::of_history(cx)];
        self.react(app, cx, PageAction::Navigated);
    }

    fn react(&self, app: &mut App, cx: &Context<App>, action: PageAction) {
        let source = if let PageAction::Visit(source) = action {
            source
        } else {
            app.read_address(cx)
        };
        app.open(cx, source, None);
    }

    fn rendered(&self, app: &mut App, _: &Context<App>) {
        app.label_document();
    }
}

pub struct Page;

impl Arrangement for Page {
    fn start(&self, app: &mut App, cx: &Context<App>) {
        app.listeners = listeners::of_page(cx);
        let speed = Preference::Speed.get();
        app.speed = SPEEDS
            .into_iter()
            .find(|it| Some(name_of_speed(*it)) == speed);
        app.is_dark = Preference::Theme.get().map(|theme| theme == "dark");
        app.progress = Progress::stored();
        self.react(app, cx, PageAction::Navigated);
    }

    fn view(&self, app: &App, cx: &Context<App>) -> Html {
        views::page(app, cx)
    }

    fn prose(&self, scene: &Scene, text: &str) -> Html {
        views::with_terms(scene, text)
    }

    fn remember(&self, preference: Preference, value: &str) {
        preference.set(value);
        if let Preference::Language = preference {
            address::set_language(value);
        }
    }

    fn react(&self, app: &mut App, cx: &Context<App>, action: PageAction) {
        match action {
            PageAction::Visit(source) => app.visit(cx, source, None),
            PageAction::VisitDraft(draft) => {
                let lesson = app
                    .drafts
                    .get(&draft)
                    .map(|it| it.lesson.to_string())
                    .filter(|name| !name.is_empty());
                app.visit(
                    cx,
                    lesson.map_or(Source::Nothing, Source::Lesson),
                    Some(Bookmark {
                        draft,
                        version: None,
                    }),
                );
            }
            PageAction::Navigated => {
                let source = app.read_address(cx);
                app.open_with_draft(cx, source, address::bookmark());
            }
            PageAction::StorageChanged => {
                app.progress = Progress::stored();
                app.notice_other_tabs();
            }
            PageAction::DeleteDraft(id) => {
                app.deleted = app.drafts.get(&id).cloned();
                app.drafts.remove(&id);
            }
            PageAction::RestoreDraft => {
                if let Some(record) = app.deleted.take() {
                    app.drafts.save(record);
                }
            }
            PageAction::StoreSecrets => app.store_secrets(),
            PageAction::ShowDialog(dialog) => {
                app.dialog = dialog;
                app.outgoing.begin();
                app.control(cx, Control::Play(false));
            }
            PageAction::IncludeSecrets(with_secrets) => {
                app.outgoing.with_secrets = with_secrets;
                app.outgoing.has_chosen = true;
            }
            PageAction::Export { format, as_png } => {
                app.outgoing.wanted.push((format, as_png));
                app.engine.resume();
            }
            PageAction::PngFailed => app.outgoing.has_png_failed = true,
            PageAction::ShowWholeRun => {
                app.options.framing = Default::default();
                app.configure(cx, "show", Some("all".into()));
            }
            PageAction::Desk(action) => app.on_desk(cx, action),
            PageAction::Teach(action) => app.on_teach(cx, action),
            PageAction::Apps(action) => app.on_apps(cx, action),
            PageAction::Bring(action) => app.on_bring(cx, action),
        }
    }

    fn updated(&self, app: &mut App, cx: &Context<App>) {
        app.keep();
        app.arrange_desk();
        app.follow_apps(cx);
        app.teach(cx);
    }

    fn rendered(&self, app: &mut App, cx: &Context<App>) {
        app.label_document();
        if app.lesson.is_none() || app.player.is_some() {
            app.engine.prepare(cx);
        }
    }

    fn is_at_risk(&self, app: &App) -> bool {
        app.drafts.is_at_risk()
    }

    fn is_page(&self) -> bool {
        true
    }
}

impl App {
    fn read_address(&mut self, cx: &Context<Self>) -> Source {
        self.player = None;
        for name in options::NAMES {
            self.configure(cx, name, address::parameter(name));
        }
        address::source()
    }

    fn visit(&mut self, cx: &Context<Self>, source: Source, bookmark: Option<Bookmark>) {
        self.keep();
        address::push(source.lesson(), bookmark.as_ref());
        self.options = Default::default();
        self.pane = None;
        window().scroll_to_with_x_and_y(0.0, 0.0);
        self.open_with_draft(cx, source, bookmark);
    }

    /// A lesson opens with the bookmarked draft, or else with its latest. A link to one of its moments opens it as it is.
    fn open_with_draft(&mut self, cx: &Context<Self>, source: Source, bookmark: Option<Bookmark>) {
        self.drafts.refresh();
        let bookmarked = bookmark
            .as_ref()
            .and_then(|bookmark| self.drafts.get(&bookmark.draft));
        let latest = source
            .lesson()
            .and_then(|lesson| self.drafts.of_lesson(lesson).next());
        let resumed = |record: &Record| {
            let version = match &bookmark {
                Some(bookmark) if bookmarked.is_some() => {
                    bookmark.version.unwrap_or(record.present)
                }
                _ if self.options.start.is_some() => ORIGINAL,
                _ => record.present,
            };
            super::opening::Resumed {
                record: record.clone(),
                version,
                was_asked_for: bookmarked.is_some(),
            }
        };
        let resumed = bookmarked.or(latest).map(resumed);
        self.open(cx, source, resumed);
        self.desk = Desk::remembered();
    }

    /// Only where it differs: setting the language, even to the same, restyles the whole page.
    fn label_document(&self) {
        let root = document_element();
        let theme = self
            .is_dark
            .map(|is_dark| if is_dark { "dark" } else { "light" });
        for (name, value) in [("lang", Some(self.language.tag())), ("data-theme", theme)] {
            if let Some(value) =
                value.filter(|value| root.get_attribute(name).as_deref() != Some(value))
            {
                let _ = root.set_attribute(name, value);
            }
        }
        let title = self
            .title()
            .map_or("kubereel".into(), |title| title + " · kubereel");
        if document().title() != title {
            document().set_title(&title);
        }
    }
}
