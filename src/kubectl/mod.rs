//! kubectl, and as much of a shell as people type around it. Knows the API server, and nothing of the controllers.
//!
//! A command is a future. Where the real one would block, it tells its caller what it waits for.

mod call;
mod compose;
mod describe;
mod failure;
mod field_selector;
mod flags;
mod manifest;
mod print;
mod selection;
mod shell;
mod terminal;
mod verbs;

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use serde::{Deserialize, Serialize};

pub use compose::{namespace_flag, quoted, target, target_as};
pub use manifest::{Item, faults_in, items_of, objects_in, read_documents, upgrade_autoscaler};
pub use print::jsonpath::Template as JsonPath;
use terminal::Terminal;
pub use verbs::{flags_of, verbs};

use crate::apiserver::ApiServer;
use crate::base::{Text, Time};
use crate::trace::{EntryId, Notice};

pub type SharedApi = Rc<RefCell<ApiServer>>;
/// Names and texts, in the scenario's order.
pub type Files = Vec<(Text, Text)>;

type Task<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

const INTERRUPTED: i32 = 130;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
    pub notices: Vec<Notice>,
}

#[derive(Clone, Debug)]
pub enum Progress {
    Done(Outcome),
    /// Resume at that cluster time.
    Until(Time),
    /// Resume after the store changed, or at the deadline.
    AnyChange {
        deadline: Option<Time>,
    },
    /// The line was `sim …`, and these are its further words. Final.
    Sim(Vec<String>),
}

pub struct Command {
    terminal: Rc<Terminal>,
    /// None once it has ended.
    task: Option<Task<'static, i32>>,
}

impl Command {
    pub fn start(line: &str, api: &SharedApi, files: &Rc<Files>, cause: EntryId) -> Command {
        let terminal = Rc::new(Terminal::new(api.clone(), files.clone(), cause));
        let (line, own) = (line.to_owned(), terminal.clone());
        Command {
            terminal,
            task: Some(Box::pin(async move { shell::run(&own, &line).await })),
        }
    }

    pub fn resume(&mut self) -> Progress {
        let polled = self
            .task
            .as_mut()
            .map(|task| task.as_mut().poll(&mut Context::from_waker(Waker::noop())));
        if let Some(Poll::Ready(exit)) = polled {
            self.task = None;
            return Progress::Done(self.terminal.close(exit));
        }
        self.terminal
            .take_awaited()
            .unwrap_or(Progress::Done(Outcome::default()))
    }

    /// Like Ctrl-C.
    pub fn interrupt(self) -> Outcome {
        self.terminal.close(INTERRUPTED)
    }
}
