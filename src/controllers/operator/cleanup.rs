//! What the finalizer stands for: deleting the external children, which the garbage collector knows nothing of.

use super::{Lifecycle, Operator};
use crate::apiserver::{ApiResult, DeleteOptions};
use crate::base::Time;
use crate::base::time::seconds;
use crate::object::{Key, Object};
use crate::runtime::Context;
use crate::trace::{OperatorWhy, Why};

/// A slow clean-up. Once begun it knows only names, and it ends even if its parent is gone by then.
pub struct Cleanup {
    parent: Object,
    externals: Vec<Key>,
    due: Time,
}

fn delete_all(cx: &mut Context<'_>, externals: &[Key]) -> ApiResult<()> {
    externals
        .iter()
        .try_for_each(|key| Context::unless_gone(cx.api().delete(key, &DeleteOptions::default())))
}

impl Operator {
    pub(super) fn finalize(&mut self, cx: &mut Context<'_>, parent: &Object) -> ApiResult<()> {
        let Some(finalizer) = self
            .declaration
            .finalizer
            .as_ref()
            .filter(|name| parent.finalizers().contains(name))
        else {
            return Ok(());
        };
        let externals = self
            .declaration
            .children
            .iter()
            .filter(|child| child.lifecycle == Lifecycle::External);
        let externals: Vec<Key> = externals
            .filter_map(|child| Some(child.wanted(cx.cache, parent)?.key()))
            .collect();
        let (uid, delay) = (parent.uid(), self.declaration.cleanup_seconds);
        match externals
            .first()
            .filter(|_| !self.cleaned.contains(&uid))
            .cloned()
        {
            None => {}
            Some(child) if delay == 0 => {
                cx.decide(Why::Operator(OperatorWhy::CleanUp { child }));
                delete_all(cx, &externals)?;
            }
            Some(child) => {
                if self
                    .under_way
                    .iter()
                    .all(|cleanup| cleanup.parent.uid() != uid)
                {
                    cx.decide(Why::Operator(OperatorWhy::SlowCleanUp {
                        child: child.clone(),
                        seconds: delay,
                    }));
                    let due = cx.now + seconds(delay);
                    cx.queue_at(child, due);
                    self.under_way.push(Cleanup {
                        parent: parent.clone(),
                        externals,
                        due,
                    });
                }
                return Ok(());
            }
        }
        cx.decide(Why::Operator(OperatorWhy::Finalized));
        cx.remove_finalizer(parent, finalizer)
    }

    /// A slow clean-up waits in the queue under the key of its first external child.
    pub(super) fn finish_cleanups(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        while let Some(position) = self
            .under_way
            .iter()
            .position(|cleanup| cleanup.externals[0] == *key)
        {
            let Cleanup {
                parent,
                externals,
                due,
            } = &self.under_way[position];
            if *due > cx.now {
                cx.requeue_at(*due);
                break;
            }
            cx.decide(Why::Operator(OperatorWhy::CleanUpEnds {
                parent: parent.key(),
            }));
            delete_all(cx, externals)?;
            if cx
                .cache
                .get(&parent.key())
                .is_some_and(|present| present.uid() == parent.uid())
            {
                cx.queue(parent.key());
                self.cleaned.insert(parent.uid());
            }
            self.under_way.remove(position);
        }
        Ok(())
    }
}
