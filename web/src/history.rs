//! Every version that a draft has had. Undo, Reset and a return to an old version only move through it or add to it, so
//! no text is lost.

use kubereel::internals::Text;
use kubereel::internals::protocol::Document;

/// The id of the draft as it was opened.
pub const ORIGINAL: i64 = 0;
/// Beyond these, the oldest go.
const MOST_VERSIONS: usize = 500;
/// Keys that follow each other within this many microseconds are one burst of typing.
const BURST: i64 = 1_500_000;
/// A key removes one character. Removing more at once is a deliberate loss, before which a version is kept.
const LONGEST_CHARACTER: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Opening,
    Typing,
    Paste,
    /// With the number of later steps that it replaced.
    Command(usize),
    /// One was added, renamed or removed.
    Files,
    Reset,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    /// When it was made, as `browser::stamp` tells.
    pub id: i64,
    /// When it was last typed on.
    pub touched: i64,
    /// The version that Undo goes to, and the moment at which that one was left.
    pub parent: i64,
    pub left_at: usize,
    pub change: Change,
    pub documents: Vec<Document>,
    /// The documents that hold pasted text which has not passed the gate. Such a version never leaves the tab.
    pub unscreened: Vec<Text>,
    /// The documents without their Secret values, in a draft that is stored so.
    pub screened: Option<Vec<Document>>,
}

impl Version {
    pub fn new(id: i64, parent: i64, change: Change, documents: Vec<Document>) -> Self {
        Self {
            id,
            touched: id,
            parent,
            left_at: 0,
            change,
            documents,
            unscreened: Vec::new(),
            screened: None,
        }
    }
}

pub struct History {
    /// In the order of their ids. The first is the original.
    versions: Vec<Version>,
    present: i64,
    /// The version that this tab has made and not yet left, and the document that was typed in. No other is changed.
    open: Option<(i64, Text)>,
    /// What Redo goes to, with its moment. The last comes first.
    undone: Vec<(i64, usize)>,
}

impl History {
    pub fn new(original: Vec<Document>) -> Self {
        let versions = vec![Version::new(ORIGINAL, ORIGINAL, Change::Opening, original)];
        Self {
            versions,
            present: ORIGINAL,
            open: None,
            undone: Vec::new(),
        }
    }

    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    pub fn original(&self) -> &Version {
        &self.versions[0]
    }

    /// Of that version, or of the last one before it if it is not here.
    fn position_of(&self, id: i64) -> usize {
        self.versions
            .partition_point(|version| version.id <= id)
            .saturating_sub(1)
    }

    pub fn get(&self, id: i64) -> &Version {
        &self.versions[self.position_of(id)]
    }

    pub fn present(&self) -> &Version {
        self.get(self.present)
    }

    pub fn present_mut(&mut self) -> &mut Version {
        let position = self.position_of(self.present);
        &mut self.versions[position]
    }

    pub fn is_edited(&self) -> bool {
        self.present().documents != self.original().documents
    }

    /// Adds a version after the present one, which is left at a moment.
    pub fn push(&mut self, change: Change, documents: Vec<Document>, moment: usize, now: i64) {
        let id = now.max(self.versions[self.versions.len() - 1].id + 1);
        let is_still_there =
            |name: &Text| change != Change::Reset && Document::named(&documents, name).is_some();
        let unscreened = self
            .present()
            .unscreened
            .iter()
            .filter(|name| is_still_there(name))
            .cloned()
            .collect();
        self.versions.push(Version {
            left_at: moment,
            unscreened,
            ..Version::new(id, self.present, change, documents)
        });
        self.go_to(id);
        self.trim();
    }

    /// Whether new text for a document only goes on with what is being typed.
    pub fn is_in_a_burst(&self, edited: &Document, now: i64) -> bool {
        self.removed_by(edited)
            .is_some_and(|bytes| bytes <= LONGEST_CHARACTER)
            && now - self.present().touched < BURST
    }

    /// How many bytes an edit takes out of the open version. None if that is not open for this document.
    fn removed_by(&self, edited: &Document) -> Option<usize> {
        self.open
            .as_ref()
            .filter(|(id, name)| *id == self.present && *name == edited.name)?;
        let before = &Document::named(&self.present().documents, &edited.name)?.text;
        let (head, tail) = shared_ends(before, &edited.text);
        Some(before.len() - head - tail)
    }

    pub fn edit(&mut self, edited: Document, change: Change, moment: usize, now: i64) {
        let only_adds = self.removed_by(&edited) == Some(0);
        let goes_on = change == Change::Typing && (only_adds || self.is_in_a_burst(&edited, now));
        if !goes_on {
            self.push(change, self.present().documents.clone(), moment, now);
        }
        self.open = (change == Change::Typing).then(|| (self.present, edited.name.clone()));
        self.present_mut().touched = now;
        self.rewrite(edited);
    }

    /// Changes the present version in place.
    pub fn rewrite(&mut self, rewritten: Document) {
        let present = self.present_mut();
        present.screened = None;
        if let Some(document) = present
            .documents
            .iter_mut()
            .find(|document| document.name == rewritten.name)
        {
            *document = rewritten;
        }
    }

    /// Takes the present version back as if it had never been.
    pub fn discard(&mut self) {
        if self.present != ORIGINAL {
            let discarded = self.versions.remove(self.position_of(self.present));
            self.go_to(discarded.parent);
        }
    }

    pub fn go_to(&mut self, id: i64) {
        self.present = self.get(id).id;
        self.open = None;
        self.undone.clear();
    }

    /// Each returns the moment to go to, unless there is nothing to undo or redo.
    pub fn undo(&mut self, moment: usize) -> Option<usize> {
        let &Version {
            id,
            parent,
            left_at,
            ..
        } = Some(self.present()).filter(|version| version.id != ORIGINAL)?;
        self.undone.push((id, moment));
        self.present = self.get(parent).id;
        self.open = None;
        Some(left_at)
    }

    pub fn redo(&mut self) -> Option<usize> {
        let (id, moment) = self.undone.pop()?;
        self.present = self.get(id).id;
        Some(moment)
    }

    pub fn undone(&self) -> Option<Change> {
        self.undone.last().map(|(id, _)| self.get(*id).change)
    }

    /// Takes in stored versions, which another tab may have made or typed on.
    pub fn merge(&mut self, stored: &[Version]) {
        for version in stored {
            match self
                .versions
                .binary_search_by_key(&version.id, |known| known.id)
            {
                Err(position) => self.versions.insert(position, version.clone()),
                Ok(position) if self.versions[position].touched < version.touched => {
                    self.versions[position] = version.clone();
                }
                Ok(_) => {}
            }
        }
        self.trim();
    }

    fn trim(&mut self) {
        while self.versions.len() > MOST_VERSIONS {
            let oldest = if self.versions[1].id == self.present {
                2
            } else {
                1
            };
            self.versions.remove(oldest);
        }
    }
}

/// How many bytes two texts share at their start, and then at their end. Neither count splits a character.
pub fn shared_ends(a: &str, b: &str) -> (usize, usize) {
    if std::ptr::eq(a, b) {
        return (a.len(), 0);
    }
    let mut head = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    while !a.is_char_boundary(head) {
        head -= 1;
    }
    let mut tail = a[head..]
        .bytes()
        .rev()
        .zip(b[head..].bytes().rev())
        .take_while(|(a, b)| a == b)
        .count();
    while !a.is_char_boundary(a.len() - tail) {
        tail -= 1;
    }
    (head, tail)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn document(text: &str) -> Document {
        Document {
            name: "a".into(),
            text: text.into(),
        }
    }

    /// Types each text in turn, a tenth of a second apart.
    fn typed(texts: &[&str]) -> History {
        let mut history = History::new(vec![document("")]);
        for (text, tenths) in texts.iter().zip(1..) {
            history.edit(document(text), Change::Typing, 0, tenths * 100_000);
        }
        history
    }

    fn texts(history: &History) -> Vec<&str> {
        history
            .versions()
            .iter()
            .map(|version| &*version.documents[0].text)
            .collect()
    }

    #[test]
    fn a_burst_of_typing_is_one_version_and_what_is_typed_over_is_kept() {
        assert_eq!(
            texts(&typed(&["a", "ab", "a", "a文字", "x"])),
            ["", "a文字", "x"]
        );
        let mut history = typed(&["ab"]);
        history.edit(document("a"), Change::Typing, 0, 60 * BURST);
        assert_eq!(texts(&history), ["", "ab", "a"]);
    }

    #[test]
    fn an_edit_after_an_undo_keeps_what_was_undone() {
        let mut history = typed(&["first"]);
        history.push(Change::Command(0), vec![document("command")], 7, 0);
        assert_eq!(
            (history.undo(9), history.redo(), history.undo(9)),
            (Some(7), Some(9), Some(7))
        );
        history.edit(document("first!"), Change::Typing, 0, 0);
        assert_eq!(texts(&history), ["", "first", "command", "first!"]);
        assert_eq!(history.redo(), None);
    }

    #[test]
    fn another_tab_adds_versions_and_leaves_the_present_one() {
        let (mut mine, mut theirs) = (typed(&["mine"]), typed(&[]));
        theirs.merge(mine.versions());
        theirs.go_to(mine.present().id);
        theirs.edit(document("mine too"), Change::Typing, 0, 200_000);
        mine.merge(theirs.versions());
        assert_eq!(texts(&mine), ["", "mine", "mine too"]);
        assert_eq!(&*mine.present().documents[0].text, "mine");
    }
}
