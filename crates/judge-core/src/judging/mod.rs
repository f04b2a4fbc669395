//! From a submission to its verdict and score.

mod checker;
mod clean;
mod compare;
mod contestant;
mod data;
mod diff;
mod entry;
mod evaluate;
mod failure;
mod graded;
mod result;
mod sanitize;
mod scoring;
mod timing;
mod trial;
mod unpacked;

pub(crate) use clean::clean;
pub(crate) use contestant::{Contestant, Opinion};
pub(crate) use data::TestData;
pub use diff::{Diff, DiffLine, DiffSide};
pub use evaluate::Options;
pub(crate) use result::millis;
pub use result::{AppliedLimits, Detail, Evaluation, Failure, GroupResult, TestResult};
pub use sanitize::SanitizerReport;
pub(crate) use trial::{feed, printed};
