//! Picks the chains of a search that are worth telling: each once, from its top.

use std::mem::{Discriminant, discriminant};

use super::Cause;
use super::search::{Search, Standing};
use crate::base::SortedMap;
use crate::object::{Kind, Uid};

#[derive(Clone, Copy)]
pub struct Top {
    pub position: usize,
    /// How many siblings are in the same trouble.
    pub folded: usize,
}

/// The objects of one kind under one controller that stand alike.
type Siblings = (Uid, Kind, Standing);
/// Which kind of cause a chain ends in, whatever its names and numbers.
type RootCause = Option<Discriminant<Cause>>;

/// Those that are stuck come first.
pub fn tops(search: &Search<'_>) -> Vec<Top> {
    let visits = &search.visits;
    let mut is_below = vec![false; visits.len()];
    for next in visits.iter().filter_map(|visit| visit.next) {
        is_below[next] = true;
    }
    let mut is_walked = vec![false; visits.len()];
    let mut is_quoted = vec![false; visits.len()];
    // For each kind of root that is told of some siblings, the top that tells it.
    let mut told: SortedMap<Siblings, Vec<(RootCause, usize)>> = SortedMap::new();
    let mut tops: Vec<Top> = Vec::new();
    for position in (0..visits.len()).filter(|position| !is_below[*position]) {
        let root = root_cause(search, position);
        let known = siblings_of(search, position).and_then(|siblings| told.get(&siblings));
        if let Some((_, teller)) =
            known.and_then(|known| known.iter().find(|(cause, _)| *cause == root))
        {
            // A chain from further up has its own count, such as "0 of 3 Pods Ready".
            if siblings_of(search, tops[*teller].position) == siblings_of(search, position) {
                tops[*teller].folded += 1;
            }
            continue;
        }
        for member in search.path_from(position) {
            if std::mem::replace(&mut is_walked[member], true) {
                break;
            }
            if let Some(siblings) = siblings_of(search, member) {
                told.entry(siblings).or_default().push((root, tops.len()));
            }
            for quoted in quoted_by(search, member) {
                is_quoted[quoted] = true;
            }
        }
        tops.push(Top {
            position,
            folded: 0,
        });
    }
    tops.retain(|top| !is_quoted[top.position]);
    let mut sorted: Vec<Top> = Vec::new();
    for standing in [Standing::Stuck, Standing::Undated, Standing::UnderWay] {
        sorted.extend(
            tops.iter()
                .filter(|top| visits[top.position].standing == standing),
        );
    }
    sorted
}

fn siblings_of(search: &Search<'_>, position: usize) -> Option<Siblings> {
    let visit = &search.visits[position];
    Some((
        visit.object.controller()?.uid(),
        visit.object.kind,
        visit.standing,
    ))
}

fn root_cause(search: &Search<'_>, position: usize) -> RootCause {
    let root = &search.visits[search.visits[position].root];
    root.finding
        .links
        .iter()
        .rfind(|link| link.uid.is_some())
        .map(|link| discriminant(&link.cause))
}

/// The other visits whose finding this one repeats, as a Pod's does that of its lost node.
fn quoted_by(search: &Search<'_>, position: usize) -> Vec<usize> {
    let visit = &search.visits[position];
    let mut quoted = Vec::new();
    for link in &visit.finding.links {
        let Some(other) = link.uid.as_ref().and_then(|uid| search.position_of(uid)) else {
            continue;
        };
        let is_the_same = search.visits[other].finding.links.first() == Some(link);
        if other != position && is_the_same && search.visits[other].standing <= visit.standing {
            quoted.push(other);
        }
    }
    quoted
}
