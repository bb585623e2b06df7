//! Takes back what the editor's own undo cannot: a command with the future that it replaced, or a reset.

use crate::draft::{Document, Draft, STEPS};

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// With the number of later steps that it replaced.
    Command(usize),
    Reset,
}

struct Checkpoint {
    change: Change,
    documents: Vec<Document>,
    moment: usize,
}

#[derive(Default)]
pub struct Undo {
    past: Vec<Checkpoint>,
    future: Vec<Checkpoint>,
}

impl Undo {
    /// `documents` and `moment` are those before the change.
    pub fn remember(&mut self, change: Change, documents: Vec<Document>, moment: usize) {
        self.past.push(Checkpoint {
            change,
            documents,
            moment,
        });
        self.future.clear();
    }

    pub fn last(&self) -> Option<Change> {
        self.past.last().map(|checkpoint| checkpoint.change)
    }

    pub fn undone(&self) -> Option<Change> {
        self.future.last().map(|checkpoint| checkpoint.change)
    }

    /// The edits that the last reset put away.
    pub fn set_aside(&self) -> Option<&[Document]> {
        self.past
            .iter()
            .rfind(|checkpoint| checkpoint.change == Change::Reset)
            .map(|it| &it.documents[..])
    }

    /// Undoes, or redoes. What it replaces goes on the other stack, so no text is lost. Returns the moment to go to.
    pub fn step(&mut self, is_back: bool, draft: &mut Draft, moment: usize) -> Option<usize> {
        let (from, to) = if is_back {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        let (checkpoint, present) = (from.pop()?, draft.documents.clone());
        match checkpoint
            .documents
            .iter()
            .find(|document| *document.name == *STEPS)
        {
            // Files that were edited since the command stay as they are.
            Some(steps) if checkpoint.change != Change::Reset => {
                draft.edit(STEPS, steps.text.clone())
            }
            _ => drop(draft.restore(checkpoint.documents)),
        }
        to.push(Checkpoint {
            change: checkpoint.change,
            documents: present,
            moment,
        });
        Some(checkpoint.moment)
    }
}
