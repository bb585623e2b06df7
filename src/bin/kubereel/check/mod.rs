//! `kubereel check`.

mod exercise;
mod names;
mod walk;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use kubereel::internals::{self, Level, Scenario, decode_text, describe, unmatched_names};
use kubereel::{Language, MAX_INPUT_BYTES, Run, Verdict};

use crate::markdown::{self, Document, Fence};
use crate::{EXPECTATION_FAILED, Outcome, UNUSABLE_INPUT, inputs, io};

/// Check the expectations, exercises and names in scenario files, and in `kubereel` fences in Markdown.
#[derive(Args)]
#[command(
    after_help = "Exit status: 0 if every expectation holds; 1 if one fails; \
                        2 if an input cannot be used, or there is no scenario to check."
)]
pub struct Arguments {
    /// Files, folders to search, or lessons.
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The language of explanations: en or zh-CN.
    #[arg(long, default_value = "en", value_parser = io::language)]
    lang: Language,
    #[command(flatten)]
    playing: io::Playing,
}

/// Counts of scenarios, and of the expectations and exercises in those that passed.
#[derive(Default)]
pub struct Tally {
    language: Language,
    playing: io::Playing,
    passed: usize,
    expectations: usize,
    exercises: usize,
    failed: usize,
    unusable: usize,
}

pub fn main(
    Arguments {
        paths,
        lang,
        playing,
    }: Arguments,
) -> Outcome {
    let mut tally = Tally {
        language: lang,
        playing,
        ..Tally::default()
    };
    for path in &paths {
        if !path.is_dir() {
            tally.file(path, &|_| true);
            continue;
        }
        for found in walk::candidates(path) {
            match found {
                Ok(file) => tally.file(&file, &walk::is_scenario),
                Err(message) => tally.refuse(&message),
            }
        }
    }
    if tally.passed + tally.failed + tally.unusable == 0 {
        return Err(match lang {
            Language::Chinese => "没有找到场景文件，也没有找到 kubereel 代码块".into(),
            _ => "found no scenario file and no kubereel fence".into(),
        });
    }
    io::print(&tally.summary())?;
    Ok(tally.exit_status())
}

impl Tally {
    pub fn speaking(language: Language) -> Self {
        Self {
            language,
            ..Self::default()
        }
    }

    pub fn has_passed(&self) -> bool {
        self.failed + self.unusable == 0
    }

    pub fn exit_status(&self) -> ExitCode {
        match self {
            Self { unusable: 1.., .. } => UNUSABLE_INPUT.into(),
            Self { failed: 1.., .. } => EXPECTATION_FAILED.into(),
            _ => ExitCode::SUCCESS,
        }
    }

    fn fail(&mut self, faults: &[String]) {
        faults.iter().for_each(|fault| eprintln!("{fault}"));
        self.failed += usize::from(!faults.is_empty());
    }

    pub fn markdown(&mut self, path: &Path, document: &Document) {
        let name = path.to_string_lossy();
        for fence in &document.fences {
            let run = match fence.input(path, self.language) {
                Ok((file, input)) if file == name => self.scenario(&name, &input, Some(fence)),
                Ok((file, input)) => self.scenario(&file, &input, None),
                Err(message) => {
                    self.refuse(&located(&message, &name, Some(fence)));
                    None
                }
            };
            let faults = run
                .map(|run| names::faults(&name, document, fence, &run, self.language))
                .unwrap_or_default();
            self.passed -= usize::from(!faults.is_empty());
            self.fail(&faults);
        }
        self.fail(&names::of_unknown_figures(&name, document, self.language));
    }

    fn refuse(&mut self, message: &str) {
        eprintln!("{message}");
        self.unusable += 1;
    }

    fn file(&mut self, path: &Path, is_wanted: &dyn Fn(&str) -> bool) {
        let name = path.to_string_lossy();
        let input = match io::read(path) {
            Ok(input) => input,
            Err(message) => return self.refuse(&message),
        };
        // What is not Unicode matters only if it is in a scenario, and playing that reports it.
        let text = decode_text(&name, &input)
            .unwrap_or_else(|_| String::from_utf8_lossy(&input).into_owned());
        if walk::is_markdown(path) && input.len() <= MAX_INPUT_BYTES {
            let document = markdown::read(&text);
            // No failure, since the attribute may be meant for another generator, as `title` is.
            for mistake in document.mistakes(path) {
                eprintln!("warning: {mistake}");
            }
            self.markdown(path, &document);
        } else if walk::is_markdown(path) || is_wanted(&text) {
            match inputs::with_files_beside(path, input, self.language) {
                Ok(input) => drop(self.scenario(&name, &input, None)),
                Err(message) => self.refuse(&message),
            }
        }
    }

    /// Its run, if it has passed.
    pub fn scenario(&mut self, name: &str, input: &[u8], fence: Option<&Fence>) -> Option<Run> {
        let (count, faults) = match self.playing.run(name, input) {
            Err(error) => (
                &mut self.unusable,
                error
                    .describe(self.language)
                    .lines()
                    .map(Into::into)
                    .collect(),
            ),
            Ok(run) if run.verdict() == Verdict::ExpectationFailed => {
                (&mut self.failed, run.failures(self.language))
            }
            Ok(run) if run.verdict() != Verdict::Ran => {
                (&mut self.unusable, run.failures(self.language))
            }
            Ok(run) => {
                let text = decode_text(name, input).expect("it has just been played");
                let scenario = internals::read(name, &text).unwrap_or_default();
                let exercise = scenario.exercise.as_ref().and_then(|_| {
                    exercise::faults(name, &text, self.playing.kubelet(), self.language)
                });
                let unmatched = unmatched_names(name, &text, &run.reels(Level::Story));
                let mut faults: Vec<String> = unmatched
                    .iter()
                    .map(|fault| describe(self.language, fault))
                    .collect();
                faults.extend(exercise.iter().flatten().cloned());
                if faults.is_empty() {
                    self.passed += 1;
                    self.exercises += usize::from(exercise.is_some());
                    self.expectations += expectations_in(&scenario);
                    return Some(run);
                }
                (&mut self.failed, faults)
            }
        };
        *count += 1;
        for fault in faults {
            eprintln!("{}", located(&fault, name, fence));
        }
        None
    }

    fn summary(&self) -> String {
        let Self {
            passed,
            expectations,
            exercises,
            failed,
            unusable,
            ..
        } = *self;
        let counted = |count: usize, noun: &str| {
            format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
        };
        let and_exercises = match (self.language, exercises) {
            (_, 0) => String::new(),
            (Language::Chinese, _) => format!("、{exercises} 道练习"),
            _ => format!(" and {}", counted(exercises, "exercise")),
        };
        match (self.language, failed + unusable) {
            (Language::Chinese, 0) => {
                format!("{passed} 个场景通过，共 {expectations} 条断言{and_exercises}\n")
            }
            (Language::Chinese, _) => {
                format!("{passed} 个场景通过，{failed} 个失败，{unusable} 个无法运行\n")
            }
            (_, 0) => {
                format!(
                    "{} passed, with {}{and_exercises}\n",
                    counted(passed, "scenario"),
                    counted(expectations, "expectation")
                )
            }
            _ => format!(
                "{} passed, {failed} failed, {unusable} could not be run\n",
                counted(passed, "scenario")
            ),
        }
    }
}

fn expectations_in(scenario: &Scenario) -> usize {
    let steps = scenario
        .steps
        .iter()
        .chain(scenario.variants.iter().flat_map(|variant| &variant.steps));
    steps.map(|step| step.expectations.len()).sum()
}

/// Starts a fault with its place in the outer file: its own if it has one, or else where its scenario begins.
fn located(fault: &str, name: &str, fence: Option<&Fence>) -> String {
    let place = || {
        let (line, rest) = fault
            .strip_prefix(name)?
            .strip_prefix(':')?
            .split_once(':')?;
        let (column, message) = rest.split_once(": ")?;
        Some((
            line.parse::<usize>().ok()?,
            column.parse::<usize>().ok()?,
            message,
        ))
    };
    let (line, column, message) = place().unwrap_or((1, 1, fault));
    let (line, column) = fence.map_or((line, column), |fence| fence.place(line, column));
    format!("{name}:{line}:{column}: {message}")
}
