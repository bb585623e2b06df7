//! A Service's lines to the Pods that it selects. Which of them get traffic is read from its EndpointSlices.

use super::edges::{Point, downwards, path, sideways};
use super::forest::{Forest, Member};
use super::layout::{Placed, TRAFFIC_GAP};
use super::{Card, Edge, Tie, Tone};
use crate::base::{Language, SortedSet, Text};
use crate::diagram::shape::Rect;
use crate::explain::tr;
use crate::object::{Kind, Object, Selector, Service};
use crate::trace::{Relation, ready_endpoints};

/// A namespace, and the labels that are wanted in it.
pub type PodSelector = (Text, Selector);

pub fn selector_of(member: &Member) -> Option<PodSelector> {
    let service = Service::of(member.object()?).filter(Service::selects_pods)?;
    Some((service.namespace().into(), service.selector()))
}

/// The Pods that have been placed, each with the position of its card.
pub fn selected<'a>(
    forest: &'a Forest<'_>,
    placed: &'a Placed,
    (namespace, selector): &'a PodSelector,
) -> impl Iterator<Item = (usize, &'a Object)> {
    placed.card_of.iter().filter_map(move |(member, card)| {
        let pod = forest.members[*member]
            .live()
            .filter(|it| it.kind == Kind::POD)?;
        (*pod.namespace() == **namespace && selector.matches(pod.labels())).then_some((*card, pod))
    })
}

/// The UIDs of a Service's ready endpoints. None while it has no slice, as in a snapshot that lacks them.
fn ready_of<'a>(forest: &Forest<'a>, service: &Object) -> Option<Vec<&'a str>> {
    let mut ready = None;
    for (slice, _) in forest
        .trace
        .related(&Relation::OwnedBy(service.uid()), forest.changes)
    {
        if slice.kind == Kind::ENDPOINT_SLICE {
            ready
                .get_or_insert_with(Vec::new)
                .extend(ready_endpoints(slice, service));
        }
    }
    ready
}

pub fn badge(forest: &Forest<'_>, object: &Object, l: Language) -> Option<(String, Tone)> {
    Service::of(object).filter(|service| service.selects_pods() && !service.is_terminating())?;
    Some(match ready_of(forest, object)?.len() {
        0 => (tr!(l, "✕ none serving", "✕ 无人服务"), Tone::Busy),
        count => (tr!(l, "{count} serving", "{count} 个在服务"), Tone::Plain),
    })
}

fn route(service: Rect, pod: &Card) -> String {
    let (at, top): (Rect, Point) = (pod.at, (service.x + service.width / 2.0, service.y));
    if service.y < at.y + at.height {
        sideways(service, at)
    } else if pod.is_stacked {
        // Up the right of the stack, since its owner's line is on the left.
        let (right, middle) = (at.x + at.width, at.y + at.height / 2.0);
        let foot = (
            right + 7.0,
            (service.y - TRAFFIC_GAP + 6.0).max(middle + 6.0),
        );
        path(
            downwards(top, foot),
            Some([(foot.0, middle + 6.0), (foot.0, middle), (right, middle)]),
        )
    } else {
        path(
            downwards(top, (at.x + at.width / 2.0, at.y + at.height)),
            None,
        )
    }
}

pub fn lines(forest: &Forest<'_>, placed: &Placed) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (&member, &card) in &placed.card_of {
        let (member, card) = (&forest.members[member], &placed.cards[card]);
        let Some((service, selector)) = member.live().zip(selector_of(member)) else {
            continue;
        };
        let pods: Vec<_> = selected(forest, placed, &selector).collect();
        let ready = ready_of(forest, service);
        let drawn: SortedSet<&str> = pods
            .iter()
            .map(|(pod, _)| &*placed.cards[*pod].id)
            .collect();
        let serving: Vec<&&str> = ready
            .iter()
            .flatten()
            .filter(|uid| drawn.contains(*uid))
            .collect();
        for (pod, _) in pods {
            let pod = &placed.cards[pod];
            let tie = if serving.contains(&&&*pod.id) {
                Tie::Serves
            } else {
                Tie::Selects
            };
            edges.push(Edge::new(
                format!("{}~{}", card.id, pod.id),
                tie,
                route(card.at, pod),
                pod.revision,
            ));
        }
        if ready.is_some_and(|ready| ready.is_empty()) {
            let (left, middle) = (card.at.x, card.at.y + card.at.height / 2.0);
            let (from, to) = if member.parent.is_none() && left >= 44.0 {
                ((left - 40.0, middle), (left, middle))
            } else {
                ((left + 14.0, card.at.y - 26.0), (left + 14.0, card.at.y))
            };
            edges.push(Edge::new(
                format!("{}~", card.id),
                Tie::Fails,
                path([from, from, to, to], None),
                None,
            ));
        }
    }
    edges
}
