//! What no stored object tells: which operators there are, and what a `sim` step had put out of action.

use serde::{Deserialize, Serialize};

use super::{EntryId, Trace};
use crate::base::Text;
use crate::object::Uid;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Halted {
    /// Every one of them, so that no standby will take over.
    ControllerManager,
    Operator(Text),
    Kubelet(Text),
    ReadinessProbe(Uid),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Halt {
    what: Halted,
    since: EntryId,
    until: Option<EntryId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Operated {
    pub operator: Text,
    pub kind: Text,
    pub finalizer: Option<Text>,
    pub condition: Text,
}

impl Trace {
    pub fn set_halted(&mut self, what: Halted, is_halted: bool) {
        let now = self.entries.len();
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

    /// After so many entries. Neither a stop nor a start is a change, so a count of changes could not tell.
    pub fn is_halted(&self, what: &Halted, entries: usize) -> bool {
        let lasts = |halt: &Halt| halt.until.is_none_or(|until| entries < until);
        self.halts
            .iter()
            .any(|halt| halt.what == *what && halt.since <= entries && lasts(halt))
    }
}
