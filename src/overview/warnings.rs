//! What fails no upgrade, and surprises people later.

use super::edits::differing;
use super::serving::{container_ports, ports_of};
use super::window::Window;
use super::words::{finding, full_name, seconds};
use super::workloads::Member;
use crate::base::{SortedMap, Value};
use crate::explain::tr;
use crate::object::configuration::{self, Delivery, Reference};
use crate::object::{Claim, Key, Kind, Object, Pod};
use crate::played::overview::{App, Concern, Edit, Finding};

fn pod_spec(object: &Object) -> &Value {
    object.at(object.kind.pod_spec_path().unwrap_or("spec"))
}

fn has_changed(window: &Window<'_>, key: &Key, reference: &Reference<'_>) -> bool {
    let (Some(before), Some(after)) = (window.before(key), window.after(key)) else {
        // An optional one that has come or gone.
        return reference.is_optional && window.trace.snapshot.file.is_empty();
    };
    let mut changed = ["data", "binaryData"]
        .into_iter()
        .flat_map(|field| differing(&before[field], &after[field]));
    !before.is_stand_in()
        && changed.any(|name| reference.keys.is_empty() || reference.keys.contains(&name))
}

/// Adds the ConfigMaps and Secrets that it reads to its changes, and returns their keys.
pub fn of_configuration(window: &Window<'_>, member: &Member<'_>, app: &mut App) -> Vec<Key> {
    let mut changed: SortedMap<Key, Delivery> = SortedMap::new();
    // Pods that have stayed all along have read nothing anew.
    let keeps_pods = app.pods.old > 0 && !app.levels.is_empty();
    for (reference, delivery) in configuration::read_by(pod_spec(member.object)) {
        let key = member.object.sibling(reference.kind, reference.name);
        if !window.writes.contains_key(&key)
            || window.before(&app.key).is_none()
            || !window.keeps(&app.key)
        {
            continue;
        }
        if !reference.is_optional
            && app.took.is_some()
            && reference.lack_in(window.after(&key)).is_some()
        {
            let what = match reference
                .lack_in(window.after(&key))
                .and_then(|lack| lack.key())
            {
                Some(name) => format!("{key} ({name})"),
                None => key.to_string(),
            };
            app.findings.push(finding(Concern::Note, |l| {
                tr!(
                    l,
                    "It needs {what}, which is gone: its next Pod will not start.",
                    "它需要的 {what} 已不存在：下一个 Pod 将无法启动。"
                )
            }));
        } else if has_changed(window, &key, &reference) {
            let known = changed.entry(key).or_insert(delivery);
            *known = delivery.min(*known);
        }
    }
    app.findings.dedup();
    for (key, delivery) in changed.iter() {
        app.changes.push(Edit {
            field: key.to_string().into(),
            from: "".into(),
            to: "".into(),
        });
        if keeps_pods && app.took.is_some() {
            app.findings.push(finding(Concern::Configuration, |l| match delivery {
                Delivery::Environment => tr!(l, "{key} changes, and that restarts nothing: its Pods keep the old values in their environment.", "{key} 变了，但不会触发重启：Pod 的环境变量仍是旧值。"),
                Delivery::SubPath => tr!(l, "{key} changes, and that restarts nothing: a file mounted by subPath keeps its old content.", "{key} 变了，但不会触发重启：通过 subPath 挂载的文件仍是旧内容。"),
                Delivery::Volume => tr!(l, "{key} changes, and that restarts nothing: the mounted files follow, but only a program that reads them again will notice.", "{key} 变了，但不会触发重启：挂载的文件会随之更新，但程序要重新读取才会生效。"),
            }));
        }
    }
    changed.into_keys().collect()
}

/// Nothing here says on which ports a program listens, or which ones its callers use.
pub fn of_ports(window: &Window<'_>, workload: &Key, service: &Key) -> Vec<Finding> {
    let [Some(old_service), Some(old_workload)] = [service, workload].map(|key| window.before(key))
    else {
        return Vec::new();
    };
    let [Some(new_service), Some(new_workload)] = [service, workload].map(|key| window.after(key))
    else {
        return Vec::new();
    };
    let is_declared = |port: &Value, workload: &Object| {
        port["targetPort"].as_int().is_none_or(|number| {
            container_ports(pod_spec(workload)).any(|it| it["containerPort"].int() == number)
        })
    };
    let mut findings = Vec::new();
    for old in ports_of(old_service) {
        let number = old["port"].int();
        match ports_of(new_service)
            .iter()
            .find(|port| port["port"] == old["port"])
        {
            None => findings.push(finding(Concern::Note, |l| {
                tr!(
                    l,
                    "{service} no longer has port {number}, which its callers may still use.",
                    "{service} 不再有端口 {number}，调用方可能还在使用它。"
                )
            })),
            Some(new) if is_declared(old, old_workload) && !is_declared(new, new_workload) => {
                let target = new["targetPort"].int();
                findings.push(finding(Concern::Note, |l| tr!(l, "{service} sends to port {target}, which no container declares now. If nothing listens there, it is down.", "{service} 把流量发往端口 {target}，但已没有容器声明这个端口。如果没有程序监听它，服务就会中断。")));
            }
            Some(_) => {}
        }
    }
    findings
}

/// For a workload that nothing calls, this is no outage.
pub fn of_a_pause(app: &App) -> Option<Finding> {
    let position = app
        .levels
        .iter()
        .position(|level| level.total() == 0)
        .filter(|position| *position > 0)?;
    let lasts = seconds(app.levels.get(position + 1)?.at - app.levels[position].at);
    Some(finding(Concern::Note, |l| {
        tr!(
            l,
            "None of its Pods is Ready for {lasts} s. No Service is left without Pods by that.",
            "有 {lasts} 秒没有任何就绪的 Pod，但没有 Service 因此中断。"
        )
    }))
}

/// The claims that were deleted, each with the workload that used it, if one did.
pub fn of_claims<'a>(
    window: &Window<'_>,
    members: impl Iterator<Item = &'a Member<'a>>,
) -> Vec<(Option<Key>, Finding)> {
    let claims = window.objects.iter().filter(|object| {
        object.kind == Kind::CLAIM && window.is_old(object) && window.is_gone(object)
    });
    // One that belongs to a Pod is meant to go with it.
    let claims: Vec<&&Object> = claims
        .filter(|claim| claim.controller_key(Kind::POD).is_none())
        .collect();
    if claims.is_empty() {
        return Vec::new();
    }
    let mut users = SortedMap::new();
    for member in members {
        for pod in member.pods.iter().filter_map(|pod| Pod::of(pod)) {
            users.extend(pod.claims().map(|claim| (claim, member.object.key())));
        }
    }
    let told = |claim: &&Object| {
        let volume = window.before(&Claim::of(claim)?.volume()?)?;
        let (name, volume_name) = (full_name(&claim.key()), volume.name());
        let finding = match volume.spec()["persistentVolumeReclaimPolicy"].str() {
            _ if volume.is_stand_in() => finding(Concern::DataLoss, |l| {
                tr!(
                    l,
                    "{name} is deleted. Its data goes with it, unless its volume's reclaim policy is Retain.",
                    "{name} 被删除。除非卷的回收策略是 Retain，否则数据会一并消失。"
                )
            }),
            "Retain" => finding(Concern::Note, |l| {
                tr!(
                    l,
                    "{name} is deleted. Its data stays in the volume {volume_name}, which no new claim gets by itself.",
                    "{name} 被删除。数据仍保留在卷 {volume_name} 中，但新的声明不会自动绑定到它。"
                )
            }),
            _ => finding(Concern::DataLoss, |l| {
                tr!(
                    l,
                    "{name} is deleted, and its data with it.",
                    "{name} 被删除，其中的数据也一并删除。"
                )
            }),
        };
        Some((users.get(&claim.key()).cloned(), finding))
    };
    claims.into_iter().filter_map(told).collect()
}
