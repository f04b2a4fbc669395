//! What the core says while it works.

use std::sync::Arc;

use crate::{Evaluation, JudgeError, TestResult};

/// How a whole command is getting on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// This many more tests are to be judged or made.
    Planned(usize),
    /// This many tests are done or skipped.
    Finished(usize),
    /// A word on what has just begun.
    Doing(String),
    /// Each is emitted once.
    Warning(String),
}

/// How one job is getting on.
#[derive(Clone, Debug)]
pub struct JobEvent {
    /// The submission's name.
    pub submission: Arc<str>,
    pub stage: Stage,
}

/// The stages come in this order. A job that ends early, as on a compile error, goes straight to the last.
#[derive(Clone, Debug)]
pub enum Stage {
    Building,
    /// It is built, and this many tests follow.
    Testing(usize),
    /// One for each test, skipped ones too, in the problem's order.
    Tested(TestResult),
    Finished(Result<Box<Evaluation>, JudgeError>),
}
