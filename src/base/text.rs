//! Shared strings, and comparing them. Most of a run is spent looking up keys.
//!
//! In WebAssembly, `==` and `cmp` on strings call a `memcmp` that goes byte by byte. These go eight at a time.

use std::cell::Cell;
use std::cmp::Ordering;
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
            Some(known) if same(&known, text) => known,
            _ => text.into(),
        };
        recent[slot].set(Some(found.clone()));
        found
    })
}

pub fn same(a: &str, b: &str) -> bool {
    same_inline(a, b)
}

/// For a loop in which the call would cost more than the comparison.
#[inline(always)]
pub fn same_inline(a: &str, b: &str) -> bool {
    match (a.as_bytes(), b.as_bytes()) {
        _ if a.len() != b.len() => false,
        ([a0, a1, a2, a3, ..], [b0, b1, b2, b3, ..])
            if word(*a0, *a1, *a2, *a3) != word(*b0, *b1, *b2, *b3) =>
        {
            false
        }
        ([.., a0, a1, a2, a3], [.., b0, b1, b2, b3])
            if word(*a0, *a1, *a2, *a3) != word(*b0, *b1, *b2, *b3) =>
        {
            false
        }
        // Their two ends cover them.
        _ if matches!(a.len(), 4..=8) || a.as_ptr() == b.as_ptr() => true,
        (a, b) => first_difference(a, b) == a.len(),
    }
}

#[inline(always)]
fn word(a: u8, b: u8, c: u8, d: u8) -> u32 {
    u32::from_le_bytes([a, b, c, d])
}

pub fn compare(a: &str, b: &str) -> Ordering {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let at = if a.as_ptr() == b.as_ptr() {
        usize::MAX
    } else {
        first_difference(a, b)
    };
    if at < a.len() && at < b.len() {
        a[at].cmp(&b[at])
    } else {
        a.len().cmp(&b.len())
    }
}

/// The length of the shorter, if there is none.
#[inline(always)]
fn first_difference(mut a: &[u8], mut b: &[u8]) -> usize {
    let mut at = 0;
    while let (
        [a0, a1, a2, a3, a4, a5, a6, a7, rest_of_a @ ..],
        [b0, b1, b2, b3, b4, b5, b6, b7, rest_of_b @ ..],
    ) = (a, b)
    {
        let differing = u64::from_le_bytes([*a0, *a1, *a2, *a3, *a4, *a5, *a6, *a7])
            ^ u64::from_le_bytes([*b0, *b1, *b2, *b3, *b4, *b5, *b6, *b7]);
        if differing != 0 {
            return at + differing.trailing_zeros() as usize / 8;
        }
        (a, b, at) = (rest_of_a, rest_of_b, at + 8);
    }
    while let ([first, rest_of_a @ ..], [second, rest_of_b @ ..]) = (a, b)
        && *first == *second
    {
        (a, b, at) = (rest_of_a, rest_of_b, at + 1);
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_compare_as_the_standard_library_compares_them() {
        let long = "abcdefgh-abcdefgh-é";
        let mut texts: Vec<String> = (0..=18).map(|end| long[..end].to_owned()).collect();
        texts.extend((0..18).flat_map(|at| {
            ["!", "é"].map(|other| format!("{}{other}{}", &long[..at], &long[at + 1..]))
        }));
        texts.extend((1..9).flat_map(|end| {
            (0..end).map(move |at| [&long[..at], "?", &long[at + 1..end]].concat())
        }));
        for a in texts.iter().map(String::as_str).chain([long, &long[..9]]) {
            for b in texts.iter().map(String::as_str).chain([long]) {
                assert_eq!(
                    (compare(a, b), same(a, b)),
                    (a.cmp(b), a == b),
                    "{a} and {b}"
                );
            }
            assert_eq!(&*shared(a), a);
        }
    }
}
