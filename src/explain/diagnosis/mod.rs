//! A diagnosis in words.

mod answer;
mod causes;
mod caveats;
mod coverage;
mod cures;
mod remark;
mod survey;

pub use answer::answer;
pub use remark::Remark;

use super::{on_one_line, tr};
use crate::base::Language;
use crate::diagnosis::Diagnosis;
use crate::object::Key;

/// With its namespace, unless that is the default one.
fn full_name(key: &Key) -> String {
    match &*key.namespace {
        "" | "default" => key.to_string(),
        namespace => format!("{} {namespace}/{}", key.kind, key.name),
    }
}

impl Diagnosis {
    /// The object that was asked about, and how it stands.
    pub fn headline(&self, l: Language) -> String {
        let key = &self.links[0].key;
        let name = full_name(key);
        let verdict = if self.is_stuck {
            tr!(l, "{name} is stuck", "{name} 卡住了")
        } else if self.is_undated {
            tr!(
                l,
                "{name} may be under way, or stuck",
                "{name} 可能仍在进行，也可能已卡住"
            )
        } else {
            tr!(l, "{name} is under way", "{name} 正在进行中")
        };
        let (count, kind) = (self.folded, key.kind);
        let noun = coverage::noun(kind, count);
        match count {
            0 => verdict,
            _ => tr!(
                l,
                "{verdict} (and {count} more {noun} of the same controller)",
                "{verdict}（同一控制者下还有 {count} 个 {kind} 也是如此）"
            ),
        }
    }

    /// For a terminal: the chain, and then each command with its purpose and risk.
    pub fn text(&self, l: Language) -> String {
        let mut lines = vec![self.headline(l)];
        lines.extend(
            self.links
                .iter()
                .map(|link| format!("  → {}", link.sentence(l))),
        );
        for remedy in &self.remedies {
            let (prompt, risk) = (if remedy.is_runnable { '$' } else { '?' }, remedy.risk(l));
            lines.extend([
                String::new(),
                format!("  {}", remedy.purpose(l)),
                format!("    {prompt} {}", remedy.command),
            ]);
            lines.push(tr!(l, "    Risk: {risk}", "    风险：{risk}"));
        }
        lines.iter().map(|line| on_one_line(line) + "\n").collect()
    }
}
