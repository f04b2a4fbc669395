//! Internal: this crate has no stable interface. Programs outside this project use `judge-engine`.
//!
//! Builds, runs, checks and scores, and prints nothing. Three things live for three lengths of time:
//!
//! - a [`Runtime`] for the process: the executor, the scheduler, the cache and the languages;
//! - a [`PreparedProblem`] for one version of a problem. It never changes, and an edit makes another;
//! - a [`Job`] for one submission. It streams events, and can be cancelled.
//!
//! A [`Context`] says on whose behalf the runtime works. A student's failure is a value, and ours is a [`JudgeError`].
//!
//! ```no_run
//! use futures::StreamExt;
//! use judge_core::{Context, Job, Options, Priority, Runtime, Settings, Stage, Submission, prepare};
//! use judge_problem::Workspace;
//!
//! # async fn example() -> Result<(), judge_core::JudgeError> {
//! let cx = Context::new(Runtime::open(&Settings::new(Workspace::find(".".as_ref())?), None)?);
//! let problem = prepare(&cx, cx.workspace().problem("bulls")?).await?;
//! let submission = Submission::read("ana.cpp".as_ref())?;
//! let mut job = Job::start(&cx.for_owner("ana", Priority::Interactive), problem, submission, Options::default());
//! while let Some(event) = job.next().await {
//!     match event.stage {
//!         Stage::Tested(test) => println!("{}: {} on {}", event.submission, test.verdict, test.name),
//!         Stage::Finished(result) => println!("{:?}", result?.score),
//!         _ => {}
//!     }
//! }
//! # Ok(()) }
//! ```

mod ahead;
pub mod build;
pub mod cache;
pub mod check;
mod context;
pub mod doctor;
mod error;
mod evaluate;
mod event;
mod excerpt;
pub mod exec;
mod grader;
mod harness;
mod job;
mod language;
mod limits;
mod memo;
mod observe;
mod prepare;
pub mod problem;
pub mod process;
mod result;
pub mod run;
mod runtime;
mod sanitize;
mod sanitizer_report;
mod scoring;
mod settings;
mod stored;
mod student;
mod submission;
pub mod text;
mod timing;
mod toolchain;

pub use ahead::build_ahead;
pub use check::{Diff, DiffLine, DiffSide};
pub use context::Context;
pub use error::JudgeError;
pub use evaluate::{Options, judge_error};
pub use event::{Event, JobEvent, Stage};
pub use excerpt::{Excerpt, Excerpts};
pub use job::Job;
pub use judge_exec::{Priority, Tier, Work};
pub use language::{Language, Languages};
pub use limits::{AppliedLimits, LimitRules, millis};
pub use memo::blocking;
pub use prepare::prepare;
pub use problem::PreparedProblem;
pub use result::{BrokenRule, Detail, Evaluation, Failure, GroupResult, Observation, ObservationTopic, TestResult};
pub use runtime::Runtime;
pub use sanitize::{find_crash, first_fault, sanitize};
pub use sanitizer_report::SanitizerReport;
pub use settings::{Cache, Settings};
pub use stored::StoredEvaluation;
pub use student::{Disclosure, FailureView, GroupView, Slip, StudentView, TestView};
pub use submission::{SourceFile, Submission, read_all};
pub use text::printable;
pub use toolchain::HostToolchains;
