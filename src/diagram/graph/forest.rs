//! Which objects are drawn at a moment, and under which other each one stands.

use super::Lens;
use super::layout::MOST_STACKED;
use super::sample::Sample;
use crate::base::{SortedMap, SortedSet, Text};
use crate::diagram::Reel;
use crate::diagram::scenery::is_in_the_picture;
use crate::object::{Key, Kind, Object, OwnerRef};
use crate::trace::{ChangeId, ChangeKind, Trace, What};

/// A Pod that its owner no longer needs stays in the picture for so many messages.
const LINGERING: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Live,
    /// Deleted in this step, or still named as an owner.
    Ghost,
}

pub struct Member {
    pub id: Text,
    pub look: Look,
    /// Its owners among the members, each with `blockOwnerDeletion`.
    pub owners: Vec<(usize, bool)>,
    /// It was created with an owner, and has none now.
    pub is_orphan: bool,
    /// How many of its owner's Pods were left out of the forest. One of those in it says.
    pub unseen: usize,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

pub enum Look {
    Stored(Object, Presence),
    /// An owner that a reference names, and that never was where the reference points.
    Phantom {
        kind: Text,
        name: Text,
        is_elsewhere: bool,
        /// A snapshot does not hold it, which does not mean that it is gone.
        is_unknown: bool,
    },
}

impl Member {
    pub fn object(&self) -> Option<&Object> {
        match &self.look {
            Look::Stored(object, _) => Some(object),
            Look::Phantom { .. } => None,
        }
    }

    pub fn live(&self) -> Option<&Object> {
        self.object()
            .filter(|_| matches!(self.look, Look::Stored(_, Presence::Live)))
    }
}

pub struct Forest<'a> {
    pub trace: &'a Trace,
    /// The moment, as the number of changes so far.
    pub changes: usize,
    pub members: Vec<Member>,
    /// The roots that are drawn, in order, and how many are not.
    pub trees: Vec<usize>,
    pub folded_trees: usize,
    /// The members that are never folded away: those in focus or found, and those above them.
    pub kept: SortedSet<usize>,
    pub is_crowded: bool,
    by_id: SortedMap<Text, usize>,
    by_key: SortedMap<Key, usize>,
}

impl<'a> Forest<'a> {
    pub fn at(reel: &'a Reel, position: usize, lens: &Lens) -> Self {
        let (trace, changes) = (&reel.played.trace, reel.changes_at(position));
        let mut forest = Self {
            trace,
            changes,
            members: Vec::new(),
            trees: Vec::new(),
            folded_trees: 0,
            kept: SortedSet::new(),
            is_crowded: false,
            by_id: SortedMap::new(),
            by_key: SortedMap::new(),
        };
        let mut wanted = lens.found_pods(trace, changes);
        wanted.extend(reel.subject(reel.messages[position]));
        wanted.extend(lens.selected.clone());
        let (sample, deferred) = Sample::at(trace, changes, &wanted, lens);
        forest.grow(reel, position, &sample);

        let mut unread = vec![0; forest.members.len()];
        for waiting in &deferred {
            if let Some(member) = forest.member(&waiting.beside) {
                unread[member] += waiting.pods.count(changes).min(MOST_STACKED);
            }
        }
        forest.choose_trees(lens, &wanted, &unread);
        let mut rest = Sample::default();
        for waiting in &deferred {
            let root = forest
                .member(&waiting.beside)
                .map(|member| forest.root_of(member));
            if root.is_some_and(|root| forest.trees.contains(&root)) {
                rest.add_pods(
                    trace,
                    waiting.pods,
                    changes,
                    &[],
                    lens.more_of(waiting.owner),
                );
            }
        }
        rest.put_in_order();
        forest.grow(reel, position, &rest);
        forest
    }

    fn grow(&mut self, reel: &Reel, position: usize, sample: &Sample) {
        let played = &reel.played;
        let trace = &played.trace;
        let changes = reel.changes_at(position);
        let step_start = played.steps[reel.step_of(reel.messages[position])]
            .entries
            .start;
        let mut added = Vec::new();
        for &birth in &sample.births {
            let born = &trace.changes[birth];
            let latest = trace.latest_of(birth, changes);
            let is_gone = latest.kind == ChangeKind::Deleted;
            let is_outlived = || {
                let owner = latest
                    .object
                    .controller()
                    .and_then(|owner| trace.version_at(&owner.uid(), changes));
                born.object.kind == Kind::POD
                    && latest.entry < reel.messages[position.saturating_sub(LINGERING)].entry
                    && owner.is_some_and(|it| {
                        it.kind != ChangeKind::Deleted && !it.object.is_terminating()
                    })
            };
            if is_gone && (latest.entry < step_start || is_outlived())
                || !is_in_the_picture(played, birth, &latest.object)
                || !reel.shows(&latest.object)
            {
                continue;
            }
            // A name that was used again shows only its latest object.
            if is_gone && trace.latest_named(&born.object.key(), changes) != Some(birth) {
                continue;
            }
            let presence = if is_gone {
                Presence::Ghost
            } else {
                Presence::Live
            };
            added.push((
                self.add(
                    latest.object.uid(),
                    Look::Stored(latest.object.clone(), presence),
                ),
                birth,
            ));
        }
        for &(dependent, _) in &added {
            self.link(dependent, trace, changes);
        }
        for (dependent, birth) in added {
            let member = &mut self.members[dependent];
            let owner = member.owners.first().map(|(owner, _)| *owner);
            member.unseen = sample
                .unseen
                .iter()
                .find(|(first, _)| *first == birth)
                .map_or(0, |(_, count)| *count);
            member.is_orphan =
                owner.is_none() && trace.changes[birth].object.owners().next().is_some();
            if member.parent.is_none() {
                let parent = owner
                    .or_else(|| self.claim_of(dependent))
                    .or_else(|| self.origin_of(trace, birth));
                self.adopt(dependent, parent);
            }
        }
    }

    pub fn member(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub fn root_of(&self, mut member: usize) -> usize {
        while let Some(parent) = self.members[member].parent {
            member = parent;
        }
        member
    }

    pub fn unseen_among(&self, members: &[usize]) -> usize {
        members
            .iter()
            .map(|member| self.members[*member].unseen)
            .sum()
    }

    pub fn named(&self, key: &Key) -> Option<usize> {
        self.by_key.get(key).copied()
    }

    /// The claim that a volume is, or was, bound to.
    pub fn claim_of(&self, member: usize) -> Option<usize> {
        let volume = self.members[member]
            .object()
            .filter(|object| object.kind == Kind::VOLUME)?;
        self.by_id
            .get(volume.at("spec.claimRef.uid").str())
            .copied()
    }

    fn add(&mut self, id: Text, look: Look) -> usize {
        *self.by_id.entry(id.clone()).or_insert_with(|| {
            if let Look::Stored(object, _) = &look {
                self.by_key
                    .entry(object.key())
                    .or_insert(self.members.len());
            }
            self.members.push(Member {
                id,
                look,
                owners: Vec::new(),
                is_orphan: false,
                unseen: 0,
                parent: None,
                children: Vec::new(),
            });
            self.members.len() - 1
        })
    }

    fn link(&mut self, dependent: usize, trace: &Trace, changes: usize) {
        let Some(object) = self.members[dependent].object().cloned() else {
            return;
        };
        let link = |reference: OwnerRef<'_>| {
            let is_named = |key: Key| {
                reference.names_kind(key.kind) && key == object.sibling(key.kind, reference.name())
            };
            let found = trace.version_at(&reference.uid(), changes);
            let owner = match found.filter(|found| is_named(found.object.key())) {
                Some(found) => {
                    let presence = if found.kind == ChangeKind::Deleted {
                        Presence::Ghost
                    } else {
                        Presence::Live
                    };
                    self.add(
                        reference.uid(),
                        Look::Stored(found.object.clone(), presence),
                    )
                }
                None => {
                    let is_elsewhere =
                        found.is_some_and(|found| found.object.namespace() != object.namespace());
                    let look = Look::Phantom {
                        kind: reference.kind_name().into(),
                        name: reference.name().into(),
                        is_elsewhere,
                        is_unknown: trace.snapshot.unknown_owners.contains(&reference.uid()),
                    };
                    self.add(
                        format!("{}/{}", object.namespace(), reference.uid()).into(),
                        look,
                    )
                }
            };
            (owner, reference.blocks_deletion())
        };
        self.members[dependent].owners = object.owners().map(link).collect();
    }

    /// An object with no owner stays where it came from: under the owner that it had, or the one whose reconcile made it.
    fn origin_of(&self, trace: &Trace, birth: ChangeId) -> Option<usize> {
        let born = &trace.changes[birth];
        let former = born
            .object
            .owners()
            .find_map(|owner| self.by_id.get(&owner.uid()).copied());
        let is_going = |owner: &usize| {
            self.members[*owner]
                .live()
                .is_none_or(Object::is_terminating)
        };
        former.filter(is_going).or_else(|| {
            trace
                .causes(born.entry)
                .take(2)
                .find_map(|entry| match &trace.entries[entry].what {
                    What::Reconcile { key, .. } if born.object.kind == Kind::CLAIM => {
                        self.named(key)
                    }
                    // A later instance of the same name has nothing to do with it.
                    What::Reconcile { key, .. } if key.kind.is_custom() => self
                        .by_id
                        .get(&trace.changes[trace.latest_named(key, birth)?].object.uid())
                        .copied(),
                    _ => None,
                })
        })
    }

    /// Ownership may have cycles; what stands under what may not.
    fn adopt(&mut self, child: usize, parent: Option<usize>) {
        let Some(parent) = parent else { return };
        let could_close_a_cycle = parent == child || !self.members[child].children.is_empty();
        if !could_close_a_cycle
            || std::iter::successors(Some(parent), |above| self.members[*above].parent)
                .all(|above| above != child)
        {
            self.members[child].parent = Some(parent);
            self.members[parent].children.push(child);
        }
    }
}
