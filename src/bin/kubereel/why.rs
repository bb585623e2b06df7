//! `kubereel why`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use kubereel::Language;
use kubereel::internals::{Kind, bundle};

use crate::{Outcome, io};

/// Say why something is stuck at the end of a run, or in the output of `kubectl get -o yaml`.
#[derive(Args)]
#[command(
    after_help = "A command after $ can be run as it is. One after ? has a word to fill in, or needs the real \
                        cluster.\n\nExit status: 0 if there is an answer; 2 if the input cannot be used, or has no \
                        such object."
)]
pub struct Arguments {
    /// A snapshot, a scenario, or files and folders of manifests; - is standard input. After them may come the
    /// TYPE/NAME of the object to ask about. Without one: everything that is held up.
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The namespace to look in. Without one: any.
    #[arg(short, long)]
    namespace: Option<String>,
    /// The language of explanations: en or zh-CN.
    #[arg(long, default_value = "en", value_parser = io::language)]
    lang: Language,
    #[command(flatten)]
    playing: io::Playing,
}

/// `deploy/web` is an object even where a folder has that name.
fn is_object(word: &Path) -> bool {
    let text = word.to_string_lossy();
    let names_a_kind = text
        .split_once('/')
        .is_some_and(|(kind, _)| Kind::all().any(|known| known.is_called(kind)));
    text != "-" && !bundle::is_manifest_name(&text) && (names_a_kind || !word.exists())
}

pub fn main(
    Arguments {
        mut paths,
        namespace,
        lang,
        playing,
    }: Arguments,
) -> Outcome {
    let has_several = paths.len() > 1;
    let object = paths
        .pop_if(|last| has_several && is_object(last))
        .map(|word| word.to_string_lossy().into_owned());
    io::print(&io::play(&paths, playing, lang)?.why(
        object.as_deref(),
        namespace.as_deref(),
        lang,
    )?)?;
    Ok(ExitCode::SUCCESS)
}
