//! What the setter is told about a problem.

use std::path::Path;

use judge_core::{JudgeError, printable};
use serde::Serialize;

/// Something that the setter should know about a problem. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    pub level: Level,
    /// A stable name for the kind of finding.
    pub code: &'static str,
    pub message: String,
    pub file: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    Error,
    Warning,
    Note,
}

impl Finding {
    /// The code of a check that this machine could not make.
    pub const NOT_CHECKED: &str = "not_checked";
    /// The code of a check that failed through the judge's or a checker's fault.
    pub const JUDGE_ERROR: &str = "judge_error";

    pub fn new(level: Level, code: &'static str, file: &Path, message: impl AsRef<str>) -> Self {
        Self {
            level,
            code,
            message: printable(message.as_ref()),
            file: Some(printable(file.to_string_lossy().as_bytes())),
        }
    }

    pub(crate) fn error(code: &'static str, file: &Path, message: impl AsRef<str>) -> Self {
        Self::new(Level::Error, code, file, message)
    }

    pub(crate) fn warning(code: &'static str, file: &Path, message: impl AsRef<str>) -> Self {
        Self::new(Level::Warning, code, file, message)
    }

    /// An error that came up while working on `file`.
    pub(crate) fn of(error: &JudgeError, file: &Path) -> Self {
        match error {
            JudgeError::BrokenProgram { path, why } | JudgeError::MissingTest { path, why } => {
                Self::error(error.code(), path, why)
            }
            _ if error.is_missing_language() => {
                Self::new(Level::Note, Self::NOT_CHECKED, file, format!("not checked: {error}"))
            }
            _ if error.is_bad_input() => Self::error(error.code(), file, error.to_string()),
            _ => Self::error(Self::JUDGE_ERROR, file, error.to_string()),
        }
    }
}

/// Drops repeats, such as the same broken generator found by each of its tests.
pub(super) fn distinct(findings: impl IntoIterator<Item = Finding>) -> Vec<Finding> {
    let mut seen = std::collections::HashSet::new();
    findings
        .into_iter()
        .filter(|finding| seen.insert((finding.code, finding.file.clone(), finding.message.clone())))
        .collect()
}
