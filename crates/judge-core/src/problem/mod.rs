//! A problem's files, read once: its tests, and the code that joins each submission.

mod clean;
mod files;
mod on_demand;
mod prepared;
mod sources;

pub use clean::clean;
pub(crate) use files::Request;
pub(crate) use files::read_files;
pub use files::{TestData, read_file, read_setup_files, read_test};
pub(crate) use on_demand::{Maker, can_make_answer, can_make_input};
pub(crate) use prepared::Parts;
pub use prepared::PreparedProblem;
pub use sources::ProblemSources;
