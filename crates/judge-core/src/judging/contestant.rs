//! Programs and checkers on inputs that are not among the problem's tests, for the setter's tools.

use std::time::Duration;

use bytesize::ByteSize;
use judge_exec::{Action, Blob, Ending, Interactor, Purpose};
use judge_problem::{Group, Limits, Problem, Score, Test};

use super::checker::{Arbiter, Decision};
use super::entry::Entry;
use super::trial::{Trial, feed};
use super::{TestData, TestResult};
use crate::build::{Built, Recipe, lay_over};
use crate::{Engine, JudgeError, Options, Submission};

/// A program that is built, and can be judged on any input.
pub(crate) struct Contestant<'a>(Trial<'a>);

/// What a checker or interactor makes of an output.
pub(crate) enum Opinion {
    /// It earns points.
    Accepted,
    /// It earns none, or none yet.
    Refused,
    Crashed(String),
}

impl Engine {
    /// The inner error is what the compiler said.
    pub(crate) async fn contestant<'a>(
        &'a self,
        problem: &'a Problem,
        submission: &Submission,
    ) -> Result<Result<Contestant<'a>, String>, JudgeError> {
        let options = Options { computes_answers: true, ..Options::default() };
        let mut evaluation = self.unjudged(problem, submission, &options);
        let trial = self.trial(problem, submission, &options, Recipe::student(), &mut evaluation).await?;
        Ok(trial.map(Contestant).ok_or(evaluation.compiler_message))
    }

    /// Shows `output` to the interactor, or else the checker, as all that a program printed in its first pass.
    pub(crate) async fn opinion(
        &self,
        problem: &Problem,
        (group, test): (&Group, &Test),
        output: &Blob,
    ) -> Result<Opinion, JudgeError> {
        let (program, role) = match &problem.interactor {
            Some(interactor) => (Some(interactor), "interactor"),
            None => (problem.checker.as_ref(), "checker"),
        };
        let Some(arbiter) = Arbiter::build(self, program, role).await? else { return Ok(Opinion::Refused) };
        let data = self.test_data(problem, test).await?;
        let mut action =
            arbiter.call(self, &test.setup, &data, &[], Some(output).filter(|_| problem.interactor.is_none()));
        if problem.interactor.is_some() {
            (action.main.stdin, action.main.limits.output) = (output.clone(), ByteSize::mib(16));
        }
        let ran = self.run(&action).await?.main;
        let ruling = arbiter.ruling(self, &action.main, &ran, &group.worth(test))?;
        let has_last_word = problem.interactor.is_none() || problem.checker.is_none();
        Ok(match ruling.decision {
            Decision::Accept(share) | Decision::Award(share) if has_last_word && share > Score::zero() => {
                Opinion::Accepted
            }
            Decision::Broken(_) => Opinion::Crashed(ruling.for_setter),
            _ => Opinion::Refused,
        })
    }
}

impl Contestant<'_> {
    /// As if `data` took the place of `test`.
    pub(crate) async fn judge(&self, (group, test): (&Group, &Test), data: TestData) -> TestResult {
        self.0.judge_with(&test.name, &test.setup, Ok(data), group.worth(test), false).await
    }

    /// The CPU time of the first pass; `None` if that is over `most`, which is without the language's allowance.
    pub(crate) async fn time(&self, test: &Test, most: Duration) -> Result<Option<Duration>, JudgeError> {
        let mut limits = self.0.limits;
        limits.time = most;
        let mut action = self.0.first_pass(self.built(), test, limits).await?;
        // With the limit past the cut-off, no run is a near miss, so each is made once and cached.
        action.main.limits.cpu = self.0.engine.allowed(&self.built().language, limits).time;
        action.purpose = Purpose::Timed { limit: 2 * action.main.limits.cpu };
        let report = self.0.engine.run(&action).await?.main.report;
        Ok((report.ending == Ending::Exited(0)).then_some(report.cpu))
    }

    /// Whether the compiler made the very same program of both.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let files = |contestant: &Self| self.0.engine.untimed(contestant.built(), &[]).main.inputs;
        files(self) == files(other)
    }

    pub(crate) fn built(&self) -> &Built {
        match &self.0.entry {
            Entry::Program(built) => built,
            Entry::Answers(_) => unreachable!("a contestant computes its answers"),
        }
    }
}

impl Trial<'_> {
    /// The run that starts `test`, under other limits.
    pub(super) async fn first_pass(&self, built: &Built, test: &Test, limits: Limits) -> Result<Action, JudgeError> {
        let data = self.engine.test_data(self.problem, test).await?;
        let mut action = self.engine.timed(built, limits, &test.setup.args);
        lay_over(&mut action.main.inputs, &self.engine.files_for(&test.setup).await?);
        let Some(interactor) = &self.interactor else { return Ok(feed(self.problem, action, &data.input)) };
        let process = interactor.call(self.engine, &test.setup, &data, &[], None).main;
        action.interactor = Some(Interactor { process, content_with: interactor.content_with() });
        Ok(action)
    }
}
