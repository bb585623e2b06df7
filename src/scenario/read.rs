//! Reads a scenario file, and names the place and the cause of each fault in it.

use super::{Expectation, Prose, Scenario, Step, View, manifest};
use crate::base::yaml::{self, Failure, Position};
use crate::base::{Text, Value, suggest};
use crate::sim::World;
use crate::trace::{Limit, Note, Notice, Place, Wanted};

pub const MAX_INPUT_BYTES: usize = 32 << 20;
const VERSION: i64 = 1;
const KEYS: [&str; 9] = ["version", "title", "summary", "view", "seed", "nodes", "images", "files", "steps"];
/// Locating a fault reads the file again.
const MOST_FAULTS: usize = 20;

/// A scenario file, or a plain manifest.
pub fn read(name: &str, text: &str) -> Result<Scenario, Vec<Notice>> {
    if text.len() > MAX_INPUT_BYTES {
        return Err(vec![Note::Limit(Limit::InputBytes(MAX_INPUT_BYTES)).into()]);
    }
    if !is_scenario(text) {
        return manifest::scenario_for(name, text);
    }
    let mut reader = Reader { name, text, faults: Vec::new() };
    let root = reader.parse()?;
    let scenario = reader.scenario(&root);
    reader.finish(scenario)
}

/// The keys of a scenario that describe its cluster, on their own.
pub fn read_world(name: &str, text: &str) -> Result<World, Vec<Notice>> {
    let mut reader = Reader { name, text, faults: Vec::new() };
    let root = reader.parse()?;
    reader.expect_keys(&root, "", &["seed", "nodes", "images"]);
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

pub(super) struct Reader<'a> {
    name: &'a str,
    text: &'a str,
    faults: Vec<Notice>,
}

impl Reader<'_> {
    fn finish<T>(self, read: T) -> Result<T, Vec<Notice>> {
        if self.faults.is_empty() { Ok(read) } else { Err(self.faults) }
    }

    fn notice(&self, at: Position, note: Note) -> Notice {
        Notice { place: Some(Place { file: self.name.into(), at }), note }
    }

    /// The manifest reader goes first, because serde_yaml does not bound what aliases expand to.
    fn parse(&self) -> Result<Value, Vec<Notice>> {
        let stream = yaml::read(self.text);
        let refuse = |at, note| Err(vec![self.notice(at, note)]);
        if let Some(error) = stream.error {
            return match (error.failure, yaml::find_mistake(self.text)) {
                (Failure::TooDeep, _) => refuse(error.at, Note::Limit(Limit::Nesting(yaml::MAX_DEPTH))),
                (Failure::TooManyAliases, _) => refuse(error.at, Note::Limit(Limit::AliasBytes(yaml::MAX_EXPANSION))),
                (_, Some((at, mistake))) if at.line <= error.at.line => refuse(at, Note::Mistake(mistake)),
                (Failure::Syntax(cause), _) => refuse(error.at, Note::Syntax(cause.into())),
            };
        }
        if let Some((key, at)) = stream.repeated_keys.into_iter().next() {
            return refuse(at, Note::KeyGivenTwice(key));
        }
        if let Some(second) = stream.documents.iter().filter(|document| document.value.exists()).nth(1) {
            return refuse(second.start, Note::SecondDocument);
        }
        let documents = serde_yaml::Deserializer::from_str(yaml::without_byte_order_mark(self.text));
        match documents.map(serde::Deserialize::deserialize).find(|read| !matches!(read, Ok(Value::Null))) {
            Some(Err(error)) => {
                let at =
                    error.location().map_or(Position::START, |at| Position { line: at.line(), column: at.column() });
                refuse(at, Note::Syntax(error.to_string().into()))
            }
            read => Ok(read.and_then(Result::ok).unwrap_or_default()),
        }
    }

    pub fn fault(&mut self, path: &str, note: Note) {
        if self.faults.len() < MOST_FAULTS {
            let at = yaml::locate(self.text, 0, path).unwrap_or(Position::START);
            self.faults.push(self.notice(at, note));
        }
    }

    /// Complains unless the value is absent or `fits`.
    pub fn expect(&mut self, value: &Value, path: &str, fits: bool, shape: Wanted) {
        if value.exists() && !fits {
            self.fault(path, Note::Expected { key: path.into(), shape });
        }
    }

    pub fn expect_keys(&mut self, value: &Value, path: &str, known: &[&str]) {
        self.expect(value, path, value.is_map(), Wanted::Map);
        for key in value.keys().filter(|key| !known.contains(key)) {
            let path = if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
            self.unknown(&path, key, known);
        }
    }

    fn unknown(&mut self, path: &str, word: &str, known: &[&str]) {
        let meant = suggest::closest(word, known.iter().copied()).map(Text::from);
        self.fault(path, Note::Unknown { word: word.into(), meant, known: known.join(", ").into() });
    }

    /// None if the value is absent, or is none of the names.
    pub fn choice<T: Copy>(&mut self, value: &Value, path: &str, named: &[(&str, T)]) -> Option<T> {
        let word = self.text(value, path);
        let chosen = named.iter().find(|(name, _)| **name == *word).map(|(_, chosen)| *chosen);
        if chosen.is_none() && value.exists() {
            self.unknown(path, &word, &named.iter().map(|(name, _)| *name).collect::<Vec<_>>());
        }
        chosen
    }

    /// Any scalar, as text.
    pub fn text(&mut self, value: &Value, path: &str) -> Text {
        self.expect(value, path, !value.is_map() && !value.is_list(), Wanted::Text);
        if value.is_null() || value.as_str().is_some() { value.text() } else { value.plain().into() }
    }

    pub fn number(&mut self, value: &Value, path: &str) -> Option<i64> {
        let number = value.as_int().filter(|number| *number >= 0);
        self.expect(value, path, number.is_some(), Wanted::Count);
        number
    }

    pub fn list<'v>(&mut self, value: &'v Value, path: &str) -> Vec<(String, &'v Value)> {
        self.expect(value, path, value.is_list(), Wanted::List);
        value.items().iter().enumerate().map(|(position, item)| (format!("{path}[{position}]"), item)).collect()
    }

    pub fn texts(&mut self, value: &Value, path: &str) -> Vec<(Text, Text)> {
        self.expect(value, path, value.is_map(), Wanted::Map);
        value.entries().iter().map(|(key, text)| (key.clone(), self.text(text, &format!("{path}.{key}")))).collect()
    }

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
        self.expect_keys(root, "", &KEYS);
        let steps: Vec<Step> =
            self.list(&root["steps"], "steps").iter().map(|(path, step)| self.step(step, path)).collect();
        if steps.is_empty() && self.faults.is_empty() {
            self.fault("steps", Note::Missing("steps".into()));
        }
        let mut files = self.texts(&root["files"], "files");
        files.sort_by_cached_key(|(name, _)| {
            steps.iter().position(|step| step.run.contains(&**name)).unwrap_or(steps.len())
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
            world: self.world(root),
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
