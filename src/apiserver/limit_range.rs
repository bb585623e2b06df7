//! LimitRange admission: defaults for what a container leaves out, and bounds on what it asks for.

use crate::base::Value;
use crate::object::{Collection, Kind, Object, Pod, Quantity};

const NOTE: &str = "kubernetes.io/limit-ranger";

fn items_for<'a>(
    store: &'a Collection,
    object: &Object,
) -> impl Iterator<Item = &'a Value> + use<'a> {
    store
        .list(Kind::LIMIT_RANGE, object.namespace())
        .flat_map(|range| range.spec()["limits"].items())
}

pub fn apply_defaults(store: &Collection, pod: &mut Object) {
    for item in items_for(store, pod).filter(|item| item["type"].str() == "Container") {
        let mut notes = Vec::new();
        for (list, noun) in [
            ("containers", "container"),
            ("initContainers", "init container"),
        ] {
            pod["spec"].edit_each(list, |container| {
                for (side, defaults) in [("request", "defaultRequest"), ("limit", "default")] {
                    let mut added = Vec::new();
                    for (resource, amount) in item[defaults].entries() {
                        let path = format!("{side}s");
                        if container["resources"][&*path][&**resource].is_null() {
                            container["resources"][&*path].set(resource, amount);
                            added.push(&**resource);
                        }
                    }
                    if !added.is_empty() {
                        notes.push(format!(
                            "{} {side} for {noun} {}",
                            added.join(", "),
                            container["name"].str()
                        ));
                    }
                }
            });
        }
        if !notes.is_empty() {
            pod.annotate(
                NOTE,
                format!("LimitRanger plugin set: {}", notes.join("; ")),
            );
        }
    }
}

/// The error is what follows `is forbidden:`.
pub fn check(store: &Collection, object: &Object) -> Result<(), String> {
    let mut faults = Vec::new();
    for item in items_for(store, object) {
        match (item["type"].str(), Pod::of(object)) {
            ("Container", Some(pod)) => {
                for container in pod.containers().iter().chain(pod.init_containers()) {
                    check_amounts(item, &container["resources"], &mut faults);
                }
            }
            ("Pod", Some(pod)) => check_amounts(item, &totals_of(&pod), &mut faults),
            ("PersistentVolumeClaim", _) if object.kind == Kind::CLAIM => {
                check_amounts(item, &object.spec()["resources"], &mut faults);
            }
            _ => {}
        }
    }
    match &faults[..] {
        [] => Ok(()),
        [only] => Err(only.clone()),
        _ => Err(format!("[{}]", faults.join(", "))),
    }
}

/// Its containers together, or its largest init container if that is more.
fn totals_of(pod: &Pod) -> Value {
    let mut totals = Value::empty_map();
    for side in ["requests", "limits"] {
        let sidecars = pod
            .init_containers()
            .iter()
            .filter(|container| Pod::is_sidecar(container));
        for container in pod.containers().iter().chain(sidecars) {
            for (resource, amount) in container["resources"][side].entries() {
                let sum = Quantity::of(&totals[side][&**resource]).plus(Quantity::of(amount));
                totals[side].set(resource, sum.to_string());
            }
        }
        for container in pod.init_containers() {
            for (resource, amount) in container["resources"][side].entries() {
                if Quantity::of(amount).millis() > Quantity::of(&totals[side][&**resource]).millis()
                {
                    totals[side].set(resource, amount);
                }
            }
        }
    }
    totals
}

fn check_amounts(item: &Value, resources: &Value, faults: &mut Vec<String>) {
    let per = item["type"].str();
    let size = |amount: &Value| Quantity::of(amount).millis();
    let amounts = |resource: &str| {
        [
            ("request", &resources["requests"][resource]),
            ("limit", &resources["limits"][resource]),
        ]
    };
    let mut found = Vec::new();
    for (field, word, is_beyond) in [
        ("min", "minimum", i128::lt as fn(&i128, &i128) -> bool),
        ("max", "maximum", i128::gt),
    ] {
        for (resource, bound) in item[field].entries() {
            let mut sides = amounts(resource).to_vec();
            if per == "PersistentVolumeClaim" {
                sides.truncate(1);
            } else if field == "max" {
                sides.reverse();
            }
            let rule = format!("{word} {resource} usage per {per} is {}", bound.plain());
            if sides[0].1.is_null() {
                found.push(format!("{rule}.  No {} is specified", sides[0].0));
            } else if let Some((side, amount)) = sides
                .iter()
                .find(|(_, amount)| amount.exists() && is_beyond(&size(amount), &size(bound)))
            {
                found.push(format!("{rule}, but {side} is {}", amount.plain()));
            }
        }
    }
    for (resource, most) in item["maxLimitRequestRatio"].entries() {
        let rule = format!(
            "{resource} max limit to request ratio per {per} is {}",
            most.plain()
        );
        let [(_, request), (_, limit)] = amounts(resource);
        if let Some((side, _)) = amounts(resource)
            .into_iter()
            .find(|(_, amount)| size(amount) == 0)
        {
            found.push(format!("{rule}, but no {side} is specified or {side} is 0"));
        } else if size(limit).saturating_mul(1000) > size(most).saturating_mul(size(request)) {
            let millionths =
                (size(limit).saturating_mul(1_000_000) + size(request) / 2) / size(request);
            found.push(format!(
                "{rule}, but provided ratio is {}.{:06}",
                millionths / 1_000_000,
                millionths % 1_000_000
            ));
        }
    }
    // Two containers with the same fault are told as one.
    found.retain(|fault| !faults.contains(fault));
    faults.extend(found);
}
