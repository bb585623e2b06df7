//! Which files of a folder are worth checking.

use std::path::{Path, PathBuf};

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions
            .iter()
            .any(|wanted| found.eq_ignore_ascii_case(wanted))
    })
}

pub fn is_markdown(path: &Path) -> bool {
    has_extension(path, &["md", "markdown", "mdx"])
}

/// Tells a scenario, even a broken one, from the manifests and settings that lie beside it.
pub fn is_scenario(text: &str) -> bool {
    let keys = text
        .trim_start_matches('\u{feff}')
        .lines()
        .filter_map(|line| Some(line.split_once(':')?.0));
    let has_steps = keys
        .map(|key| key.trim_matches(['"', '\'']))
        .any(|key| ["steps", "variants"].contains(&key));
    has_steps && (text.contains("kubectl") || text.contains("expect"))
}

/// The Markdown and YAML files below a folder, and a message for each unreadable folder.
pub fn candidates(folder: &Path) -> Vec<Result<PathBuf, String>> {
    let mut found = crate::walk::files_below(folder);
    found.retain(|file| {
        file.as_ref().map_or(true, |path| {
            is_markdown(path) || has_extension(path, &["yaml", "yml"])
        })
    });
    found
}
