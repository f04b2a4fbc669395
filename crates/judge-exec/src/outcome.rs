//! What an executor answers.

use judge_sandbox::{Ending, Report};
use serde::{Deserialize, Serialize};

use crate::{Blob, File};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Of several attempts, the fastest.
    pub main: Ran,
    pub interactor: Option<Ran>,
    /// The main process had failed while the interactor was still waiting for more from it.
    pub main_failed_first: bool,
    /// The start of a dialogue. Lines from the main process begin with `> `, and lines to it with `< `.
    pub transcript: Blob,
    /// Every attempt's measurements, in order.
    pub attempts: Vec<Report>,
    /// The worker that carried it out; `None` for this machine.
    pub worker: Option<String>,
}

impl Outcome {
    pub fn blobs(&self) -> impl Iterator<Item = &Blob> {
        let of_each = std::iter::once(&self.main).chain(&self.interactor);
        let blobs = of_each.flat_map(|ran| ran.files.iter().map(|file| &file.blob).chain([&ran.stdout, &ran.stderr]));
        blobs.chain([&self.transcript])
    }
}

/// What one process did.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ran {
    pub report: Report,
    pub stdout: Blob,
    /// A long one keeps its start and its end.
    pub stderr: Blob,
    pub files: Vec<File>,
}

impl Ran {
    pub fn succeeded(&self) -> bool {
        self.report.ending == Ending::Exited(0)
    }

    pub fn file(&self, name: &str) -> Option<&Blob> {
        self.files.iter().find(|file| file.name == name).map(|file| &file.blob)
    }
}
