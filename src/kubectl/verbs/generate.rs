//! `kubectl create KIND NAME`: workloads and policies made from flags.

use super::draft::{amounts, equalities, named, submit};
use crate::base::{Value, list, map};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Fallible, fail};
use crate::object::Kind;

/// `registry/team/my_app:1.2` gives `my-app`.
fn container_name(image: &str) -> String {
    let last = image.rsplit('/').next().unwrap_or(image);
    last.split([':', '@'])
        .next()
        .unwrap_or(last)
        .replace(['_', '.'], "-")
        .to_ascii_lowercase()
}

pub async fn deployment(call: &Call<'_>) -> Fallible {
    call.flags.required("image")?;
    let (deployment, command) = named(call, Kind::DEPLOYMENT)?;
    let images = call.flags.list("image");
    if images.len() > 1 && !command.is_empty() {
        fail!("cannot specify multiple --image options and command");
    }
    let container = |image: &&str| map! { "name" => container_name(image), "image" => *image, "command" => &command };
    let mut containers: Vec<Value> = images.iter().map(container).collect();
    if let Some((port, first)) = call.flags.number("port").zip(containers.first_mut()) {
        first.set("ports", list![map! { "containerPort" => port }]);
    }
    let labels = map! { "app" => deployment.name() };
    let deployment = deployment
        .with("metadata.labels", &labels)
        .with("spec.replicas", call.flags.number("replicas").unwrap_or(1))
        .with("spec.selector.matchLabels", &labels)
        .with("spec.template.metadata.labels", &labels)
        .with("spec.template.spec.containers", containers);
    submit(call, deployment, "deployment", "created").await
}

fn job_spec(call: &Call<'_>, name: &str, command: Value, restart: &str) -> Value {
    let container =
        map! { "name" => name, "image" => call.flags.text("image"), "command" => command };
    map! { "template" => map! { "spec" => map! { "containers" => list![container], "restartPolicy" => restart } } }
}

pub async fn job(call: &Call<'_>) -> Fallible {
    let (mut job, command) = named(call, Kind::JOB)?;
    match (call.flags.get("image"), call.flags.get("from")) {
        (Some(_), None) => job["spec"] = job_spec(call, job.name(), command, "Never"),
        (None, Some(_)) if !command.is_empty() => fail!("cannot specify --from and command"),
        (None, Some(word)) => {
            let cron_job = call.get(&call.type_and_name(word)?)?;
            if cron_job.kind != Kind::CRON_JOB {
                fail!("unknown object type *v1.{}", cron_job.kind);
            }
            let template = cron_job.at("spec.jobTemplate");
            job["spec"] = template["spec"].clone();
            for field in ["labels", "annotations"] {
                job["metadata"].set(field, &template["metadata"][field]);
            }
            job.annotate("cronjob.kubernetes.io/instantiate", "manual");
            job["metadata"].set(
                "ownerReferences",
                list![
                    cron_job
                        .as_controller()
                        .with("blockOwnerDeletion", Value::Null)
                ],
            );
        }
        _ => fail!("either --image or --from must be specified"),
    }
    submit(call, job, "job", "created").await
}

pub async fn cron_job(call: &Call<'_>) -> Fallible {
    call.flags.required("image")?;
    let schedule = call.flags.required("schedule")?;
    let (cron_job, command) = named(call, Kind::CRON_JOB)?;
    let spec = job_spec(
        call,
        cron_job.name(),
        command,
        call.flags.get("restart").unwrap_or("OnFailure"),
    );
    let template = map! { "metadata" => map! { "name" => cron_job.name() }, "spec" => spec };
    let cron_job = cron_job.with(
        "spec",
        map! { "schedule" => schedule, "jobTemplate" => template },
    );
    submit(call, cron_job, "cronjob", "created").await
}

pub async fn namespace(call: &Call<'_>) -> Fallible {
    submit(call, named(call, Kind::NAMESPACE)?.0, "", "created").await
}

pub async fn service_account(call: &Call<'_>) -> Fallible {
    submit(
        call,
        named(call, Kind::SERVICE_ACCOUNT)?.0,
        "serviceaccount",
        "created",
    )
    .await
}

pub async fn quota(call: &Call<'_>) -> Fallible {
    let scopes: Value = call
        .flags
        .list("scopes")
        .into_iter()
        .map(Value::from)
        .collect();
    let spec = map! { "hard" => amounts(call.flags.text("hard"))?, "scopes" => scopes };
    submit(
        call,
        named(call, Kind::RESOURCE_QUOTA)?.0.with("spec", spec),
        "quota",
        "created",
    )
    .await
}

pub async fn priority_class(call: &Call<'_>) -> Fallible {
    let class = (named(call, Kind::PRIORITY_CLASS)?.0)
        .with("value", call.flags.number("value").unwrap_or(0))
        .with(
            "globalDefault",
            call.flags.is_on("global-default").then_some(true),
        )
        .with("description", call.flags.get("description"))
        .with(
            "preemptionPolicy",
            call.flags
                .get("preemption-policy")
                .unwrap_or("PreemptLowerPriority"),
        );
    submit(call, class, "priorityclass", "created").await
}

pub async fn budget(call: &Call<'_>) -> Fallible {
    let (budget, _) = named(call, Kind::DISRUPTION_BUDGET)?;
    let labels = equalities(call.flags.list("selector"), "--selector=")?;
    if labels.is_empty() {
        fail!("a selector must be specified");
    }
    let (field, bound) = match (
        call.flags.get("min-available"),
        call.flags.get("max-unavailable"),
    ) {
        (Some(bound), None) => ("spec.minAvailable", bound),
        (None, Some(bound)) => ("spec.maxUnavailable", bound),
        (None, None) => fail!("one of min-available or max-unavailable must be specified"),
        _ => fail!("min-available and max-unavailable cannot be both specified"),
    };
    let digits = bound.strip_suffix('%').unwrap_or(bound);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        fail!(
            "invalid format specified for {}",
            if field == "spec.minAvailable" {
                "min-available"
            } else {
                "max-unavailable"
            }
        );
    }
    let bound = bound.parse::<i32>().map_or(Value::from(bound), Value::from);
    let budget = budget
        .with("spec.selector.matchLabels", labels)
        .with(field, bound);
    submit(call, budget, "poddisruptionbudgets", "created").await
}
