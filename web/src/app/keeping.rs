//! Keeps the open draft in the browser's storage, where other tabs add to its history too.

use kubereel::internals::protocol::Secrets;

use super::{App, Landing};
use crate::address::{self, Bookmark};
use crate::history::{ORIGINAL, Version};
use crate::storage::{self, Record};
use crate::{browser, course};

/// What the reader should know of the draft before they take it for the lesson, or for their latest work.
pub enum DraftNews {
    /// The lesson has opened with their changes.
    Resumed,
    /// They see the original, and this version has their changes.
    SetAside(i64),
    /// Another tab has gone on to this version.
    MovedOn(i64),
}

impl App {
    pub(super) fn keep(&mut self) {
        let Some(workbench) = &mut self.workbench else {
            return;
        };
        if std::mem::take(&mut workbench.is_unsaved) {
            self.save(None);
        }
        if let (Some(draft), Some(workbench)) = (self.record.clone(), &self.workbench) {
            address::set_bookmark(&Bookmark {
                draft,
                version: Some(workbench.history.present().id),
            });
        }
    }

    /// `theirs` is the record of another tab, whose last work stays the latest.
    fn save(&mut self, theirs: Option<&Record>) {
        let (Some(workbench), Some(lesson)) = (&mut self.workbench, &self.lesson) else {
            return;
        };
        let file = workbench.original.texts.file.clone();
        // Another tab may have begun a draft of this lesson since it was opened here.
        if self.record.is_none()
            && let Some(begun) = self
                .drafts
                .of_lesson(lesson)
                .find(|it| !lesson.is_empty() && it.file == file)
        {
            workbench.history.merge(&begun.versions);
            self.record = Some(begun.id.clone());
        }
        let versions = workbench.history.versions()[1..].to_vec();
        let can_be_had_again = !lesson.is_empty() || address::parameter("s").is_some();
        if versions.is_empty() && can_be_had_again {
            if let Some(id) = self.record.take() {
                self.drafts.remove(&id);
            }
            return;
        }
        let title = match lesson.as_str() {
            "" => workbench.original.title.text(self.language).into(),
            lesson => course::title(lesson, self.language).into(),
        };
        self.drafts.save(Record {
            id: self
                .record
                .get_or_insert_with(|| format!("{:x}", browser::stamp()))
                .clone(),
            lesson: lesson.as_str().into(),
            title,
            file,
            secrets: workbench.original.secrets.clone(),
            versions,
            present: theirs.map_or(workbench.history.present().id, |theirs| theirs.present),
            saved: theirs.map_or(browser::stamp() / 1000, |theirs| theirs.saved),
        });
    }

    /// A tab that is idle only listens. It writes again only if another wrote at the same time, and over its version.
    pub(super) fn notice_other_tabs(&mut self) {
        self.drafts.refresh();
        let (Some(theirs), Some(workbench)) = (
            self.record.as_deref().and_then(storage::stored),
            &mut self.workbench,
        ) else {
            return;
        };
        let mine = workbench.history.present().clone();
        workbench.history.merge(&theirs.versions);
        if workbench.history.present().documents != mine.documents {
            workbench.follow_other_tab();
            return self.await_run(Landing::AfterEdit);
        }
        let is_storable = mine.id != ORIGINAL && mine.unscreened.is_empty() && !workbench.is_held;
        if is_storable && theirs.version(mine.id).is_none() && !self.drafts.has_refused() {
            self.save(Some(&theirs));
        }
    }

    pub(super) fn store_secrets(&mut self) {
        if let Some(workbench) = &mut self.workbench {
            workbench.original.secrets = Secrets::AsTheyCame;
            workbench.is_held = !workbench.history.present().unscreened.is_empty();
            workbench.is_unsaved = true;
        }
    }

    pub fn draft_news(&self) -> Option<DraftNews> {
        let (history, record) = (
            &self.workbench.as_ref()?.history,
            self.drafts.get(self.record.as_ref()?)?,
        );
        let latest = history.get(record.present);
        if self.has_resumed_unasked {
            Some(DraftNews::Resumed)
        } else if history.present().id == ORIGINAL && history.undone().is_none() {
            let is_edited = |version: &&Version| version.documents != history.original().documents;
            let wanted = Some(latest)
                .filter(is_edited)
                .or_else(|| history.versions().iter().rfind(is_edited));
            wanted
                .filter(|_| !record.lesson.is_empty() || latest.id != ORIGINAL)
                .map(|it| DraftNews::SetAside(it.id))
        } else {
            (latest.documents != history.present().documents)
                .then_some(DraftNews::MovedOn(latest.id))
        }
    }
}
