//! A scenario's steps as one text: a command per line, and `== TITLE ==` above the steps of each variant.

use std::time::Duration;

use super::lines::{HEADING, commands_in};
use crate::base::Language;
use crate::diagram::Reel;
use crate::scenario::{Prose, Scenario, Step, Variant};
use crate::trace::What;

/// The point in a run from which another future begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Branch {
    /// How many steps lie before it.
    steps: usize,
    /// How far into the last of them, unless that one has settled.
    after: Option<Duration>,
}

impl Branch {
    /// Where the cluster is as a position shows it.
    pub fn at(reel: &Reel, position: usize) -> Self {
        let (played, message) = (&reel.played, reel.messages[position]);
        let (step, entries) = (reel.step_of(message), &played.trace.entries);
        let as_before = |steps: usize| Self {
            steps,
            after: played.scenario.steps.get(steps).and_then(Step::after),
        };
        match reel
            .messages
            .get(position + 1)
            .filter(|next| reel.step_of(**next) == step)
        {
            // Nobody means to branch from the empty cluster that precedes the first command.
            _ if position == 0 => as_before(1),
            Some(_) if matches!(reel.entry(message).what, What::Command(_)) => as_before(step),
            Some(next) => {
                let begun = entries[played.steps[step].entries.start].at;
                Self {
                    steps: step + 1,
                    after: Some(entries[message.entry.max(next.entry - 1)].at.since(begun)),
                }
            }
            None => as_before(step + 1),
        }
    }

    /// The position among the steps of the first new one.
    pub fn first_step(self) -> usize {
        self.steps
    }

    fn lines(self, commands: &str) -> String {
        let commands = commands.trim();
        self.after
            .map_or_else(
                || Step::of(commands),
                |after| Step::cutting_in(after, commands),
            )
            .run
            .to_string()
            + "\n"
    }
}

#[derive(Default)]
struct Section {
    title: String,
    /// Lines count from 1.
    first_line: usize,
    commands: Vec<(usize, String)>,
}

pub struct Script<'a> {
    text: &'a str,
    /// The shared steps, and then each variant's.
    sections: Vec<Section>,
}

impl<'a> Script<'a> {
    pub fn text_of(scenario: &Scenario) -> String {
        let lines = |steps: &[Step]| {
            steps
                .iter()
                .flat_map(|step| [step.run.trim_end(), "\n"])
                .collect::<String>()
        };
        let variant = |variant: &Variant| heading(&title_of(variant)) + &lines(&variant.steps);
        lines(&scenario.steps) + &scenario.variants.iter().map(variant).collect::<String>()
    }

    pub fn read(text: &'a str) -> Self {
        let mut sections = vec![Section {
            first_line: 1,
            ..Section::default()
        }];
        for (line, command) in commands_in(text) {
            if command.starts_with(HEADING) {
                let title = command.trim_matches('=').trim().to_owned();
                sections.push(Section {
                    title,
                    first_line: line,
                    commands: Vec::new(),
                });
            } else if let Some(section) = sections.last_mut() {
                section.commands.push((line, command));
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
            .map(|(line, _)| *line)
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

    /// A section's own lines, comments included, up to one of its commands. Without the heading.
    fn kept(&self, section: usize, commands: usize) -> String {
        let next = self.sections.get(section + 1).map(|next| next.first_line);
        let end = self.sections[section]
            .commands
            .get(commands)
            .map(|(line, _)| *line)
            .or(next)
            .unwrap_or(usize::MAX);
        let first = self.sections[section].first_line + usize::from(section > 0);
        let lines = self
            .text
            .lines()
            .zip(1..)
            .filter(|(_, number)| (first..end).contains(number));
        let kept: String = lines.flat_map(|(line, _)| [line, "\n"]).collect();
        if kept.trim().is_empty() {
            String::new()
        } else {
            format!("{}\n", kept.trim_end())
        }
    }

    /// The text with `commands` in place of all that follows a branch, of which each run has its own. A branch among the
    /// shared steps leaves the variants behind.
    pub fn continued(&self, branches: &[Branch], commands: &str) -> String {
        let shared = self.sections[0].commands.len();
        if self.sections.len() == 1 || branches.iter().all(|branch| branch.steps <= shared) {
            return self.kept(0, branches[0].steps) + &branches[0].lines(commands);
        }
        let variant = |(section, branch): (usize, &Branch)| {
            let title = heading(&self.sections[section].title);
            title
                + &self.kept(section, branch.steps.saturating_sub(shared))
                + &branch.lines(commands)
        };
        self.kept(0, shared)
            + &(1..self.sections.len())
                .zip(branches)
                .map(variant)
                .collect::<String>()
    }

    /// The text of one run up to a branch, and then a variant for each title and command.
    pub fn compared(
        &self,
        variant: usize,
        branch: Branch,
        alternatives: &[(String, String)],
    ) -> String {
        let mut text = self.kept(0, branch.steps);
        if variant + 1 < self.sections.len() {
            text += &self.kept(
                variant + 1,
                branch.steps.saturating_sub(self.sections[0].commands.len()),
            );
        }
        text.extend(
            alternatives
                .iter()
                .map(|(title, command)| heading(title) + &branch.lines(command)),
        );
        text
    }
}

impl Section {
    fn steps(&self) -> Vec<Step> {
        self.commands
            .iter()
            .map(|(_, command)| Step::of(command))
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
        Branch { steps, after: None }
    }

    #[test]
    fn a_branch_among_the_shared_steps_drops_the_variants() {
        let branch = Branch {
            steps: 1,
            after: Some(Duration::from_millis(250)),
        };
        assert_eq!(
            Script::read(TEXT).continued(&[branch; 2], "x"),
            "# mine\na\nafter 0.25 x\n"
        );
    }

    #[test]
    fn a_later_branch_continues_every_variant() {
        let continued = Script::read(TEXT).continued(&[settled(3); 2], "x");
        assert_eq!(
            continued,
            "# mine\na\nb\n\n== it's one ==\nc\n# why\nx\n\n== two's ==\ne\nx\n"
        );
    }

    #[test]
    fn a_comparison_goes_on_from_the_run_in_view() {
        let alternatives = [("p".into(), "x".into()), ("q".into(), "y".into())];
        let compared = Script::read(TEXT).compared(1, settled(3), &alternatives);
        assert_eq!(compared, "# mine\na\nb\ne\n\n== p ==\nx\n\n== q ==\ny\n");
    }
}
