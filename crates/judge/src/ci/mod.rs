//! Results in the forms that CI services read.

pub(crate) mod github;
mod junit;
mod summary;

use std::path::Path;

use judge_core::{Finding, Level, Verification, Work};
use serde::Serialize;

use crate::exit::Fault;
use crate::files;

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
    fn fails(self, finding: &Finding) -> bool {
        match finding.level {
            _ if finding.code == Finding::NOT_CHECKED => !self.allow_missing,
            Level::Error => true,
            Level::Warning => self.strict,
            _ => false,
        }
    }
}

/// Writes the JUnit file if one is wanted and, on GitHub, the annotations and the job's summary.
pub(crate) fn publish(verified: &[Verified], rigour: Rigour, junit: Option<&Path>) -> Result<(), Fault> {
    if github::is_running() {
        github::annotate(verified.iter().flat_map(|one| &one.verification.findings), rigour);
        github::add_to_summary(&summary::of(verified, rigour));
    }
    junit.map_or(Ok(()), |path| files::write(path, &junit::of(verified, rigour)))
}

/// For a run that `fault` kept from starting, so that no report of an earlier run is taken for its own.
pub(crate) fn publish_fault(fault: &Fault, junit: Option<&Path>) {
    if github::is_running() {
        github::add_to_summary(&summary::of_fault(fault));
    }
    if let Some(Err(unwritten)) = junit.map(|path| files::write(path, &junit::of_fault(fault))) {
        unwritten.report(false);
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}
