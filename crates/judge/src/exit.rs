//! Exit codes, and the errors that end a command.

use std::path::PathBuf;
use std::process::ExitCode;

use judge_core::JudgeError;

use crate::secrets::without_secrets;

/// Of several, the greatest is the one to exit with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Passed = 0,
    /// What was judged failed.
    Failed = 1,
    /// Wrong usage, or a broken problem file.
    Usage = 2,
    /// The judge could not do its job.
    Trouble = 3,
    Interrupted = 130,
    Terminated = 143,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) exit: Exit,
    pub(crate) code: &'static str,
    pub(crate) message: String,
    /// The file at fault and its line, where they are known.
    pub(crate) place: Option<(PathBuf, Option<usize>)>,
}

impl Fault {
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self { exit: Exit::Usage, code: "usage", message: without_secrets(&message.into()), place: None }
    }

    pub(crate) fn trouble(code: &'static str, message: impl Into<String>) -> Self {
        Self { exit: Exit::Trouble, code, message: without_secrets(&message.into()), place: None }
    }
}

impl From<JudgeError> for Fault {
    fn from(error: JudgeError) -> Self {
        Self {
            exit: if error.is_bad_input() { Exit::Usage } else { Exit::Trouble },
            code: error.code(),
            message: without_secrets(&error.to_string()),
            place: place(&error),
        }
    }
}

impl From<judge_exec::Error> for Fault {
    fn from(error: judge_exec::Error) -> Self {
        JudgeError::from(error).into()
    }
}

impl From<judge_problem::Error> for Fault {
    fn from(error: judge_problem::Error) -> Self {
        JudgeError::from(error).into()
    }
}

fn place(error: &JudgeError) -> Option<(PathBuf, Option<usize>)> {
    match error {
        JudgeError::Problem(error) => match &**error {
            judge_problem::Error::Invalid { path, line, .. } => Some((path.clone(), *line)),
            _ => None,
        },
        JudgeError::BrokenProgram { path, .. } => Some((path.clone(), None)),
        _ => None,
    }
}
