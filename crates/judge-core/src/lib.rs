//! Internal: this crate has no stable interface. Use `judge-engine`.
//!
//! Builds, runs, checks and scores. Each workflow is a plain async method of [`Engine`] that turns
//! its steps into actions; it emits [`Event`]s and prints nothing.
//!
//! A student's failure is a value, and ours is a [`JudgeError`].
//!
//! ```no_run
//! use judge_core::{Engine, Options, Settings, Submission};
//! use judge_problem::Workspace;
//!
//! # async fn example() -> Result<(), judge_core::JudgeError> {
//! let engine = Engine::open(Settings::new(Workspace::find(".".as_ref())?))?;
//! let problem = engine.workspace().problem("bulls")?;
//! let submission = Submission::read("ana.cpp".as_ref())?;
//! let evaluation = engine.evaluate(&problem, &submission, &Options::default()).await?;
//! println!("{} {:?}", evaluation.verdict, evaluation.score);
//! # Ok(()) }
//! ```

mod build;
mod doctor;
mod engine;
mod error;
mod exec;
mod judging;
mod language;
mod memo;
mod setter;
mod student;
mod submission;
mod text;

pub use doctor::{Noise, TierStatus, ToolchainStatus};
pub use engine::{Cache, Engine, Event, Settings};
pub use error::JudgeError;
pub use exec::{Executable, Execution};
pub use judge_exec::{Tier, Work};
pub use judging::{
    AppliedLimits, Detail, Diff, DiffLine, DiffSide, Evaluation, Failure, GroupResult, Options, SanitizerReport,
    TestResult,
};
pub use language::{HostToolchains, Language, Languages};
pub use setter::{
    Counterexample, Fate, FaultKind, Finding, Generation, Level, Mutant, MutateOptions, Mutation, SearchOptions,
    SolutionReport, Standing, Stress, Stressed, Verification, VerifyOptions,
};
pub use student::{Disclosure, FailureView, GroupView, StudentView, TestView};
pub use submission::{SourceFile, Submission};
pub use text::printable;
