//! Frees large runs a little at a time. Dropped at once, one would stall the page for as long as a second.

use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use kubereel::internals::Played;

const FREED_PER_TURN: usize = 2000;
const WAIT_MILLISECONDS: u32 = 500;

/// Holds on to a run until nothing else does.
pub fn free_gradually(mut played: Rc<Played>) {
    yew::platform::spawn_local(async move {
        while Rc::strong_count(&played) > 1 {
            TimeoutFuture::new(WAIT_MILLISECONDS).await;
        }
        while let Some(played) =
            Rc::get_mut(&mut played).filter(|played| !played.trace.entries.is_empty())
        {
            let trace = &mut played.trace;
            if trace.changes.is_empty() {
                trace
                    .entries
                    .truncate(trace.entries.len().saturating_sub(20 * FREED_PER_TURN));
            }
            trace
                .changes
                .truncate(trace.changes.len().saturating_sub(FREED_PER_TURN));
            TimeoutFuture::new(0).await;
        }
    });
}
