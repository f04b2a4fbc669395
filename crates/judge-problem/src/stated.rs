//! What a package states about itself for `verify` to check, and what its loader has to say about it.

use std::path::PathBuf;
use std::sync::Arc;

use crate::{Score, Test, Verdict};

/// What is expected of a solution on some of the tests.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// What the package calls those tests; `None` if they are all.
    pub scope: Option<String>,
    pub tests: Vec<Arc<str>>,
    /// Every test gets one of these, unless there are none.
    pub permitted: Vec<Verdict>,
    /// Some test gets one of these, unless there are none.
    pub required: Vec<Verdict>,
    /// The checker says this on some test.
    pub message: Option<String>,
    /// The lowest and highest score of each of `groups` or, if there are none, of the solution.
    pub score: Option<(Score, Score)>,
    pub groups: Vec<String>,
}

/// An input that tries the validators or, with an `output`, a test that tries the checker.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Specimen {
    pub test: Test,
    pub output: Option<PathBuf>,
    /// Whether it is meant to be accepted.
    pub valid: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    pub kind: RemarkKind,
    pub file: PathBuf,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RemarkKind {
    /// A file or pattern that has no effect.
    Ignored,
    /// As `Ignored`, but it looks as if it was meant to change results.
    Overlooked,
    /// It may be a slip for a key that changes results.
    UnknownKey,
    /// A check of the package that we can't make.
    NotChecked,
    /// A part of judging that we can't do, so that results may differ from the authors'.
    NotApplied,
}
