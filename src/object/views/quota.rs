use super::{Claim, Pod, view};
use crate::base::{SortedMap, Value, map};
use crate::object::{Collection, Kind, Object, Quantity, Selector};

view! {
    /// A ResourceQuota.
    Quota: Object for RESOURCE_QUOTA {
        hard: &Value = spec.hard,
        used: &Value = status.used,
    }
}

/// Amounts by the names that a quota gives them.
pub type Usage = SortedMap<String, Quantity>;

/// The kinds that a quota can count by their bare plural.
const COUNTED: [Kind; 6] = [
    Kind::CONFIG_MAP,
    Kind::SECRET,
    Kind::SERVICE,
    Kind::CLAIM,
    Kind::REPLICATION_CONTROLLER,
    Kind::RESOURCE_QUOTA,
];
const CLASS_INFIX: &str = ".storageclass.storage.k8s.io/";

impl Quota {
    /// The kind whose objects use a resource, among those that are served.
    pub fn kind_behind(resource: &str, served: &[Kind]) -> Option<Kind> {
        match resource.strip_prefix("count/") {
            Some(counted) => served
                .iter()
                .copied()
                .find(|kind| kind.resource() == counted),
            None if resource == "requests.storage" || resource.contains(CLASS_INFIX) => {
                Some(Kind::CLAIM)
            }
            None if resource.starts_with("services.") => Some(Kind::SERVICE),
            None if resource.contains('/') && !resource.starts_with("requests.") => None,
            None => COUNTED
                .into_iter()
                .find(|kind| kind.plural() == resource)
                .or(Some(Kind::POD)),
        }
    }

    /// Whether the object is within the quota's scopes.
    pub fn covers(&self, object: &Object) -> bool {
        let named = self.spec()["scopes"]
            .items()
            .iter()
            .map(|name| map! { "scopeName" => name, "operator" => "Exists" });
        let mut scopes = named.chain(
            self.spec()
                .at("scopeSelector.matchExpressions")
                .items()
                .iter()
                .cloned(),
        );
        scopes.all(|scope| object.kind == Kind::POD && is_in_scope(object, scope))
    }

    /// What these objects use of each resource that it limits.
    pub fn usage_in(&self, objects: &Collection) -> Value {
        let (served, mut used) = (objects.kinds(), Value::Null);
        for resource in self.hard().keys() {
            let Some(kind) = Self::kind_behind(resource, &served) else {
                continue;
            };
            let covered = objects
                .list(kind, self.namespace())
                .filter(|object| self.covers(object));
            let amounts = covered.filter_map(|object| Self::usage_of(object).remove(resource));
            used.set(
                resource,
                amounts
                    .fold(Quantity::of(&Value::Null), Quantity::plus)
                    .to_string(),
            );
        }
        used
    }

    pub fn usage_of(object: &Object) -> Usage {
        let (mut usage, spec) = (Usage::new(), object.spec());
        let count = |number: usize| Quantity::of(&number.into());
        usage.insert(format!("count/{}", object.kind.resource()), count(1));
        if COUNTED.contains(&object.kind) {
            usage.insert(object.kind.plural().into(), count(1));
        }
        match object.kind {
            Kind::POD => {
                if let Some(pod) = Pod::of(object).filter(|pod| !pod.is_finished()) {
                    usage.insert("pods".into(), count(1));
                    add_compute(&mut usage, &pod);
                }
            }
            Kind::SERVICE if matches!(spec["type"].str(), "NodePort" | "LoadBalancer") => {
                let ports = spec["ports"]
                    .items()
                    .iter()
                    .filter(|port| port["nodePort"].exists());
                usage.insert("services.nodeports".into(), count(ports.count()));
                usage.insert(
                    "services.loadbalancers".into(),
                    count((spec["type"].str() == "LoadBalancer").into()),
                );
            }
            Kind::CLAIM => {
                let Some(claim) = Claim::of(object) else {
                    return usage;
                };
                for prefix in [String::new(), format!("{}{CLASS_INFIX}", claim.class())] {
                    usage.insert(
                        format!("{prefix}requests.storage"),
                        Quantity::of(claim.requested()),
                    );
                    usage.insert(format!("{prefix}persistentvolumeclaims"), count(1));
                }
            }
            _ => {}
        }
        usage
    }
}

fn is_in_scope(pod: &Object, scope: Value) -> bool {
    let has_deadline = pod.spec()["activeDeadlineSeconds"].exists();
    let is_best_effort = pod.status()["qosClass"].str() == "BestEffort";
    match scope["scopeName"].str() {
        "Terminating" => has_deadline,
        "NotTerminating" => !has_deadline,
        "BestEffort" => is_best_effort,
        "NotBestEffort" => !is_best_effort,
        "PriorityClass" => Selector::from_expressions(&vec![scope.with("key", "class")].into())
            .matches(&map! { "class" => &pod.spec()["priorityClassName"] }),
        _ => false,
    }
}

fn add_compute(usage: &mut Usage, pod: &Pod) {
    for side in ["requests", "limits"] {
        // Limits add up over containers just as requests do.
        let mut view = pod.clone();
        let as_requests = |holder: &mut Value| {
            holder["resources"] = map! { "requests" => &holder["resources"][side] }
        };
        as_requests(&mut view["spec"]);
        ["initContainers", "containers"]
            .into_iter()
            .for_each(|list| view["spec"].edit_each(list, as_requests));

        for (name, millis) in view.requests() {
            let mut written = view
                .containers()
                .iter()
                .map(|container| &container.at("resources.requests")[&*name]);
            let amount = Quantity::of(written.find(|it| it.exists()).unwrap_or(&Value::Null))
                .with_millis(millis);
            usage.insert(format!("{side}.{name}"), amount);
            if side == "requests" && !name.contains('/') {
                usage.insert(name.to_string(), amount);
            }
        }
    }
}
