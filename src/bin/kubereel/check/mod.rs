//! `kubereel check`.

mod fences;
mod walk;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use kubereel::internals::{self, decode_text};
use kubereel::{Language, MAX_INPUT_BYTES, Verdict};

use crate::{EXPECTATION_FAILED, Outcome, UNUSABLE_INPUT, io};
use fences::Fence;

/// Check the expectations in scenario files, and in `kubereel` fences in Markdown.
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
}

/// Counts of scenarios, and of the expectations in those that passed.
#[derive(Default)]
struct Tally {
    language: Language,
    passed: usize,
    expectations: usize,
    failed: usize,
    unusable: usize,
}

pub fn main(Arguments { paths, lang }: Arguments) -> Outcome {
    let mut tally = Tally {
        language: lang,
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
    Ok(match tally {
        Tally { unusable: 1.., .. } => UNUSABLE_INPUT.into(),
        Tally { failed: 1.., .. } => EXPECTATION_FAILED.into(),
        _ => ExitCode::SUCCESS,
    })
}

impl Tally {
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
            for fence in fences::in_markdown(&text) {
                self.scenario(&name, fence.text_in_place().as_bytes(), Some(&fence));
            }
        } else if walk::is_markdown(path) || is_wanted(&text) {
            self.scenario(&name, &input, None);
        }
    }

    fn scenario(&mut self, name: &str, input: &[u8], fence: Option<&Fence>) {
        let (count, faults) = match kubereel::run(name, input) {
            Err(error) => (
                &mut self.unusable,
                error
                    .describe(self.language)
                    .lines()
                    .map(Into::into)
                    .collect(),
            ),
            Ok(run) => match run.verdict() {
                Verdict::Ran => {
                    self.expectations += expectations_in(name, input);
                    (&mut self.passed, Vec::new())
                }
                Verdict::ExpectationFailed => (&mut self.failed, run.failures(self.language)),
                _ => (&mut self.unusable, run.failures(self.language)),
            },
        };
        *count += 1;
        for fault in faults {
            eprintln!("{}", located(&fault, name, fence));
        }
    }

    fn summary(&self) -> String {
        let Self {
            passed,
            expectations,
            failed,
            unusable,
            ..
        } = *self;
        let counted = |count: usize, noun: &str| {
            format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
        };
        match (self.language, failed + unusable) {
            (Language::Chinese, 0) => format!("{passed} 个场景通过，共 {expectations} 条断言\n"),
            (Language::Chinese, _) => {
                format!("{passed} 个场景通过，{failed} 个失败，{unusable} 个无法运行\n")
            }
            (_, 0) => {
                format!(
                    "{} passed, with {}\n",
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

fn expectations_in(name: &str, input: &[u8]) -> usize {
    let scenario = decode_text(name, input)
        .ok()
        .and_then(|text| internals::read(name, &text).ok())
        .unwrap_or_default();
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
