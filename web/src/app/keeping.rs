//! Keeps the reader's text: in storage on the page, and elsewhere by asking before the tab closes.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use yew::{Context, Event};

use super::{App, Arrangement};
use crate::storage::{self, Record};
use crate::{address, browser};

impl App {
    /// A lesson or a link can be had again, so only its edits need keeping. A file is kept as soon as it is open.
    pub(super) fn keep(&mut self, cx: &Context<Self>) {
        let Some(workbench) = self
            .workbench
            .as_ref()
            .filter(|_| cx.props().arrangement == Arrangement::Page)
        else {
            return;
        };
        let (draft, lesson) = (&workbench.draft, self.lesson.as_deref().unwrap_or_default());
        let set_aside = workbench.undo.set_aside().filter(|_| !draft.is_edited());
        if !draft.is_edited()
            && set_aside.is_none()
            && (!lesson.is_empty() || address::parameter("s").is_some())
        {
            return self
                .record
                .take()
                .into_iter()
                .for_each(|record| self.drafts.remove(&record.id));
        }
        let record = Record {
            id: self
                .record
                .as_ref()
                .map_or_else(storage::new_id, |record| record.id.clone()),
            lesson: lesson.into(),
            file: draft.file.name.clone(),
            original: draft.file.text.clone(),
            documents: set_aside.unwrap_or(&draft.documents).to_vec(),
            is_set_aside: set_aside.is_some(),
            saved: self.record.as_ref().map_or(0, |record| record.saved),
        };
        if self.record.as_ref() != Some(&record) {
            self.store(record);
        }
    }

    fn store(&mut self, record: Record) {
        let record = Record {
            saved: browser::milliseconds() as i64,
            ..record
        };
        if self
            .record
            .as_ref()
            .is_none_or(|earlier| earlier.id != record.id)
        {
            address::set_draft(&record.id);
        }
        self.drafts.save(record.clone());
        self.record = Some(record);
    }

    /// If another tab has written over the draft that is open here, this tab's becomes a draft of its own.
    pub(super) fn notice_other_tabs(&mut self) {
        self.drafts.refresh();
        match self
            .record
            .clone()
            .map(|mine| (self.drafts.get(&mine.id) == Some(&mine), mine))
        {
            Some((false, mine)) if !mine.is_set_aside => self.store(Record {
                id: storage::new_id(),
                ..mine
            }),
            Some((false, _)) => self.record = None,
            _ => {}
        }
    }

    pub(super) fn delete_draft(&mut self, id: &str) {
        self.deleted = self.drafts.get(id).cloned();
        self.drafts.remove(id);
    }

    pub(super) fn guard_edits(&mut self, cx: &Context<Self>) {
        let is_edited = self
            .workbench
            .as_ref()
            .is_some_and(|workbench| workbench.draft.is_edited());
        let is_at_risk = match cx.props().arrangement {
            Arrangement::Page => self.drafts.has_refused(),
            _ => self.has_typed && is_edited,
        };
        if !is_at_risk {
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
