//! Plays seeds side by side. The engine's values cannot leave their thread, so results come back as bytes.

use std::thread;

use kubereel::internals::protocol::{decode, encode};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Each holds a whole run in memory.
const AT_ONCE: usize = 3;
/// As much as the main thread has.
const STACK_BYTES: usize = 8 << 20;

/// In the order of the seeds. It plays none past the batch in which one fails.
pub fn play<T, E>(seeds: &[u64], play_one: impl Fn(u64) -> Result<T, E> + Sync) -> Result<Vec<T>, E>
where
    Result<T, E>: Serialize + DeserializeOwned,
{
    let play_one = &play_one;
    let play_batch = |batch: &[u64]| {
        thread::scope(|scope| {
            let start = |seed| {
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || encode(&play_one(seed)))
                    .expect("a thread can be started")
            };
            let threads: Vec<_> = batch.iter().copied().map(start).collect();
            let results = threads
                .into_iter()
                .map(|thread| thread.join().expect("a run does not panic"));
            results.collect::<Vec<_>>()
        })
    };
    seeds
        .chunks(AT_ONCE)
        .flat_map(play_batch)
        .map(|bytes| decode(&bytes).expect("this build wrote them"))
        .collect()
}
