//! How fast lost nodes are emptied. When many are lost at once, it is likelier that the control plane is cut off.

use super::all_nodes;
use crate::base::time::seconds;
use crate::base::{SortedMap, Text, Time};
use crate::object::{Node, condition};
use crate::runtime::Context;
use crate::trace::{NodeWhy, Why};

/// The real controller looks at the nodes this often, and taints on the look after the one that found a node lost.
const MONITOR_SECONDS: i64 = 5;
const SECONDS_PER_NODE: i64 = 10;
const SECONDS_PER_NODE_IN_OUTAGE: i64 = 100;
/// A zone has an outage when at least this many of its nodes are down, and this share of them, but not all.
const OUTAGE_NODES: usize = 3;
const OUTAGE_PERCENT: usize = 55;
/// In an outage, only a zone with more nodes than this is emptied at all.
const LARGE_ZONE: usize = 50;

/// By zone, when the next node may be tainted.
#[derive(Default)]
pub struct Pace(SortedMap<Text, Time>);

fn zone_of(node: &Node) -> Text {
    node.labels()["topology.kubernetes.io/zone"].text()
}

impl Pace {
    /// Whether a node that is down should have its NoExecute taint now. Sets a timer if it will later.
    pub fn allows_eviction(&mut self, cx: &mut Context<'_>, node: &Node) -> bool {
        let zone = zone_of(node);
        let peers: Vec<Node> = all_nodes(cx.cache)
            .filter(|peer| zone_of(peer) == zone)
            .collect();
        let down = peers.iter().filter(|peer| peer.is_down()).count();
        let is_blackout = all_nodes(cx.cache).all(|node| node.is_down());
        let is_outage = (OUTAGE_NODES..peers.len()).contains(&down)
            && down * 100 >= peers.len() * OUTAGE_PERCENT;
        let is_tainted = node.taints().iter().any(|taint| {
            taint["effect"].str() == "NoExecute"
                && matches!(
                    taint["key"].str(),
                    "node.kubernetes.io/not-ready" | "node.kubernetes.io/unreachable"
                )
        });
        if is_tainted && !is_blackout {
            return true;
        } else if is_blackout || is_outage && peers.len() <= LARGE_ZONE {
            cx.decide(Why::Node(NodeWhy::TooManyDown {
                down: down as i64,
                nodes: peers.len() as i64,
            }));
            return false;
        }

        let lost = Time::of(&condition::find(node.status(), "Ready")["lastTransitionTime"])
            .unwrap_or_default();
        let next_turn = self.0.entry(zone).or_default();
        let due = (lost + seconds(MONITOR_SECONDS)).max(*next_turn);
        if cx.now < due {
            cx.requeue_at(due);
            return false;
        }
        *next_turn = cx.now
            + seconds(if is_outage {
                SECONDS_PER_NODE_IN_OUTAGE
            } else {
                SECONDS_PER_NODE
            });
        true
    }
}
