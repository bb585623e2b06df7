//! Making room for a Pod that fits nowhere, at the cost of less important ones.

use std::cmp::Reverse;

use super::filters::Candidate;
use super::nodes::Nodes;
use crate::apiserver::ApiResult;
use crate::base::{Sort, SortedMap, Text};
use crate::object::{Budget, Collection, Key, Pod, condition};
use crate::runtime::Context;
use crate::trace::Why;

const REASON: &str = "PreemptionByScheduler";
/// Once so many nodes would do, the others are not tried.
const ENOUGH_NODES: usize = 100;

pub struct Plan {
    pub node: Text,
    /// The most important first.
    victims: Vec<Pod>,
    /// How many of them a disruption budget would protect.
    violations: usize,
}

/// Why it may not preempt now, in the scheduler's words.
pub fn ineligibility(nodes: &Nodes, pod: &Pod) -> Option<&'static str> {
    let is_leaving_for_it = |other: &Pod| {
        other.is_terminating()
            && other.priority() < pod.priority()
            && condition::find(other.status(), "DisruptionTarget")["reason"].str() == REASON
    };
    if pod.preemption_policy() == "Never" {
        Some("not eligible due to preemptionPolicy=Never.")
    } else if nodes
        .get(pod.nominated_node())
        .is_some_and(|node| node.pods().any(is_leaving_for_it))
    {
        Some("not eligible due to a terminating pod on the nominated node.")
    } else {
        None
    }
}

/// The plan that breaks the fewest budgets, and then costs the least important, the fewest and the youngest Pods.
pub fn best_plan(
    cache: &Collection,
    nodes: &mut Nodes,
    pod: &Pod,
    candidates: &[Text],
) -> Option<Plan> {
    nodes
        .lowest_priority()
        .filter(|lowest| *lowest < pod.priority())?;
    let plans = candidates
        .iter()
        .filter_map(|node| plan_on(cache, nodes, pod, node));
    plans.take(ENOUGH_NODES).min_by_key(|plan| {
        let weight: i64 = plan
            .victims
            .iter()
            .map(|victim| victim.priority() + (1 << 31))
            .sum();
        let first = &plan.victims[0];
        (
            plan.violations,
            first.priority(),
            weight,
            plan.victims.len(),
            Reverse(first.started()),
        )
    })
}

/// Takes every less important Pod off the node, and puts back as many as still leave room.
fn plan_on(cache: &Collection, nodes: &mut Nodes, pod: &Pod, node: &Text) -> Option<Plan> {
    let fits = |nodes: &Nodes| {
        let (candidate, node) = (Candidate::new(cache, nodes, pod), nodes.get(node));
        candidate
            .ok()
            .zip(node)
            .is_some_and(|(candidate, node)| candidate.rejection(node).is_none())
    };
    let lesser = nodes
        .get(node)?
        .pods()
        .filter(|other| other.priority() < pod.priority());
    // The scheduler keeps a Pod as it was placed, and its start is told later.
    let mut lesser: Vec<Pod> = lesser
        .map(|other| {
            cache
                .get(&other.key())
                .and_then(Pod::of)
                .unwrap_or_else(|| other.clone())
        })
        .collect();
    let importance = |pod: &Pod| {
        (
            Reverse(pod.priority()),
            pod.started().unwrap_or_default(),
            pod.key(),
        )
    };
    lesser.order_by_key(importance);
    for other in &lesser {
        nodes.release(&other.key());
    }
    let is_possible = fits(nodes);
    let mut spent = SortedMap::new();
    let mut ranked: Vec<(bool, &Pod)> = lesser
        .iter()
        .map(|other| (is_protected(cache, other, &mut spent), other))
        .collect();
    ranked.order_by_key(|(is_protected, _)| !is_protected);
    let mut plan = Plan {
        node: node.clone(),
        victims: Vec::new(),
        violations: 0,
    };
    for (is_protected, other) in ranked {
        nodes.place(other, node);
        if is_possible && !fits(nodes) {
            nodes.release(&other.key());
            plan.victims.push(other.clone());
            plan.violations += usize::from(is_protected);
        }
    }
    for victim in &plan.victims {
        nodes.place(victim, node);
    }
    plan.victims.order_by_key(importance);
    (!plan.victims.is_empty()).then_some(plan)
}

/// `spent` counts the Pods before it against each budget.
fn is_protected(cache: &Collection, pod: &Pod, spent: &mut SortedMap<Key, i64>) -> bool {
    let mut is_protected = false;
    for budget in Budget::covering(cache, pod) {
        let count = spent.entry(budget.key()).or_default();
        *count += 1;
        is_protected |= *count > budget.disruptions_allowed();
    }
    is_protected
}

pub fn carry_out(cx: &mut Context<'_>, pod: &Pod, plan: &Plan) -> ApiResult<()> {
    cx.decide(Why::Preempts {
        node: plan.node.clone(),
        victims: plan.victims.len() as i64,
        priority: pod.priority(),
        highest: plan.victims[0].priority(),
    });
    for victim in &plan.victims {
        let message = "default-scheduler: preempting to accommodate a higher priority pod";
        let mut status = victim.status().clone();
        condition::set(
            &mut status,
            condition::new("DisruptionTarget", "True", REASON, message, cx.now),
        );
        Context::unless_gone(cx.patch_status(victim, status))?;
        Context::unless_gone(cx.delete(victim))?;
        cx.report(
            victim,
            "Preempted",
            format!("Preempted by pod {} on node {}", pod.uid(), plan.node),
        );
    }
    Ok(())
}
