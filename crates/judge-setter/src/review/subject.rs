//! The problem under review, and what its checks share.

use std::path::Path;

use judge_core::problem::TestData;
use judge_core::{Context, JudgeError, PreparedProblem};
use judge_problem::{Group, Problem, Test};

use crate::validate::Validators;
use crate::{Finding, Level};

/// A test, with its group and its files.
pub(super) struct Case<'a> {
    pub(super) group: &'a Group,
    pub(super) test: &'a Test,
    pub(super) data: &'a TestData,
}

pub(crate) struct Review<'a> {
    pub(super) cx: &'a Context,
    pub(super) prepared: &'a PreparedProblem,
    pub(super) problem: &'a Problem,
    pub(super) validators: &'a Validators<'a>,
    /// In the problem's order.
    pub(super) cases: Vec<Case<'a>>,
    /// Whether to make the checks that build and run solutions again.
    pub(super) thorough: bool,
}

impl<'a> Review<'a> {
    pub(crate) fn new(
        cx: &'a Context,
        prepared: &'a PreparedProblem,
        validators: &'a Validators<'a>,
        strict: bool,
    ) -> Result<Self, JudgeError> {
        let problem = prepared.model();
        let mut cases = Vec::new();
        for group in &problem.groups {
            for test in &group.tests {
                cases.push(Case { group, test, data: prepared.test(test)? });
            }
        }
        Ok(Self { cx, prepared, problem, validators, cases, thorough: strict || problem.testdata.is_some() })
    }

    /// A fault in a problem that is set here. The authors of a ready-made one went by other rules.
    pub(super) fn fault(&self, code: &'static str, file: &Path, message: impl AsRef<str>) -> Finding {
        Finding::new(if self.problem.testdata.is_some() { Level::Error } else { Level::Warning }, code, file, message)
    }

    /// Up to three different inputs, none empty or large: the smallest, the largest and one between.
    pub(super) fn samples(&self) -> Vec<&Case<'a>> {
        const LARGE: u64 = 16 * 1024;
        let mut cases: Vec<&Case> = self.cases.iter().collect();
        cases.sort_by_key(|case| (case.data.input.size(), case.data.input.digest()));
        cases.dedup_by_key(|case| (case.data.input.digest(), case.data.answer.digest()));
        cases.truncate(cases.partition_point(|case| case.data.input.size() <= LARGE).max(1));
        if cases.len() > 3 { vec![cases[0], cases[cases.len() / 2], cases[cases.len() - 1]] } else { cases }
    }
}

/// The findings of a check or, if it could not be made, why.
pub(super) fn or_why(found: Result<impl IntoIterator<Item = Finding>, JudgeError>, file: &Path) -> Vec<Finding> {
    found.map_or_else(|error| vec![Finding::of(&error, file)], |found| found.into_iter().collect())
}

/// As [`or_why`], for checks of validators: that one can't run here is said where the tests are validated.
pub(super) fn or_nothing(found: Result<impl IntoIterator<Item = Finding>, JudgeError>, file: &Path) -> Vec<Finding> {
    if found.as_ref().is_err_and(JudgeError::is_missing_language) { Vec::new() } else { or_why(found, file) }
}

/// `a`, `a and b`, `a, b, c and 2 more`.
pub(super) fn listed(items: &[impl AsRef<str>], max_shown: usize) -> String {
    let mut items: Vec<String> = items.iter().map(|item| item.as_ref().into()).collect();
    if items.len() > max_shown + 1 {
        let more = items.split_off(max_shown).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
