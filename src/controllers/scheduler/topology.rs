//! Rules about other Pods: affinity, anti-affinity and topology spread. A domain is the nodes that share a label's value.

use std::rc::Rc;

use super::filters::Rejection;
use super::nodes::{Domains, NodeInfo, Nodes};
use super::pod_rules::PerNode;
use crate::base::Value;
use crate::object::{Collection, Pod};

pub const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub fn minds_other_pods(pod: &Pod) -> bool {
    pod.pod_affinity().exists()
        || pod.pod_anti_affinity().exists()
        || !pod.spread_constraints().is_empty()
}

/// How many Pods that a rule is about are in each domain.
struct DomainCounts {
    domains: Rc<Domains>,
    /// None for a domain with no node that counts.
    counts: Vec<Option<i64>>,
}

impl DomainCounts {
    fn of<'a>(
        nodes: &Nodes,
        rule: &Value,
        counted: impl Iterator<Item = NodeInfo<'a>>,
        pods: &PerNode,
    ) -> Self {
        let domains = nodes.domains(&rule["topologyKey"].text());
        let mut counts = vec![None; domains.count];
        for node in counted {
            if let Some(domain) = domains.of_slot[node.slot] {
                *counts[domain].get_or_insert(0) += pods.at(node.slot);
            }
        }
        Self { domains, counts }
    }

    /// None for a node that lacks the label.
    fn around(&self, node: NodeInfo<'_>) -> Option<i64> {
        Some(self.counts[self.domains.of_slot[node.slot]?].unwrap_or(0))
    }
}

#[derive(Default)]
pub struct Topology {
    /// With the most that a domain may hold before this Pod joins it.
    spread: Vec<(DomainCounts, i64)>,
    attracting: Vec<DomainCounts>,
    /// The first Pod of a group that wants to be together may go anywhere.
    founds_its_group: bool,
    repelling: Vec<DomainCounts>,
    /// Where the Pods are whose rules bar this one.
    barred: Vec<DomainCounts>,
    /// With the weight of each Pod found, negative for those to avoid.
    preferences: Vec<(DomainCounts, i64)>,
}

impl Topology {
    pub fn of(cache: &Collection, nodes: &Nodes, pod: &Pod) -> Self {
        let mut topology = Self {
            founds_its_group: true,
            ..Self::default()
        };
        let domains = |rule: &Value| {
            DomainCounts::of(
                nodes,
                rule,
                nodes.iter(),
                &nodes.matching(cache, rule, pod).0,
            )
        };
        let (affinity, anti_affinity) = (pod.pod_affinity(), pod.pod_anti_affinity());
        for rule in affinity[REQUIRED].items() {
            let (found, (_, is_own_subject)) = (domains(rule), nodes.matching(cache, rule, pod));
            topology.founds_its_group &=
                is_own_subject && found.counts.iter().flatten().all(|count| *count == 0);
            topology.attracting.push(found);
        }
        topology.repelling = anti_affinity[REQUIRED]
            .items()
            .iter()
            .map(domains)
            .collect();
        for (rules, sign) in [(affinity, 1), (anti_affinity, -1)] {
            for rule in rules[PREFERRED].items() {
                topology.preferences.push((
                    domains(&rule["podAffinityTerm"]),
                    sign * rule["weight"].int(),
                ));
            }
        }
        for holders in &nodes.repelling {
            if holders.rule.is_about(pod, &holders.rule.namespaces(cache)) {
                topology.barred.push(DomainCounts::of(
                    nodes,
                    &holders.rule.spec,
                    nodes.iter(),
                    &holders.counts,
                ));
            }
        }
        for rule in pod.spread_constraints() {
            topology.add_spread(cache, nodes, rule, pod);
        }
        topology
    }

    fn add_spread(&mut self, cache: &Collection, nodes: &Nodes, rule: &Value, pod: &Pod) {
        let minds_labels = rule["nodeAffinityPolicy"].str() != "Ignore" && pod.chooses_nodes();
        let minds_taints = rule["nodeTaintsPolicy"].str() == "Honor";
        let counts = |node: &NodeInfo<'_>| {
            (!minds_labels || pod.selects(node.object))
                && !(minds_taints && pod.is_repelled_by(node.object))
        };
        let (pods, is_own_subject) = nodes.matching(cache, rule, pod);
        let domains = DomainCounts::of(nodes, rule, nodes.iter().filter(counts), &pods);
        if rule["whenUnsatisfiable"].str() == "ScheduleAnyway" {
            return self.preferences.push((domains, -100));
        }
        let counted = || domains.counts.iter().flatten().copied();
        let has_enough_domains = counted().count() as i64 >= rule["minDomains"].int();
        let emptiest = counted().min().filter(|_| has_enough_domains).unwrap_or(0);
        self.spread.push((
            domains,
            emptiest + rule["maxSkew"].int() - i64::from(is_own_subject),
        ));
    }

    pub fn has_preferences(&self) -> bool {
        !self.preferences.is_empty()
    }

    pub fn rejection(&self, node: NodeInfo<'_>) -> Option<Rejection> {
        for (domains, most) in &self.spread {
            match domains.around(node) {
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
        if !self.attracting.iter().all(|domains| {
            domains
                .around(node)
                .is_some_and(|count| count > 0 || self.founds_its_group)
        }) {
            Some(Rejection::lasting(
                "node(s) didn't match pod affinity rules",
            ))
        } else if self
            .repelling
            .iter()
            .any(|domains| domains.around(node) > Some(0))
        {
            Some(Rejection::by_other_pods(
                "node(s) didn't match pod anti-affinity rules",
            ))
        } else {
            let is_barred = self
                .barred
                .iter()
                .any(|domains| domains.around(node) > Some(0));
            is_barred.then(|| {
                Rejection::by_other_pods("node(s) didn't satisfy existing pods anti-affinity rules")
            })
        }
    }

    pub fn preference(&self, node: NodeInfo<'_>) -> i64 {
        self.preferences
            .iter()
            .map(|(domains, weight)| weight * domains.around(node).unwrap_or(0))
            .sum()
    }
}
