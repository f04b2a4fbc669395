//! One submission, ready to be run on any test. This is the one place that chooses how a test is run.

use judge_exec::{Action, Blob};
use judge_problem::{Group, Limits, Test, Verdict};
use tokio::sync::watch;

use super::case::{Case, Step};
use super::conditions::Conditions;
use super::output_only::Answers;
use super::wiring::give_input;
use super::{batch, interactive, output_only};
use crate::build::Built;
use crate::check::BuiltChecker;
use crate::problem::TestData;
use crate::{Context, JudgeError, PreparedProblem, Submission, TestResult, printable};

/// How a test is run. A new kind of problem is a variant here, and a file with its `pass`.
enum Mode<'a> {
    Batch(Built),
    Interactive(Built, &'a BuiltChecker),
    OutputOnly(Answers),
}

pub struct TestRunner<'a> {
    problem: &'a PreparedProblem,
    mode: Mode<'a>,
    pub(super) conditions: Conditions<'a>,
}

/// What the compiler said.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct CompileError(String);

impl<'a> TestRunner<'a> {
    /// Builds a program, to be run at the problem's limits.
    pub async fn build(
        cx: &'a Context,
        problem: &'a PreparedProblem,
        submission: &Submission,
    ) -> Result<Result<Self, CompileError>, JudgeError> {
        let limits = problem.limits(None)?;
        let build = problem.sources().build(cx, problem.model(), submission).await?;
        match build.program {
            Some(program) => Self::for_program(cx, problem, program, limits).map(Ok),
            None => Ok(Err(CompileError(build.message))),
        }
    }

    /// As if a program had printed `output` on `test`.
    pub fn for_output(
        cx: &'a Context,
        problem: &'a PreparedProblem,
        test: &Test,
        output: Blob,
    ) -> Result<Self, JudgeError> {
        let answers = Answers { by_test: [(test.name.clone(), output)].into(), notes: Vec::new() };
        Self::for_answers(cx, problem, answers, problem.model().limits)
    }

    pub(crate) fn for_program(
        cx: &'a Context,
        problem: &'a PreparedProblem,
        program: Built,
        limits: Limits,
    ) -> Result<Self, JudgeError> {
        let mode = match &problem.checkers()?.interactor {
            Some(interactor) => Mode::Interactive(program, interactor),
            None => Mode::Batch(program),
        };
        Self::new(cx, problem, mode, limits)
    }

    pub(crate) fn for_answers(
        cx: &'a Context,
        problem: &'a PreparedProblem,
        answers: Answers,
        limits: Limits,
    ) -> Result<Self, JudgeError> {
        Self::new(cx, problem, Mode::OutputOnly(answers), limits)
    }

    fn new(cx: &'a Context, problem: &'a PreparedProblem, mode: Mode<'a>, limits: Limits) -> Result<Self, JudgeError> {
        let checkers = problem.checkers()?;
        let missed_cache = watch::Sender::new(false);
        Ok(Self {
            problem,
            mode,
            conditions: Conditions { cx, problem: problem.model(), checkers, limits, missed_cache },
        })
    }

    /// Without the language's allowances.
    pub fn limits(&self) -> Limits {
        self.conditions.limits
    }

    /// `None` for a set of answers.
    pub fn program(&self) -> Option<&Built> {
        match &self.mode {
            Mode::Batch(program) | Mode::Interactive(program, _) => Some(program),
            Mode::OutputOnly(_) => None,
        }
    }

    /// A judge error becomes the test's verdict.
    pub async fn run(&self, group: &Group, test: &Test) -> TestResult {
        match self.problem.test(test) {
            Ok(data) => self.run_on(group, test, data.clone()).await,
            Err(error) => TestResult {
                message: printable(error.to_string()),
                ..TestResult::new(test.name.clone(), Verdict::JudgeError)
            },
        }
    }

    /// As if `data` took the place of the test's own.
    pub async fn run_on(&self, group: &Group, test: &Test, data: TestData) -> TestResult {
        self.judge(Case::new(test, data, group.worth(test))).await
    }

    /// What the program reads and prints on a test.
    pub(crate) async fn transcript(&self, group: &Group, test: &Test) -> Option<String> {
        let mut case = Case::new(test, self.problem.test(test).ok()?.clone(), group.worth(test));
        case.transcript = Some(String::new());
        self.judge(case).await.detail?.transcript
    }

    /// The run that starts `test`, under other limits; `None` for a set of answers.
    pub fn first_pass(&self, test: &Test, limits: Limits) -> Result<Option<Action>, JudgeError> {
        let Some(program) = self.program() else { return Ok(None) };
        let on = &self.conditions;
        let data = self.problem.test(test)?;
        let mut action = on.start(program, test, data, limits);
        give_input(on.cx, &mut action, on.problem, on.checkers.interactor.as_ref(), &test.setup, data);
        Ok(Some(action))
    }

    async fn judge(&self, mut case: Case<'_>) -> TestResult {
        if let Err(error) = self.passes(&mut case).await {
            case.end(Verdict::JudgeError, printable(error.to_string()));
        }
        let result = case.into_result();
        tracing::debug!(test = &*result.name, verdict = %result.verdict, ms = result.time_ms, "tested");
        result
    }

    async fn passes(&self, case: &mut Case<'_>) -> Result<(), JudgeError> {
        let passes = self.conditions.problem.passes;
        for pass in 1..=passes {
            if passes > 1 {
                case.result.detail_mut().pass = Some(pass);
                if let Some(transcript) = &mut case.transcript {
                    *transcript += &format!("pass {pass}\n");
                }
            }
            if self.pass(case).await? == Step::Done {
                if case.result.verdict == Verdict::Accepted {
                    case.result.detail_mut().pass = None;
                }
                return Ok(());
            }
        }
        case.result.detail_mut().pass = None;
        Err(JudgeError::BrokenChecker(format!("the checker asked for another pass, and `passes` is {passes}")))
    }

    async fn pass(&self, case: &mut Case<'_>) -> Result<Step, JudgeError> {
        let on = &self.conditions;
        match &self.mode {
            Mode::Batch(program) => batch::pass(on, program, case).await,
            Mode::Interactive(program, interactor) => interactive::pass(on, program, interactor, case).await,
            Mode::OutputOnly(answers) => output_only::pass(on, answers, case).await,
        }
    }
}
