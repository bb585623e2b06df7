//! A Service's addresses and node ports, in a cluster with IPv4 only.

use std::net::Ipv4Addr;

use super::error::FieldError;
use super::{ApiError, ApiResult, Client};
use crate::base::{SortedMap, SortedSet, Value, list};
use crate::object::{Kind, Lookup, Object};

const NODE_PORTS: std::ops::RangeInclusive<i64> = 30_000..=32_767;

fn uses_node_ports(spec: &Value) -> bool {
    matches!(spec["type"].str(), "NodePort" | "LoadBalancer")
}

fn checks_health(spec: &Value) -> bool {
    spec["type"].str() == "LoadBalancer" && spec["externalTrafficPolicy"].str() == "Local"
}

/// An update keeps what was allocated, and drops it when the new type has no use for it.
pub fn carry_over(old: &Object, service: &mut Object) {
    if service.kind != Kind::SERVICE {
        return;
    }
    let (old, spec) = (old.spec(), &mut service["spec"]);
    let mut unused = Vec::new();
    if spec["type"].str() == "ExternalName" {
        unused.extend(["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"]);
    } else {
        spec.default_to("clusterIP", &old["clusterIP"]);
        if spec["clusterIP"].exists() {
            spec.set("clusterIPs", list![&spec["clusterIP"]]);
        }
    }
    let keeps_ports = uses_node_ports(spec);
    spec.edit_each("ports", |port| {
        let before = &old["ports"].find("name", port["name"].str())["nodePort"];
        if keeps_ports {
            port.default_to("nodePort", before);
        } else if port["nodePort"] == *before {
            port.remove("nodePort");
        }
    });
    spec.default_to("healthCheckNodePort", &old["healthCheckNodePort"]);
    unused.extend((!checks_health(spec)).then_some("healthCheckNodePort"));
    unused.extend(
        (!keeps_ports && spec["externalIPs"].is_empty()).then_some("externalTrafficPolicy"),
    );
    unused
        .extend((spec["type"].str() != "LoadBalancer").then_some("allocateLoadBalancerNodePorts"));
    for field in unused {
        if spec[field] == old[field] {
            spec.remove(field);
        }
    }
}

pub fn allocate(
    client: &mut Client<'_>,
    service: &mut Object,
    old: Option<&Object>,
) -> ApiResult<()> {
    if service.kind != Kind::SERVICE || service.spec()["type"].str() == "ExternalName" {
        return Ok(());
    }
    let key = service.key();
    let store = client.api.store();
    let is_other = |other: &&Object| other.key() != key;
    let is_taken = |address: &str| {
        store
            .lookup(&Lookup::ServiceAt(address.into()))
            .any(|other| is_other(&other))
    };
    let taken_ports = || {
        store
            .list(Kind::SERVICE, "")
            .filter(is_other)
            .flat_map(|other| node_ports_of(other.spec()))
            .collect()
    };
    let spec = &mut service["spec"];
    let random = client.host.random(client.actor);
    let mut draw = |bound: usize| random.below(bound);
    settle_families(spec, old)
        .and_then(|()| assign_address(spec, &is_taken, &mut draw))
        .and_then(|()| assign_node_ports(spec, &taken_ports, &mut draw))
        .map_err(|causes| ApiError::invalid(&key, causes))
}

type Outcome = Result<(), Vec<FieldError>>;

fn invalid(path: &str, value: &Value, detail: &str) -> FieldError {
    FieldError {
        path: path.into(),
        detail: format!("Invalid value: {}: {detail}", value.to_json()),
    }
}

fn settle_families(spec: &mut Value, old: Option<&Object>) -> Outcome {
    if let Some(old) = old {
        for field in ["ipFamilyPolicy", "ipFamilies"] {
            spec.default_to(field, &old.spec()[field]);
        }
    }
    // A headless Service without a selector allocates nothing, so it may name any family.
    if spec["clusterIP"].str() == "None" && spec["selector"].is_empty() {
        spec.default_to("ipFamilyPolicy", "RequireDualStack");
        let families = if spec["ipFamilyPolicy"].str() == "SingleStack" {
            list!["IPv4"]
        } else {
            list!["IPv4", "IPv6"]
        };
        spec.default_to("ipFamilies", families);
        return Ok(());
    }
    spec.default_to("ipFamilyPolicy", "SingleStack");
    spec.default_to("ipFamilies", list!["IPv4"]);
    let mut causes = Vec::new();
    if spec["ipFamilyPolicy"].str() == "RequireDualStack" {
        causes.push(invalid(
            "spec.ipFamilyPolicy",
            &spec["ipFamilyPolicy"],
            "this cluster is not configured for dual-stack services",
        ));
    }
    for (index, family) in spec["ipFamilies"]
        .items()
        .iter()
        .enumerate()
        .filter(|(_, family)| family.str() != "IPv4")
    {
        causes.push(invalid(
            &format!("spec.ipFamilies[{index}]"),
            family,
            "not configured on this cluster",
        ));
    }
    if causes.is_empty() {
        Ok(())
    } else {
        Err(causes)
    }
}

fn assign_address(
    spec: &mut Value,
    taken: &dyn Fn(&str) -> bool,
    draw: &mut dyn FnMut(usize) -> usize,
) -> Outcome {
    let mut address = spec["clusterIP"]
        .str_or(spec["clusterIPs"][0].str())
        .to_owned();
    let refuse = |why: &str| {
        Err(vec![invalid(
            "spec.clusterIPs",
            &list![&address],
            &format!("failed to allocate IP {address}: {why}"),
        )])
    };
    match address.parse::<Ipv4Addr>().map(|parsed| parsed.octets()) {
        Ok(_) if taken(&address) => return refuse("provided IP is already allocated"),
        Ok([10, 96, ..]) | Err(_) => {}
        Ok(_) => return refuse("the provided network does not match the current range"),
    }
    while address.is_empty() || address != "None" && taken(&address) {
        address = format!("10.96.{}.{}", 1 + draw(255), 1 + draw(254));
    }
    spec.set("clusterIPs", list![&address]);
    spec.set("clusterIP", address);
    Ok(())
}

fn node_ports_of(spec: &Value) -> impl Iterator<Item = i64> {
    let served = spec["ports"].items().iter().map(|port| &port["nodePort"]);
    served
        .chain([&spec["healthCheckNodePort"]])
        .filter_map(Value::as_int)
}

fn check_chosen_node_ports(spec: &Value, taken: &SortedSet<i64>) -> Outcome {
    // TCP and UDP may share a node port, if they share the Service's port too.
    let mut own = SortedMap::new();
    for (index, port) in spec["ports"].items().iter().enumerate() {
        let (Some(chosen), number) = (port["nodePort"].as_int(), port["port"].int()) else {
            continue;
        };
        let detail = if !NODE_PORTS.contains(&chosen) {
            "provided port is not in the valid range. The range of valid ports is 30000-32767"
        } else if taken.contains(&chosen) || *own.entry(chosen).or_insert(number) != number {
            "provided port is already allocated"
        } else {
            continue;
        };
        return Err(vec![invalid(
            &format!("spec.ports[{index}].nodePort"),
            &port["nodePort"],
            detail,
        )]);
    }
    Ok(())
}

fn assign_node_ports(
    spec: &mut Value,
    taken_by_others: &dyn Fn() -> SortedSet<i64>,
    draw: &mut dyn FnMut(usize) -> usize,
) -> Outcome {
    if !uses_node_ports(spec) {
        return Ok(());
    }
    let mut taken = taken_by_others();
    check_chosen_node_ports(spec, &taken)?;
    taken.extend(node_ports_of(spec));
    let mut free: Vec<i64> = NODE_PORTS.filter(|port| !taken.contains(port)).collect();
    let mut fill = |holder: &mut Value, field: &str| {
        if holder[field].is_null() && !free.is_empty() {
            holder.set(field, free.swap_remove(draw(free.len())));
        }
    };
    if spec["allocateLoadBalancerNodePorts"] != Value::Bool(false) {
        spec.edit_each("ports", |port| fill(port, "nodePort"));
    }
    if checks_health(spec) {
        fill(spec, "healthCheckNodePort");
    }
    Ok(())
}
