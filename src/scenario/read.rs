//! Reads a scenario file.

use std::rc::Rc;

use super::figure::FIGURE_KEYS;
use super::reader::Reader;
use super::world_keys::WORLD_KEYS;
use super::{
    Expectation, Prose, Scenario, Step, Variant, View, manifest, paste, secrets, snapshot,
};
use crate::base::yaml;
use crate::base::{MAX_INPUT_BYTES, Sort, Text, Value};
use crate::sim::World;
use crate::trace::{Limit, Note, Notice};

pub(super) const VERSION: i64 = 1;
const KEYS: [&str; 10] = [
    "version", "title", "summary", "try", "view", "files", "carried", "steps", "variants",
    "exercise",
];
pub const MOST_VARIANTS: usize = 4;

/// A scenario file, a plain manifest or a snapshot.
pub fn read(name: &str, text: &str) -> Result<Scenario, Vec<Notice>> {
    if text.len() > MAX_INPUT_BYTES {
        return Err(vec![Note::Limit(Limit::InputBytes(MAX_INPUT_BYTES)).into()]);
    }
    if !is_scenario(text) {
        return read_paste(name, text);
    }
    let mut reader = Reader::new(name, text);
    let root = reader.parse()?;
    let scenario = reader.scenario(&root);
    reader.finish(scenario)
}

/// A plain manifest or a snapshot, with whatever surrounded it where it was copied.
fn read_paste(name: &str, text: &str) -> Result<Scenario, Vec<Notice>> {
    let tidied = paste::tidy(text);
    let scenario = tidied.read(name, |text| {
        snapshot::scenario_for(name, text).unwrap_or_else(|| manifest::scenario_for(name, text))
    })?;
    Ok(Scenario {
        paste_notes: tidied.notes(),
        ..scenario
    })
}

/// The keys of a scenario that describe its cluster, on their own.
pub fn read_world(name: &str, text: &str) -> Result<World, Vec<Notice>> {
    let mut reader = Reader::new(name, text);
    let root = reader.parse()?;
    reader.expect_keys(&root, "", &WORLD_KEYS);
    let world = reader.world(&root);
    reader.finish(world)
}

/// The same, but without `nodes` it has none.
pub fn read_cluster(name: &str, text: &str) -> Result<World, Vec<Notice>> {
    let mut world = read_world(name, text)?;
    if Reader::new(name, text).parse()?["nodes"].is_null() {
        world.nodes.clear();
    }
    Ok(world)
}

/// Told by the top-level keys, without parsing, so that a broken scenario is still reported as one.
pub(super) fn is_scenario(text: &str) -> bool {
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
    pub(super) fn prose(&mut self, value: &Value, path: &str) -> Prose {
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
        self.expect_keys(root, "", &[&KEYS[..], &FIGURE_KEYS, &WORLD_KEYS].concat());
        let (steps, variants) = (
            self.steps(&root["steps"], "steps"),
            self.variants(&root["variants"]),
        );
        if steps.is_empty() && variants.is_empty() && self.faults.is_empty() {
            self.fault("steps", Note::Missing("steps".into()));
        }
        self.expect_distinct_ids(steps.iter());
        if self.faults.is_empty() {
            for variant in &variants {
                self.expect_distinct_ids(steps.iter().chain(&variant.steps));
            }
        }
        let mut files = self.texts(&root["files"], "files");
        let mut carried = Vec::new();
        for (name, text) in self.texts(&root["carried"], "carried") {
            if root["files"][&*name].exists() {
                self.fault(
                    &format!("carried.{name}"),
                    Note::KeyGivenTwice(name.clone()),
                );
            }
            carried.push(name.clone());
            files.push((name, text));
        }
        let world = self.world(root);
        let snapshot = files
            .iter()
            .find(|(name, _)| Some(name) == world.snapshot.as_ref());
        let paste_notes = snapshot
            .map(|(_, text)| paste::tidy(text).notes())
            .unwrap_or_default();
        secrets::scrub_file(&world, &mut files);
        // In the order in which a reader wants them: operators, what the steps use, and definitions last.
        files.order_by_key(|(name, text)| {
            let all = steps
                .iter()
                .chain(variants.iter().flat_map(|variant| &variant.steps));
            let first_use = all
                .enumerate()
                .find_map(|(position, step)| Some((position, step.run.find(&**name)?)))
                .unwrap_or((usize::MAX, 0));
            (
                !world.operators.contains(name),
                text.contains("kind: CustomResourceDefinition"),
                first_use,
            )
        });
        let (suggestion, suggested_at) = self.suggestion(&root["try"]);
        Scenario {
            title: self.prose(&root["title"], "title"),
            summary: self.prose(&root["summary"], "summary"),
            suggestion,
            suggested_at,
            exercise: self.exercise(&root["exercise"]),
            view: self
                .choice(&root["view"], "view", &View::NAMED)
                .unwrap_or_default(),
            figure: self.figure(root),
            world,
            files,
            carried,
            steps,
            variants,
            variant: Prose::default(),
            variant_count: 0,
            paste_notes,
            source: (self.name.into(), self.text.into()),
        }
    }

    fn suggestion(&mut self, suggestion: &Value) -> (Prose, Text) {
        let mut words = suggestion.clone();
        if suggestion.is_map() {
            words.remove("at");
        }
        (
            self.prose(&words, "try"),
            self.text(&suggestion["at"], "try.at"),
        )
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
        self.expect_keys(
            step,
            path,
            &[
                "run",
                "id",
                "hidden",
                "detail",
                "narration",
                "predict",
                "expect",
            ],
        );
        let only_narrates = step["run"].is_null() && !step["narration"].is_empty();
        if step["run"].is_empty() && !only_narrates && self.faults.len() == faults {
            self.fault(path, Note::Missing("run".into()));
        }
        let expectations = self.list(&step["expect"], &format!("{path}.expect"));
        Step {
            run: if only_narrates {
                Step::NARRATE.into()
            } else {
                self.text(&step["run"], &format!("{path}.run"))
            },
            spans: Default::default(),
            telling: self.telling(step, path),
            narration: self.prose(&step["narration"], &format!("{path}.narration")),
            prediction: self
                .prediction(&step["predict"], &format!("{path}.predict"))
                .map(Rc::new),
            expectations: expectations
                .iter()
                .filter_map(|(path, item)| Expectation::read(self, item, path))
                .collect(),
            path: path.into(),
        }
    }
}
