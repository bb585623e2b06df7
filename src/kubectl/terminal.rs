//! What the programs on one command line share: the cluster, the files, the output and the means to wait.

use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use super::{Files, Outcome, Progress, Session, Written};
use crate::apiserver::{ApiResult, Client, Commit, Connection, Discovery, Version};
use crate::base::{Text, Time};
use crate::object::{Key, Kind, Object};
use crate::trace::{Actor, ChangeKind, EntryId, Limit, Note, Notice};

/// Placing a notice reads its file again, and nobody reads more of them than this.
pub const MAX_NOTICES: usize = 40;
/// For each of the two streams.
const MAX_OUTPUT_BYTES: usize = 8 << 20;

/// Each program has a copy, and all copies share one `Line`.
#[derive(Clone)]
pub struct Terminal {
    connection: Rc<RefCell<dyn Connection>>,
    cause: EntryId,
    /// As they were when the program started.
    pub files: Rc<Files>,
    pub verbatim: Vec<Text>,
    pub default_namespace: Text,
    pub written: Written,
    /// The program's `KUBE_EDITOR`.
    pub editor: Option<String>,
    pub finds_owners_by_name: bool,
    /// While set, files are read as they are, so that one cannot substitute itself without end.
    pub is_filling_in: Rc<Cell<bool>>,
    line: Rc<Line>,
}

#[derive(Default)]
struct Line {
    stdout: RefCell<String>,
    stderr: RefCell<String>,
    notices: RefCell<Vec<Notice>>,
    awaited: Cell<Option<Progress>>,
    is_watching: Cell<bool>,
    is_interrupted: Cell<bool>,
}

impl Terminal {
    pub fn new(session: Session, cause: EntryId) -> Self {
        Self {
            connection: session.connection,
            cause,
            files: session.files,
            verbatim: session.verbatim,
            default_namespace: session.default_namespace,
            written: session.written,
            editor: None,
            finds_owners_by_name: session.finds_owners_by_name,
            is_filling_in: Rc::default(),
            line: Rc::default(),
        }
    }

    /// A copy that sees what has been written so far.
    pub fn with_present_files(&self) -> Self {
        Self {
            files: self.written.laid_over(&self.files),
            ..self.clone()
        }
    }

    pub fn now(&self) -> Time {
        self.connection.borrow().now()
    }

    pub fn with_client<T>(&self, send: impl FnOnce(&mut Client<'_>) -> T) -> T {
        send(
            &mut self
                .connection
                .borrow_mut()
                .client(Actor::Kubectl, Some(self.cause)),
        )
    }

    /// Reads that are not worth an arrow: polling, and fetching what is shown beside the object that was asked for.
    pub fn peek<T>(&self, read: impl FnOnce(&mut Client<'_>) -> T) -> T {
        self.with_client(|client| {
            client.audits_reads = false;
            read(client)
        })
    }

    pub fn discover<T>(&self, ask: impl FnOnce(Discovery<'_>) -> T) -> T {
        self.with_client(|client| ask(client.discovery()))
    }

    /// The resourceVersion of the cluster's latest change.
    pub fn version(&self) -> Version {
        self.connection.borrow().version()
    }

    pub fn stdout(&self) -> RefMut<'_, String> {
        self.line.stdout.borrow_mut()
    }

    pub fn stderr(&self) -> RefMut<'_, String> {
        self.line.stderr.borrow_mut()
    }

    fn write(&self, stream: &mut String, text: &str) {
        let room = MAX_OUTPUT_BYTES.saturating_sub(stream.len());
        let end = (0..=room.min(text.len()))
            .rfind(|end| text.is_char_boundary(*end))
            .unwrap_or(0);
        stream.push_str(&text[..end]);
        if end < text.len() {
            self.notify(Note::Limit(Limit::OutputBytes(MAX_OUTPUT_BYTES)));
        }
    }

    pub fn print(&self, text: &str) {
        self.write(&mut self.stdout(), text);
    }

    pub fn say(&self, line: &str) {
        self.print(&format!("{line}\n"));
    }

    pub fn print_error(&self, text: &str) {
        self.write(&mut self.stderr(), text);
    }

    pub fn complain(&self, line: &str) {
        self.print_error(&format!("{line}\n"));
    }

    pub fn takes_notices(&self) -> bool {
        self.line.notices.borrow().len() < MAX_NOTICES
    }

    pub fn notify(&self, notice: impl Into<Notice>) {
        if self.takes_notices() {
            self.line.notices.borrow_mut().push(notice.into());
        }
    }

    pub fn close(&self, exit: i32) -> Outcome {
        let mut notices = self.line.notices.take();
        notices.dedup();
        Outcome {
            exit,
            stdout: self.line.stdout.take(),
            stderr: self.line.stderr.take(),
            notices,
        }
    }

    pub fn take_awaited(&self) -> Option<Progress> {
        self.line.awaited.take()
    }

    /// Hands control to whoever runs the cluster, once.
    pub async fn pause(&self, awaited: Progress) {
        self.line.awaited.set(Some(awaited));
        let mut resumed = false;
        std::future::poll_fn(|_| {
            if std::mem::replace(&mut resumed, true) {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
        .await;
    }

    pub async fn sleep(&self, span: Duration) {
        let end = self.now() + span;
        while self.now() < end {
            self.pause(Progress::Until(end)).await;
        }
    }

    /// Asks again after every change in the cluster. False if the deadline comes first.
    pub async fn poll(&self, deadline: Option<Time>, is_over: &mut dyn FnMut() -> bool) -> bool {
        while !is_over() {
            if deadline.is_some_and(|deadline| deadline <= self.now()) {
                return false;
            }
            self.pause(Progress::AnyChange { deadline }).await;
        }
        true
    }

    /// For a watch that began at `since`. False if the watch is over: at its deadline, or without one once the cluster rests.
    pub async fn await_change(&self, since: Time, deadline: Option<Time>) -> bool {
        self.line.is_watching.set(true);
        self.pause(match deadline {
            Some(_) => Progress::AnyChange { deadline },
            None => Progress::AnyChangeOrRest { since },
        })
        .await;
        self.line.is_watching.replace(false) && deadline.is_none_or(|end| self.now() < end)
    }

    /// False if no watch was waiting.
    pub fn end_watch(&self) -> bool {
        self.line.is_watching.replace(false)
    }

    /// From now on, only the filters of the present pipeline run.
    pub fn interrupt(&self) {
        self.line.is_interrupted.set(true);
    }

    pub fn is_interrupted(&self) -> bool {
        self.line.is_interrupted.get()
    }

    pub fn changes_to(&self, kind: Kind, since: Version) -> ApiResult<Vec<Commit>> {
        let connection = self.connection.borrow();
        let changes = connection.watch(since)?;
        Ok(changes
            .filter(|it| it.object.kind == kind)
            .cloned()
            .collect())
    }

    /// Reads an object and watches it from there. It is None while it does not exist.
    pub async fn watch(
        &self,
        key: &Key,
        deadline: Option<Time>,
        is_over: &mut dyn FnMut(Option<&Object>) -> bool,
    ) -> bool {
        let read = || self.peek(|client| client.get(key).ok());
        let mut latest = read();
        let mut version = self.version();
        let mut catch_up = || {
            match self.last_change_to(key, version) {
                Ok(Some(commit)) if commit.kind == ChangeKind::Deleted => latest = None,
                Ok(Some(commit)) => latest = Some(commit.object),
                Ok(None) => {}
                Err(_) => latest = read(),
            }
            version = self.version();
            is_over(latest.as_ref())
        };
        self.poll(deadline, &mut catch_up).await
    }

    fn last_change_to(&self, key: &Key, since: Version) -> ApiResult<Option<Commit>> {
        let is_about_it =
            |commit: &&Commit| commit.object.kind == key.kind && commit.object.key() == *key;
        Ok(self
            .connection
            .borrow()
            .watch(since)?
            .rfind(is_about_it)
            .cloned())
    }
}
