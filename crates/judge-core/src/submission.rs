use std::fs::File;
use std::io::Read;
use std::path::Path;

use bytesize::ByteSize;
use judge_problem::archive::{self, Allowance};
use judge_problem::units::show_size;
use judge_problem::{Program, ProgramFile};
use judge_source::names::extension;

use crate::JudgeError;

/// The most that is read for one submission, answers included.
const MAX_SIZE: ByteSize = ByteSize::mib(256);

/// A program's files or, for an output-only problem, a file of answers for each test.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Submission {
    /// What to call it in results, such as `ana.cpp`.
    pub name: String,
    pub files: Vec<SourceFile>,
    /// The id of its language, where the extensions are not to decide.
    pub language: Option<String>,
    pub(crate) entry: Option<String>,
    /// Set once its files have been cut down to one program's.
    pub(crate) selection: Option<Box<Selection>>,
}

/// What was found out while a submission's files were chosen.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    /// The path under which each of the files was sent.
    pub(crate) paths: Vec<String>,
    /// The names of the files that are not code.
    pub(crate) data: Vec<String>,
    /// If all the files do not build together, how many of the first to try instead.
    pub(crate) fallbacks: Vec<usize>,
    pub(crate) notes: Vec<String>,
    /// Notes that are worth making only if the program fails.
    pub(crate) doubts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// A relative path.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Submission {
    pub fn new(name: impl Into<String>, files: Vec<SourceFile>) -> Self {
        Self { name: name.into(), files, language: None, entry: None, selection: None }
    }

    /// One file, or all files in a folder or zip but the hidden ones.
    pub fn read(path: &Path) -> Result<Self, JudgeError> {
        Self::of(&Program::at(path)?)
    }

    /// Internal. One of a problem's own programs.
    #[doc(hidden)]
    pub fn of(program: &Program) -> Result<Self, JudgeError> {
        let (language, entry) = (program.language.clone(), program.entry.clone());
        let files = if extension(&program.name()) == "zip" && program.path.is_file() {
            let files = archive::read_files(&program.path, &Allowance { files: 10_000, bytes: MAX_SIZE.as_u64() })?;
            files.into_iter().map(|(name, bytes)| SourceFile { name, bytes }).collect()
        } else {
            read_all(&program.files)?
        };
        Ok(Self { name: program.name(), files, language, entry, selection: None })
    }
}

pub fn read_all(files: &[ProgramFile]) -> Result<Vec<SourceFile>, JudgeError> {
    let mut room = MAX_SIZE.as_u64();
    let read = |file: &ProgramFile| {
        let too_much = || {
            JudgeError::Usage(format!("{}: a submission may be at most {}", file.path.display(), show_size(MAX_SIZE)))
        };
        let (opened, mut bytes) = (File::open(&file.path).map_err(JudgeError::reading(&file.path))?, Vec::new());
        if opened.metadata().is_ok_and(|metadata| metadata.len() > room) {
            return Err(too_much());
        }
        opened.take(room + 1).read_to_end(&mut bytes).map_err(JudgeError::reading(&file.path))?;
        room = room.checked_sub(bytes.len() as u64).ok_or_else(too_much)?;
        Ok(SourceFile { name: file.name.clone(), bytes })
    };
    files.iter().map(read).collect()
}
