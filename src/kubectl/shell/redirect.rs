//! Sends what a program printed to where `>` and the like point.

use super::parse::Sink;
use crate::kubectl::failure::{Failure, Fallible};
use crate::kubectl::manifest::plain_name;
use crate::kubectl::terminal::Terminal;
use crate::trace::Note;

pub fn save(terminal: &Terminal, path: &str, text: &str) -> Fallible {
    let saved = terminal.written.save(plain_name(path), text.into());
    saved.map_err(|limit| Failure::Noted(Note::Limit(limit)))
}

pub fn deliver(terminal: &Terminal, sink: &Sink, text: &str) -> Fallible {
    match sink {
        Sink::Stdout => terminal.print(text),
        Sink::Stderr => terminal.print_error(text),
        Sink::Nowhere => {}
        Sink::File(path) => {
            let files = terminal.with_present_files().files;
            let file = files.iter().find(|(name, _)| **name == *plain_name(path));
            let earlier = file.map_or("", |(_, text)| text);
            save(terminal, path, &format!("{earlier}{text}"))?;
        }
    }
    Ok(())
}
