//! Whether an output is right: by comparing it with the answer, or by asking a checker.

mod checker;
mod compare;
mod diff;
mod mismatch;
mod reply;
mod working_folder;

pub use checker::{BuiltChecker, Checkers, Ruling};
pub use diff::{Diff, DiffLine, DiffSide};
pub(crate) use mismatch::find_mismatch;
pub use reply::Decision;
