//! Which trees are drawn when there are too many: those that the reader asks for, and those in trouble, come first.

use super::forest::Forest;
use super::layout::MOST_CARDS;
use crate::base::{Sort, Text};
use crate::object::{Kind, Object, Pod, Uid, Workload};
use crate::trace::Trace;

const MOST_FOUND: usize = 40;
/// With no more trees than this, each keeps its place whatever becomes of it.
const FEW_TREES: usize = 8;
/// What each click on "+ N more" adds.
const UNFOLDED_AT_ONCE: usize = 50;

/// What the reader has done to the picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lens {
    /// Is drawn, in addition to the object that the message is about.
    pub selected: Option<Uid>,
    /// A part of a name, a kind or a Pod's state. Only the trees that have it are drawn.
    pub search: String,
    /// Once for each click: the id of the card above the fold, or nothing for the fold of the trees.
    pub unfolded: Vec<Text>,
}

impl Lens {
    pub(super) fn more_of(&self, fold: &str) -> usize {
        UNFOLDED_AT_ONCE * self.unfolded.iter().filter(|it| ***it == *fold).count()
    }

    pub fn is_searching(&self) -> bool {
        !self.search.trim().is_empty()
    }

    pub(super) fn finds(&self, object: &Object) -> bool {
        let wanted = self.search.trim().to_ascii_lowercase();
        let has = |text: &str| text.to_ascii_lowercase().contains(&wanted);
        self.is_searching()
            && (has(object.name())
                || object.kind.name().eq_ignore_ascii_case(&wanted)
                || Pod::of(object).is_some_and(|pod| has(&pod.summary())))
    }

    /// The Pods among them might otherwise not be read.
    pub(super) fn found_pods(&self, trace: &Trace, changes: usize) -> Vec<Uid> {
        if !self.is_searching() {
            return Vec::new();
        }
        let pods = trace.related(&crate::trace::Relation::OfKind(Kind::POD), changes);
        pods.filter(|(pod, _)| self.finds(pod))
            .take(MOST_FOUND + self.more_of(""))
            .map(|(pod, _)| pod.uid())
            .collect()
    }
}

fn is_in_trouble(object: &Object) -> bool {
    object.is_terminating()
        || object.phase() == "Pending"
        || object.kind.is_scalable()
            && Workload::of(object).is_some_and(|it| it.ready() < it.replicas())
}

impl Forest<'_> {
    /// `unread` has, by member, how many cards its Pods will take once they are read.
    pub(super) fn choose_trees(&mut self, lens: &Lens, wanted: &[Uid], unread: &[usize]) {
        let count = self.members.len();
        let (mut sizes, mut is_troubled, mut is_found) =
            (vec![0; count], vec![false; count], vec![false; count]);
        let roots: Vec<usize> = (0..count)
            .filter(|it| self.members[*it].parent.is_none())
            .collect();
        let mut found = Vec::new();
        for &root in &roots {
            let mut waiting = vec![root];
            while let Some(member) = waiting.pop() {
                let object = self.members[member].live();
                sizes[root] += 1 + unread[member];
                is_troubled[root] |= roots.len() > FEW_TREES && object.is_some_and(is_in_trouble);
                if object.is_some_and(|object| lens.finds(object)) {
                    is_found[root] = true;
                    found.push(member);
                }
                waiting.extend(&self.members[member].children);
            }
        }
        found.truncate(MOST_FOUND + lens.more_of(""));
        let wanted = wanted.iter().filter_map(|uid| self.member(uid));
        for member in wanted.chain(found).collect::<Vec<_>>() {
            let mut next = Some(member);
            while let Some(member) = next.filter(|member| self.kept.insert(*member)) {
                next = self.members[member].parent;
            }
        }

        self.is_crowded =
            roots.len() > FEW_TREES || self.members.iter().any(|it| it.unseen > 0) || count > 30;
        let mut candidates = roots;
        candidates.retain(|root| is_found[*root] || !lens.is_searching());
        candidates.order_by_key(|root| !is_troubled[*root]);
        let mut room = MOST_CARDS + 4 * lens.more_of("");
        for root in candidates {
            if room > 0 || self.kept.contains(&root) {
                room = room.saturating_sub(sizes[root]);
                self.trees.push(root);
            } else {
                self.folded_trees += 1;
            }
        }
    }
}
