//! Hands libFuzzer's inputs to the target that `JUDGE_FUZZ_TARGET` names.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<judge_fuzz::Target> = LazyLock::new(|| {
    let wanted = std::env::var("JUDGE_FUZZ_TARGET").unwrap_or_default();
    judge_fuzz::TARGETS.iter().find(|(name, _)| *name == wanted).expect("JUDGE_FUZZ_TARGET names a target").1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    TARGET(input);
});
