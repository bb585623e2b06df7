//! The usual things to do to an object, each as the commands that do it.

use crate::base::Language;
use crate::explain::tr;
use crate::kubectl::quoted;
use crate::object::{Kind, Object, Pod, Workload, condition};

/// Longer than the node controller's patience, and than a Pod's default toleration.
const UNTIL_NOT_READY: u32 = 60;
const UNTIL_EVICTED: u32 = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub label: String,
    /// One on each line.
    pub commands: String,
}

fn target_of(object: &Object) -> String {
    let kind = if object.kind.is_custom() { object.kind.singular() } else { object.kind.name().to_lowercase() };
    let target = quoted(&format!("{kind}/{}", object.name()));
    match object.namespace() {
        "" | "default" => target,
        namespace => format!("{target} -n {}", quoted(namespace)),
    }
}

/// The three ways to delete an object: a title and a command for each.
pub fn deletions(object: &Object) -> Vec<(String, String)> {
    let flags = ["background", "foreground", "orphan"].map(|mode| format!("--cascade={mode}"));
    flags.map(|flag| (flag.clone(), format!("kubectl delete {} {flag} --wait=false", target_of(object)))).into()
}

pub fn offers(object: &Object, l: Language) -> Vec<Offer> {
    let (mut offers, target) = (Vec::new(), target_of(object));
    let mut offer = |label: String, commands: String| offers.push(Offer { label, commands });
    if !object.is_terminating() {
        let lingers = !object.finalizers().is_empty() || object.kind == Kind::NAMESPACE;
        offer(
            tr!(l, "Delete", "删除"),
            format!("kubectl delete {target}{}", if lingers { " --wait=false" } else { "" }),
        );
    }
    if object.kind.is_scalable() && !object.is_terminating() {
        for replicas in [object.replicas() - 1, object.replicas() + 1].into_iter().filter(|count| *count >= 0) {
            offer(
                tr!(l, "Scale to {replicas}", "副本数改为 {replicas}"),
                format!("kubectl scale {target} --replicas={replicas}"),
            );
        }
    }
    if matches!(object.kind, Kind::DEPLOYMENT | Kind::STATEFUL_SET | Kind::DAEMON_SET) && !object.is_terminating() {
        offer(tr!(l, "Restart", "滚动重启"), format!("kubectl rollout restart {target}"));
    }
    for (position, name) in object.finalizers().strings().enumerate() {
        let patch = format!(r#"[{{"op":"remove","path":"/metadata/finalizers/{position}"}}]"#);
        offer(
            tr!(l, "Remove finalizer {name}", "移除 finalizer {name}"),
            format!("kubectl patch {target} --type=json -p '{patch}'"),
        );
    }
    let stop = |node: &str| format!("sim stop node/{node}\nsleep {UNTIL_NOT_READY}");
    if object.kind == Kind::POD {
        let pod = Pod::from(object);
        let name = match object.namespace() {
            "default" => format!("pod/{}", object.name()),
            namespace => format!("pod/{} -n {namespace}", object.name()),
        };
        if pod.is_ready() {
            offer(tr!(l, "Make unready", "设为未就绪"), format!("sim unready {name}"));
        } else if pod.summary() == "Running" {
            offer(tr!(l, "Make ready", "设为就绪"), format!("sim ready {name}"));
        }
        if !pod.node().is_empty() {
            offer(tr!(l, "Stop its node", "停掉它的节点"), stop(pod.node()));
        }
    } else if object.kind == Kind::NODE {
        let name = object.name();
        if condition::holds(object.status(), "Ready") {
            offer(tr!(l, "Stop the node", "停掉节点"), stop(name));
        } else {
            offer(tr!(l, "Start the node", "恢复节点"), format!("sim start node/{name}"));
            offer(tr!(l, "Wait 5 minutes", "等待 5 分钟"), format!("sleep {UNTIL_EVICTED}"));
        }
        match object.spec()["unschedulable"].is_true() {
            true => offer(tr!(l, "Uncordon", "解除封锁"), format!("kubectl uncordon {name}")),
            false => offer(tr!(l, "Cordon", "封锁"), format!("kubectl cordon {name}")),
        }
        offer(tr!(l, "Drain", "排空"), format!("kubectl drain {name} --ignore-daemonsets --timeout=30s"));
    }
    offers
}
