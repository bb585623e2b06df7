//! From a source, or a stored draft, to an open workbench.

use kubereel::internals::without_secrets;
use yew::Context;

use super::{Action, App, Arrangement, options};
use crate::address;
use crate::draft::Draft;
use crate::source::{Failure, File, Source};
use crate::workbench::{Change, Workbench};

impl App {
    pub(super) fn follow_address(&mut self, cx: &Context<Self>) {
        self.player = None;
        for name in options::NAMES {
            self.configure(cx, name, address::parameter(name));
        }
        self.open(cx, address::source(), address::draft());
    }

    pub(super) fn visit(&mut self, cx: &Context<Self>, source: Source, draft: Option<String>) {
        address::push(source.lesson(), draft.as_deref());
        (self.options, self.pane) = Default::default();
        self.open(cx, source, draft);
    }

    pub(super) fn visit_draft(&mut self, cx: &Context<Self>, id: String) {
        let lesson = self
            .drafts
            .get(&id)
            .map(|record| record.lesson.to_string())
            .filter(|name| !name.is_empty());
        self.visit(cx, lesson.map_or(Source::Nothing, Source::Lesson), Some(id));
    }

    /// A lesson opens with the given draft, or else with its latest.
    pub(super) fn open(&mut self, cx: &Context<Self>, source: Source, draft: Option<String>) {
        (
            self.workbench,
            self.player,
            self.failure,
            self.dialog,
            self.record,
        ) = Default::default();
        (self.play_timer, self.engine_timer, self.landing, self.told) = Default::default();
        (self.visit, self.has_typed) = (self.visit + 1, false);
        let is_page = cx.props().arrangement == Arrangement::Page;
        if is_page {
            self.drafts.refresh();
            let latest = || self.drafts.of_lesson(source.lesson()?).next();
            self.record = draft
                .and_then(|id| self.drafts.get(&id))
                .or_else(latest)
                .cloned();
        }
        let is_gallery = is_page && source == Source::Nothing && self.record.is_none();
        self.lesson = (!is_gallery).then(|| source.lesson().unwrap_or_default().into());
        let (host, visit) = (cx.props().host.clone(), self.visit);
        if !is_gallery {
            cx.link()
                .send_future(async move { Action::Arrived(visit, source.read(&host).await) });
        }
    }

    pub(super) fn arrive(&mut self, cx: &Context<Self>, file: Result<File, Failure>) {
        // A draft holds its own original, so it opens whole whatever has become of its lesson.
        let is_outdated = |original: &str| file.as_ref().is_ok_and(|file| *file.text != *original);
        self.record
            .take_if(|record| record.is_set_aside && is_outdated(&record.original));
        let mut workbench = Workbench::new(match (&self.record, file) {
            (Some(record), _) => Draft::open(&record.file, &record.original),
            (None, Ok(File { name, text })) => {
                Draft::open(&name, without_secrets(&text).as_deref().unwrap_or(&text))
            }
            (None, Err(failure)) => return self.failure = Some(failure),
        });
        match self
            .record
            .clone()
            .filter(|record| !record.documents.is_empty())
        {
            Some(record) if record.is_set_aside => {
                workbench.undo.remember(Change::Reset, record.documents, 0)
            }
            Some(record) => {
                let unedited = workbench.draft.restore(record.documents);
                let edited = workbench
                    .draft
                    .documents
                    .iter()
                    .rfind(|document| !unedited.contains(document));
                workbench.tab = edited.map_or(workbench.tab, |document| document.name.clone());
            }
            None => {}
        }
        self.record
            .iter()
            .for_each(|record| address::set_draft(&record.id));
        self.workbench = Some(workbench);
        self.operate(cx, Action::Start);
    }
}
