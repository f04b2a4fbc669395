//! From the tests' results to a verdict and an exact score, for every format. Nothing here runs anything.

mod group;
mod scorer;

pub(crate) use group::{needs_every_test, settles};
pub(crate) use scorer::{Next, Scorer};
