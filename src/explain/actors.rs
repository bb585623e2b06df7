//! What the actors are called.

use crate::base::Language;
use crate::trace::Actor;

/// The English name, the Chinese one, and a short form for narrow lanes.
fn names(actor: Actor) -> [&'static str; 3] {
    match actor {
        Actor::Kubectl => ["kubectl", "kubectl", "kubectl"],
        Actor::ApiServer => ["API server", "API Server", "API"],
        Actor::Manager(position) => [
            actor.id(),
            actor.id(),
            ["CM 1", "CM 2", "CM 3", "CM 4", "CM 5"][usize::from(position)],
        ],
        Actor::Operator(name) => [name, name, "Op"],
        Actor::Deployment => ["Deployment controller", "Deployment 控制器", "Deploy"],
        Actor::ReplicaSet => ["ReplicaSet controller", "ReplicaSet 控制器", "RS"],
        Actor::ReplicationController => ["replication controller", "Replication 控制器", "RC"],
        Actor::StatefulSet => ["StatefulSet controller", "StatefulSet 控制器", "STS"],
        Actor::Autoscaler => ["autoscaler", "HPA 控制器", "HPA"],
        Actor::DaemonSet => ["DaemonSet controller", "DaemonSet 控制器", "DS"],
        Actor::CronJob => ["CronJob controller", "CronJob 控制器", "Cron"],
        Actor::Job => ["Job controller", "Job 控制器", "Job"],
        Actor::JobTtl => ["TTL controller", "TTL 控制器", "TTL"],
        Actor::NodeLifecycle => ["node controller", "节点 控制器", "Node"],
        Actor::TaintEviction => ["taint-eviction controller", "污点驱逐 控制器", "Taint"],
        Actor::PodCollector => ["Pod collector", "Pod 回收器", "PodGC"],
        Actor::Disruption => ["disruption controller", "干扰预算 控制器", "PDB"],
        Actor::Quota => ["quota controller", "配额 控制器", "Quota"],
        Actor::Collector => ["garbage collector", "垃圾回收器", "GC"],
        Actor::Namespace => ["namespace controller", "Namespace 控制器", "NS"],
        Actor::ServiceAccount => ["ServiceAccount controller", "ServiceAccount 控制器", "SA"],
        Actor::RootCertificate => ["root-CA publisher", "根证书 发布器", "CA"],
        Actor::EndpointSlice => ["EndpointSlice controller", "EndpointSlice 控制器", "Slice"],
        Actor::Endpoints => ["Endpoints controller", "Endpoints 控制器", "EP"],
        Actor::Mirroring => ["mirroring controller", "端点镜像 控制器", "Mirror"],
        Actor::AttachDetach => ["attach-detach controller", "卷挂接 控制器", "Attach"],
        Actor::VolumeBinder => ["volume binder", "PV 控制器", "Binder"],
        Actor::Provisioner => ["provisioner", "存储制备器", "Prov"],
        Actor::EphemeralVolume => ["ephemeral-volume controller", "临时卷 控制器", "Eph"],
        Actor::ClaimProtection => ["PVC-protection controller", "PVC 保护控制器", "PVC"],
        Actor::VolumeProtection => ["PV-protection controller", "PV 保护控制器", "PV"],
        Actor::Scheduler => ["scheduler", "调度器", "Sched"],
        Actor::Kubelet => ["kubelet", "kubelet", "kubelet"],
    }
}

fn full_name(language: Language, actor: Actor) -> &'static str {
    names(actor)[usize::from(language == Language::Chinese)]
}

/// As it stands in a sentence, without an article.
pub fn actor_name(language: Language, actor: Actor) -> String {
    super::polish(full_name(language, actor))
}

pub(super) fn subject(language: Language, actor: Actor) -> String {
    let article =
        if language == Language::English && !matches!(actor, Actor::Kubectl | Actor::Manager(_)) {
            "the "
        } else {
            ""
        };
    format!("{article}{}", actor_name(language, actor))
}

/// The ways to head a lane, longest first, each as one or two lines.
pub fn lane_names(language: Language, actor: Actor) -> [Vec<&'static str>; 3] {
    let (full, [.., short]) = (full_name(language, actor), names(actor));
    let separator = if full.contains(' ') { ' ' } else { '-' };
    [vec![full], full.splitn(2, separator).collect(), vec![short]]
}
