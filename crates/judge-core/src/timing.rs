//! Time limits that a problem leaves to be worked out from its solutions.

use std::collections::HashSet;
use std::time::Duration;

use futures::{StreamExt, stream};
use judge_problem::{Solution, Verdict};

use crate::run::TestRunner;
use crate::{Context, Event, JudgeError, PreparedProblem, Submission};

/// Why a solution's time says nothing about what the problem takes.
#[derive(Debug, thiserror::Error)]
enum Untimed {
    #[error("it does not compile")]
    CompileError,
    #[error("it gets {verdict} on {test}")]
    Failed { verdict: Verdict, test: String },
    #[error(transparent)]
    Judge(#[from] JudgeError),
}

/// The longest that a correct solution takes on a test. The problem's stated time only cuts them off.
///
/// Each solution that is left out gets a warning, since it might have been the slowest.
pub(crate) async fn slowest_solution(cx: &Context, problem: &PreparedProblem) -> Result<Duration, JudgeError> {
    let model = problem.model();
    // The checker comes first, so that its missing language is not taken for a solution's.
    problem.checkers().map_err(|error| JudgeError::BrokenProgram {
        path: model.folder.clone(),
        why: format!("its solutions can't be timed: {error}"),
    })?;
    cx.emit(Event::Doing(format!("timing the solutions of {}", model.name)));
    let timed: Vec<&Solution> = model.solutions.iter().filter(|solution| !solution.timed_on.is_empty()).collect();
    let timings: Vec<_> = timed.iter().map(|solution| time(cx, problem, solution)).collect();
    let times: Vec<_> = stream::iter(timings).buffered(cx.slots()).collect().await;

    let mut slowest = None;
    // A wrong solution may be quick because it is wrong, so it sets a limit alone only if there is no correct one.
    let mut lacks_correct = timed.iter().any(|solution| solution.must_pass());
    for (solution, time) in timed.into_iter().zip(times) {
        match time {
            Ok(time) => {
                slowest = slowest.max(Some(time));
                lacks_correct &= !solution.must_pass();
            }
            Err(Untimed::Judge(error)) if !error.is_missing_language() => return Err(error),
            Err(why) => {
                let path = solution.program.path.display();
                cx.emit(Event::Warning(format!("{path}: the time limit is worked out without this solution: {why}")));
            }
        }
    }
    match slowest {
        Some(slowest) if !lacks_correct => Ok(slowest),
        _ => Err(JudgeError::Usage(format!(
            "{} takes its time limit from its accepted solutions, and none of them runs here; give one with --time",
            model.name
        ))),
    }
}

/// The longest that a solution takes on a test.
async fn time(cx: &Context, problem: &PreparedProblem, solution: &Solution) -> Result<Duration, Untimed> {
    let runner = TestRunner::build(cx, problem, &Submission::of(&solution.program)?).await?;
    let runner = runner.map_err(|_| Untimed::CompileError)?;
    let wanted: HashSet<_> = solution.timed_on.iter().collect();
    let mut longest = 0;
    for group in &problem.model().groups {
        for test in &group.tests {
            if !wanted.contains(&test.name) {
                continue;
            }
            let result = runner.run(group, test).await;
            // A wrong answer took its full time, and a crash may not have.
            let ran_to_its_end = result.verdict.passed() || result.verdict == Verdict::WrongAnswer;
            if result.verdict == Verdict::TimeLimit || (!ran_to_its_end && solution.must_pass()) {
                return Err(Untimed::Failed { verdict: result.verdict, test: test.name.to_string() });
            }
            longest = longest.max(result.time_ms);
        }
    }
    Ok(Duration::from_millis(longest))
}
