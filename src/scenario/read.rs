//! Reads a scenario file.

use super::reader::Reader;
use super::world_keys::WORLD_KEYS;
use super::{Expectation, Prose, Scenario, Step, View, manifest};
use crate::base::yaml;
use crate::base::{Text, Value};
use crate::sim::World;
use crate::trace::{Limit, Note, Notice};

pub const MAX_INPUT_BYTES: usize = 32 << 20;
const VERSION: i64 = 1;
const KEYS: [&str; 6] = ["version", "title", "summary", "view", "files", "steps"];

/// A scenario file, or a plain manifest.
pub fn read(name: &str, text: &str) -> Result<Scenario, Vec<Notice>> {
    if text.len() > MAX_INPUT_BYTES {
        return Err(vec![Note::Limit(Limit::InputBytes(MAX_INPUT_BYTES)).into()]);
    }
    if !is_scenario(text) {
        return manifest::scenario_for(name, text);
    }
    let mut reader = Reader::new(name, text);
    let root = reader.parse()?;
    let scenario = reader.scenario(&root);
    reader.finish(scenario)
}

/// The keys of a scenario that describe its cluster, on their own.
pub fn read_world(name: &str, text: &str) -> Result<World, Vec<Notice>> {
    let mut reader = Reader::new(name, text);
    let root = reader.parse()?;
    reader.expect_keys(&root, "", &WORLD_KEYS);
    let world = reader.world(&root);
    reader.finish(world)
}

/// Told by the top-level keys, without parsing, so that a broken scenario is still reported as one.
fn is_scenario(text: &str) -> bool {
    let text = yaml::without_byte_order_mark(text);
    let content = || {
        text.split(['\n', '\r']).filter(|line| {
            !["#", "---"].iter().any(|start| line.trim_start().starts_with(start)) && !line.trim().is_empty()
        })
    };
    let margin = content().next().map_or("", |line| &line[..line.len() - line.trim_start().len()]);
    let keys: Vec<Text> = if content().next().is_some_and(|line| line.trim_start().starts_with('{')) {
        yaml::read(text).documents.iter().flat_map(|document| document.value.keys()).map(Text::from).collect()
    } else {
        let key_of =
            |line: &str| Some(line.strip_prefix(margin)?.split_once([':', '：'])?.0.trim_matches(['"', '\'']).into());
        content().filter_map(key_of).collect()
    };
    let has = |names: &[&str]| keys.iter().any(|key| names.contains(&&**key));
    has(&["steps", "files", "title"]) && !has(&["apiVersion", "kind"])
}

impl Reader<'_> {
    fn prose(&mut self, value: &Value, path: &str) -> Prose {
        if !value.is_map() {
            return Prose { english: self.text(value, path).trim().into(), chinese: Text::default() };
        }
        self.expect_keys(value, path, &["en", "zh-CN"]);
        let [english, chinese] =
            ["en", "zh-CN"].map(|tag| self.text(&value[tag], &format!("{path}.{tag}")).trim().into());
        Prose { english, chinese }
    }

    fn scenario(&mut self, root: &Value) -> Scenario {
        // The keys of a newer format would only bury the one fault that matters.
        if let Some(found) = self.number(&root["version"], "version").filter(|version| *version > VERSION) {
            self.fault("version", Note::NewerFormat { found, known: VERSION });
            return Scenario::default();
        }
        self.expect_keys(root, "", &[&KEYS[..], &WORLD_KEYS].concat());
        let steps: Vec<Step> =
            self.list(&root["steps"], "steps").iter().map(|(path, step)| self.step(step, path)).collect();
        if steps.is_empty() && self.faults.is_empty() {
            self.fault("steps", Note::Missing("steps".into()));
        }
        let mut files = self.texts(&root["files"], "files");
        let world = self.world(root);
        // In the order in which a reader wants them: operators, what the steps use, and definitions last.
        files.sort_by_cached_key(|(name, text)| {
            let first_use = steps.iter().position(|step| step.run.contains(&**name)).unwrap_or(steps.len());
            (!world.operators.contains(name), text.contains("kind: CustomResourceDefinition"), first_use)
        });
        Scenario {
            title: self.prose(&root["title"], "title"),
            summary: self.prose(&root["summary"], "summary"),
            view: self
                .choice(
                    &root["view"],
                    "view",
                    &[("owners", View::Owners), ("nodes", View::Nodes), ("events", View::Events)],
                )
                .unwrap_or_default(),
            world,
            files,
            steps,
            source: (self.name.into(), self.text.into()),
        }
    }

    fn step(&mut self, step: &Value, path: &str) -> Step {
        if let Some(line) = step.as_str() {
            return Step { run: line.into(), ..Step::default() };
        }
        let faults = self.faults.len();
        self.expect_keys(step, path, &["run", "narration", "expect"]);
        if step["run"].is_empty() && self.faults.len() == faults {
            self.fault(path, Note::Missing("run".into()));
        }
        let expectations = self.list(&step["expect"], &format!("{path}.expect"));
        Step {
            run: self.text(&step["run"], &format!("{path}.run")),
            narration: self.prose(&step["narration"], &format!("{path}.narration")),
            expectations: expectations.iter().filter_map(|(path, item)| Expectation::read(self, item, path)).collect(),
        }
    }
}
