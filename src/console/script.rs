//! A scenario's steps as one text: a command per line, and `== TITLE ==` above the steps of each variant.

use std::ops::Range;
use std::time::Duration;

use super::branch::Branch;
use super::lines::{Command, HEADING, commands_in};
use super::manner::{only_reads, watches};
use crate::base::{Decimal, Language};
use crate::played::{Prose, Step, Variant};
use crate::syntax::Unfinished;

/// What a read that is put between two steps is given, if the second is timed.
const READ_TIME: Duration = Duration::from_millis(10);

/// What a new command does to the steps after it.
#[derive(Clone, Copy, PartialEq)]
pub enum Later {
    Replaced,
    Kept,
}

#[derive(Default)]
struct Section {
    title: String,
    /// Lines count from 1.
    first_line: usize,
    commands: Vec<Command>,
}

pub struct Script<'a> {
    text: &'a str,
    /// The shared steps, and then each variant's.
    sections: Vec<Section>,
}

impl<'a> Script<'a> {
    pub fn text_of(steps: &[Step], variants: &[Variant]) -> String {
        let lines = |steps: &[Step]| {
            steps
                .iter()
                .flat_map(|step| [step.run.trim_end(), "\n"])
                .collect::<String>()
        };
        let variant = |variant: &Variant| heading(&title_of(variant)) + &lines(&variant.steps);
        lines(steps) + &variants.iter().map(variant).collect::<String>()
    }

    pub fn read(text: &'a str) -> Self {
        let mut sections = vec![Section {
            first_line: 1,
            ..Section::default()
        }];
        for command in commands_in(text) {
            if command.text.starts_with(HEADING) {
                let title = command.text.trim_matches('=').trim().to_owned();
                sections.push(Section {
                    title,
                    first_line: command.line,
                    commands: Vec::new(),
                });
            } else if let Some(section) = sections.last_mut() {
                section.commands.push(command);
            }
        }
        Self { text, sections }
    }

    pub fn steps(&self) -> Vec<Step> {
        self.sections[0].steps()
    }

    /// A title that `earlier` has keeps its translation.
    pub fn variants(&self, earlier: &[Variant]) -> Vec<Variant> {
        let variant = |section: &Section| {
            let known = earlier
                .iter()
                .find(|variant| title_of(variant) == section.title)
                .map(|it| it.title.clone());
            let title = known.unwrap_or_else(|| Prose {
                english: section.title.as_str().into(),
                ..Prose::default()
            });
            Variant {
                title,
                steps: section.steps(),
            }
        };
        self.sections[1..].iter().map(variant).collect()
    }

    /// The line of each step of one run.
    pub fn lines(&self, variant: usize) -> impl Iterator<Item = usize> {
        let sections = self.sections[..1]
            .iter()
            .chain(self.sections.get(variant + 1));
        sections
            .flat_map(|section| &section.commands)
            .map(|command| command.line)
    }

    /// The line of the heading of a variant that lacks a title or steps.
    pub fn incomplete_variant(&self) -> Option<usize> {
        let is_incomplete =
            |section: &&Section| section.title.is_empty() || section.commands.is_empty();
        self.sections[1..]
            .iter()
            .find(is_incomplete)
            .map(|section| section.first_line)
    }

    /// The line of the first command that lacks its end.
    pub fn unfinished(&self) -> Option<(usize, Unfinished)> {
        let mut commands = self.sections.iter().flat_map(|section| &section.commands);
        commands.find_map(|command| Some((command.line, command.unfinished.clone()?)))
    }

    /// A section's own lines, comments included, on either side of one of its commands. Without the heading.
    fn split(&self, section: usize, command: usize) -> (String, String) {
        let Section {
            first_line,
            commands,
            ..
        } = &self.sections[section];
        let first = first_line + usize::from(section > 0);
        let end = self
            .sections
            .get(section + 1)
            .map_or(usize::MAX, |next| next.first_line);
        let middle = commands.get(command).map_or(end, |command| command.line);
        let lines = |numbers: Range<usize>| {
            let lines = self
                .text
                .lines()
                .zip(1..)
                .filter(|(_, number)| numbers.contains(number));
            let text: String = lines.flat_map(|(line, _)| [line, "\n"]).collect();
            if text.trim().is_empty() {
                String::new()
            } else {
                format!("{}\n", text.trim_end())
            }
        };
        let mut before = lines(first..middle);
        // A blank line ends a command that would go on.
        if commands[..command.min(commands.len())]
            .last()
            .is_some_and(|last| last.unfinished.is_some())
        {
            before.push('\n');
        }
        (before, lines(middle..end))
    }

    fn section_with(&self, section: usize, branch: Branch, commands: &str, later: Later) -> String {
        let (before, after) = self.split(section, branch.steps);
        let mut text = before + &step_at(branch, commands);
        if later == Later::Replaced {
            return text;
        }
        // The read has ended the step that it cut into, and the later ones must still come when they did.
        let next = self.sections[section]
            .commands
            .get(branch.steps)
            .map(|next| Step::of(&next.text));
        if let Some(next) = &next
            && let Some(was_due) = next.after()
        {
            let due = was_due
                .saturating_sub(branch.after.unwrap_or(was_due))
                .max(READ_TIME);
            return text
                + &after.replacen(&*next.run, &Step::cutting_in(due, next.command()).run, 1);
        }
        if let Some(rest) = branch.interrupts.filter(|rest| *rest > READ_TIME) {
            // A watch is there to see the rest of the wait.
            let given = if watches(commands) {
                rest - READ_TIME
            } else {
                READ_TIME
            };
            text += &format!("{}\n", Step::cutting_in(given, &sleep(rest - given)).run);
        }
        text + &after
    }

    /// The text with `commands` at a branch, of which each run has its own. The variants are among the later steps of a
    /// branch in the shared ones.
    pub fn continued(&self, branches: &[Branch], commands: &str, later: Later) -> String {
        let shared = self.sections[0].commands.len();
        let branch_of = |variant: usize| branches.get(variant).copied().unwrap_or(Branch::END);
        let variants = 1..self.sections.len();
        if variants.is_empty() || branches.iter().all(|branch| branch.steps <= shared) {
            let mut text = self.section_with(0, branch_of(0), commands, later);
            for section in variants.filter(|_| later == Later::Kept) {
                text += &(heading(&self.sections[section].title) + &self.split(section, 0).1);
            }
            return text;
        }
        let mut text = self.split(0, shared).0;
        for section in variants {
            let branch = branch_of(section - 1);
            let own = Branch {
                steps: branch.steps.saturating_sub(shared),
                ..branch
            };
            text += &(heading(&self.sections[section].title)
                + &self.section_with(section, own, commands, later));
        }
        text
    }

    /// The text of one run up to a branch, and then a variant for each title and command.
    pub fn compared(
        &self,
        variant: usize,
        branch: Branch,
        alternatives: &[(String, String)],
    ) -> String {
        let mut text = self.split(0, branch.steps).0;
        if variant + 1 < self.sections.len() {
            text += &self
                .split(
                    variant + 1,
                    branch.steps.saturating_sub(self.sections[0].commands.len()),
                )
                .0;
        }
        text.extend(
            alternatives
                .iter()
                .map(|(title, command)| heading(title) + &step_at(branch, command)),
        );
        text
    }
}

/// Whether a step leaves the run as it would have been: a read, or the rest of the wait that a read cut into.
pub fn only_looks(step: &Step) -> bool {
    step.only_narrates()
        || only_reads(step.command())
        || step.after() == Some(READ_TIME) && step.command().starts_with("sleep ")
        || step.after().is_some() && step.command() == sleep(READ_TIME)
}

fn sleep(span: Duration) -> String {
    format!("sleep {}", Decimal(span.as_millis() as f64 / 1000.0, 3))
}

fn step_at(branch: Branch, commands: &str) -> String {
    let commands = commands.trim();
    let step = branch.after.map_or_else(
        || Step::of(commands),
        |after| Step::cutting_in(after, commands),
    );
    format!("{}\n", step.run)
}

impl Section {
    fn steps(&self) -> Vec<Step> {
        self.commands
            .iter()
            .map(|command| Step::of(&command.text))
            .collect()
    }
}

fn title_of(variant: &Variant) -> String {
    variant.title.text(Language::English).replace('\n', " ")
}

fn heading(title: &str) -> String {
    format!("\n{HEADING} {title} {HEADING}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "# mine\na\nb\n\n== it's one ==\nc\n# why\nd\n\n== two's ==\ne\n";
    const fn settled(steps: usize) -> Branch {
        Branch {
            steps,
            after: None,
            interrupts: None,
        }
    }

    #[test]
    fn a_branch_among_the_shared_steps_drops_the_variants() {
        let branch = Branch {
            after: Some(Duration::from_millis(250)),
            ..settled(1)
        };
        assert_eq!(
            Script::read(TEXT).continued(&[branch; 2], "x", Later::Replaced),
            "# mine\na\nafter 0.25 x\n"
        );
    }

    #[test]
    fn a_later_branch_continues_every_variant() {
        let continued = Script::read(TEXT).continued(&[settled(3); 2], "x", Later::Replaced);
        assert_eq!(
            continued,
            "# mine\na\nb\n\n== it's one ==\nc\n# why\nx\n\n== two's ==\ne\nx\n"
        );
    }

    #[test]
    fn a_read_keeps_the_later_steps_and_their_times() {
        let read = |text, branch| Script::read(text).continued(&[branch; 2], "x", Later::Kept);
        assert_eq!(read(TEXT, settled(1)), TEXT.replace("\na\n", "\na\nx\n"));
        let after = Some(Duration::from_secs(2));
        assert_eq!(
            read(
                "a\nafter 5 b",
                Branch {
                    after,
                    ..settled(1)
                }
            ),
            "a\nafter 2 x\nafter 3 b\n"
        );
        let mid_sleep = Branch {
            steps: 1,
            after,
            interrupts: Some(Duration::from_secs(8)),
        };
        assert_eq!(
            read("sleep 10\nb", mid_sleep),
            "sleep 10\nafter 2 x\nafter 0.01 sleep 7.99\nb\n"
        );
        assert_eq!(
            Script::read("sleep 10\nb").continued(&[mid_sleep], "k get po -w", Later::Kept),
            "sleep 10\nafter 2 k get po -w\nafter 7.99 sleep 0.01\nb\n"
        );
    }

    #[test]
    fn a_new_command_is_not_swallowed_by_an_unfinished_one() {
        for unfinished in ["a \\", "a |", "a 'b", "a <<EOF\nb: 1"] {
            let text = Script::read(unfinished).continued(
                &[Branch::END],
                "kubectl get 'pods'",
                Later::Replaced,
            );
            let steps = Script::read(&text).steps();
            assert_eq!(
                steps,
                [Step::of(unfinished), Step::of("kubectl get 'pods'")]
            );
        }
    }

    #[test]
    fn a_comparison_goes_on_from_the_run_in_view() {
        let alternatives = [("p".into(), "x".into()), ("q".into(), "y".into())];
        let compared = Script::read(TEXT).compared(1, settled(3), &alternatives);
        assert_eq!(compared, "# mine\na\nb\ne\n\n== p ==\nx\n\n== q ==\ny\n");
    }
}
