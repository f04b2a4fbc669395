//! The judge as a Rust library: builds, runs, checks and scores. Each workflow is a plain async method of
//! [`Engine`]; it emits [`Event`]s and prints nothing. This interface is stable.
//!
//! A student's failure is a value, and ours is a [`JudgeError`].
//!
//! ```no_run
//! use judge_engine::{Engine, Options, Settings, Submission};
//! use judge_problem::Workspace;
//!
//! # async fn example() -> Result<(), judge_engine::JudgeError> {
//! let engine = Engine::open(Settings::new(Workspace::find(".".as_ref())?))?;
//! let problem = engine.workspace().problem("bulls")?;
//! let submission = Submission::read("ana.cpp".as_ref())?;
//! let evaluation = engine.evaluate(&problem, &submission, &Options::default()).await?;
//! println!("{} {:?}", evaluation.verdict, evaluation.score);
//! # Ok(()) }
//! ```

mod engine;

pub use engine::Engine;
pub use judge_core::doctor::{Noise, TierStatus, ToolchainStatus};
pub use judge_core::exec::{Executable, Execution};
pub use judge_core::{
    AppliedLimits, Cache, Detail, Diff, DiffLine, DiffSide, Evaluation, Event, Failure, GroupResult, HostToolchains,
    JudgeError, Language, Languages, Options, SanitizerReport, Settings, SourceFile, Submission, TestResult, printable,
};
pub use judge_exec::{Tier, Work};
pub use judge_setter::{
    Counterexample, Fate, FaultKind, Finding, Generation, Level, Mutant, MutateOptions, Mutation, SearchOptions,
    SolutionReport, Standing, Stress, Stressed, Verification, VerifyOptions,
};
