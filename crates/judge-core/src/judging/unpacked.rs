//! Tests that a package describes and does not hold. They are made on first use, into the cache alone.

use std::path::Path;
use std::sync::Arc;

use judge_exec::{Blob, Ending, Interactor, Ran};
use judge_problem::{Origin, Problem, Program, Protocol, Test, Verdict};

use super::checker::Arbiter;
use super::{TestData, feed, printed};
use crate::build::{Built, Recipe, language_of, why_it_failed};
use crate::text::both_ends;
use crate::{Engine, Event, JudgeError, Submission};

/// Whether the test's input and answer can each be made, if they are not there.
pub(super) fn can_make(problem: &Problem, test: &Test) -> [bool; 2] {
    let in_place = problem.testdata.is_none();
    // A testlib interactor's answer is what it writes down of its talk with the reference.
    let recorded = problem.interactor.as_ref().is_some_and(|interactor| interactor.protocol == Protocol::Testlib);
    let answerable = problem.reference.is_some() && (problem.has_printed_answers() || recorded);
    [in_place && test.origin.is_some(), in_place && answerable]
}

impl Engine {
    pub(super) async fn make_input(&self, problem: &Problem, test: &Test) -> Result<Blob, JudgeError> {
        let (name, args, file) = match &test.origin {
            Some(Origin::Generator { name, args, .. }) => (name, args, None),
            Some(Origin::GeneratorFile { name, args, file }) => (name, args, Some(file)),
            _ => return self.test_file(&test.input, None).await,
        };
        let generator = &problem.generators[name];
        let mut action = self.untimed(&*self.tool(generator).await?, args);
        action.main.collect.extend(file.map(|_| ".".into()));
        let ran = self.run(&action).await?.main;
        let how = match file.map_or(Some(&ran.stdout), |file| ran.file(file)) {
            Some(input) if ran.succeeded() => return Ok(input.clone()),
            None if ran.succeeded() => "did not write it".into(),
            _ => why_it_failed(&ran, &action.main),
        };
        self.runner.forget(&action);
        let why =
            format!("test {}: the generator {how}\n{}", test.name, both_ends(&self.store().read(&ran.stderr)?, 5));
        Err(JudgeError::BrokenProgram { path: generator.path.clone(), why: why.trim_end().into() })
    }

    pub(super) async fn make_answer(&self, problem: &Problem, test: &Test, input: &Blob) -> Result<Blob, JudgeError> {
        let Some(reference) = &problem.reference else { return self.test_file(&test.answer, None).await };
        let (author, built) = self.author(problem, reference).await?;
        if author.path != reference.path {
            self.emit(Event::Warning(format!("{}: {}", reference.path.display(), standing_in(author))));
        }
        let mut action = self.untimed(&built, &[]);
        action.main.limits.cpu = action.main.limits.cpu.max(self.scaled(3 * problem.limits.time));
        if let Some(interactor) = Arbiter::build(self, problem.interactor.as_ref(), "interactor").await? {
            let data = TestData { input: input.clone(), answer: Blob::empty() };
            let process = interactor.call(self, &test.setup, &data, &[], None).main;
            action.interactor = Some(Interactor { process, content_with: interactor.content_with() });
        } else {
            action = feed(problem, action, input);
        }
        let outcome = self.run(&action).await?;
        let how = match (&outcome.interactor, &action.interactor) {
            (Some(theirs), Some(called)) if !outcome.main_failed_first && !is_content(theirs, called) => {
                let said = both_ends(&self.store().read(&theirs.stderr)?, 5);
                format!("the interactor {}\n{said}", why_it_failed(theirs, &called.process))
            }
            (Some(theirs), _) if outcome.main.succeeded() => return Ok(Arbiter::handed_on(theirs)),
            _ => match printed(problem, &outcome).filter(|_| outcome.main.succeeded()) {
                Some(answer) => return Ok(answer.clone()),
                None => why_it_failed(&outcome.main, &action.main),
            },
        };
        self.runner.forget(&action);
        let why = format!("test {}: it gave no answer, and {}", test.name, how.trim_end());
        Err(JudgeError::BrokenProgram { path: author.path.clone(), why })
    }

    /// The reference and what to say of it, if answers are missing and another solution writes them.
    pub(crate) async fn stand_in_warning<'a>(&self, problem: &'a Problem) -> Option<(&'a Path, String)> {
        let is_needed = problem.tests().any(|test| can_make(problem, test)[1] && !test.answer.is_file());
        let reference = problem.reference.as_ref().filter(|_| is_needed)?;
        let (author, _) = self.author(problem, reference).await.ok()?;
        (author.path != reference.path).then(|| (&*reference.path, standing_in(author)))
    }

    /// Who writes the answers: the reference or, if that does not build here, the first accepted solution that does.
    async fn author<'a>(
        &self,
        problem: &'a Problem,
        reference: &'a Program,
    ) -> Result<(&'a Program, Arc<Built>), JudgeError> {
        let accepted = problem.solutions.iter().filter(|solution| solution.expected.verdicts == [Verdict::Accepted]);
        let mut first_failure = None;
        for program in std::iter::once(reference).chain(accepted.map(|solution| &solution.program)) {
            match self.solution(problem, program).await {
                Ok(built) => return Ok((program, built)),
                // Any other failure may pass, and must not decide whose answers count.
                Err(error) if error.is_missing_language() || matches!(error, JudgeError::BrokenProgram { .. }) => {
                    first_failure.get_or_insert(error);
                }
                Err(error) => return Err(error),
            }
        }
        Err(first_failure.expect("the reference was tried"))
    }

    async fn solution(&self, problem: &Problem, program: &Program) -> Result<Arc<Built>, JudgeError> {
        let build = async {
            let submission = Submission::of(program)?;
            let language = language_of(self.languages(), &submission)?;
            let build = self.build_for(problem, &language, &submission, Recipe::student()).await?;
            build.program.map(Into::into).ok_or_else(|| JudgeError::BrokenProgram {
                path: program.path.clone(),
                why: format!("it does not compile\n{}", build.message),
            })
        };
        self.memos.tools.get(program.path.clone(), Box::pin(build)).await
    }
}

fn is_content(ran: &Ran, interactor: &Interactor) -> bool {
    matches!(ran.report.ending, Ending::Exited(code) if interactor.content_with.contains(&code))
}

fn standing_in(author: &Program) -> String {
    format!(
        "it does not build here, so the answers that the package lacks come from {}, which is tagged accepted",
        author.name()
    )
}
