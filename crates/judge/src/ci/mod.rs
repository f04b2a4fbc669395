//! Results in the forms that CI services read.

pub(crate) mod github;
mod junit;
mod summary;
mod verified;
pub(crate) mod workflow_commands;

use std::path::Path;

pub(crate) use self::verified::{Rigour, Verified};
use self::workflow_commands::is_on_github;
use crate::exit::Fault;
use crate::files;
use crate::report::report;

/// Writes the JUnit file if one is wanted and, on GitHub, the annotations and the job's summary.
pub(crate) fn publish(verified: &[Verified], rigour: Rigour, junit: Option<&Path>) -> Result<(), Fault> {
    if is_on_github() {
        github::annotate(verified.iter().flat_map(|one| &one.verification.findings), rigour);
        github::add_to_summary(&summary::of(verified, rigour));
    }
    junit.map_or(Ok(()), |path| write_junit(path, &junit::of(verified, rigour)))
}

/// For a run that `fault` kept from starting, so that no report of an earlier run is taken for its own.
pub(crate) fn publish_fault(fault: &Fault, junit: Option<&Path>) {
    if is_on_github() {
        github::add_to_summary(&summary::of_fault(fault));
    }
    if let Some(Err(unwritten)) = junit.map(|path| write_junit(path, &junit::of_fault(fault))) {
        report(unwritten, false);
    }
}

fn write_junit(path: &Path, xml: &str) -> Result<(), Fault> {
    files::keep_copy_unless(path, |old| old.contains("<testsuites name=\"judge"))?;
    files::write(path, xml)
}
