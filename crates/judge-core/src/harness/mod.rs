//! The code that starts a submission in place of its own `main`, for tests that are calls and for unit tests.
//!
//! The harnesses themselves are in this crate's `harness/` folder. Each ends by writing a [`Report`] to a file, so
//! nothing that a program prints is taken for a result.

mod bytecode;
pub(crate) mod calls;
pub(crate) mod frameworks;
pub(crate) mod junit;
mod parts;
pub(crate) mod python_tests;
mod report;
pub(crate) mod value;

pub(crate) use report::{REPORT_FILE, Report};
