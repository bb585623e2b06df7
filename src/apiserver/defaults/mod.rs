//! Defaults. OpenAPI holds few of them, so they are written out here.

mod pod;
mod workload;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::decode::decode;
use crate::base::{Time, Value, list, map};
use crate::object::schema::Shape;
use crate::object::{DaemonSet, Kind, Object};

const RBAC: &str = "rbac.authorization.k8s.io";

/// Runs on every body that the server reads.
pub fn apply(object: &mut Object) {
    if let Some(path) = object
        .kind
        .pod_spec_path()
        .filter(|path| object.at(path).exists())
    {
        pod::default_spec(object.at_mut(path));
    }
    match object.kind {
        Kind::POD => pod::default_pod(&mut object["spec"]),
        Kind::SERVICE => default_service(&mut object["spec"]),
        Kind::SECRET => default_secret(object),
        Kind::CLAIM => default_claim(object),
        Kind::VOLUME => {
            let spec = &mut object["spec"];
            spec.default_to("persistentVolumeReclaimPolicy", "Retain");
            spec.default_to("volumeMode", "Filesystem");
            spec.edit("hostPath", |source| source.default_to("type", ""));
        }
        Kind::NAMESPACE => {
            let name = object.meta()["name"].clone();
            object["metadata"]["labels"].set("kubernetes.io/metadata.name", name);
        }
        Kind::STORAGE_CLASS => {
            object.default_to("reclaimPolicy", "Delete");
            object.default_to("volumeBindingMode", "Immediate");
        }
        Kind::PRIORITY_CLASS => object.default_to("preemptionPolicy", "PreemptLowerPriority"),
        Kind::ROLE_BINDING | Kind::CLUSTER_ROLE_BINDING => {
            object["roleRef"].default_to("apiGroup", RBAC);
            object.edit_each("subjects", |subject| {
                subject.default_to(
                    "apiGroup",
                    (subject["kind"].str() != "ServiceAccount").then_some(RBAC),
                )
            });
        }
        Kind::NETWORK_POLICY => default_network_policy(&mut object["spec"]),
        Kind::ENDPOINTS => object.edit_each("subsets", default_protocols),
        Kind::ENDPOINT_SLICE => {
            default_protocols(object);
            object.edit_each("ports", |port| port.default_to("name", ""));
        }
        Kind::LIMIT_RANGE => object["spec"].edit_each("limits", default_limits),
        Kind::MUTATING_WEBHOOKS | Kind::VALIDATING_WEBHOOKS => {
            let reinvocation = (object.kind == Kind::MUTATING_WEBHOOKS).then_some("Never");
            object.edit_each("webhooks", |webhook| default_webhook(webhook, reinvocation));
        }
        Kind::CRD => {
            let kind = object.at("spec.names.kind").text();
            fill(
                object.at_mut("spec.names"),
                &map! { "singular" => kind.to_lowercase(), "listKind" => format!("{kind}List") },
            );
            object["spec"].default_to("conversion", map! { "strategy" => "None" });
        }
        Kind::API_SERVICE => {
            object["spec"].edit("service", |service| service.default_to("port", 443))
        }
        Kind::INGRESS_CLASS => object["spec"].edit("parameters", |parameters| {
            parameters.default_to("scope", "Cluster")
        }),
        Kind::CSI_DRIVER => fill(
            &mut object["spec"],
            &map! {
                "attachRequired" => true, "podInfoOnMount" => false, "storageCapacity" => false, "requiresRepublish" => false,
                "seLinuxMount" => false, "fsGroupPolicy" => "ReadWriteOnceWithFSType", "volumeLifecycleModes" => list!["Persistent"],
            },
        ),
        _ => workload::apply(object),
    }
}

/// What the server sets on a new object, whatever the request said.
pub fn prepare_new(object: &mut Object, has_own_labels: bool, now: Time) {
    if object.kind.has_status() && object.kind != Kind::NODE {
        let empty = decode(&Value::Null, Shape::of(object).field("status").shape);
        object.set("status", empty.ok().map(|decoded| decoded.value));
    }
    match object.kind {
        Kind::POD => pod::prepare_new(object, now),
        Kind::CLAIM => object["status"].set("phase", "Pending"),
        Kind::VOLUME => object.set(
            "status",
            map! { "phase" => "Pending", "lastPhaseTransitionTime" => now },
        ),
        Kind::NAMESPACE => {
            object["status"].set("phase", "Active");
            if !object.spec()["finalizers"].contains("kubernetes") {
                object["spec"]["finalizers"].push("kubernetes");
            }
        }
        Kind::JOB => workload::generate_job_selector(object, has_own_labels),
        Kind::DAEMON_SET => {
            object["metadata"]["annotations"].default_to(DaemonSet::TEMPLATE_GENERATION, "1")
        }
        _ => {}
    }
}

fn fill(target: &mut Value, defaults: &Value) {
    for (key, value) in defaults.entries() {
        target.default_to(key, value);
    }
}

fn default_protocols(holder: &mut Value) {
    holder.edit_each("ports", |port| port.default_to("protocol", "TCP"));
}

fn default_claim(claim: &mut Value) {
    claim["spec"].default_to("volumeMode", "Filesystem");
    claim["status"].default_to("phase", "Pending");
}

fn default_service(spec: &mut Value) {
    fill(
        spec,
        &map! { "type" => "ClusterIP", "sessionAffinity" => "None" },
    );
    if spec["sessionAffinity"].str() == "ClientIP" {
        spec.at_mut("sessionAffinityConfig.clientIP")
            .default_to("timeoutSeconds", 10_800);
    } else {
        spec.remove("sessionAffinityConfig");
    }
    spec.edit_each("ports", |port| {
        if port["targetPort"].is_empty() || port["targetPort"] == Value::Int(0) {
            port.set("targetPort", port["port"].clone());
        }
    });
    let kind = spec["type"].text();
    let external = matches!(&*kind, "NodePort" | "LoadBalancer")
        || &*kind == "ClusterIP" && spec["externalIPs"].exists();
    spec.default_to("externalTrafficPolicy", external.then_some("Cluster"));
    spec.default_to(
        "internalTrafficPolicy",
        (&*kind != "ExternalName").then_some("Cluster"),
    );
    spec.default_to(
        "allocateLoadBalancerNodePorts",
        (&*kind == "LoadBalancer").then_some(true),
    );
}

fn default_secret(secret: &mut Value) {
    secret.default_to("type", "Opaque");
    for (key, text) in secret.remove("stringData").entries() {
        secret["data"].set(key, STANDARD.encode(text.str()));
    }
}

fn default_network_policy(spec: &mut Value) {
    spec.edit_each("ingress", default_protocols);
    spec.edit_each("egress", default_protocols);
    spec.default_to(
        "policyTypes",
        if spec["egress"].is_empty() {
            list!["Ingress"]
        } else {
            list!["Ingress", "Egress"]
        },
    );
}

fn default_limits(limits: &mut Value) {
    if limits["type"].str() == "Container" {
        for (target, source) in [
            ("default", "max"),
            ("defaultRequest", "default"),
            ("defaultRequest", "min"),
        ] {
            let amounts = limits[source].clone();
            if amounts.exists() {
                fill(&mut limits[target], &amounts);
            }
        }
    }
}

fn default_webhook(webhook: &mut Value, reinvocation: Option<&str>) {
    fill(
        webhook,
        &map! {
            "failurePolicy" => "Fail", "matchPolicy" => "Equivalent", "timeoutSeconds" => 10, "reinvocationPolicy" => reinvocation,
            "namespaceSelector" => map! {}, "objectSelector" => map! {},
        },
    );
    webhook["clientConfig"].edit("service", |service| service.default_to("port", 443));
    webhook.edit_each("rules", |rule| rule.default_to("scope", "*"));
}
