//! The facts on which real runs of a scenario agreed, and their file, `NAME.real.json`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::ser::{PrettyFormatter, Serializer};

use crate::compare::{self, VARIES};
use crate::facts::{self, Aspect, Facts, StepFacts};
use crate::run::Run;
use crate::{Difference, Error, state};

/// What ran the Pods of a real cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kubelet {
    /// It acts at fixed times, so every write can be compared. The engine's `simple` kubelet is held against it.
    StandIn,
    /// It notices a change up to a second late, so only kubectl's output is compared.
    Real,
}

pub struct Recording {
    pub kubernetes: String,
    pub runs: usize,
    pub kubelet: Kubelet,
    /// Whether its file names its aspects.
    lists_aspects: bool,
    commands: Vec<String>,
    steps: Vec<StepFacts>,
}

#[derive(Deserialize, Serialize)]
struct File {
    kubernetes: String,
    runs: usize,
    /// All of them, if there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    aspects: Vec<String>,
    steps: Vec<PackedStep>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct PackedStep {
    run: String,
    #[serde(skip_serializing_if = "Facts::is_empty")]
    output: Facts,
    #[serde(skip_serializing_if = "Facts::is_empty")]
    actions: Facts,
    #[serde(skip_serializing_if = "Facts::is_empty")]
    order: Facts,
    #[serde(skip_serializing_if = "Facts::is_empty")]
    events: Facts,
    /// By object, only the fields that changed since the step before. A null object or field is gone.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    state: BTreeMap<String, Option<Facts>>,
}

impl Recording {
    /// Of one run, in the form that `kubereel run -o json` prints.
    pub fn of(kubernetes: &str, kubelet: Kubelet, run_json: &str) -> Result<Self, Error> {
        let run = Run::read(run_json).map_err(Error::Run)?;
        let commands = run.steps.iter().map(|step| step.command.clone()).collect();
        let mut steps = facts::of(&run).map_err(Error::Run)?;
        if kubelet == Kubelet::Real {
            for StepFacts([_output, others @ ..]) in &mut steps {
                others.iter_mut().for_each(Facts::clear);
            }
        }
        Ok(Self {
            kubernetes: kubernetes.into(),
            runs: 1,
            kubelet,
            lists_aspects: true,
            commands,
            steps,
        })
    }

    /// Takes in other runs of the same steps. Where they disagree, a fact varies.
    pub fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        let aspects = self
            .steps
            .iter_mut()
            .zip(&other.steps)
            .flat_map(|(ours, theirs)| ours.0.iter_mut().zip(&theirs.0));
        for (ours, theirs) in aspects {
            for key in ours
                .keys()
                .chain(theirs.keys())
                .cloned()
                .collect::<BTreeSet<_>>()
            {
                if ours.get(&key).unwrap_or(&Value::Null)
                    != theirs.get(&key).unwrap_or(&Value::Null)
                {
                    ours.insert(key, VARIES.into());
                }
            }
        }
    }

    pub fn has_steps_of(&self, other: &Self) -> bool {
        self.commands
            .iter()
            .map(|run| run.trim())
            .eq(other.commands.iter().map(|run| run.trim()))
    }

    pub fn differences(&self, run_json: &str) -> Result<Vec<Difference>, Error> {
        Ok(compare::steps(
            &self.steps,
            &Self::of("", self.kubelet, run_json)?.steps,
        ))
    }

    pub fn read(text: &str) -> Result<Self, Error> {
        let file: File = serde_json::from_str(text).map_err(Error::Recording)?;
        let mut recording = Self {
            kubernetes: file.kubernetes,
            runs: file.runs,
            lists_aspects: !file.aspects.is_empty(),
            kubelet: if file.aspects == [Aspect::Output.to_string()] {
                Kubelet::Real
            } else {
                Kubelet::StandIn
            },
            commands: Vec::new(),
            steps: Vec::new(),
        };
        let mut so_far = Facts::new();
        for step in file.steps {
            for (object, changes) in step.state {
                let prefix = state::key(&object, "");
                match changes {
                    Some(fields) => so_far.extend(
                        fields
                            .into_iter()
                            .map(|(path, value)| (prefix.clone() + &path, value)),
                    ),
                    None => so_far.retain(|key, _| !key.starts_with(&prefix)),
                }
            }
            so_far.retain(|_, value| !value.is_null());
            recording.commands.push(step.run);
            recording.steps.push(StepFacts([
                step.output,
                step.actions,
                step.order,
                step.events,
                so_far.clone(),
            ]));
        }
        Ok(recording)
    }

    pub fn write(&self) -> String {
        let mut file = File {
            kubernetes: self.kubernetes.clone(),
            runs: self.runs,
            aspects: match self.kubelet {
                Kubelet::StandIn if !self.lists_aspects => Vec::new(),
                Kubelet::StandIn => Aspect::ALL.map(|aspect| aspect.to_string()).into(),
                Kubelet::Real => vec![Aspect::Output.to_string()],
            },
            steps: Vec::new(),
        };
        let mut earlier = &Facts::new();
        for (run, step) in self.commands.iter().zip(&self.steps) {
            let [output, actions, order, events, _] = step.0.clone();
            let state = changes(earlier, step.about(Aspect::State));
            file.steps.push(PackedStep {
                run: run.clone(),
                output,
                actions,
                order,
                events,
                state,
            });
            earlier = step.about(Aspect::State);
        }
        let mut bytes = Vec::new();
        let written = file.serialize(&mut Serializer::with_formatter(
            &mut bytes,
            PrettyFormatter::with_indent(b" "),
        ));
        written.expect("every key is a string");
        String::from_utf8_lossy(&bytes).into_owned() + "\n"
    }
}

fn changes(earlier: &Facts, now: &Facts) -> BTreeMap<String, Option<Facts>> {
    let mut by_object: BTreeMap<String, Option<Facts>> = BTreeMap::new();
    for key in earlier.keys().chain(now.keys()) {
        let (object, path) = key.split_once(" | ").unwrap_or((key, ""));
        if !now.contains_key(&state::count_key(key)) {
            by_object.insert(object.into(), None);
        } else if earlier.get(key) != now.get(key) {
            let fields = by_object
                .entry(object.into())
                .or_default()
                .get_or_insert_default();
            fields.insert(path.into(), now.get(key).cloned().unwrap_or_default());
        }
    }
    by_object
}
