//! The keys that make a figure of a scenario: what is shown, the names of moments, and the controls.

use super::Step;
use super::reader::Reader;
use super::write::prose;
use crate::base::{SortedSet, Text, Value, map};
use crate::played::{Control, ControlForm, Detail, Framing, Telling};
use crate::trace::{Note, Wanted};

pub const FIGURE_KEYS: [&str; 4] = ["markdown", "show", "moments", "controls"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figure {
    /// The narration is written as Markdown.
    pub is_markdown: bool,
    pub framing: Framing,
    pub moments: Vec<(Text, Text)>,
    pub controls: Vec<Control>,
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphabetic())
        && name
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '-')
        && !["start", "end"].contains(&name)
}

impl Reader<'_> {
    fn expect_identifier(&mut self, path: &str, is_sound: bool) {
        if !is_sound {
            self.fault(
                path,
                Note::Expected {
                    key: path.into(),
                    shape: Wanted::Identifier,
                },
            );
        }
    }

    pub(super) fn telling(&mut self, step: &Value, path: &str) -> Telling {
        Telling {
            id: self.text(&step["id"], &format!("{path}.id")),
            is_hidden: self.flag(&step["hidden"], &format!("{path}.hidden")),
            detail: self
                .choice(&step["detail"], &format!("{path}.detail"), &Detail::NAMED)
                .unwrap_or_default(),
        }
    }

    /// Of the steps of one run. Variants may use the same ids.
    pub(super) fn expect_distinct_ids<'a>(&mut self, steps: impl Iterator<Item = &'a Step>) {
        let mut ids = SortedSet::new();
        for step in steps.filter(|step| !step.telling.id.is_empty()) {
            let id = &step.telling.id;
            self.expect_identifier(
                &format!("{}.id", step.path),
                is_identifier(id) && ids.insert(id.clone()),
            );
        }
    }

    pub(super) fn figure(&mut self, root: &Value) -> Figure {
        let show = &root["show"];
        self.expect_keys(show, "show", &["from", "to", "lanes", "objects"]);
        let moments = self.texts(&root["moments"], "moments");
        for (name, _) in &moments {
            self.expect_identifier(&format!("moments.{name}"), is_identifier(name));
        }
        let controls = self.list(&root["controls"], "controls");
        Figure {
            is_markdown: self.flag(&root["markdown"], "markdown"),
            framing: Framing {
                from: self.text(&show["from"], "show.from"),
                to: self.text(&show["to"], "show.to"),
                lanes: self.words(&show["lanes"], "show.lanes"),
                objects: self.words(&show["objects"], "show.objects"),
                is_whole: false,
            },
            moments,
            controls: controls
                .iter()
                .filter_map(|(path, control)| self.control(control, path))
                .collect(),
        }
    }

    fn control(&mut self, control: &Value, path: &str) -> Option<Control> {
        let faults = self.faults.len();
        self.expect_keys(
            control,
            path,
            &["label", "sets", "in", "slider", "choices", "switch", "run"],
        );
        self.require(control, path, &["label"]);
        let at = |key: &str| format!("{path}.{key}");
        let keys: Vec<&str> = control.keys().filter(|key| *key != "label").collect();
        let form = match keys[..] {
            ["run"] => Some(ControlForm::Button(self.text(&control["run"], &at("run")))),
            ["sets", "slider"] | ["in", "sets", "slider"] => {
                self.slider(&control["slider"], &at("slider"))
            }
            ["choices", "sets"] | ["choices", "in", "sets"] => {
                Some(self.words(&control["choices"], &at("choices")))
                    .filter(|it| it.len() > 1)
                    .map(ControlForm::Choices)
            }
            ["sets", "switch"] | ["in", "sets", "switch"] => self
                .words(&control["switch"], &at("switch"))
                .try_into()
                .ok()
                .map(ControlForm::Switch),
            _ => None,
        };
        let sets = self.text(&control["sets"], &at("sets"));
        let form = form.filter(|form| matches!(form, ControlForm::Button(_)) || !sets.is_empty());
        if form.is_none() && self.faults.len() == faults {
            self.fault(
                path,
                Note::Expected {
                    key: path.into(),
                    shape: Wanted::Control,
                },
            );
        }
        Some(Control {
            label: self.prose(&control["label"], &at("label")),
            within: self.text(&control["in"], &at("in")),
            sets,
            form: form?,
        })
    }

    fn slider(&mut self, slider: &Value, path: &str) -> Option<ControlForm> {
        self.expect_keys(slider, path, &["min", "max", "step", "unit"]);
        let [min, max, step] =
            ["min", "max", "step"].map(|key| self.number(&slider[key], &format!("{path}.{key}")));
        let (min, step) = (min.unwrap_or(0), step.unwrap_or(1));
        let unit = self.text(&slider["unit"], &format!("{path}.unit"));
        Some(ControlForm::Slider {
            min,
            max: max.filter(|max| min < *max && step > 0)?,
            step,
            unit,
        })
    }
}

fn unless_empty(text: &Text) -> Option<&Text> {
    Some(text).filter(|text| !text.is_empty())
}

fn words(words: &[Text]) -> Option<Value> {
    (!words.is_empty()).then(|| words.iter().map(Value::from).collect())
}

fn control(control: &Control) -> Value {
    let form = match &control.form {
        ControlForm::Button(command) => map! { "run" => command },
        ControlForm::Choices(choices) => map! { "choices" => words(choices) },
        ControlForm::Switch(values) => map! { "switch" => words(values) },
        ControlForm::Slider {
            min,
            max,
            step,
            unit,
        } => {
            map! { "slider" => map! { "min" => *min, "max" => *max, "step" => *step, "unit" => unless_empty(unit) } }
        }
    };
    form.with("label", prose(&control.label))
        .with("sets", unless_empty(&control.sets))
        .with("in", unless_empty(&control.within))
}

impl Figure {
    /// By [`FIGURE_KEYS`].
    pub(super) fn values(&self) -> [Value; 4] {
        let Framing {
            from,
            to,
            lanes,
            objects,
            ..
        } = &self.framing;
        [
            self.is_markdown.then_some(true).into(),
            map! { "from" => unless_empty(from), "to" => unless_empty(to), "lanes" => words(lanes), "objects" => words(objects) },
            self.moments
                .iter()
                .map(|(name, meaning)| (name.clone(), Value::from(meaning)))
                .collect(),
            self.controls.iter().map(control).collect(),
        ]
    }
}
