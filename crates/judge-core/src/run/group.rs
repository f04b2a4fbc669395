//! Runs a group's tests side by side, with the results that running them one by one would give.

use std::collections::HashMap;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use judge_problem::{Group, Verdict};

use super::runner::TestRunner;
use crate::TestResult;
use crate::scoring::{needs_every_test, settles};

/// The group's results, up to the first that settles it. Each goes to `on_result` as soon as those before it have.
///
/// A test that may turn out to be skipped is started early only in a slot that would stand idle. It is never started
/// early while results come from the cache, so that a repeated command runs nothing.
pub(crate) async fn run_group(
    runner: &TestRunner<'_>,
    group: &Group,
    all_tests: bool,
    on_result: &(dyn Fn(&TestResult) + Sync),
) -> Vec<TestResult> {
    let cx = runner.conditions.cx;
    let all_needed = all_tests || needs_every_test(group);
    let is_last = |result: &TestResult| settles(group, result) && (!all_tests || result.verdict == Verdict::JudgeError);
    let mut missed_cache = runner.conditions.missed_cache.subscribe();
    let mut started = 0;
    let mut running = FuturesUnordered::new();
    // Results that came before their turn, by the test's place in the group.
    let mut early = HashMap::new();
    let mut results = Vec::new();
    let mut is_settled = false;
    while results.len() < group.tests.len() {
        let all_cached = !*missed_cache.borrow_and_update();
        let has_room =
            if all_needed { running.len() <= cx.slots() } else { running.len() < cx.slots() && cx.runner.has_room() };
        let starts = started < group.tests.len() && (running.is_empty() || (has_room && !all_cached && !is_settled));
        if starts {
            let index = started;
            running.push(async move { (index, runner.run(group, &group.tests[index]).await) });
            started += 1;
        }
        tokio::select! {
            biased;
            Some((index, result)) = running.next() => {
                is_settled |= is_last(&result);
                early.insert(index, result);
            }
            // The new test has now taken its slot, so it can be seen whether there is room for another.
            () = std::future::ready(()), if starts => {}
            _ = missed_cache.changed(), if all_cached => {}
        }
        while let Some(result) = early.remove(&results.len()) {
            on_result(&result);
            let last = is_last(&result);
            results.push(result);
            if last {
                return results;
            }
        }
    }
    results
}
