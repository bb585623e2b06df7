//! Shared strings.

use std::cell::Cell;
use std::rc::Rc;

pub type Text = Rc<str>;

const RECENT_TEXTS: usize = 1024;
const LONGEST_SHARED: usize = 64;

thread_local! {
    static RECENT: [Cell<Option<Text>>; RECENT_TEXTS] = const { [const { Cell::new(None) }; RECENT_TEXTS] };
}

/// Reuses a recent text that is the same, so that a key or a phase is held once and not once in every version.
pub fn shared(text: &str) -> Text {
    if text.len() > LONGEST_SHARED {
        return text.into();
    }
    let bytes = text.as_bytes();
    let sample = match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(first), Some(last)) => {
            u32::from_le_bytes(*first).rotate_left(13) ^ u32::from_le_bytes(*last)
        }
        _ => bytes
            .iter()
            .fold(0, |sample, byte| sample << 8 | u32::from(*byte)),
    };
    let slot = (sample
        .wrapping_add(text.len() as u32)
        .wrapping_mul(0x9e37_79b1)
        >> 22) as usize
        % RECENT_TEXTS;
    RECENT.with(|recent| {
        let found = match recent[slot].take() {
            Some(known) if *known == *text => known,
            _ => text.into(),
        };
        recent[slot].set(Some(found.clone()));
        found
    })
}
