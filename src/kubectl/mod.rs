//! kubectl, and as much of a shell as people type around it. A client of the API server like any other.
//!
//! A command is a future. Where the real one would block, it tells its caller what it waits for.

mod call;
mod describe;
mod explain;
mod failure;
mod flags;
mod manifest;
mod print;
mod selection;
mod shell;
mod terminal;
mod verbs;
mod written;

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

pub use manifest::{Item, faults_in, is_within, items_of, objects_in, read_documents};
pub use print::jsonpath::Template as JsonPath;
pub use shell::substitutions_in;
use terminal::Terminal;
pub use written::Written;

use crate::apiserver::Connection;
use crate::base::{Text, Time};
pub use crate::played::Outcome;
use crate::trace::EntryId;

/// Names and texts, in the scenario's order.
pub type Files = Vec<(Text, Text)>;

/// What every command of a run starts with.
#[derive(Clone)]
pub struct Session {
    pub connection: Rc<RefCell<dyn Connection>>,
    pub files: Rc<Files>,
    /// The files and folders in which `$(kubectl …)` is only text.
    pub verbatim: Vec<Text>,
    /// For a command without `-n`.
    pub default_namespace: Text,
    pub written: Written,
    pub finds_owners_by_name: bool,
}

type Task<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

const INTERRUPTED: i32 = 130;

#[derive(Clone, Debug)]
pub enum Progress {
    Done(Outcome),
    /// Resume at that cluster time.
    Until(Time),
    /// Resume after the store changed, or at the deadline.
    AnyChange {
        deadline: Option<Time>,
    },
    /// Resume after the store changed. If the cluster comes to rest first, call `end_watch` and resume.
    AnyChangeOrRest {
        since: Time,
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
    pub fn start(line: &str, session: &Session, cause: EntryId) -> Command {
        let terminal = Rc::new(Terminal::new(session.clone(), cause));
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

    pub fn end_watch(&self) {
        self.terminal.end_watch();
    }

    /// Like Ctrl-C.
    pub fn interrupt(mut self) -> Outcome {
        // What a watch has printed must still pass through its pipe, or into its file.
        if self.terminal.end_watch() {
            self.terminal.interrupt();
            if let Progress::Done(outcome) = self.resume() {
                return Outcome {
                    exit: INTERRUPTED,
                    ..outcome
                };
            }
        }
        self.terminal.close(INTERRUPTED)
    }
}
