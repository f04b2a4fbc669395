//! Time limits that are too close to the slowest correct solution, or to the fastest slow one.

use std::time::Duration;

use futures::future::try_join_all;
use judge_core::run::TestRunner;
use judge_core::{Evaluation, JudgeError, Submission, cache, millis};
use judge_exec::Purpose;
use judge_problem::units::show_time;
use judge_problem::{Solution, Test, Verdict};

use super::subject::{Review, or_why};
use crate::Finding;

/// The limit is at least this many times what a correct solution takes, and a slow one takes this many times the
/// limit. These are the defaults of the ICPC package format.
const CORRECT: f64 = 2.0;
const SLOW: f64 = 1.5;

/// A solution's time on the test that matters.
struct Timing<'a> {
    solution: &'a Solution,
    test: &'a str,
    time_ms: u64,
    /// The limit, without allowances, at which its margin would be just enough.
    fair_ms: f64,
}

impl Review<'_> {
    pub(super) async fn margins(&self, judged: &[(&Solution, Evaluation)]) -> Vec<Finding> {
        // A solution with a limit of its own says nothing about the problem's.
        let timed = judged.iter().filter(|(solution, _)| solution.time.is_none() && !self.problem.takes_answers());
        or_why(self.thin_margins(timed.collect()).await, &self.problem.folder)
    }

    async fn thin_margins(&self, judged: Vec<&(&Solution, Evaluation)>) -> Result<Vec<Finding>, JudgeError> {
        if judged.is_empty() {
            return Ok(Vec::new());
        }
        let limit = self.prepared.limits(None)?.time;
        let limit_ms = millis(limit) as f64;
        let correct = judged.iter().filter_map(|(solution, evaluation)| slowest_test(solution, evaluation));
        let correct = correct.max_by(|a, b| a.fair_ms.total_cmp(&b.fair_ms));
        let min_ms = correct.as_ref().map_or(1.0, |timing| timing.fair_ms.max(1.0));

        // Slow solutions have to stay slow at the limit that is suggested, too.
        let needed_ms = if min_ms > limit_ms { self.round(min_ms, f64::ceil) } else { limit_ms };
        let slow = judged.iter().filter(|(solution, _)| self.thorough && must_be_slow(solution));
        let slow =
            try_join_all(slow.map(|(solution, evaluation)| self.escape(solution, evaluation, needed_ms))).await?;
        let slow = slow.into_iter().flatten().min_by(|a, b| a.fair_ms.total_cmp(&b.fair_ms));
        let max_ms = slow.as_ref().map_or(f64::INFINITY, |timing| timing.fair_ms);

        let suggested_ms = if min_ms > limit_ms { needed_ms } else { self.round(max_ms, f64::floor) };
        let advice = if (min_ms..=max_ms).contains(&suggested_ms) {
            let unscaled = Duration::from_millis((suggested_ms / self.scale()).round() as u64);
            format!("suggested limit: {}", show_time(unscaled))
        } else {
            "no limit leaves both margins, so add tests that set correct and slow solutions further apart".into()
        };
        let warn = |timing: Timing, what: String| {
            let Timing { time_ms, test, .. } = timing;
            let message =
                format!("it takes {time_ms} ms on {test}, {what} the limit of {}; {advice}", show_time(limit));
            Finding::warning("thin_margin", &timing.solution.program.path, message)
        };
        let mut findings = Vec::new();
        if min_ms > limit_ms {
            findings.extend(correct.map(|timing| warn(timing, "more than half".into())));
        }
        if max_ms < limit_ms {
            findings.extend(slow.map(|timing| warn(timing, format!("less than {SLOW} times"))));
        }
        Ok(findings)
    }

    /// How a slow solution would get through a limit of `limit_ms` if the machine were a little faster.
    ///
    /// If its score is stated it has to stay slow in each group that it fails, and otherwise in any one.
    async fn escape<'e>(
        &'e self,
        solution: &'e Solution,
        evaluation: &'e Evaluation,
        limit_ms: f64,
    ) -> Result<Option<Timing<'e>>, JudgeError> {
        let Ok(runner) = TestRunner::build(self.cx, self.prepared, &Submission::of(&solution.program)?).await? else {
            return Ok(None);
        };
        let extra_ms = evaluation.limits.extra_time_ms as f64;
        let patience = Duration::from_millis((SLOW * (limit_ms + extra_ms) - extra_ms) as u64);
        let mut escapes = Vec::new();
        'groups: for (_, results) in evaluation.by_group().filter(|(group, _)| group.verdict == Verdict::TimeLimit) {
            let mut slowest = (0, "");
            for result in results.iter().filter(|result| !result.verdict.passed()) {
                let Some(case) = self.cases.iter().find(|case| case.test.name == result.name) else { continue };
                // Only a first pass is timed again, and waiting gets no quicker on a faster machine.
                let is_untimed = result.detail.as_ref().is_some_and(|detail| detail.idle || detail.pass > Some(1));
                let time = if is_untimed { None } else { self.time(&runner, case.test, patience).await? };
                match time {
                    Some(time) => slowest = slowest.max((millis(time), &result.name)),
                    None if solution.expected.score.is_some() => continue 'groups,
                    None => return Ok(None),
                }
            }
            let (time_ms, test) = slowest;
            escapes.push(Timing { solution, test, time_ms, fair_ms: time_ms as f64 / SLOW - extra_ms });
        }
        escapes.sort_by_key(|timing| timing.time_ms);
        Ok(if solution.expected.score.is_some() { escapes.into_iter().next() } else { escapes.pop() })
    }

    /// The CPU time of a test's first pass; `None` if that is over `cut_off`, which is without the language's allowance.
    async fn time(
        &self,
        runner: &TestRunner<'_>,
        test: &Test,
        cut_off: Duration,
    ) -> Result<Option<Duration>, JudgeError> {
        let mut limits = runner.limits();
        limits.time = cut_off;
        let (Some(program), Some(mut action)) = (runner.program(), runner.first_pass(test, limits)?) else {
            return Ok(None);
        };
        // With the limit past the cut-off, no run is a near miss, so each is made once and cached.
        action.main.limits.cpu = self.cx.limits().with_allowances(&program.language, limits).time;
        action.purpose = Purpose::Timed { limit: 2 * action.main.limits.cpu };
        let ran = cache::run(self.cx, &action).await?.main;
        Ok(ran.succeeded().then_some(ran.report.cpu))
    }

    /// To a limit that someone would write: whole hundredths below 0.2 s, tenths below 2 s, and then halves.
    fn round(&self, ms: f64, direction: fn(f64) -> f64) -> f64 {
        let unscaled = ms / self.scale();
        let step = if unscaled < 200.0 {
            10.0
        } else if unscaled < 2000.0 {
            100.0
        } else {
            500.0
        };
        direction(unscaled / step) * step * self.scale()
    }

    /// What a limit that the setter writes is multiplied by.
    fn scale(&self) -> f64 {
        if self.cx.limits().time.is_some() { 1.0 } else { self.cx.limits().time_scale }
    }
}

fn must_be_slow(solution: &Solution) -> bool {
    let required = solution.expected.rules.iter().map(|rule| &rule.required);
    required.chain([&solution.expected.verdicts]).any(|verdicts| *verdicts == [Verdict::TimeLimit])
}

/// `None` unless the solution passes every test, and is meant to.
fn slowest_test<'a>(solution: &'a Solution, evaluation: &'a Evaluation) -> Option<Timing<'a>> {
    let permitted = solution.expected.rules.iter().flat_map(|rule| &rule.permitted);
    let may_be_slow = solution.expected.verdicts.iter().chain(permitted).any(|&verdict| verdict == Verdict::TimeLimit);
    // A package's grader may pass a solution that fails some of the tests.
    let passes_all = evaluation.verdict.passed() && evaluation.tests.iter().all(|test| test.verdict.passed());
    if !passes_all || may_be_slow {
        return None;
    }
    let test = evaluation.tests.iter().max_by_key(|test| test.time_ms)?;
    let fair_ms = CORRECT * test.time_ms as f64 - evaluation.limits.extra_time_ms as f64;
    Some(Timing { solution, test: &test.name, time_ms: test.time_ms, fair_ms })
}
