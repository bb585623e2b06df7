//! Adding, renaming and removing a draft's files. The steps follow.

use kubereel::internals::protocol::{Document, Form, STEPS};
use kubereel::internals::{Edit, Text, quoted};

use super::Workbench;
use crate::history::Change;

/// One that a command can name as it is.
pub fn is_file_name(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with('-')
        && name
            .chars()
            .all(|it| it.is_alphanumeric() || "-_./".contains(it))
}

fn apply_step(name: &str) -> String {
    format!("kubectl apply -f {}", quoted(name))
}

/// Only whole words, or the part of one after `=`.
fn with_file_renamed(text: &str, old: &str, new: &str) -> String {
    let renamed = |piece: &str| match piece.trim_end_matches([' ', '\n', '=', ',', ']', '\'']) {
        word if word == old => piece.replacen(old, new, 1),
        _ => piece.to_owned(),
    };
    text.split_inclusive([' ', '\n', '=', '['])
        .map(renamed)
        .collect()
}

impl Workbench {
    fn is_added(&self, name: &str) -> bool {
        Document::named(&self.history.original().documents, name).is_none()
    }

    /// A lesson's own files, and the manifest or the snapshot that a draft is about, stay.
    pub fn can_remove(&self, name: &str) -> bool {
        let is_file = self.has_steps()
            && Document::named(self.documents(), name).is_some_and(Document::is_file);
        is_file && (self.is_added(name) || self.is_own && self.original.form == Form::Scenario)
    }

    fn can_be_named(&self, name: &str) -> bool {
        is_file_name(name) && Document::named(self.documents(), name).is_none()
    }

    pub fn add_file(&mut self, moment: usize) {
        let mut names = (1..).map(|number| format!("extra-{number}.yaml"));
        let name: Text = names
            .find(|name| self.can_be_named(name))
            .unwrap_or_default()
            .into();
        let mut documents = self.documents().to_vec();
        let files = documents
            .iter()
            .filter(|document| document.is_file())
            .count();
        documents.insert(
            files,
            Document {
                name: name.clone(),
                text: Text::default(),
            },
        );
        self.push(Change::Files, documents, moment);
        self.tab = name;
    }

    /// A file that belongs to the step just added, so that one undo takes both back. It holds what the cluster held, and
    /// so must pass the gate.
    pub fn add_to_present(&mut self, file: Document) {
        self.note_paste(&file);
        let documents = &mut self.history.present_mut().documents;
        let files = documents.iter().filter(|it| it.is_file()).count();
        documents.insert(files, file);
    }

    /// An added file gets its step with its first text, since applying an empty file fails.
    pub(super) fn apply_added_file(&mut self, file: &Document) {
        let steps = self.text(STEPS);
        if self.has_steps()
            && self.is_added(&file.name)
            && !file.text.trim().is_empty()
            && !steps.contains(&*file.name)
        {
            let text = format!("{}\n{}\n", steps.trim_end(), apply_step(&file.name));
            self.history.rewrite(Document {
                name: STEPS.into(),
                text: text.into(),
            });
        }
    }

    pub fn rename_file(&mut self, old: &str, new: Text, moment: usize) {
        if !self.can_remove(old) || !self.can_be_named(&new) {
            return;
        }
        let was_unscreened = self
            .history
            .present()
            .unscreened
            .iter()
            .any(|name| **name == *old);
        let mut documents = self.documents().to_vec();
        for document in &mut documents {
            if *document.name == *old {
                document.name = new.clone();
            } else if !document.is_file() {
                document.text = with_file_renamed(&document.text, old, &new).into();
            }
        }
        self.push(Change::Files, documents, moment);
        if was_unscreened {
            self.history.present_mut().unscreened.push(new.clone());
        }
        self.tab = new;
    }

    pub fn remove_file(&mut self, name: &str, moment: usize) {
        let mut documents = self.documents().to_vec();
        documents.retain(|document| *document.name != *name);
        for steps in documents
            .iter_mut()
            .filter(|document| *document.name == *STEPS)
        {
            let kept = steps
                .text
                .split_inclusive('\n')
                .filter(|line| line.trim() != apply_step(name))
                .filter(|line| !line.contains(&Edit::prefix_for(name)));
            steps.text = kept.collect::<String>().into();
        }
        self.push(Change::Files, documents, moment);
    }
}
