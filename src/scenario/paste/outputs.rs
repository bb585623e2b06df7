//! Joins the outputs in a paste into one stream of documents, and notices one that was cut off.
//!
//! A skipped line becomes a blank one and indentation stays, so that a place in the stream is that in the paste.

use super::line::{Line, Lines};
use super::prompt::Prompt;
use super::surroundings::Skipped;
use super::yaml_output::YamlOutput;
use crate::trace::{Surroundings, Unusable};

const JSON_LIST_START: &str = r#"{"apiVersion": "v1", "kind": "List", "items": "#;
const YAML_LIST_START: [&str; 3] = ["apiVersion: v1", "kind: List", "items:"];

#[derive(Default)]
pub struct Joined {
    pub text: String,
    /// The numbers in `text` of the lines that the paste does not have.
    pub added: Vec<usize>,
    /// The first sign that an output is not whole, with its line in the paste.
    pub cut: Option<(usize, Unusable)>,
    /// The last line of a lone object that lacks the status that its kind has.
    pub without_status: Option<usize>,
    /// The lines on which a prompt follows JSON that has no final line break.
    pub with_prompts: Vec<usize>,
    pub has_json: bool,
    pub has_yaml: bool,
}

struct JsonOutput {
    margin: usize,
    depth: usize,
    is_array: bool,
    is_from_a_server: bool,
}

enum Output<'a> {
    Json(JsonOutput),
    Yaml(YamlOutput<'a>),
}

struct Joiner<'a> {
    lines: Lines<'a>,
    joined: Joined,
    output: Option<Output<'a>>,
    /// The latest line of YAML or JSON.
    last: Option<Line<'a>>,
    /// How many lines have been skipped or blank since then.
    gap: usize,
    /// JSON needs no `---`, and is read faster without. Beside YAML, it is read as YAML.
    parts_json: bool,
}

pub fn join(text: &str, skipped: &[Skipped]) -> Joined {
    let joined = join_with(text, skipped, false);
    if joined.has_json && joined.has_yaml {
        join_with(text, skipped, true)
    } else {
        joined
    }
}

fn join_with(text: &str, skipped: &[Skipped], parts_json: bool) -> Joined {
    let joined = Joined {
        text: String::with_capacity(text.len()),
        ..Joined::default()
    };
    let mut joiner = Joiner {
        lines: Lines::of(text),
        joined,
        output: None,
        last: None,
        gap: 0,
        parts_json,
    };
    let mut skipped = skipped.iter().peekable();
    while let Some(line) = joiner.lines.next() {
        skipped.next_if(|range| range.last < line.number);
        match skipped.peek().filter(|range| range.first <= line.number) {
            Some(range) => joiner.leave_out(range.what),
            None if line.is_blank() && joiner.gap > 0 => joiner.gap += 1,
            None if line.is_blank() => joiner.joined.text += line.raw,
            None => joiner.take(line),
        }
    }
    joiner.end_output();
    joiner.joined
}

impl<'a> Joiner<'a> {
    fn leave_out(&mut self, what: Surroundings) {
        self.gap += 1;
        // An error may land amid an output, which then goes on.
        if what != Surroundings::Message {
            self.end_output();
        }
    }

    fn take(&mut self, line: Line<'a>) {
        let margin = match &self.output {
            Some(Output::Json(json)) => json.margin,
            Some(Output::Yaml(yaml)) => yaml.margin,
            None => line.indent,
        };
        if line.is_marker() && line.indent <= margin {
            self.end_output();
            self.joined.has_yaml = true;
            self.last = None;
            return self.write(&line.raw[line.indent..]);
        }
        if line.is_comment() || self.last.is_none() && line.body.starts_with('%') {
            self.joined.has_yaml = true;
            return self.write_within(line, margin);
        }
        if let (Some(Output::Yaml(yaml)), Some(last)) = (&self.output, self.last)
            && yaml.ends_between(last, line, &self.lines)
        {
            self.end_output();
        }
        if self.output.is_none() {
            self.begin_output(line);
        }
        self.last = Some(line);
        match &mut self.output {
            Some(Output::Yaml(yaml)) => {
                yaml.take(line);
                let margin = yaml.margin;
                self.write_within(line, margin);
            }
            _ => self.take_json(line),
        }
    }

    fn begin_output(&mut self, line: Line<'a>) {
        let is_json = opens_json(line, &self.lines);
        if self.last.is_some() && (!is_json || self.parts_json) {
            self.add_line(line, "---");
        }
        if is_json {
            self.joined.has_json = true;
            let json = JsonOutput {
                margin: line.indent,
                depth: 0,
                is_array: false,
                is_from_a_server: false,
            };
            self.output = Some(Output::Json(json));
            return;
        }
        self.joined.has_yaml = true;
        let yaml = YamlOutput::beginning_at(line, &self.lines);
        let padding = " ".repeat(yaml.margin);
        if yaml.is_array {
            for start in YAML_LIST_START {
                self.add_line(line, &format!("{padding}{start}"));
            }
        }
        self.write(&padding[line.indent..]);
        self.output = Some(Output::Yaml(yaml));
    }

    fn end_output(&mut self) {
        let (Some(output), Some(last)) = (self.output.take(), self.last) else {
            return;
        };
        let cut = match output {
            // If it ends as it should, a bracket is missing further up, and the parser can tell where.
            Output::Json(json) if last.indent <= json.margin && ["}", "]"].contains(&last.body) => {
                None
            }
            Output::Json(json) => json
                .is_from_a_server
                .then_some((last.number, Unusable::CutAtTail)),
            Output::Yaml(yaml) => {
                self.joined.without_status = yaml.lacks_status().then_some(last.number);
                yaml.cut(last)
            }
        };
        self.joined.cut = self.joined.cut.or(cut);
    }

    fn take_json(&mut self, line: Line<'a>) {
        let Some(Output::Json(mut json)) = self.output.take() else {
            return;
        };
        json.is_from_a_server =
            json.is_from_a_server || line.body.contains("\"creationTimestamp\":");
        self.write(&line.raw[..line.indent]);
        if json.depth == 0 && line.body.starts_with('[') {
            json.is_array = true;
            self.write(JSON_LIST_START);
        }
        let text = &line.raw[line.indent..];
        let Some(end) = end_of_json(text, &mut json.depth) else {
            self.output = Some(Output::Json(json));
            return self.write(text);
        };
        let (value, rest) = text.split_at(end);
        self.write(value);
        if json.is_array {
            self.write("}");
        }
        if Lines::of(rest).next().and_then(Prompt::on).is_some() {
            self.joined.with_prompts.push(line.number);
            self.write("\n");
        } else {
            self.write(rest);
        }
    }

    /// In the place of a line that was left out, if there is one.
    fn add_line(&mut self, before: Line<'a>, text: &str) {
        if self.gap > 0 {
            self.gap -= 1;
        } else {
            self.joined
                .added
                .push(before.number + self.joined.added.len());
        }
        self.joined.text += text;
        self.joined.text.push('\n');
    }

    /// YAML allows a margin, but not one of tabs.
    fn write_within(&mut self, line: Line<'a>, margin: usize) {
        let (start, rest) = line.raw.split_at(margin.min(line.indent));
        if start.contains('\t') {
            self.write(&" ".repeat(start.len()));
            self.write(rest);
        } else {
            self.write(line.raw);
        }
    }

    fn write(&mut self, text: &str) {
        self.joined
            .text
            .extend(std::iter::repeat_n('\n', std::mem::take(&mut self.gap)));
        self.joined.text += text;
    }
}

/// An object or an array of objects. YAML in flow style is told from it by its unquoted keys.
fn opens_json(line: Line<'_>, below: &Lines<'_>) -> bool {
    let lines = std::iter::once(line).chain(below.clone().take(2));
    let start: String = lines
        .flat_map(|line| line.body.chars())
        .filter(|it| !it.is_whitespace())
        .take(3)
        .collect();
    ["{\"", "[{\"", "[]"]
        .iter()
        .any(|opening| start.starts_with(opening))
}

/// Follows the brackets of one line. Returns the offset after the last one, if that closes the outermost.
fn end_of_json(line: &str, depth: &mut usize) -> Option<usize> {
    let (mut is_in_string, mut is_escaped) = (false, false);
    let mut end = None;
    for (offset, byte) in line.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = is_in_string,
            b'"' => is_in_string = !is_in_string,
            _ if is_in_string => {}
            b'{' if end.is_some() => (end, *depth) = (None, 1),
            _ if end.is_some() && !byte.is_ascii_whitespace() => break,
            b'{' | b'[' => *depth += 1,
            b'}' | b']' if *depth > 1 => *depth -= 1,
            b'}' | b']' => end = Some(offset + 1),
            _ => {}
        }
    }
    end
}
