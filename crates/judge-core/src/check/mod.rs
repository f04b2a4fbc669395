//! Whether an output is right: by comparing it with the answer, or by asking a checker.

mod checker;
mod compare;
mod comparer;
mod diff;
mod items;
mod mismatch;
mod prompts;
mod reply;
mod working_folder;

pub use checker::{BuiltChecker, Checkers, Ruling};
pub(crate) use comparer::Comparer;
pub use diff::{Diff, DiffLine, DiffSide};
pub(crate) use items::same_number;
pub(crate) use mismatch::{Mismatch, find_mismatch};
pub use reply::Decision;
