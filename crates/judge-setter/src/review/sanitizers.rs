//! Correct solutions that misbehave under sanitizers.

use futures::future::join_all;
use judge_core::{Evaluation, JudgeError, Submission, TestResult, first_fault};
use judge_problem::{Solution, Verdict};

use super::subject::{Review, or_why};
use crate::Finding;

const MAX_TESTS: usize = 100;
/// Of ordinary CPU time; under sanitizers a program takes many times as long.
const BUDGET_MS: u64 = 400;

impl Review<'_> {
    /// Builds the solutions that are meant to be correct while they are still being judged. A failure is met again later.
    pub(crate) async fn build_with_sanitizers(&self) {
        let correct = self.problem.solutions.iter().filter(|solution| self.thorough && solution.must_pass());
        let submissions: Vec<_> = correct.filter_map(|solution| Submission::of(&solution.program).ok()).collect();
        join_all(submissions.iter().map(|submission| first_fault(self.cx, self.prepared, submission, &[]))).await;
    }

    pub(super) async fn sanitizers(&self, judged: &[(&Solution, Evaluation)]) -> Vec<Finding> {
        let correct = judged.iter().filter(|(_, evaluation)| self.thorough && evaluation.verdict == Verdict::Accepted);
        let checks = correct.map(async |(solution, evaluation)| {
            or_why(self.sanitize(solution, evaluation).await, &solution.program.path)
        });
        join_all(checks).await.concat()
    }

    async fn sanitize(&self, solution: &Solution, evaluation: &Evaluation) -> Result<Option<Finding>, JudgeError> {
        let language = evaluation.language.as_ref().and_then(|id| self.cx.languages().named(id).ok());
        if !language.is_some_and(|language| language.has_sanitizers()) {
            return Ok(None);
        }
        let submission = Submission::of(&solution.program)?;
        let tests: Vec<&str> = self.sample(evaluation).into_iter().map(|test| &*test.name).collect();
        let Some((test, report)) = first_fault(self.cx, self.prepared, &submission, &tests).await? else {
            return Ok(None);
        };
        let file = match report.file {
            Some(file) if submission.files.len() > 1 => format!(" of {file}"),
            _ => String::new(),
        };
        let place = report.line.map(|line| format!(" at line {line}{file}")).unwrap_or_default();
        let message = format!("it passes by luck: on {test}, sanitizers find {}{place}", report.fault);
        Ok(Some(Finding::warning("sanitizer_fault", &solution.program.path, message)))
    }

    /// The largest input, whatever it costs; then in turn the largest and the smallest that the budget has room for.
    fn sample<'e>(&self, evaluation: &'e Evaluation) -> Vec<&'e TestResult> {
        let sizes: std::collections::HashMap<_, _> =
            self.cases.iter().map(|case| (&case.test.name, case.data.input.size())).collect();
        let mut tests: Vec<&TestResult> = evaluation.tests.iter().filter(|test| test.verdict.passed()).collect();
        tests.sort_by_key(|test| sizes.get(&test.name));
        let in_turn = tests.iter().rev().zip(&tests).flat_map(|(large, small)| [*large, *small]).take(tests.len());
        let mut left = BUDGET_MS;
        let affordable = in_turn
            .enumerate()
            .filter(|&(at, test)| at == 0 || left.checked_sub(test.time_ms).inspect(|&rest| left = rest).is_some());
        affordable.map(|(_, test)| test).take(MAX_TESTS).collect()
    }
}
