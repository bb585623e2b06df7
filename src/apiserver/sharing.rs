//! Pods that start or stop in the same second report the same things. Every version is kept, so those are held once.

use std::collections::VecDeque;

use crate::base::Value;
use crate::object::{Kind, Object};

/// Enough for the few stages that a workload's Pods are in at one time.
const REMEMBERED: usize = 8;

#[derive(Default)]
pub struct RecentStatuses {
    conditions: VecDeque<Value>,
    containers: VecDeque<Value>,
}

impl RecentStatuses {
    pub fn share_with(&mut self, object: &mut Object) {
        if object.kind == Kind::POD {
            object["status"].edit("conditions", |part| share(part, &mut self.conditions));
            object["status"].edit("containerStatuses", |part| {
                share(part, &mut self.containers)
            });
        }
    }
}

fn share(part: &mut Value, recent: &mut VecDeque<Value>) {
    match recent.iter().find(|known| *known == part) {
        Some(known) => *part = known.clone(),
        None => {
            recent.truncate(REMEMBERED - 1);
            recent.push_front(part.clone());
        }
    }
}
