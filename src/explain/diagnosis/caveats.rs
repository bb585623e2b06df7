//! What failed, what is not modelled and what a snapshot lacks, in words.

use super::Remark;
use super::coverage::{listed, noun};
use crate::base::Language;
use crate::diagnosis::{Caveats, FailedStep};
use crate::explain::{describe, describe_note, tr};
use crate::trace::{Note, Notice};

const MOST_FAILURES: usize = 3;

fn is_gap(notice: &Notice) -> bool {
    matches!(notice.note, Note::NotModelled(_))
}

impl Caveats {
    pub(super) fn has_gaps(&self) -> bool {
        self.notices.iter().any(is_gap)
    }

    pub(super) fn of_limit(&self, l: Language) -> Option<Remark> {
        let limit = describe_note(l, &Note::Limit(self.limit?));
        let heading = tr!(
            l,
            "The run did not finish, so this answer is incomplete.",
            "运行没有完成，因此这个回答并不完整。"
        );
        Some(Remark {
            is_alarm: true,
            ..Remark::new(l, heading, vec![limit])
        })
    }

    /// The latest first.
    pub(super) fn of_failures(&self, l: Language) -> Vec<Remark> {
        let (earlier, latest) = self
            .failures
            .split_at(self.failures.len().saturating_sub(MOST_FAILURES));
        let mut remarks: Vec<Remark> = latest
            .iter()
            .rev()
            .map(|failure| failure.remark(l))
            .collect();
        if !earlier.is_empty() {
            let numbers: Vec<String> = earlier
                .iter()
                .map(|failure| failure.number.to_string())
                .collect();
            let numbers = listed(l, &numbers);
            let heading = tr!(
                l,
                "Earlier steps that failed: {numbers}",
                "更早失败的步骤：{numbers}"
            );
            remarks.push(Remark {
                is_alarm: true,
                ..Remark::new(l, heading, Vec::new())
            });
        }
        remarks
    }

    pub(super) fn of_gaps(&self, l: Language) -> Option<Remark> {
        self.of_notices(l, tr!(l, "Not modelled:", "没有模拟："), is_gap)
    }

    pub(super) fn of_notes(&self, l: Language) -> Option<Remark> {
        self.of_notices(l, tr!(l, "Notes:", "说明："), |notice| !is_gap(notice))
    }

    fn of_notices(
        &self,
        l: Language,
        heading: String,
        is_meant: fn(&Notice) -> bool,
    ) -> Option<Remark> {
        let lines: Vec<String> = self
            .notices
            .iter()
            .filter(|it| is_meant(it))
            .map(|it| describe(l, it))
            .collect();
        (!lines.is_empty()).then(|| Remark::new(l, heading, lines))
    }

    pub(super) fn of_lacking(&self, l: Language) -> Option<Remark> {
        let lacking = self.lacking.as_ref()?;
        let name = |kind: &_| {
            if l == Language::English {
                noun(*kind, 2)
            } else {
                noun(*kind, 1)
            }
        };
        let kinds = listed(l, &lacking.kinds.iter().map(name).collect::<Vec<_>>());
        let heading = tr!(l, "Not in the snapshot:", "快照里没有：");
        let line = tr!(
            l,
            "{kinds}. If the cluster has any, this fetches them:",
            "{kinds}。如果集群里有，可以这样获取："
        );
        Some(Remark {
            command: Some(lacking.command.clone()),
            ..Remark::new(l, heading, vec![line])
        })
    }
}

impl FailedStep {
    fn remark(&self, l: Language) -> Remark {
        let (number, command) = (self.number, self.command.lines().next().unwrap_or_default());
        let heading = tr!(
            l,
            "Step {number} failed: {command}",
            "第 {number} 步失败了：{command}"
        );
        let mut lines: Vec<String> = self.errors.iter().map(ToString::to_string).collect();
        lines.extend(self.notices.iter().map(|notice| describe(l, notice)));
        Remark {
            is_alarm: true,
            ..Remark::new(l, heading, lines)
        }
    }
}
