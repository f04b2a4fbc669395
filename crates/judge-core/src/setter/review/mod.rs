//! What a careful reviewer would find in a problem. docs/checks.md has each finding, and what it costs.
//!
//! Every run here is a cached action that is chosen by the problem's files alone, so a second review runs nothing.

mod bounds;
mod checker;
mod duplicates;
mod generators;
mod margins;
mod sanitizers;
mod unused;
mod validator;

use std::path::{Path, PathBuf};

use futures::{StreamExt, TryStreamExt, stream};
use judge_problem::{Group, Problem, Solution, Test, closest};

use super::{Finding, Level, VerifyOptions};
use crate::judging::TestData;
use crate::{Engine, Evaluation, JudgeError};

pub(super) use bounds::LOG as BOUNDS_LOG;

impl Finding {
    /// The codes that can be allowed. The others say that a problem does not work, and are not a matter of opinion.
    pub const ALLOWABLE: &[&str] = &[
        "checker_accepts_junk",
        "checker_crashes",
        "duplicate_test",
        "ignored_seed",
        "lax_validator",
        "no_solutions",
        "no_validator",
        "nondeterministic_generator",
        "sanitizer_fault",
        "stale_test",
        "thin_margin",
        "unreached_bound",
        "unused_file",
        "unused_generator",
        "unused_solution",
    ];
}

/// A test, with its group and its files.
struct Case<'a> {
    group: &'a Group,
    test: &'a Test,
    data: TestData,
}

pub(super) struct Review<'a> {
    engine: &'a Engine,
    problem: &'a Problem,
    /// In the problem's order.
    cases: Vec<Case<'a>>,
    /// Whether to make the checks that build and run solutions again.
    thorough: bool,
}

impl<'a> Review<'a> {
    pub(super) async fn new(
        engine: &'a Engine,
        problem: &'a Problem,
        options: &VerifyOptions,
    ) -> Result<Self, JudgeError> {
        engine.check_tests(problem).await?;
        let tests = problem.groups.iter().flat_map(|group| group.tests.iter().map(move |test| (group, test)));
        let cases = stream::iter(tests)
            .map(async |(group, test)| engine.test_data(problem, test).await.map(|data| Case { group, test, data }));
        let cases = cases.buffered(2 * engine.jobs()).try_collect().await?;
        Ok(Self { engine, problem, cases, thorough: options.strict || problem.testdata.is_some() })
    }

    /// All that does not depend on how solutions fare.
    pub(super) async fn of_tests(&self) -> Vec<Finding> {
        let (generators, bounds, validator, checker) =
            futures::join!(self.generators(), self.bounds(), self.spoiled_inputs(), self.junk_outputs());
        [generators, self.duplicates(), self.unused(), bounds, validator, checker].concat()
    }

    /// `judged` holds the solutions that got what is expected of them.
    pub(super) async fn of_solutions(&self, judged: &[(&Solution, Evaluation)]) -> Vec<Finding> {
        let (margins, sanitizers) = futures::join!(self.margins(judged), self.sanitizers(judged));
        [margins, sanitizers].concat()
    }

    /// A fault in a problem that is set here. The authors of a ready-made one went by other rules.
    fn fault(&self, code: &'static str, file: &Path, message: impl AsRef<str>) -> Finding {
        Finding::new(if self.problem.testdata.is_some() { Level::Error } else { Level::Warning }, code, file, message)
    }

    /// Up to three different inputs, none empty or large: the smallest, the largest and one between.
    fn specimens(&self) -> Vec<&Case<'a>> {
        const LARGE: u64 = 16 * 1024;
        let mut cases: Vec<&Case> = self.cases.iter().collect();
        cases.sort_by_key(|case| (case.data.input.size(), case.data.input.digest()));
        cases.dedup_by_key(|case| (case.data.input.digest(), case.data.answer.digest()));
        cases.truncate(cases.partition_point(|case| case.data.input.size() <= LARGE).max(1));
        if cases.len() > 3 { vec![cases[0], cases[cases.len() / 2], cases[cases.len() - 1]] } else { cases }
    }
}

/// The findings of a check or, if it could not be made, why.
fn or_why(found: Result<impl IntoIterator<Item = Finding>, JudgeError>, file: &Path) -> Vec<Finding> {
    found.map_or_else(|error| vec![Finding::of(&error, file)], |found| found.into_iter().collect())
}

/// As [`or_why`], for checks of validators: that one can't run here is said where the tests are validated.
fn or_nothing(found: Result<impl IntoIterator<Item = Finding>, JudgeError>, file: &Path) -> Vec<Finding> {
    if found.as_ref().is_err_and(JudgeError::is_missing_language) { Vec::new() } else { or_why(found, file) }
}

/// The file that lists the problem's tests and limits.
fn settings_file(problem: &Problem) -> PathBuf {
    Some(problem.folder.join("problem.toml")).filter(|file| file.is_file()).unwrap_or_else(|| problem.folder.clone())
}

/// `a`, `a and b`, `a, b, c and 2 more`.
fn listed(items: &[impl AsRef<str>], most: usize) -> String {
    let mut items: Vec<String> = items.iter().map(|item| item.as_ref().into()).collect();
    if items.len() > most + 1 {
        let more = items.split_off(most).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Turns the findings that the problem or the command allows into notes.
pub(super) fn allow(findings: &mut Vec<Finding>, problem: &Problem, options: &VerifyOptions) {
    for code in problem.allowed_findings.iter().chain(&options.allow) {
        if Finding::ALLOWABLE.contains(&code.as_str()) {
            findings.iter_mut().filter(|finding| finding.code == code).for_each(|finding| finding.level = Level::Note);
            continue;
        }
        let advice = match closest(code, Finding::ALLOWABLE.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("there are: {}", Finding::ALLOWABLE.join(", ")),
        };
        let message = format!("`{code}` is not a finding that can be allowed; {advice}");
        findings.push(Finding::error("unknown_finding", &settings_file(problem), message));
    }
}
