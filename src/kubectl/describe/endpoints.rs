//! Endpoints and EndpointSlices.

use super::sheet::Sheet;
use crate::base::Value;
use crate::kubectl::print::spell::{self, NONE, shown};
use crate::object::Object;

fn or_unset(value: &Value) -> String {
    spell::or(shown(value), "<unset>")
}

fn ports(sheet: &mut Sheet, ports: &[Value]) {
    let row = |port: &Value| {
        ["name", "port", "protocol"]
            .map(|field| or_unset(&port[field]))
            .join("\t")
    };
    sheet.table(
        "Ports",
        "Name\tPort\tProtocol",
        &ports.iter().map(row).collect::<Vec<_>>(),
    );
}

pub fn endpoints(sheet: &mut Sheet, endpoints: &Object) {
    sheet.heading(endpoints);
    sheet.line("Subsets:");
    for subset in endpoints["subsets"].items() {
        sheet.indented(2, |sheet| {
            for (title, field) in [
                ("Addresses", "addresses"),
                ("NotReadyAddresses", "notReadyAddresses"),
            ] {
                let addresses = subset[field]
                    .items()
                    .iter()
                    .map(|address| address["ip"].str());
                sheet.field(title, spell::or(spell::joined(addresses, ","), NONE));
            }
            if !subset["ports"].is_empty() {
                ports(sheet, subset["ports"].items());
            }
        });
        sheet.line("");
    }
}

pub fn slice(sheet: &mut Sheet, slice: &Object) {
    sheet.heading(slice);
    sheet.value("AddressType", &slice["addressType"]);
    match slice["ports"].items() {
        [] => sheet.line("Ports: <unset>"),
        served => ports(sheet, served),
    }
    match slice["endpoints"].items() {
        [] => sheet.line("Endpoints: <none>"),
        listed => sheet.section("Endpoints", |sheet| {
            listed.iter().for_each(|it| endpoint(sheet, it))
        }),
    }
}

fn endpoint(sheet: &mut Sheet, endpoint: &Value) {
    sheet.field(
        "- Addresses",
        spell::or(spell::joined(endpoint["addresses"].strings(), ", "), NONE),
    );
    sheet.indented(2, |sheet| {
        sheet.section("Conditions", |sheet| {
            sheet.field("Ready", or_unset(endpoint.at("conditions.ready")))
        });
        sheet.field("Hostname", or_unset(&endpoint["hostname"]));
        let target = &endpoint["targetRef"];
        if target.exists() {
            sheet.field(
                "TargetRef",
                format!("{}/{}", target["kind"].str(), target["name"].str()),
            );
        }
        sheet.field("NodeName", or_unset(&endpoint["nodeName"]));
        sheet.field("Zone", or_unset(&endpoint["zone"]));
    });
}
