//! How many of the Pods that a rule is about are on each node, kept up to date as Pods come and go.

use std::rc::Rc;

use crate::base::{SortedSet, Text, Value};
use crate::object::{Collection, Kind, Pod, Selector};

/// A term of an affinity, or a spread constraint, as one Pod holds it.
pub struct PodRule {
    pub spec: Value,
    holder: Pod,
    selector: Selector,
}

impl PodRule {
    pub fn new(spec: &Value, holder: &Pod) -> Self {
        Self {
            spec: spec.clone(),
            holder: holder.clone(),
            selector: Selector::from_spec(&spec["labelSelector"]),
        }
    }

    /// Whether another Pod's rule is about the same Pods.
    pub fn is(&self, spec: &Value, holder: &Pod) -> bool {
        let mut keys = spec["matchLabelKeys"]
            .strings()
            .chain(spec["mismatchLabelKeys"].strings());
        self.spec == *spec
            && self.holder.namespace() == holder.namespace()
            && keys.all(|key| self.holder.labels()[key] == holder.labels()[key])
    }

    pub fn namespaces(&self, cache: &Collection) -> SortedSet<Text> {
        let (by_label, listed) = (&self.spec["namespaceSelector"], &self.spec["namespaces"]);
        let mut names: SortedSet<Text> = listed.items().iter().map(Value::text).collect();
        if by_label.exists() {
            let selected = cache.select(Kind::NAMESPACE, "", &Selector::from_spec(by_label));
            names.extend(selected.into_iter().map(|namespace| namespace.key().name));
        } else if listed.is_null() {
            names.insert(self.holder.key().namespace);
        }
        names
    }

    pub fn is_about(&self, pod: &Pod, namespaces: &SortedSet<Text>) -> bool {
        let agrees = |key: &str| {
            self.holder
                .labels()
                .get(key)
                .map(|own| *own == pod.labels()[key])
        };
        self.selector.matches(pod.labels())
            && self.spec["labelSelector"].exists()
            && namespaces.contains(pod.namespace())
            && self.spec["matchLabelKeys"]
                .strings()
                .all(|key| agrees(key) != Some(false))
            && self.spec["mismatchLabelKeys"]
                .strings()
                .all(|key| agrees(key) != Some(true))
    }
}

/// Counts by a node's slot.
#[derive(Clone, Default)]
pub struct PerNode(Vec<i32>);

impl PerNode {
    pub fn add(&mut self, slot: usize, change: i32) {
        if self.0.len() <= slot {
            self.0.resize(slot + 1, 0);
        }
        self.0[slot] += change;
    }

    pub fn at(&self, slot: usize) -> i64 {
        self.0.get(slot).copied().unwrap_or(0).into()
    }
}

pub struct Matches {
    pub rule: PodRule,
    pub namespaces: SortedSet<Text>,
    pub counts: Rc<PerNode>,
}

impl Matches {
    pub fn count(&mut self, pod: &Pod, slot: usize, change: i32) {
        // Spreading does not count a Pod that is on its way out.
        let is_left_out = self.rule.spec["maxSkew"].exists() && pod.is_terminating();
        if self.rule.is_about(pod, &self.namespaces) && !is_left_out {
            Rc::make_mut(&mut self.counts).add(slot, change);
        }
    }
}

/// The placed Pods that hold one required anti-affinity term.
pub struct Holders {
    pub rule: PodRule,
    pub counts: PerNode,
    pub total: i32,
}
