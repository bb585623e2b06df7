//! The replies to opening and playing a scenario, saved in a `.reel` file, so that it can be watched without the engine.

use super::{Reply, decode, encode};
use crate::base::fingerprint;
use crate::played::built;

/// Of the sources that define what a reply holds. See `build.rs`.
const TYPES: &str = env!("KUBEREEL_TYPES");

/// Tells a run that this player can read from one of other types, or one that was damaged.
fn seal(run: &[u8]) -> Vec<u8> {
    [TYPES.as_bytes(), &fingerprint(run).to_le_bytes()].concat()
}

pub fn save(source: &str, replies: &[Reply]) -> Vec<u8> {
    let run = encode(&replies);
    built::pack(source, &[seal(&run), run].concat())
}

/// None if the source has to be played anew.
pub fn load(bytes: &[u8]) -> Option<Vec<Reply>> {
    let (sealed, run) = built::unpack(bytes)?.1.split_at_checked(seal(&[]).len())?;
    decode(Some(run).filter(|run| seal(run) == sealed)?)
}
