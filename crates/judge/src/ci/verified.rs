//! What the reports are made from.

use judge_core::Work;
use judge_setter::{Finding, Level, Verification};
use serde::Serialize;

/// One problem of `judge verify`.
#[derive(Serialize)]
pub(crate) struct Verified {
    #[serde(flatten)]
    pub(crate) verification: Verification,
    /// What this problem cost. With nothing built or run, all its results came from the cache.
    pub(crate) work: Work,
}

/// Which findings fail a run.
#[derive(Clone, Copy)]
pub(crate) struct Rigour {
    pub(crate) strict: bool,
    pub(crate) allow_missing: bool,
}

impl Rigour {
    pub(super) fn fails(self, finding: &Finding) -> bool {
        match finding.level {
            _ if finding.code == Finding::NOT_CHECKED => !self.allow_missing,
            Level::Error => true,
            Level::Warning => self.strict,
            _ => false,
        }
    }
}

pub(super) fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}
