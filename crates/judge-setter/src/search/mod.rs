//! Looks for inputs on which programs fail: runs the generators with fresh seeds, then shrinks what it finds.

mod commands;
mod counterexample;
mod edits;
mod searcher;

pub use counterexample::Counterexample;
pub use searcher::SearchOptions;
pub(crate) use searcher::{Searcher, correct_solution, refuse_output_only};
