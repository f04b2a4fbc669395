//! One model of a problem, and a loader for each format. Nothing past a loader knows the format.
//!
//! ```no_run
//! use judge_problem::Workspace;
//!
//! let workspace = Workspace::find(".".as_ref())?;
//! let problem = workspace.problem("bulls")?;
//! for group in &problem.groups {
//!     println!("{}: {} tests for {} points", group.name, group.tests.len(), group.points);
//! }
//! # Ok::<(), judge_problem::Error>(())
//! ```

pub mod archive;
mod error;
pub mod export;
mod grading;
mod icpc;
mod language;
mod manifest;
mod model;
mod native;
mod package;
mod plain;
mod polygon;
mod program;
mod score;
mod stated;
mod toml_file;
pub mod units;
mod verdict;
mod workspace;

pub use error::{Error, closest};
pub use grading::{Combine, Grading, Mark, Part, ScoreRule, VerdictRule};
pub use language::{Aid, KitBuild, LanguageSettings, Naming};
pub use manifest::{Manifest, ManifestEntry};
pub use model::{
    Checker, Comparison, Expectation, Group, Kind, Limits, NamedFiles, Origin, PartScore, Problem, Protocol, Scale,
    Scoring, Setup, Solution, Test, TestBytes, Timing, Tolerance, Validator, seed_for,
};
pub use program::{Program, ProgramFile};
pub use score::Score;
pub use stated::{Remark, RemarkKind, Rule, Specimen};
pub use toml_file::TomlFile;
pub use verdict::Verdict;
pub use workspace::Workspace;
