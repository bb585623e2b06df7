//! The gate that a text passes before it is stored, shared or exported. kubereel never needs a Secret's values, so it
//! takes them out, and refuses a text in which it cannot find them.

mod commands;
mod documents;
mod objects;
mod snapshot;
mod written;

use super::{Check, Exercise, Expectation, Scenario, Step, paste, read, write, write_world};
use crate::base::Text;
use crate::played::ControlForm;
use crate::syntax::secret_signs::{self as signs, may_hold_a_secret};
pub use snapshot::{scrub, scrub_file, scrubbed};

/// The text cannot be read, and may hold a Secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unreadable;

/// Each method returns its text unchanged if there is no value to drop.
#[derive(Default)]
pub struct Gate {
    /// A value that stands in one of these is the author's own, and stays.
    authored: Vec<Text>,
    /// The files from which a command has made a Secret.
    value_files: Vec<commands::ValueFile>,
    /// The files that hold a Secret, to which a command may append.
    secret_manifests: Vec<String>,
    /// How many values it has taken out.
    pub dropped: usize,
}

impl Gate {
    pub fn sparing(texts: impl Iterator<Item = Text>) -> Self {
        let authored = texts.filter(|text| signs::mentions_secrets(text)).collect();
        Self {
            authored,
            ..Self::default()
        }
    }

    /// Counts the value if it has to go.
    fn drops(&mut self, value: &str) -> bool {
        // A value of several lines is indented where it was written.
        let is_in = |text: &Text| value.lines().all(|line| text.contains(line.trim()));
        let is_dropped = !value.trim().is_empty() && !self.authored.iter().any(is_in);
        self.dropped += usize::from(is_dropped);
        is_dropped
    }

    /// A scenario file, a manifest or a snapshot.
    pub fn any(&mut self, text: &str) -> Result<String, Unreadable> {
        self.any_as(text, |gate, scenario| gate.scenario(scenario))
    }

    /// The same, but a scenario file keeps the Secrets that are neither in its snapshot nor in a file that it carries.
    pub fn any_but_authored(&mut self, text: &str) -> Result<String, Unreadable> {
        self.any_as(text, |gate, scenario| {
            if !scenario.carried.is_empty() {
                let mut reader = Self::default();
                for step in steps_of(scenario) {
                    reader.commands(&step.run)?;
                }
                gate.value_files = reader.value_files;
            }
            for (name, file) in &mut scenario.files {
                if scenario.world.snapshot.as_ref() == Some(name) || scenario.carried.contains(name)
                {
                    *file = gate.file(name, file)?.into();
                }
            }
            Ok(())
        })
    }

    fn any_as(
        &mut self,
        text: &str,
        screen: impl FnOnce(&mut Self, &mut Scenario) -> Result<(), Unreadable>,
    ) -> Result<String, Unreadable> {
        if !signs::mentions_secrets(text) {
            return Ok(text.into());
        }
        let as_scenario = text
            .contains("steps")
            .then(|| read("scenario.yaml", text).ok())
            .flatten();
        let Some(mut scenario) = as_scenario.filter(|scenario| !scenario.is_plain_manifest())
        else {
            return self.manifest(text);
        };
        let before = self.dropped;
        screen(self, &mut scenario)?;
        // Reading has already dropped the values from the scenario's copy of its snapshot.
        let has_snapshot_secrets = scenario.world.snapshot.is_some() && signs::names_the_kind(text);
        if self.dropped == before && !has_snapshot_secrets {
            return Ok(text.into());
        }
        Ok(write(&scenario, &write_world(&scenario.world)))
    }

    fn scenario(&mut self, scenario: &mut Scenario) -> Result<(), Unreadable> {
        let before = self.dropped;
        for (name, text) in &scenario.files {
            if signs::names_the_kind(text) {
                self.secret_manifests.push(name.to_string());
            }
        }
        self.note_files(&commands_of(scenario).join("\n\n"));
        for step in steps_of(scenario) {
            step.run = self.commands(&step.run)?.into();
        }
        for control in &mut scenario.figure.controls {
            if let ControlForm::Button(command) = &mut control.form {
                *command = self.commands(command)?.into();
            }
        }
        if let Some(Exercise { solution, .. }) = &mut scenario.exercise {
            for command in &mut solution.commands {
                *command = self.commands(command)?.into();
            }
            for (_, text) in &mut solution.edits {
                *text = self.manifest(text)?.into();
            }
        }
        for (name, text) in &mut scenario.files {
            *text = self.file(name, text)?.into();
        }
        if self.dropped > before {
            // A list of values may be one of passwords.
            scenario.figure.controls.retain(|it| {
                matches!(it.form, ControlForm::Button(_) | ControlForm::Slider { .. })
            });
            scenario.exercise = scenario.exercise.take().and_then(without_repeated_values);
            steps_of(scenario).for_each(drop_expected_values);
        }
        Ok(())
    }

    /// One of a scenario's files. Its commands must have passed first, since they tell which files are values.
    pub fn file(&mut self, name: &str, text: &str) -> Result<String, Unreadable> {
        match self.form_of(name) {
            Some(form) => self.value_file(form, text),
            None => self.manifest(text),
        }
    }

    /// A manifest or a snapshot, as it is or as it was copied from a terminal.
    pub fn manifest(&mut self, text: &str) -> Result<String, Unreadable> {
        if !may_hold_a_secret(text) && !commands::may_give_values(text) {
            return Ok(text.into());
        }
        let before = self.dropped;
        let tidied = paste::tidy(text);
        let screened = self.documents(&tidied.text)?;
        if tidied.skipped.is_empty() {
            let is_shell_script = commands::may_give_values(text) && !documents::are_objects(text);
            return match self.dropped > before {
                _ if is_shell_script => Err(Unreadable),
                true => Ok(screened),
                false => Ok(text.into()),
            };
        }
        if self.dropped == before && !signs::has_more_than(text, &tidied.text) {
            return Ok(text.into());
        }
        // A prompt or a log may repeat a value. The server's refusals stay, since they tell what a dump lacks.
        self.dropped = self.dropped.max(before + 1);
        let refusals = text
            .lines()
            .filter(|line| line.starts_with("Error from server") && !line.contains('{'));
        Ok(refusals.flat_map(|line| [line, "\n"]).collect::<String>() + &screened)
    }
}

fn steps_of(scenario: &mut Scenario) -> impl Iterator<Item = &mut Step> {
    let of_variants = scenario
        .variants
        .iter_mut()
        .flat_map(|variant| &mut variant.steps);
    scenario.steps.iter_mut().chain(of_variants)
}

/// Those of its steps, its buttons and its solution.
fn commands_of(scenario: &mut Scenario) -> Vec<Text> {
    let mut commands: Vec<Text> = steps_of(scenario).map(|step| step.run.clone()).collect();
    for control in &scenario.figure.controls {
        if let ControlForm::Button(command) = &control.form {
            commands.push(command.clone());
        }
    }
    if let Some(exercise) = &scenario.exercise {
        commands.extend(exercise.solution.commands.iter().cloned());
    }
    commands
}

/// What a step expects a Secret to print would repeat the value, and no longer hold.
fn drop_expected_values(step: &mut Step) {
    step.expectations.retain(|expectation| match expectation {
        Expectation::Output(_) => !signs::mentions_secrets(&step.run),
        Expectation::Equals { get, .. } => !signs::mentions_secrets(get),
        Expectation::Exit(_) | Expectation::Count { .. } => true,
    });
}

/// An edit is a fragment, in which a value cannot be told from other text.
fn without_repeated_values(mut exercise: Exercise) -> Option<Exercise> {
    exercise.solution.edits.clear();
    exercise.goals.retain(|goal| {
        !matches!(&goal.check, Check::State(Expectation::Equals { get, .. }) if signs::mentions_secrets(get))
    });
    (!exercise.goals.is_empty()).then_some(exercise)
}
