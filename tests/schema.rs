//! The JSON Schema against the reader: they know the same keys, and accept and refuse the same files.

use std::collections::BTreeSet;
use std::fs;

use boon::{Compiler, Schemas};
use kubereel::Language;
use kubereel::internals::{JSON_SCHEMA, read};
use serde_json::{Value, json};

fn is_valid(scenario: &Value) -> bool {
    let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
    let schema = serde_json::from_str(JSON_SCHEMA).unwrap();
    compiler.add_resource("urn:scenario", schema).unwrap();
    let index = compiler.compile("urn:scenario", &mut schemas).unwrap();
    schemas.validate(scenario, index).is_ok()
}

#[test]
fn every_lesson_and_figure_is_valid() {
    for folder in ["scenarios", "examples/article/src/figures"] {
        for file in fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let path = file.unwrap().path();
            // A plain manifest.
            if path.ends_with("playground.yaml") {
                continue;
            }
            let scenario = serde_yaml::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
            assert!(is_valid(&scenario), "{}", path.display());
        }
    }
}

/// The keys of each map in the schema that takes no others.
fn closed_maps(schema: &Value) -> BTreeSet<BTreeSet<String>> {
    let nested: Vec<&Value> = match schema {
        Value::Object(map) => map.values().collect(),
        Value::Array(list) => list.iter().collect(),
        _ => Vec::new(),
    };
    let mut maps: BTreeSet<_> = nested.into_iter().flat_map(closed_maps).collect();
    if schema["additionalProperties"] == false {
        maps.insert(
            schema["properties"]
                .as_object()
                .unwrap()
                .keys()
                .cloned()
                .collect(),
        );
    }
    maps
}

#[test]
fn the_reader_offers_the_keys_that_the_schema_has() {
    let stray = json!({"stray": 1});
    let places = [
        stray.clone(),
        json!({"title": stray}),
        json!({"show": stray}),
        json!({"controls": [stray]}),
        json!({"controls": [{"label": "a", "sets": "a", "slider": stray}]}),
        json!({"nodes": [stray]}),
        json!({"nodes": [{"name": "a", "taints": [stray]}]}),
        json!({"images": {"a": stray}}),
        json!({"variants": [stray, stray]}),
        json!({"steps": [stray]}),
        json!({"steps": [{"run": "sleep 1", "expect": [stray]}]}),
        json!({"steps": [{"run": "sleep 1", "predict": stray}]}),
        json!({"exercise": stray}),
        json!({"exercise": {"goals": [stray]}}),
        json!({"exercise": {"solution": stray}}),
        json!({"exercise": {"solution": {"edit": [stray]}}}),
    ];
    let offered = places.map(|mut scenario| {
        let root = scenario.as_object_mut().unwrap();
        root.entry("steps").or_insert(json!(["sleep 1"]));
        assert!(!is_valid(&scenario), "{scenario}");
        let error = kubereel::run("s.yaml", scenario.to_string().as_bytes())
            .err()
            .unwrap()
            .describe(Language::English);
        let keys = error
            .lines()
            .find_map(|line| line.split_once("is unknown here: use one of "));
        keys.expect(&error)
            .1
            .split(", ")
            .map(String::from)
            .collect::<BTreeSet<_>>()
    });
    let mut known = closed_maps(&serde_json::from_str(JSON_SCHEMA).unwrap());
    // The reader takes `at` out of `try` before it looks at the rest.
    assert!(known.remove(&["at", "en", "zh-CN"].map(String::from).into()));
    assert_eq!(BTreeSet::from(offered), known);
}

#[test]
fn both_refuse_a_value_of_the_wrong_shape() {
    for (key, value) in [
        ("version", json!(2)),
        ("view", json!("graph")),
        ("kubelet", json!("real")),
        ("watchLagMs", json!(1001)),
        ("controllerManagers", json!(6)),
        ("markdown", json!("maybe")),
        ("nodes", json!(-1)),
        ("files", json!(["a.yaml"])),
        ("steps", json!([{"run": "sleep 1", "detail": "short"}])),
        ("controls", json!([{"run": "sleep 1"}])),
    ] {
        let mut scenario = json!({"steps": ["sleep 1"]});
        scenario[key] = value;
        assert!(
            !is_valid(&scenario) && read("s.yaml", &scenario.to_string()).is_err(),
            "{scenario}"
        );
    }
}
