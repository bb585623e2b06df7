//! Lists that many objects' rules ask for. Each is made once, so that looking at everything takes linear time.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::scene::Scene;
use crate::base::{SortedMap, Text};
use crate::object::{Kind, Node, Object, Selector, Uid, Volume, node_name_of};
use crate::trace::{Health, Relation};

/// The objects of one relation and kind, by their health.
type Group<'a> = [Vec<&'a Object>; 4];
/// A namespace, a label's key, and its value.
type Label = [Text; 3];

#[derive(Default)]
pub struct Index<'a> {
    groups: RefCell<SortedMap<(Relation, Kind), Rc<Group<'a>>>>,
    /// For each health.
    pods_by_label: [OnceCell<SortedMap<Label, Vec<&'a Object>>>; 4],
    restarted_by_controller: OnceCell<SortedMap<Uid, Vec<&'a Object>>>,
    closed_nodes: OnceCell<Vec<&'a Object>>,
    spare_volumes: OnceCell<Vec<&'a Object>>,
    has_freed_room: OnceCell<bool>,
}

impl<'a> Scene<'a> {
    /// A relation's objects of one kind and health.
    pub fn members(
        self,
        relation: Relation,
        kind: Kind,
        health: Health,
    ) -> impl ExactSizeIterator<Item = &'a Object> + Clone + use<'a> {
        let mut groups = self.index.groups.borrow_mut();
        let group = groups
            .entry((relation.clone(), kind))
            .or_insert_with(|| self.group(relation, kind))
            .clone();
        let health = health as usize;
        (0..group[health].len()).map(move |position| group[health][position])
    }

    fn group(self, relation: Relation, kind: Kind) -> Rc<Group<'a>> {
        let mut group = Group::default();
        for (object, health) in self.related(relation) {
            if object.kind == kind {
                group[health as usize].push(object);
            }
        }
        Rc::new(group)
    }

    /// The Pods of one health, among those that a workload, a budget or a Service selects.
    pub fn selected_by(
        self,
        object: &Object,
        selector: &Selector,
        health: Health,
    ) -> Vec<&'a Object> {
        let by_label =
            self.index.pods_by_label[health as usize].get_or_init(|| self.pods_by_label(health));
        let namespace = object.key().namespace;
        let with_label = |(key, value): (&Text, &Text)| {
            by_label
                .get(&[namespace.clone(), key.clone(), value.clone()])
                .map_or(&[][..], Vec::as_slice)
        };
        let mut pods: Vec<&Object> = match selector
            .required_labels()
            .map(with_label)
            .min_by_key(|pods| pods.len())
        {
            Some(fewest) => fewest.to_vec(),
            None => self.beside(object, Kind::POD, health).collect(),
        };
        pods.retain(|pod| selector.matches(pod.labels()));
        pods
    }

    fn pods_by_label(self, health: Health) -> SortedMap<Label, Vec<&'a Object>> {
        let mut by_label: SortedMap<Label, Vec<&Object>> = SortedMap::new();
        for pod in self.members(Relation::OfKind(Kind::POD), Kind::POD, health) {
            for (key, value) in pod.labels().entries() {
                by_label
                    .entry([pod.key().namespace, key.clone(), value.text()])
                    .or_default()
                    .push(pod);
            }
        }
        by_label
    }

    /// A controller's Pods that are Ready now, and have been restarted.
    pub fn restarted_pods(self, controller: &Object) -> &'a [&'a Object] {
        let by_controller = self.index.restarted_by_controller.get_or_init(|| {
            let mut by_controller: SortedMap<Uid, Vec<&Object>> = SortedMap::new();
            for pod in self.members(Relation::Restarted, Kind::POD, Health::Fine) {
                let owner = pod
                    .controller()
                    .map(|owner| owner.uid())
                    .unwrap_or_default();
                by_controller.entry(owner).or_default().push(pod);
            }
            by_controller
        });
        by_controller
            .get(&controller.uid())
            .map_or(&[], Vec::as_slice)
    }

    /// Those that are cordoned or tainted.
    pub fn closed_nodes(self) -> &'a [&'a Object] {
        let is_closed = |node: &&Object| {
            Node::of(node).is_some_and(|node| node.is_cordoned() || !node.taints().is_empty())
        };
        self.index
            .closed_nodes
            .get_or_init(|| self.all(Kind::NODE).filter(is_closed).collect())
    }

    /// Those that an unbound claim could still get.
    pub fn spare_volumes(self) -> &'a [&'a Object] {
        let is_spare = |volume: &&Object| {
            let claim = Volume::of(volume).and_then(|volume| self.get(&volume.claim()?));
            volume.phase() != "Bound" || claim.is_some_and(|claim| claim.phase() != "Bound")
        };
        self.index
            .spare_volumes
            .get_or_init(|| self.all(Kind::VOLUME).filter(is_spare).collect())
    }

    /// Whether a Pod that had a node in the snapshot is gone by now.
    pub fn has_freed_room(self) -> bool {
        *self.index.has_freed_room.get_or_init(|| {
            let mut loaded = self
                .trace
                .related(&Relation::OfKind(Kind::POD), self.trace.snapshot.loaded.end);
            loaded.any(|(pod, _)| {
                !node_name_of(pod).is_empty() && self.with_uid(&pod.uid()).is_none()
            })
        })
    }
}
