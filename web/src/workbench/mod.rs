//! One open scenario: its draft with that draft's history, and what the engine has made of it.

mod files;
mod screen;

use std::rc::Rc;

pub use files::is_file_name;
use kubereel::internals::protocol::{
    Document, Draft, Form, Original, Play, Prepared, STEPS, Secrets, Texts, values_of,
};
use kubereel::internals::{Notice, Reel, Text, mentions_secrets};
pub use screen::{Screen, Shown};

use crate::browser;
use crate::history::{Change, History, Version};

/// The story of each variant.
pub type Runs = Vec<Rc<Reel>>;

pub struct Workbench {
    pub original: Original,
    pub is_own: bool,
    pub history: History,
    /// Counts the changes of the present version, and the last one that the engine has answered for.
    pub revision: u32,
    pub answered: u32,
    /// The history has changed since it was last stored.
    pub is_unsaved: bool,
    pub screen: Screen,

    /// The document in the editor.
    pub tab: Text,
    /// The line that the reader last asked for, and how often they have asked.
    pub wanted_line: (usize, u32),
    /// How often the gate has rewritten what the editor holds.
    pub screenings: u32,

    /// Some of the text cannot be read and may hold a Secret.
    pub is_held: bool,
    pub has_dropped_secrets: bool,
    /// What stood around the last paste.
    pub skipped: Vec<Notice>,
    pasted_into: Option<Text>,
    set_up: Option<Text>,
    /// A file that came unreadable, as it would open now.
    reopened: Option<Original>,
}

impl Workbench {
    pub fn new(original: Original, is_own: bool) -> Self {
        let mut history = History::new(original.texts.documents.clone());
        let is_held = original.secrets == Secrets::Held;
        if is_held {
            history
                .present_mut()
                .unscreened
                .push(original.texts.file.name.clone());
        }
        Self {
            tab: original.texts.documents[0].name.clone(),
            has_dropped_secrets: original.secrets == Secrets::Dropped,
            original,
            is_own,
            history,
            is_held,
            revision: 1,
            answered: 0,
            is_unsaved: false,
            screen: Screen::default(),
            wanted_line: (0, 0),
            screenings: 0,
            skipped: Vec::new(),
            pasted_into: None,
            set_up: None,
            reopened: None,
        }
    }

    pub fn documents(&self) -> &[Document] {
        &self.history.present().documents
    }

    pub fn text(&self, name: &str) -> Text {
        Document::named(self.documents(), name)
            .map(|document| document.text.clone())
            .unwrap_or_default()
    }

    pub fn show_line(&mut self, document: Text, line: usize) {
        self.wanted_line = (line, self.wanted_line.1 + 1);
        self.tab = document;
    }

    /// If the reader has changed that line, it is looked up in the original.
    pub fn show_suggestion(&mut self) {
        let wanted = &*self.original.suggested_at;
        let mut documents = self
            .documents()
            .iter()
            .chain(&self.original.texts.documents);
        let place = documents.find_map(|document| {
            let before = &document.text[..document.text.find(wanted)? + wanted.trim_end().len()];
            Some((document.name.clone(), before.matches('\n').count() + 1))
        });
        if let Some((name, line)) =
            place.filter(|(name, _)| Document::named(self.documents(), name).is_some())
        {
            self.show_line(name, line);
        }
    }

    pub fn has_steps(&self) -> bool {
        Document::named(self.documents(), STEPS).is_some()
    }

    /// A file that came unreadable has no steps to add to, until it is mended.
    pub fn can_take_commands(&self) -> bool {
        self.has_steps()
            || self
                .reopened
                .as_ref()
                .is_some_and(|reopened| reopened.form != Form::Unread)
    }

    pub fn is_answered(&self) -> bool {
        self.answered == self.revision
    }

    /// Whether the run on screen is that of the present version.
    pub fn shows_the_present(&self) -> bool {
        self.screen
            .shown
            .as_ref()
            .is_some_and(|shown| shown.revision == self.revision)
    }

    fn draft_of(&self, version: &Version) -> Draft {
        let texts = Texts {
            file: self.original.texts.file.clone(),
            documents: version.documents.clone(),
        };
        Draft {
            texts,
            is_own: self.is_own,
        }
    }

    /// A version for Share or Export. None if it must stay in the tab.
    pub fn outgoing(&self, version: &Version) -> Option<Draft> {
        version
            .unscreened
            .is_empty()
            .then(|| self.draft_of(version))
    }

    fn note_change(&mut self) {
        self.revision += 1;
        self.is_unsaved = true;
        self.pasted_into = None;
        self.skipped.clear();
        if Document::named(self.documents(), &self.tab).is_none() {
            self.tab = self.documents()[0].name.clone();
        }
    }

    pub fn edit(&mut self, edited: Document, is_paste: bool, moment: usize) {
        let now = browser::stamp();
        if is_paste || !self.history.is_in_a_burst(&edited, now) {
            self.screen.rest(self.revision);
        }
        let was_blank = self.text(&edited.name).trim().is_empty();
        self.history.edit(
            edited.clone(),
            if is_paste {
                Change::Paste
            } else {
                Change::Typing
            },
            moment,
            now,
        );
        self.note_change();
        if was_blank {
            self.apply_added_file(&edited);
        }
        if is_paste {
            self.note_paste(&edited);
            self.pasted_into = Some(edited.name);
        }
    }

    /// Moving a control is typing, so one drag of a slider is one version.
    pub fn set(&mut self, control: usize, value: &str, moment: usize) {
        let Some(control) = self.original.controls.get(control) else {
            return;
        };
        let rewritten = |(document, _): (&Document, &str)| Document {
            name: document.name.clone(),
            text: control.with_value(&document.text, value).into(),
        };
        let documents: Vec<Document> = values_of(self.documents(), control)
            .map(rewritten)
            .collect();
        for document in documents {
            self.edit(document, false, moment);
        }
    }

    /// Keeps the present version in the tab until the gate has looked at the document.
    pub fn note_paste(&mut self, pasted: &Document) {
        self.has_dropped_secrets = false;
        let unscreened = &mut self.history.present_mut().unscreened;
        if mentions_secrets(&pasted.text) && !unscreened.contains(&pasted.name) {
            unscreened.push(pasted.name.clone());
        }
    }

    /// Returns the text of the document that was pasted into.
    pub fn take_back_paste(&mut self) -> Text {
        let pasted = self.text(self.pasted_into.as_ref().unwrap_or(&self.tab));
        self.travel(History::discard);
        pasted
    }

    pub fn push(&mut self, change: Change, documents: Vec<Document>, moment: usize) {
        self.screen.rest(self.revision);
        self.history
            .push(change, documents, moment, browser::stamp());
        self.note_change();
    }

    pub fn reset(&mut self, moment: usize) {
        let Version {
            documents,
            unscreened,
            ..
        } = self.history.original().clone();
        self.push(Change::Reset, documents, moment);
        self.history.present_mut().unscreened = unscreened;
        self.set_up = None;
        self.has_dropped_secrets = false;
    }

    /// The editor turns to what was changed in that version.
    pub fn go_to(&mut self, id: i64) {
        self.travel(|history| history.go_to(id));
        let before = &self.history.get(self.history.present().parent).documents;
        if let Some(changed) = self
            .documents()
            .iter()
            .find(|document| !before.contains(document))
        {
            self.tab = changed.name.clone();
        }
    }

    /// Moves through the history. Returns what `travel` does.
    pub fn travel<T>(&mut self, travel: impl FnOnce(&mut History) -> T) -> T {
        let (before, outcome) = (self.history.present().id, travel(&mut self.history));
        if self.history.present().id != before {
            self.set_up = None;
            self.has_dropped_secrets = false;
            self.note_change();
        }
        outcome
    }

    /// Another tab has typed on in the present version, and has stored that.
    pub fn follow_other_tab(&mut self) {
        self.note_change();
        self.is_unsaved = false;
    }

    pub fn request(&self) -> Play {
        let present = self.history.present();
        let mut authored: Vec<Text> = Vec::new();
        for version in self
            .history
            .versions()
            .iter()
            .filter(|_| !present.unscreened.is_empty())
        {
            for document in version
                .documents
                .iter()
                .filter(|it| !version.unscreened.contains(&it.name))
            {
                if !authored
                    .iter()
                    .any(|known| Rc::ptr_eq(known, &document.text))
                {
                    authored.push(document.text.clone());
                }
            }
        }
        Play {
            draft: self.draft_of(present),
            unscreened: present.unscreened.clone(),
            authored,
            pasted_into: self.pasted_into.clone(),
            set_up: self.set_up.clone(),
            is_stored_screened: matches!(self.original.secrets, Secrets::InTheTab(_)),
        }
    }

    pub fn take_prepared(&mut self, prepared: Prepared) {
        let was_unscreened = !self.history.present().unscreened.is_empty();
        self.is_unsaved |=
            was_unscreened || !prepared.rewritten.is_empty() || prepared.screened.is_some();
        for document in prepared.rewritten {
            self.history.rewrite(document);
        }
        let present = self.history.present_mut();
        present.screened = prepared.screened;
        if !prepared.is_held {
            present.unscreened.clear();
        }
        if prepared.has_dropped_secrets {
            self.has_dropped_secrets = true;
            self.screenings += 1;
        }
        self.is_held = prepared.is_held;
        self.skipped = prepared.skipped;
        self.set_up = prepared.set_up;
        self.reopened = prepared.reopened;
        self.pasted_into = None;
        if self.original.secrets == Secrets::Held {
            self.reopen();
        }
    }

    /// A file that came unreadable starts again from its mended text, with a tab for its steps and its cluster.
    pub fn reopen(&mut self) {
        let Some(reopened) = self.reopened.take() else {
            return;
        };
        let mut earlier = self.history.versions().to_vec();
        earlier[0].id = 1;
        earlier[0].change = Change::Paste;
        earlier.retain(|version| {
            version.unscreened.is_empty() && self.original.secrets != Secrets::Held
        });
        self.history = History::new(reopened.texts.documents.clone());
        self.history.merge(&earlier);
        self.tab = reopened.texts.documents[0].name.clone();
        let secrets = std::mem::take(&mut self.original.secrets);
        self.original = reopened;
        if let Secrets::InTheTab(_) = secrets {
            self.original.secrets = secrets;
        }
        self.is_unsaved = true;
    }
}
