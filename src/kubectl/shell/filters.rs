//! The programs that kubectl's output is most often piped into, in their plainest forms.

use crate::base::Sort;
use crate::kubectl::flags::Flags;

/// The lines to print and the exit status, or nothing if that form is not modelled.
pub fn apply(name: &str, arguments: &[String], input: &str) -> Option<(Vec<String>, i32)> {
    let mut lines: Vec<String> = input.lines().map(str::to_owned).collect();
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let count = || match words.as_slice() {
        [] => Some(10),
        ["-n", count] if !count.starts_with('+') => count.parse::<usize>().ok(),
        [count] => count
            .strip_prefix("-n")
            .or(count.strip_prefix('-'))?
            .parse()
            .ok(),
        _ => None,
    };
    match (name, words.as_slice()) {
        ("grep", _) => return grep(arguments, lines),
        ("head", _) => lines.truncate(count()?),
        ("tail", _) => lines = lines.split_off(lines.len().saturating_sub(count()?)),
        ("wc", ["-l"]) => lines = vec![input.matches('\n').count().to_string()],
        ("sort", []) => lines.order(),
        _ => return None,
    }
    Some((lines, 0))
}

/// Patterns are plain text, with `^`, `$` and, under `-E`, `|`.
fn grep(arguments: &[String], lines: Vec<String>) -> Option<(Vec<String>, i32)> {
    let flags = Flags::parse(
        arguments,
        &["ignore-case/i invert-match/v count/c extended/E after/A# before/B#"],
    )
    .ok()?;
    let [pattern] = flags.arguments.as_slice() else {
        return None;
    };
    if pattern.contains(['*', '[', '\\', '(', '+', '?']) {
        return None;
    }
    let folded = |text: &str| {
        if flags.is_on("ignore-case") {
            text.to_ascii_lowercase()
        } else {
            text.to_owned()
        }
    };
    let pattern = folded(pattern);
    let matches = |line: &String| {
        let line = format!("^{}$", folded(line));
        let mut choices = pattern.split(|character| character == '|' && flags.is_on("extended"));
        choices.any(|choice| line.contains(choice)) != flags.is_on("invert-match")
    };
    let hits: Vec<usize> = (0..lines.len())
        .filter(|index| matches(&lines[*index]))
        .collect();
    let exit = i32::from(hits.is_empty());
    if flags.is_on("count") {
        return Some((vec![hits.len().to_string()], exit));
    }
    let context = |name| flags.number(name).unwrap_or(0).clamp(0, lines.len() as i64) as usize;
    let (before, after) = (context("before"), context("after"));
    let (mut shown, mut next) = (Vec::new(), 0);
    for hit in hits {
        let first = hit.saturating_sub(before).max(next);
        if first > next && !shown.is_empty() && before + after > 0 {
            shown.push("--".into());
        }
        next = lines.len().min(hit + after + 1);
        shown.extend_from_slice(&lines[first..next]);
    }
    Some((shown, exit))
}
