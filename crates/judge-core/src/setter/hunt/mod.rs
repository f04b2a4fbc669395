//! Looks for inputs on which programs fail: runs the generators with fresh seeds, then shrinks what it finds.

mod commands;
mod counterexample;
mod edits;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use futures::stream::FuturesUnordered;
use futures::{StreamExt, TryStreamExt, stream};
use judge_exec::{Blob, Digest, Ending, Reuse};
use judge_problem::{Group, Kind, Problem, Program, Test, Verdict, seed_for};
use tokio::time::{Instant, timeout_at};

use self::commands::{Command, Schedule, Yield};
pub use self::counterexample::Counterexample;
use super::table::Table;
use crate::judging::{Contestant, TestData, printed};
use crate::{Engine, Event, JudgeError, Submission, TestResult};

/// A generator may loop for ever on arguments that its author never gave it.
const PATIENCE_WITH_GUESSES: Duration = Duration::from_millis(100);
/// How long past its time a search goes on while it has had no valid input.
const PATIENCE_FOR_FIRST: Duration = Duration::from_secs(60);
/// Trying every edit of a larger input would take more memory than it is worth.
const MOST_SHRUNK: u64 = 8 << 20;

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

pub(super) struct Hunt<'a> {
    engine: &'a Engine,
    problem: &'a Problem,
    options: &'a SearchOptions,
    reference: Option<Contestant<'a>>,
    commands: Vec<Command<'a>>,
    seen: Mutex<HashSet<Digest>>,
}

pub(super) struct Catch {
    /// How many different valid inputs the programs were run on.
    pub(super) tried: usize,
    /// For each program.
    pub(super) found: Vec<Option<Counterexample>>,
}

/// A program's failure on an input.
#[derive(Clone)]
struct Miss {
    data: TestData,
    result: TestResult,
}

/// One run of a command.
struct Draw {
    command: usize,
    /// The name under which a test would get this seed.
    name: String,
}

impl<'a> Hunt<'a> {
    /// Builds the generators and the reference solution.
    pub(super) async fn new(
        engine: &'a Engine,
        problem: &'a Problem,
        options: &'a SearchOptions,
    ) -> Result<Self, JudgeError> {
        engine.check_problem(problem).await?;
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
            engine.contestant(problem, &Submission::of(program)?).await?.map(Some).map_err(broken)
        };
        let tools = commands.iter().map(|command| command.generator);
        let tools = tools.chain(problem.validators.iter().map(|validator| &validator.program));
        let (reference, _) =
            futures::try_join!(reference, futures::future::try_join_all(tools.map(|tool| engine.tool(tool))))?;
        Ok(Self { engine, problem, options, reference, commands, seen: Mutex::default() })
    }

    pub(super) async fn run(&self, programs: &[&Contestant<'_>]) -> Result<Catch, JudgeError> {
        let (tried, misses) = self.search(programs).await?;
        let each = (self.options.time / misses.iter().flatten().count().max(1) as u32).max(Duration::from_secs(1));
        let shrunk = stream::iter(programs.iter().zip(misses)).map(async |(program, miss)| {
            let Some((draw, miss)) = miss else { return Ok(None) };
            let command = &self.commands[draw.command];
            let smallest = self.shrink(program, command.place, miss.clone(), Instant::now() + each).await?;
            Counterexample::new(self.engine, command, &draw.name, &miss, smallest).map(Some)
        });
        Ok(Catch { tried, found: shrunk.buffered(self.engine.jobs()).try_collect().await? })
    }

    async fn search(&self, programs: &[&Contestant<'_>]) -> Result<(usize, Vec<Option<(Draw, Miss)>>), JudgeError> {
        let deadline = Instant::now() + self.options.time;
        let (mut schedule, mut running) = (Schedule::new(&self.commands), FuturesUnordered::new());
        let (mut tried, mut found) = (0, Vec::from_iter(programs.iter().map(|_| None)));
        let mut last_refusal = String::new();
        while found.iter().any(Option::is_none) && (tried == 0 || Instant::now() < deadline) {
            while running.len() < self.engine.jobs()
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
                    self.engine.emit(Event::Warning(last_refusal.clone()));
                }
            }
            schedule.record(command, took, &made);
            tried += usize::from(made == Yield::Tried);
            for (at, miss) in misses {
                found[at].get_or_insert((Draw { command, name: name.clone() }, miss));
            }
            self.engine.emit(Event::Doing(format!("{tried} inputs tried")));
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
        programs: &[(usize, &Contestant<'_>)],
    ) -> Result<(Yield, Vec<(usize, Miss)>), JudgeError> {
        let words = command.words();
        let mut action = self.engine.generation(command.generator, &words[1..], seed_for(name, &words)).await?;
        action.reuse = Reuse::Never;
        if command.is_guess {
            let start_up = self.engine.tool(command.generator).await?.language.extra_time;
            action.main.limits.cpu = self.engine.scaled(PATIENCE_WITH_GUESSES + start_up);
        }
        let ran = self.engine.run(&action).await?.main;
        if !ran.succeeded() {
            let why = format!("the generator {}", crate::build::why_it_failed(&ran, &action.main));
            let hung = command.is_guess && matches!(ran.report.ending, Ending::Exceeded(_));
            return Ok((if hung { Yield::Hung } else { Yield::Refused(why) }, Vec::new()));
        }
        let (seen, digest) = (|| self.seen.lock().unwrap_or_else(PoisonError::into_inner), ran.stdout.digest());
        if seen().contains(&digest) {
            return Ok((Yield::Repeat, Vec::new()));
        }
        let data = match self.answered(command.place, ran.stdout).await? {
            Ok(data) => data,
            Err(why) => return Ok((Yield::Refused(why), Vec::new())),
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
    ) -> Result<Result<TestData, String>, JudgeError> {
        if let Some(objection) = self.engine.objection_to(self.problem, group, Some(test), &input).await? {
            return Ok(Err(objection));
        }
        let Some(reference) = self.reference.as_ref().filter(|_| self.problem.has_printed_answers()) else {
            return Ok(Ok(TestData { input, answer: Blob::empty() }));
        };
        let outcome =
            self.engine.run_to_success(&self.engine.answering(self.problem, reference.built(), &input)).await?;
        let answer =
            outcome.and_then(|outcome| printed(self.problem, &outcome).cloned().ok_or("left no output file".into()));
        Ok(answer.map(|answer| TestData { input, answer }).map_err(|why| format!("the reference solution {why}")))
    }

    /// A JE is a failure too: whoever is at fault, the input shows it. A PA is one if the reference earns more.
    async fn miss(&self, program: &Contestant<'_>, place: (&Group, &Test), data: &TestData) -> Option<Miss> {
        let result = program.judge(place, data.clone()).await;
        let fails = match (result.verdict, &self.reference) {
            (Verdict::Accepted, _) => false,
            (Verdict::Partial, Some(reference)) => result.share() < reference.judge(place, data.clone()).await.share(),
            _ => true,
        };
        fails.then(|| Miss { data: data.clone(), result })
    }

    /// Keeps each edit after which the input is still valid and the program still fails in the same way.
    async fn shrink(
        &self,
        program: &Contestant<'_>,
        place: (&Group, &Test),
        mut best: Miss,
        deadline: Instant,
    ) -> Result<Miss, JudgeError> {
        // With no validator, nothing tells a smaller input from a broken one.
        if self.problem.validators.is_empty() || best.data.input.size() > MOST_SHRUNK {
            return Ok(best);
        }
        let store = self.engine.store();
        let mut shrinker = edits::Shrinker::new(Table::new(&store.read(&best.data.input)?));
        // A run that is merely near the limit would not fail on another day.
        let least_ms = if best.result.verdict == Verdict::TimeLimit { best.result.time_ms * 9 / 10 } else { 0 };
        while Instant::now() < deadline
            && let Some(candidate) = shrinker.next()
        {
            let input = store.put(&candidate)?;
            let trial = async {
                let Ok(data) = self.answered(place, input).await? else { return Ok(None) };
                Ok::<_, JudgeError>(self.miss(program, place, &data).await)
            };
            let Ok(miss) = timeout_at(deadline, trial).await else { break };
            let is_alike = |miss: &Miss| {
                let idle = miss.result.detail.as_ref().is_some_and(|detail| detail.idle);
                miss.result.verdict == best.result.verdict && (idle || miss.result.time_ms >= least_ms)
            };
            if let Some(miss) = miss?.filter(is_alike) {
                self.engine.emit(Event::Doing(format!("shrinking: {} bytes", candidate.len())));
                shrinker.keep(&candidate);
                best = miss;
            }
        }
        Ok(best)
    }
}

/// The reference, or else the first solution that is meant to be accepted.
pub(super) fn correct_solution(problem: &Problem) -> Option<&Program> {
    let accepted = problem.solutions.iter().find(|solution| solution.expected.verdicts == [Verdict::Accepted]);
    problem.reference.as_ref().or(accepted.map(|solution| &solution.program))
}

pub(super) fn refuse_output_only(problem: &Problem) -> Result<(), JudgeError> {
    let why = format!("{} is output-only: its inputs are fixed, and no program is judged on them", problem.name);
    if problem.kind == Kind::OutputOnly { Err(JudgeError::Usage(why)) } else { Ok(()) }
}
