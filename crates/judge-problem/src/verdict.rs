use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Verdict {
    Accepted,
    /// Valid, for part of the points.
    Partial,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The judge's or the problem's fault, never the student's.
    JudgeError,
    Skipped,
}

impl Verdict {
    const CODES: [(Self, &str, &str); 10] = [
        (Self::Accepted, "AC", "accepted"),
        (Self::Partial, "PA", "partly accepted"),
        (Self::WrongAnswer, "WA", "wrong answer"),
        (Self::TimeLimit, "TLE", "time limit exceeded"),
        (Self::MemoryLimit, "MLE", "memory limit exceeded"),
        (Self::OutputLimit, "OLE", "output limit exceeded"),
        (Self::RuntimeError, "RE", "runtime error"),
        (Self::CompileError, "CE", "compile error"),
        (Self::JudgeError, "JE", "judge error"),
        (Self::Skipped, "SKIP", "not run"),
    ];

    /// `AC`, `WA` and so on.
    pub fn code(self) -> &'static str {
        Self::CODES[self as usize].1
    }

    pub fn meaning(self) -> &'static str {
        Self::CODES[self as usize].2
    }

    /// AC or PA.
    pub fn passed(self) -> bool {
        matches!(self, Self::Accepted | Self::Partial)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl FromStr for Verdict {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::CODES.iter().find(|(_, code, _)| code.eq_ignore_ascii_case(text.trim()));
        found
            .map(|entry| entry.0)
            .ok_or_else(|| format!("`{text}` is not a verdict; use AC, PA, WA, TLE, MLE, OLE, RE or CE"))
    }
}

impl TryFrom<String> for Verdict {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Verdict> for &'static str {
    fn from(verdict: Verdict) -> Self {
        verdict.code()
    }
}
