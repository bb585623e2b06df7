//! What is derived from the log, so that a question about any moment reads only the objects in its answer.

mod group;
mod relation;

use std::cell::OnceCell;

pub use group::Group;
pub use relation::{Health, Relation};

use super::{Change, ChangeId, ChangeKind, Trace};
use crate::base::{SortedMap, Table};
use crate::object::{Key, Kind, Object, Uid};

#[derive(Debug, Default)]
pub(super) struct Index {
    /// The changes of each object. Its position in this table is its number.
    pub versions: Table<Uid, Vec<ChangeId>>,
    /// The creations of each name, which can be used again after a deletion.
    pub creations: SortedMap<Key, Vec<ChangeId>>,
    /// Only pictures and the diagnosis read this, so a run that nobody looks at never starts it.
    relations: OnceCell<Relations>,
}

impl Index {
    /// Takes in the last of the changes, and links it to the object's previous one.
    pub fn record(&mut self, changes: &mut [Change]) {
        let id = changes.len() - 1;
        let change = &mut changes[id];
        if change.kind == ChangeKind::Added && change.object.kind != Kind::EVENT {
            self.creations
                .entry(change.object.key())
                .or_default()
                .push(id);
        }
        let entry = self.versions.entry(change.object.uid());
        let number = entry.index();
        let versions = entry.or_default();
        change.previous = versions.last().copied();
        versions.push(id);
        if let Some(relations) = self.relations.get_mut() {
            relations.record(changes, id, number);
        }
    }
}

#[derive(Debug, Default)]
struct Relations {
    positions: SortedMap<Relation, usize>,
    groups: Vec<Group>,
    /// By object number: the groups that it is in now, and its place in each.
    memberships: Vec<Vec<(usize, usize)>>,
    /// By change.
    health: Vec<Health>,
    has_pod_owners: bool,
}

impl Relations {
    fn record(&mut self, changes: &[Change], id: ChangeId, number: usize) {
        let change = &changes[id];
        self.health.push(Health::of(&change.object));
        if number == self.memberships.len() {
            self.memberships.push(Vec::new());
        }
        if change.kind == ChangeKind::Deleted {
            self.regroup(number, id, Vec::new());
        } else if change
            .previous
            .is_none_or(|previous| Relation::may_differ(&changes[previous].object, &change.object))
        {
            self.has_pod_owners |= change
                .object
                .owners()
                .any(|owner| owner.kind_name() == "Pod");
            self.regroup(number, id, Relation::all_of(&change.object));
        }
    }

    fn regroup(&mut self, number: usize, now: ChangeId, relations: Vec<Relation>) {
        let mut former = std::mem::take(&mut self.memberships[number]);
        let mut memberships = Vec::with_capacity(relations.len());
        for relation in relations {
            let group = *self.positions.entry(relation).or_insert(self.groups.len());
            if group == self.groups.len() {
                self.groups.push(Group::default());
            }
            match former.iter().position(|(known, _)| *known == group) {
                Some(kept) => memberships.push(former.swap_remove(kept)),
                None => memberships.push((group, self.groups[group].join(number, now))),
            }
        }
        for (group, place) in former {
            self.groups[group].leave(place, now);
        }
        self.memberships[number] = memberships;
    }
}

impl Trace {
    /// From now on, relations are indexed as each change is recorded. Otherwise the first question about them has to
    /// go through the whole log, which is too long a task for a page.
    pub fn index_relations(&self) {
        self.relations();
    }

    fn relations(&self) -> &Relations {
        self.index.relations.get_or_init(|| {
            let mut relations = Relations::default();
            for (id, change) in self.changes.iter().enumerate() {
                if let Some(number) = self
                    .index
                    .versions
                    .get_index_of(change.object.meta()["uid"].str())
                {
                    relations.record(&self.changes, id, number);
                }
            }
            relations
        })
    }

    /// The objects that ever stood in a relation.
    pub fn group(&self, relation: &Relation) -> &Group {
        static EMPTY: Group = Group::new();
        let relations = self.relations();
        relations
            .positions
            .get(relation)
            .map_or(&EMPTY, |group| &relations.groups[*group])
    }

    /// The same for every relation, in order.
    pub fn groups(&self) -> impl Iterator<Item = (&Relation, &Group)> {
        let relations = self.relations();
        relations
            .positions
            .iter()
            .map(|(relation, group)| (relation, &relations.groups[*group]))
    }

    /// The change that created one of a group's objects.
    pub fn creation_of(&self, number: usize) -> ChangeId {
        self.index.versions[number][0]
    }

    /// Whether a Pod has ever been named as an owner.
    pub fn has_pod_owners(&self) -> bool {
        self.relations().has_pod_owners
    }

    /// The objects in a relation after the first `changes`, in the order in which they entered it.
    pub fn related<'a>(
        &'a self,
        relation: &Relation,
        changes: usize,
    ) -> impl Iterator<Item = (&'a Object, Health)> + Clone + use<'a> {
        let health = &self.relations().health;
        self.group(relation).present(changes).map(move |number| {
            let versions = &self.index.versions[number];
            let latest = versions[versions.partition_point(|change| *change < changes) - 1];
            (&self.changes[latest].object, health[latest])
        })
    }
}
