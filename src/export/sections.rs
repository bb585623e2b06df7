//! Variants one after another: what they share once, and then the rest of each.

use std::ops::Range;
use std::rc::Rc;

use super::captions;
use crate::base::Language;
use crate::diagram::Reel;

pub struct Section<'a> {
    pub reel: &'a Rc<Reel>,
    /// That of its variant.
    pub title: Option<&'a str>,
    pub positions: Range<usize>,
}

pub fn sections(reels: &[Rc<Reel>], language: Language) -> Vec<Section<'_>> {
    let Some((first, others)) = reels.split_first() else {
        return Vec::new();
    };
    let shared = others
        .iter()
        .map(|other| shared_messages(first, other))
        .min()
        .unwrap_or_default();
    let opening = (shared > 0).then_some(Section {
        reel: first,
        title: None,
        positions: 0..shared,
    });
    let rest = reels.iter().map(|reel| Section {
        reel,
        title: captions::variant_title(reels, reel, language),
        positions: shared..reel.messages.len(),
    });
    opening.into_iter().chain(rest).collect()
}

/// Whole steps only. A variant can cut into the last shared step, or have its story told more briefly.
fn shared_messages(a: &Reel, b: &Reel) -> usize {
    let mut shared = 0;
    for (step, (ours, theirs)) in a.played.steps.iter().zip(&b.played.steps).enumerate() {
        let [told, retold] = [a, b].map(|reel| {
            let rest = &reel.messages[shared..];
            &rest[..rest.partition_point(|message| message.entry < ours.entries.end)]
        });
        if a.played.scenario.steps[step] != b.played.scenario.steps[step]
            || ours.entries != theirs.entries
            || told != retold
        {
            break;
        }
        shared += told.len();
    }
    shared
}
