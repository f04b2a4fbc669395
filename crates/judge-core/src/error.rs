use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Why the judge could not do its job. It is never the student's fault, and never a score.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JudgeError {
    #[error(transparent)]
    Problem(Arc<judge_problem::Error>),
    #[error(transparent)]
    Execution(Arc<judge_exec::Error>),
    #[error("{language} needs `{program}`, which was not found on PATH{}", hint(install))]
    MissingToolchain { language: String, program: String, install: String },
    #[error("{language} does not work here: {why}")]
    BrokenToolchain { language: String, why: String },
    #[error("no worker can run {language}{why}")]
    NoWorker { language: String, why: String },
    /// A generator, validator, checker or interactor can't be built.
    #[error("{}: {why}", path.display())]
    BrokenProgram { path: PathBuf, why: String },
    #[error("{}: {why}", path.display())]
    MissingTest { path: PathBuf, why: String },
    #[error("{} lies in {}, which programs in the sandbox can read; move it elsewhere", path.display(), visible.display())]
    Exposed { path: PathBuf, visible: PathBuf },
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: Arc<io::Error> },
    /// A program in a language that the table does not have.
    #[error("{0}")]
    UnknownLanguage(String),
    /// A checker or interactor broke its protocol on one test.
    #[error("{0}")]
    BrokenChecker(String),
    #[error("the job was cancelled")]
    Cancelled,
    /// What was asked for makes no sense.
    #[error("{0}")]
    Usage(String),
    /// A framework for unit tests.
    #[error("{name} was not found; to install it: {install}")]
    MissingFramework { name: &'static str, install: String },
}

fn hint(install: &str) -> String {
    if install.is_empty() { String::new() } else { format!("; to install it: {install}") }
}

impl JudgeError {
    /// A stable name for the kind of error.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Problem(error) => error.code(),
            Self::Execution(error) => match **error {
                judge_exec::Error::Sandbox(_) => "sandbox",
                judge_exec::Error::Cache { .. } => "cache",
                judge_exec::Error::Read { .. } => "unreadable_file",
                judge_exec::Error::Starved => "overloaded",
                judge_exec::Error::Cluster(_) => "cluster",
                _ => "execution",
            },
            Self::MissingToolchain { .. } | Self::MissingFramework { .. } | Self::NoWorker { .. } => {
                "missing_toolchain"
            }
            Self::BrokenToolchain { .. } => "broken_toolchain",
            Self::BrokenProgram { .. } | Self::BrokenChecker(_) => "broken_program",
            Self::Cancelled => "cancelled",
            Self::MissingTest { .. } => "missing_test",
            Self::Exposed { .. } => "exposed_files",
            Self::Write { .. } => "unwritable_file",
            Self::Usage(_) | Self::UnknownLanguage(_) => "usage",
        }
    }

    /// Whether the mend is in the command or in the files that it names, rather than in the machine.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Self::Problem(_) | Self::MissingTest { .. })
            || ["usage", "unreadable_file"].contains(&self.code())
    }

    /// Internal. Whether a program can't be run here for want of its language.
    #[doc(hidden)]
    pub fn is_missing_language(&self) -> bool {
        matches!(
            self,
            Self::MissingToolchain { .. }
                | Self::MissingFramework { .. }
                | Self::BrokenToolchain { .. }
                | Self::NoWorker { .. }
                | Self::UnknownLanguage(_)
        )
    }

    /// Internal.
    #[doc(hidden)]
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| judge_problem::Error::Read { path: path.into(), source }.into()
    }

    /// Internal.
    #[doc(hidden)]
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Write { path: path.into(), source: Arc::new(source) }
    }
}

impl From<judge_problem::Error> for JudgeError {
    fn from(error: judge_problem::Error) -> Self {
        Self::Problem(Arc::new(error))
    }
}

impl From<judge_exec::Error> for JudgeError {
    fn from(error: judge_exec::Error) -> Self {
        Self::Execution(Arc::new(error))
    }
}
