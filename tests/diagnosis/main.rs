//! "Why is this stuck?": each chain names its root, and each command that is offered clears it.

mod deletions;
mod nodes;
mod pods;
mod services;
mod workloads;

use kubereel::internals::{Level, Remedy, diagnose, find};
use kubereel::{Language, Run};
use serde_json::{Value, json};

const WEB: &str = "kubectl create deployment web --image=nginx --replicas=2";
const HOLD: &str = r#"-p '{"metadata":{"finalizers":["example.com/hold"]}}'"#;
const FIRST_POD: &str = "$(kubectl get pods -o name | head -1)";

/// A scenario's keys other than its steps, and its steps.
struct Case(Value, Vec<String>);

fn case(steps: &[&str]) -> Case {
    let images = json!({ "bad": "pull-fails", "crash": "crashes", "unready": "never-ready", "slow": "slow-to-stop", "fail": "fails", "endless": "runs" });
    Case(
        json!({ "images": images }),
        steps.iter().map(|step| step.to_string()).collect(),
    )
}

fn apply(manifest: &str) -> String {
    format!("kubectl apply -f - <<EOF\n{manifest}\nEOF")
}

fn pod(name: &str, spec: &str) -> String {
    apply(&format!(
        "apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\nspec: {{containers: [{{name: app, image: nginx}}], {spec}}}"
    ))
}

fn workload(kind: &str, image: &str, spec: &str) -> String {
    apply(&format!(
        "apiVersion: apps/v1\nkind: {kind}\nmetadata: {{name: db}}\nspec: {{selector: {{matchLabels: {{app: db}}}}, \
         template: {{metadata: {{labels: {{app: db}}}}, spec: {{containers: [{{name: app, image: {image}}}]}}}}, {spec}}}"
    ))
}

fn claim(spec: &str) -> String {
    apply(&format!(
        "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {{name: data}}\n\
         spec: {{accessModes: [ReadWriteOnce], resources: {{requests: {{storage: 1Gi}}}}, {spec}}}"
    ))
}

fn edit_template(spec: &str) -> String {
    format!(r#"kubectl patch deployment web -p '{{"spec":{{"template":{{"spec":{spec}}}}}}}'"#)
}

const MOUNT: &str = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]";

/// The answer about everything.
fn survey(run: &Run) -> String {
    run.why(None, None, Language::English).unwrap()
}

impl Case {
    fn with(mut self, key: &str, value: Value) -> Self {
        self.0[key] = value;
        self
    }

    fn play(&self, more: &[&str]) -> Run {
        let mut scenario = self.0.clone();
        let checked = more
            .iter()
            .map(|run| json!({ "run": run, "expect": [{ "exit": 0 }] }));
        scenario["steps"] = self.1.iter().map(|run| json!(run)).chain(checked).collect();
        let run = kubereel::run("test.yaml", scenario.to_string().as_bytes()).unwrap();
        assert_eq!(
            run.failures(Language::English),
            [""; 0],
            "{}",
            run.transcript(Language::English)
        );
        run
    }

    /// The answer, which must hold these texts in this order, and be in Chinese too.
    fn says(&self, object: &str, texts: &[&str]) -> String {
        let run = self.play(&[]);
        let answer = run.why(Some(object), None, Language::English).unwrap();
        let mut rest = answer.as_str();
        for text in texts {
            rest = rest
                .split_once(text)
                .unwrap_or_else(|| panic!("{text:?} is not in its place in\n{answer}"))
                .1;
        }
        let chinese = run.why(Some(object), None, Language::Chinese).unwrap();
        let is_command = |line: &&str| line.starts_with("    $") || line.starts_with("    ?");
        assert!(
            chinese
                .lines()
                .filter(is_command)
                .eq(answer.lines().filter(is_command))
        );
        // What kubectl printed stays in its own words.
        let mut prose = chinese
            .lines()
            .filter(|line| !line.is_empty() && !is_command(line) && !line.starts_with("  ! "));
        assert!(prose.all(|line| !line.is_ascii()), "{chinese}");
        answer
    }

    fn is_clear_after(&self, object: &str, steps: &[&str]) {
        let after = self.play(steps).why(Some(object), None, Language::English);
        let answer = after.unwrap_or_else(|absence| absence);
        assert!(
            answer.starts_with("Nothing holds") || answer.starts_with("there is no"),
            "after {steps:?}:\n{answer}"
        );
    }

    /// It stays stuck by itself, and each command that can be run clears it.
    fn stuck(&self, object: &str, texts: &[&str]) {
        let answer = self.says(object, &[&[" is stuck"], texts].concat());
        let later = self.play(&["sleep 40"]);
        assert!(
            later
                .why(Some(object), None, Language::English)
                .unwrap()
                .contains(" is stuck"),
            "{answer}"
        );
        assert!(survey(&later).contains(" is stuck"), "{answer}");
        let commands: Vec<&str> = answer
            .lines()
            .filter_map(|line| line.strip_prefix("    $ "))
            .collect();
        assert!(
            !commands.is_empty() || answer.contains("    ? "),
            "no remedy in\n{answer}"
        );
        let runnable: Vec<Remedy> = self
            .remedies(object)
            .into_iter()
            .filter(|remedy| remedy.is_runnable)
            .collect();
        assert!(runnable.iter().map(|remedy| &*remedy.command).eq(commands));
        for remedy in runnable {
            self.is_clear_after(object, &remedy.steps().lines().collect::<Vec<_>>());
        }
    }

    fn remedies(&self, object: &str) -> Vec<Remedy> {
        let played = self.play(&[]).reels(Level::Story)[0].played.clone();
        let (kind, name) = object.split_once('/').unwrap();
        let uid = find(&played, kind, name, None).unwrap()[0].uid();
        diagnose(&played, played.trace.entries.len(), &uid)
            .unwrap()
            .remedies
    }

    /// It ends by itself.
    fn under_way(&self, object: &str, texts: &[&str]) {
        self.says(object, &[&[" is under way"], texts].concat());
        self.is_clear_after(object, &["sleep 120"]);
    }
}

#[test]
fn nothing_is_stuck_in_a_cluster_at_rest() {
    let steps = [
        WEB,
        &workload("StatefulSet", "nginx", "replicas: 2"),
        &workload("DaemonSet", "nginx", ""),
        "kubectl create job once --image=a",
    ];
    let run = case(&steps).play(&[
        "kubectl set image deployment/web nginx=nginx:2",
        "kubectl cordon worker-1",
    ]);
    assert_eq!(survey(&run).lines().next(), Some("Nothing is stuck."));
}

#[test]
fn what_only_takes_time_is_not_stuck() {
    let slow = "kubectl create deployment web --image=slow";
    case(&[
        slow,
        "kubectl delete deployment web --cascade=foreground --wait=false",
    ])
    .under_way("deploy/web", &["grace period of 30 s"]);
    let recreate = r#"kubectl patch deployment web -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'"#;
    case(&[
        slow,
        recreate,
        "kubectl set image deployment/web slow=nginx",
    ])
    .under_way("deploy/web", &["Recreate", "grace period"]);
    case(&[&workload("Deployment", "nginx", "minReadySeconds: 20")])
        .under_way("deploy/db", &["Ready for 20 s"]);
}

#[test]
fn siblings_are_told_once() {
    let crashing = case(&["kubectl create deployment web --image=crash --replicas=50"]).play(&[]);
    assert_eq!(survey(&crashing).matches(" is stuck").count(), 1);
}
