//! One test while it is being judged, and what is written down about it.

use judge_exec::{Action, Blob, Ending, File, Outcome, Purpose, Store};
use judge_problem::{Limits, PartScore, Score, Test, Verdict};

use crate::check::{Decision, Mismatch, Ruling};
use crate::excerpt::Room;
use crate::problem::TestData;
use crate::text::first_lines;
use crate::{Detail, Excerpt, JudgeError, TestResult, millis, printable};

/// A run that uses more than this part of its time is marked as near the limit.
const NEAR_LIMIT: f64 = 0.8;

pub(super) struct Case<'a> {
    pub(super) test: &'a Test,
    /// From the second pass on, its input is the one that the checker made.
    pub(super) data: TestData,
    /// The first is 1.
    pub(super) pass: u32,
    /// Set once a testlib interactor has handed on to another pass.
    pub(super) handed_on: Option<HandedOn>,
    /// Without the language's allowances.
    pub(super) limits: Limits,
    /// The most that the test can earn.
    pub(super) worth: Score,
    /// What the checker has kept from the pass before.
    pub(super) feedback: Vec<File>,
    /// `None` unless it was asked for.
    pub(super) transcript: Option<String>,
    pub(super) result: TestResult,
}

/// What is kept from a pass whose interactor wrote the next one's input.
pub(super) struct HandedOn {
    /// With the test's own input, which is what the checker reads.
    pub(super) data: TestData,
    /// It may have taken points off.
    pub(super) ruling: Ruling,
}

/// Whether a pass was the last.
#[derive(PartialEq, Eq)]
pub(super) enum Step {
    Done,
    Again,
}

impl<'a> Case<'a> {
    pub(super) fn new(test: &'a Test, data: TestData, limits: Limits, worth: Score) -> Self {
        let result = TestResult::new(test.name.clone(), Verdict::Accepted);
        Self { test, data, pass: 1, handed_on: None, limits, worth, feedback: Vec::new(), transcript: None, result }
    }

    pub(super) fn into_result(mut self) -> TestResult {
        self.result.detail_mut().transcript = self.transcript;
        self.result.detail.take_if(|detail| **detail == Detail::default());
        self.result
    }

    pub(super) fn measure(&mut self, action: &Action, outcome: &Outcome) {
        let result = &mut self.result;
        let report = &outcome.main.report;
        result.worker = outcome.worker.as_ref().map(printable);
        result.time_ms = result.time_ms.max(millis(report.cpu));
        result.wall_ms = result.wall_ms.max(millis(report.wall));
        result.memory_kib = result.memory_kib.max(report.memory.as_u64() / 1024);
        // Any exit code may be the one that the test expects.
        if let (Purpose::Timed { limit }, Ending::Exited(_)) = (action.purpose, report.ending) {
            result.near_limit |= report.cpu > limit.mul_f64(NEAR_LIMIT);
        }
        if outcome.attempts.len() > 1 {
            result.detail_mut().attempts_ms.extend(outcome.attempts.iter().map(|attempt| millis(attempt.cpu)));
        }
    }

    /// Takes a checker's or an interactor's word.
    pub(super) fn apply(&mut self, ruling: Ruling) -> Result<Step, JudgeError> {
        let part_score = self.test.setup.part_score;
        let verdict = match ruling.decision {
            Decision::NextPass { input, feedback } => {
                self.data.input = input;
                self.feedback = feedback;
                return Ok(Step::Again);
            }
            Decision::Accept(share) if share == Score::one() => Verdict::Accepted,
            Decision::Accept(_) | Decision::Award(_) if part_score == PartScore::Ignored => Verdict::Accepted,
            Decision::Accept(_) if part_score == PartScore::Forbidden => {
                let why = "the checker gave part of a score, and this test can only pass or fail";
                return Err(JudgeError::BrokenChecker(why.into()));
            }
            Decision::Accept(share) => {
                self.result.detail_mut().share = Some(share);
                Verdict::Partial
            }
            Decision::Award(points) => {
                let share = points.checked_div(&self.worth).filter(|share| *share < Score::one());
                let detail = self.result.detail_mut();
                detail.points = Some(points);
                detail.share = share.map(|share| share.max(Score::zero()));
                if detail.share.is_some() { Verdict::Partial } else { Verdict::Accepted }
            }
            Decision::Reject => Verdict::WrongAnswer,
            Decision::Broken(_) => return Err(JudgeError::BrokenChecker(ruling.for_setter)),
        };
        self.result.detail_mut().student_message = ruling.for_student;
        Ok(self.end(verdict, ruling.for_setter))
    }

    /// Takes an interactor's word after another's, if it gives less: each may take points off, and the lowest share counts.
    pub(super) fn apply_if_lower(&mut self, ruling: Ruling) -> Result<(), JudgeError> {
        let is_lower = matches!(&ruling.decision, Decision::Accept(share) if *share < self.result.share());
        if self.result.verdict.passed() && is_lower {
            self.apply(ruling)?;
        }
        Ok(())
    }

    pub(super) fn end(&mut self, verdict: Verdict, message: String) -> Step {
        self.result.verdict = verdict;
        self.result.message = message;
        Step::Done
    }

    /// `place` says what was compared, if that was not the output.
    pub(super) fn reject(&mut self, mismatch: Mismatch, place: &str) -> Step {
        let colon = if mismatch.summary.is_empty() { "" } else { ": " };
        let message = format!("{place}line {}{colon}{}", mismatch.diff.line, mismatch.summary);
        let detail = self.result.detail_mut();
        detail.diff = Some(mismatch.diff);
        detail.student_message = mismatch.summary.into();
        detail.answered = mismatch.answered;
        detail.accepted_with = mismatch.accepted_with;
        self.end_as_wrong(message)
    }

    /// With a message of the judge's own, which a student may read if the test is not hidden.
    pub(super) fn end_as_wrong(&mut self, message: String) -> Step {
        self.result.detail_mut().has_own_message = true;
        self.end(Verdict::WrongAnswer, message)
    }

    /// With a message that the student may read too.
    pub(super) fn end_openly(&mut self, verdict: Verdict, message: String) -> Step {
        self.result.detail_mut().student_message.clone_from(&message);
        self.end(verdict, message)
    }

    /// Keeps the first lines of a wrong output.
    pub(super) fn quote(&mut self, store: &Store, output: &Blob) -> Result<(), JudgeError> {
        self.result.detail_mut().output = first_lines(&store.read_start(output, 2048)?, 5);
        self.keep_output(store, output)
    }

    /// Keeps what a page shows of an output.
    pub(super) fn keep_output(&mut self, store: &Store, output: &Blob) -> Result<(), JudgeError> {
        let detail = self.result.detail_mut();
        let wrong_line = detail.diff.as_ref().map(|diff| diff.line);
        let excerpt = Excerpt::read(store.reader(output)?, Room::WIDE, wrong_line);
        let excerpts = detail.excerpts.get_or_insert_default();
        excerpts.output = Some(excerpt.map_err(JudgeError::reading(store.folder()))?);
        excerpts.wrong_line = wrong_line;
        Ok(())
    }

    /// Adds this pass's input and output to the transcript, if there is one.
    pub(super) fn transcribe(&mut self, store: &Store, output: &Blob) -> Result<(), JudgeError> {
        let Some(transcript) = &mut self.transcript else { return Ok(()) };
        for (mark, blob) in [("<", &self.data.input), (">", output)] {
            let text = first_lines(&store.read_start(blob, 64 * 1024)?, 200);
            transcript.extend(text.lines().map(|line| format!("{mark} {line}\n")));
        }
        Ok(())
    }
}
