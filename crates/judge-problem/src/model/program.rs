use std::path::{Path, PathBuf};

use crate::Error;
use crate::files::{file_name, files_under};

const MAX_FILES: usize = 10_000;

/// A problem's own program, or a folder of answers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// Its file or folder.
    pub path: PathBuf,
    pub files: Vec<ProgramFile>,
    /// Code that it shares with others: there to be included, never the place where it starts.
    pub shared: Vec<ProgramFile>,
    /// What results call it, where that is more than the name of its file or folder.
    pub label: Option<String>,
    /// The id of its language, where the extensions are not to decide.
    pub language: Option<String>,
    /// The file or class that it starts at, where that is not to be guessed.
    pub entry: Option<String>,
    /// Whether it is built and started by its own files `build` and `run`.
    pub scripted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgramFile {
    /// Its relative path when the program is built.
    pub name: String,
    pub path: PathBuf,
}

impl Program {
    /// One file, or all files in a folder but the hidden ones.
    pub fn at(path: &Path) -> Result<Self, Error> {
        let files = if path.metadata().map_err(Error::reading(path))?.is_dir() {
            files_under(path, MAX_FILES)?.into_iter().map(|(name, path)| ProgramFile { name, path }).collect()
        } else {
            vec![ProgramFile { name: file_name(path), path: path.into() }]
        };
        Ok(Self { path: path.into(), files, ..Self::default() })
    }

    /// Its label, or else the name of its file or folder.
    pub fn name(&self) -> String {
        self.label.clone().unwrap_or_else(|| file_name(&self.path))
    }
}
