//! The two protocols of checkers and interactors: how they are called, and what their replies mean.

use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use judge_exec::{Action, Blob, Digest, Ending, File, Process, Ran, Store};
use judge_problem::{Checker, Problem, Protocol, Scale, Score, Setup};

use crate::build::{Built, Tools};
use crate::problem::TestData;
use crate::process::why_it_failed;
use crate::text::first_lines;
use crate::{Context, JudgeError};

const TIME: Duration = Duration::from_secs(10);
const INPUT: &str = "test/input";
const ANSWER: &str = "test/answer";
const OUTPUT: &str = "test/output";
const FEEDBACK: &str = "feedback";
const NEXT_PASS: &str = "feedback/nextpass.in";
/// What belongs to one pass alone, and so is not handed on.
const VERDICT_FILES: [&str; 3] = [NEXT_PASS, "feedback/score.txt", "feedback/score_multiplier.txt"];

/// A problem's own judges of output. With neither, output is compared with the answer.
pub struct Checkers {
    pub checker: Option<BuiltChecker>,
    pub interactor: Option<BuiltChecker>,
}

/// A checker or an interactor.
pub struct BuiltChecker {
    built: Arc<Built>,
    protocol: Protocol,
    args: Vec<String>,
    scale: Scale,
    time: Duration,
    role: &'static str,
}

/// What a checker makes of one pass.
pub struct Ruling {
    pub decision: Decision,
    pub for_setter: String,
    pub for_student: String,
}

pub enum Decision {
    /// With this share of the points.
    Accept(Score),
    /// With these points, which may be more than the test is said to be worth.
    Award(Score),
    Reject,
    NextPass {
        input: Blob,
        feedback: Vec<File>,
    },
    /// The checker broke its protocol, and this is how.
    Broken(String),
}

/// What is wrong with the score that a checker gave.
#[derive(Debug, thiserror::Error)]
enum BadScore {
    #[error("gave a bad score: {0}")]
    NotANumber(String),
    #[error("gave the score {text}, which is not between 0 and {max}")]
    OutOfRange { text: String, max: String },
    #[error("wrote both score.txt and score_multiplier.txt")]
    TwoFiles,
}

impl From<BadScore> for Decision {
    fn from(fault: BadScore) -> Self {
        Self::Broken(fault.to_string())
    }
}

impl Checkers {
    pub(crate) async fn build(cx: &Context, problem: &Problem, tools: &Tools) -> Result<Self, JudgeError> {
        let checker = BuiltChecker::build(cx, problem.checker.as_ref(), tools, "checker");
        let (checker, interactor) = futures::try_join!(checker, BuiltChecker::interactor(cx, problem, tools))?;
        Ok(Self { checker, interactor })
    }

    pub(crate) fn digests(&self) -> Vec<Digest> {
        self.checker.iter().chain(&self.interactor).map(|checker| checker.built.digest()).collect()
    }
}

impl BuiltChecker {
    pub(crate) async fn interactor(cx: &Context, problem: &Problem, tools: &Tools) -> Result<Option<Self>, JudgeError> {
        Self::build(cx, problem.interactor.as_ref(), tools, "interactor").await
    }

    async fn build(
        cx: &Context,
        checker: Option<&Checker>,
        tools: &Tools,
        role: &'static str,
    ) -> Result<Option<Self>, JudgeError> {
        let Some(checker) = checker else { return Ok(None) };
        Ok(Some(Self {
            built: tools.get(cx, &checker.program).await?,
            protocol: checker.protocol,
            args: checker.args.clone(),
            scale: checker.scale,
            time: checker.time.unwrap_or(TIME),
            role,
        }))
    }

    /// The call for one pass. With no `output` to check, it is called as an interactor.
    pub fn call(
        &self,
        cx: &Context,
        setup: &Setup,
        data: &TestData,
        feedback: &[File],
        output: Option<&Blob>,
    ) -> Action {
        let args = setup.checker_args.as_ref().unwrap_or(&self.args);
        let icpc = self.protocol == Protocol::Icpc;
        let paths = if icpc { [INPUT, ANSWER, "feedback/"] } else { [INPUT, OUTPUT, ANSWER] };
        let mut action = self.built.untimed(cx, &[&paths.map(String::from)[..], args].concat());
        let process = &mut action.main;
        process.limits.cpu = cx.limits().scaled(self.time);
        process.limits.output = ByteSize::mib(256);
        process.inputs.extend([File::new(INPUT, data.input.clone()), File::new(ANSWER, data.answer.clone())]);
        match output {
            Some(output) if icpc => process.stdin = output.clone(),
            Some(output) => process.inputs.push(File::new(OUTPUT, output.clone())),
            None if icpc => {}
            None => process.collect.push(OUTPUT.into()),
        }
        if icpc {
            process.folders.push(FEEDBACK.into());
            process.collect.push(FEEDBACK.into());
            process.writable = feedback.to_vec();
        }
        action
    }

    /// The exit codes with which it accepts.
    pub(crate) fn accepting_codes(&self) -> Vec<i32> {
        if self.protocol == Protocol::Icpc { vec![42] } else { vec![0, 7] }
    }

    /// What a testlib interactor wrote for the checker.
    pub(crate) fn output_for_checker(ran: &Ran) -> Blob {
        ran.file(OUTPUT).cloned().unwrap_or_else(Blob::empty)
    }

    /// `worth` is the max that the test can earn.
    pub fn ruling(&self, store: &Store, process: &Process, ran: &Ran, worth: &Score) -> Result<Ruling, JudgeError> {
        let text = |blob: Option<&Blob>| {
            let bytes = blob.map(|blob| store.read_start(blob, 4096)).transpose()?;
            Ok::<_, JudgeError>(bytes.map(|bytes| first_lines(&bytes, 10)))
        };
        let stderr = text(Some(&ran.stderr))?.unwrap_or_default();
        let decision = match (self.protocol, ran.report.ending, ran.file(NEXT_PASS)) {
            (Protocol::Icpc, Ending::Exited(42), None) => {
                let (points, share) = (text(ran.file(VERDICT_FILES[1]))?, text(ran.file(VERDICT_FILES[2]))?);
                match &points {
                    Some(points) if self.scale == Scale::Free && share.is_none() => {
                        number(points).map_or_else(Decision::from, Decision::Award)
                    }
                    _ => icpc_share(points, share, worth).map_or_else(Decision::from, Decision::Accept),
                }
            }
            (Protocol::Icpc, Ending::Exited(42), Some(input)) => {
                let kept = ran.files.iter().filter(|file| !VERDICT_FILES.contains(&file.name.as_str()));
                Decision::NextPass { input: input.clone(), feedback: kept.cloned().collect() }
            }
            (Protocol::Icpc, Ending::Exited(43), None) => Decision::Reject,
            (Protocol::Icpc, Ending::Exited(43), Some(_)) => {
                Decision::Broken("rejected the output, yet asked for another pass".into())
            }
            (Protocol::Icpc, Ending::Exited(code), _) => {
                Decision::Broken(format!("exited with code {code}, not 42 or 43"))
            }
            (Protocol::Testlib, Ending::Exited(0), _) => Decision::Accept(Score::one()),
            // Wrong answer, wrong format, extra output, and output that ends too soon.
            (Protocol::Testlib, Ending::Exited(1 | 2 | 4 | 8), _) => Decision::Reject,
            (Protocol::Testlib, Ending::Exited(7), _) => {
                let last = text(Some(&ran.stderr))?.unwrap_or_default();
                let points = last.lines().rev().find_map(|line| line.strip_prefix("points ")).unwrap_or(&last);
                let points = points.split_whitespace().next().unwrap_or_default();
                let share = match self.scale {
                    Scale::Points => icpc_share(Some(points.into()), None, worth),
                    Scale::Percent => share_of(points, &Score::from(100)),
                    _ => share_of(points, &Score::one()),
                };
                share.map_or_else(Decision::from, Decision::Accept)
            }
            _ => Decision::Broken(why_it_failed(ran, process)),
        };
        let said =
            text(ran.file("feedback/judgemessage.txt").or(ran.file("feedback/judgeerror.txt")))?.unwrap_or(stderr);
        let for_setter = match &decision {
            Decision::Broken(how) => format!("the {} {how}\n{said}", self.role).trim_end().into(),
            _ => said,
        };
        Ok(Ruling {
            decision,
            for_setter,
            for_student: text(ran.file("feedback/teammessage.txt"))?.unwrap_or_default(),
        })
    }
}

fn icpc_share(points: Option<String>, share: Option<String>, worth: &Score) -> Result<Score, BadScore> {
    match (points, share) {
        (None, None) => Ok(Score::one()),
        (None, Some(share)) => share_of(&share, &Score::one()),
        // A sample is worth nothing, and its checker can't know that.
        (Some(_), None) if worth.is_zero() => Ok(Score::one()),
        (Some(points), None) => share_of(&points, worth),
        (Some(_), Some(_)) => Err(BadScore::TwoFiles),
    }
}

fn number(text: &str) -> Result<Score, BadScore> {
    text.trim().parse().map_err(BadScore::NotANumber)
}

fn share_of(text: &str, max: &Score) -> Result<Score, BadScore> {
    let share = number(text)?.checked_div(max).filter(|share| (Score::zero()..=Score::one()).contains(share));
    share.ok_or_else(|| BadScore::OutOfRange { text: text.trim().into(), max: max.to_string() })
}
