//! Node selectors, as Pods and volumes carry them.

use crate::base::{Value, map};
use crate::object::{Object, Selector};

/// A term with nothing in it matches no node.
pub fn term_matches(term: &Value, node: &Object) -> bool {
    let (labels, fields) = (&term["matchExpressions"], &term["matchFields"]);
    !(labels.is_empty() && fields.is_empty())
        && Selector::from_expressions(labels).matches(node.labels())
        && Selector::from_expressions(fields).matches(&map! { "metadata.name" => node.name() })
}

/// Whether any of the selector's terms matches, or there is no selector.
pub fn node_matches(selector: &Value, node: &Object) -> bool {
    selector.is_null() || selector["nodeSelectorTerms"].items().iter().any(|term| term_matches(term, node))
}
