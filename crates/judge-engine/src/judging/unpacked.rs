//! Tests that a package describes and does not hold. They are made on first use, into the cache alone.

use judge_exec::Blob;
use judge_problem::{Origin, Problem, Test};

use super::{feed, printed};
use crate::build::{Recipe, language_of, why_it_failed};
use crate::text::both_ends;
use crate::{Engine, JudgeError, Submission};

/// Whether the test's input and answer can each be made, if they are not there.
pub(super) fn can_make(problem: &Problem, test: &Test) -> [bool; 2] {
    let in_place = problem.testdata.is_none();
    [in_place && test.origin.is_some(), in_place && problem.reference.is_some() && problem.has_printed_answers()]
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
        let broken = |why| JudgeError::BrokenProgram { path: reference.path.clone(), why };
        let build = async {
            let submission = Submission::of(reference)?;
            let language = language_of(self.languages(), &submission)?;
            let build = self.build_for(problem, &language, &submission, Recipe::student()).await?;
            build.program.map(Into::into).ok_or_else(|| broken(format!("it does not compile\n{}", build.message)))
        };
        let built = self.memos.tools.get(reference.path.clone(), Box::pin(build)).await?;
        let mut action = feed(problem, self.untimed(&built, &[]), input);
        action.main.limits.cpu = action.main.limits.cpu.max(self.scaled(3 * problem.limits.time));
        let outcome = self.run(&action).await?;
        if let Some(answer) = printed(problem, &outcome).filter(|_| outcome.main.succeeded()) {
            return Ok(answer.clone());
        }
        self.runner.forget(&action);
        Err(broken(format!(
            "test {}: it gave no answer, and {}",
            test.name,
            why_it_failed(&outcome.main, &action.main)
        )))
    }
}
