//! Which objects are drawn at a moment, and under which other each one stands.

use super::sample::Sample;
use crate::base::{SortedMap, Text};
use crate::diagram::Reel;
use crate::diagram::story::is_own_storage;
use crate::object::{Key, Kind, Object, OwnerRef, Uid};
use crate::trace::{Actor, ChangeId, ChangeKind, Trace, What};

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
    /// How many of its crowd were left out of the cast. One member of each crowd says.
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

pub struct Cast {
    pub members: Vec<Member>,
    by_id: SortedMap<Text, usize>,
    by_key: SortedMap<Key, usize>,
}

/// Definitions, what every namespace has, Endpoints, and the volumes of claims that a controller made.
fn is_scenery(trace: &Trace, object: &Object, creator: Actor) -> bool {
    object.kind == Kind::DEFINITION && !object.is_terminating()
        || matches!(
            creator,
            Actor::ServiceAccount | Actor::RootCertificate | Actor::Endpoints
        )
        || creator == Actor::Provisioner
            && !is_own_storage(trace, object)
            && (object.phase() != "Released"
                || object.spec()["persistentVolumeReclaimPolicy"].str() == "Delete")
}

/// What a snapshot holds of the things that a cluster of kubereel's own has from the start, or draws elsewhere.
fn is_backdrop(object: &Object) -> bool {
    match object.kind {
        _ if object.is_terminating() => false,
        Kind::NAMESPACE | Kind::NODE | Kind::ENDPOINTS | Kind::STORAGE_CLASS => true,
        Kind::SERVICE_ACCOUNT => object.name() == "default",
        Kind::CONFIG_MAP => object.name() == "kube-root-ca.crt",
        Kind::VOLUME => object.phase() == "Bound",
        _ => false,
    }
}

impl Cast {
    pub fn at(reel: &Reel, position: usize, focus: Option<&Uid>) -> Self {
        let mut cast = Self {
            members: Vec::new(),
            by_id: SortedMap::new(),
            by_key: SortedMap::new(),
        };
        let Some(message) = reel.messages.get(position) else {
            return cast;
        };
        let (played, changes) = (&reel.played, reel.changes_at(position));
        let (trace, step_start) = (
            &played.trace,
            played.steps[reel.step_of(*message)].entries.start,
        );
        let sample = Sample::at(trace, changes, focus);
        let mut births = sample.births;
        births.retain(|birth| {
            let born = &trace.changes[*birth];
            let is_shown = born.entry >= played.start()
                || born.object.kind == Kind::LEASE
                || trace.snapshot.loaded.contains(birth)
                    && !is_backdrop(&trace.latest_of(*birth, changes).object);
            // A name that was used again shows only its latest object.
            is_shown && trace.latest_named(&born.object.key(), changes) == Some(*birth)
        });
        births.retain(|birth| {
            let born = &trace.changes[*birth];
            let latest = trace.latest_of(*birth, changes);
            let is_gone = latest.kind == ChangeKind::Deleted;
            let is_drawn = !(is_gone && latest.entry < step_start
                || is_scenery(trace, &latest.object, trace.author(born)));
            if is_drawn {
                cast.add(
                    latest.object.uid(),
                    Look::Stored(
                        latest.object.clone(),
                        if is_gone {
                            Presence::Ghost
                        } else {
                            Presence::Live
                        },
                    ),
                );
            }
            is_drawn
        });
        for dependent in 0..births.len() {
            cast.link(dependent, trace, changes);
        }
        for (dependent, birth) in births.into_iter().enumerate() {
            let parent = cast.members[dependent]
                .owners
                .first()
                .map(|(owner, _)| *owner);
            cast.members[dependent].unseen = sample
                .unseen
                .iter()
                .find(|(first, _)| *first == birth)
                .map_or(0, |(_, count)| *count);
            cast.members[dependent].is_orphan =
                parent.is_none() && trace.changes[birth].object.owners().next().is_some();
            cast.adopt(
                dependent,
                parent
                    .or_else(|| cast.claim_of(dependent))
                    .or_else(|| cast.origin_of(trace, birth)),
            );
        }
        cast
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
