//! Which nodes lack a Pod, and which Pods have no place.

use super::{DaemonPods, Move};
use crate::base::time::seconds;
use crate::base::{SortedMap, Text, Time};
use crate::object::{Pod, Uid};
use crate::runtime::Context;
use crate::trace::{DaemonWhy, Why};

const LONGEST_BACKOFF: i64 = 900;

/// By set, generation and node: when a failed Pod was last deleted, and the seconds until the next may be.
#[derive(Default)]
pub struct Restarts(SortedMap<(Uid, i64, Text), (Time, i64)>);

impl<'a> DaemonPods<'a> {
    pub(super) fn placements(
        &self,
        cx: &mut Context<'_>,
        restarts: &mut Restarts,
    ) -> Vec<Move<'a>> {
        let (mut moves, mut lacking) = (Vec::new(), Vec::new());
        let surges = self.set.rolling_limit(self.set.max_surge(), 1) > 0;
        for (node, on_node) in &self.by_node {
            let mut delete = |why: DaemonWhy, pods: &[&'a Pod]| {
                if !pods.is_empty() {
                    moves.push(Move {
                        why: Why::Daemon(why),
                        create_on: Vec::new(),
                        delete: pods.to_vec(),
                    });
                }
            };
            let mut present: Vec<&Pod> = on_node
                .pods
                .iter()
                .copied()
                .filter(|pod| !pod.is_terminating())
                .collect();
            if !on_node.may_stay {
                // What is bound to a deleted node is left to the Pod garbage collector.
                present.retain(|pod| on_node.exists || pod.node().is_empty());
                delete(DaemonWhy::NodeIneligible { node: node.clone() }, &present);
                continue;
            }
            let (mut ended, running): (Vec<&Pod>, Vec<&Pod>) =
                present.into_iter().partition(|pod| pod.is_finished());
            ended.retain(|pod| self.may_clear(cx, restarts, node, pod));
            delete(DaemonWhy::Ended { node: node.clone() }, &ended);
            if on_node.should_run && (on_node.pods.is_empty() || surges && running.is_empty()) {
                lacking.push(node.clone());
            }

            // While surging, a node may hold an old Pod and a new one.
            let (old, new): (Vec<&Pod>, Vec<&Pod>) = running
                .into_iter()
                .partition(|pod| surges && !self.is_updated(pod));
            for alike in [&old, &new] {
                delete(
                    DaemonWhy::Duplicate { node: node.clone() },
                    alike.get(1..).unwrap_or_default(),
                );
            }
            if let ([old, ..], [new, ..]) = (&old[..], &new[..])
                && (!old.is_ready() || self.is_available(new))
            {
                delete(DaemonWhy::Superseded { node: node.clone() }, &[old]);
            }
        }
        if !lacking.is_empty() {
            let why = DaemonWhy::NodesLackPod {
                lacking: lacking.len() as i64,
                eligible: self.eligible_count(),
            };
            moves.push(Move {
                why: Why::Daemon(why),
                create_on: lacking,
                delete: Vec::new(),
            });
        }
        moves
    }

    /// Failed Pods are cleared ever more slowly, so as not to race a node that fails each one.
    fn may_clear(
        &self,
        cx: &mut Context<'_>,
        restarts: &mut Restarts,
        node: &Text,
        pod: &Pod,
    ) -> bool {
        let found = format!(
            "daemon pod {}/{} on node {node}",
            pod.namespace(),
            pod.name()
        );
        if pod.phase() == "Succeeded" {
            cx.report(
                self.set,
                "SucceededDaemonPod",
                format!("Found succeeded {found}, will try to delete it"),
            );
            return true;
        }
        let (last, delay) = restarts
            .0
            .entry((self.set.uid(), self.set.generation(), node.clone()))
            .or_default();
        if cx.now < *last + seconds(*delay) {
            cx.requeue_at(*last + seconds(*delay));
            return false;
        }
        (*last, *delay) = (cx.now, (*delay * 2).clamp(1, LONGEST_BACKOFF));
        cx.warn(
            self.set,
            "FailedDaemonPod",
            format!("Found failed {found}, will try to kill it"),
        );
        true
    }
}
