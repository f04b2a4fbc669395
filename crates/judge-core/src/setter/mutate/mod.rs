//! Measures a problem's tests by the planted faults that they catch.

mod faults;

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use futures::{StreamExt, TryStreamExt, stream};
use judge_exec::Digest;
use judge_problem::{Group, Problem, Program, Score, Test, Verdict};
use serde::Serialize;

pub use self::faults::FaultKind;
use self::faults::{Fault, faults};
use super::hunt::{Hunt, correct_solution, refuse_output_only};
use super::{Counterexample, SearchOptions};
use crate::judging::Contestant;
use crate::text::{decode, first_lines};
use crate::{Engine, Event, JudgeError, Submission, TestResult, printable};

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
struct Hurdle<'a> {
    place: (&'a Group, &'a Test),
    share: Score,
    time_ms: u64,
}

struct Course<'a> {
    engine: &'a Engine,
    problem: &'a Problem,
    submission: &'a Submission,
    original: Contestant<'a>,
    hurdles: Vec<Hurdle<'a>>,
    /// How many mutants each hurdle has stopped.
    kills: Mutex<HashMap<usize, usize>>,
}

impl Engine {
    pub async fn mutate(&self, problem: &Problem, options: &MutateOptions) -> Result<Mutation, JudgeError> {
        refuse_output_only(problem)?;
        let program = chosen(problem, options.solution.as_deref())?;
        let submission = Submission::of(program)?;
        let course = Course::new(self, problem, program, &submission).await?;
        let language = &course.original.built().language;
        let code = submission.files.iter().enumerate();
        let code = code.filter(|(_, file)| language.is_source(&file.name) || language.is_header(&file.name));
        let all = code
            .flat_map(|(at, file)| faults(&file.name, &decode(&file.bytes)).into_iter().map(move |fault| (at, fault)));
        let all: Vec<(usize, Fault)> = all.collect();
        let (possible, planted) = (all.len(), sample(all, options.most));

        self.emit(Event::Planned(planted.len()));
        let judged = stream::iter(&planted).map(|(file, fault)| course.run(*file, fault));
        let (mut mutants, built): (Vec<Mutant>, Vec<_>) = judged.buffered(2 * self.jobs()).try_collect().await?;

        let (survivors, mut tried): (Vec<&Contestant>, _) = (built.iter().flatten().collect(), 0);
        if !survivors.is_empty() && !problem.generators.is_empty() && !options.search.time.is_zero() {
            let catch = Hunt::new(self, problem, &options.search).await?.run(&survivors).await?;
            let standing = mutants.iter_mut().filter(|mutant| mutant.status == Fate::Survived);
            standing.zip(catch.found).for_each(|(mutant, found)| mutant.counterexample = found);
            tried = catch.tried;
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

impl<'a> Course<'a> {
    async fn new(
        engine: &'a Engine,
        problem: &'a Problem,
        program: &Program,
        submission: &'a Submission,
    ) -> Result<Self, JudgeError> {
        let unfit = |why| {
            JudgeError::Usage(format!(
                "{}: faults are planted in a correct solution, and {why}",
                program.path.display()
            ))
        };
        let original = engine.contestant(problem, submission).await?;
        let original = original.map_err(|said| unfit(format!("this one does not compile\n{said}")))?;
        let places = problem.groups.iter().flat_map(|group| group.tests.iter().map(move |test| (group, test)));
        let hurdles = stream::iter(places.filter(|(_, test)| !test.slow)).map(async |place| {
            let result = original.judge(place, engine.test_data(problem, place.1).await?).await;
            match result.verdict {
                Verdict::JudgeError => Err(unjudged(problem, &result)),
                verdict if verdict.passed() => Ok(Hurdle { place, share: result.share(), time_ms: result.time_ms }),
                verdict => Err(unfit(format!("this one gets {verdict} on {}", result.name))),
            }
        });
        let hurdles = hurdles.buffered(2 * engine.jobs()).try_collect().await?;
        Ok(Self { engine, problem, submission, original, hurdles, kills: Mutex::default() })
    }

    /// With the program, if it survives.
    async fn run(&self, file: usize, fault: &Fault) -> Result<(Mutant, Option<Contestant<'a>>), JudgeError> {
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
        let built = self.engine.contestant(self.problem, &submission).await?.ok();
        match &built {
            None => mutant.status = Fate::Invalid,
            Some(built) if built.is_same_as(&self.original) => mutant.status = Fate::Equivalent,
            Some(built) => mutant.killed_by = self.killer(built).await?,
        }
        if mutant.killed_by.is_some() {
            mutant.status = Fate::Killed;
        }
        self.engine.emit(Event::Finished(1));
        let survivor = built.filter(|_| mutant.status == Fate::Survived);
        Ok((mutant, survivor))
    }

    /// Tries the tests that have killed most first, and among equals the quickest.
    async fn killer(&self, mutant: &Contestant<'_>) -> Result<Option<String>, JudgeError> {
        let kills = || self.kills.lock().unwrap_or_else(PoisonError::into_inner);
        let mut order: Vec<_> = self.hurdles.iter().enumerate().collect();
        order.sort_by_cached_key(|(at, hurdle)| (std::cmp::Reverse(kills().get(at).copied()), hurdle.time_ms));
        for (at, hurdle) in order {
            let result = mutant.judge(hurdle.place, self.engine.test_data(self.problem, hurdle.place.1).await?).await;
            if result.verdict == Verdict::JudgeError {
                return Err(unjudged(self.problem, &result));
            }
            if !result.verdict.passed() || result.share() < hurdle.share {
                *kills().entry(at).or_default() += 1;
                return Ok(Some(printable(&*result.name)));
            }
        }
        Ok(None)
    }
}

fn unjudged(problem: &Problem, result: &TestResult) -> JudgeError {
    JudgeError::BrokenProgram {
        path: problem.folder.clone(),
        why: format!("JE on {}: {}", result.name, result.message),
    }
}
