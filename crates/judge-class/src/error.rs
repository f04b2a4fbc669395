use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;

/// What stops the grading of a whole class. One student's trouble is never an error: it is part of their row.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClassError {
    #[error("cannot grade {}: {cause}", path.display())]
    Download { path: PathBuf, cause: String },
    #[error("cannot use the roster {}: {cause}", path.display())]
    Roster { path: PathBuf, cause: String },
    #[error(transparent)]
    Policy(#[from] judge_problem::Error),
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
}

impl ClassError {
    /// The `code` of the error in JSON.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Download { .. } => "bad_submissions",
            Self::Roster { .. } => "bad_roster",
            Self::Policy(_) => "bad_policy",
            Self::Write { .. } => "unwritable_file",
        }
    }

    /// Whether the mend lies in what the user gave, rather than in this machine.
    pub fn is_usage(&self) -> bool {
        !matches!(self, Self::Write { .. })
    }
}

/// The error is the cause, for a message that already names the file.
pub(crate) fn read_limited(path: &Path, most: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > most { Err(format!("it is larger than {}", ByteSize(most))) } else { Ok(bytes) }
}
