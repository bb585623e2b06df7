//! `kubereel why`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use kubereel::Language;

use crate::{Outcome, io};

/// Say why something is stuck at the end of a run, or in the output of `kubectl get -o yaml`.
#[derive(Args)]
#[command(
    after_help = "A command after $ can be run as it is. One after ? has a word to fill in, or needs the real \
                        cluster.\n\nExit status: 0 if there is an answer; 2 if the input cannot be used, or has no \
                        such object."
)]
pub struct Arguments {
    /// A snapshot, a scenario or a plain manifest, or - for standard input.
    file: PathBuf,
    /// The object to ask about. Without one: everything that is held up.
    #[arg(value_name = "TYPE/NAME")]
    object: Option<String>,
    /// The namespace to look in. Without one: any.
    #[arg(short, long)]
    namespace: Option<String>,
    /// The language of explanations: en or zh-CN.
    #[arg(long, default_value = "en", value_parser = io::language)]
    lang: Language,
}

pub fn main(
    Arguments {
        file,
        object,
        namespace,
        lang,
    }: Arguments,
) -> Outcome {
    io::print(&io::play(&file, lang)?.why(object.as_deref(), namespace.as_deref(), lang)?)?;
    Ok(ExitCode::SUCCESS)
}
