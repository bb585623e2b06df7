//! All that passes between a player and the engine. It is data, so the engine can be in a Worker, or long gone.
//!
//! A request holds all that its answer depends on. An engine can thus be ended at any time, and another take over.

mod draft;
mod file;
mod stream;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::{Language, Text};
use crate::diagram::Level;
use crate::export::Theme;
use crate::played::Framing;
use crate::trace::{Note, Notice};
pub use draft::{
    CLUSTER, Document, Draft, Form, Origin, Original, STEPS, Secrets, Texts, solved, values_of,
};
pub use file::{load, save};
pub use stream::{Receiver, RunPart, parts_of};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Answered by `Opened`.
    Open {
        name: Text,
        input: Input,
        origin: Origin,
    },
    /// Answered by `StandsAlone`, or by `Prepared`, any `Progress` and `Run`, and then `Played` or `Refused`.
    Play(Play),
    /// Answered by `Shared`.
    Share { draft: Draft, with_secrets: bool },
    /// Answered by `Exported`.
    Export(Export),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Text(Text),
    /// A file in any of the encodings that are read.
    Bytes(#[serde(with = "serde_bytes")] Vec<u8>),
    /// The `s` of a share link.
    Link(String),
    /// All that was dropped, or lies in a folder: each with its path.
    Files(Vec<(Text, Vec<u8>)>),
    Upgrade {
        before: Before,
        after: Vec<(Text, Vec<u8>)>,
    },
}

/// What an upgrade starts from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Before {
    Files(Vec<(Text, Vec<u8>)>),
    Draft(Draft),
}

#[derive(Serialize, Deserialize)]
pub struct Play {
    pub draft: Draft,
    /// The documents that hold pasted text which has yet to pass the gate.
    pub unscreened: Vec<Text>,
    /// What the reader wrote before that, whose Secret values are their own.
    pub authored: Vec<Text>,
    /// The document that the last edit pasted into.
    pub pasted_into: Option<Text>,
    /// The steps that a plain manifest last called for.
    pub set_up: Option<Text>,
    /// The draft is stored without its Secret values.
    pub is_stored_screened: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Scenario,
    Transcript,
    Mermaid,
    SequenceSvg,
    OwnersSvg,
    TimelineSvg,
    Animation,
    Html,
}

#[derive(Serialize, Deserialize)]
pub struct Export {
    pub draft: Draft,
    pub with_secrets: bool,
    pub format: Format,
    pub level: Level,
    pub framing: Framing,
    pub moment: usize,
    pub language: Language,
    pub theme: Theme,
    /// The address of the element's script.
    pub script: String,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Opened(Result<Original, Unopened>),
    /// What was pasted is a scenario or a snapshot, and no file to apply.
    StandsAlone,
    Prepared(Box<Prepared>),
    Progress(Progress),
    Run(Box<RunPart>),
    Played(Faults),
    /// The draft cannot be played.
    Refused(Vec<Notice>),
    /// None if the gate refuses the draft, here and for the next.
    Shared(Option<Shared>),
    Exported(Option<String>),
}

impl Reply {
    /// Whether it ends the answer.
    pub fn is_last(&self) -> bool {
        !matches!(self, Self::Prepared(_) | Self::Progress(_) | Self::Run(_))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Unopened {
    DamagedLink,
    NewerLink,
    Unreadable(Box<Notice>),
}

/// What became of a draft's text before it was played.
#[derive(Default, Serialize, Deserialize)]
pub struct Prepared {
    /// The documents whose text has changed.
    pub rewritten: Vec<Document>,
    pub has_dropped_secrets: bool,
    /// Some of it cannot be read and may hold a Secret, so it must stay in the tab.
    pub is_held: bool,
    /// What stood around a paste.
    pub skipped: Vec<Notice>,
    pub set_up: Option<Text>,
    /// The documents as they may be stored, if that was asked.
    pub screened: Option<Vec<Document>>,
    /// A file that came unreadable, opened as it is now.
    pub reopened: Option<Original>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Progress {
    /// The position of the step under way.
    pub step: usize,
    pub writes: usize,
}

/// What is wrong with a draft that could be played, placed in its documents.
#[derive(Default, Serialize, Deserialize)]
pub struct Faults {
    pub in_files: Vec<Notice>,
    pub of_steps: Vec<Notice>,
    /// Those that an author may have written on purpose, or that a reader has typed as a command and sees under it.
    pub possibly_meant: Vec<Note>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Shared {
    /// The scenario file, and the same as the `s` of a link.
    pub text: Text,
    pub link: String,
    /// Whether the draft has Secret values, be they in this text or not.
    pub has_secrets: bool,
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every message has a known length")
}

pub fn decode<Message: DeserializeOwned>(bytes: &[u8]) -> Option<Message> {
    postcard::from_bytes(bytes).ok()
}
