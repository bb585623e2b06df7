//! The scenario's files, as paths name them.

use crate::base::suggest::closest;
use crate::base::{Sort, Text};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail};
use crate::kubectl::shell::fill_in;
use crate::kubectl::terminal::Terminal;
use crate::trace::{Gap, Note};

pub fn plain_name(path: &str) -> &str {
    path.trim_start_matches("./").trim_start_matches(".\\")
}

/// Whether a file is this path, or lies below it.
pub fn is_within(file: &str, path: &str) -> bool {
    file.strip_prefix(path.trim_end_matches('/'))
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn missing(terminal: &Terminal, path: &str) -> Failure {
    if let Some(near) = closest(path, terminal.files.iter().map(|(name, _)| &**name)) {
        terminal.notify(Note::DidYouMean(near.into()));
    }
    Failure::Client(format!("the path {path:?} does not exist"))
}

pub async fn read_file(terminal: &Terminal, path: &str) -> Fallible<Text> {
    let found = terminal
        .files
        .iter()
        .find(|(name, _)| **name == *plain_name(path));
    let (name, text) = found.ok_or_else(|| missing(terminal, path))?;
    let is_verbatim = terminal.verbatim.iter().any(|path| is_within(name, path));
    Ok(if is_verbatim {
        text.clone()
    } else {
        fill_in(terminal, text).await
    })
}

/// The files that a path stands for: itself, a folder's manifests, or those that a `*` matches.
pub fn files_at(call: &Call<'_>, path: &str) -> Fallible<Vec<Text>> {
    if path.starts_with("http://") || path.starts_with("https://") {
        return Err(Gap::Flag("--filename=URL".into()).into());
    }
    let wanted = plain_name(path);
    let mut names: Vec<Text> = call.files.iter().map(|(name, _)| name.clone()).collect();
    if path == "-" || names.iter().any(|name| **name == *wanted) {
        return Ok(vec![path.into()]);
    }
    let folder = if matches!(wanted, "" | ".") {
        String::new()
    } else {
        format!("{}/", wanted.trim_end_matches('/'))
    };
    names.retain(|name| match wanted.split_once('*') {
        Some((start, end)) => name
            .strip_prefix(start)
            .is_some_and(|rest| rest.ends_with(end) && !rest.contains('/')),
        None => {
            name.strip_prefix(&folder)
                .is_some_and(|rest| !rest.contains('/') || call.flags.is_on("recursive"))
                && [".json", ".yaml", ".yml"]
                    .iter()
                    .any(|extension| name.ends_with(extension))
        }
    });
    names.order();
    match (names.is_empty(), folder.is_empty()) {
        (true, true) => {
            fail!("error reading [{path}]: recognized file extensions are [.json .yaml .yml]")
        }
        (true, false) => Err(missing(call, path)),
        (false, _) => Ok(names),
    }
}
