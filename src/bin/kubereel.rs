//! The command line. All reading and printing happens here.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use kubereel::{Language, MAX_INPUT_BYTES, Verdict};

const EXPECTATION_FAILED: u8 = 1;
const UNUSABLE_INPUT: u8 = 2;

/// Kubernetes controllers you can watch.
#[derive(Parser)]
#[command(name = "kubereel", version)]
enum Command {
    /// Play a scenario or a plain manifest on a simulated cluster.
    #[command(after_help = "Exit status: 0 if the scenario ran, even if a kubectl step failed; \
                            1 if an expectation failed; 2 if the input cannot be used.")]
    Run {
        /// The file to play, or - for standard input.
        file: PathBuf,
        /// The language of explanations: en or zh-CN.
        #[arg(long, default_value = "en", value_parser = language)]
        lang: Language,
        #[arg(short, long, value_enum, default_value_t = Format::Text)]
        output: Format,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A transcript to read.
    Text,
    /// Every write of every step.
    Json,
}

fn language(tag: &str) -> Result<Language, &'static str> {
    Language::from_tag(tag).ok_or("use en or zh-CN")
}

/// One byte more than the limit is enough to be refused, however much there is.
fn read(file: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn play(file: &Path, language: Language, format: Format) -> Result<ExitCode, String> {
    let name = file.to_string_lossy();
    let input = read(file).map_err(|error| format!("{name}: {error}"))?;
    let run = kubereel::run(&name, &input).map_err(|error| error.describe(language))?;
    let text = match format {
        Format::Text => run.transcript(language),
        Format::Json => run.to_json(language) + "\n",
    };
    // A reader that has seen enough, such as `head`, is no fault.
    if let Some(error) =
        io::stdout().write_all(text.as_bytes()).err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
    {
        return Err(format!("standard output: {error}"));
    }
    run.failures(language).iter().for_each(|failure| eprintln!("{failure}"));
    Ok(match run.verdict() {
        Verdict::Ran => ExitCode::SUCCESS,
        Verdict::ExpectationFailed => EXPECTATION_FAILED.into(),
        _ => UNUSABLE_INPUT.into(),
    })
}

fn main() -> ExitCode {
    let Command::Run { file, lang, output } = Command::parse();
    play(&file, lang, output).unwrap_or_else(|message| {
        eprintln!("{message}");
        UNUSABLE_INPUT.into()
    })
}
