//! Makes a problem's tests from its generators and its reference solution.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use futures::{StreamExt, stream};
use judge_core::build::{Built, Tools};
use judge_core::problem::{ProblemSources, TestData, clean, given_answer, read_file, read_program_files};
use judge_core::run::answer_of;
use judge_core::{Context, Event, JudgeError, Submission, blocking, cache};
use judge_exec::{Blob, Ending, Reuse};
use judge_problem::{Group, Manifest, ManifestEntry, Origin, Problem, Program, Test};
use serde::Serialize;
use tokio::sync::OnceCell;

use crate::finding::distinct;
use crate::programs::{generator_run, reference_run};
use crate::validate::Validators;
use crate::{Finding, Level, hashed, in_place, testdata};

/// It stops here, since a generator that loops would cost its whole limit for each of its tests.
const MAX_FAILURES: usize = 5;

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
    cx: &'a Context,
    problem: &'a Problem,
    /// Run the generators and the reference again, even if the cache has their output.
    fresh: bool,
    generators: Tools,
    validators: Validators<'a>,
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

/// Makes every test, then replaces the old ones all at once. If any fails, the old ones stay.
pub async fn generate(cx: &Context, problem: &Problem) -> Result<Generation, JudgeError> {
    regenerate(cx, problem, false).await
}

/// Really runs the generators again, changes nothing, and reports each file that is missing, stale, edited or stray.
pub async fn check_generated(cx: &Context, problem: &Problem) -> Result<Generation, JudgeError> {
    regenerate(cx, problem, true).await
}

async fn regenerate(cx: &Context, problem: &Problem, check: bool) -> Result<Generation, JudgeError> {
    let is_generated = |test: &Test| problem.generates(test) || problem.hashes.is_some() || problem.generates_in_place;
    let generated = || problem.tests().filter(|test| is_generated(test));
    let tests = problem.tests().count();
    let mut generation =
        Generation { problem: problem.name.clone(), ok: true, tests, written: false, findings: Vec::new() };
    if problem.testdata.is_none() && problem.hashes.is_none() && !problem.generates_in_place {
        generation.findings.push(Finding::new(
            Level::Note,
            "ready_made",
            &problem.folder,
            "its tests are ready-made, so there is nothing to generate",
        ));
        return Ok(generation);
    }

    cx.emit(Event::Planned(generated().count()));
    let maker = Maker {
        cx,
        problem,
        fresh: check,
        generators: Tools::default(),
        validators: Validators::new(cx, problem),
        reference: OnceCell::new(),
    };
    let all = problem.groups.iter().flat_map(|group| group.tests.iter().map(move |test| (group, test)));
    let all = all.filter(|(_, test)| is_generated(test));
    let mut making = stream::iter(all).map(|(group, test)| maker.test(group, test)).buffered(4 * cx.slots());
    let mut made = Vec::new();
    let mut failures = Vec::new();
    while failures.len() < MAX_FAILURES
        && let Some(result) = making.next().await
    {
        cx.emit(Event::Finished(1));
        match result {
            Ok(data) => made.push(data),
            Err(Unmade::Problem(finding)) => failures.push(finding),
            Err(Unmade::Judge(error)) => return Err(error),
        }
    }
    if !failures.is_empty() {
        return Ok(Generation { ok: false, findings: distinct(failures), ..generation });
    }

    let store = cx.store().clone();
    if problem.generates_in_place {
        let mut files = BTreeMap::new();
        for (test, data) in generated().zip(made) {
            files.insert(test.input.clone(), data.input);
            files.extend(makes_answers(problem).then(|| (test.answer.clone(), data.answer)));
        }
        let package = problem.folder.clone();
        let findings = blocking(move || in_place::update(&store, &package, &Vec::from_iter(files), check)).await?;
        let has_changed = !findings.is_empty();
        return Ok(Generation { ok: !check || !has_changed, written: !check && has_changed, findings, ..generation });
    }
    let Some(folder) = problem.testdata.clone() else {
        generation.findings = hashed::settle(cx, problem, made, check).await?;
        generation.ok = generation.findings.iter().all(|finding| finding.level != Level::Error);
        generation.written = generation.ok && !generation.findings.is_empty();
        return Ok(generation);
    };

    let mut manifest = Manifest::default();
    let mut files = Vec::new();
    for (test, TestData { input, answer, .. }) in generated().zip(made) {
        let entry = ManifestEntry::new(problem, test, input.digest().to_string(), answer.digest().to_string());
        manifest.tests.insert(test.name.to_string(), entry);
        files.extend([(format!("{}.in", test.name), input), (format!("{}.ans", test.name), answer)]);
    }
    files.push((Manifest::FILE.into(), cx.store().put(manifest.to_json().as_bytes())?));
    let changes = blocking(move || {
        if check { testdata::differences(&folder, &files) } else { testdata::replace(&store, &folder, &files) }
    });
    let changes = changes.await?;
    generation.ok = !check || changes.is_empty();
    generation.written = !check && !changes.is_empty();
    generation.findings =
        changes.iter().map(|change| if check { change.as_fault() } else { change.as_done() }).collect();
    Ok(generation)
}

/// A package with no reference keeps the answers that it came with.
fn makes_answers(problem: &Problem) -> bool {
    problem.has_printed_answers() && (problem.reference.is_some() || !problem.generates_in_place)
}

impl Maker<'_> {
    async fn test(&self, group: &Group, test: &Test) -> Result<TestData, Unmade> {
        self.cx.emit(Event::Doing(format!("making {} {}", self.problem.name, test.name)));
        let given = given_answer(self.cx, test).await?;
        let needs_reference = given.is_none() && makes_answers(self.problem);
        // The reference is built meanwhile, since that often takes longer than all the rest. Its errors come later.
        let build_ahead = async {
            if let Some(reference) = self.problem.reference.as_ref().filter(|_| needs_reference) {
                let _ = self.built(reference).await;
            }
            Ok(())
        };
        let (input, ()) = futures::try_join!(self.valid_input(group, test), build_ahead)?;
        let answer = if needs_reference { self.answer(test, &input).await? } else { given.unwrap_or_else(Blob::empty) };
        Ok(TestData::new(input, answer, Vec::new()))
    }

    async fn valid_input(&self, group: &Group, test: &Test) -> Result<Blob, Unmade> {
        let input = self.input(test).await?;
        if let Some(objection) =
            self.validators.objection(group, self.problem.generates_in_place.then_some(test), &input).await?
        {
            let file = match &test.origin {
                Some(Origin::File(path)) => path.clone(),
                Some(Origin::Generator { name, .. }) => self.problem.generators[name].path.clone(),
                None if self.problem.generates_in_place => test.input.clone(),
                _ => self.problem.folder.join("problem.toml"),
            };
            // `judge exec` builds a generator as one of our own format.
            let advice = if self.problem.generates(test) { how_to_see(&file, test) } else { String::new() };
            return Err(fault("invalid_input", &file, test, &(objection + &advice)));
        }
        Ok(input)
    }

    async fn input(&self, test: &Test) -> Result<Blob, Unmade> {
        match &test.origin {
            Some(Origin::Generator { name, args, seed }) => {
                let generator = &self.problem.generators[name];
                let mut action = generator_run(self.cx, &*self.generators.get(self.cx, generator).await?, args, *seed);
                if self.fresh {
                    action.reuse = Reuse::Own;
                }
                let failed = |why| fault("generator_failed", &generator.path, test, &format!("the generator {why}"));
                Ok(cache::run_to_success(self.cx, &action).await?.map_err(failed)?.main.stdout)
            }
            Some(Origin::Text(text)) => {
                let bytes = clean(text.as_bytes());
                Ok(self.cx.store().put(&bytes).map_err(JudgeError::from)?)
            }
            Some(Origin::File(path)) => Ok(read_file(self.cx, path, self.problem.test_bytes).await?),
            _ => Ok(read_file(self.cx, &test.input, self.problem.test_bytes).await?),
        }
    }

    async fn answer(&self, test: &Test, input: &Blob) -> Result<Blob, Unmade> {
        let problem = self.problem;
        let Some(reference) = &problem.reference else {
            let why = "there is no solutions/reference.* to write the answers; add one, or give each test an `answer`";
            return Err(Unmade::Problem(Finding::error("no_reference", &problem.folder.join("solutions"), why)));
        };
        let built = self.built(reference).await?;
        let failed =
            |why: &str| fault("reference_failed", &reference.path, test, &format!("the reference solution {why}"));
        let built =
            built.for_test(self.cx.store(), input)?.map_err(|said| failed(&format!("does not compile\n{said}")))?;
        let data = TestData::new(input.clone(), Blob::empty(), read_program_files(self.cx, &test.setup.files).await?);
        let mut action = reference_run(self.cx, problem, built, &test.setup, &data);
        if self.fresh {
            action.reuse = Reuse::Own;
        }
        let outcome = match test.setup.exit_code {
            Some(code @ 1..) => {
                let outcome = cache::run(self.cx, &action).await?;
                let is_right = outcome.main.report.ending == Ending::Exited(code);
                is_right.then_some(outcome).ok_or_else(|| failed(&format!("did not exit with {code}")))?
            }
            _ => cache::run_to_success(self.cx, &action).await?.map_err(|why| failed(&why.to_string()))?,
        };
        answer_of(self.cx.store(), problem, &outcome)?.ok_or_else(|| failed("left no output file"))
    }

    async fn built(&self, reference: &Program) -> Result<Arc<Built>, JudgeError> {
        self.reference.get_or_init(|| self.build(reference)).await.clone()
    }

    async fn build(&self, reference: &Program) -> Result<Arc<Built>, JudgeError> {
        let submission = Submission::of(reference)?;
        match ProblemSources::read(self.problem)?.build(self.cx, self.problem, &submission).await {
            Err(JudgeError::UnknownLanguage(why)) => {
                Err(JudgeError::BrokenProgram { path: reference.path.clone(), why })
            }
            build => build?.or_broken(reference).map(Arc::new),
        }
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
