//! Time limits that a problem leaves to be worked out from its solutions.

use std::collections::HashSet;
use std::time::Duration;

use futures::{StreamExt, stream};
use judge_problem::{Kind, Limits, Problem, Solution, Verdict};

use crate::build::Recipe;
use crate::{Engine, Event, JudgeError, Options, Submission};

impl Engine {
    /// `limits`, which are the problem's or a solution's, as they hold on this machine and for this command.
    pub(crate) async fn limits_for(&self, problem: &Problem, mut limits: Limits) -> Result<Limits, JudgeError> {
        let timing = limits.timing.take().filter(|_| self.settings.time.is_none() && problem.kind != Kind::OutputOnly);
        let mut limits = self.limits(limits);
        if let Some(timing) = timing {
            let slowest = self.memos.slowest.get(problem.folder.clone(), Box::pin(self.slowest(problem, limits)));
            limits.time = timing.limit(slowest.await?);
        }
        Ok(limits)
    }

    async fn slowest(&self, problem: &Problem, cap: Limits) -> Result<Duration, JudgeError> {
        self.emit(Event::Doing(format!("timing the solutions of {}", problem.name)));
        let timed = problem.solutions.iter().filter(|solution| !solution.timed_on.is_empty());
        let mut times = stream::iter(timed).map(|solution| self.time(problem, solution, cap)).buffered(self.jobs());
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
                problem.name
            ))
        })
    }

    /// The longest that a solution takes on a test; `None` if it does not compile, or does not end.
    async fn time(&self, problem: &Problem, solution: &Solution, cap: Limits) -> Result<Option<Duration>, JudgeError> {
        // The checker comes first, so that its missing language is not taken for the solution's.
        self.check_problem(problem).await.map_err(|error| JudgeError::BrokenProgram {
            path: problem.folder.clone(),
            why: format!("its solutions can't be timed: {error}"),
        })?;
        let (submission, options) = (Submission::of(&solution.program)?, Options::default());
        let mut unused = self.unjudged(problem, &submission, &options);
        let trial = self.trial_at(problem, &submission, &options, Recipe::student(), &mut unused, cap).await?;
        let Some(trial) = &trial else { return Ok(None) };
        let wanted: HashSet<_> = solution.timed_on.iter().collect();
        let mut longest = 0;
        for group in &problem.groups {
            for test in group.tests.iter().filter(|test| wanted.contains(&test.name)) {
                let result = trial.test(group, test, false).await;
                if result.verdict == Verdict::TimeLimit {
                    return Ok(None);
                }
                longest = longest.max(result.time_ms);
            }
        }
        Ok(Some(Duration::from_millis(longest)))
    }
}
