//! Pods, and the Pod templates of workloads.

use super::container::containers;
use super::sheet::Sheet;
use super::storage::volume_source;
use crate::base::{Sort, Time, Value};
use crate::kubectl::print::spell::{self, NONE, shown};
use crate::object::{Object, Pod};

pub fn pod(sheet: &mut Sheet, object: &Object, now: Time) {
    let Some(pod) = Pod::of(object) else { return };
    let (spec, status) = (object.spec(), object.status());
    sheet.identity(object);
    sheet.optional("Priority", &spec["priority"]);
    sheet.optional("Priority Class Name", &spec["priorityClassName"]);
    sheet.optional("Runtime Class Name", &spec["runtimeClassName"]);
    sheet.optional("Service Account", &spec["serviceAccountName"]);
    sheet.field(
        "Node",
        if pod.node().is_empty() {
            NONE.into()
        } else {
            format!("{}/{}", pod.node(), status["hostIP"].str())
        },
    );
    sheet.date("Start Time", &status["startTime"]);
    sheet.labels_and_annotations(object.meta());
    if pod.is_terminating() && !pod.is_finished() {
        // The timestamp is the end of the grace period, and kubectl has no word for a time still to come.
        let end = &object.meta()["deletionTimestamp"];
        let lasts = if Time::of(end) > Some(now) {
            "<invalid>".into()
        } else {
            spell::age(end, now)
        };
        sheet.field("Status", format!("Terminating (lasts {lasts})"));
        sheet.field(
            "Termination Grace Period",
            format!("{}s", object.meta()["deletionGracePeriodSeconds"].int()),
        );
    } else {
        sheet.field("Status", pod.phase());
    }
    sheet.optional("Reason", &status["reason"]);
    sheet.optional("Message", &status["message"]);
    sheet.field("IP", pod.ip());
    sheet.lines(
        "IPs",
        status["podIP"]
            .as_str()
            .map(|address| format!("IP:\t{address}"))
            .as_slice(),
    );
    sheet.controller(object);
    containers(sheet, spec, Some(object));
    let row = |condition: &Value| {
        format!(
            "{} \t{} ",
            condition["type"].str(),
            condition["status"].str()
        )
    };
    if !status["conditions"].is_empty() {
        let rows = status["conditions"].items().iter().map(row);
        sheet.lines(
            "Conditions",
            &std::iter::once("Type\tStatus".into())
                .chain(rows)
                .collect::<Vec<_>>(),
        );
    }
    volumes(sheet, &spec["volumes"], 2);
    sheet.value("QoS Class", &status["qosClass"]);
    placement(sheet, spec);
}

pub fn template(sheet: &mut Sheet, template: &Value) {
    let spec = &template["spec"];
    sheet.section("Pod Template", |sheet| {
        sheet.list("Labels", &spell::pairs(template.at("metadata.labels")));
        if !template.at("metadata.annotations").is_empty() {
            sheet.annotations(template.at("metadata.annotations"));
        }
        sheet.optional("Service Account", &spec["serviceAccountName"]);
        containers(sheet, spec, None);
        volumes(sheet, &spec["volumes"], 1);
        sheet.optional("Priority Class Name", &spec["priorityClassName"]);
        placement(sheet, spec);
    });
}

/// The names stand `depth` spaces in, and what is under them makes up the four.
fn volumes(sheet: &mut Sheet, volumes: &Value, depth: usize) {
    if volumes.is_empty() {
        return sheet.field("Volumes", NONE);
    }
    sheet.line("Volumes:");
    for volume in volumes.items() {
        sheet.indented(depth, |sheet| {
            sheet.line(&format!("{}:", volume["name"].str()))
        });
        sheet.indented(depth * 2, |sheet| volume_source(sheet, volume));
    }
}

fn placement(sheet: &mut Sheet, spec: &Value) {
    sheet.list("Node-Selectors", &spell::pairs(&spec["nodeSelector"]));
    let mut tolerations: Vec<String> = spec["tolerations"].items().iter().map(toleration).collect();
    tolerations.order();
    sheet.list("Tolerations", &tolerations);
}

fn toleration(toleration: &Value) -> String {
    let part = |before: &str, field: &str, after: &str| match shown(&toleration[field]) {
        text if text.is_empty() => text,
        text => format!("{before}{text}{after}"),
    };
    let operator = if toleration["operator"].str() == "Exists" {
        " op=Exists"
    } else {
        ""
    };
    let parts = [
        part("", "key", ""),
        part("=", "value", ""),
        part(":", "effect", ""),
        operator.into(),
    ];
    (parts.concat() + &part(" for ", "tolerationSeconds", "s"))
        .trim_start()
        .to_owned()
}
