//! What a problem is, whatever format it came in.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use crate::{Grading, Program, ProgramFile, Remark, Rule, Score, Specimen, Verdict};

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Problem {
    pub name: String,
    pub title: String,
    /// Whom the problem is credited to.
    pub source: Option<String>,
    pub folder: PathBuf,
    /// Where `judge generate` writes; `None` if the tests come ready-made.
    pub testdata: Option<PathBuf>,
    pub kind: Kind,
    /// The most times that a solution is started for one test.
    pub passes: u32,
    pub limits: Limits,
    pub files: NamedFiles,
    /// Used where there is no checker and no interactor.
    pub comparison: Comparison,
    pub checker: Option<Checker>,
    pub interactor: Option<Checker>,
    pub validators: Vec<Validator>,
    pub generators: BTreeMap<String, Program>,
    /// For a function-style problem, the code that calls the submission, by language.
    pub drivers: BTreeMap<String, Program>,
    /// The solution that writes the answers.
    pub reference: Option<Program>,
    pub solutions: Vec<Solution>,
    pub groups: Vec<Group>,
    /// The codes of findings that the setter has looked at and accepts.
    pub allowed_findings: Vec<String>,
    /// How the groups make a score, where that is not their sum. Read it through [`Problem::tree`].
    pub grading: Option<Grading>,
    /// Files that join every submission, by language. Those under [`Problem::ANY_LANGUAGE`] serve the rest.
    pub includes: BTreeMap<String, Program>,
    /// The ids of the languages that it may be solved in; any, if there are none.
    pub languages: Vec<String>,
    pub test_bytes: TestBytes,
    pub specimens: Vec<Specimen>,
    pub remarks: Vec<Remark>,
    /// Solutions that the package says are not to be run.
    pub set_aside: Vec<PathBuf>,
    /// The limit on a submission's source, where that is not the judge's own.
    pub most_source: Option<ByteSize>,
    /// Programs that check the form of a test's answer.
    pub answer_validators: Vec<Validator>,
    /// Symbols that are defined for a submission, such as `ONLINE_JUDGE`.
    pub defines: Vec<String>,
    /// Folders of unpacked or filled-in files, which last as long as the problem.
    pub(crate) scratch: Vec<Arc<tempfile::TempDir>>,
}

/// What becomes of a byte-order mark, CRLF or a missing last line break in a test's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TestBytes {
    #[default]
    CleanedWithWarning,
    /// The format's own tools write CRLF.
    Cleaned,
    Verbatim,
}

impl Problem {
    pub const ANY_LANGUAGE: &str = "default";

    /// The grading, unless the groups have been changed so that it no longer describes them.
    pub fn tree(&self) -> Option<&Grading> {
        self.grading.as_ref().filter(|root| root.groups().into_iter().eq(self.groups.iter().map(|group| &group.name)))
    }

    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.groups.iter().flat_map(|group| &group.tests)
    }

    /// 0 if the score has no upper bound.
    pub fn max_score(&self) -> Score {
        match self.tree() {
            Some(root) => root.best.clone().unwrap_or_default(),
            None => self.groups.iter().map(|group| &group.points).sum(),
        }
    }

    /// Whether a submission is a set of answers, and not a program.
    pub fn takes_answers(&self) -> bool {
        self.kind == Kind::OutputOnly
    }

    /// Whether a program talks with an interactor, and so never sees a test's input.
    pub fn is_interactive(&self) -> bool {
        self.kind == Kind::Interactive
    }

    /// Whether a test's answer is what the reference solution prints for its input.
    pub fn has_printed_answers(&self) -> bool {
        self.kind != Kind::Interactive && self.passes == 1
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    #[default]
    Batch,
    Interactive,
    OutputOnly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// CPU time, for each pass.
    pub time: Duration,
    pub memory: ByteSize,
    pub output: ByteSize,
    /// No language gets an allowance on top.
    pub exact: bool,
    /// If set, the time limit comes from the solutions, and `time` only cuts them off while they are timed.
    pub timing: Option<Timing>,
}

/// How a time limit follows from the slowest solution's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Timing {
    pub percent: u32,
    /// The limit is rounded up to a multiple of this.
    pub step: Duration,
}

impl Timing {
    pub fn limit(self, slowest: Duration) -> Duration {
        let steps = (slowest * self.percent / 100).as_micros().div_ceil(self.step.as_micros().max(1));
        self.step.saturating_mul(u32::try_from(steps).unwrap_or(u32::MAX).max(1))
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_millis(400),
            memory: ByteSize::mib(64),
            output: ByteSize::mib(16),
            exact: false,
            timing: None,
        }
    }
}

/// The files that a solution uses in place of stdin and stdout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// How output is compared with the answer. The default is by tokens, with case.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    pub ignore_case: bool,
    /// Whether the whitespace between tokens must match too.
    pub exact_space: bool,
    pub tolerance: Option<Tolerance>,
}

/// A number passes if it is within either bound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

/// A checker or an interactor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checker {
    pub program: Program,
    pub protocol: Protocol,
    pub args: Vec<String>,
    pub scale: Scale,
    /// The CPU time that it may take, where that is not the judge's own.
    pub time: Option<Duration>,
}

/// What the number that a checker gives for a test is measured in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// Points in an ICPC checker's score.txt, and a share from 0 to 1 from a testlib checker.
    #[default]
    Usual,
    /// Points, up to the test's worth.
    Points,
    Percent,
    /// Any number of points: the problem's grading bounds them.
    Free,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Protocol {
    Icpc,
    Testlib,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Validator {
    pub program: Program,
    /// The exit codes that mean a valid input.
    pub accepts_with: Vec<i32>,
}

impl Validator {
    /// Whether it is a Checktestdata or VIVA file. Their tools take no arguments, and accept with 0.
    pub fn is_grammar(&self) -> bool {
        self.program.path.extension().is_some_and(|end| end == "ctd" || end == "viva")
    }
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Group {
    pub name: String,
    pub points: Score,
    pub scoring: Scoring,
    /// The names of earlier groups, all of whose tests must pass for this one to be run.
    pub requires: Vec<String>,
    pub public: bool,
    pub validator_args: Vec<String>,
    pub tests: Vec<Test>,
}

impl Group {
    /// What one of its tests can earn.
    pub fn worth(&self, test: &Test) -> Score {
        let tests = if self.scoring == Scoring::Sum { self.tests.len() } else { 1 };
        test.points.clone().or_else(|| self.points.checked_div(&Score::from(tests as i64))).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scoring {
    /// The points if every test is AC, and otherwise none.
    #[default]
    All,
    /// Each test is worth an equal share.
    Sum,
    /// The points times the lowest share that any test earned.
    Min,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Test {
    /// Unique in the problem, such as `large/two-bulls-3`.
    pub name: Arc<str>,
    pub input: PathBuf,
    pub answer: PathBuf,
    /// How the input is made; `None` if it comes ready-made.
    pub origin: Option<Origin>,
    /// A file that holds the answer, so that no solution has to work it out.
    pub given_answer: Option<PathBuf>,
    pub slow: bool,
    /// What it is worth, where that is not an equal share of its group.
    pub points: Option<Score>,
    pub setup: Setup,
}

/// How one test is run and checked, where that differs from the rest.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// The submission's arguments.
    pub args: Vec<String>,
    /// Put beside the submission, and beside the validators.
    pub files: Vec<ProgramFile>,
    /// In place of the checker's or the interactor's own.
    pub checker_args: Option<Vec<String>>,
    /// In place of the problem's.
    pub comparison: Option<Comparison>,
    /// In place of the group's, by the name of the validator's file or folder.
    pub validator_args: BTreeMap<String, Vec<String>>,
    /// By the name of the answer validator's file or folder.
    pub answer_validator_args: BTreeMap<String, Vec<String>>,
    pub part_score: PartScore,
}

/// What it means if the checker accepts a test for less than its worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PartScore {
    #[default]
    Counts,
    /// The test is plainly accepted.
    Ignored,
    /// The checker is at fault, since the test can only pass or fail.
    Forbidden,
}

impl Test {
    /// The name without its group.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or(&self.name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// `{seed}` in `args` stands for the seed.
    Generator {
        name: String,
        args: Vec<String>,
        seed: u64,
    },
    /// One of the files that a generator writes.
    GeneratorFile {
        name: String,
        args: Vec<String>,
        file: String,
    },
    File(PathBuf),
    Text(String),
}

/// The seed of the test `name`, without its group, that `command` makes. Committed tests depend on this.
pub fn seed_for(name: &str, command: &[String]) -> u64 {
    let mut hasher = blake3::Hasher::new();
    for word in std::iter::once(name).chain(command.iter().map(String::as_str)) {
        hasher.update(word.as_bytes()).update(&[0]);
    }
    // 31 bits, so that it fits an `int` in any language.
    let [a, b, c, d, ..] = *hasher.finalize().as_bytes();
    u64::from(u32::from_le_bytes([a, b, c, d]) >> 1)
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    pub program: Program,
    pub expected: Expectation,
    /// Limits for this solution alone.
    pub time: Option<Duration>,
    pub memory: Option<ByteSize>,
    /// The tests on which its time counts towards a derived time limit.
    pub timed_on: Vec<Arc<str>>,
    /// Whether an export may include it.
    pub exported: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expectation {
    /// The submission's verdict is one of these; any will do if there are none.
    pub verdicts: Vec<Verdict>,
    /// The lowest and the highest score, as shown.
    pub score: Option<(Score, Score)>,
    pub rules: Vec<Rule>,
}

impl Default for Expectation {
    fn default() -> Self {
        Self { verdicts: vec![Verdict::Accepted], score: None, rules: Vec::new() }
    }
}

impl Solution {
    pub(crate) fn new(program: Program, expected: Expectation) -> Self {
        Self { program, expected, time: None, memory: None, timed_on: Vec::new(), exported: true }
    }

    /// The problem's `limits`, with this solution's own in their place.
    pub fn limits(&self, limits: Limits) -> Limits {
        let timing = limits.timing.filter(|_| self.time.is_none());
        Limits {
            time: self.time.unwrap_or(limits.time),
            memory: self.memory.unwrap_or(limits.memory),
            timing,
            ..limits
        }
    }
}
