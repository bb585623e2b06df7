//! Reads a scenario file.

use super::reader::Reader;
use super::world_keys::WORLD_KEYS;
use super::{Expectation, Prose, Scenario, Step, Variant, View, manifest, snapshot};
use crate::base::yaml;
use crate::base::{Sort, Text, Value};
use crate::sim::World;
use crate::trace::{Limit, Note, Notice};

pub const MAX_INPUT_BYTES: usize = 32 << 20;
pub(super) const VERSION: i64 = 1;
const KEYS: [&str; 8] = [
    "version", "title", "summary", "try", "view", "files", "steps", "variants",
];
pub const MOST_VARIANTS: usize = 4;

/// A scenario file, or a plain manifest.
pub fn read(name: &str, text: &str) -> Result<Scenario, Vec<Notice>> {
    if text.len() > MAX_INPUT_BYTES {
        return Err(vec![Note::Limit(Limit::InputBytes(MAX_INPUT_BYTES)).into()]);
    }
    if !is_scenario(text) {
        return snapshot::scenario_for(name, text)
            .unwrap_or_else(|| manifest::scenario_for(name, text));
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
            !["#", "---"]
                .iter()
                .any(|start| line.trim_start().starts_with(start))
                && !line.trim().is_empty()
        })
    };
    let margin = content()
        .next()
        .map_or("", |line| &line[..line.len() - line.trim_start().len()]);
    let keys: Vec<Text> = if content()
        .next()
        .is_some_and(|line| line.trim_start().starts_with('{'))
    {
        yaml::read(text)
            .documents
            .iter()
            .flat_map(|document| document.value.keys())
            .map(Text::from)
            .collect()
    } else {
        let key_of = |line: &str| {
            Some(
                line.strip_prefix(margin)?
                    .split_once([':', '：'])?
                    .0
                    .trim_matches(['"', '\''])
                    .into(),
            )
        };
        content().filter_map(key_of).collect()
    };
    let has = |names: &[&str]| keys.iter().any(|key| names.contains(&&**key));
    has(&["steps", "files", "title", "variants"]) && !has(&["apiVersion", "kind"])
}

impl Reader<'_> {
    fn prose(&mut self, value: &Value, path: &str) -> Prose {
        if !value.is_map() {
            return Prose {
                english: self.text(value, path).trim().into(),
                chinese: Text::default(),
            };
        }
        self.expect_keys(value, path, &["en", "zh-CN"]);
        let [english, chinese] = ["en", "zh-CN"].map(|tag| {
            self.text(&value[tag], &format!("{path}.{tag}"))
                .trim()
                .into()
        });
        Prose { english, chinese }
    }

    fn scenario(&mut self, root: &Value) -> Scenario {
        // The keys of a newer format would only bury the one fault that matters.
        if let Some(found) = self
            .number(&root["version"], "version")
            .filter(|version| *version > VERSION)
        {
            self.fault(
                "version",
                Note::NewerFormat {
                    found,
                    known: VERSION,
                },
            );
            return Scenario::default();
        }
        self.expect_keys(root, "", &[&KEYS[..], &WORLD_KEYS].concat());
        let (steps, variants) = (
            self.steps(&root["steps"], "steps"),
            self.variants(&root["variants"]),
        );
        if steps.is_empty() && variants.is_empty() && self.faults.is_empty() {
            self.fault("steps", Note::Missing("steps".into()));
        }
        let mut files = self.texts(&root["files"], "files");
        let world = self.world(root);
        snapshot::scrub_file(&world, &mut files);
        // In the order in which a reader wants them: operators, what the steps use, and definitions last.
        files.order_by_key(|(name, text)| {
            let mut all = steps
                .iter()
                .chain(variants.iter().flat_map(|variant| &variant.steps));
            let first_use = all
                .position(|step| step.run.contains(&**name))
                .unwrap_or(usize::MAX);
            (
                !world.operators.contains(name),
                text.contains("kind: CustomResourceDefinition"),
                first_use,
            )
        });
        Scenario {
            title: self.prose(&root["title"], "title"),
            summary: self.prose(&root["summary"], "summary"),
            suggestion: self.prose(&root["try"], "try"),
            view: self
                .choice(&root["view"], "view", &View::NAMED)
                .unwrap_or_default(),
            world,
            files,
            steps,
            variants,
            variant: Prose::default(),
            source: (self.name.into(), self.text.into()),
        }
    }

    fn variants(&mut self, variants: &Value) -> Vec<Variant> {
        let listed = self.list(variants, "variants");
        if variants.is_list() && !(2..=MOST_VARIANTS).contains(&listed.len()) {
            self.fault("variants", Note::Limit(Limit::Variants(MOST_VARIANTS)));
        }
        let variant = |(path, variant): &(String, &Value)| {
            self.expect_keys(variant, path, &["title", "steps"]);
            for key in ["title", "steps"]
                .into_iter()
                .filter(|key| variant.is_map() && variant[*key].is_empty())
            {
                self.fault(path, Note::Missing(key.into()));
            }
            if variant.is_null() {
                self.fault(path, Note::Missing("steps".into()));
            }
            Variant {
                title: self.prose(&variant["title"], &format!("{path}.title")),
                steps: self.steps(&variant["steps"], &format!("{path}.steps")),
            }
        };
        listed.iter().map(variant).collect()
    }

    fn steps(&mut self, steps: &Value, path: &str) -> Vec<Step> {
        self.list(steps, path)
            .iter()
            .map(|(path, step)| self.step(step, path))
            .collect()
    }

    fn step(&mut self, step: &Value, path: &str) -> Step {
        if let Some(line) = step.as_str() {
            return Step::of(line);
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
            expectations: expectations
                .iter()
                .filter_map(|(path, item)| Expectation::read(self, item, path))
                .collect(),
            path: path.into(),
        }
    }
}
