//! Splits typed text into commands, as a shell would.

use crate::syntax::{Unfinished, outline_at};

/// Begins a line that names a variant.
pub const HEADING: &str = "==";
const PROMPT: &str = "$ ";

pub struct Command {
    /// Where it begins, counted from 1.
    pub line: usize,
    pub text: String,
    pub unfinished: Option<Unfinished>,
}

/// A backslash, a pipe, an open quote or a here-document carries a command over several lines. Blank lines and comments
/// are skipped.
pub fn commands_in(text: &str) -> Vec<Command> {
    let mut commands = Vec::new();
    let (mut start, mut line) = (0, 1);
    while start < text.len() {
        let first_line = text[start..].split('\n').next().unwrap_or_default();
        let (end, unfinished) = if first_line.trim_start().starts_with(HEADING) {
            (start + first_line.len(), None)
        } else {
            let outline = outline_at(text, start);
            (outline.span.end, outline.unfinished)
        };
        let command = text[start..end].trim();
        if !command.is_empty() && !command.starts_with('#') {
            commands.push(Command {
                line,
                text: command.into(),
                unfinished,
            });
        }
        let next = text[end..]
            .find('\n')
            .map_or(text.len(), |length| end + length + 1);
        line += text[start..next].matches('\n').count();
        start = next;
    }
    commands
}

/// The commands in what was typed or pasted at the terminal. The error says what one of them still lacks.
pub fn typed_commands(text: &str) -> Result<Vec<String>, Unfinished> {
    let text = text.replace("\r\n", "\n");
    // Copied from a page or a terminal with its prompts, all the other lines are output.
    let has_prompts = text.trim_start().starts_with(PROMPT);
    let mut typed = Vec::new();
    for command in commands_in(&text) {
        let line = command
            .text
            .strip_prefix(PROMPT)
            .or(Some(&*command.text).filter(|_| !has_prompts));
        let Some(line) = line.filter(|line| !line.starts_with(HEADING)) else {
            continue;
        };
        if let Some(unfinished) = command.unfinished {
            return Err(unfinished);
        }
        typed.push(line.trim().to_owned());
    }
    Ok(typed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, expected: &[(usize, &str)]) {
        let commands = commands_in(text);
        assert_eq!(
            commands
                .iter()
                .map(|it| (it.line, it.text.as_str()))
                .collect::<Vec<_>>(),
            expected
        );
    }

    #[test]
    fn a_command_may_span_lines() {
        check(
            "# first\na \\\n  b\n\nc -p '{\n}'\nd <<'EOF'\n# kept\nEOF\ne # it's\nf 'open\ng |\n h '<<X'\ni",
            &[
                (2, "a \\\n  b"),
                (5, "c -p '{\n}'"),
                (7, "d <<'EOF'\n# kept\nEOF"),
                (10, "e # it's"),
                (11, "f 'open"),
                (12, "g |\n h '<<X'"),
                (14, "i"),
            ],
        );
    }

    #[test]
    fn what_is_unfinished_leaves_the_next_command_alone() {
        check("a \\\n\nb", &[(1, "a \\"), (3, "b")]);
        check(
            "a <<EOF\nx: 1\nkubectl b",
            &[(1, "a <<EOF\nx: 1"), (3, "kubectl b")],
        );
        check(
            "a <<EOF\nkubectl b <<EOF\nEOF",
            &[(1, "a <<EOF"), (2, "kubectl b <<EOF\nEOF")],
        );
    }

    #[test]
    fn the_terminal_waits_for_the_rest_and_skips_copied_output() {
        assert_eq!(
            typed_commands("a <<EOF\nx: 1"),
            Err(Unfinished::HereDocument("EOF".into()))
        );
        assert_eq!(typed_commands("a \\"), Err(Unfinished::Line));
        assert_eq!(typed_commands("a \"b"), Err(Unfinished::Quote('"')));
        assert_eq!(
            typed_commands("$ a\r\nit's done\r\n$ b \\\r\n c\r\n"),
            Ok(vec!["a".into(), "b \\\n c".into()])
        );
    }
}
