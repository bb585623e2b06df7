//! A task for the reader: how it is written down, and how its goals are checked.

use std::time::Duration;

use super::images::span_of;
use super::reader::Reader;
use super::{Expectation, Played, Prose};
use crate::base::Value;
use crate::object::{Key, Kind};
use crate::played::{Attempt, Found, GoalResult, Prediction, Solution};
use crate::sim::Cluster;
use crate::trace::{Note, Wanted};

const MOST_CHOICES: usize = 5;
const LONGEST_FOUND: usize = 200;
/// All but the first have rollouts.
const SUBJECTS: [Kind; 4] = [
    Kind::SERVICE,
    Kind::DEPLOYMENT,
    Kind::STATEFUL_SET,
    Kind::DAEMON_SET,
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exercise {
    pub task: Prose,
    pub goals: Vec<Goal>,
    pub hints: Vec<Prose>,
    pub solution: Solution,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub title: Prose,
    pub check: Check,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Check {
    /// At the end of the run.
    State(Expectation),
    /// From the end of the step in which the Service or the workload first served.
    Serving {
        of: Key,
        at_least: i64,
    },
    ServingAtTheEnd {
        of: Key,
        count: i64,
    },
    /// The workload's last rollout.
    Rollout {
        of: Key,
        within: Duration,
    },
}

impl Exercise {
    /// What `kubectl get` finds for each goal that is a state, which needs the cluster before it is gone.
    pub(super) fn look(&self, cluster: &mut Cluster) -> Vec<Option<(String, String)>> {
        let look = |goal: &Goal| match &goal.check {
            Check::State(expectation) => expectation.look(cluster),
            _ => None,
        };
        self.goals.iter().map(look).collect()
    }

    pub(super) fn attempt(
        &self,
        played: &Played,
        states: Vec<Option<(String, String)>>,
    ) -> Attempt {
        let (trace, serving) = (&played.trace, played.trace.serving());
        let result = |(goal, state): (&Goal, Option<(String, String)>)| {
            let (is_met, found) = match &goal.check {
                Check::State(_) => {
                    let (expected, found) = state.unwrap_or_default();
                    let brief: String = found.trim().chars().take(LONGEST_FOUND).collect();
                    (
                        expected.trim() == found.trim(),
                        Found::Printed(brief.into()),
                    )
                }
                Check::Serving { of, at_least } => {
                    let fewest = serving.get(of).and_then(|serving| {
                        Some(serving.fewest(played.in_service_from(serving)?, trace.entries.len()))
                    });
                    let fewest = fewest.unwrap_or(0);
                    (fewest >= *at_least, Found::FewestServing(fewest))
                }
                Check::ServingAtTheEnd { of, count } => {
                    let last = serving.get(of).and_then(|serving| serving.counts().last());
                    let found = last.map_or(0, |(_, count)| count);
                    (found == *count, Found::Printed(found.to_string().into()))
                }
                Check::Rollout { of, within } => {
                    let last = trace.rollouts(of).pop();
                    let took = last.and_then(|it| Some(trace.time_between(it.begun, it.finished?)));
                    (
                        took.is_some_and(|took| took <= *within),
                        Found::RolloutTook(took),
                    )
                }
            };
            GoalResult {
                title: goal.title.clone(),
                is_met: is_met && played.exceeded.is_none(),
                found,
            }
        };
        Attempt {
            task: self.task.clone(),
            goals: self.goals.iter().zip(states).map(result).collect(),
            hints: self.hints.clone(),
            solution: self.solution.clone(),
        }
    }
}

impl Reader<'_> {
    fn proses(&mut self, list: &Value, path: &str) -> Vec<Prose> {
        let items = self.list(list, path);
        items
            .iter()
            .map(|(path, item)| self.prose(item, path))
            .collect()
    }

    pub(super) fn exercise(&mut self, exercise: &Value) -> Option<Exercise> {
        self.expect_keys(
            exercise,
            "exercise",
            &["task", "goals", "hints", "solution"],
        );
        self.require(exercise, "exercise", &["task", "goals"]);
        let goals = self.list(&exercise["goals"], "exercise.goals");
        exercise.is_map().then(|| Exercise {
            task: self.prose(&exercise["task"], "exercise.task"),
            goals: goals
                .iter()
                .filter_map(|(path, goal)| self.goal(goal, path))
                .collect(),
            hints: self.proses(&exercise["hints"], "exercise.hints"),
            solution: self.solution(&exercise["solution"], "exercise.solution"),
        })
    }

    fn goal(&mut self, goal: &Value, path: &str) -> Option<Goal> {
        const KEYS: [&str; 9] = [
            "title",
            "get",
            "count",
            "equals",
            "serving",
            "atLeast",
            "rollout",
            "within",
            "namespace",
        ];
        let faults = self.faults.len();
        self.expect_keys(goal, path, &KEYS);
        self.require(goal, path, &["title"]);
        let title = self.prose(&goal["title"], &format!("{path}.title"));
        let mut rest = goal.clone();
        rest.remove("title");
        let check = match rest.keys().collect::<Vec<_>>()[..] {
            ["count" | "equals", "get"] => Check::State(Expectation::read(self, &rest, path)?),
            ["atLeast", "serving"] | ["atLeast", "namespace", "serving"] => Check::Serving {
                of: self.subject(goal, path, "serving", &SUBJECTS)?,
                at_least: self.number(&goal["atLeast"], &format!("{path}.atLeast"))?,
            },
            ["count", "serving"] | ["count", "namespace", "serving"] => Check::ServingAtTheEnd {
                of: self.subject(goal, path, "serving", &SUBJECTS)?,
                count: self.number(&goal["count"], &format!("{path}.count"))?,
            },
            ["rollout", "within"] | ["namespace", "rollout", "within"] => {
                let within = span_of(&goal["within"]);
                self.expect(
                    &goal["within"],
                    &format!("{path}.within"),
                    within.is_some(),
                    Wanted::Seconds,
                );
                Check::Rollout {
                    of: self.subject(goal, path, "rollout", &SUBJECTS[1..])?,
                    within: within?,
                }
            }
            _ => {
                if self.faults.len() == faults {
                    self.fault(
                        path,
                        Note::Expected {
                            key: path.into(),
                            shape: Wanted::Goal,
                        },
                    );
                }
                return None;
            }
        };
        Some(Goal { title, check })
    }

    /// Such as `deployment/web`.
    fn subject(&mut self, goal: &Value, path: &str, key: &str, kinds: &[Kind]) -> Option<Key> {
        let namespace = self.text(&goal["namespace"], &format!("{path}.namespace"));
        let path = format!("{path}.{key}");
        let named = self.text(&goal[key], &path);
        let Some((word, name)) = named.split_once('/').filter(|(_, name)| !name.is_empty()) else {
            self.fault(
                &path,
                Note::Expected {
                    key: path.as_str().into(),
                    shape: Wanted::TypeAndName,
                },
            );
            return None;
        };
        let words: Vec<String> = kinds
            .iter()
            .map(|kind| kind.name().to_ascii_lowercase())
            .collect();
        let choices: Vec<(&str, Kind)> = words
            .iter()
            .map(String::as_str)
            .zip(kinds.iter().copied())
            .collect();
        let kind = self.choice(&word.into(), &path, &choices)?;
        Some(Key::new(
            kind,
            if namespace.is_empty() {
                "default"
            } else {
                &namespace
            },
            name,
        ))
    }

    fn solution(&mut self, solution: &Value, path: &str) -> Solution {
        self.expect_keys(solution, path, &["edit", "run"]);
        let mut edits = Vec::new();
        for (path, edit) in self.list(&solution["edit"], &format!("{path}.edit")) {
            self.expect_keys(edit, &path, &["replace", "with"]);
            self.require(edit, &path, &["replace"]);
            let [old, new] =
                ["replace", "with"].map(|key| self.text(&edit[key], &format!("{path}.{key}")));
            edits.push((old, new));
        }
        let commands = self.words(&solution["run"], &format!("{path}.run"));
        Solution { edits, commands }
    }

    pub(super) fn prediction(&mut self, predict: &Value, path: &str) -> Option<Prediction> {
        self.expect_keys(predict, path, &["question", "choices", "answer"]);
        self.require(predict, path, &["question", "choices", "answer"]);
        let choices = self.proses(&predict["choices"], &format!("{path}.choices"));
        let answer = self.number(&predict["answer"], &format!("{path}.answer"))? as usize;
        let is_sound =
            (2..=MOST_CHOICES).contains(&choices.len()) && (1..=choices.len()).contains(&answer);
        self.expect(predict, path, is_sound, Wanted::Prediction);
        Some(Prediction {
            question: self.prose(&predict["question"], &format!("{path}.question")),
            choices,
            answer: answer.checked_sub(1)?,
        })
    }
}
