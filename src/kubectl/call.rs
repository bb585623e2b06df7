//! One run of kubectl: its flags, its connection, and the failures that it saves for the end.

use std::cell::{Cell, RefCell};
use std::ops::Deref;

use super::failure::{Failure, Fallible, fail, last_words};
use super::flags::{Flags, span_of, truth};
use super::print::Format;
use super::terminal::Terminal;
use crate::apiserver::patch::three_way;
use crate::apiserver::{ApiResult, Client, Patch, Strictness};
use crate::base::time::millis;
use crate::base::{SortedSet, Text, Time};
use crate::object::schema::Shape;
use crate::object::{Key, Kind, Object};
use crate::trace::{Note, Subresource};

/// Roughly a real round trip, in which the controllers get to act on the object before.
const MILLIS_PER_WRITE: u64 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DryRun {
    No,
    Client,
    Server,
}

pub struct Call<'a> {
    terminal: &'a Terminal,
    /// Such as `rollout undo`.
    pub verb: &'static str,
    pub flags: Flags,
    pub stdin: Text,
    pub dry_run: DryRun,
    pub format: Format,
    pub strictness: Strictness,
    pub has_printed: Cell<bool>,
    /// The exit status, unless something fails.
    pub exit: Cell<i32>,
    has_written: Cell<bool>,
    warned: RefCell<SortedSet<String>>,
    failures: RefCell<Vec<Failure>>,
}

impl Deref for Call<'_> {
    type Target = Terminal;

    fn deref(&self) -> &Terminal {
        self.terminal
    }
}

fn dry_run_of(terminal: &Terminal, flags: &Flags) -> Fallible<DryRun> {
    // The real line has a log header, with a time and a process id.
    let deprecated = |what: &str, successor: &str| {
        terminal.complain(&format!(
            "--dry-run{what} and can be replaced with --dry-run={successor}."
        ))
    };
    match flags.get("dry-run").unwrap_or("none") {
        "none" => Ok(DryRun::No),
        "client" => Ok(DryRun::Client),
        "server" => Ok(DryRun::Server),
        "unchanged" => {
            deprecated(" is deprecated", "client");
            Ok(DryRun::Client)
        }
        other => match truth(other) {
            Some(is_dry) => {
                deprecated(
                    &format!("={other} is deprecated (boolean value)"),
                    if is_dry { "client" } else { "none" },
                );
                Ok(if is_dry { DryRun::Client } else { DryRun::No })
            }
            None => fail!(
                "Invalid dry-run value ({other}). Must be \"none\", \"server\", or \"client\"."
            ),
        },
    }
}

fn strictness_of(verb: &str, flags: &Flags) -> Fallible<Strictness> {
    match flags.get("validate") {
        None if !matches!(verb, "apply" | "create" | "edit" | "replace") => Ok(Strictness::Warn),
        None | Some("strict") => Ok(Strictness::Strict),
        Some("warn") => Ok(Strictness::Warn),
        Some("ignore") => Ok(Strictness::Ignore),
        Some(other) => match truth(other) {
            Some(true) => Ok(Strictness::Strict),
            Some(false) => Ok(Strictness::Ignore),
            None => {
                fail!(
                    "invalid - validate option {other:?}; must be one of: strict (or true), warn, ignore (or false)"
                )
            }
        },
    }
}

impl<'a> Call<'a> {
    pub fn new(
        terminal: &'a Terminal,
        verb: &'static str,
        flags: Flags,
        stdin: Text,
    ) -> Fallible<Self> {
        Ok(Self {
            dry_run: match verb {
                "diff" => DryRun::Server,
                _ => dry_run_of(terminal, &flags)?,
            },
            format: Format::of(verb, &flags)?,
            strictness: strictness_of(verb, &flags)?,
            terminal,
            verb,
            flags,
            stdin,
            has_printed: Cell::default(),
            exit: Cell::default(),
            has_written: Cell::default(),
            warned: RefCell::default(),
            failures: RefCell::default(),
        })
    }

    pub fn arguments(&self) -> &[String] {
        &self.flags.arguments
    }

    pub fn given_namespace(&self) -> Option<&str> {
        self.flags
            .get("namespace")
            .filter(|namespace| !namespace.is_empty())
    }

    pub fn namespace(&self) -> &str {
        self.given_namespace().unwrap_or(&self.default_namespace)
    }

    pub fn key(&self, kind: Kind, name: &str) -> Key {
        Key::new(kind, self.namespace(), name)
    }

    /// For the commands in which a timeout of zero means none.
    pub fn deadline(&self) -> Option<Time> {
        self.flags
            .seconds("timeout")
            .filter(|seconds| *seconds > 0.0)
            .and_then(span_of)
            .map(|span| self.now() + span)
    }

    pub fn manager(&self) -> Text {
        match (
            self.flags.get("field-manager"),
            self.verb.split(' ').next().unwrap_or_default(),
        ) {
            (Some(chosen), _) => chosen.into(),
            (None, "apply" | "diff") if !self.flags.is_on("server-side") => {
                "kubectl-client-side-apply".into()
            }
            (None, "apply" | "diff" | "scale" | "cordon" | "uncordon" | "drain") => {
                "kubectl".into()
            }
            _ if self.verb == "rollout undo" => "kubectl".into(),
            (None, verb) => format!("kubectl-{verb}").into(),
        }
    }

    pub fn request<T>(&self, send: impl FnOnce(&mut Client<'_>) -> T) -> T {
        self.with_client(|client| {
            client.manager = Some(self.manager());
            client.dry_run = self.dry_run != DryRun::No;
            client.strictness = self.strictness;
            client.takes_warnings = true;
            let reply = send(client);
            for warning in &client.warnings {
                self.warn(warning);
            }
            reply
        })
    }

    /// A request in the version that the object is written in, which the reply then has too.
    pub fn request_for<T>(&self, object: &Object, send: impl FnOnce(&mut Client<'_>) -> T) -> T {
        self.request(|client| {
            client.api_version = Some(object["apiVersion"].text());
            send(client)
        })
    }

    pub fn get(&self, key: &Key) -> ApiResult<Object> {
        self.request(|client| client.get(key))
    }

    /// Lets time pass between one write and the next.
    pub async fn pace(&self) {
        if self.has_written.replace(true) && self.dry_run == DryRun::No {
            self.sleep(millis(MILLIS_PER_WRITE)).await;
        }
    }

    pub async fn create(&self, object: &Object) -> ApiResult<Object> {
        if self.dry_run == DryRun::Client {
            return Ok(object.clone());
        }
        self.pace().await;
        let mut sent = object.clone();
        if sent.kind.is_namespaced() {
            sent["metadata"].default_to("namespace", self.namespace());
        }
        self.request_for(object, |client| client.create(&sent))
    }

    pub async fn patch(
        &self,
        object: &Object,
        patch: &Patch,
        subresource: Subresource,
    ) -> ApiResult<Object> {
        if self.dry_run == DryRun::Client || self.flags.is_on("local") || self.flags.is_on("list") {
            return Ok(Object {
                kind: object.kind,
                value: patch.apply_to(object)?,
            });
        }
        self.pace().await;
        self.request_for(object, |client| {
            client.patch(&object.key(), patch, subresource)
        })
    }

    /// Sends the difference between two versions.
    pub async fn change(&self, old: &Object, new: &Object) -> ApiResult<Object> {
        self.patch(
            old,
            &Patch::Strategic(three_way(old, new, old, Shape::of(old))),
            Subresource::None,
        )
        .await
    }

    /// Each warning is printed once.
    pub fn warn(&self, warning: &str) {
        if self.warned.borrow_mut().insert(warning.to_owned()) {
            self.complain(&format!("Warning: {warning}"));
        }
    }

    /// kubectl goes on to the next object after a failure, and reports them all at the end.
    pub fn go_on<T>(&self, result: Fallible<T>) -> Option<T> {
        result.map_err(|failure| self.defer(failure)).ok()
    }

    pub fn defer(&self, failure: Failure) {
        self.failures.borrow_mut().push(failure);
    }

    pub fn has_failed(&self) -> bool {
        !self.failures.borrow().is_empty()
    }

    pub fn take_failures(&self) -> Vec<Failure> {
        self.failures.take()
    }

    pub fn misuse(&self, message: &str) -> Failure {
        Failure::Client(format!(
            "{message}\nSee 'kubectl {} -h' for help and examples",
            self.verb
        ))
    }
}

/// Prints the failures and gives the exit status.
pub fn conclude(terminal: &Terminal, failures: &[Failure]) -> i32 {
    last_words(failures)
        .iter()
        .for_each(|line| terminal.complain(line));
    for failure in failures {
        match failure {
            Failure::Noted(note) => terminal.notify(note.clone()),
            Failure::Server(error) => {
                let advice = error
                    .hints
                    .iter()
                    .filter(|(_, note)| !matches!(note, Note::Refused(_)));
                advice.for_each(|(_, note)| terminal.notify(note.clone()));
            }
            Failure::Client(_) | Failure::Verbatim(_) => {}
        }
    }
    i32::from(!failures.is_empty())
}
