//! Which Services a change concerns. A Pod's are looked up, since matching it against each would not scale.

use crate::base::{Sort, SortedMap, SortedSet, Text};
use crate::object::{Key, Kind, Object, Pod, Service};
use crate::runtime::WatchEvent;

type ByValues = SortedMap<Vec<Text>, SortedSet<Key>>;

/// By namespace, then by the keys of a selector, and then by its values.
#[derive(Default)]
pub struct Selectors(SortedMap<Text, SortedMap<Vec<Text>, ByValues>>);

impl Selectors {
    /// Queues a changed Service, and the Services of a Pod whose address, readiness or labels changed.
    pub fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let object = event.object;
        if object.kind == Kind::SERVICE {
            if let Some(alike) = event.old.and_then(|old| self.filed_with(old)) {
                alike.remove(&object.key());
            }
            if let Some(alike) = self.filed_with(object).filter(|_| !event.is_removal()) {
                alike.insert(object.key());
            }
            event.queue(object.key());
        } else if object.kind == Kind::POD && !self.0.is_empty() {
            let outlook = |pod: &Object| {
                let pod = Pod::of(pod)?;
                // Its phase is no news, so a Pod that ends without ever being Ready stays listed.
                (!pod.ip().is_empty())
                    .then(|| (pod.is_ready(), pod.is_terminating(), pod.labels().clone()))
            };
            if event.old.and_then(outlook) != outlook(object).filter(|_| !event.is_removal()) {
                let mut services: Vec<Key> = event
                    .old
                    .into_iter()
                    .chain([object])
                    .flat_map(|pod| self.selecting(pod))
                    .collect();
                services.order();
                event.queue_all(services);
            }
        }
    }

    fn filed_with(&mut self, service: &Object) -> Option<&mut SortedSet<Key>> {
        let service = Service::of(service).filter(Service::selects_pods)?;
        let labels = service.selected_labels().entries().iter();
        let (keys, values) = labels
            .map(|(key, value)| (key.clone(), value.text()))
            .unzip();
        Some(
            self.0
                .entry(service.key().namespace)
                .or_default()
                .entry(keys)
                .or_default()
                .entry(values)
                .or_default(),
        )
    }

    fn selecting(&self, pod: &Object) -> Vec<Key> {
        let mut services = Vec::new();
        for (keys, by_values) in self.0.get(pod.namespace()).into_iter().flatten() {
            let values: Option<Vec<Text>> = keys
                .iter()
                .map(|key| Some(pod.labels().get(key)?.text()))
                .collect();
            services.extend(
                values
                    .and_then(|values| by_values.get(&values))
                    .into_iter()
                    .flat_map(SortedSet::iter)
                    .cloned(),
            );
        }
        services
    }
}
