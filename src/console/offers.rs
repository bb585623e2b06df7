//! The usual things to do to an object, each as the commands that do it.

use crate::base::Language;
use crate::explain::tr;
use crate::object::{Kind, Object, Pod, Workload, condition, is_cordoned};
use crate::syntax::target;

/// Longer than the node controller's patience, and than a Pod's default toleration.
const UNTIL_NOT_READY: u32 = 60;
const UNTIL_EVICTED: u32 = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub label: String,
    /// One on each line.
    pub commands: String,
}

/// The three ways to delete an object: a title and a command for each.
pub fn deletions(object: &Object) -> Vec<(String, String)> {
    let flags = ["background", "foreground", "orphan"].map(|mode| format!("--cascade={mode}"));
    flags
        .map(|flag| {
            (
                flag.clone(),
                format!(
                    "kubectl delete {} {flag} --wait=false",
                    target(&object.key())
                ),
            )
        })
        .into()
}

pub fn offers(object: &Object, l: Language) -> Vec<Offer> {
    let (mut offers, target) = (Vec::new(), target(&object.key()));
    let offer = &mut |label, commands| offers.push(Offer { label, commands });
    if !object.is_terminating() {
        while_alive(object, &target, l, offer);
    }
    for (position, name) in object.finalizers().strings().enumerate() {
        let patch = format!(r#"[{{"op":"remove","path":"/metadata/finalizers/{position}"}}]"#);
        offer(
            tr!(l, "Remove finalizer {name}", "移除 finalizer {name}"),
            format!("kubectl patch {target} --type=json -p '{patch}'"),
        );
    }
    if let Some(pod) = Pod::of(object) {
        for_pod(&pod, &target, l, offer);
    } else if object.kind == Kind::NODE {
        for_node(object, l, offer);
    }
    offers
}

/// Takes a label and its commands.
type Offering<'a> = &'a mut dyn FnMut(String, String);

fn while_alive(object: &Object, target: &str, l: Language, offer: Offering<'_>) {
    let lingers = !object.finalizers().is_empty() || object.kind == Kind::NAMESPACE;
    let wait = if lingers { " --wait=false" } else { "" };
    offer(
        tr!(l, "Delete", "删除"),
        format!("kubectl delete {target}{wait}"),
    );
    if let Some(workload) = Workload::of(object).filter(|workload| workload.kind.is_scalable()) {
        for replicas in [workload.replicas() - 1, workload.replicas() + 1]
            .into_iter()
            .filter(|count| *count >= 0)
        {
            offer(
                tr!(l, "Scale to {replicas}", "副本数改为 {replicas}"),
                format!("kubectl scale {target} --replicas={replicas}"),
            );
        }
    }
    if matches!(
        object.kind,
        Kind::DEPLOYMENT | Kind::STATEFUL_SET | Kind::DAEMON_SET
    ) {
        offer(
            tr!(l, "Restart", "滚动重启"),
            format!("kubectl rollout restart {target}"),
        );
    }
}

fn stop(node: &str) -> String {
    format!("sim stop node/{node}\nsleep {UNTIL_NOT_READY}")
}

fn for_pod(pod: &Pod, target: &str, l: Language, offer: Offering<'_>) {
    if pod.is_ready() {
        offer(
            tr!(l, "Make unready", "设为未就绪"),
            format!("sim unready {target}"),
        );
    } else if pod.summary() == "Running" {
        offer(
            tr!(l, "Make ready", "设为就绪"),
            format!("sim ready {target}"),
        );
    }
    if !pod.node().is_empty() {
        offer(tr!(l, "Stop its node", "停掉它的节点"), stop(pod.node()));
    }
}

fn for_node(node: &Object, l: Language, offer: Offering<'_>) {
    let name = node.name();
    if condition::holds(node.status(), "Ready") {
        offer(tr!(l, "Stop the node", "停掉节点"), stop(name));
    } else {
        offer(
            tr!(l, "Start the node", "恢复节点"),
            format!("sim start node/{name}"),
        );
        offer(
            tr!(l, "Wait 5 minutes", "等待 5 分钟"),
            format!("sleep {UNTIL_EVICTED}"),
        );
    }
    if is_cordoned(node) {
        offer(
            tr!(l, "Uncordon", "解除封锁"),
            format!("kubectl uncordon {name}"),
        );
    } else {
        offer(tr!(l, "Cordon", "封锁"), format!("kubectl cordon {name}"));
    }
    offer(
        tr!(l, "Drain", "排空"),
        format!("kubectl drain {name} --ignore-daemonsets --timeout=30s"),
    );
}
