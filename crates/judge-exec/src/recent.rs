//! A set that forgets.

use std::collections::HashSet;
use std::hash::Hash;

/// Holds at least the last `capacity` values that were inserted, and at most twice as many.
pub(crate) struct RecentSet<T> {
    capacity: usize,
    newer: HashSet<T>,
    older: HashSet<T>,
}

impl<T: Eq + Hash> RecentSet<T> {
    pub(crate) fn new(capacity: usize) -> Self {
        Self { capacity, newer: HashSet::new(), older: HashSet::new() }
    }

    pub(crate) fn contains(&self, value: &T) -> bool {
        self.newer.contains(value) || self.older.contains(value)
    }

    pub(crate) fn insert(&mut self, value: T) {
        self.newer.insert(value);
        if self.newer.len() >= self.capacity {
            self.older = std::mem::take(&mut self.newer);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RecentSet;

    #[test]
    fn keeps_the_latest_and_forgets_the_rest() {
        let mut set = RecentSet::new(10);
        (0..95).for_each(|value| set.insert(value));
        assert_eq!((0..100).filter(|value| set.contains(value)).collect::<Vec<_>>(), Vec::from_iter(80..95));
    }
}
