//! Which objects stood in which relation, and when. A question about any moment then reads no object that it skips.

use super::{Change, ChangeId, ChangeKind, Trace};
use crate::base::{SortedMap, Text};
use crate::object::{Key, Kind, Object, Pod, Uid, condition};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    OfKind(Kind),
    InNamespace(Text),
    OwnedBy(Uid),
    /// The dependents that an owner waits for if it is deleted in the foreground.
    Blocks(Uid),
    OnNode(Text),
    UsesClaim(Key),
    /// The Events of type Warning about an object. No other Event is indexed.
    WarnsOf(Uid),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    /// A Pod that is Ready, or any other object that is not being deleted.
    Fine,
    Unready,
    Ended,
    Terminating,
}

#[derive(Debug)]
struct Member {
    /// The position of the object's versions.
    life: usize,
    during: std::ops::Range<ChangeId>,
}

#[derive(Debug, Default)]
pub struct Relations {
    positions: SortedMap<Relation, usize>,
    groups: Vec<Vec<Member>>,
    lives: Vec<Vec<(ChangeId, Health)>>,
}

fn health_of(object: &Object) -> Health {
    match object.phase() {
        _ if object.is_terminating() => Health::Terminating,
        _ if object.kind != Kind::POD => Health::Fine,
        "Succeeded" | "Failed" => Health::Ended,
        _ if condition::holds(object.status(), "Ready") => Health::Fine,
        _ => Health::Unready,
    }
}

fn relations_of(change: &Change) -> Vec<Relation> {
    let object = &change.object;
    if change.kind == ChangeKind::Deleted {
        return Vec::new();
    } else if object.kind == Kind::EVENT {
        return vec![Relation::WarnsOf(object.at("involvedObject.uid").text())];
    }
    let mut relations = vec![
        Relation::OfKind(object.kind),
        Relation::InNamespace(object.meta()["namespace"].text()),
    ];
    relations.extend(object.owners().map(|owner| Relation::OwnedBy(owner.uid())));
    relations.extend(
        object
            .owners()
            .filter(|owner| owner.blocks_deletion())
            .map(|owner| Relation::Blocks(owner.uid())),
    );
    if object.kind == Kind::POD {
        relations.push(Relation::OnNode(object.spec()["nodeName"].text()));
        relations.extend(Pod::from(object).claims().map(Relation::UsesClaim));
    }
    relations
}

impl Relations {
    fn of(trace: &Trace) -> Self {
        let mut all = Self::default();
        let mut life_of = vec![0; trace.changes.len()];
        // By life, the groups that it is in now, and its place in each.
        let mut joined: Vec<Vec<(usize, usize)>> = Vec::new();
        for (id, change) in trace.changes.iter().enumerate() {
            let object = &change.object;
            if object.kind == Kind::EVENT && object["type"].str() != "Warning" {
                continue;
            }
            // An Event that became a Warning has no life yet.
            let life = change
                .previous
                .map(|it| life_of[it])
                .filter(|life| *life > 0)
                .unwrap_or(all.lives.len() + 1);
            life_of[id] = life;
            all.lives.resize_with(all.lives.len().max(life), Vec::new);
            joined.resize_with(all.lives.len(), Vec::new);
            all.lives[life - 1].push((id, health_of(object)));
            let is_as_before = |before: &Object| {
                before.meta()["ownerReferences"] == object.meta()["ownerReferences"]
                    && before.spec()["nodeName"] == object.spec()["nodeName"]
            };
            if change.kind == ChangeKind::Deleted || !trace.before(change).is_some_and(is_as_before)
            {
                all.regroup(life - 1, id, relations_of(change), &mut joined[life - 1]);
            }
        }
        all
    }

    fn regroup(
        &mut self,
        life: usize,
        now: ChangeId,
        relations: Vec<Relation>,
        joined: &mut Vec<(usize, usize)>,
    ) {
        let mut left = std::mem::take(joined);
        for relation in relations {
            let group = *self.positions.entry(relation).or_insert(self.groups.len());
            self.groups
                .resize_with(self.groups.len().max(group + 1), Vec::new);
            joined.push(match left.iter().position(|(former, _)| *former == group) {
                Some(kept) => left.swap_remove(kept),
                None => {
                    self.groups[group].push(Member {
                        life,
                        during: now..usize::MAX,
                    });
                    (group, self.groups[group].len() - 1)
                }
            });
        }
        left.into_iter()
            .for_each(|(group, place)| self.groups[group][place].during.end = now);
    }
}

impl Trace {
    /// The objects in a relation after the first `changes`, in the order in which they entered it. The index is built
    /// at the first call, so the run must be over.
    pub fn related<'a>(
        &'a self,
        relation: &Relation,
        changes: usize,
    ) -> impl Iterator<Item = (&'a Object, Health)> + Clone + use<'a> {
        let all = self.relations.get_or_init(|| Relations::of(self));
        let members = all
            .positions
            .get(relation)
            .map_or(&[][..], |group| &all.groups[*group]);
        members
            .iter()
            .filter(move |it| it.during.start < changes && changes <= it.during.end)
            .map(move |member| {
                let versions = &all.lives[member.life];
                let (change, health) =
                    versions[versions.partition_point(|(change, _)| *change < changes) - 1];
                (&self.changes[change].object, health)
            })
    }
}
