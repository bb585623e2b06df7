//! A Node, and what its Pods take of it.

use super::container::amounts;
use super::sheet::{Sheet, date};
use crate::base::{Time, Value};
use crate::kubectl::print::spell;
use crate::object::{Collection, Lookup, Object, Pod, Quantity, is_cordoned};

const SYSTEM_INFO: &str = "Machine ID=machineID,System UUID=systemUUID,Boot ID=bootID,Kernel Version=kernelVersion,\
    OS Image=osImage,Operating System=operatingSystem,Architecture=architecture,\
    Container Runtime Version=containerRuntimeVersion,Kubelet Version=kubeletVersion,Kube-Proxy Version=kubeProxyVersion";

pub fn node(sheet: &mut Sheet, node: &Object, related: &Collection, now: Time) {
    let status = node.status();
    sheet.identity(node);
    sheet.field("Roles", spell::node_roles(node.labels()));
    sheet.labels_and_annotations(node.meta());
    sheet.date("CreationTimestamp", &node.meta()["creationTimestamp"]);
    sheet.list(
        "Taints",
        &node.spec()["taints"]
            .items()
            .iter()
            .map(taint)
            .collect::<Vec<_>>(),
    );
    sheet.field("Unschedulable", is_cordoned(node).to_string());
    let header = "Type\tStatus\tLastHeartbeatTime\tLastTransitionTime\tReason\tMessage";
    sheet.table(
        "Conditions",
        header,
        &status["conditions"]
            .items()
            .iter()
            .map(condition)
            .collect::<Vec<_>>(),
    );
    sheet.section("Addresses", |sheet| {
        status["addresses"]
            .items()
            .iter()
            .for_each(|address| sheet.value(address["type"].str(), &address["address"]));
    });
    amounts(sheet, "Capacity", &status["capacity"]);
    amounts(sheet, "Allocatable", &status["allocatable"]);
    sheet.section("System Info", |sheet| {
        let lines = SYSTEM_INFO
            .split(',')
            .filter_map(|line| line.split_once('='));
        lines.for_each(|(title, field)| sheet.value(title, &status["nodeInfo"][field]));
    });
    let pods = related
        .lookup(&Lookup::PodsOnNode(node.name().into()))
        .filter_map(Pod::of);
    usage(
        sheet,
        node,
        &pods.filter(|pod| !pod.is_finished()).collect::<Vec<_>>(),
        now,
    );
}

fn taint(taint: &Value) -> String {
    let value = taint["value"]
        .as_str()
        .map_or(String::new(), |value| format!("={value}"));
    format!("{}{value}:{}", taint["key"].str(), taint["effect"].str())
}

fn condition(condition: &Value) -> String {
    let [kind, status, reason, message] =
        ["type", "status", "reason", "message"].map(|field| condition[field].str());
    let [heartbeat, transition] =
        ["lastHeartbeatTime", "lastTransitionTime"].map(|field| date(&condition[field]));
    format!("{kind} \t{status} \t{heartbeat} \t{transition} \t{reason} \t{message}")
}

fn usage(sheet: &mut Sheet, node: &Object, pods: &[Pod], now: Time) {
    // Two cells: the requests, and the limits.
    let cells = |pods: &[Pod], resource: &str| {
        let cell = |bound: &str| {
            let containers = pods.iter().flat_map(Pod::containers);
            let given = containers
                .map(|container| &container["resources"][bound][resource])
                .filter(|amount| amount.exists());
            let total = given
                .map(Quantity::of)
                .reduce(Quantity::plus)
                .unwrap_or(Quantity::of(&"0".into()));
            let room = Quantity::of(&node.status()["allocatable"][resource]).millis();
            format!(
                "{total} ({}%)",
                total
                    .millis()
                    .saturating_mul(100)
                    .checked_div(room)
                    .unwrap_or(0)
            )
        };
        format!("{}\t{}", cell("requests"), cell("limits"))
    };
    sheet.field("Non-terminated Pods", format!("({} in total)", pods.len()));
    sheet.indented(2, |sheet| {
        sheet
            .line("Namespace\tName\tCPU Requests\tCPU Limits\tMemory Requests\tMemory Limits\tAge");
        sheet
            .line("---------\t----\t------------\t----------\t---------------\t-------------\t---");
        for pod in pods {
            let [cpu, memory] =
                ["cpu", "memory"].map(|resource| cells(std::slice::from_ref(pod), resource));
            let age = spell::age(&pod.meta()["creationTimestamp"], now);
            sheet.line(&format!(
                "{}\t{}\t{cpu}\t{memory}\t{age}",
                pod.namespace(),
                pod.name()
            ));
        }
    });
    sheet.section("Allocated resources", |sheet| {
        sheet.line("(Total limits may be over 100 percent, i.e., overcommitted.)");
        sheet.line("Resource\tRequests\tLimits");
        sheet.line("--------\t--------\t------");
        for resource in ["cpu", "memory", "ephemeral-storage"] {
            sheet.line(&format!("{resource}\t{}", cells(pods, resource)));
        }
    });
}
