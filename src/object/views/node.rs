//! A node's marks, and the selectors by which Pods and volumes choose nodes.

use super::view;
use crate::base::{Value, map};
use crate::object::{Kind, Object, Selector, condition};

view! {
    Node: Object for NODE {
        taints: &[Value] = spec.taints,
        is_cordoned: bool = spec.unschedulable,
        allocatable: &Value = status.allocatable,
    }
}

impl Node {
    /// `True`, `False`, `Unknown`, or nothing for a node that has never reported.
    pub fn readiness(&self) -> &str {
        condition::find(self.status(), "Ready")["status"].str()
    }

    pub fn is_down(&self) -> bool {
        matches!(self.readiness(), "False" | "Unknown")
    }
}

pub const OUT_OF_SERVICE: &str = "node.kubernetes.io/out-of-service";

pub fn is_cordoned(node: &Object) -> bool {
    Node::of(node).is_some_and(|node| node.is_cordoned())
}

/// `unreachable:NoExecute`, short enough for a picture.
pub fn taint_in_brief(taint: &Value) -> String {
    format!(
        "{}:{}",
        taint["key"].str().trim_start_matches("node.kubernetes.io/"),
        taint["effect"].str()
    )
}

/// A term with nothing in it matches no node.
pub fn term_matches(term: &Value, node: &Object) -> bool {
    let (labels, fields) = (&term["matchExpressions"], &term["matchFields"]);
    !(labels.is_empty() && fields.is_empty())
        && Selector::from_expressions(labels).matches(node.labels())
        && Selector::from_expressions(fields).matches(&map! { "metadata.name" => node.name() })
}

/// Whether any of the selector's terms matches, or there is no selector.
pub fn node_matches(selector: &Value, node: &Object) -> bool {
    selector.is_null()
        || selector["nodeSelectorTerms"]
            .items()
            .iter()
            .any(|term| term_matches(term, node))
}
