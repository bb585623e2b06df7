//! `kubereel run`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use kubereel::Language;

use crate::{Outcome, io};

/// Play a scenario or a plain manifest on a simulated cluster.
#[derive(Args)]
#[command(
    after_help = "Exit status: 0 if the scenario ran, even if a kubectl step failed; \
                        1 if an expectation failed; 2 if the input cannot be used."
)]
pub struct Arguments {
    /// A scenario or a lesson; or files and folders of manifests; - is standard input.
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The language of explanations: en or zh-CN.
    #[arg(long, default_value = "en", value_parser = io::language)]
    lang: Language,
    #[command(flatten)]
    playing: io::Playing,
    #[arg(short, long, value_enum, default_value_t = Format::Text)]
    output: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A transcript to read.
    Text,
    /// Every write of every step.
    Json,
}

pub fn main(
    Arguments {
        paths,
        lang,
        playing,
        output,
    }: Arguments,
) -> Outcome {
    let run = io::play(&paths, playing, lang)?;
    io::print(&match output {
        Format::Text => run.transcript(lang),
        Format::Json => run.to_json(lang) + "\n",
    })?;
    Ok(io::conclude(&run, lang))
}
