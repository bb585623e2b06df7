//! A survey in words: the answer first, and then how far it goes.

use super::coverage::{blind_spot, listed};
use super::{Remark, full_name};
use crate::base::Language;
use crate::diagnosis::{Scope, Survey};
use crate::explain::tr;
use crate::object::Key;

const MOST_NAMED: usize = 5;

impl Survey {
    /// What comes before the diagnoses.
    pub fn opening(&self, l: Language) -> Vec<Remark> {
        let mut remarks: Vec<Remark> = self.caveats.of_limit(l).into_iter().collect();
        if self.opens_with_failures() {
            remarks.extend(self.caveats.of_failures(l));
        }
        if self.diagnoses.is_empty() {
            remarks.push(self.all_clear(l));
        }
        remarks
    }

    /// What comes after them.
    pub fn closing(&self, l: Language) -> Vec<Remark> {
        let mut remarks = Vec::new();
        remarks.extend(self.unlisted(l));
        if !self.opens_with_failures() {
            remarks.extend(self.caveats.of_failures(l));
        }
        remarks.extend(self.caveats.of_gaps(l));
        if !matches!(self.scope, Scope::Object { .. }) {
            remarks.extend(self.coverage.not_looked_at(l));
        }
        remarks.extend(self.caveats.of_lacking(l));
        remarks.extend(self.caveats.of_notes(l));
        remarks
    }

    /// For a terminal.
    pub fn text(&self, l: Language) -> String {
        let mut paragraphs: Vec<String> = self.opening(l).iter().map(Remark::text).collect();
        paragraphs.extend(self.diagnoses.iter().map(|diagnosis| diagnosis.text(l)));
        paragraphs.extend(self.closing(l).iter().map(Remark::text));
        paragraphs.join("\n")
    }

    /// If nothing is stuck and the last command failed, that is the answer.
    fn opens_with_failures(&self) -> bool {
        self.stuck_count() == 0
            && self
                .caveats
                .failures
                .last()
                .is_some_and(|failure| failure.is_latest)
    }

    fn all_clear(&self, l: Language) -> Remark {
        let mut lines = Vec::new();
        let heading = match &self.scope {
            Scope::Object { name, .. } => self.verdict_on(l, name),
            Scope::Namespace(name) if self.coverage.is_empty => {
                tr!(
                    l,
                    "There are no objects to look at in the namespace {name}.",
                    "命名空间 {name} 里没有可检查的对象。"
                )
            }
            Scope::Cluster if self.coverage.is_empty => {
                tr!(l, "There are no objects to look at.", "没有可检查的对象。")
            }
            _ => {
                lines.push(self.coverage.looked_at(l));
                self.verdict(l)
            }
        };
        lines.extend(self.coverage.of_pods(l));
        Remark::new(l, heading, lines)
    }

    fn verdict(&self, l: Language) -> String {
        let (caveats, coverage) = (&self.caveats, &self.coverage);
        if caveats.limit.is_some() {
            tr!(
                l,
                "Up to there, nothing was stuck.",
                "到那时为止，没有对象卡住。"
            )
        } else if self.opens_with_failures() {
            tr!(
                l,
                "Apart from that, nothing is stuck.",
                "除此之外，没有对象卡住。"
            )
        } else if !caveats.failures.is_empty() {
            tr!(
                l,
                "Nothing is stuck, but an earlier command failed.",
                "没有对象卡住，但之前有命令失败了。"
            )
        } else if caveats.has_gaps() {
            tr!(
                l,
                "Nothing is stuck here, but a real cluster may differ.",
                "这里没有对象卡住，但真实集群可能不同。"
            )
        } else if coverage.judged.is_empty() && !coverage.unjudged.is_empty() {
            tr!(
                l,
                "kubereel cannot tell whether anything is stuck.",
                "kubereel 无法判断是否有对象卡住。"
            )
        } else if !coverage.unjudged.is_empty()
            || caveats.lacking.is_some()
            || !caveats.notices.is_empty()
        {
            tr!(
                l,
                "Nothing is stuck in what was looked at.",
                "在检查过的范围内，没有对象卡住。"
            )
        } else {
            tr!(l, "Nothing is stuck.", "没有任何对象卡住。")
        }
    }

    fn verdict_on(&self, l: Language, object: &str) -> String {
        if let Some((kind, _)) = self.coverage.unjudged.first() {
            let trouble = blind_spot(l, *kind);
            tr!(
                l,
                "kubereel cannot tell whether {object} is stuck. No rule asks {trouble}.",
                "kubereel 无法判断 {object} 是否卡住。没有规则检查：{trouble}。"
            )
        } else if self.caveats.has_gaps() {
            tr!(
                l,
                "Nothing holds {object} up here, but a real cluster may differ.",
                "{object} 在这里没有被卡住，但真实集群可能不同。"
            )
        } else {
            tr!(
                l,
                "Nothing holds {object} up.",
                "{object} 没有被任何东西卡住。"
            )
        }
    }

    fn unlisted(&self, l: Language) -> Vec<Remark> {
        let mut remarks = Vec::new();
        if let count @ 1.. = self.more_stuck.len() {
            let heading = tr!(
                l,
                "{count} more stuck, and not listed:",
                "还有 {count} 个对象卡住了，未列出："
            );
            remarks.push(Remark {
                is_alarm: true,
                ..Remark::new(l, heading, vec![names(l, &self.more_stuck)])
            });
        }
        if let count @ 1.. = self.more_under_way.len() {
            let heading = tr!(
                l,
                "{count} more unfinished, and not listed:",
                "还有 {count} 个对象尚未完成，未列出："
            );
            remarks.push(Remark::new(
                l,
                heading,
                vec![names(l, &self.more_under_way)],
            ));
        }
        remarks
    }
}

fn names(l: Language, keys: &[Key]) -> String {
    let mut names: Vec<String> = keys.iter().take(MOST_NAMED).map(full_name).collect();
    if keys.len() > MOST_NAMED {
        names.push("…".into());
    }
    listed(l, &names)
}
