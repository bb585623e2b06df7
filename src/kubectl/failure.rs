//! Why a command fails, and how kubectl words that.

use crate::apiserver::{ApiError, Reason};
use crate::object::Kind;
use crate::trace::{Gap, Note};

pub type Fallible<T = ()> = Result<T, Failure>;

#[derive(Clone, Debug)]
pub enum Failure {
    Client(String),
    /// Printed with nothing before it.
    Verbatim(String),
    Server(Box<ApiError>),
    /// kubectl would have gone on, so there is a notice and no message.
    Noted(Note),
}

/// Returns from the function with a message of kubectl's own.
macro_rules! fail {
    ($($format:tt)*) => { return Err($crate::kubectl::failure::Failure::Client(format!($($format)*))) };
}

pub(super) use fail;

impl From<Box<ApiError>> for Failure {
    fn from(error: Box<ApiError>) -> Self {
        Self::Server(error)
    }
}

impl From<Gap> for Failure {
    fn from(gap: Gap) -> Self {
        Self::Noted(Note::NotModelled(gap))
    }
}

impl Failure {
    /// The message with nothing before it.
    pub fn bare(&self) -> &str {
        match self {
            Self::Client(message) | Self::Verbatim(message) => message,
            Self::Server(error) => &error.message,
            Self::Noted(_) => "",
        }
    }

    /// As one failure among several.
    fn listed(&self) -> String {
        match self {
            Self::Server(error) if error.reason == Reason::Unknown => {
                format!("Error from server: {error}")
            }
            Self::Server(error) => format!("Error from server ({:?}): {error}", error.reason),
            _ => self.bare().to_owned(),
        }
    }

    fn alone(&self) -> String {
        match self {
            Self::Server(error) if error.reason == Reason::Invalid => invalid(error),
            Self::Client(message) if !message.starts_with("error: ") => format!("error: {message}"),
            _ => self.listed(),
        }
    }
}

/// From a command that decodes its objects into kubectl's own types.
pub fn not_built_in(kind: Kind) -> Failure {
    Failure::Client(format!(
        "no kind {:?} is registered for version {:?} in scheme \"pkg/scheme/scheme.go:28\"",
        kind.name(),
        kind.api_version()
    ))
}

fn invalid(error: &ApiError) -> String {
    let subject = error.subject.as_ref().map_or("request".into(), |key| {
        format!("{} {:?}", key.kind, key.name)
    });
    let mut causes: Vec<String> = error.causes.iter().map(ToString::to_string).collect();
    causes.dedup();
    match causes.as_slice() {
        [] => format!("The {subject} is invalid: {error}"),
        [only] => format!("The {subject} is invalid: {only}"),
        _ => format!("The {subject} is invalid: \n* {}", causes.join("\n* ")),
    }
}

/// What kubectl prints as it exits. A lone failure is worded differently from one in a list.
pub fn last_words(failures: &[Failure]) -> Vec<String> {
    let worded: Vec<&Failure> = failures
        .iter()
        .filter(|failure| !matches!(failure, Failure::Noted(_)))
        .collect();
    match worded.as_slice() {
        [only] => vec![only.alone()],
        several => several.iter().map(|failure| failure.listed()).collect(),
    }
}

/// Several failures in one message: `[first, second]`.
pub fn together(failures: &[Failure]) -> String {
    let listed = failures
        .iter()
        .map(Failure::bare)
        .collect::<Vec<_>>()
        .join(", ");
    if failures.len() > 1 {
        format!("[{listed}]")
    } else {
        listed
    }
}
