//! Columns of Services and of what routes to them.

use super::Row;
use crate::base::Value;
use crate::kubectl::print::spell::{self, NONE, shown};
use crate::object::Selector;

pub fn selector(spec: &Value) -> String {
    spell::or(Selector::from_spec(spec).to_string(), NONE)
}

fn balancer_addresses<'a>(row: &Row<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    row.at("status.loadBalancer.ingress")
        .items()
        .iter()
        .map(|point| point["ip"].str_or(point["hostname"].str()))
}

pub fn service(row: &mut Row<'_>) {
    row.field("TYPE", "spec.type", "");
    row.field("CLUSTER-IP", "spec.clusterIP", NONE);
    let external = spell::joined(
        balancer_addresses(row).chain(row.at("spec.externalIPs").strings()),
        ",",
    );
    match row.at("spec.type").str() {
        "ExternalName" => row.field("EXTERNAL-IP", "spec.externalName", ""),
        "LoadBalancer" => row.add("EXTERNAL-IP", spell::or(external, "<pending>")),
        _ => row.add("EXTERNAL-IP", spell::or(external, NONE)),
    }
    let port = |port: &Value| {
        let node_port = port["nodePort"]
            .as_int()
            .map_or(String::new(), |number| format!(":{number}"));
        format!(
            "{}{node_port}/{}",
            port["port"].int(),
            port["protocol"].str()
        )
    };
    row.add(
        "PORT(S)",
        spell::or(
            spell::joined(row.at("spec.ports").items().iter().map(port), ","),
            NONE,
        ),
    );
    row.age();
    if row.is_wide {
        row.add("SELECTOR", spell::labels(row.at("spec.selector")));
    }
}

pub fn endpoints(row: &mut Row<'_>) {
    let mut listed = Vec::new();
    for subset in row.at("subsets").items() {
        let addresses = || {
            subset["addresses"]
                .items()
                .iter()
                .map(|address| address["ip"].str())
        };
        if subset["ports"].is_empty() {
            listed.extend(addresses().map(str::to_owned));
        }
        for port in subset["ports"].items() {
            listed.extend(addresses().map(|address| format!("{address}:{}", port["port"].int())));
        }
    }
    row.add(
        "ENDPOINTS",
        spell::abridged(
            &listed,
            if row.at("subsets").is_empty() {
                NONE
            } else {
                ""
            },
        ),
    );
}

pub fn endpoint_slice(row: &mut Row<'_>) {
    row.field("ADDRESSTYPE", "addressType", "");
    let ports: Vec<String> = row
        .at("ports")
        .items()
        .iter()
        .map(|port| spell::or(shown(&port["port"]), "*"))
        .collect();
    row.add("PORTS", spell::abridged(&ports, "<unset>"));
    let addresses = row
        .at("endpoints")
        .items()
        .iter()
        .flat_map(|endpoint| endpoint["addresses"].items());
    row.add(
        "ENDPOINTS",
        spell::abridged(&addresses.map(shown).collect::<Vec<_>>(), "<unset>"),
    );
}

pub fn ingress(row: &mut Row<'_>) {
    row.field("CLASS", "spec.ingressClassName", NONE);
    let hosts = row
        .at("spec.rules")
        .items()
        .iter()
        .filter_map(|rule| rule["host"].as_str());
    row.add(
        "HOSTS",
        spell::abridged(&hosts.map(str::to_owned).collect::<Vec<_>>(), "*"),
    );
    row.add("ADDRESS", spell::joined(balancer_addresses(row), ","));
    row.add(
        "PORTS",
        if row.at("spec.tls").is_empty() {
            "80"
        } else {
            "80, 443"
        },
    );
}
