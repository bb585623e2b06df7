//! What kubereel itself has to say: hints, limits, and what it does not model. Never part of kubectl's output.

use serde::{Deserialize, Serialize};

use super::Actor;
use crate::base::Text;
use crate::base::yaml::{Mistake, Position};
use crate::object::{Key, Kind};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub file: Text,
    pub at: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    pub place: Option<Place>,
    pub note: Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    InputBytes(usize),
    Nesting(usize),
    AliasBytes(usize),
    Nodes(usize),
    Managers(usize),
    Variants(usize),
    WatchLag(usize),
    Objects(usize),
    TraceEntries(usize),
    OutputBytes(usize),
}

/// What a key of a scenario must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    Text,
    Count,
    List,
    Map,
    CountOrList,
    Expectation,
    Name,
    CustomKind,
    TemplateField,
}

/// Something that a real cluster would act on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Gap {
    Controller(Kind),
    /// Stored, but nothing enforces it.
    Enforcement(Kind),
    Authorization,
    Field(Text),
    /// A field that only a kubelet with real containers could act on.
    ContainerField(Text),
    /// A ConfigMap or Secret that a Pod needs, and that does not exist.
    MissingConfiguration(Key),
    Flag(Text),
    Command(Text),
    /// `logs`, `exec` and the like.
    Containers(Text),
    /// A pipe, a redirection or a variable.
    Shell(Text),
    Preemption,
    /// An object whose dependents a snapshot lacks.
    Partial(Key),
}

/// What became of a snapshot. Lists of names are cut short.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loaded {
    Objects { count: usize, clock: Text },
    SecretsDropped(usize),
    UnknownOwners(Text),
    Partial(Text),
    StandIns(Text),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Note {
    /// The API server's or kubectl's own words, in English.
    Refused(Text),
    Syntax(Text),
    Mistake(Mistake),
    DidYouMean(Text),
    /// The field exists, under this parent.
    BelongsUnder {
        field: Text,
        parent: Text,
    },
    QuoteIt(Text),
    UnquoteIt(Text),
    RepeatedKey(Text),
    Successor {
        kind: Text,
        api_version: Text,
    },
    Kustomization,
    NotAManifest,
    /// An object in a snapshot has no UID.
    NotFromACluster,
    Snapshot(Loaded),
    Empty,
    NotUnicode,
    /// A key or a value that a scenario may not have.
    Unknown {
        word: Text,
        meant: Option<Text>,
        known: Text,
    },
    Missing(Text),
    KeyGivenTwice(Text),
    SecondDocument,
    Expected {
        key: Text,
        shape: Wanted,
    },
    NewerFormat {
        found: i64,
        known: i64,
    },
    UnclosedQuote,
    UnknownFault,
    NoSuchTarget(Text),
    NotModelled(Gap),
    WaitsForever,
    Fight {
        object: Key,
        field: Text,
        writers: [Actor; 2],
    },
    /// The step ended at its time limit, with writes still coming.
    NeverSettles {
        seconds: u64,
    },
    Limit(Limit),
    ExpectationFailed {
        subject: Text,
        expected: Text,
        found: Text,
    },
}

impl Note {
    /// Whether something is wrong, as opposed to merely worth knowing.
    pub fn is_error(&self) -> bool {
        !matches!(
            self,
            Self::RepeatedKey(_)
                | Self::Snapshot(_)
                | Self::WaitsForever
                | Self::Fight { .. }
                | Self::NeverSettles { .. }
                | Self::NotModelled(
                    Gap::Controller(_)
                        | Gap::Enforcement(_)
                        | Gap::Authorization
                        | Gap::Field(_)
                        | Gap::ContainerField(_)
                        | Gap::MissingConfiguration(_)
                        | Gap::Preemption
                        | Gap::Partial(_)
                )
        )
    }
}

impl From<Note> for Notice {
    fn from(note: Note) -> Self {
        Self { place: None, note }
    }
}
