//! Makes a problem's tests from its generators and its reference solution.

use std::path::Path;
use std::sync::Arc;

use futures::{StreamExt, stream};
use judge_exec::{Action, Blob, Outcome, Reuse};
use judge_problem::{Group, Manifest, ManifestEntry, Origin, Problem, Program, Test};
use serde::Serialize;
use tokio::sync::OnceCell;

use super::finding::distinct;
use super::{Finding, SEED, testdata};
use crate::build::{Built, Recipe, language_of, why_it_failed};
use crate::judging::{TestData, feed, printed};
use crate::memo::blocking;
use crate::text::both_ends;
use crate::{Engine, Event, JudgeError, Level, Submission};

/// Serialised, this is one problem in the JSON of `judge generate`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Generation {
    pub problem: String,
    pub ok: bool,
    pub tests: usize,
    /// Whether the files on disk were replaced.
    pub written: bool,
    /// Errors; and after writing, a note for each file that changed.
    pub findings: Vec<Finding>,
}

struct Maker<'a> {
    engine: &'a Engine,
    problem: &'a Problem,
    /// Run the generators and the reference again, even if the cache has their output.
    fresh: bool,
    reference: OnceCell<Result<Arc<Built>, JudgeError>>,
}

/// Why a test could not be made.
enum Unmade {
    Problem(Finding),
    Judge(JudgeError),
}

impl From<JudgeError> for Unmade {
    fn from(error: JudgeError) -> Self {
        match &error {
            JudgeError::BrokenProgram { path, .. } => Self::Problem(Finding::of(&error, path)),
            _ => Self::Judge(error),
        }
    }
}

impl Engine {
    /// Makes every test, then replaces the old ones all at once. If any fails, the old ones stay.
    pub async fn generate(&self, problem: &Problem) -> Result<Generation, JudgeError> {
        self.regenerate(problem, false).await
    }

    /// Really runs the generators again, changes nothing, and reports each file that is missing, stale, edited or stray.
    pub async fn check_generated(&self, problem: &Problem) -> Result<Generation, JudgeError> {
        self.regenerate(problem, true).await
    }

    async fn regenerate(&self, problem: &Problem, check: bool) -> Result<Generation, JudgeError> {
        let tests = problem.tests().count();
        let mut generation =
            Generation { problem: problem.name.clone(), ok: true, tests, written: false, findings: Vec::new() };
        let Some(folder) = problem.testdata.clone() else {
            generation.findings.push(Finding::new(
                Level::Note,
                "ready_made",
                &problem.folder,
                "its tests are ready-made, so there is nothing to generate",
            ));
            return Ok(generation);
        };

        self.emit(Event::Planned(tests));
        let maker = Maker { engine: self, problem, fresh: check, reference: OnceCell::new() };
        let all = problem.groups.iter().flat_map(|group| group.tests.iter().map(move |test| (group, test)));
        let mut making = stream::iter(all).map(|(group, test)| maker.test(group, test)).buffered(4 * self.jobs());
        let (mut made, mut failures) = (Vec::new(), Vec::new());
        // A generator that loops would cost its whole limit for each of its tests.
        while failures.len() < 5
            && let Some(result) = making.next().await
        {
            self.emit(Event::Finished(1));
            match result {
                Ok(data) => made.push(data),
                Err(Unmade::Problem(finding)) => failures.push(finding),
                Err(Unmade::Judge(error)) => return Err(error),
            }
        }
        if !failures.is_empty() {
            return Ok(Generation { ok: false, findings: distinct(failures), ..generation });
        }

        let (mut manifest, mut files) = (Manifest::default(), Vec::new());
        for (test, TestData { input, answer }) in problem.tests().zip(made) {
            let entry = ManifestEntry::new(problem, test, input.digest().to_string(), answer.digest().to_string());
            manifest.tests.insert(test.name.to_string(), entry);
            files.extend([(format!("{}.in", test.name), input), (format!("{}.ans", test.name), answer)]);
        }
        files.push((Manifest::FILE.into(), self.store().put(manifest.to_json().as_bytes())?));
        let store = self.store().clone();
        let changes = blocking(move || {
            if check { testdata::differences(&folder, &files) } else { testdata::replace(&store, &folder, &files) }
        });
        let changes = changes.await?;
        (generation.ok, generation.written) = (!check || changes.is_empty(), !check && !changes.is_empty());
        generation.findings =
            changes.iter().map(|change| if check { change.as_fault() } else { change.as_done() }).collect();
        Ok(generation)
    }

    /// What a generator prints, or why it failed.
    pub(crate) async fn run_generator(
        &self,
        generator: &Program,
        args: &[String],
        seed: u64,
        reuse: Option<Reuse>,
    ) -> Result<Result<Blob, String>, JudgeError> {
        let mut action = self.generation(generator, args, seed).await?;
        action.reuse = reuse.unwrap_or(action.reuse);
        Ok(self.run_to_success(&action).await?.map(|outcome| outcome.main.stdout))
    }

    pub(super) async fn generation(
        &self,
        generator: &Program,
        args: &[String],
        seed: u64,
    ) -> Result<Action, JudgeError> {
        let args: Vec<String> = args.iter().map(|arg| arg.replace("{seed}", &seed.to_string())).collect();
        let mut action = self.untimed(&*self.tool(generator).await?, &args);
        action.main.env.insert(SEED.into(), seed.to_string());
        Ok(action)
    }

    /// The reference runs under the limits of a tool, so that a busy machine can't change the tests.
    pub(super) fn answering(&self, problem: &Problem, reference: &Built, input: &Blob) -> Action {
        let mut action = feed(problem, self.untimed(reference, &[]), input);
        let limits = &mut action.main.limits;
        (limits.cpu, limits.memory) =
            (limits.cpu.max(self.scaled(3 * problem.limits.time)), limits.memory.max(problem.limits.memory));
        action
    }

    pub(super) async fn run_to_success(&self, action: &Action) -> Result<Result<Outcome, String>, JudgeError> {
        let outcome = self.run(action).await?;
        if outcome.main.succeeded() {
            return Ok(Ok(outcome));
        }
        self.runner.forget(action);
        let said = both_ends(&self.store().read(&outcome.main.stderr)?, 5);
        Ok(Err(format!("{}\n{said}", why_it_failed(&outcome.main, &action.main)).trim_end().into()))
    }
}

impl Maker<'_> {
    async fn test(&self, group: &Group, test: &Test) -> Result<TestData, Unmade> {
        self.engine.emit(Event::Doing(format!("making {} {}", self.problem.name, test.name)));
        let input = self.input(test).await?;
        if let Some(objection) = self.engine.objection(self.problem, group, &input).await? {
            let file = match &test.origin {
                Some(Origin::File(path)) => path.clone(),
                Some(Origin::Generator { name, .. }) => self.problem.generators[name].path.clone(),
                _ => self.problem.folder.join("problem.toml"),
            };
            return Err(fault("invalid_input", &file, test, &(objection + &how_to_see(&file, test))));
        }
        let answer = match &test.given_answer {
            Some(path) => self.engine.test_file(path, None).await?,
            None if self.problem.has_printed_answers() => self.answer(test, &input).await?,
            None => Blob::empty(),
        };
        Ok(TestData { input, answer })
    }

    async fn input(&self, test: &Test) -> Result<Blob, Unmade> {
        match &test.origin {
            Some(Origin::Generator { name, args, seed }) => {
                let generator = &self.problem.generators[name];
                let made = self.engine.run_generator(generator, args, *seed, self.fresh.then_some(Reuse::Own)).await?;
                made.map_err(|why| fault("generator_failed", &generator.path, test, &format!("the generator {why}")))
            }
            Some(Origin::Text(text)) => {
                let bytes = crate::judging::clean(text.as_bytes());
                Ok(self.engine.store().put(&bytes).map_err(JudgeError::from)?)
            }
            Some(Origin::File(path)) => Ok(self.engine.test_file(path, None).await?),
            _ => Ok(self.engine.test_file(&test.input, None).await?),
        }
    }

    async fn answer(&self, test: &Test, input: &Blob) -> Result<Blob, Unmade> {
        let (engine, problem) = (self.engine, self.problem);
        let Some(reference) = &problem.reference else {
            let why = "there is no solutions/reference.* to write the answers; add one, or give each test an `answer`";
            return Err(Unmade::Problem(Finding::error("no_reference", &problem.folder.join("solutions"), why)));
        };
        let built = self.reference.get_or_init(|| self.build(reference)).await.clone()?;
        let mut action = engine.answering(problem, &built, input);
        if self.fresh {
            action.reuse = Reuse::Own;
        }
        let failed =
            |why: &str| fault("reference_failed", &reference.path, test, &format!("the reference solution {why}"));
        let outcome = engine.run_to_success(&action).await?.map_err(|why| failed(&why))?;
        printed(problem, &outcome).cloned().ok_or_else(|| failed("left no output file"))
    }

    async fn build(&self, reference: &Program) -> Result<Arc<Built>, JudgeError> {
        let broken = |why| JudgeError::BrokenProgram { path: reference.path.clone(), why };
        let submission = Submission::of(reference)?;
        let language = language_of(self.engine.languages(), &submission).map_err(|error| broken(error.to_string()))?;
        let build = self.engine.build_for(self.problem, &language, &submission, Recipe::student()).await?;
        build.program.map(Arc::new).ok_or_else(|| broken(format!("it does not compile\n{}", build.message)))
    }
}

fn fault(code: &'static str, file: &Path, test: &Test, why: &str) -> Unmade {
    Unmade::Problem(Finding::error(code, file, format!("test {}: {why}", test.name)))
}

/// A rejected input is written nowhere, and the setter doesn't know its seed.
fn how_to_see(generator: &Path, test: &Test) -> String {
    let Some(Origin::Generator { args, seed, .. }) = &test.origin else { return String::new() };
    let mut words = vec![generator.display().to_string(), "--seed".into(), seed.to_string(), "--".into()];
    words.extend(args.iter().map(|arg| arg.replace("{seed}", &seed.to_string())));
    let command = shlex::try_join(words.iter().map(String::as_str));
    command.map(|command| format!("\nto see it: judge exec {command}")).unwrap_or_default()
}
