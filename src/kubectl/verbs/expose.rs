//! Services made from flags: `kubectl expose` and `kubectl create service`.

use super::draft::{blank, named, pairs, submit, with_overrides};
use crate::base::{Value, list, map};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Fallible, fail, not_built_in};
use crate::object::{Kind, Object};

fn number_or_name(text: &str) -> Value {
    text.parse::<i64>().map_or(text.into(), Value::from)
}

fn selector_of(call: &Call<'_>, object: &Object) -> Fallible<Value> {
    let own = match object.kind {
        Kind::POD => object.labels(),
        Kind::SERVICE | Kind::REPLICATION_CONTROLLER => object.at("spec.selector"),
        Kind::DEPLOYMENT | Kind::REPLICA_SET => object.at("spec.selector.matchLabels"),
        custom if custom.is_custom() => return Err(not_built_in(custom)),
        other => fail!("cannot expose a {}", other.in_group(other.name())),
    };
    let expressions = object.at("spec.selector.matchExpressions").items();
    let in_go = |term: &Value| {
        let values = term["values"].strings().collect::<Vec<_>>().join(" ");
        format!(
            "{{Key:{} Operator:{} Values:[{values}]}}",
            term["key"].str(),
            term["operator"].str()
        )
    };
    let why = match object.kind {
        _ if call.has_selector() => return pairs(call.flags.list("selector")),
        _ if !own.is_empty() && expressions.is_empty() => return Ok(own.clone()),
        Kind::POD => "the pod has no labels and cannot be exposed".into(),
        Kind::SERVICE => "the service has no pod selector set".into(),
        _ => {
            let listed = expressions.iter().map(in_go).collect::<Vec<_>>().join(" ");
            format!("couldn't convert expressions - \"[{listed}]\" to map-based selector format")
        }
    };
    fail!("couldn't retrieve selectors via --selector flag or introspection: {why}")
}

fn ports_of(call: &Call<'_>, object: &Object) -> Fallible<Value> {
    let containers =
        object.at(object.kind.pod_spec_path().unwrap_or_default())["containers"].items();
    let declared = containers
        .iter()
        .flat_map(|container| container["ports"].items())
        .chain(object.spec()["ports"].items());
    let declared: Vec<(Value, &str)> = declared
        .map(|port| {
            (
                port.get("containerPort").unwrap_or(&port["port"]).clone(),
                port["protocol"].str_or("TCP"),
            )
        })
        .collect();
    let chosen = match call.flags.get("port").map(number_or_name) {
        Some(Value::Str(text)) => fail!("strconv.Atoi: parsing {text:?}: invalid syntax"),
        Some(port) => {
            let protocol = declared
                .iter()
                .find(|(number, _)| *number == port)
                .map_or("TCP", |(_, protocol)| protocol);
            vec![(port, protocol)]
        }
        None if declared.is_empty() && call.flags.text("cluster-ip") != "None" => {
            fail!("couldn't find port via --port flag or introspection")
        }
        None => declared,
    };
    let port = |(index, (number, protocol)): (usize, &(Value, &str))| {
        map! {
            "name" => (chosen.len() > 1).then(|| format!("port-{}", index + 1)), "port" => number,
            "protocol" => call.flags.get("protocol").unwrap_or(protocol),
            "targetPort" => call.flags.get("target-port").map_or(number.clone(), number_or_name),
        }
    };
    Ok(chosen.iter().enumerate().map(port).collect())
}

pub async fn expose(call: &Call<'_>) -> Fallible {
    let flags = &call.flags;
    for object in call.objects(call.arguments()).await? {
        let spec = map! {
            "selector" => selector_of(call, &object)?, "ports" => ports_of(call, &object)?, "type" => flags.get("type"),
            "clusterIP" => flags.get("cluster-ip"), "externalIPs" => flags.get("external-ip").map(|address| list![address]),
            "loadBalancerIP" => flags.get("load-balancer-ip"), "sessionAffinity" => flags.get("session-affinity"),
        };
        let labels = if flags.get("labels").is_some() {
            pairs(flags.list("labels"))?
        } else {
            object.labels().clone()
        };
        let service = blank(
            call,
            Kind::SERVICE,
            flags.get("name").unwrap_or(object.name()),
        );
        let mut service = service.with("metadata.labels", labels).with("spec", spec);
        if object.namespace() != call.namespace() {
            service["metadata"].set("namespace", object.namespace());
        }
        submit(call, with_overrides(call, service)?, "", "exposed").await?;
    }
    Ok(())
}

pub async fn service(call: &Call<'_>) -> Fallible {
    let (service, _) = named(call, Kind::SERVICE)?;
    let types = ["NodePort", "LoadBalancer", "ExternalName"];
    let kind = types
        .into_iter()
        .find(|kind| call.verb.ends_with(&kind.to_ascii_lowercase()))
        .unwrap_or("ClusterIP");
    let port = |pair: &str| {
        let (port, target) = pair.split_once(':').unwrap_or((pair, pair));
        map! {
            "name" => pair.replace(':', "-"), "port" => number_or_name(port), "targetPort" => number_or_name(target),
            "protocol" => "TCP", "nodePort" => call.flags.number("node-port"),
        }
    };
    let ports: Value = call.flags.list("tcp").into_iter().map(port).collect();
    if ports.is_empty() && kind != "ExternalName" && call.flags.text("clusterip") != "None" {
        fail!("at least one tcp port specifier must be provided");
    }
    let labels = map! { "app" => service.name() };
    let spec = map! {
        "type" => kind, "selector" => &labels, "ports" => ports, "clusterIP" => call.flags.get("clusterip"),
        "externalName" => call.flags.get("external-name"),
    };
    submit(
        call,
        service.with("metadata.labels", labels).with("spec", spec),
        &format!("{kind} service"),
        "created",
    )
    .await
}
