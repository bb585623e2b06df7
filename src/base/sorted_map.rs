//! A map in key order, with the names of `BTreeMap`'s methods.
//!
//! The engine has dozens of kinds of map, and a B-tree compiles to 5 kB for each. Sorted pages need a tenth of that.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;

/// A fuller page is split, so that an insertion moves few entries however large the map is.
const PAGE: usize = 64;

/// A page, and a position in it.
type Place = (usize, usize);

#[derive(Clone)]
pub struct SortedMap<K, V> {
    /// None of them is empty, unless it is the only one.
    pages: Vec<Vec<(K, V)>>,
    len: usize,
}

/// The position that is `Equal`, or else the first that is `Greater`.
pub fn bisect(len: usize, order_at: &dyn Fn(usize) -> Ordering) -> Result<usize, usize> {
    let (mut low, mut high) = (0, len);
    while low < high {
        let middle = (low + high) / 2;
        match order_at(middle) {
            Ordering::Less => low = middle + 1,
            Ordering::Equal => return Ok(middle),
            Ordering::Greater => high = middle,
        }
    }
    Err(low)
}

impl<K, V> SortedMap<K, V> {
    pub const fn new() -> Self {
        Self {
            pages: Vec::new(),
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn clear(&mut self) {
        *self = Self::new();
    }

    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter {
            page: [].iter(),
            later: self.pages.iter(),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> + Clone {
        self.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> + Clone {
        self.iter().map(|(_, value)| value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.pages.iter_mut().flatten().map(|(_, value)| value)
    }

    pub fn into_keys(self) -> impl DoubleEndedIterator<Item = K> {
        self.into_iter().map(|(key, _)| key)
    }

    pub fn into_values(self) -> impl DoubleEndedIterator<Item = V> {
        self.into_iter().map(|(_, value)| value)
    }

    /// `order` says how a key compares with what is looked for.
    fn search(&self, order: impl Fn(&K) -> Ordering) -> Result<Place, Place> {
        let [first, later @ ..] = self.pages.as_slice() else {
            return Err((0, 0));
        };
        let page = match bisect(later.len(), &|page| order(&later[page].as_slice()[0].0)) {
            Ok(before) => return Ok((before + 1, 0)),
            Err(page) => page,
        };
        let entries = if page == 0 { first } else { &later[page - 1] }.as_slice();
        match bisect(entries.len(), &|position| order(&entries[position].0)) {
            Ok(position) => Ok((page, position)),
            Err(position) => Err((page, position)),
        }
    }

    /// The entries from the first whose key is not `Less`. Unlike a range, it needs no key to be built.
    pub fn starting_at<'a>(&'a self, order: &dyn Fn(&K) -> Ordering) -> Iter<'a, K, V> {
        let (Ok((page, position)) | Err((page, position))) = self.search(order);
        match self.pages[page..].split_first() {
            Some((first, later)) => Iter {
                page: first[position..].iter(),
                later: later.iter(),
            },
            None => self.iter(),
        }
    }

    fn insert_at(&mut self, (mut page, mut position): Place, key: K, value: V) -> &mut V {
        if self.pages.is_empty() {
            // Most maps stay small, and many hold one entry.
            self.pages = vec![Vec::with_capacity(1)];
        } else if self.pages[page].len() == PAGE {
            let upper = self.pages[page].split_off(PAGE / 2);
            self.pages.insert(page + 1, upper);
            if position > PAGE / 2 {
                (page, position) = (page + 1, position - PAGE / 2);
            }
        }
        self.len += 1;
        self.pages[page].insert(position, (key, value));
        &mut self.pages[page][position].1
    }

    fn remove_at(&mut self, (page, position): Place) -> (K, V) {
        self.len -= 1;
        let entry = self.pages[page].remove(position);
        if self.pages[page].is_empty() && self.len > 0 {
            self.pages.remove(page);
        }
        entry
    }

    pub fn pop_first(&mut self) -> Option<(K, V)> {
        (self.len > 0).then(|| self.remove_at((0, 0)))
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&K, &mut V) -> bool) {
        for page in &mut self.pages {
            self.len -= page.len();
            page.retain_mut(|(key, value)| keep(key, value));
            self.len += page.len();
        }
        self.pages.retain(|page| !page.is_empty());
    }
}

impl<K: Ord, V> SortedMap<K, V> {
    fn find<Q: Ord + ?Sized>(&self, key: &Q) -> Result<Place, Place>
    where
        K: Borrow<Q>,
    {
        self.search(|known| known.borrow().cmp(key))
    }

    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        let (page, position) = self.find(key).ok()?;
        Some(&self.pages[page][position].1)
    }

    pub fn get_mut<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        let (page, position) = self.find(key).ok()?;
        Some(&mut self.pages[page][position].1)
    }

    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.find(key).is_ok()
    }

    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        Some(self.remove_at(self.find(key).ok()?).1)
    }

    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.find(&key) {
            Ok((page, position)) => {
                Some(std::mem::replace(&mut self.pages[page][position].1, value))
            }
            Err(gap) => {
                self.insert_at(gap, key, value);
                None
            }
        }
    }

    pub fn entry(&mut self, key: K) -> Entry<'_, K, V> {
        Entry {
            place: self.find(&key),
            map: self,
            key,
        }
    }
}

pub struct Entry<'a, K, V> {
    map: &'a mut SortedMap<K, V>,
    key: K,
    place: Result<Place, Place>,
}

impl<'a, K, V> Entry<'a, K, V> {
    pub fn or_insert_with(self, value: impl FnOnce() -> V) -> &'a mut V {
        match self.place {
            Ok((page, position)) => &mut self.map.pages[page][position].1,
            Err(gap) => self.map.insert_at(gap, self.key, value()),
        }
    }

    pub fn or_insert(self, value: V) -> &'a mut V {
        self.or_insert_with(|| value)
    }

    pub fn or_default(self) -> &'a mut V
    where
        V: Default,
    {
        self.or_insert_with(V::default)
    }
}

pub struct Iter<'a, K, V> {
    page: std::slice::Iter<'a, (K, V)>,
    later: std::slice::Iter<'a, Vec<(K, V)>>,
}

impl<K, V> Clone for Iter<'_, K, V> {
    fn clone(&self) -> Self {
        Self {
            page: self.page.clone(),
            later: self.later.clone(),
        }
    }
}

impl<'a, K, V> Iterator for Iter<'a, K, V> {
    type Item = (&'a K, &'a V);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((key, value)) = self.page.next() {
                return Some((key, value));
            }
            self.page = self.later.next()?.iter();
        }
    }
}

impl<'a, K, V> IntoIterator for &'a SortedMap<K, V> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<K, V> IntoIterator for SortedMap<K, V> {
    type Item = (K, V);
    type IntoIter = std::iter::Flatten<std::vec::IntoIter<Vec<(K, V)>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.pages.into_iter().flatten()
    }
}

impl<K: Ord, V> Extend<(K, V)> for SortedMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for SortedMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map
    }
}

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: PartialEq, V: PartialEq> PartialEq for SortedMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other)
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for SortedMap<K, V> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::base::Random;

    #[test]
    fn it_does_what_the_standard_map_does_while_it_fills_and_empties() {
        let (mut ours, mut theirs, mut random) =
            (SortedMap::new(), BTreeMap::new(), Random::stream(0, "map"));
        for turn in 0..20_000 {
            let (key, is_filling) = (random.below(1000), turn / 2500 % 2 == 0);
            match random.below(100) {
                0 if turn % 7 == 0 => {
                    ours.retain(|known, _| !(key..key + 100).contains(known));
                    theirs.retain(|known, _| !(key..key + 100).contains(known));
                }
                0..40 if is_filling => assert_eq!(ours.insert(key, turn), theirs.insert(key, turn)),
                40..80 if is_filling => assert_eq!(
                    ours.entry(key).or_insert(turn),
                    theirs.entry(key).or_insert(turn)
                ),
                0..40 => assert_eq!(ours.pop_first(), theirs.pop_first()),
                _ => assert_eq!(ours.remove(&key), theirs.remove(&key)),
            }
            assert_eq!(
                (ours.len(), ours.get(&key)),
                (theirs.len(), theirs.get(&key))
            );
            assert!(
                ours.starting_at(&|known| known.cmp(&key))
                    .take(70)
                    .eq(theirs.range(key..).take(70))
            );
            assert!(turn % 100 != 0 || ours.iter().eq(&theirs));
        }
    }
}
