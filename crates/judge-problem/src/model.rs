//! What a problem is, whatever format it came in.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use crate::{Program, Score, Verdict};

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
}

impl Problem {
    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.groups.iter().flat_map(|group| &group.tests)
    }

    pub fn max_score(&self) -> Score {
        self.groups.iter().map(|group| &group.points).sum()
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// CPU time, for each pass.
    pub time: Duration,
    pub memory: ByteSize,
    pub output: ByteSize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_millis(400), memory: ByteSize::mib(64), output: ByteSize::mib(16) }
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
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expectation {
    /// The submission's verdict is one of these; any will do if there are none.
    pub verdicts: Vec<Verdict>,
    /// The lowest and the highest score, as shown.
    pub score: Option<(Score, Score)>,
}

impl Default for Expectation {
    fn default() -> Self {
        Self { verdicts: vec![Verdict::Accepted], score: None }
    }
}

impl Solution {
    /// The problem's `limits`, with this solution's own in their place.
    pub fn limits(&self, limits: Limits) -> Limits {
        Limits { time: self.time.unwrap_or(limits.time), memory: self.memory.unwrap_or(limits.memory), ..limits }
    }
}
