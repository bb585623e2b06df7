//! Commands on a Job, a DaemonSet and a Service.

use serde_json::{Value, json};

use super::{Dice, GOOD_IMAGES, POLICIES};

const TARGETS: [&str; 3] = ["job/task", "daemonset/agent", "service/front"];
const APPS: [&str; 4] = ["web", "db", "agent", "task"];

/// Which of the three exist.
#[derive(Default)]
pub struct Others([bool; 3]);

impl Others {
    pub fn command(&mut self, dice: &mut Dice) -> String {
        let position = dice.below(TARGETS.len());
        let target = TARGETS[position];
        if !self.0[position] {
            self.0[position] = true;
            return format!("echo '{}' | kubectl create -f -", manifest(dice, target));
        } else if dice.chance(30) {
            self.0[position] = false;
            return format!(
                "kubectl delete {target} --cascade={} --wait=false",
                dice.pick(&POLICIES)
            );
        }
        let change = match target {
            "job/task" => json!({ "suspend": dice.chance(40), "parallelism": 1 + dice.below(2) }),
            "service/front" => json!({ "selector": { "app": dice.pick(&APPS) } }),
            _ => return format!("kubectl set image {target} app={}", dice.pick(&GOOD_IMAGES)),
        };
        format!("kubectl patch {target} -p '{}'", json!({ "spec": change }))
    }
}

fn manifest(dice: &mut Dice, target: &str) -> Value {
    let name = target.rsplit('/').next();
    let labels = json!({ "app": name });
    let mut template = json!({ "metadata": { "labels": labels }, "spec": { "containers": [{ "name": "app", "image": "app:1" }] } });
    let (version, kind, spec) = match target {
        "job/task" => {
            template["spec"]["restartPolicy"] = "Never".into();
            let spec = json!({
                "completions": 1 + dice.below(3), "suspend": dice.chance(40), "template": template,
                "completionMode": dice.pick(&["NonIndexed", "Indexed"]),
            });
            ("batch/v1", "Job", spec)
        }
        "service/front" => (
            "v1",
            "Service",
            json!({ "selector": { "app": dice.pick(&APPS) }, "ports": [{ "port": 80 }] }),
        ),
        _ => {
            let strategy =
                json!({ "type": dice.pick(&["RollingUpdate", "RollingUpdate", "OnDelete"]) });
            (
                "apps/v1",
                "DaemonSet",
                json!({ "selector": { "matchLabels": labels }, "updateStrategy": strategy, "template": template }),
            )
        }
    };
    json!({ "apiVersion": version, "kind": kind, "metadata": { "name": name }, "spec": spec })
}
