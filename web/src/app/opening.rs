//! From a source, or a stored draft, to an open workbench.

use kubereel::internals::protocol::{self, Input, Origin, Original, Reply, Secrets};
use yew::Context;

use super::{App, SourceAction};
use crate::history::ORIGINAL;
use crate::source::{Failure, File, Source};
use crate::storage::Record;
use crate::workbench::Workbench;

/// A stored draft, and the version at which to open it.
#[derive(Clone)]
pub struct Resumed {
    pub record: Record,
    pub version: i64,
    /// The reader chose this draft, and not merely its lesson.
    pub was_asked_for: bool,
}

impl App {
    pub(super) fn on_source(&mut self, cx: &Context<Self>, action: SourceAction) {
        match action {
            SourceAction::Open(source) => self.open(cx, source, None),
            SourceAction::Arrived(visit, _) if visit != self.visit => {}
            SourceAction::Arrived(_, file) => self.arrive(cx, file),
            SourceAction::Clear => {
                self.engine.stop();
                *self = Self {
                    visit: self.visit + 1,
                    engine: std::mem::take(&mut self.engine),
                    ..Self::default()
                };
                self.engine.abandon();
            }
        }
    }

    pub(super) fn open(&mut self, cx: &Context<Self>, source: Source, resumed: Option<Resumed>) {
        self.engine.abandon();
        let is_gallery =
            cx.props().arrangement.is_page() && source == Source::Nothing && resumed.is_none();
        // Only what belongs to the reader, and not to a scenario, carries over.
        let earlier = std::mem::take(self);
        *self = Self {
            language: earlier.language,
            is_dark: earlier.is_dark,
            pane: earlier.pane,
            view: earlier.view,
            options: earlier.options,
            speed: earlier.speed,
            progress: earlier.progress,
            is_presenting: earlier.is_presenting && !is_gallery,
            engine: earlier.engine,
            drafts: earlier.drafts,
            deleted: earlier.deleted,
            is_suspended: earlier.is_suspended,
            act: earlier.act,
            listeners: earlier.listeners,
            visit: earlier.visit + 1,
            lesson: (!is_gallery).then(|| source.lesson().unwrap_or_default().into()),
            resumed,
            ..Self::default()
        };
        if let Source::Lesson(_) | Source::Address(_) = source {
            self.awaited = source.clone();
        }
        if !is_gallery {
            self.fetch(cx, source);
        }
    }

    pub(super) fn fetch(&mut self, cx: &Context<Self>, source: Source) {
        let (host, visit) = (cx.props().host.clone(), self.visit);
        self.failure = None;
        cx.link()
            .send_future(async move { SourceAction::Arrived(visit, source.read(&host).await) });
    }

    pub(super) fn arrive(&mut self, cx: &Context<Self>, file: Result<File, Failure>) {
        let is_served = |text: &str| file.as_ref().is_ok_and(|file| file.is(text));
        // Whoever is back at a lesson's original wants the lesson as it is now. The old draft stays in the gallery.
        self.resumed.take_if(
            |Resumed {
                 record,
                 version,
                 was_asked_for,
             }| {
                let is_at_the_original = *version == ORIGINAL || record.is_set_aside();
                !*was_asked_for
                    && is_at_the_original
                    && file.is_ok()
                    && !is_served(&record.file.text)
            },
        );
        // A draft holds its own original, so it opens whole whatever has become of its lesson.
        let mut file = match (&self.resumed, file) {
            (Some(Resumed { record, .. }), Ok(file)) if file.is(&record.file.text) => file,
            (Some(Resumed { record, .. }), _) => File {
                name: record.file.name.clone(),
                input: Input::Text(record.file.text.clone()),
                origin: record.origin(),
                played_ahead: None,
            },
            (None, Ok(file)) => file,
            (None, Err(failure)) => return self.failure = Some(failure),
        };
        self.played_ahead = file.played_ahead.is_some().then(|| file.clone());
        let mut saved = file
            .played_ahead
            .take()
            .and_then(|bytes| protocol::load(&bytes))
            .unwrap_or_default()
            .into_iter();
        match saved.next() {
            Some(Reply::Opened(Ok(original))) if file.is(&original.texts.file.text) => {
                self.begin_work(original, file.origin);
                if !self.is_edited() {
                    self.replay_saved(cx, saved);
                }
            }
            _ => self.unopened = Some(file),
        }
    }

    pub(super) fn begin_work(&mut self, original: Original, origin: Origin) {
        let is_own = self
            .lesson
            .as_deref()
            .is_some_and(|name| name.is_empty() || name.ends_with(".reel"));
        let mut workbench = Workbench::new(original, is_own);
        if let Some(Resumed {
            mut record,
            version,
            was_asked_for,
        }) = self.resumed.take()
        {
            if record.secrets == Secrets::Dropped {
                workbench.original.secrets = Secrets::Dropped;
            }
            let unedited = workbench.documents().to_vec();
            // The first release stored a file's documents as soon as it was open.
            record
                .versions
                .retain(|it| it.parent != ORIGINAL || it.documents != unedited);
            workbench.history.merge(&record.versions);
            workbench.history.go_to(version);
            let edited = workbench
                .documents()
                .iter()
                .rfind(|document| !unedited.contains(document));
            workbench.tab = edited.unwrap_or(&workbench.documents()[0]).name.clone();
            self.has_resumed_unasked = !was_asked_for && workbench.history.is_edited();
            self.record = Some(record.id);
        } else {
            // A lesson or a link can be had again, so only its edits need keeping.
            workbench.is_unsaved = origin == Origin::Brought;
        }
        self.workbench = Some(workbench);
    }
}
