//! What no stored object tells: which operators there are, and what a `sim` step had put out of action.

use super::{ChangeId, Trace};
use crate::base::Text;
use crate::object::Uid;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halted {
    /// Every one of them, so that no standby will take over.
    ControllerManager,
    Operator(Text),
    Kubelet(Text),
    ReadinessProbe(Uid),
}

#[derive(Debug)]
pub struct Halt {
    what: Halted,
    since: ChangeId,
    until: Option<ChangeId>,
}

#[derive(Debug)]
pub struct Operated {
    pub operator: Text,
    pub kind: Text,
    pub finalizer: Option<Text>,
    pub condition: Text,
}

impl Trace {
    pub fn set_halted(&mut self, what: Halted, is_halted: bool) {
        let now = self.changes.len();
        match self
            .halts
            .iter_mut()
            .find(|halt| halt.what == what && halt.until.is_none())
        {
            Some(halt) if !is_halted => halt.until = Some(now),
            None if is_halted => self.halts.push(Halt {
                what,
                since: now,
                until: None,
            }),
            _ => {}
        }
    }

    /// Neither a stop nor a start is a change, so the state that a halt left belongs to it until the next change.
    pub fn is_halted(&self, what: &Halted, changes: usize) -> bool {
        let lasts = |halt: &Halt| {
            halt.until
                .is_none_or(|until| changes <= until && changes < self.changes.len())
        };
        self.halts
            .iter()
            .any(|halt| halt.what == *what && halt.since <= changes && lasts(halt))
    }
}
