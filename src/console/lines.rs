//! Splits typed text into commands, as a shell would.

/// Begins a line that names a variant.
pub const HEADING: &str = "==";

/// Each command with the line on which it begins, counted from 1. A backslash, an open quote or a here-document
/// carries a command over several lines. Blank lines and comments are skipped.
pub fn commands_in(text: &str) -> Vec<(usize, String)> {
    let mut commands = Vec::new();
    let mut lines = text.lines().zip(1..);
    while let Some((first, number)) = lines.next() {
        let mut command = first.trim().to_owned();
        if command.is_empty() || command.starts_with('#') {
            continue;
        }
        if command.starts_with(HEADING) {
            commands.push((number, command));
            continue;
        }
        // A quote that is never closed must not swallow the steps after it.
        let closes_later = lines.clone().any(|(line, _)| has_open_quote(line));
        while (command.ends_with('\\') || closes_later && has_open_quote(&command))
            && let Some((line, _)) = lines.next()
        {
            command = format!("{command}\n{}", line.trim_end());
        }
        if let Some(end) = here_document_end(&command) {
            for (line, _) in lines.by_ref() {
                command.extend(["\n", line]);
                if line.trim() == end {
                    break;
                }
            }
        }
        commands.push((number, command));
    }
    commands
}

fn has_open_quote(text: &str) -> bool {
    let (mut open, mut previous) = (None, ' ');
    for character in text.chars() {
        match (open, character) {
            (None, '#') if previous.is_whitespace() => break,
            (None | Some('"'), _) if previous == '\\' => {}
            (None, '\'' | '"') => open = Some(character),
            (Some(quote), _) if quote == character => open = None,
            _ => {}
        }
        previous = character;
    }
    open.is_some()
}

fn here_document_end(command: &str) -> Option<String> {
    let word = command
        .split_once("<<")?
        .1
        .trim_start_matches('-')
        .split_whitespace()
        .next()?;
    Some(word.trim_matches(['\'', '"']).to_owned())
}

#[cfg(test)]
mod tests {
    use super::commands_in;

    #[test]
    fn a_command_may_span_lines() {
        let text =
            "# first\na \\\n  b\n\nc -p '{\n}'\nd <<'EOF'\n# kept\nEOF\ne # it's\nf 'open\ng";
        let expected = [
            (2, "a \\\n  b"),
            (5, "c -p '{\n}'"),
            (7, "d <<'EOF'\n# kept\nEOF"),
            (10, "e # it's"),
            (11, "f 'open"),
            (12, "g"),
        ];
        assert_eq!(
            commands_in(text),
            expected.map(|(line, command)| (line, command.to_owned()))
        );
    }
}
