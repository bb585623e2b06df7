//! `kubereel lessons`, and the lessons themselves.

use std::path::Path;
use std::process::ExitCode;

use clap::Args;
use kubereel::{Language, internals};

use crate::{Outcome, io};

/// The name and text of each file in `scenarios/`, which `build.rs` lists.
const LESSONS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

/// List the built-in lessons. Any command takes a lesson's name in place of a file.
#[derive(Args)]
pub struct Arguments {
    /// Print this lesson's scenario instead, to start your own from.
    name: Option<String>,
    /// The language of the titles: en or zh-CN.
    #[arg(long, default_value = "en", value_parser = io::language, conflicts_with = "name")]
    lang: Language,
}

pub fn named(name: &Path) -> Option<&'static str> {
    LESSONS
        .iter()
        .find(|(known, _)| name.as_os_str() == *known)
        .map(|(_, text)| *text)
}

pub fn main(Arguments { name, lang }: Arguments) -> Outcome {
    let unknown = |name| format!("{name}: there is no such lesson; `kubereel lessons` lists them");
    match name {
        Some(name) => io::print(named(Path::new(&name)).ok_or_else(|| unknown(&name))?)?,
        None => io::print(&list(lang))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn list(language: Language) -> String {
    let width = LESSONS
        .iter()
        .map(|(name, _)| name.len())
        .max()
        .unwrap_or_default();
    let line = |(name, text): &(&str, &str)| {
        let lesson = internals::read(name, text)
            .ok()
            .filter(|lesson| !lesson.is_plain_manifest())?;
        Some(format!("{name:width$}  {}\n", lesson.title.text(language)))
    };
    LESSONS.iter().filter_map(line).collect()
}
