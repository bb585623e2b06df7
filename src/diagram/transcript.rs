//! A run as text: each command with its output, then its story.

use std::rc::Rc;

use super::Reel;
use crate::base::Language;
use crate::explain::{self, tr};
use crate::trace::What;

/// Variants follow each other, each under its title.
pub fn transcript(reels: &[Rc<Reel>], language: Language) -> String {
    let heading = reels
        .iter()
        .take(1)
        .flat_map(|reel| [&reel.played.scenario.title, &reel.played.scenario.summary]);
    let mut lines: Vec<String> = heading
        .flat_map(|prose| prose.text(language).lines())
        .map(Into::into)
        .collect();
    for reel in reels {
        if reels.len() > 1 {
            lines.push(format!(
                "\n== {} ==",
                reel.played.scenario.variant.text(language)
            ));
        }
        tell(reel, language, &mut lines);
    }
    explain::printable(lines.join("\n").trim_start()) + "\n"
}

fn tell(reel: &Reel, language: Language, lines: &mut Vec<String>) {
    let (played, scenario) = (&reel.played, &reel.played.scenario);
    let mut messages = reel.messages.iter().zip(1..).peekable();
    for (step, authored) in played.steps.iter().zip(&scenario.steps) {
        lines.push(String::new());
        lines.extend(
            authored
                .narration
                .text(language)
                .lines()
                .map(|line| format!("# {line}")),
        );
        if !authored.only_narrates() {
            lines.push(format!("$ {}", authored.run.trim_end()));
        }
        lines.extend(
            step.outcome
                .stdout
                .lines()
                .chain(step.outcome.stderr.lines())
                .map(Into::into),
        );
        if let exit @ 1.. = step.outcome.exit {
            lines.push(tr!(language, "(exit status {exit})", "（退出码 {exit}）"));
        }
        for notice in &step.outcome.notices {
            let text = explain::describe(language, notice);
            lines.push(match notice.note.is_error() {
                true => format!("! {text}"),
                false => tr!(language, "note: {text}", "注意：{text}"),
            });
        }
        while let Some((message, number)) =
            messages.next_if(|(message, _)| message.entry < step.entries.end)
        {
            if !matches!(
                reel.entry(*message).what,
                What::Command(_) | What::Output(_)
            ) {
                lines.push(format!(
                    "{number:>5} {:>7.3}s  {}",
                    played.seconds_at(message.entry),
                    reel.sentence(language, *message)
                ));
            }
        }
    }
}
