//! Defaults of a Pod's spec, in a template or in a Pod.

use super::fill;
use crate::base::{Time, Value, map};
use crate::object::{Object, Quantity, condition};

const CONTAINER_LISTS: [&str; 2] = ["initContainers", "containers"];
const FILE_MODE: i32 = 0o644;

pub fn default_spec(spec: &mut Value) {
    spec.default_to("dnsPolicy", "ClusterFirst");
    spec.default_to("restartPolicy", "Always");
    spec.default_to("schedulerName", "default-scheduler");
    spec.default_to("terminationGracePeriodSeconds", 30);
    spec.default_to("securityContext", map! {});
    // `serviceAccount` is the old spelling; the two are kept equal.
    spec.default_to("serviceAccountName", spec["serviceAccount"].clone());
    spec.set("serviceAccount", spec["serviceAccountName"].clone());
    for list in CONTAINER_LISTS {
        spec.edit_each(list, default_container);
    }
    spec.edit_each("volumes", default_volume);
}

/// These apply to Pods alone, so that they never change a template's hash.
pub fn default_pod(spec: &mut Value) {
    spec.default_to("enableServiceLinks", true);
    let host_network = spec["hostNetwork"].is_true();
    for list in CONTAINER_LISTS {
        spec.edit_each(list, |container| {
            let limits = container.at("resources.limits").clone();
            if limits.exists() {
                fill(container.at_mut("resources.requests"), &limits);
            }
            if host_network {
                container.edit_each("ports", |port| {
                    port.default_to("hostPort", port["containerPort"].clone())
                });
            }
        });
    }
}

pub fn prepare_new(pod: &mut Object, now: Time) {
    let mut status = map! { "phase" => "Pending", "qosClass" => quality_of_service(pod.spec()) };
    if !pod.spec()["schedulingGates"].is_empty() {
        let message = "Scheduling is blocked due to non-empty scheduling gates";
        condition::set(
            &mut status,
            condition::new("PodScheduled", "False", "SchedulingGated", message, now),
        );
    }
    pod.set("status", status);
    copy_app_armor_annotations(pod);
}

/// The older way to name a profile becomes the field, unless the Pod's own field says the same.
fn copy_app_armor_annotations(pod: &mut Object) {
    const PREFIX: &str = "container.apparmor.security.beta.kubernetes.io/";
    const FIELD: &str = "securityContext.appArmorProfile";
    let (annotations, of_pod) = (pod.annotations().clone(), pod.spec().at(FIELD).clone());
    for (key, value) in annotations.entries() {
        let Some(name) = key.strip_prefix(PREFIX) else {
            continue;
        };
        let profile = match (value.str(), value.str().strip_prefix("localhost/")) {
            ("unconfined", _) => map! { "type" => "Unconfined" },
            ("runtime/default", _) => map! { "type" => "RuntimeDefault" },
            (_, Some(local)) => map! { "type" => "Localhost", "localhostProfile" => local },
            _ => continue,
        };
        for list in CONTAINER_LISTS {
            pod["spec"].edit_each(list, |container| {
                if container["name"].str() == name
                    && container.at(FIELD).is_null()
                    && profile != of_pod
                {
                    *container.at_mut(FIELD) = profile.clone();
                }
            });
        }
    }
}

fn quality_of_service(spec: &Value) -> &'static str {
    let containers = CONTAINER_LISTS.iter().flat_map(|list| spec[*list].items());
    let amounts = |resources: &Value| {
        ["cpu", "memory"].map(|name| {
            ["requests", "limits"].map(|side| Quantity::of(&resources[side][name]).millis())
        })
    };
    let pairs: Vec<[i128; 2]> = match &spec["resources"] {
        whole_pod if !whole_pod.is_empty() => amounts(whole_pod).to_vec(),
        _ => containers
            .flat_map(|container| amounts(&container["resources"]))
            .collect(),
    };
    if pairs.iter().all(|pair| *pair == [0, 0]) {
        "BestEffort"
    } else if pairs
        .iter()
        .all(|[request, limit]| request == limit && *limit > 0)
    {
        "Guaranteed"
    } else {
        "Burstable"
    }
}

fn pull_policy(image: &str) -> &'static str {
    let (name, digest) = image.split_once('@').unwrap_or((image, ""));
    let tag = name
        .rsplit('/')
        .next()
        .and_then(|last| last.split_once(':'))
        .map(|(_, tag)| tag);
    // What does not parse as an image reference has no tag, not even the implied `latest`.
    let repository = name
        .split_once('/')
        .map_or(name, |(_, path)| path)
        .split(':')
        .next()
        .unwrap_or_default();
    let parses = !repository.is_empty()
        && repository
            .chars()
            .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "._-/".contains(c));
    if parses && tag.map_or(digest.is_empty(), |tag| tag == "latest") {
        "Always"
    } else {
        "IfNotPresent"
    }
}

fn default_container(container: &mut Value) {
    container.default_to("imagePullPolicy", pull_policy(container["image"].str()));
    container.default_to("terminationMessagePath", "/dev/termination-log");
    container.default_to("terminationMessagePolicy", "File");
    for probe in ["livenessProbe", "readinessProbe", "startupProbe"] {
        container.edit(probe, |probe| {
            fill(probe, &map! { "timeoutSeconds" => 1, "periodSeconds" => 10, "successThreshold" => 1, "failureThreshold" => 3 });
            default_handler(probe);
        });
    }
    container.edit("lifecycle", |hooks| {
        hooks.edit("postStart", default_handler);
        hooks.edit("preStop", default_handler);
    });
    container.edit_each("env", |variable| {
        variable.edit("valueFrom", default_references)
    });
}

fn default_handler(handler: &mut Value) {
    handler.edit("httpGet", |request| {
        fill(request, &map! { "path" => "/", "scheme" => "HTTP" })
    });
}

fn default_references(holder: &mut Value) {
    holder.edit("fieldRef", |reference| {
        reference.default_to("apiVersion", "v1")
    });
    holder.edit("resourceFieldRef", |reference| {
        reference.default_to("divisor", "0")
    });
}

fn default_volume(volume: &mut Value) {
    if volume.keys().all(|key| key == "name") {
        volume.set("emptyDir", map! {});
    }
    for source in ["configMap", "secret", "downwardAPI", "projected"] {
        volume.edit(source, |source| source.default_to("defaultMode", FILE_MODE));
    }
    let default_files = |holder: &mut Value| {
        holder.edit("downwardAPI", |files| {
            files.edit_each("items", default_references)
        })
    };
    default_files(volume);
    volume.edit("projected", |projection| {
        projection.edit_each("sources", |source| {
            default_files(source);
            source.edit("serviceAccountToken", |token| {
                token.default_to("expirationSeconds", 3600)
            });
        });
    });
    volume.edit("hostPath", |source| source.default_to("type", ""));
    volume.edit("image", |source| {
        source.default_to("pullPolicy", pull_policy(source["reference"].str()))
    });
    volume.edit("ephemeral", |source| {
        source.edit("volumeClaimTemplate", |claim| {
            claim["spec"].default_to("volumeMode", "Filesystem")
        })
    });
}
