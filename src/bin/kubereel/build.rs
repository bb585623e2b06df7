//! `kubereel build`.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use kubereel::Language;
use kubereel::internals::play_ahead;

use crate::{Outcome, check, inputs, io, publish};

/// Save a scenario with its run, so that <kube-reel src="NAME.reel"> plays it without the engine.
#[derive(Args)]
#[command(
    after_help = "The exit status is that of `kubereel check`. Nothing is written unless it is 0."
)]
pub struct Arguments {
    /// A scenario or a lesson; or files and folders of manifests; - is standard input.
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The file to write. Its name must end in .reel.
    #[arg(long, value_name = "NAME.reel")]
    out: PathBuf,
    /// The language of explanations: en or zh-CN.
    #[arg(long, default_value = "en", value_parser = io::language)]
    lang: Language,
}

/// The contents of a `.reel` file, for a source that has been played.
pub fn reel_of(source: &str) -> Vec<u8> {
    // A path of the author's machine is nobody's business.
    play_ahead("scenario.yaml", source, true).expect("it has just been played")
}

pub fn main(Arguments { paths, out, lang }: Arguments) -> Outcome {
    if out.extension().is_none_or(|ending| ending != "reel") {
        return Err(
            "error: --out must end in .reel, by which the element knows that it needs no engine"
                .into(),
        );
    }
    let inputs::Input { name, bytes: input } = inputs::read(&paths, lang)?;
    let mut tally = check::Tally::speaking(lang);
    tally.scenario(&name, &input, None);
    if !tally.has_passed() {
        return Ok(tally.exit_status());
    }
    let (source, _) = publish::play(&name, &input, io::Playing::default(), lang)?;
    fs::write(&out, reel_of(&source)).map_err(|error| format!("{}: {error}", out.display()))?;
    Ok(ExitCode::SUCCESS)
}
