//! Finds the lines that surround the objects in a paste.
//!
//! A line is skipped only for what it is known to be, or for where it stands: in the output of another command. Any
//! other line stays, so that a faulty line of YAML is still reported as one.

use super::line::{Line, Lines};
use super::prompt::{Prompt, is_decorated};
use crate::trace::Surroundings;

/// No line of a manifest begins like these.
const KUBECTL_MESSAGES: [&str; 6] = [
    "Error from server",
    // Windows PowerShell puts the program's name first.
    "kubectl : ",
    "kubectl.exe : ",
    "No resources found",
    "Unable to connect to the server",
    "The connection to the server",
];
/// These could also be keys that lost their indentation.
const KEY_LIKE_MESSAGES: [&str; 5] = ["error: ", "Error: ", "Warning: ", "warning: ", "WARNING: "];
const OTHER_MESSAGES: [&str; 5] = [
    "Flag --",
    "[sudo] ",
    "Cluster info dumped to",
    "Pulled: ",
    "Digest: sha256:",
];
const MOST_MESSAGES: usize = 1000;
const LOGS_START: &str = "==== START logs for ";
const LOGS_END: &str = "==== END logs for ";

/// Lines of one sort that were left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub what: Surroundings,
    pub first: usize,
    pub last: usize,
}

#[derive(Default)]
pub struct Found<'a> {
    pub skipped: Vec<Skipped>,
    /// kubectl's own errors and warnings, which alone are safe to quote.
    pub messages: Vec<Line<'a>>,
    /// The last line, if the text ends within a container's logs.
    pub cut_in_logs: Option<usize>,
}

/// The YAML or JSON that is being passed.
#[derive(Clone, Copy)]
struct Output<'a> {
    margin: usize,
    last: Line<'a>,
    is_from_a_server: bool,
    /// kubectl writes a List's kind below its items.
    is_past_items: bool,
}

#[derive(Default)]
struct Scanner<'a> {
    lines: Lines<'a>,
    found: Found<'a>,
    output: Option<Output<'a>>,
    /// The latest one.
    prompt: Option<Prompt<'a>>,
    has_seen_helm: bool,
    has_two_line_prompts: bool,
    is_in_fence: bool,
    /// Whether the latest line that was kept is the last of a server's List, or of its JSON.
    is_past_list: bool,
    /// The number of the latest line of YAML, JSON or comment.
    last_kept: usize,
    /// No line is searched twice for the end of other output, which keeps the cost linear.
    judged_up_to: usize,
}

pub fn find(text: &str) -> Found<'_> {
    let mut scanner = Scanner {
        lines: Lines::of(text),
        ..Scanner::default()
    };
    scanner.skip_other_output(None);
    while let Some(line) = scanner.lines.next() {
        if line.is_comment() {
            scanner.last_kept = line.number;
            scanner.has_seen_helm |= line.body.starts_with("# Source: ");
        } else if !line.is_blank() && (scanner.is_nested(line) || !scanner.skip_surroundings(line))
        {
            scanner.keep(line);
        }
    }
    scanner.found
}

impl<'a> Scanner<'a> {
    fn is_nested(&self, line: Line<'a>) -> bool {
        self.output
            .is_some_and(|output| line.indent > output.margin)
    }

    fn keep(&mut self, line: Line<'a>) {
        self.last_kept = line.number;
        let fresh = Output {
            margin: line.indent,
            last: line,
            is_from_a_server: false,
            is_past_items: false,
        };
        let mut output = self.output.unwrap_or(fresh);
        output.last = line;
        output.is_from_a_server = output.is_from_a_server || line.is_servers_field();
        let mut has_ended = output.is_past_items && line.body.starts_with("resourceVersion:");
        if line.indent <= output.margin {
            output.margin = line.indent;
            output.is_past_items = line.body == "kind: List" && output.is_from_a_server
                || line.body == "metadata:" && output.is_past_items;
            has_ended = line.starts_with_any(&["}", "]"])
                || line.starts_with_any(&["{", "["]) && is_closed(line);
        }
        self.is_past_list = has_ended && output.is_from_a_server;
        self.output = (!has_ended).then_some(output);
    }

    /// Skips the line, with those that belong to it. False if it is no surroundings.
    fn skip_surroundings(&mut self, line: Line<'a>) -> bool {
        if line.body.starts_with(LOGS_START) {
            self.skip_logs(line);
        } else if opens_helm_report(line, &self.lines) {
            self.skip_helm_report(line);
        } else if self.has_seen_helm && line.body == "NOTES:" {
            self.skip(line, Surroundings::Helm);
            self.skip_until(Surroundings::Helm, |line| {
                line.is_fence() || is_certain_prompt(line)
            });
        } else if self.is_message(line) {
            self.skip_message(line);
            return true;
        } else if self.prompt.and_then(Prompt::here_document_end) == Some(line.body) {
            self.skip(line, Surroundings::Prompt);
            self.prompt = None;
        } else if line.is_fence() && (self.is_in_fence || !self.is_amid_yaml()) {
            self.skip(line, Surroundings::Fence);
            self.is_in_fence = !self.is_in_fence;
            self.prompt = None;
        } else if self.is_amid_yaml() {
            return false;
        } else if let Some(prompt) = Prompt::on(line).filter(|prompt| self.is_credible(*prompt)) {
            self.skip_prompt(line, prompt);
        } else if self.is_upper_line_of_prompt(line) {
            self.skip(line, Surroundings::Prompt);
        } else if line.is_table_header() || line.opens_description() && !self.is_in_written_yaml() {
            self.skip(line, Surroundings::OtherOutput);
            self.skip_until(Surroundings::OtherOutput, |next| {
                ends_other_output(next) || opens_objects(next, line.indent)
            });
        } else if self.is_past_list && !line.may_be_yaml() {
            self.skip(line, Surroundings::OtherOutput);
        } else {
            return false;
        }
        self.output = None;
        self.skip_other_output(Some(line));
        true
    }

    /// Whether the lines above are YAML that a person may have written.
    fn is_in_written_yaml(&self) -> bool {
        self.output.is_some_and(|output| !output.is_from_a_server)
            && !self.prompt.is_some_and(Prompt::prints_objects)
    }

    /// Whether the YAML above the present line goes on below it.
    fn is_amid_yaml(&self) -> bool {
        let Some(output) = self.output else {
            return false;
        };
        let goes_on = |next: Line<'a>| {
            let is_yaml =
                next.indent > output.margin || next.may_be_yaml() && !is_any_message(next);
            is_yaml && !next.opens_output() && !is_certain_prompt(next)
        };
        output.last.opens_block() || self.lines.ahead().next().is_some_and(goes_on)
    }

    fn is_credible(&self, prompt: Prompt<'a>) -> bool {
        let is_above_objects = || {
            self.lines
                .ahead()
                .next()
                .is_some_and(|next| next.opens_output() && !next.is_marker())
        };
        prompt.is_certain || !self.is_in_written_yaml() || is_above_objects()
    }

    fn is_upper_line_of_prompt(&self, line: Line<'a>) -> bool {
        let below = || self.lines.clone().next().and_then(Prompt::on);
        let is_like_a_prompt = self.has_two_line_prompts || is_decorated(line);
        let may_be_faulty = line.may_be_yaml() || self.is_in_written_yaml() && !is_like_a_prompt;
        !may_be_faulty && below().is_some_and(|prompt| prompt.is_certain && prompt.is_lower_line())
    }

    fn is_message(&self, line: Line<'a>) -> bool {
        is_any_message(line) && !(line.key().is_some() && self.is_in_written_yaml())
    }

    /// Errors go to another stream than objects do, so one may land amid them.
    fn skip_message(&mut self, line: Line<'a>) {
        let is_kubectls =
            line.starts_with_any(&KUBECTL_MESSAGES) || line.starts_with_any(&KEY_LIKE_MESSAGES);
        let has_room = self.found.messages.len() < MOST_MESSAGES;
        if is_kubectls && has_room && self.prompt.is_none_or(Prompt::asks_for_objects) {
            self.found.messages.push(line);
        }
        self.skip(line, Surroundings::Message);
        if !self.is_amid_yaml() {
            self.skip_other_output(Some(line));
        }
    }

    fn skip_prompt(&mut self, line: Line<'a>, prompt: Prompt<'a>) {
        let is_under_skipped = self
            .found
            .skipped
            .last()
            .is_some_and(|above| above.last + 1 == line.number);
        self.has_two_line_prompts = is_under_skipped && prompt.is_lower_line();
        self.prompt = Some(prompt);
        self.skip(line, Surroundings::Prompt);
        let mut last = line;
        // How bash, PowerShell and cmd continue a command.
        while last.body.ends_with(['\\', '`', '^', '|'])
            && let Some(next) = self
                .lines
                .clone()
                .next()
                .filter(|next| !next.opens_output())
        {
            self.lines.next();
            self.skip(next, Surroundings::Prompt);
            last = next;
        }
        if prompt.prints_logs() {
            self.skip_until(Surroundings::Logs, |line| {
                line.is_fence() || is_certain_prompt(line)
            });
        }
    }

    fn skip_logs(&mut self, start: Line<'a>) {
        self.skip(start, Surroundings::Logs);
        // A log need not end with a line break.
        self.skip_until(Surroundings::Logs, |line| line.body.contains(LOGS_END));
        match self.lines.next() {
            Some(end) => self.skip(end, Surroundings::Logs),
            None => self.found.cut_in_logs = self.found.skipped.last().map(|logs| logs.last),
        }
    }

    /// Down to the hooks or the manifest. With `--debug`, the chart's values stand in between.
    fn skip_helm_report(&mut self, start: Line<'a>) {
        self.has_seen_helm = true;
        self.skip(start, Surroundings::Helm);
        if !is_helm_heading(start) {
            let ends = |line: Line<'a>| {
                let ends_values = line.is_marker() || line.is_fence() || is_certain_prompt(line);
                is_helm_heading(line) || line.indent <= start.indent && ends_values
            };
            self.skip_until(Surroundings::Helm, ends);
        }
    }

    /// What follows the start of the text or some surroundings, if it is not YAML: a banner, a table, a sentence.
    fn skip_other_output(&mut self, above: Option<Line<'a>>) {
        let Some(first) = self.lines.ahead().next() else {
            return;
        };
        if first.number < self.judged_up_to || is_any_message(first) || ends_other_output(first) {
            return;
        }
        let margin = above.map_or(first.indent, |above| above.indent);
        let ends = |line: Line<'a>| ends_other_output(line) || opens_objects(line, margin);
        let mut ahead = self.lines.ahead();
        let end = ahead.find(|line| ends(*line));
        self.judged_up_to = end.map_or(usize::MAX, |end| end.number);
        let is_outside_fences = !self.is_in_fence && above.or(end).is_some_and(Line::is_fence);
        if !is_outside_fences && (first.indent > margin || first.may_be_yaml()) {
            return;
        }
        // Right above objects, it is a line of their file, unless a program printed it or them.
        let is_above_objects = end.is_some_and(|end| opens_objects(end, margin));
        let is_printed = above.is_some_and(is_any_message)
            || self.prompt.is_some_and(Prompt::prints_objects)
            || ahead.take(2).any(|line| line.key() == Some("items"));
        if !is_above_objects || is_printed {
            self.skip_until(Surroundings::OtherOutput, ends);
        }
    }

    fn skip_until(&mut self, what: Surroundings, ends: impl Fn(Line<'a>) -> bool) {
        while let Some(line) = self.lines.clone().next().filter(|line| !ends(*line)) {
            self.lines.next();
            if !line.is_blank() {
                self.skip(line, what);
            }
        }
    }

    /// A range goes on across blank lines.
    fn skip(&mut self, line: Line<'a>, what: Surroundings) {
        let is_open =
            |skipped: &&mut Skipped| skipped.what == what && skipped.last > self.last_kept;
        match self.found.skipped.last_mut().filter(is_open) {
            Some(skipped) => skipped.last = line.number,
            None => self.found.skipped.push(Skipped {
                what,
                first: line.number,
                last: line.number,
            }),
        }
    }
}

fn is_closed(json: Line<'_>) -> bool {
    json.body.ends_with(['}', ']'])
}

fn is_certain_prompt(line: Line<'_>) -> bool {
    Prompt::on(line).is_some_and(|prompt| prompt.is_certain)
}

fn is_any_message(line: Line<'_>) -> bool {
    let lists: [&[&str]; 3] = [&KUBECTL_MESSAGES, &KEY_LIKE_MESSAGES, &OTHER_MESSAGES];
    lists.iter().any(|starts| line.starts_with_any(starts)) || is_go_log(line)
}

/// kubectl's `E1225 09:15:15.000000 4242 memcache.go:265] …`, or Helm's `install.go:225: [debug] …`.
fn is_go_log(line: Line<'_>) -> bool {
    let word = line.body.split(' ').next().unwrap_or_default();
    let is_date =
        |digits: &str| digits.len() == 4 && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_klog =
        word.strip_prefix(['I', 'W', 'E', 'F']).is_some_and(is_date) && line.body.contains(".go:");
    is_klog || word.contains(".go:") && word.ends_with(':')
}

fn is_helm_heading(line: Line<'_>) -> bool {
    ["HOOKS:", "MANIFEST:"].contains(&line.body)
}

fn opens_helm_report(line: Line<'_>, below: &Lines<'_>) -> bool {
    let is_dated = |line: Line<'_>| line.body.starts_with("LAST DEPLOYED: ");
    is_helm_heading(line)
        || is_dated(line)
        || line.body.starts_with("NAME: ") && below.clone().next().is_some_and(is_dated)
}

fn ends_other_output(line: Line<'_>) -> bool {
    line.is_fence()
        || line.starts_with_any(&["Error from server", LOGS_START, "NAME: ", "LAST DEPLOYED: "])
        || is_helm_heading(line)
        || Prompt::on(line).is_some()
}

fn opens_objects(line: Line<'_>, margin: usize) -> bool {
    // `Status:` and `Data` also stand in descriptions, so only their spelling in YAML counts.
    let is_faulty_start =
        || line.begins_with_object_key() && line.body.starts_with(char::is_lowercase);
    line.indent <= margin && (line.opens_output() || is_faulty_start())
        || line.body.starts_with("apiVersion:")
}
