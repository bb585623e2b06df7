//! The three patch types, and the patch that client-side apply computes.

mod json;
mod strategic;
mod three_way;

pub use three_way::three_way;

use super::decode::{Misfit, Problem, go_type};
use super::error::FieldError;
use super::write::Unreadable;
use super::{ApiError, ApiResult, Reason};
use crate::base::Value;
use crate::object::Object;
use crate::object::schema::Shape;

#[derive(Clone, Debug)]
pub enum Patch {
    Json(Value),
    Merge(Value),
    Strategic(Value),
}

impl Patch {
    pub fn apply_to(&self, object: &Object) -> ApiResult<Value> {
        let misread = |body: &Value, wanted: &str| {
            let found = if body.is_map() {
                "object"
            } else if body.is_list() {
                "array"
            } else {
                "string"
            };
            let stage = if matches!(self, Self::Strategic(_)) {
                ""
            } else {
                "error decoding patch: "
            };
            ApiError::new(
                Reason::BadRequest,
                format!("{stage}json: cannot unmarshal {found} into Go value of type {wanted}"),
            )
        };
        match self {
            Self::Json(body) if !body.is_list() => Err(misread(body, "[]handlers.jsonPatchOp")),
            Self::Merge(body) | Self::Strategic(body) if !body.is_map() => {
                Err(misread(body, "map[string]interface {}"))
            }
            Self::Json(operations) => json::apply(object, operations).ok_or_else(|| {
                ApiError::new(
                    Reason::Invalid,
                    "the server rejected our request due to an error in our request".into(),
                )
            }),
            Self::Merge(body) => Ok(json::merge(object, body)),
            Self::Strategic(body) => strategic::apply(object, body, Shape::of(object))
                .map_err(|message| ApiError::new(Reason::Unknown, message)),
        }
    }

    /// The server's words for a patch whose result cannot be decoded.
    pub(super) fn refusal(&self, patched: &Object, unreadable: Unreadable) -> Box<ApiError> {
        let (shown, why) = match self {
            Self::Strategic(body) if unreadable.has_unknown_fields() => {
                (as_go_prints(body), unreadable.detail())
            }
            Self::Strategic(body) => (as_go_prints(body), as_converter_words_it(&unreadable.0[0])),
            _ => (patched.to_json(), unreadable.detail()),
        };
        let cause = FieldError {
            path: "patch".into(),
            detail: format!("Invalid value: {shown:?}: {why}"),
        };
        let mut error = ApiError::new(Reason::Invalid, format!(" \"\" is invalid: {cause}"));
        error.causes.push(cause);
        unreadable.explain(error)
    }
}

/// The result of a strategic patch is read by a converter of its own, and not by the JSON decoder.
fn as_converter_words_it(misfit: &Misfit) -> String {
    let Problem::WrongType { found, wanted } = &misfit.problem else {
        return misfit.message.clone();
    };
    match (wanted, found) {
        (Shape::String | Shape::Time, Value::Int(_) | Value::Float(_)) => {
            "cannot convert int64 to string".into()
        }
        (Shape::List(_) | Shape::Bytes, _) => "cannot restore slice from map".into(),
        _ => format!("unrecognized type: {}", go_type(*wanted)),
    }
}

/// Go's `%v`, in which the server quotes a patch.
pub fn as_go_prints(value: &Value) -> String {
    match value {
        Value::Null => "<nil>".into(),
        Value::List(items) => format!(
            "[{}]",
            items.iter().map(as_go_prints).collect::<Vec<_>>().join(" ")
        ),
        Value::Map(entries) => {
            format!(
                "map[{}]",
                entries
                    .iter()
                    .map(|(key, value)| format!("{key}:{}", as_go_prints(value)))
                    .collect::<Vec<_>>()
                    .join(" ")
            )
        }
        other => other.plain(),
    }
}
