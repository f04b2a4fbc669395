//! The search itself, and the shrinking of what it finds.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use futures::stream::FuturesUnordered;
use futures::{StreamExt, TryStreamExt, stream};
use judge_core::build::Tools;
use judge_core::problem::TestData;
use judge_core::process::why_it_failed;
use judge_core::run::{TestRunner, output_of};
use judge_core::{Context, Event, JudgeError, PreparedProblem, Submission, cache};
use judge_exec::{Blob, Digest, Ending, Reuse};
use judge_problem::{Group, Problem, Program, Test, Verdict, seed_for};
use tokio::time::{Instant, timeout_at};

use super::commands::{self, Command, Schedule, Yield};
use super::counterexample::{Counterexample, Miss};
use super::edits::Shrinker;
use crate::programs::{generator_run, reference_run};
use crate::table::Table;
use crate::validate::Validators;

/// A generator may loop for ever on arguments that its author never gave it.
const PATIENCE_WITH_GUESSES: Duration = Duration::from_millis(100);
/// How long past its time a search goes on while it has had no valid input.
const PATIENCE_FOR_FIRST: Duration = Duration::from_secs(60);
/// Trying every edit of a larger input would take more memory than it is worth.
const MAX_SHRUNK: u64 = 8 << 20;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchOptions {
    /// How long to search, once everything is built. Shrinking may take as long again.
    pub time: Duration,
    /// The same seed gives each command the same series of inputs.
    pub seed: u32,
    /// Use only the commands of this group.
    pub group: Option<String>,
}

impl Default for SearchOptions {
    /// Ten seconds, with a fresh seed.
    fn default() -> Self {
        Self { time: Duration::from_secs(10), seed: RandomState::new().hash_one(()) as u32 >> 8, group: None }
    }
}

pub(crate) struct Searcher<'a> {
    cx: &'a Context,
    prepared: &'a PreparedProblem,
    problem: &'a Problem,
    options: &'a SearchOptions,
    generators: Tools,
    validators: Validators<'a>,
    reference: Option<TestRunner<'a>>,
    commands: Vec<Command<'a>>,
    seen: Mutex<HashSet<Digest>>,
}

pub(crate) struct Found {
    /// How many different valid inputs the programs were run on.
    pub(crate) tried: usize,
    /// For each program.
    pub(crate) found: Vec<Option<Counterexample>>,
}

/// Why an input can't be a test.
#[derive(Debug, thiserror::Error)]
enum Unfit {
    #[error("{0}")]
    Invalid(String),
    #[error("the reference solution {0}")]
    ReferenceFailed(cache::ToolFailure),
    #[error("the reference solution left no output file")]
    NoOutput,
}

/// One run of a command.
struct Draw {
    command: usize,
    /// The name under which a test would get this seed.
    name: String,
}

impl<'a> Searcher<'a> {
    /// Builds the generators and the reference solution.
    pub(crate) async fn new(
        cx: &'a Context,
        prepared: &'a PreparedProblem,
        options: &'a SearchOptions,
    ) -> Result<Self, JudgeError> {
        prepared.checkers()?;
        let problem = prepared.model();
        let commands = commands::of(problem, options.group.as_deref())?;
        let reference = async {
            let Some(program) = correct_solution(problem) else {
                let why = format!("{} has no correct solution to write the answers", problem.name);
                return if problem.has_printed_answers() { Err(JudgeError::Usage(why)) } else { Ok(None) };
            };
            let broken = |said| JudgeError::BrokenProgram {
                path: program.path.clone(),
                why: format!("it does not compile\n{said}"),
            };
            TestRunner::build(cx, prepared, &Submission::of(program)?).await?.map(Some).map_err(broken)
        };
        let generators = Tools::default();
        let validators = Validators::new(cx, problem);
        let (reference, ..) = futures::try_join!(
            reference,
            futures::future::try_join_all(commands.iter().map(|command| generators.get(cx, command.generator))),
            async { validators.build().await.into_iter().next().map_or(Ok(()), |(_, error)| Err(error)) },
        )?;
        Ok(Self { cx, prepared, problem, options, generators, validators, reference, commands, seen: Mutex::default() })
    }

    pub(crate) async fn run(&self, programs: &[&TestRunner<'_>]) -> Result<Found, JudgeError> {
        let (tried, misses) = self.search(programs).await?;
        let each = (self.options.time / misses.iter().flatten().count().max(1) as u32).max(Duration::from_secs(1));
        let shrunk = stream::iter(programs.iter().zip(misses)).map(async |(program, miss)| {
            let Some((draw, miss)) = miss else { return Ok(None) };
            let command = &self.commands[draw.command];
            let smallest = self.shrink(program, command.place, miss.clone(), Instant::now() + each).await?;
            Counterexample::new(self.cx.store(), command, &draw.name, &miss, smallest).map(Some)
        });
        Ok(Found { tried, found: shrunk.buffered(self.cx.slots()).try_collect().await? })
    }

    async fn search(&self, programs: &[&TestRunner<'_>]) -> Result<(usize, Vec<Option<(Draw, Miss)>>), JudgeError> {
        let deadline = Instant::now() + self.options.time;
        let mut schedule = Schedule::new(&self.commands);
        let mut running = FuturesUnordered::new();
        let mut tried = 0;
        let mut found = Vec::from_iter(programs.iter().map(|_| None));
        let mut last_refusal = String::new();
        while found.iter().any(Option::is_none) && (tried == 0 || Instant::now() < deadline) {
            while running.len() < self.cx.slots()
                && let Some((command, turn)) = schedule.next()
            {
                let standing: Vec<_> =
                    programs.iter().copied().enumerate().filter(|(at, _)| found[*at].is_none()).collect();
                let name = format!("stress-{}-{turn}", self.options.seed);
                running.push(async move {
                    let start = Instant::now();
                    let outcome = self.attempt(&self.commands[command], &name, &standing).await;
                    (command, name, start.elapsed(), outcome)
                });
            }
            // However short the time, "nothing was found" is said only after something was tried.
            let end = if tried == 0 { deadline + PATIENCE_FOR_FIRST } else { deadline };
            let Ok(Some((command, name, took, outcome))) = timeout_at(end, running.next()).await else { break };
            let (made, misses) = outcome?;
            if let Yield::Refused(why) = &made
                && !self.commands[command].is_guess
            {
                last_refusal = format!("`{}` with a fresh seed: {why}", self.commands[command].line());
                if schedule.is_first_refusal(command) {
                    self.cx.emit(Event::Warning(last_refusal.clone()));
                }
            }
            schedule.record(command, took, &made);
            tried += usize::from(made == Yield::Tried);
            for (at, miss) in misses {
                found[at].get_or_insert((Draw { command, name: name.clone() }, miss));
            }
            self.cx.emit(Event::Doing(format!("{tried} inputs tried")));
        }
        if tried == 0 && !programs.is_empty() {
            let why = format!("its generators made no input that could be judged\n{last_refusal}");
            return Err(JudgeError::BrokenProgram { path: self.problem.folder.clone(), why: why.trim_end().into() });
        }
        Ok((tried, found))
    }

    async fn attempt(
        &self,
        command: &Command<'_>,
        name: &str,
        programs: &[(usize, &TestRunner<'_>)],
    ) -> Result<(Yield, Vec<(usize, Miss)>), JudgeError> {
        let words = command.words();
        let generator = self.generators.get(self.cx, command.generator).await?;
        let mut action = generator_run(self.cx, &generator, &words[1..], seed_for(name, &words));
        action.reuse = Reuse::Never;
        if command.is_guess {
            action.main.limits.cpu = self.cx.limits().scaled(PATIENCE_WITH_GUESSES + generator.language.extra_time);
        }
        let ran = cache::run(self.cx, &action).await?.main;
        if !ran.succeeded() {
            let why = format!("the generator {}", why_it_failed(&ran, &action.main));
            let hung = command.is_guess && matches!(ran.report.ending, Ending::Exceeded(_));
            return Ok((if hung { Yield::Hung } else { Yield::Refused(why) }, Vec::new()));
        }
        let seen = || self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let digest = ran.stdout.digest();
        if seen().contains(&digest) {
            return Ok((Yield::Repeat, Vec::new()));
        }
        let data = match self.answered(command.place, ran.stdout).await? {
            Ok(data) => data,
            Err(unfit) => return Ok((Yield::Refused(unfit.to_string()), Vec::new())),
        };
        // Only now, since what one group refuses another may take.
        if !seen().insert(digest) {
            return Ok((Yield::Repeat, Vec::new()));
        }
        let mut misses = Vec::new();
        for &(at, program) in programs {
            misses.extend(self.miss(program, command.place, &data).await.map(|miss| (at, miss)));
        }
        Ok((Yield::Tried, misses))
    }

    /// The input with its answer, or why it can't be a test of the group.
    async fn answered(
        &self,
        (group, test): (&Group, &Test),
        input: Blob,
    ) -> Result<Result<TestData, Unfit>, JudgeError> {
        if let Some(objection) = self.validators.objection(group, Some(test), &input).await? {
            return Ok(Err(Unfit::Invalid(objection)));
        }
        let data = TestData::new(input, Blob::empty(), self.prepared.test(test)?.files.clone());
        let answer = match self.reference.as_ref().and_then(TestRunner::program) {
            Some(reference) if self.problem.has_printed_answers() => {
                match cache::run_to_success(
                    self.cx,
                    &reference_run(self.cx, self.problem, reference, &test.setup, &data),
                )
                .await?
                {
                    Ok(outcome) => output_of(self.problem, &outcome).cloned().ok_or(Unfit::NoOutput),
                    Err(failure) => Err(Unfit::ReferenceFailed(failure)),
                }
            }
            _ => Ok(Blob::empty()),
        };
        Ok(answer.map(|answer| TestData { answer, ..data }))
    }

    /// A JE is a failure too: whoever is at fault, the input shows it. A PA is one if the reference earns more.
    async fn miss(&self, program: &TestRunner<'_>, (group, test): (&Group, &Test), data: &TestData) -> Option<Miss> {
        let result = program.run_on(group, test, data.clone()).await;
        let fails = match (result.verdict, &self.reference) {
            (Verdict::Accepted, _) => false,
            (Verdict::Partial, Some(reference)) => {
                result.share() < reference.run_on(group, test, data.clone()).await.share()
            }
            _ => true,
        };
        fails.then(|| Miss { data: data.clone(), result })
    }

    /// Keeps each edit after which the input is still valid and the program still fails in the same way.
    async fn shrink(
        &self,
        program: &TestRunner<'_>,
        place: (&Group, &Test),
        mut best: Miss,
        deadline: Instant,
    ) -> Result<Miss, JudgeError> {
        // With no validator, nothing tells a smaller input from a broken one.
        if self.problem.validators.is_empty() || best.data.input.size() > MAX_SHRUNK {
            return Ok(best);
        }
        let store = self.cx.store();
        let mut shrinker = Shrinker::new(Table::new(&store.read(&best.data.input)?));
        // A run that is merely near the limit would not fail on another day.
        let least_ms = if best.result.verdict == Verdict::TimeLimit { best.result.time_ms * 9 / 10 } else { 0 };
        while Instant::now() < deadline
            && let Some(candidate) = shrinker.next()
        {
            let input = store.put(&candidate)?;
            let attempt = async {
                let Ok(data) = self.answered(place, input).await? else { return Ok(None) };
                Ok::<_, JudgeError>(self.miss(program, place, &data).await)
            };
            let Ok(miss) = timeout_at(deadline, attempt).await else { break };
            let is_alike = |miss: &Miss| {
                let idle = miss.result.detail.as_ref().is_some_and(|detail| detail.idle);
                miss.result.verdict == best.result.verdict && (idle || miss.result.time_ms >= least_ms)
            };
            if let Some(miss) = miss?.filter(is_alike) {
                self.cx.emit(Event::Doing(format!("shrinking: {} bytes", candidate.len())));
                shrinker.keep(&candidate);
                best = miss;
            }
        }
        Ok(best)
    }
}

/// The reference, or else the first solution that is meant to be accepted.
pub(crate) fn correct_solution(problem: &Problem) -> Option<&Program> {
    let accepted = problem.solutions.iter().find(|solution| solution.expected.verdicts == [Verdict::Accepted]);
    problem.reference.as_ref().or(accepted.map(|solution| &solution.program))
}

pub(crate) fn refuse_output_only(problem: &Problem) -> Result<(), JudgeError> {
    let why = format!("{} is output-only: its inputs are fixed, and no program is judged on them", problem.name);
    if problem.takes_answers() { Err(JudgeError::Usage(why)) } else { Ok(()) }
}
