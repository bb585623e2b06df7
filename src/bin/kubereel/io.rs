//! What every command needs: its input played, and its output printed.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use kubereel::internals::{KubeletMode, run_with};
use kubereel::{Error, Language, MAX_INPUT_BYTES, Run, Verdict};

use crate::{EXPECTATION_FAILED, UNUSABLE_INPUT, inputs, lessons};

pub fn language(tag: &str) -> Result<Language, &'static str> {
    Language::from_tag(tag).ok_or("use en or zh-CN")
}

/// The flags of every command that plays a scenario.
#[derive(Args, Clone, Copy, Default)]
pub struct Playing {
    /// The kubelet to play with, whatever the scenario says. [default: full]
    #[arg(long, value_enum)]
    kubelet: Option<Kubelet>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kubelet {
    /// Probes, restarts, init containers, hooks and mounts.
    Full,
    /// Each Pod behaves as its image's word says, and nothing else is looked at.
    Simple,
}

impl Playing {
    pub fn kubelet(self) -> Option<KubeletMode> {
        self.kubelet.map(|kubelet| match kubelet {
            Kubelet::Full => KubeletMode::Full,
            Kubelet::Simple => KubeletMode::Simple,
        })
    }

    pub fn run(self, name: &str, input: &[u8]) -> Result<Run, Error> {
        run_with(name, input, self.kubelet())
    }
}

/// A file, standard input, or a lesson if no file has its name.
pub fn read(file: &Path) -> Result<Vec<u8>, String> {
    bytes_of(file).map_err(|error| format!("{}: {error}", file.display()))
}

fn bytes_of(file: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = match lessons::named(file) {
        Some(lesson) if !file.is_file() => Box::new(lesson.as_bytes()),
        _ if file == Path::new("-") => Box::new(io::stdin()),
        _ if !file.exists() && file.extension().is_none() && file.components().count() == 1 => {
            return Err(io::Error::other(
                "there is no such file or lesson; `kubereel lessons` lists the lessons",
            ));
        }
        _ => Box::new(File::open(file)?),
    };
    // One byte more than the limit is enough to be refused, however much there is.
    let mut bytes = Vec::new();
    source
        .take(MAX_INPUT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn play(paths: &[PathBuf], playing: Playing, language: Language) -> Result<Run, String> {
    let input = inputs::read(paths, language)?;
    playing
        .run(&input.name, &input.bytes)
        .map_err(|error| error.describe(language))
}

pub fn print(text: &str) -> Result<(), String> {
    match io::stdout().write_all(text.as_bytes()) {
        // A reader that has seen enough, such as `head`, is no fault.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("standard output: {error}"))
        }
        _ => Ok(()),
    }
}

/// Reports what went wrong in a run, and gives its exit status.
pub fn conclude(run: &Run, language: Language) -> ExitCode {
    run.failures(language)
        .iter()
        .for_each(|failure| eprintln!("{failure}"));
    match run.verdict() {
        Verdict::Ran => ExitCode::SUCCESS,
        Verdict::ExpectationFailed => EXPECTATION_FAILED.into(),
        _ => UNUSABLE_INPUT.into(),
    }
}
