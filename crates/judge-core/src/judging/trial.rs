//! One submission on one test. This is the one place that knows the kinds of problem apart.

use std::sync::Arc;

use bytesize::ByteSize;
use judge_exec::{Action, Blob, Ending, File, Interactor, Limit, Outcome, Purpose};
use judge_problem::units::show_size;
use judge_problem::{Comparison, Limits, PartScore, Problem, Score, Setup, Verdict};
use tokio::sync::watch;

use super::checker::{Arbiter, Decision, Ruling};
use super::entry::Entry;
use super::failure::RunFailure;
use super::result::millis;
use super::{Detail, TestData, TestResult, compare, diff};
use crate::build::{Built, lay_over};
use crate::memo::blocking;
use crate::text::first_lines;
use crate::{Engine, Event, JudgeError, printable};

const CROWDED: &str = "the machine is so busy that a program which ran out of time never had a core to itself, which can \
                       double its CPU time. Such a TLE is marked and not cached: repeat the command when it is quieter";

/// All that is the same for each of a submission's tests.
pub(super) struct Trial<'a> {
    pub(super) engine: &'a Engine,
    pub(super) problem: &'a Problem,
    pub(super) entry: Entry,
    /// Without the language's allowances.
    pub(super) limits: Limits,
    pub(super) checker: Option<Arbiter>,
    pub(super) interactor: Option<Arbiter>,
    /// Set once something was not in the cache.
    pub(super) cold: watch::Sender<bool>,
}

/// A test while it is being judged.
struct Case {
    result: TestResult,
    data: TestData,
    setup: Setup,
    worth: Score,
    /// What the checker has kept from the pass before.
    feedback: Vec<File>,
    transcript: Option<String>,
    attempts: Vec<u64>,
}

/// Whether a pass was the last.
enum Step {
    Done,
    Again,
}

impl Trial<'_> {
    /// `worth` is the most that the test can earn. A judge error becomes the test's verdict.
    pub(super) async fn judge_with(
        &self,
        name: &Arc<str>,
        setup: &Setup,
        data: Result<TestData, JudgeError>,
        worth: Score,
        transcribe: bool,
    ) -> TestResult {
        let failed = |error: JudgeError| TestResult {
            message: printable(error.to_string()),
            ..TestResult::new(name.clone(), Verdict::JudgeError)
        };
        let data = match data {
            Ok(data) => data,
            Err(error) => return failed(error),
        };
        let result = TestResult::new(name.clone(), Verdict::Accepted);
        let mut case = Case {
            result,
            data,
            setup: setup.clone(),
            worth,
            feedback: Vec::new(),
            transcript: transcribe.then(String::new),
            attempts: Vec::new(),
        };
        if let Err(error) = self.passes(&mut case).await {
            return failed(error);
        }
        let mut result = case.result;
        (result.detail_mut().attempts_ms, result.detail_mut().transcript) = (case.attempts, case.transcript);
        result.detail.take_if(|detail| **detail == Detail::default());
        result
    }

    async fn passes(&self, case: &mut Case) -> Result<(), JudgeError> {
        let several = self.problem.passes > 1;
        for pass in 1..=self.problem.passes {
            if let Some(transcript) = case.transcript.as_mut().filter(|_| several) {
                *transcript += &format!("pass {pass}\n");
            }
            let step = match (&self.entry, &self.interactor) {
                (Entry::Answers(answers), _) => self.handed_in(answers.get(&case.result.name), case).await?,
                (Entry::Program(built), None) => self.batch(built, case).await?,
                (Entry::Program(built), Some(interactor)) => self.interactive(built, interactor, case).await?,
            };
            if matches!(step, Step::Done) {
                case.result.detail_mut().pass = (several && case.result.verdict != Verdict::Accepted).then_some(pass);
                return Ok(());
            }
        }
        case.end(
            Verdict::JudgeError,
            format!("the checker asked for another pass, and `passes` is {}", self.problem.passes),
        );
        Ok(())
    }

    async fn handed_in(&self, answer: Option<&Blob>, case: &mut Case) -> Result<Step, JudgeError> {
        let Some(answer) = answer else {
            return Ok(case.end_plainly(Verdict::WrongAnswer, "no answer was handed in for this test".into()));
        };
        if answer.size() > self.limits.output.as_u64() {
            return Ok(case.end_plainly(
                Verdict::OutputLimit,
                format!("the answer is larger than {}", show_size(self.limits.output)),
            ));
        }
        self.transcribe(case, answer)?;
        self.check(answer, case).await
    }

    async fn start(&self, built: &Built, case: &Case) -> Result<Action, JudgeError> {
        let mut action = self.engine.timed(built, self.limits, &case.setup.args);
        lay_over(&mut action.main.inputs, &self.engine.files_for(&case.setup).await?);
        Ok(action)
    }

    async fn batch(&self, built: &Built, case: &mut Case) -> Result<Step, JudgeError> {
        let action = feed(self.problem, self.start(built, case).await?, &case.data.input);
        let outcome = self.run(&action).await?;
        case.measure(&action, &outcome);
        let output = printed(self.problem, &outcome);
        self.transcribe(case, output.unwrap_or(&outcome.main.stdout))?;
        if let Some(failure) = self.engine.failure(built, &action, &outcome.main)? {
            self.quote(case, &outcome.main.stdout)?;
            return self.blame(built, &action, &outcome, failure, case).await;
        }
        let name = self.problem.files.output.as_deref().unwrap_or_default();
        match output {
            None => {
                Ok(case.end_plainly(Verdict::WrongAnswer, format!("the program left no regular file called {name}")))
            }
            Some(output) if output.size() > self.limits.output.as_u64() => Ok(case
                .end_plainly(Verdict::OutputLimit, format!("{name} is larger than {}", show_size(self.limits.output)))),
            Some(output) => self.check(output, case).await,
        }
    }

    /// The order of these cases is the table in docs/kinds.md.
    async fn interactive(&self, built: &Built, interactor: &Arbiter, case: &mut Case) -> Result<Step, JudgeError> {
        let mut action = self.start(built, case).await?;
        let process = interactor.call(self.engine, &case.setup, &case.data, &case.feedback, None).main;
        action.interactor = Some(Interactor { process: process.clone(), content_with: interactor.content_with() });
        let outcome = self.run(&action).await?;
        case.measure(&action, &outcome);
        if let Some(transcript) = &mut case.transcript {
            *transcript += &printable(self.engine.store().read(&outcome.transcript)?);
        }
        let theirs = outcome.interactor.as_ref().expect("the action has an interactor");
        let ruling = interactor.ruling(self.engine, &process, theirs, &case.worth)?;

        let idle = |ran: &judge_exec::Ran| ran.report.ending == Ending::Exceeded(Limit::Idle);
        let interactor_hung = idle(&outcome.main) && idle(theirs);
        let objects = matches!(ruling.decision, Decision::Reject | Decision::Broken(_));
        if (objects && !outcome.main_failed_first) || interactor_hung {
            return Ok(self.apply(ruling, &action, case));
        }
        if let Some(failure) = self.engine.failure(built, &action, &outcome.main)? {
            return self.blame(built, &action, &outcome, failure, case).await;
        }
        match ruling.decision {
            Decision::Accept(_) if self.checker.is_some() => self.check(&Arbiter::handed_on(theirs), case).await,
            _ => Ok(self.apply(ruling, &action, case)),
        }
    }

    async fn check(&self, output: &Blob, case: &mut Case) -> Result<Step, JudgeError> {
        let step = match &self.checker {
            None => self.compare(output, case).await?,
            Some(checker) => {
                let action = checker.call(self.engine, &case.setup, &case.data, &case.feedback, Some(output));
                let ran = self.run(&action).await?.main;
                self.apply(checker.ruling(self.engine, &action.main, &ran, &case.worth)?, &action, case)
            }
        };
        if case.result.verdict == Verdict::WrongAnswer {
            self.quote(case, output)?;
        }
        Ok(step)
    }

    async fn compare(&self, output: &Blob, case: &mut Case) -> Result<Step, JudgeError> {
        if output.digest() == case.data.answer.digest() {
            return Ok(Step::Done);
        }
        let (store, how, answer, printed) = (
            self.engine.store().clone(),
            case.setup.comparison.unwrap_or(self.problem.comparison),
            case.data.answer.clone(),
            output.clone(),
        );
        let work = move || {
            let unreadable = JudgeError::reading(store.folder());
            let compare =
                |how| compare::compare(how, store.reader(&answer)?, store.reader(&printed)?).map_err(&unreadable);
            let Some(at) = compare(how)? else { return Ok(None) };
            let diff = diff::draw(how, store.reader(&answer)?, store.reader(&printed)?, at).map_err(&unreadable)?;
            let mut lenient: Comparison = how;
            lenient.exact_space = false;
            let what = match () {
                () if how.exact_space && compare(lenient)?.is_none() => "only whitespace differs",
                () if printed.size() == 0 => "the output is empty",
                () if at.1 == printed.size()
                    && at.0 < answer.size()
                    && diff.lines.iter().all(|line| line.side == diff::DiffSide::Expected) =>
                {
                    "the output ends too soon"
                }
                () if at.0 == answer.size() && diff.lines.iter().all(|line| line.side == diff::DiffSide::Actual) => {
                    "there is extra output"
                }
                () => "",
            };
            Ok::<_, JudgeError>(Some((diff, what)))
        };
        let large = output.size().max(case.data.answer.size()) > ByteSize::kib(64).as_u64();
        let Some((diff, what)) = if large { blocking(work).await } else { work() }? else { return Ok(Step::Done) };
        let message =
            if what.is_empty() { format!("line {}", diff.line) } else { format!("line {}: {what}", diff.line) };
        let detail = case.result.detail_mut();
        (detail.diff, detail.student_message) = (Some(diff), what.into());
        Ok(case.end(Verdict::WrongAnswer, message))
    }

    fn apply(&self, ruling: Ruling, action: &Action, case: &mut Case) -> Step {
        let verdict = match ruling.decision {
            Decision::NextPass { input, feedback } => {
                (case.data.input, case.feedback) = (input, feedback);
                return Step::Again;
            }
            Decision::Accept(share) if share == Score::one() => Verdict::Accepted,
            Decision::Accept(_) | Decision::Award(_) if case.setup.part_score == PartScore::Ignored => {
                Verdict::Accepted
            }
            Decision::Accept(_) if case.setup.part_score == PartScore::Forbidden => {
                self.engine.runner.forget(action);
                let why = "the checker gave part of a score, and this test can only pass or fail";
                return case.end(Verdict::JudgeError, why.into());
            }
            Decision::Accept(share) => {
                case.result.detail_mut().share = Some(share);
                Verdict::Partial
            }
            Decision::Award(points) => {
                let share = points.checked_div(&case.worth).filter(|share| *share < Score::one());
                let detail = case.result.detail_mut();
                (detail.points, detail.share) = (Some(points), share.map(|share| share.max(Score::zero())));
                if detail.share.is_some() { Verdict::Partial } else { Verdict::Accepted }
            }
            Decision::Reject => Verdict::WrongAnswer,
            Decision::Broken(_) => {
                self.engine.runner.forget(action);
                return case.end(Verdict::JudgeError, ruling.for_setter);
            }
        };
        case.result.detail_mut().student_message = ruling.for_student;
        case.end(verdict, ruling.for_setter)
    }

    /// Charges a failed run to the submission, once its language is known to work at these limits.
    async fn blame(
        &self,
        built: &Built,
        action: &Action,
        outcome: &Outcome,
        mut failure: RunFailure,
        case: &mut Case,
    ) -> Result<Step, JudgeError> {
        let fresh = *self.cold.borrow();
        self.engine
            .prove(&built.language, Some(self.limits), fresh)
            .await
            .inspect_err(|_| self.engine.runner.forget(action))?;
        let detail = case.result.detail_mut();
        detail.stderr = failure.stderr;
        detail.crowded = failure.verdict == Verdict::TimeLimit && outcome.was_crowded(action.purpose);
        if detail.crowded {
            self.engine.emit(Event::Warning(CROWDED.into()));
            failure.message += ", on a machine too busy to be sure";
        }
        match outcome.main.report.ending {
            Ending::Exited(code) if code != 0 => detail.exit_code = Some(code),
            Ending::Signaled(signal) => detail.signal = Some(signal),
            ending => detail.idle = ending == Ending::Exceeded(Limit::Idle),
        }
        Ok(case.end(failure.verdict, failure.message))
    }

    async fn run(&self, action: &Action) -> Result<Outcome, JudgeError> {
        if !*self.cold.borrow() {
            if let Some(outcome) = self.engine.runner.cached(action) {
                return Ok(outcome);
            }
            self.cold.send_replace(true);
        }
        self.engine.run(action).await
    }

    fn quote(&self, case: &mut Case, output: &Blob) -> Result<(), JudgeError> {
        case.result.detail_mut().output = first_lines(&self.engine.store().read_start(output, 2048)?, 5);
        Ok(())
    }

    fn transcribe(&self, case: &mut Case, output: &Blob) -> Result<(), JudgeError> {
        let Some(transcript) = &mut case.transcript else { return Ok(()) };
        for (mark, blob) in [("<", &case.data.input), (">", output)] {
            let text = first_lines(&self.engine.store().read_start(blob, 64 * 1024)?, 200);
            transcript.extend(text.lines().map(|line| format!("{mark} {line}\n")));
        }
        Ok(())
    }
}

impl Case {
    fn measure(&mut self, action: &Action, outcome: &Outcome) {
        let (result, report) = (&mut self.result, &outcome.main.report);
        result.worker = outcome.worker.as_ref().map(printable);
        result.time_ms = result.time_ms.max(millis(report.cpu));
        result.wall_ms = result.wall_ms.max(millis(report.wall));
        result.memory_kib = result.memory_kib.max(report.memory.as_u64() / 1024);
        if let (Purpose::Timed { limit }, Ending::Exited(0)) = (action.purpose, report.ending) {
            result.near_limit |= report.cpu > limit.mul_f64(0.8);
        }
        if outcome.attempts.len() > 1 {
            self.attempts.extend(outcome.attempts.iter().map(|attempt| millis(attempt.cpu)));
        }
    }

    fn end(&mut self, verdict: Verdict, message: String) -> Step {
        (self.result.verdict, self.result.message) = (verdict, message);
        Step::Done
    }

    /// With a message that the student may read too.
    fn end_plainly(&mut self, verdict: Verdict, message: String) -> Step {
        self.result.detail_mut().student_message.clone_from(&message);
        self.end(verdict, message)
    }
}

/// Gives a run its input, on stdin or in the problem's named file, and asks for its named output.
pub(crate) fn feed(problem: &Problem, mut action: Action, input: &Blob) -> Action {
    let process = &mut action.main;
    // The student's own trial input or output may have come along with the program.
    let named = [&problem.files.input, &problem.files.output];
    process
        .inputs
        .retain(|file| !named.into_iter().flatten().any(|name| std::path::Path::new(&file.name).starts_with(name)));
    match &problem.files.input {
        // A copy of its own, since Pascal and `fstream` open even an input for writing.
        Some(name) => process.writable.push(File::new(name, input.clone())),
        None => process.stdin = input.clone(),
    }
    if let Some(name) = &problem.files.output {
        process.collect.push(name.clone());
        process.limits.scratch += process.limits.output;
    }
    action
}

/// What a run gave as its answer; `None` if it should have left a file and did not.
pub(crate) fn printed<'a>(problem: &Problem, outcome: &'a Outcome) -> Option<&'a Blob> {
    problem.files.output.as_ref().map_or(Some(&outcome.main.stdout), |name| outcome.main.file(name))
}
