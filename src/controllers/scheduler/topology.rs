//! Rules about other Pods: affinity, anti-affinity and topology spread. A domain is the nodes that share a label's value.

use super::filters::Rejection;
use super::nodes::{Node, Nodes};
use crate::base::{SortedMap, Value};
use crate::object::{Collection, Key, Kind, Pod, Selector};

pub const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
pub const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub fn minds_other_pods(pod: &Pod) -> bool {
    [
        "affinity.podAffinity",
        "affinity.podAntiAffinity",
        "topologySpreadConstraints",
    ]
    .iter()
    .any(|path| pod.spec().at(path).exists())
}

/// How many Pods that a rule is about are in each domain.
struct Census<'a> {
    key: &'a str,
    counts: SortedMap<&'a str, i64>,
}

impl<'a> Census<'a> {
    fn take(
        key: &'a str,
        nodes: impl Iterator<Item = Node<'a>>,
        is_counted: impl Fn(&Pod) -> bool,
    ) -> Self {
        let mut counts = SortedMap::new();
        for (node, domain) in nodes.filter_map(|node| Some((node, node.label(key)?))) {
            *counts.entry(domain).or_default() +=
                node.pods().filter(|pod| is_counted(pod)).count() as i64;
        }
        Self { key, counts }
    }

    /// None for a node that lacks the label.
    fn around(&self, node: Node<'_>) -> Option<i64> {
        node.label(self.key)
            .map(|domain| self.counts.get(domain).copied().unwrap_or(0))
    }
}

#[derive(Default)]
pub struct Topology<'a> {
    /// With the most that a domain may hold before this Pod joins it.
    spread: Vec<(Census<'a>, i64)>,
    attracting: Vec<Census<'a>>,
    /// The first Pod of a group that wants to be together may go anywhere.
    founds_its_group: bool,
    repelling: Vec<Census<'a>>,
    /// The domains, by key and value, from which other Pods' rules bar this one.
    barred: Vec<(&'a str, &'a str)>,
    /// With the weight of each Pod found, negative for those to avoid.
    preferences: Vec<(Census<'a>, i64)>,
}

/// Which Pods a rule that `holder` carries is about.
fn subject_of<'a>(
    cache: &'a Collection,
    rule: &'a Value,
    holder: &'a Pod,
) -> impl Fn(&Pod) -> bool + use<'a> {
    let (selector, namespaces) = (
        Selector::from_spec(&rule["labelSelector"]),
        Selector::from_spec(&rule["namespaceSelector"]),
    );
    let is_in_scope = move |name: &str| match (
        rule["namespaceSelector"].exists(),
        rule["namespaces"].exists(),
    ) {
        (false, false) => name == holder.namespace(),
        _ if rule["namespaces"].contains(name) => true,
        (by_label, _) => {
            by_label
                && cache
                    .get(&Key::new(Kind::NAMESPACE, "", name))
                    .is_some_and(|it| namespaces.matches(it.labels()))
        }
    };
    move |pod| {
        let agrees = |key: &str| {
            holder
                .labels()
                .get(key)
                .map(|own| *own == pod.labels()[key])
        };
        rule["labelSelector"].exists()
            && selector.matches(pod.labels())
            && is_in_scope(pod.namespace())
            && rule["matchLabelKeys"]
                .strings()
                .all(|key| agrees(key) != Some(false))
            && rule["mismatchLabelKeys"]
                .strings()
                .all(|key| agrees(key) != Some(true))
    }
}

impl<'a> Topology<'a> {
    pub fn of(cache: &'a Collection, nodes: &'a Nodes, pod: &'a Pod) -> Self {
        let mut topology = Self::default();
        let census = |rule: &'a Value| {
            Census::take(
                rule["topologyKey"].str(),
                nodes.iter(),
                subject_of(cache, rule, pod),
            )
        };
        let (affinity, anti_affinity) = (
            pod.spec().at("affinity.podAffinity"),
            pod.spec().at("affinity.podAntiAffinity"),
        );
        topology.attracting = affinity[REQUIRED].items().iter().map(census).collect();
        topology.founds_its_group = affinity[REQUIRED]
            .items()
            .iter()
            .all(|rule| subject_of(cache, rule, pod)(pod))
            && topology
                .attracting
                .iter()
                .all(|census| census.counts.values().all(|count| *count == 0));
        topology.repelling = anti_affinity[REQUIRED].items().iter().map(census).collect();
        for (rules, sign) in [(affinity, 1), (anti_affinity, -1)] {
            let weighted = |rule: &'a Value| {
                (
                    census(&rule["podAffinityTerm"]),
                    sign * rule["weight"].int(),
                )
            };
            topology
                .preferences
                .extend(rules[PREFERRED].items().iter().map(weighted));
        }
        for (node, other) in nodes.repelling_pods() {
            let rules = other.spec().at("affinity.podAntiAffinity")[REQUIRED]
                .items()
                .iter();
            let keys = rules
                .filter(|rule| subject_of(cache, rule, other)(pod))
                .map(|rule| rule["topologyKey"].str());
            topology
                .barred
                .extend(keys.filter_map(|key| Some((key, node.label(key)?))));
        }
        for rule in pod.spec()["topologySpreadConstraints"].items() {
            topology.add_spread(rule, nodes, pod, subject_of(cache, rule, pod));
        }
        topology
    }

    fn add_spread(
        &mut self,
        rule: &'a Value,
        nodes: &'a Nodes,
        pod: &Pod,
        is_subject: impl Fn(&Pod) -> bool,
    ) {
        let counts = |node: &Node<'_>| {
            (rule["nodeAffinityPolicy"].str() == "Ignore" || pod.selects(node.object))
                && (rule["nodeTaintsPolicy"].str() != "Honor" || !pod.is_repelled_by(node.object))
        };
        let census = Census::take(
            rule["topologyKey"].str(),
            nodes.iter().filter(counts),
            |it| is_subject(it) && !it.is_terminating(),
        );
        if rule["whenUnsatisfiable"].str() == "ScheduleAnyway" {
            return self.preferences.push((census, -100));
        }
        let has_enough_domains = census.counts.len() as i64 >= rule["minDomains"].int();
        let emptiest = census
            .counts
            .values()
            .min()
            .copied()
            .filter(|_| has_enough_domains)
            .unwrap_or(0);
        self.spread.push((
            census,
            emptiest + rule["maxSkew"].int() - i64::from(is_subject(pod)),
        ));
    }

    /// Whether neither spreading nor another Pod's rule has a say.
    pub fn is_free(&self) -> bool {
        self.spread.is_empty() && self.preferences.is_empty() && self.barred.is_empty()
    }

    pub fn rejection(&self, node: Node<'_>) -> Option<Rejection> {
        for (census, most) in &self.spread {
            match census.around(node) {
                None => {
                    return Some(Rejection::lasting(
                        "node(s) didn't match pod topology spread constraints (missing required label)",
                    ));
                }
                Some(count) if count > *most => {
                    return Some(Rejection::by_other_pods(
                        "node(s) didn't match pod topology spread constraints",
                    ));
                }
                Some(_) => {}
            }
        }
        if !self.attracting.iter().all(|census| {
            census
                .around(node)
                .is_some_and(|count| count > 0 || self.founds_its_group)
        }) {
            Some(Rejection::lasting(
                "node(s) didn't match pod affinity rules",
            ))
        } else if self
            .repelling
            .iter()
            .any(|census| census.around(node) > Some(0))
        {
            Some(Rejection::by_other_pods(
                "node(s) didn't match pod anti-affinity rules",
            ))
        } else {
            let is_barred = self
                .barred
                .iter()
                .any(|(key, domain)| node.label(key) == Some(domain));
            is_barred.then(|| {
                Rejection::by_other_pods("node(s) didn't satisfy existing pods anti-affinity rules")
            })
        }
    }

    pub fn preference(&self, node: Node<'_>) -> i64 {
        self.preferences
            .iter()
            .map(|(census, weight)| weight * census.around(node).unwrap_or(0))
            .sum()
    }
}
