//! Field selectors, which can ask for only a few fields of each kind.

use crate::object::{Kind, Object};

pub struct Term<'a> {
    path: &'a str,
    value: &'a str,
    negated: bool,
}

impl Term<'_> {
    pub fn holds_for(&self, object: &Object) -> bool {
        let field = object.at(match self.path {
            "source" => "source.component",
            "status.successful" => "status.succeeded",
            path => path,
        });
        let absent = match self.path {
            "spec.unschedulable" | "spec.hostNetwork" => "false",
            "status.replicas" | "status.successful" => "0",
            _ => "",
        };
        let equal = if field.is_null() {
            absent == self.value
        } else {
            field.plain() == self.value
        };
        equal != self.negated
    }
}

fn selectable_fields(kind: Kind) -> &'static str {
    match kind {
        Kind::POD => {
            "spec.nodeName spec.restartPolicy spec.schedulerName spec.serviceAccountName spec.hostNetwork \
             status.phase status.podIP status.nominatedNodeName"
        }
        Kind::EVENT => {
            "involvedObject.kind involvedObject.namespace involvedObject.name involvedObject.uid \
             involvedObject.apiVersion involvedObject.resourceVersion involvedObject.fieldPath \
             reason reportingComponent source type"
        }
        Kind::JOB => "status.successful",
        Kind::SECRET => "type",
        Kind::SERVICE => "spec.clusterIP spec.type",
        Kind::NAMESPACE => "status.phase",
        Kind::NODE => "spec.unschedulable",
        Kind::REPLICATION_CONTROLLER => "status.replicas",
        _ => "",
    }
}

pub fn parse(kind: Kind, text: &str) -> Result<Vec<Term<'_>>, String> {
    let mut terms = Vec::new();
    for term in text.split(',').filter(|term| !term.is_empty()) {
        let (left, right) = term
            .split_once('=')
            .ok_or_else(|| format!("invalid selector: '{text}'; can't understand '{term}'"))?;
        let (path, special) = (left.trim_end_matches('!'), selectable_fields(kind));
        if !special
            .split_whitespace()
            .chain(["metadata.name", "metadata.namespace"])
            .any(|known| known == path)
        {
            return Err(if kind == Kind::JOB {
                format!("field label {path:?} not supported for Job")
            } else if special.is_empty() && !kind.is_custom() {
                format!(
                    "{path:?} is not a known field selector: only \"metadata.name\", \"metadata.namespace\""
                )
            } else {
                format!("field label not supported: {path}")
            });
        }
        terms.push(Term {
            path,
            value: right.strip_prefix('=').unwrap_or(right),
            negated: left.ends_with('!'),
        });
    }
    Ok(terms)
}
