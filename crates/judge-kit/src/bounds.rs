//! Tells `judge verify` how near an input comes to its validator's bounds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Past this many, names are being made up from the data.
const MAX_NAMES: usize = 200;

#[derive(Clone, Copy, Debug)]
struct Read {
    low: i64,
    value: i64,
    high: i64,
}

/// For each name, the reads that came nearest to each bound, and those whose bounds lay farthest out.
#[derive(Debug, Default)]
pub(crate) struct Bounds(BTreeMap<String, [Read; 4]>);

impl Bounds {
    pub(crate) fn note(&mut self, name: &str, value: i64, range: &RangeInclusive<i64>) {
        let read = Read { low: *range.start(), value, high: *range.end() };
        // `a[3]` and `a[4]` have one bound.
        let name = name.split('[').next().unwrap_or(name);
        let has_room = self.0.len() < MAX_NAMES;
        match self.0.get_mut(name) {
            Some([near_low, near_high, lowest, highest]) => {
                keep_least(near_low, read, |read| read.value.abs_diff(read.low));
                keep_least(near_high, read, |read| read.value.abs_diff(read.high));
                keep_least(lowest, read, |read| read.low);
                keep_least(highest, read, |read| std::cmp::Reverse(read.high));
            }
            None if has_room => drop(self.0.insert(name.into(), [read; 4])),
            None => {}
        }
    }

    /// Writes the file that `JUDGE_BOUNDS` names. It is only advice, so an input stays valid if that fails.
    pub(crate) fn report(&self) {
        let Some(path) = std::env::var_os("JUDGE_BOUNDS") else { return };
        let line = |name, Read { low, value, high }| format!("{low} {value} {high} {name}\n");
        let mut lines: Vec<String> =
            self.0.iter().flat_map(|(name, reads)| reads.map(|read| line(name, read))).collect();
        lines.dedup();
        let _ = std::fs::write(path, lines.concat());
    }
}

fn keep_least<K: Ord>(kept: &mut Read, new: Read, key: impl Fn(&Read) -> K) {
    if key(&new) < key(kept) {
        *kept = new;
    }
}
