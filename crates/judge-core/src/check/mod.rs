//! Whether an output is right: by comparing it with the answer, or by asking a checker.

mod checker;
mod compare;
mod diff;
mod mismatch;

pub use checker::{BuiltChecker, Checkers, Decision, Ruling};
pub use diff::{Diff, DiffLine, DiffSide};
pub(crate) use mismatch::find_mismatch;
