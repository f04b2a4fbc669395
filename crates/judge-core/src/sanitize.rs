//! Runs a program that crashed again under sanitizers, to name the line.

use judge_problem::Verdict;

use crate::build::{Instrument, language_of};
use crate::run::TestRunner;
use crate::{Context, Evaluation, JudgeError, PreparedProblem, SanitizerReport, StudentView, Submission};

/// Where a program crashed: on the test that its feedback explains, or else on the first on which it did.
/// The line is a courtesy, so failing to find it is no error.
pub async fn find_crash(
    cx: &Context,
    problem: &PreparedProblem,
    submission: &Submission,
    evaluation: &Evaluation,
) -> Option<SanitizerReport> {
    let mut tests = StudentView::explained_test(evaluation).into_iter().chain(&evaluation.tests);
    let test = tests.find(|test| test.verdict == Verdict::RuntimeError)?;
    match test.detail.as_ref().and_then(|detail| detail.fault.clone()) {
        Some(fault) => Some(fault),
        None => sanitize(cx, problem, submission, &test.name).await.ok().flatten(),
    }
}

/// The first fault on the test; `None` if there is none, or the language has no sanitizers.
pub async fn sanitize(
    cx: &Context,
    problem: &PreparedProblem,
    submission: &Submission,
    test: &str,
) -> Result<Option<SanitizerReport>, JudgeError> {
    Ok(first_fault(cx, problem, submission, &[test]).await?.map(|(_, fault)| fault))
}

/// As [`sanitize`], on each test in turn, with the name of the one that shows a fault. Given no tests, it only builds.
pub async fn first_fault<'t>(
    cx: &Context,
    problem: &PreparedProblem,
    submission: &Submission,
    tests: &[&'t str],
) -> Result<Option<(&'t str, SanitizerReport)>, JudgeError> {
    let found = tests.iter().map(|test| problem.find_test(test)).collect::<Result<Vec<_>, _>>()?;
    let has_sanitizers = language_of(cx.languages(), submission).is_ok_and(|language| language.has_sanitizers());
    if problem.model().takes_answers() || !has_sanitizers {
        return Ok(None);
    }
    let Some(runner) = TestRunner::instrumented(cx, problem, submission, Instrument::Sanitizers).await? else {
        return Ok(None);
    };
    for (name, (group, test)) in tests.iter().zip(found) {
        if let Some(fault) = runner.run(group, test).await.detail.and_then(|detail| detail.fault) {
            return Ok(Some((name, fault)));
        }
    }
    Ok(None)
}
