//! The objects that ever stood in one relation, and when. A picture of ten thousand Pods reads only the few that it
//! shows, and counts the others by bisection.

use crate::trace::ChangeId;

const STILL_THERE: ChangeId = ChangeId::MAX;
const BLOCK: usize = 64;

#[derive(Debug)]
struct Member {
    number: usize,
    from: ChangeId,
    until: ChangeId,
}

/// Objects are named by their numbers in the index, and come in the order in which they joined. Each question is about
/// the moment after the first `changes`.
#[derive(Debug, Default)]
pub struct Group {
    members: Vec<Member>,
    departures: Vec<ChangeId>,
    /// For each block of members, when the last of them left, so that a search can skip the block.
    latest_ends: Vec<ChangeId>,
}

impl Group {
    pub(super) const fn new() -> Self {
        Self {
            members: Vec::new(),
            departures: Vec::new(),
            latest_ends: Vec::new(),
        }
    }

    /// Returns the new member's place.
    pub(super) fn join(&mut self, number: usize, now: ChangeId) -> usize {
        let place = self.members.len();
        self.members.push(Member {
            number,
            from: now,
            until: STILL_THERE,
        });
        self.latest_ends.truncate(place / BLOCK);
        self.latest_ends.push(STILL_THERE);
        place
    }

    pub(super) fn leave(&mut self, place: usize, now: ChangeId) {
        self.members[place].until = now;
        self.departures.push(now);
        let block = place / BLOCK;
        if self.members[block * BLOCK..]
            .iter()
            .take(BLOCK)
            .all(|member| member.until != STILL_THERE)
        {
            self.latest_ends[block] = now;
        }
    }

    fn joined(&self, changes: usize) -> &[Member] {
        &self.members[..self.members.partition_point(|member| member.from < changes)]
    }

    /// Those that have left included.
    pub fn so_far(&self, changes: usize) -> impl ExactSizeIterator<Item = usize> {
        self.joined(changes).iter().map(|member| member.number)
    }

    pub fn count(&self, changes: usize) -> usize {
        self.joined(changes).len()
            - self
                .departures
                .partition_point(|departure| *departure < changes)
    }

    pub fn present(&self, changes: usize) -> Present<'_> {
        Present {
            members: self.joined(changes),
            latest_ends: &self.latest_ends,
            changes,
            place: 0,
        }
    }
}

#[derive(Clone)]
pub struct Present<'a> {
    members: &'a [Member],
    latest_ends: &'a [ChangeId],
    changes: usize,
    place: usize,
}

impl Iterator for Present<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        while let Some(member) = self.members.get(self.place) {
            if self.latest_ends[self.place / BLOCK] < self.changes {
                self.place += BLOCK;
                continue;
            }
            self.place += 1;
            if member.until >= self.changes {
                return Some(member.number);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn every_moment_has_the_members_that_it_had_then() {
        let mut random = Random::stream(0, "group");
        let mut group = Group::default();
        let mut present = Vec::new();
        let mut moments = vec![Vec::new()];
        for now in 0..1000 {
            // It grows and empties in turn, so that whole blocks have left.
            if present.is_empty() || random.below(10) < [8, 1][now / 200 % 2] {
                present.push(group.join(group.members.len(), now));
            } else {
                let leaving = random.below(present.len());
                group.leave(present.remove(leaving), now);
            }
            moments.push(present.clone());
        }
        for (changes, expected) in moments.iter().enumerate() {
            assert_eq!(
                &group.present(changes).collect::<Vec<_>>(),
                expected,
                "after {changes}"
            );
            assert_eq!(group.count(changes), expected.len(), "after {changes}");
        }
    }
}
