//! A ReplicaSet's active Pods, counted.

use super::ranking::Standing;
use crate::base::time::seconds;
use crate::base::{SortedMap, Table, Text, Time, Value, map};
use crate::controllers::pod_index::PodIndex;
use crate::controllers::positive;
use crate::object::{Key, Pod, ReplicaSet};

pub struct Counted {
    pub pod: Pod,
    pub standing: Standing,
    is_fully_labelled: bool,
}

#[derive(Default)]
pub struct ActivePods {
    pub pods: Table<Key, Counted>,
    pub per_node: SortedMap<Text, i64>,
    fully_labelled: i64,
    ready: i64,
}

impl PodIndex for ActivePods {
    type Owner = ReplicaSet;

    fn basis(set: &ReplicaSet) -> Value {
        set.spec().clone().with("replicas", Value::Null)
    }

    fn add(&mut self, set: &ReplicaSet, pod: Pod) {
        let mut wanted = set.template_labels().entries().iter();
        let is_fully_labelled = wanted.all(|(key, value)| pod.labels()[&**key] == *value);
        let counted = Counted {
            standing: Standing::of(&pod),
            is_fully_labelled,
            pod,
        };
        self.count(&counted, 1);
        if let Some(replaced) = self.pods.insert(counted.pod.key(), counted) {
            self.count(&replaced, -1);
        }
    }

    fn remove(&mut self, _: &ReplicaSet, pod: &Key) {
        if let Some(removed) = self.pods.swap_remove(pod) {
            self.count(&removed, -1);
        }
    }
}

impl ActivePods {
    fn count(&mut self, counted: &Counted, sign: i64) {
        self.fully_labelled += sign * i64::from(counted.is_fully_labelled);
        self.ready += sign * i64::from(counted.standing.is_ready);
        *self
            .per_node
            .entry(counted.standing.node.clone())
            .or_default() += sign;
    }

    /// When each Ready Pod has been so for `minReadySeconds`.
    pub fn availabilities(&self, set: &ReplicaSet) -> impl Iterator<Item = Time> {
        let wait = seconds(set.min_ready_seconds());
        self.pods
            .values()
            .filter_map(move |counted| Some(counted.standing.ready_since? + wait))
    }

    pub fn status(&self, set: &ReplicaSet, now: Time) -> Value {
        let available = match set.min_ready_seconds() {
            0 => self.ready,
            _ => self.availabilities(set).filter(|at| *at <= now).count() as i64,
        };
        map! {
            "observedGeneration" => set.generation(),
            "replicas" => self.pods.len(),
            "fullyLabeledReplicas" => positive(self.fully_labelled),
            "readyReplicas" => positive(self.ready),
            "availableReplicas" => positive(available),
            "conditions" => set.conditions(),
        }
    }
}
