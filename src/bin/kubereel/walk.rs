//! The files below a folder.

use std::fs;
use std::path::{Path, PathBuf};

/// Hidden, installed or built, rather than written. Cargo marks its `target` as a cache.
fn is_foreign(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name == "node_modules" || path.join("CACHEDIR.TAG").exists()
}

/// In the order of their names, with a message for each unreadable folder.
pub fn files_below(folder: &Path) -> Vec<Result<PathBuf, String>> {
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
            found.extend(files_below(&path));
        } else if path.is_file() {
            found.push(Ok(path));
        }
    }
    found
}
