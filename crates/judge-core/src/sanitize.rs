//! Runs a program that crashed again under sanitizers, to name the line.

use crate::build::{Instrument, language_of};
use crate::run::TestRunner;
use crate::{Context, JudgeError, PreparedProblem, SanitizerReport, Submission};

/// The first fault on the test; `None` if there is none, or the language has no sanitizers.
pub async fn sanitize(
    cx: &Context,
    problem: &PreparedProblem,
    submission: &Submission,
    test: &str,
) -> Result<Option<SanitizerReport>, JudgeError> {
    let (group, test) = problem.find_test(test)?;
    let has_sanitizers = language_of(cx.languages(), submission).is_ok_and(|language| language.has_sanitizers());
    if problem.model().takes_answers() || !has_sanitizers {
        return Ok(None);
    }
    let Some(runner) = TestRunner::instrumented(cx, problem, submission, Instrument::Sanitizers).await? else {
        return Ok(None);
    };
    Ok(runner.run(group, test).await.detail.and_then(|detail| detail.fault))
}
