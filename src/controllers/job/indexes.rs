//! Sets of completion indexes, as a Job's status spells them: `0-3,7`.

use std::fmt;

use crate::base::Value;

/// Inclusive ranges, in order and apart.
#[derive(Clone, Default)]
pub struct Indexes(Vec<(i64, i64)>);

impl Indexes {
    /// What lies beyond `completions` is dropped, since an Indexed Job can shrink.
    pub fn read(text: &Value, completions: i64) -> Self {
        let mut indexes = Self::default();
        for part in text.str().split(',') {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            if let (Ok(first), Ok(last)) = (first.parse::<u32>(), last.parse::<u32>()) {
                indexes.add(first.into(), i64::from(last).min(completions - 1));
            }
        }
        indexes
    }

    pub fn add(&mut self, mut first: i64, mut last: i64) {
        if first <= last {
            let start = self.0.partition_point(|range| range.1 + 1 < first);
            let end = self.0.partition_point(|range| range.0 <= last + 1);
            for range in self.0.drain(start..end) {
                (first, last) = (first.min(range.0), last.max(range.1));
            }
            self.0.insert(start, (first, last));
        }
    }

    pub fn count(&self) -> i64 {
        self.0.iter().map(|(first, last)| last - first + 1).sum()
    }

    pub fn contains(&self, index: i64) -> bool {
        self.0
            .get(self.0.partition_point(|range| range.1 < index))
            .is_some_and(|range| range.0 <= index)
    }

    pub fn count_shared_with(&self, other: &Self) -> i64 {
        let pairs = self
            .0
            .iter()
            .flat_map(|own| other.0.iter().map(move |theirs| (own, theirs)));
        pairs
            .map(|(own, theirs)| (own.1.min(theirs.1) - own.0.max(theirs.0) + 1).max(0))
            .sum()
    }

    pub fn merge(&mut self, other: &Self) {
        other
            .0
            .iter()
            .for_each(|(first, last)| self.add(*first, *last));
    }

    /// The indexes below `end` that are not in the set.
    pub fn gaps(&self, end: i64) -> impl Iterator<Item = i64> {
        let starts = [0]
            .into_iter()
            .chain(self.0.iter().map(|range| range.1 + 1));
        let ends = self.0.iter().map(|range| range.0).chain([end]);
        starts.zip(ends).flat_map(|(start, end)| start..end)
    }
}

impl fmt::Display for Indexes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled = self.0.iter().map(|(first, last)| match last - first {
            0 => first.to_string(),
            1 => format!("{first},{last}"),
            _ => format!("{first}-{last}"),
        });
        formatter.write_str(&spelled.collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::Indexes;

    #[test]
    fn neighbours_merge_and_the_rest_are_gaps() {
        let mut indexes = Indexes::read(&"0,2,5-6,9-20,x".into(), 10);
        indexes.add(1, 1);
        assert_eq!(
            (indexes.to_string().as_str(), indexes.count()),
            ("0-2,5,6,9", 6)
        );
        assert_eq!(indexes.gaps(10).collect::<Vec<_>>(), [3, 4, 7, 8]);
    }
}
