//! A scenario as the texts that a reader edits.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::base::Text;
use crate::played::{Control, Prose, Solution};
use crate::trace::Notice;

/// No file can have these names, since a file's name has no line break.
pub const STEPS: &str = "steps\n";
pub const CLUSTER: &str = "cluster\n";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Document {
    pub name: Text,
    pub text: Text,
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && (Rc::ptr_eq(&self.text, &other.text) || self.text == other.text)
    }
}

impl Document {
    pub fn is_file(&self) -> bool {
        ![STEPS, CLUSTER].contains(&&*self.name)
    }

    pub fn named<'a>(documents: &'a [Self], name: &str) -> Option<&'a Self> {
        documents.iter().find(|document| *document.name == *name)
    }
}

/// The documents in which a control's value stands, each with the first such value.
pub fn values_of<'a>(
    documents: &'a [Document],
    control: &'a Control,
) -> impl Iterator<Item = (&'a Document, &'a str)> {
    documents.iter().filter_map(|document| {
        let name = match &*document.name {
            STEPS => "steps",
            CLUSTER => "images",
            file => file,
        };
        let is_meant = control.within.is_empty() || *control.within == *name;
        let place = is_meant
            .then(|| control.places_in(&document.text))?
            .into_iter()
            .next()?;
        Some((document, &document.text[place]))
    })
}

/// The documents with an exercise's solution made in them. The error is a text to replace that none of them has.
pub fn solved(documents: &[Document], solution: &Solution) -> Result<Vec<Document>, Text> {
    let mut documents = documents.to_vec();
    for (old, new) in &solution.edits {
        if !documents
            .iter()
            .any(|document| document.text.contains(&**old))
        {
            return Err(old.clone());
        }
        for document in &mut documents {
            document.text = document.text.replace(&**old, new).into();
        }
    }
    for steps in documents
        .iter_mut()
        .filter(|document| *document.name == *STEPS)
    {
        for command in &solution.commands {
            steps.text = format!("{}\n{}\n", steps.text.trim_end(), command.trim_end()).into();
        }
    }
    Ok(documents)
}

/// A file as it came, and the documents that are made of it. A file that cannot be read is its own only document.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "SentTexts", from = "SentTexts")]
pub struct Texts {
    pub file: Document,
    pub documents: Vec<Document>,
}

/// A dump of many megabytes is both the file and a document, and is sent once.
#[derive(Serialize, Deserialize)]
struct SentTexts(Document, Vec<(Text, Option<Text>)>);

impl From<Texts> for SentTexts {
    fn from(Texts { file, documents }: Texts) -> Self {
        let sent = |it: Document| (it.name.clone(), (it != file).then_some(it.text));
        let documents = documents.into_iter().map(sent).collect();
        Self(file, documents)
    }
}

impl From<SentTexts> for Texts {
    fn from(SentTexts(file, sent): SentTexts) -> Self {
        let document = |(name, text): (Text, Option<Text>)| Document {
            name,
            text: text.unwrap_or(file.text.clone()),
        };
        let documents = sent.into_iter().map(document).collect();
        Self { file, documents }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub texts: Texts,
    /// It is no lesson, so its narration may be the reader's own work, and outlasts an edit.
    pub is_own: bool,
}

/// Where a text comes from, which decides what becomes of its Secret values.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// A lesson, an element's source or a stored draft.
    #[default]
    Given,
    Link,
    /// Pasted, dropped or opened.
    Brought,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Scenario,
    Manifest,
    Snapshot,
    Unread,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Secrets {
    /// The text may be stored as it is.
    #[default]
    AsTheyCame,
    Dropped,
    /// A link or a scenario file opens whole, but only this text may be stored.
    InTheTab(Text),
    /// It cannot be read and may hold a Secret.
    Held,
}

/// An opened file, before any edit.
#[derive(Clone, Serialize, Deserialize)]
pub struct Original {
    pub texts: Texts,
    pub form: Form,
    pub title: Prose,
    pub suggestion: Prose,
    /// A text that ends on the line that the suggestion is about.
    pub suggested_at: Text,
    pub controls: Vec<Control>,
    pub secrets: Secrets,
    /// What was passed over in making one file of several.
    pub notes: Vec<Notice>,
}
