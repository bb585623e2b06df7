//! Services, their endpoints, and Ingresses.

use std::net::IpAddr;

use super::{Cursor, metadata, names};
use crate::base::SortedSet;

const MAX_AFFINITY_SECONDS: i64 = 86_400;

pub fn service(spec: &Cursor<'_>) {
    let kind = spec["type"].str();
    let address = spec["clusterIP"].str();
    let (ports, first_address) = (spec.at("ports"), spec.at("clusterIPs").key("0"));
    if spec.old.is_some_and(|old| {
        old["clusterIP"].exists() && !address.is_empty() && old["clusterIP"].str() != address
    }) {
        first_address.invalid_as(&format!("[{address:?}]"), "may not change once set");
    }
    if address != "None" && kind != "ExternalName" {
        ports.required();
    }
    match kind {
        "NodePort" | "LoadBalancer" if address == "None" => first_address.invalid_as(
            "\"None\"",
            &format!("may not be set to 'None' for {kind} services"),
        ),
        "ExternalName" => {
            if !address.is_empty() {
                spec.at("clusterIPs")
                    .forbid("may not be set for ExternalName services");
            }
            let name = spec.at("externalName");
            if name.required() {
                name.spelled(name.str().trim_end_matches('.'), names::dns_subdomain);
            }
        }
        _ if !["", "None"].contains(&address) => first_address.spelled(address, names::ip_address),
        _ => {}
    }
    let mut names = SortedSet::new();
    for port in ports.items() {
        let name = port.at("name");
        if ports.value.items().len() > 1 {
            name.required();
        }
        name.follows(names::dns_label);
        name.unique(&mut names);
        port.at("port").port();
        port.at("protocol").one_of(&["SCTP", "TCP", "UDP"]);
        port.at("targetPort").port();
    }
    metadata::labels(&spec.at("selector"));
    spec.at("sessionAffinity").one_of(&["ClientIP", "None"]);
    let timeout = spec.at("sessionAffinityConfig.clientIP.timeoutSeconds");
    if timeout
        .as_int()
        .is_some_and(|seconds| !(1..=MAX_AFFINITY_SECONDS).contains(&seconds))
    {
        timeout.invalid(&format!(
            "must be greater than 0 and less than {MAX_AFFINITY_SECONDS}"
        ));
    }
    spec.at("externalIPs")
        .items()
        .for_each(|address| address.address());
    spec.at("type")
        .one_of(&["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]);
    for port in ports
        .items()
        .filter(|port| kind == "ClusterIP" && port["nodePort"].exists())
    {
        port.at("nodePort")
            .forbid("may not be used when `type` is 'ClusterIP'");
    }
    let mut numbers = SortedSet::new();
    for port in ports
        .items()
        .filter(|port| !numbers.insert((port["protocol"].text(), port["port"].int())))
    {
        let (protocol, number) = (port["protocol"].to_json(), port["port"].int());
        port.report(format!(r#"Duplicate value: {{"Name":"","Protocol":{protocol},"AppProtocol":null,"Port":{number},"TargetPort":0,"NodePort":0}}"#));
    }
    if spec["loadBalancerSourceRanges"].exists() && kind != "LoadBalancer" {
        spec.at("LoadBalancerSourceRanges")
            .forbid("may only be used when `type` is 'LoadBalancer'");
    }
    let policy = spec.at("externalTrafficPolicy");
    if policy.exists() && kind == "ClusterIP" && spec["externalIPs"].is_empty() {
        policy.invalid("may only be set for externally-accessible services");
    }
}

pub fn endpoints(endpoints: &Cursor<'_>) {
    for subset in endpoints.at("subsets").items() {
        for address in subset
            .at("addresses")
            .items()
            .chain(subset.at("notReadyAddresses").items())
        {
            let ip = address.at("ip");
            ip.address();
            match ip.str().parse::<IpAddr>() {
                Err(_) => ip.invalid("must be a valid IP address"),
                Ok(parsed) if parsed.is_loopback() => {
                    ip.invalid("may not be in the loopback range (127.0.0.0/8, ::1/128)")
                }
                Ok(_) => {}
            }
        }
    }
}

pub fn endpoint_slice(slice: &Cursor<'_>) {
    slice.at("addressType").required();
    slice.at("addressType").immutable();
}

pub fn ingress(spec: &Cursor<'_>) {
    if spec["rules"].is_empty() && spec["defaultBackend"].is_null() {
        spec.invalid_as(
            "null",
            "either `defaultBackend` or `rules` must be specified",
        );
    }
    for rule in spec.at("rules").items() {
        if !rule["host"].str().contains('*') {
            rule.at("host").follows(names::dns_subdomain);
        }
        for path in rule.at("http.paths").items() {
            if path["pathType"].is_null() {
                path.at("pathType").missing("pathType must be specified");
            } else if path["pathType"].str() != "ImplementationSpecific"
                && !path["path"].str().starts_with('/')
            {
                path.at("path").invalid_as(
                    &format!("{:?}", path["path"].str()),
                    "must be an absolute path",
                );
            }
            let backend = path.at("backend");
            if backend.is_empty() {
                backend.invalid_as("\"\"", "resource or service backend is required");
            } else if backend["service"].exists() && backend["service"]["port"].is_empty() {
                backend.missing("port name or number is required");
            }
        }
    }
}
