//! Generators that are not deterministic, or that ignore their seed.

use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use futures::future::join_all;
use judge_core::build::{Built, Tools};
use judge_core::{JudgeError, cache};
use judge_exec::Blob;
use judge_problem::{Origin, Program};
use regex::Regex;

use super::subject::{Case, Review, or_why};
use crate::Finding;
use crate::programs::generator_run;
use crate::sources::{code_of, is_seeded_by_arguments};

/// A test, and how its generator is called.
struct Call<'a> {
    case: &'a Case<'a>,
    args: &'a [String],
    seed: u64,
}

impl Review<'_> {
    pub(super) async fn generators(&self) -> Vec<Finding> {
        if self.problem.testdata.is_none() {
            return Vec::new();
        }
        let checks = self.problem.generators.iter().map(async |(name, generator)| {
            let calls = self.cases.iter().filter_map(|case| match &case.test.origin {
                Some(Origin::Generator { name: used, args, seed }) if used == name => {
                    Some(Call { case, args, seed: *seed })
                }
                _ => None,
            });
            let mut calls: Vec<Call> = calls.collect();
            // The largest has the most room for chance.
            calls.sort_by_key(|call| std::cmp::Reverse(call.case.data.input.size()));
            or_why(self.generator(generator, &calls).await, &generator.path)
        });
        join_all(checks).await.concat()
    }

    async fn generator(&self, generator: &Program, calls: &[Call<'_>]) -> Result<Option<Finding>, JudgeError> {
        let Some(call) = calls.first() else { return Ok(None) };
        let name = &call.case.test.name;
        let built = Tools::default().get(self.cx, generator).await?;
        let Some(first) = self.output(&built, call, call.seed, false).await? else {
            return Ok(Some(Finding::error("generator_failed", &generator.path, self.stale(call, "fails on"))));
        };
        if self.output(&built, call, call.seed, true).await?.is_none_or(|second| second != first) {
            let message = format!(
                "two runs with one seed made {name} differently; take all chance from JUDGE_SEED, \
                 and none from the clock, addresses or the order of a hash table"
            );
            return Ok(Some(self.fault("nondeterministic_generator", &generator.path, message)));
        }
        if first != call.case.data.input {
            return Ok(Some(Finding::warning("stale_test", &generator.path, self.stale(call, "no longer makes"))));
        }
        if !expects_chance(generator, calls) {
            return Ok(None);
        }
        // Two seeds may agree by luck, and one command may leave nothing to chance.
        for (call, step) in [calls.len() / 2, calls.len() - 1].iter().flat_map(|&at| [call, &calls[at]]).zip(1..) {
            let other = self.output(&built, call, call.seed ^ step, false).await?;
            if other.is_none_or(|other| other != call.case.data.input) {
                return Ok(None);
            }
        }
        let message = format!("it makes the same {name} whatever the seed; read JUDGE_SEED, or pass it `{{seed}}`");
        Ok(Some(Finding::warning("ignored_seed", &generator.path, message)))
    }

    fn stale(&self, call: &Call, verb: &str) -> String {
        format!("it {verb} the test {}; run `judge generate {}`", call.case.test.name, self.problem.name)
    }

    /// What the generator prints; `None` if it fails. A run that is made `again` has its own place in the cache.
    async fn output(
        &self,
        generator: &Built,
        call: &Call<'_>,
        seed: u64,
        again: bool,
    ) -> Result<Option<Blob>, JudgeError> {
        let mut action = generator_run(self.cx, generator, call.args, seed);
        if again {
            action.main.env.insert("JUDGE_RUN".into(), "2".into());
            if cache::look_up(self.cx, &action).is_none() {
                next_second().await;
            }
        }
        // The test's own seed has to work. Another may fail, and that is an answer like any other.
        if seed == call.seed {
            return Ok(cache::run_to_success(self.cx, &action).await?.ok().map(|outcome| outcome.main.stdout));
        }
        let ran = cache::run(self.cx, &action).await?.main;
        Ok(ran.succeeded().then_some(ran.stdout))
    }
}

/// `srand(time(0))` is deterministic until the clock's second turns.
async fn next_second() {
    let into_second = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_millis();
    // `time` reads a coarse clock, which lags by a tick.
    tokio::time::sleep(Duration::from_millis(1020 - u64::from(into_second))).await;
}

/// A generator that only spells out a fixed case has no use for a seed.
fn expects_chance(generator: &Program, calls: &[Call]) -> bool {
    static CHANCE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)\b(s?rand|rng\b|mt19937|shuffle)").expect("a valid pattern"));
    calls.windows(2).any(|pair| pair[0].args == pair[1].args)
        || calls.iter().flat_map(|call| call.args).any(|arg| arg.contains("{seed}"))
        || (!is_seeded_by_arguments(generator) && CHANCE.is_match(&code_of(generator)))
}
