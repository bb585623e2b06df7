use super::view;
use crate::base::Value;
use crate::object::{Key, Kind, Object};

view! {
    /// A HorizontalPodAutoscaler.
    Autoscaler: Object for AUTOSCALER {
        min_replicas: i64 = spec.minReplicas,
        max_replicas: i64 = spec.maxReplicas,
        metrics: &[Value] = spec.metrics,
        behavior: &Value = spec.behavior,
        target_kind: &str = spec.scaleTargetRef.kind,
        target_name: &str = spec.scaleTargetRef.name,
    }
}

impl Autoscaler {
    /// None if it names a kind that has no scale.
    pub fn target(&self) -> Option<Key> {
        let kind =
            Kind::all().find(|kind| kind.is_scalable() && kind.name() == self.target_kind())?;
        Some(self.sibling(kind, self.target_name()))
    }
}
