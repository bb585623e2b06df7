//! Which files of a folder are worth checking.

use std::fs;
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

/// Hidden, installed or built, rather than written. Cargo marks its `target` as a cache.
fn is_foreign(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name == "node_modules" || path.join("CACHEDIR.TAG").exists()
}

/// The Markdown and YAML files below a folder in the order of their names, and a message for each unreadable folder.
pub fn candidates(folder: &Path) -> Vec<Result<PathBuf, String>> {
    let listed =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = match listed {
        Ok(paths) => paths,
        Err(error) => return vec![Err(format!("{}: {error}", folder.display()))],
    };
    paths.sort();
    let mut found = Vec::new();
    for path in paths.into_iter().filter(|path| !is_foreign(path)) {
        // A link to a folder may lead in a circle.
        if path.is_dir() && !path.is_symlink() {
            found.extend(candidates(&path));
        } else if path.is_file() && (is_markdown(&path) || has_extension(&path, &["yaml", "yml"])) {
            found.push(Ok(path));
        }
    }
    found
}
