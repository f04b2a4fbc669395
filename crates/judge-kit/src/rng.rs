use std::ops::RangeInclusive;

/// SplitMix64. Committed tests depend on every method's exact results, so they never change.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Seeded from `JUDGE_SEED`, which `judge` derives from the test's name and command.
    pub fn from_env() -> Self {
        match std::env::var("JUDGE_SEED").ok().and_then(|seed| seed.parse().ok()) {
            Some(seed) => Self(seed),
            None => crate::args::usage("set JUDGE_SEED to a number, or run this with `judge exec`"),
        }
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// Uniform in `0..count`. Panics if `count` is 0.
    pub fn below(&mut self, count: usize) -> usize {
        assert!(count > 0, "no number is below 0");
        self.up_to(count as u64 - 1) as usize
    }

    /// Uniform in the range. Panics if it is empty.
    pub fn int(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (low, high) = range.into_inner();
        assert!(low <= high, "the range {low}..={high} is empty");
        low.wrapping_add(self.up_to(high.abs_diff(low)) as i64)
    }

    /// Uniform in `0.0..1.0`.
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// Panics if there are no items.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Masks and draws again, since a remainder would favour small values.
    fn up_to(&mut self, most: u64) -> u64 {
        let mask = u64::MAX.checked_shr(most.leading_zeros()).unwrap_or(0);
        loop {
            let value = self.next_u64() & mask;
            if value <= most {
                return value;
            }
        }
    }
}
