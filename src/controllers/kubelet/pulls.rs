//! A node's images. It pulls one at a time.

use std::time::Duration;

use super::image_name::with_tag;
use crate::base::{SortedMap, Time};

#[derive(Default)]
pub struct ImageStore {
    /// Since when it has each.
    images: SortedMap<String, Time>,
    /// When the pulls that it has taken on are over.
    free_at: Time,
}

impl ImageStore {
    pub fn has(&self, image: &str, now: Time) -> bool {
        self.images
            .get(&*with_tag(image))
            .is_some_and(|since| *since <= now)
    }

    pub fn keep(&mut self, image: &str, now: Time) {
        self.images
            .entry(with_tag(image).into_owned())
            .or_insert(now);
    }

    /// When a pull that is asked for now is over.
    pub fn take_turn(&mut self, takes: Duration, now: Time) -> Time {
        self.free_at = self.free_at.max(now) + takes;
        self.free_at
    }
}
