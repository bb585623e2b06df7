//! What the programs on one command line share: the cluster, the files, the output and the means to wait.

use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use super::{Files, Outcome, Progress, SharedApi};
use crate::base::Time;
use crate::object::Collection;
use crate::trace::{EntryId, Limit, Note, Notice};

/// Placing a notice reads its file again, and nobody reads more of them than this.
pub const MAX_NOTICES: usize = 40;
/// For each of the two streams.
const MAX_OUTPUT_BYTES: usize = 8 << 20;

pub struct Terminal {
    pub api: SharedApi,
    pub files: Rc<Files>,
    pub cause: EntryId,
    /// While set, files are read as they are, so that one cannot substitute itself without end.
    pub is_filling_in: Cell<bool>,
    stdout: RefCell<String>,
    stderr: RefCell<String>,
    notices: RefCell<Vec<Notice>>,
    awaited: Cell<Option<Progress>>,
}

impl Terminal {
    pub fn new(api: SharedApi, files: Rc<Files>, cause: EntryId) -> Self {
        Self {
            api,
            files,
            cause,
            is_filling_in: Cell::default(),
            stdout: RefCell::default(),
            stderr: RefCell::default(),
            notices: RefCell::default(),
            awaited: Cell::default(),
        }
    }

    pub fn now(&self) -> Time {
        self.api.borrow().now
    }

    pub fn stdout(&self) -> RefMut<'_, String> {
        self.stdout.borrow_mut()
    }

    pub fn stderr(&self) -> RefMut<'_, String> {
        self.stderr.borrow_mut()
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

    pub fn complain(&self, line: &str) {
        self.write(&mut self.stderr(), &format!("{line}\n"));
    }

    pub fn takes_notices(&self) -> bool {
        self.notices.borrow().len() < MAX_NOTICES
    }

    pub fn notify(&self, notice: impl Into<Notice>) {
        if self.takes_notices() {
            self.notices.borrow_mut().push(notice.into());
        }
    }

    pub fn close(&self, exit: i32) -> Outcome {
        let mut notices = self.notices.take();
        notices.dedup();
        Outcome {
            exit,
            stdout: self.stdout.take(),
            stderr: self.stderr.take(),
            notices,
        }
    }

    pub fn take_awaited(&self) -> Option<Progress> {
        self.awaited.take()
    }

    /// Hands control to whoever runs the cluster, once.
    pub async fn pause(&self, awaited: Progress) {
        self.awaited.set(Some(awaited));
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

    /// Looks at the store after every change, like a watch. False if the deadline comes first.
    pub async fn watch(
        &self,
        deadline: Option<Time>,
        is_over: &mut dyn FnMut(&Collection) -> bool,
    ) -> bool {
        loop {
            if is_over(self.api.borrow().store()) {
                return true;
            }
            if deadline.is_some_and(|deadline| deadline <= self.now()) {
                return false;
            }
            self.pause(Progress::AnyChange { deadline }).await;
        }
    }
}
