//! The text of a manifest or a snapshot must not be able to send a terminal its own control sequences.

/// Keeps line breaks and tabs.
pub fn printable(text: &str) -> String {
    let is_unsafe = |character: char| character.is_control() && !matches!(character, '\n' | '\t');
    text.chars()
        .map(|character| {
            if is_unsafe(character) {
                '\u{fffd}'
            } else {
                character
            }
        })
        .collect()
}

/// For text that must not pass for further lines, such as one that seems to offer a command.
pub fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
