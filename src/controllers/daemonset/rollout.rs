//! Updating a DaemonSet's Pods, a few nodes at a time.

use super::{DaemonPods, Move};
use crate::object::Pod;
use crate::runtime::Context;
use crate::trace::{DaemonWhy, Why};

impl<'a> DaemonPods<'a> {
    pub(super) fn next_update(&self, cx: &mut Context<'_>) -> Option<Move<'a>> {
        let eligible = self.eligible_count();
        let surge = self.set.rolling_limit(self.set.max_surge(), eligible);
        let limit = if surge > 0 {
            surge
        } else {
            self.set
                .rolling_limit(self.set.max_unavailable(), eligible)
                .max(1)
        };

        // `busy` nodes use up the limit. An old Pod that is broken anyway is replaced regardless of it.
        let (mut busy, mut broken, mut serving) = (0, Vec::new(), Vec::new());
        for (node, on_node) in self
            .by_node
            .iter()
            .filter(|(_, on_node)| on_node.should_run || !on_node.pods.is_empty())
        {
            let present: Vec<&Pod> = on_node
                .pods
                .iter()
                .copied()
                .filter(|pod| !pod.is_terminating())
                .collect();
            let is_busy = match present[..] {
                [] => surge == 0,
                [new] if self.is_updated(new) => surge == 0 && !self.is_available(new),
                [_] if surge > 0 && !on_node.should_run => false,
                [old] if self.is_available(old) => {
                    serving.push((node, old));
                    false
                }
                [old] => {
                    broken.push((node, old));
                    surge == 0
                }
                _ => true,
            };
            busy += i64::from(is_busy);
        }

        let outdated = (broken.len() + serving.len()) as i64 + self.outdated_elsewhere;
        let chosen = broken
            .into_iter()
            .chain(serving.into_iter().take((limit - busy).max(0) as usize));
        let (nodes, pods): (Vec<_>, Vec<_>) = chosen.map(|(node, pod)| (node.clone(), pod)).unzip();
        let (why, create_on, delete) = match () {
            () if outdated == 0 => return None,
            () if !self.set.is_rolling() => {
                cx.decide(Why::OnDeleteHolds { outdated });
                return None;
            }
            () if pods.is_empty() => (
                DaemonWhy::Held {
                    outdated,
                    busy,
                    limit,
                },
                nodes,
                pods,
            ),
            () if surge > 0 => (
                DaemonWhy::Surge {
                    outdated,
                    surging: busy,
                    limit,
                },
                nodes,
                Vec::new(),
            ),
            () => (
                DaemonWhy::Replace {
                    outdated,
                    unavailable: busy,
                    limit,
                },
                Vec::new(),
                pods,
            ),
        };
        Some(Move {
            why: Why::Daemon(why),
            create_on,
            delete,
        })
    }
}
