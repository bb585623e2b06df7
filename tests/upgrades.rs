//! `kubereel plan` beside what real kubelets did with each upgrade in `conformance/upgrades`.

mod command;

use std::fs;
use std::path::Path;

use command::Folder;
use serde_json::{Value, json};

const TOLERANCE_SECONDS: f64 = 2.0;

fn plan_of(case: &Path) -> (i32, Value) {
    let options = fs::read_to_string(case.join("options.yaml")).unwrap_or("{}".into());
    let options: Value = serde_yaml::from_str(&options).unwrap();
    let cluster =
        json!({"nodes": 3, "images": options.get("images").unwrap_or(&json!({}))}).to_string();
    let folder = Folder::with(
        case.file_name().unwrap().to_str().unwrap(),
        &[("cluster.yaml", &cluster)],
    );
    for side in ["before", "after"] {
        fs::create_dir(folder.0.join(side)).unwrap();
        for file in fs::read_dir(case.join(side)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.0.join(side).join(file.file_name())).unwrap();
        }
    }
    let prune = if options["prune"] == true {
        " --prune"
    } else {
        ""
    };
    let (exit, stdout, stderr) = folder.kubereel(&format!(
        "plan before after -o json --cluster cluster.yaml{prune}"
    ));
    assert_eq!(stderr, "", "{}", case.display());
    (exit, serde_json::from_str(&stdout).unwrap())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn name_of(object: &Value) -> String {
    format!(
        "{}/{}",
        object["kind"].as_str().unwrap(),
        object["name"].as_str().unwrap()
    )
}

fn are_close(ours: &Value, real: &Value) -> bool {
    match (ours.as_f64(), real.as_f64()) {
        (Some(ours), Some(real)) => (ours - real).abs() <= TOLERANCE_SECONDS,
        _ => ours.is_null() && real.is_null(),
    }
}

fn differences(case: &Path) -> Vec<String> {
    let real: Value =
        serde_json::from_str(&fs::read_to_string(case.join("real.json")).unwrap()).unwrap();
    let (exit, plan) = plan_of(case);
    let apps = list(&plan["apps"]);
    let mut differences = Vec::new();
    let mut compare = |what: &str, ours: Value, real: &Value, is_time: bool| {
        if !(if is_time {
            are_close(&ours, real)
        } else {
            ours == *real
        }) {
            differences.push(format!(
                "{}: {what} is {ours}, and really {real}",
                case.display()
            ));
        }
    };
    let mut has_trouble = !list(&real["refused"]).is_empty();

    for (name, service) in real["services"].as_object().unwrap() {
        let counts = apps
            .iter()
            .flat_map(|app| list(&app["services"]))
            .find(|it| it["name"] == **name)
            .unwrap_or(&Value::Null);
        for count in ["before", "fewest", "after"] {
            compare(
                &format!("{name}'s {count}"),
                counts[count].clone(),
                &service[count],
                false,
            );
        }
        let outages = apps
            .iter()
            .flat_map(|app| list(&app["outages"]))
            .filter(|it| it["service"] == **name && it["port"].is_null());
        let down: Option<f64> = outages.map(|it| it["seconds"].as_f64()).sum();
        compare(
            &format!("{name}'s time down"),
            json!(down),
            &service["gapSeconds"],
            true,
        );
        has_trouble |= service["gapSeconds"] != 0.0;
    }
    for (name, workload) in real["workloads"].as_object().unwrap() {
        let app = apps.iter().find(|app| name_of(app) == *name).unwrap();
        compare(
            &format!("{name}'s Pods replaced"),
            json!(list(&app["replacedPods"]).len()),
            &workload["replaced"],
            false,
        );
        compare(
            &format!("{name}'s time"),
            app["seconds"].clone(),
            &workload["seconds"],
            true,
        );
        let is_stuck = list(&app["findings"])
            .iter()
            .any(|it| it["type"] == "stuck");
        compare(
            &format!("{name} done"),
            json!(!is_stuck),
            &workload["done"],
            false,
        );
        has_trouble |= workload["done"] == false;
    }
    let findings = || {
        apps.iter()
            .chain([&plan])
            .flat_map(|it| list(&it["findings"]))
    };
    let count = |concern: &str| json!(findings().filter(|it| it["type"] == concern).count());
    compare(
        "refusals",
        count("refused"),
        &json!(list(&real["refused"]).len()),
        false,
    );
    compare(
        "volumes lost",
        count("data-loss"),
        &real["removedVolumes"],
        false,
    );
    let mut pruned: Vec<String> = list(&plan["pruned"]).iter().map(name_of).collect();
    pruned.sort();
    compare("pruned", json!(pruned), &real["pruned"], false);
    compare(
        "the exit status",
        json!(exit),
        &json!(i32::from(has_trouble)),
        false,
    );
    differences
}

#[test]
fn every_upgrade_goes_as_it_did_on_real_kubelets() {
    let cases =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("conformance/upgrades")).unwrap();
    let cases: Vec<_> = cases.map(|entry| entry.unwrap().path()).collect();
    assert!(cases.len() > 10);
    let differences: Vec<String> = cases.iter().flat_map(|case| differences(case)).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
