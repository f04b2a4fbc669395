//! A fixed piece of work, by which workers' speeds are compared.

use std::hint::black_box;
use std::time::Instant;

const STEPS: u32 = 100_000;
const ROUNDS: usize = 100;

/// In millions of steps a second. The best of many short rounds counts, so that other load does not.
pub(super) fn speed() -> u32 {
    let mut table = vec![0_u32; 1 << 16];
    let round = |_| {
        let (started, mut x) = (Instant::now(), black_box(1_u64));
        for step in 0..STEPS {
            x = x.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            x ^= x >> 29;
            table[(x >> 48) as usize] ^= step;
        }
        black_box(&mut table);
        started.elapsed()
    };
    let best = (0..ROUNDS).map(round).min().unwrap_or_default();
    (f64::from(STEPS) / best.as_secs_f64() / 1e6).round() as u32
}
