//! The API's refusals, in the real server's words.

use std::fmt;

use crate::object::Key;
use crate::trace::Note;

pub type ApiResult<T> = Result<T, Box<ApiError>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    BadRequest,
    Forbidden,
    NotFound,
    AlreadyExists,
    Conflict,
    /// A watch asked for changes that the server no longer has.
    Expired,
    Invalid,
    TooManyRequests,
    InternalError,
    /// The server gave none.
    Unknown,
}

/// What a client may act on, where the reason alone does not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CauseType {
    NamespaceTerminating,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldError {
    pub path: String,
    pub detail: String,
}

impl fmt::Display for FieldError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.path, self.detail)
    }
}

#[derive(Clone, Debug)]
pub struct ApiError {
    pub reason: Reason,
    pub message: String,
    /// The object that is invalid; none if the request itself is.
    pub subject: Option<Key>,
    pub causes: Vec<FieldError>,
    pub cause_type: Option<CauseType>,
    /// kubereel's own advice, by the path of the field that it concerns.
    pub hints: Vec<(String, Note)>,
}

impl ApiError {
    pub fn new(reason: Reason, message: String) -> Box<Self> {
        Box::new(Self {
            reason,
            message,
            subject: None,
            causes: Vec::new(),
            cause_type: None,
            hints: Vec::new(),
        })
    }

    pub fn not_found(key: &Key) -> Box<Self> {
        Self::new(Reason::NotFound, format!("{} not found", named(key)))
    }

    pub fn no_such_resource() -> Box<Self> {
        Self::new(
            Reason::NotFound,
            "the server could not find the requested resource".into(),
        )
    }

    pub fn already_exists(key: &Key, terminating: bool) -> Box<Self> {
        let prefix = if terminating {
            "object is being deleted: "
        } else {
            ""
        };
        Self::new(
            Reason::AlreadyExists,
            format!("{prefix}{} already exists", named(key)),
        )
    }

    pub fn conflict(key: &Key, why: &str) -> Box<Self> {
        Self::new(
            Reason::Conflict,
            format!("Operation cannot be fulfilled on {}: {why}", named(key)),
        )
    }

    pub fn forbidden(key: &Key, why: &str) -> Box<Self> {
        let subject = if key.name.is_empty() {
            key.kind.resource()
        } else {
            named(key)
        };
        Self::new(Reason::Forbidden, format!("{subject} is forbidden: {why}"))
    }

    pub fn namespace_terminating(key: &Key) -> Box<Self> {
        let why = format!(
            "unable to create new content in namespace {} because it is being terminated",
            key.namespace
        );
        let mut error = Self::forbidden(key, &why);
        error.cause_type = Some(CauseType::NamespaceTerminating);
        error
    }

    pub fn invalid(key: &Key, causes: Vec<FieldError>) -> Box<Self> {
        let listed = causes
            .iter()
            .map(FieldError::to_string)
            .collect::<Vec<_>>()
            .join(", ");
        let listed = if causes.len() > 1 {
            format!("[{listed}]")
        } else {
            listed
        };
        let message = format!(
            "{} \"{}\" is invalid: {listed}",
            key.kind.in_group(key.kind.name()),
            key.name
        );
        Box::new(Self {
            subject: Some(key.clone()),
            causes,
            ..*Self::new(Reason::Invalid, message)
        })
    }

    pub fn invalid_field(key: &Key, path: &str, detail: String) -> Box<Self> {
        Self::invalid(
            key,
            vec![FieldError {
                path: path.into(),
                detail,
            }],
        )
    }

    /// Says which field to underline.
    pub fn about(mut self: Box<Self>, path: &str) -> Box<Self> {
        self.hints
            .push((path.into(), Note::Refused(self.message.as_str().into())));
        self
    }

    pub fn is_namespace_terminating(&self) -> bool {
        self.cause_type == Some(CauseType::NamespaceTerminating)
    }

    pub fn code(&self) -> u16 {
        match self.reason {
            Reason::BadRequest => 400,
            Reason::Forbidden => 403,
            Reason::NotFound => 404,
            Reason::AlreadyExists | Reason::Conflict => 409,
            Reason::Expired => 410,
            Reason::Invalid => 422,
            Reason::TooManyRequests => 429,
            Reason::InternalError | Reason::Unknown => 500,
        }
    }
}

fn named(key: &Key) -> String {
    format!("{} \"{}\"", key.kind.resource(), key.name)
}

impl fmt::Display for ApiError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}
