//! Measures a problem's tests by the planted faults that they catch.

mod faults;

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use futures::{StreamExt, TryStreamExt, stream};
use judge_core::build::{Built, language_of};
use judge_core::run::TestRunner;
use judge_core::text::{decode, first_lines};
use judge_core::{Context, Event, JudgeError, PreparedProblem, Submission, TestResult, prepare, printable};
use judge_exec::Digest;
use judge_problem::{Group, Problem, Program, Score, Test, Verdict};
use serde::Serialize;

pub use self::faults::FaultKind;
use self::faults::{Fault, faults};
use crate::search::{Searcher, correct_solution, refuse_output_only};
use crate::{Counterexample, SearchOptions};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MutateOptions {
    /// The name of a solution, in place of the reference.
    pub solution: Option<String>,
    /// The most mutants to make.
    pub most: usize,
    /// For inputs that kill the survivors. With no time, there is no search.
    pub search: SearchOptions,
}

impl Default for MutateOptions {
    fn default() -> Self {
        Self { solution: None, most: 100, search: SearchOptions::default() }
    }
}

/// Serialised, this is the JSON of `judge mutate`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mutation {
    pub problem: String,
    pub source: String,
    /// How many faults could have been planted.
    pub possible: usize,
    pub killed: usize,
    pub survived: usize,
    /// How many of the survivors a fresh input kills.
    pub killable: usize,
    /// How many different valid inputs the survivors were run on.
    pub tried: usize,
    pub seed: u32,
    /// By file and line.
    pub mutants: Vec<Mutant>,
}

/// Its text is safe to print.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mutant {
    pub file: String,
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    pub kind: FaultKind,
    /// The line, without and with the fault.
    pub before: String,
    pub after: String,
    pub status: Fate,
    /// A test that it fails.
    pub killed_by: Option<String>,
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    Killed,
    Survived,
    /// It compiles to the very same program as the solution.
    Equivalent,
    /// It does not compile.
    Invalid,
}

/// A test, and what the solution earns on it.
struct Baseline<'a> {
    place: (&'a Group, &'a Test),
    share: Score,
    time_ms: u64,
}

struct MutantRunner<'a> {
    cx: &'a Context,
    problem: &'a PreparedProblem,
    submission: &'a Submission,
    original: TestRunner<'a>,
    baselines: Vec<Baseline<'a>>,
    /// How many mutants each test has killed.
    kills: Mutex<HashMap<usize, usize>>,
}

pub async fn mutate(cx: &Context, problem: &Problem, options: &MutateOptions) -> Result<Mutation, JudgeError> {
    refuse_output_only(problem)?;
    let program = chosen(problem, options.solution.as_deref())?;
    let submission = Submission::of(program)?;
    let prepared = prepare(cx, problem.clone()).await?;
    let runner = MutantRunner::new(cx, &prepared, program, &submission).await?;
    let language = language_of(cx.languages(), &submission)?;
    let code = submission.files.iter().enumerate();
    let code = code.filter(|(_, file)| language.is_source(&file.name) || language.is_header(&file.name));
    let all =
        code.flat_map(|(at, file)| faults(&file.name, &decode(&file.bytes)).into_iter().map(move |fault| (at, fault)));
    let all: Vec<(usize, Fault)> = all.collect();
    let possible = all.len();
    let planted = sample(all, options.most);

    cx.emit(Event::Planned(planted.len()));
    let judged = stream::iter(&planted).map(|(file, fault)| runner.run(*file, fault));
    let (mut mutants, built): (Vec<Mutant>, Vec<_>) = judged.buffered(2 * cx.slots()).try_collect().await?;

    let survivors: Vec<&TestRunner> = built.iter().flatten().collect();
    let mut tried = 0;
    if !survivors.is_empty() && !problem.generators.is_empty() && !options.search.time.is_zero() {
        let outcome = Searcher::new(cx, &prepared, &options.search).await?.run(&survivors).await?;
        let standing = mutants.iter_mut().filter(|mutant| mutant.status == Fate::Survived);
        standing.zip(outcome.found).for_each(|(mutant, found)| mutant.counterexample = found);
        tried = outcome.tried;
    }
    Ok(Mutation {
        problem: problem.name.clone(),
        source: printable(&submission.name),
        possible,
        killed: mutants.iter().filter(|mutant| mutant.status == Fate::Killed).count(),
        survived: survivors.len(),
        killable: mutants.iter().filter(|mutant| mutant.counterexample.is_some()).count(),
        tried,
        seed: options.search.seed,
        mutants,
    })
}

fn chosen<'a>(problem: &'a Problem, name: Option<&str>) -> Result<&'a Program, JudgeError> {
    let Some(name) = name else {
        let missing = || JudgeError::Usage(format!("{} has no correct solution to plant faults in", problem.name));
        return correct_solution(problem).ok_or_else(missing);
    };
    let programs = || problem.solutions.iter().map(|solution| &solution.program);
    programs().find(|program| program.path.ends_with(name)).ok_or_else(|| {
        let names = programs().map(Program::name).collect::<Vec<_>>().join(", ");
        JudgeError::Usage(format!("{} has no solution `{name}`; there are: {names}", problem.name))
    })
}

/// The same ones each time, so that a second run builds nothing; and each kind of fault in turn.
fn sample(all: Vec<(usize, Fault)>, most: usize) -> Vec<(usize, Fault)> {
    let mut shuffled: Vec<_> = all.into_iter().enumerate().collect();
    shuffled.sort_by_cached_key(|(at, _)| Digest::of_value(at));
    let mut turns = std::collections::BTreeMap::new();
    let in_turn = shuffled
        .into_iter()
        .map(|(at, planted)| (*turns.entry(planted.1.kind).and_modify(|turn| *turn += 1).or_insert(0), at, planted));
    let mut in_turn: Vec<_> = in_turn.collect();
    in_turn.sort_by_key(|(turn, ..)| *turn);
    in_turn.truncate(most);
    in_turn.sort_by_key(|(_, at, _)| *at);
    in_turn.into_iter().map(|(.., planted)| planted).collect()
}

impl<'a> MutantRunner<'a> {
    async fn new(
        cx: &'a Context,
        problem: &'a PreparedProblem,
        program: &Program,
        submission: &'a Submission,
    ) -> Result<Self, JudgeError> {
        let unfit = |why| {
            JudgeError::Usage(format!(
                "{}: faults are planted in a correct solution, and {why}",
                program.path.display()
            ))
        };
        let original = TestRunner::build(cx, problem, submission).await?;
        let original = original.map_err(|said| unfit(format!("this one does not compile\n{said}")))?;
        let places = problem.model().groups.iter().flat_map(|group| group.tests.iter().map(move |test| (group, test)));
        let baselines = stream::iter(places.filter(|(_, test)| !test.slow)).map(async |place| {
            let result = original.run_on(place.0, place.1, problem.test(place.1)?.clone()).await;
            match result.verdict {
                Verdict::JudgeError => Err(unjudged(problem, &result)),
                verdict if verdict.passed() => Ok(Baseline { place, share: result.share(), time_ms: result.time_ms }),
                verdict => Err(unfit(format!("this one gets {verdict} on {}", result.name))),
            }
        });
        let baselines = baselines.buffered(2 * cx.slots()).try_collect().await?;
        Ok(Self { cx, problem, submission, original, baselines, kills: Mutex::default() })
    }

    /// With the program, if it survives.
    async fn run(&self, file: usize, fault: &Fault) -> Result<(Mutant, Option<TestRunner<'a>>), JudgeError> {
        let mut submission = self.submission.clone();
        let text = decode(&submission.files[file].bytes);
        let planted = fault.planted_in(&text);
        let start = &text[..fault.places[0].start];
        let line = start.matches('\n').count();
        let shown = |text: &str| first_lines(text.lines().nth(line).unwrap_or_default().trim().as_bytes(), 1);
        let mut mutant = Mutant {
            file: printable(&submission.files[file].name),
            line: line + 1,
            column: start.chars().rev().take_while(|&c| c != '\n').count() + 1,
            kind: fault.kind,
            before: shown(&text),
            after: shown(&planted),
            status: Fate::Survived,
            killed_by: None,
            counterexample: None,
        };
        submission.files[file].bytes = planted.into_bytes();
        let built = TestRunner::build(self.cx, self.problem, &submission).await?.ok();
        match &built {
            None => mutant.status = Fate::Invalid,
            Some(built) if built.program().map(Built::digest) == self.original.program().map(Built::digest) => {
                mutant.status = Fate::Equivalent
            }
            Some(built) => mutant.killed_by = self.killer(built).await?,
        }
        if mutant.killed_by.is_some() {
            mutant.status = Fate::Killed;
        }
        self.cx.emit(Event::Finished(1));
        let survivor = if mutant.status == Fate::Survived { built } else { None };
        Ok((mutant, survivor))
    }

    /// Tries the tests that have killed most first, and among equals the quickest.
    async fn killer(&self, mutant: &TestRunner<'_>) -> Result<Option<String>, JudgeError> {
        let kills = || self.kills.lock().unwrap_or_else(PoisonError::into_inner);
        let mut order: Vec<_> = self.baselines.iter().enumerate().collect();
        order.sort_by_cached_key(|(at, baseline)| (std::cmp::Reverse(kills().get(at).copied()), baseline.time_ms));
        for (at, baseline) in order {
            let result = mutant.run(baseline.place.0, baseline.place.1).await;
            if result.verdict == Verdict::JudgeError {
                return Err(unjudged(self.problem, &result));
            }
            if !result.verdict.passed() || result.share() < baseline.share {
                *kills().entry(at).or_default() += 1;
                return Ok(Some(printable(&*result.name)));
            }
        }
        Ok(None)
    }
}

fn unjudged(problem: &PreparedProblem, result: &TestResult) -> JudgeError {
    JudgeError::BrokenProgram {
        path: problem.model().folder.clone(),
        why: format!("JE on {}: {}", result.name, result.message),
    }
}
