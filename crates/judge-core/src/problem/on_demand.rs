//! Tests that a package describes and does not hold. They are made into the cache alone.

use std::sync::Arc;

use judge_exec::{Action, Blob, Ending, Outcome};
use judge_problem::{Origin, Problem, Program, Protocol, Test, Verdict};
use tokio::sync::OnceCell;

use super::files::{TestData, read_file};
use super::sources::ProblemSources;
use crate::build::{Built, Tools};
use crate::check::BuiltChecker;
use crate::process::why_it_failed;
use crate::run::{give_input, output_of};
use crate::text::both_ends;
use crate::{Context, JudgeError, Submission, cache};

pub(crate) fn can_make_input(problem: &Problem, test: &Test) -> bool {
    problem.testdata.is_none() && test.origin.is_some()
}

pub(crate) fn can_make_answer(problem: &Problem) -> bool {
    // A testlib interactor's answer is what it writes down of its talk with the reference.
    let recorded = problem.interactor.as_ref().is_some_and(|interactor| interactor.protocol == Protocol::Testlib);
    problem.testdata.is_none() && problem.reference.is_some() && (problem.has_printed_answers() || recorded)
}

pub(crate) struct Maker<'a> {
    cx: &'a Context,
    problem: &'a Problem,
    sources: &'a ProblemSources,
    tools: &'a Tools,
    /// The solution that writes the answers.
    author: OnceCell<Result<(&'a Program, Arc<Built>), JudgeError>>,
}

impl<'a> Maker<'a> {
    pub(crate) fn new(cx: &'a Context, problem: &'a Problem, sources: &'a ProblemSources, tools: &'a Tools) -> Self {
        Self { cx, problem, sources, tools, author: OnceCell::new() }
    }

    pub(crate) async fn input(&self, test: &Test) -> Result<Blob, JudgeError> {
        let cx = self.cx;
        let (name, args, file) = match &test.origin {
            Some(Origin::Generator { name, args, .. }) => (name, args, None),
            Some(Origin::GeneratorFile { name, args, file }) => (name, args, Some(file)),
            _ => return read_file(cx, &test.input, self.problem.test_bytes).await,
        };
        let generator = &self.problem.generators[name];
        let mut action = self.tools.get(cx, generator).await?.untimed(cx, args);
        if file.is_some() {
            action.main.collect.push(".".into());
        }
        let run = cache::obtain(cx, &action).await?;
        let ran = &run.main;
        let how = match file.map_or(Some(&ran.stdout), |file| ran.file(file)).cloned() {
            Some(input) if ran.succeeded() => return run.settle(Ok(input)),
            None if ran.succeeded() => "did not write it".into(),
            _ => why_it_failed(ran, &action.main),
        };
        let why = format!("test {}: the generator {how}\n{}", test.name, both_ends(&cx.store().read(&ran.stderr)?, 5));
        run.settle(Err(JudgeError::BrokenProgram { path: generator.path.clone(), why: why.trim_end().into() }))
    }

    pub(crate) async fn answer(&self, test: &Test, input: &Blob) -> Result<Blob, JudgeError> {
        let cx = self.cx;
        let (author, built) = self.author.get_or_init(|| Box::pin(self.choose_author())).await.clone()?;
        let interactor = BuiltChecker::interactor(cx, self.problem, self.tools).await?;
        let mut action = built.untimed(cx, &[]);
        action.main.limits.cpu = action.main.limits.cpu.max(cx.limits().scaled(3 * self.problem.limits.time));
        let data = TestData { input: input.clone(), answer: Blob::empty(), files: Vec::new() };
        give_input(cx, &mut action, self.problem, interactor.as_ref(), &test.setup, &data);

        let run = cache::obtain(cx, &action).await?;
        let answer = match self.answer_in(&action, &run) {
            Some(answer) => Ok(answer),
            None => {
                let why = format!("test {}: it gave no answer, and {}", test.name, self.why_no_answer(&action, &run)?);
                Err(JudgeError::BrokenProgram { path: author.path.clone(), why: why.trim_end().into() })
            }
        };
        run.settle(answer)
    }

    /// The solution that wrote the answers, if it was not the reference.
    pub(crate) fn stand_in(&self) -> Option<&'a Program> {
        let (author, _) = self.author.get()?.as_ref().ok()?;
        (author.path != self.problem.reference.as_ref()?.path).then_some(*author)
    }

    fn answer_in(&self, action: &Action, outcome: &Outcome) -> Option<Blob> {
        if !outcome.main.succeeded() || interactor_objected(action, outcome) {
            return None;
        }
        match &outcome.interactor {
            Some(interactor) => Some(BuiltChecker::output_for_checker(interactor)),
            None => output_of(self.problem, outcome).cloned(),
        }
    }

    fn why_no_answer(&self, action: &Action, outcome: &Outcome) -> Result<String, JudgeError> {
        Ok(match (&outcome.interactor, &action.interactor) {
            (Some(ran), Some(called)) if interactor_objected(action, outcome) => {
                let said = both_ends(&self.cx.store().read(&ran.stderr)?, 5);
                format!("the interactor {}\n{said}", why_it_failed(ran, &called.process))
            }
            _ => why_it_failed(&outcome.main, &action.main),
        })
    }

    /// The reference or, if that does not build here, the first accepted solution that does.
    async fn choose_author(&self) -> Result<(&'a Program, Arc<Built>), JudgeError> {
        let mut candidates = Vec::from_iter(&self.problem.reference);
        for solution in &self.problem.solutions {
            if solution.expected.verdicts == [Verdict::Accepted] {
                candidates.push(&solution.program);
            }
        }
        let mut first_failure = None;
        for program in candidates {
            match self.build(program).await {
                Ok(built) => return Ok((program, Arc::new(built))),
                Err(error) if error.is_missing_language() || matches!(error, JudgeError::BrokenProgram { .. }) => {
                    first_failure.get_or_insert(error);
                }
                // Any other failure may be temporary, and must not decide whose answers count.
                Err(error) => return Err(error),
            }
        }
        Err(first_failure.expect("answers are made only where there is a reference"))
    }

    async fn build(&self, solution: &Program) -> Result<Built, JudgeError> {
        self.sources.build(self.cx, self.problem, &Submission::of(solution)?).await?.or_broken(solution)
    }
}

fn interactor_objected(action: &Action, outcome: &Outcome) -> bool {
    let (Some(ran), Some(called)) = (&outcome.interactor, &action.interactor) else { return false };
    let accepted = matches!(ran.report.ending, Ending::Exited(code) if called.content_with.contains(&code));
    !accepted && !outcome.main_failed_first
}
