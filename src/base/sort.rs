//! Stable sorting. The standard library compiles 4 kB of sort for every type and comparison; these share one.

use std::cmp::Ordering;

pub trait Sort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Works out each key once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let sources = sorted_positions(self.len(), &|a, b| compare(&self[a], &self[b]));
        rearrange(sources, &mut |a, b| self.swap(a, b));
    }

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        let mut keys = Vec::with_capacity(self.len());
        for item in &*self {
            keys.push(key(item));
        }
        rearrange(
            sorted_positions(keys.len(), &|a, b| keys[a].cmp(&keys[b])),
            &mut |a, b| self.swap(a, b),
        );
    }
}

/// Empty if they are in order already.
fn sorted_positions(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|position| compare(position - 1, position).is_le()) {
        return Vec::new();
    }
    let mut positions: Vec<usize> = (0..count).collect();
    positions.sort_by(|a, b| compare(*a, *b));
    positions
}

/// Brings the item at `sources[position]` to each position, one cycle at a time.
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut position = start;
        loop {
            let source = std::mem::replace(&mut sources[position], position);
            if source == start || source == position {
                break;
            }
            swap(position, source);
            position = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn it_sorts_as_the_standard_stable_sort_does() {
        let mut random = Random::stream(0, "sort");
        for count in 0..100 {
            let mut expected: Vec<_> = (0..count)
                .map(|position| (random.below(20), position))
                .collect();
            let (mut by_key, mut by_comparison) = (expected.clone(), expected.clone());
            expected.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            by_comparison.order_by(|a, b| a.0.cmp(&b.0));
            assert_eq!([&by_key, &by_comparison], [&expected; 2]);
        }
    }
}
