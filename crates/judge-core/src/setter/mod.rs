//! The problem setter's workflows.

mod finding;
mod generate;
mod hunt;
mod mutate;
mod review;
mod sources;
mod stated;
mod stress;
mod table;
mod testdata;
mod validate;
mod verify;

pub use finding::{Finding, Level};
pub use generate::Generation;
pub use hunt::{Counterexample, SearchOptions};
pub use mutate::{Fate, FaultKind, Mutant, MutateOptions, Mutation};
pub use stress::{Standing, Stress, Stressed};
pub use verify::{SolutionReport, Verification, VerifyOptions};

/// The variable in which a generator finds its seed.
pub(crate) const SEED: &str = "JUDGE_SEED";
