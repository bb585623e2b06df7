//! What every command needs: its input played, and its output printed.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use kubereel::{Language, MAX_INPUT_BYTES, Run};

pub fn language(tag: &str) -> Result<Language, &'static str> {
    Language::from_tag(tag).ok_or("use en or zh-CN")
}

/// One byte more than the limit is enough to be refused, however much there is.
pub fn read(file: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn play(file: &Path, language: Language) -> Result<Run, String> {
    let name = file.to_string_lossy();
    let input = read(file).map_err(|error| format!("{name}: {error}"))?;
    kubereel::run(&name, &input).map_err(|error| error.describe(language))
}

pub fn print(text: &str) -> Result<(), String> {
    match io::stdout().write_all(text.as_bytes()) {
        // A reader that has seen enough, such as `head`, is no fault.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("standard output: {error}")),
        _ => Ok(()),
    }
}
