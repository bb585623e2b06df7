//! What happens outside the API: how images behave, what runs on the nodes, and which nodes and Pods are in trouble.

use std::rc::Rc;

use super::kubelet::{ImageStore, Worker};
use super::{Behaviour, Image};
use crate::base::{SortedMap, SortedSet, Table, Text, Time};
use crate::object::configuration::{Lack, Reference};
use crate::object::{Collection, Key, Kind, Pod, Quantity, Uid};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KubeletMode {
    /// Container by container.
    #[default]
    Full,
    /// It looks only at a Pod's images.
    Simple,
}

impl KubeletMode {
    pub const NAMED: [(&str, Self); 2] = [("full", Self::Full), ("simple", Self::Simple)];
}

pub type Images = SortedMap<Text, Rc<Image>>;

/// What is true on the nodes, whatever the API says.
pub struct Machines {
    pub kubelet: KubeletMode,
    pub images: Images,
    /// For an image that is not named: where it is restarted, and where it is not.
    defaults: [Rc<Image>; 2],
    /// When each sent its last heartbeat.
    pub stopped_nodes: SortedMap<Text, Time>,
    pub unready_pods: SortedSet<Uid>,
    /// The Pods of a snapshot, as it had them. Each stays so until it is deleted, or gets an image or what it waits for.
    pub found_pods: SortedMap<Uid, Pod>,
    pub found_pods_waiting_for: SortedMap<Key, Vec<Pod>>,
    /// The ConfigMaps and Secrets that a snapshot names and lacks. They exist, with whatever key is asked of them.
    pub unseen_configuration: SortedSet<Key>,
    /// The CPU that each workload's Pods use together.
    pub loads: SortedMap<Key, Quantity>,
    pub(super) workers: Table<Uid, Box<Worker>>,
    pub(super) image_stores: Table<Text, ImageStore>,
    addresses_given: usize,
}

impl Machines {
    pub fn new(kubelet: KubeletMode, images: Images) -> Self {
        Self {
            kubelet,
            images,
            defaults: [Behaviour::Runs, Behaviour::Succeeds].map(|word| Rc::new(word.into())),
            stopped_nodes: SortedMap::new(),
            unready_pods: SortedSet::new(),
            found_pods: SortedMap::new(),
            found_pods_waiting_for: SortedMap::new(),
            unseen_configuration: SortedSet::new(),
            loads: SortedMap::new(),
            workers: Table::default(),
            image_stores: Table::default(),
            addresses_given: 0,
        }
    }

    /// `lasts` says whether the container is restarted however it ends.
    pub fn image(&self, name: &str, lasts: bool) -> Rc<Image> {
        declared_image(&self.images, name)
            .unwrap_or(&self.defaults[usize::from(!lasts)])
            .clone()
    }

    /// Its kubelet looks at the Pod anew at its next turn.
    pub fn ask_for_sync(&mut self, pod: &Uid) {
        if let Some(worker) = self.workers.get_mut(pod) {
            worker.ask_for_sync();
        }
    }

    /// Whether any Pod is on its way to Ready or to its end.
    pub fn has_pod_under_way(&self, objects: &Collection, since: Time) -> bool {
        let is_under_way = |pod: Pod| {
            self.workers
                .get(&pod.uid())
                .is_some_and(|worker| worker.is_under_way(&pod, objects, self, since))
        };
        !self.workers.is_empty()
            && objects
                .list(Kind::POD, "")
                .filter_map(Pod::of)
                .any(is_under_way)
    }

    pub(super) fn new_address(&mut self) -> Text {
        let host = self.addresses_given % 60_000;
        self.addresses_given += 1;
        format!("10.244.{}.{}", host / 250, host % 250 + 2).into()
    }

    pub(super) fn lack_of<'a>(
        &self,
        objects: &Collection,
        pod: &Pod,
        reference: &Reference<'a>,
    ) -> Option<(Key, Lack<'a>)> {
        let key = pod.sibling(reference.kind, reference.name);
        let found = objects.get(&key);
        if found.is_none() && self.unseen_configuration.contains(&key) {
            return None;
        }
        reference.lack_in(found).map(|lack| (key, lack))
    }
}

/// `nginx` and `nginx:latest` are one image.
pub fn declared_image<'a>(images: &'a Images, name: &str) -> Option<&'a Rc<Image>> {
    if images.is_empty() {
        return None;
    }
    let other_spelling = || match name.strip_suffix(":latest") {
        Some(bare) => images.get(bare),
        None => images.get(&*format!("{name}:latest")),
    };
    images.get(name).or_else(other_spelling)
}
