//! Services, configuration and namespaces.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::sheet::{Sheet, date};
use crate::base::{Sort, Value, map};
use crate::kubectl::print::spell::{self, NONE, shown};
use crate::object::{Collection, Kind, Object, Selector};

pub fn service(sheet: &mut Sheet, service: &Object, related: &Collection) {
    let spec = service.spec();
    let listed = |field: &str| spell::joined(spec[field].strings(), ",");
    sheet.heading(service);
    sheet.field("Selector", spell::labels(&spec["selector"]));
    sheet.value("Type", &spec["type"]);
    sheet.optional("IP Family Policy", &spec["ipFamilyPolicy"]);
    sheet.field("IP Families", spell::or(listed("ipFamilies"), NONE));
    sheet.value("IP", &spec["clusterIP"]);
    sheet.field("IPs", spell::or(listed("clusterIPs"), NONE));
    sheet.optional("External IPs", &listed("externalIPs").into());
    sheet.optional("Desired LoadBalancer IP", &spec["loadBalancerIP"]);
    sheet.optional("External Name", &spec["externalName"]);
    let own = Selector::from_map(&map! { "kubernetes.io/service-name" => service.name() });
    let slices = related.select(Kind::ENDPOINT_SLICE, service.namespace(), &own);
    for port in spec["ports"].items() {
        let (name, protocol) = (port["name"].str_or("<unset>"), port["protocol"].str());
        sheet.field("Port", format!("{name}\t{}/{protocol}", port["port"].int()));
        sheet.field(
            "TargetPort",
            format!("{}/{protocol}", shown(&port["targetPort"])),
        );
        if let Some(number) = port["nodePort"].as_int() {
            sheet.field("NodePort", format!("{name}\t{number}/{protocol}"));
        }
        let ready: Vec<String> = slices
            .iter()
            .flat_map(|slice| ready_endpoints(slice, port["name"].str()))
            .collect();
        sheet.field(
            "Endpoints",
            spell::abridged(&ready, if slices.is_empty() { NONE } else { "" }),
        );
    }
    sheet.value("Session Affinity", &spec["sessionAffinity"]);
    sheet.optional("External Traffic Policy", &spec["externalTrafficPolicy"]);
    sheet.optional("Internal Traffic Policy", &spec["internalTrafficPolicy"]);
    sheet.optional("HealthCheck NodePort", &spec["healthCheckNodePort"]);
}

fn ready_endpoints(slice: &Object, port_name: &str) -> Vec<String> {
    let Some(port) = slice["ports"].find("name", port_name)["port"].as_int() else {
        return Vec::new();
    };
    let ready = slice["endpoints"]
        .items()
        .iter()
        .filter(|endpoint| *endpoint.at("conditions.ready") != false.into());
    ready
        .map(|endpoint| format!("{}:{port}", endpoint["addresses"][0].str()))
        .collect()
}

fn sizes(sheet: &mut Sheet, data: &Value, gap: &str) {
    for (key, encoded) in data.entries() {
        sheet.line(&format!(
            "{key}:{gap}{} bytes",
            STANDARD
                .decode(encoded.str())
                .map_or(0, |bytes| bytes.len())
        ));
    }
}

pub fn config_map(sheet: &mut Sheet, config_map: &Object) {
    sheet.heading(config_map);
    sheet.line("\nData\n====");
    for (key, value) in config_map["data"].entries() {
        sheet.line(&format!("{key}:\n----\n{}\n", value.str()));
    }
    sheet.line("\nBinaryData\n====");
    sizes(sheet, &config_map["binaryData"], " ");
    sheet.line("");
}

pub fn secret(sheet: &mut Sheet, secret: &Object) {
    sheet.heading(secret);
    sheet.line(&format!("\nType:\t{}\n\nData\n====", secret["type"].str()));
    sizes(sheet, &secret["data"], "\t");
}

pub fn service_account(sheet: &mut Sheet, account: &Object) {
    sheet.heading(account);
    for (title, field) in [
        ("Image pull secrets", "imagePullSecrets"),
        ("Mountable secrets", "secrets"),
    ] {
        sheet.list(
            title,
            &account[field]
                .items()
                .iter()
                .map(|secret| shown(&secret["name"]))
                .collect::<Vec<_>>(),
        );
    }
    sheet.field("Tokens", NONE);
}

fn meaning_of(scope: &str) -> Option<&'static str> {
    Some(match scope {
        "Terminating" => {
            "have an active deadline. These pods have a limited lifespan on a node before being actively terminated \
             by the system."
        }
        "NotTerminating" => {
            "do not have an active deadline. These pods usually include long running pods whose container command is \
             not expected to terminate."
        }
        "BestEffort" => {
            "do not have resource requirements set. These pods have a best effort quality of service."
        }
        "NotBestEffort" => {
            "have at least one resource requirement set. These pods have a burstable or guaranteed quality of service."
        }
        _ => return None,
    })
}

fn quota_scopes(sheet: &mut Sheet, quota: &Object, bullet: &str) {
    let mut scopes: Vec<&str> = quota.spec()["scopes"].strings().collect();
    scopes.order();
    sheet.optional("Scopes", &scopes.join(", ").into());
    for meaning in scopes.into_iter().filter_map(meaning_of) {
        sheet.line(&format!("{bullet} Matches all pods that {meaning}"));
    }
}

fn quota_usage(sheet: &mut Sheet, quota: &Object, rule: &str) {
    sheet.line("Resource\tUsed\tHard");
    sheet.line(&format!("--------\t{rule}\t{rule}"));
    for (resource, hard) in quota.at("status.hard").entries() {
        sheet.line(&format!(
            "{resource}\t{}\t{}",
            quota.at("status.used")[&**resource].str_or("0"),
            shown(hard)
        ));
    }
}

pub fn quota(sheet: &mut Sheet, quota: &Object) {
    sheet.identity(quota);
    quota_scopes(sheet, quota, " *");
    quota_usage(sheet, quota, "----");
}

pub fn namespace(sheet: &mut Sheet, namespace: &Object, related: &Collection) {
    sheet.heading(namespace);
    sheet.field("Status", namespace.phase());
    let row = |condition: &Value| {
        let [kind, status, reason, message] =
            ["type", "status", "reason", "message"].map(|it| condition[it].str());
        [
            kind,
            status,
            &date(&condition["lastTransitionTime"]),
            reason,
            message,
        ]
        .join("\t")
    };
    let conditions: Vec<String> = namespace.status()["conditions"]
        .items()
        .iter()
        .map(row)
        .collect();
    if !conditions.is_empty() {
        sheet.table(
            "Conditions",
            "Type\tStatus\tLastTransitionTime\tReason\tMessage",
            &conditions,
        );
    }
    let quotas: Vec<&Object> = related
        .list(Kind::RESOURCE_QUOTA, namespace.name())
        .collect();
    sheet.line(if quotas.is_empty() {
        "\nNo resource quota."
    } else {
        "\nResource Quotas"
    });
    for quota in quotas {
        sheet.indented(2, |sheet| {
            sheet.field("Name", quota.name());
            quota_scopes(sheet, quota, "*");
            quota_usage(sheet, quota, "---");
        });
    }
    let limits: Vec<&Value> = related
        .list(Kind::LIMIT_RANGE, namespace.name())
        .flat_map(|range| range.at("spec.limits").items())
        .collect();
    if limits.is_empty() {
        return sheet.line("\nNo LimitRange resource.");
    }
    sheet.line("\nResource Limits\n Type\tResource\tMin\tMax\tDefault Request\tDefault Limit\tMax Limit/Request Ratio");
    sheet
        .line(" ----\t--------\t---\t---\t---------------\t-------------\t-----------------------");
    for limit in limits {
        let bounds = [
            "min",
            "max",
            "defaultRequest",
            "default",
            "maxLimitRequestRatio",
        ]
        .map(|field| &limit[field]);
        let resources: Value = bounds
            .iter()
            .flat_map(|bound| bound.entries())
            .cloned()
            .collect();
        for resource in resources.keys() {
            let amounts = bounds.map(|bound| bound[resource].str_or("-")).join("\t");
            sheet.line(&format!(" {}\t{resource}\t{amounts}", limit["type"].str()));
        }
    }
}
