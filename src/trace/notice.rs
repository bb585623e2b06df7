//! What kubereel itself has to say: hints, limits, and what it does not model. Never part of kubectl's output.

use serde::{Deserialize, Serialize};

use super::{Actor, Limit};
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

/// What a key of a scenario must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    Text,
    Count,
    List,
    Map,
    CountOrList,
    Seconds,
    SecondsOrFails,
    ExitStatus,
    Lines,
    Expectation,
    Flag,
    Goal,
    Control,
    Identifier,
    TypeAndName,
    Prediction,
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
    /// A field that the simple kubelet does not look at.
    ContainerField(Text),
    /// A ConfigMap or Secret that a Pod needs in vain, which the simple kubelet does not mind.
    MissingConfiguration(Key),
    Flag(Text),
    Command(Text),
    /// `logs`, `exec` and the like.
    Containers(Text),
    /// A pipe, a redirection or a variable.
    Shell(Text),
    /// A hook whose command would take time.
    HookCommand(Text),
    /// A `never-ready` image in a container without a probe.
    UnprobedImage(Text),
    /// An image that declares no logs.
    Logs(Text),
    /// Past so many Events about Pods, only first Warnings are written.
    PodEvents(usize),
    /// A webhook or an APIService whose server would answer.
    Server(Text),
    /// An object whose dependents a snapshot lacks.
    Partial(Key),
}

/// What became of a snapshot. Lists of names are cut short.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loaded {
    Objects {
        count: usize,
        clock: Text,
    },
    SecretsDropped(usize),
    UnknownOwners(Text),
    Partial(Text),
    StandIns(Text),
    /// How many objects had no UID, or one that another has too.
    MadeUpUids(usize),
}

/// What stands around the objects in text that was copied from a terminal or a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Surroundings {
    Prompt,
    /// An error or a warning.
    Message,
    Helm,
    Logs,
    Fence,
    OtherOutput,
}

/// How pasted text was read. Lines are those of the paste.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pasted {
    Skipped {
        what: Surroundings,
        /// The first and the last line of each range.
        lines: Vec<(usize, usize)>,
        /// How many ranges are not listed.
        more: usize,
    },
    KubectlSaid {
        line: usize,
        message: Text,
    },
    /// The text ends on this line, in an object that lacks its status.
    WithoutStatus(usize),
}

/// Output of kubectl from which no cluster can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unusable {
    Table,
    Description,
    CutAtHead,
    CutAtTail,
    EmptyList,
}

/// What is to be said of several files that were brought together. A text is a path, unless it says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Brought {
    PassedOver {
        named: Text,
        more: usize,
    },
    Nothing(Text),
    TwoScenarios(Text, Text),
    /// A scenario or a snapshot, where only manifests will do.
    NoManifest(Text),
    Chart(Text),
    /// It is not below the folder of the scenario that names it.
    Outside(Text),
    /// What an upgrade starts from was refused.
    RefusedBefore(Text),
    /// The names of the hooks that an upgrade does not run.
    IdleHooks(Text),
    /// A release, and an object that it has more than once.
    Repeated(Text, Text),
}

/// How a command works here, where that is not how it works in a real terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aside {
    WatchEnded,
    NoDescriptions,
    /// A type whose fields `explain` does not know.
    OpaqueType(Text),
    ModelledCommands,
    ModelledFlags,
    NoEditor,
    NoEditorForSecrets,
    /// The file that an edit saves was made from an earlier version of its object.
    StaleEdit(Text),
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
    Pasted(Pasted),
    Unusable(Unusable),
    Brought(Brought),
    /// A second object begins in the document of the first.
    MissingSeparator,
    Empty,
    NotUnicode,
    /// A key or a value that a scenario may not have.
    Unknown {
        word: Text,
        meant: Option<Text>,
        known: Text,
    },
    Missing(Text),
    /// With `ownersByName`: the kind and the name.
    NoSuchOwner(Text),
    /// The name of a moment, a lane or an object.
    MatchesNothing(Text),
    UnreadableReel(Text),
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
    Aside(Aside),
}

impl Note {
    /// Whether something is wrong, as opposed to merely worth knowing.
    pub fn is_error(&self) -> bool {
        !matches!(
            self,
            Self::RepeatedKey(_)
                | Self::Snapshot(_)
                | Self::Pasted(_)
                | Self::Brought(
                    Brought::PassedOver { .. } | Brought::IdleHooks(_) | Brought::Repeated(..)
                )
                | Self::WaitsForever
                | Self::Aside(
                    Aside::WatchEnded
                        | Aside::NoDescriptions
                        | Aside::OpaqueType(_)
                        | Aside::ModelledCommands
                        | Aside::ModelledFlags
                )
                | Self::Fight { .. }
                | Self::NeverSettles { .. }
                | Self::NotModelled(
                    Gap::Controller(_)
                        | Gap::Enforcement(_)
                        | Gap::Authorization
                        | Gap::Field(_)
                        | Gap::ContainerField(_)
                        | Gap::MissingConfiguration(_)
                        | Gap::HookCommand(_)
                        | Gap::UnprobedImage(_)
                        | Gap::Logs(_)
                        | Gap::PodEvents(_)
                        | Gap::Server(_)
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
