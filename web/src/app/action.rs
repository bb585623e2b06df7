//! All that can happen to the app, by the part of it that reacts.

use kubereel::Language;
use kubereel::internals::protocol::{Document, Format, Reply};
use kubereel::internals::{Actor, Key, Object, Text, View};

use super::bringing::{Files, Purpose};
use super::viewer::Handover;
use super::{Dialog, Pane, Panel};
use crate::glossary::Term;
use crate::player::Control;
use crate::source::{Failure, File, Source};

pub enum Action {
    Source(SourceAction),
    Page(PageAction),
    Edit(EditAction),
    Command(CommandAction),
    Engine(EngineAction),
    TakeOver(Box<Handover>),
    Control(Control),
    View(ViewAction),
}

pub enum SourceAction {
    Open(Source),
    /// With the visit that asked for it.
    Arrived(u32, Result<File, Failure>),
    /// Forgets everything, for the next element.
    Clear,
}

/// What only the full page can do.
pub enum PageAction {
    /// Opens a source, with an entry in the history.
    Visit(Source),
    VisitDraft(String),
    Navigated,
    StorageChanged,
    DeleteDraft(String),
    RestoreDraft,
    /// From now on the draft is stored with the Secret values that it came with.
    StoreSecrets,
    ShowDialog(Option<Dialog>),
    IncludeSecrets(bool),
    Export {
        format: Format,
        as_png: bool,
    },
    /// The browser could not make the PNG.
    PngFailed,
    ShowWholeRun,
    Desk(DeskAction),
    Teach(TeachAction),
    Apps(AppsAction),
    Bring(BringAction),
}

pub enum AppsAction {
    Show,
    Open(Key),
    /// For a picture of the whole cluster.
    Leave(View),
}

pub enum BringAction {
    Arrived(Purpose, Files),
    /// Applies the files that were just opened on top of what was open before them.
    TakeOffer,
    DeclineOffer,
    Sample,
}

pub enum DeskAction {
    Toggle(Panel),
    Show(Panel),
    /// By its class.
    Maximise(Option<&'static str>),
    Explain(Option<&'static Term>),
    ExplainActor(Actor),
}

pub enum TeachAction {
    ShowTurn(bool),
    Hint,
    ShowSolution,
    ApplySolution,
    /// The step that asks, and the choice.
    Guess(usize, usize),
    Present(bool),
    /// While presenting: plays the next step, or goes back by one.
    Advance,
    Retreat,
}

pub enum EditAction {
    Edit {
        edited: Document,
        is_paste: bool,
    },
    PausedTyping,
    /// One of the scenario's controls, by its position, and its new value.
    Set(usize, String),
    ShowDocument(Text),
    ShowLine(Text, usize),
    /// The line that "Try this" is about.
    ShowSuggestion,
    AddFile,
    RenameFile(Text, Text),
    RemoveFile(Text),
    Reset,
    Undo,
    Redo,
    GoToVersion(i64),
    PlayAnyway,
    DismissDropped,
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Caller {
    Terminal {
        was_pasted: bool,
    },
    Button,
    /// The element's `run()`.
    Script,
}

pub enum CommandAction {
    /// The reader begins a command, which must not land on a moving moment.
    Hold,
    Run(String, Caller),
    CompareDeletions(Object),
}

pub enum EngineAction {
    /// With the ticket of the request, and the reply or what went wrong.
    Heard(u32, Result<Box<Reply>, String>),
    Overdue,
    Cancel,
    Retry,
}

pub enum ViewAction {
    Suspend(bool),
    Configure(String, Option<String>),
    Speak(Language),
    Paint {
        is_dark: bool,
    },
    ShowPane(Pane),
    ShowView(View),
    /// A position, or the name of a moment.
    GoTo(String),
}

macro_rules! nested {
    ($($variant:ident($inner:ty)),*) => {
        $(impl From<$inner> for Action {
            fn from(inner: $inner) -> Self {
                Self::$variant(inner)
            }
        })*
    };
}

nested!(
    Source(SourceAction),
    Page(PageAction),
    Edit(EditAction),
    Command(CommandAction),
    Engine(EngineAction),
    Control(Control),
    View(ViewAction)
);

macro_rules! of_the_page {
    ($($variant:ident($inner:ty)),*) => {
        $(impl From<$inner> for Action {
            fn from(inner: $inner) -> Self {
                PageAction::$variant(inner).into()
            }
        })*
    };
}

of_the_page!(
    Desk(DeskAction),
    Teach(TeachAction),
    Apps(AppsAction),
    Bring(BringAction)
);
