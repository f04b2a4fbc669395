//! What came of a student's files.

use judge_core::Submission;
use serde::{Serialize, Serializer};

/// Why a file was not used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unused {
    #[error("made by a system or a tool")]
    Clutter,
    #[error("not a source file in a known language")]
    NotSource,
    #[error("pasted into the course site, not sent as a file")]
    Pasted,
    #[error("a link, which is never followed")]
    Link,
    #[error("an archive that is not a zip")]
    OtherArchive,
    #[error("refused: {0}")]
    Refused(String),
    #[error("could not be read: {0}")]
    Unreadable(String),
    #[error("another program was chosen")]
    PassedOver,
    #[error("a copy of a file that was used")]
    Copy,
    #[error("not part of a program that was judged")]
    Unneeded,
    #[error("for a problem that is not being graded")]
    OtherProblem,
    #[error("its name doesn't say which problem it is for")]
    NoProblem,
    #[error("belongs to no student")]
    Nobodys,
    #[error("a source that belongs to no student")]
    NobodysSource,
}

impl Serialize for Unused {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

/// What became of one file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FileUse {
    pub path: String,
    /// The problems that it was judged for.
    pub problems: Vec<String>,
    /// Set if there are none.
    pub reason: Option<Unused>,
}

/// What one student has for one problem.
pub(crate) enum Work {
    Program(Program),
    Missing,
    NoSource,
    /// The program may be in a file that this machine could not read.
    Unreadable(String),
}

pub(crate) struct Program {
    /// The main file comes first, and gives the submission its name.
    pub(crate) submission: Submission,
    /// The path of each file as it was sent.
    pub(crate) paths: Vec<String>,
}

impl Work {
    pub(crate) fn program(&self) -> Option<&Program> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }
}
