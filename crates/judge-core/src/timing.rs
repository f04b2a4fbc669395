//! Time limits that a problem leaves to be worked out from its solutions.

use std::collections::HashSet;
use std::time::Duration;

use futures::{StreamExt, stream};
use judge_problem::{Solution, Verdict};

use crate::run::TestRunner;
use crate::{Context, Event, JudgeError, PreparedProblem, Submission};

/// The longest that a correct solution takes on a test. The problem's stated time only cuts them off.
pub(crate) async fn slowest_solution(cx: &Context, problem: &PreparedProblem) -> Result<Duration, JudgeError> {
    let model = problem.model();
    cx.emit(Event::Doing(format!("timing the solutions of {}", model.name)));
    let timed = model.solutions.iter().filter(|solution| !solution.timed_on.is_empty());
    let timings: Vec<_> = timed.map(|solution| time(cx, problem, solution)).collect();
    let mut times = stream::iter(timings).buffered(cx.slots());
    let mut slowest = None;
    while let Some(time) = times.next().await {
        match time {
            Ok(time) => slowest = slowest.max(time),
            Err(error) if error.is_missing_language() => {}
            Err(error) => return Err(error),
        }
    }
    slowest.ok_or_else(|| {
        JudgeError::Usage(format!(
            "{} takes its time limit from its accepted solutions, and none of them runs here; give one with --time",
            model.name
        ))
    })
}

/// The longest that a solution takes on a test; `None` if it does not compile, or does not end.
async fn time(cx: &Context, problem: &PreparedProblem, solution: &Solution) -> Result<Option<Duration>, JudgeError> {
    let model = problem.model();
    // The checker comes first, so that its missing language is not taken for the solution's.
    problem.checkers().map_err(|error| JudgeError::BrokenProgram {
        path: model.folder.clone(),
        why: format!("its solutions can't be timed: {error}"),
    })?;
    let Ok(runner) = TestRunner::build(cx, problem, &Submission::of(&solution.program)?).await? else {
        return Ok(None);
    };
    let wanted: HashSet<_> = solution.timed_on.iter().collect();
    let mut longest = 0;
    for group in &model.groups {
        for test in &group.tests {
            if !wanted.contains(&test.name) {
                continue;
            }
            let result = runner.run(group, test).await;
            if result.verdict == Verdict::TimeLimit {
                return Ok(None);
            }
            longest = longest.max(result.time_ms);
        }
    }
    Ok(Some(Duration::from_millis(longest)))
}
