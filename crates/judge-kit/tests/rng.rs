//! Committed test data depends on these exact values. They come from a separate SplitMix64, written in Python.

use judge_kit::Rng;

fn draw<T, const N: usize>(seed: u64, mut one: impl FnMut(&mut Rng) -> T) -> [T; N] {
    let mut rng = Rng::new(seed);
    [(); N].map(|()| one(&mut rng))
}

#[test]
fn next_u64_is_splitmix64() {
    for (seed, expected) in [
        (0, [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f]),
        (1_234_567, [0x599e_d017_fb08_fc85, 0x2c73_f084_5854_0fa5, 0x883e_bce5_a3f2_7c77]),
        (u64::MAX, [0xe4d9_7177_1b65_2c20, 0xe99f_f867_dbf6_82c9, 0x382f_f84c_b272_81e9]),
    ] {
        assert_eq!(draw(seed, Rng::next_u64), expected, "seed {seed}");
    }
}

#[test]
fn below_keeps_its_values_and_its_number_of_draws() {
    let mut rng = Rng::new(42);
    assert_eq!([10; 12].map(|count| rng.below(count)), [5, 3, 2, 4, 2, 6, 4, 5, 6, 7, 2, 5]);
    assert_eq!(rng.next_u64(), 9_140_336_935_745_592_861);
}

#[test]
fn below_keeps_its_values_around_powers_of_two() {
    let mut rng = Rng::new(42);
    let values = [1, 2, 3, 16, 17, 1000, (1 << 31) + 1].map(|count| rng.below(count));
    assert_eq!(values, [0, 1, 2, 4, 6, 349, 188_579_285]);
}

#[test]
fn int_keeps_its_values_up_to_the_widest_range() {
    let mut rng = Rng::new(42);
    assert_eq!([(); 8].map(|()| rng.int(-5..=5)), [0, -2, -3, -1, -3, 1, -1, 0]);
    assert_eq!(rng.int(i64::MIN..=i64::MAX), 2_185_608_355_395_893_166);
    assert_eq!(rng.int(i64::MIN..=i64::MAX), -5_443_600_385_428_481_601);
}

#[test]
fn int_reaches_both_ends_and_nothing_beyond() {
    for (low, high) in [(7, 7), (-1, 1), (i64::MIN, i64::MIN + 2), (i64::MAX - 2, i64::MAX)] {
        let values: [i64; 100] = draw(1, |rng| rng.int(low..=high));
        assert_eq!((values.iter().min(), values.iter().max()), (Some(&low), Some(&high)));
    }
}

#[test]
fn fraction_keeps_its_values() {
    assert_eq!(draw(42, Rng::fraction), [0.7415648787718233, 0.1599103928769201, 0.27860113025513866]);
}

#[test]
fn chance_keeps_its_values() {
    assert_eq!(draw(42, |rng| rng.chance(0.3)), [false, true, true, false, true, false, true, false]);
    assert_eq!(draw(42, |rng| (rng.chance(0.0), rng.chance(1.0))), [(false, true); 100]);
}

#[test]
fn pick_keeps_its_values() {
    assert_eq!(&draw(42, |rng| *rng.pick(b"abcde")), b"dceceecaab");
}

#[test]
fn shuffle_keeps_its_order_and_its_number_of_draws() {
    let (mut rng, mut items) = (Rng::new(42), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    rng.shuffle(&mut items);
    assert_eq!(items, [0, 8, 9, 1, 6, 7, 4, 2, 3, 5]);
    assert_eq!(rng.next_u64(), 9_094_045_341_461_139_646);
}

#[test]
fn shuffling_fewer_than_two_items_draws_nothing() {
    let mut rng = Rng::new(0);
    rng.shuffle::<u8>(&mut []);
    rng.shuffle(&mut [1]);
    assert_eq!(rng.next_u64(), Rng::new(0).next_u64());
}

/// The only test here that touches the environment, so it races with none.
#[test]
fn from_env_takes_judge_seed_in_decimal() {
    std::env::set_var("JUDGE_SEED", u64::MAX.to_string());
    assert_eq!(Rng::from_env().next_u64(), 0xe4d9_7177_1b65_2c20);
}

#[test]
#[should_panic(expected = "no number is below 0")]
fn picking_from_nothing_panics() {
    Rng::new(0).pick::<u8>(&[]);
}

#[test]
#[should_panic(expected = "the range 1..=0 is empty")]
fn an_empty_range_panics() {
    Rng::new(0).int(std::ops::RangeInclusive::new(1, 0));
}
