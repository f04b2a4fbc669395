use std::io;
use std::path::{Path, PathBuf};

/// A problem or workspace that can't be loaded. The message says what, where and what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
    /// `message` is whole: it names the file, and shows the line where there is one.
    #[error("{message}")]
    Invalid { path: PathBuf, line: Option<usize>, message: String },
    #[error("{}: its format is {format}, which needs a later version of judge", path.display())]
    LaterFormat { path: PathBuf, format: u64 },
    #[error("{0}")]
    UnknownProblem(String),
}

impl Error {
    /// A stable name for the kind of error.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Read { .. } => "unreadable_file",
            Self::Write { .. } => "unwritable_file",
            Self::Invalid { .. } => "invalid_file",
            Self::LaterFormat { .. } => "later_format",
            Self::UnknownProblem(_) => "unknown_problem",
        }
    }

    pub(crate) fn invalid(path: &Path, why: impl std::fmt::Display) -> Self {
        Self::Invalid { path: path.into(), line: None, message: format!("{}: {why}", path.display()) }
    }

    /// Internal: it has no stable interface.
    pub fn at_line(path: &Path, line: usize, why: impl std::fmt::Display) -> Self {
        Self::Invalid { path: path.into(), line: Some(line), message: format!("{}:{line}: {why}", path.display()) }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Write { path: path.into(), source }
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Read { path: path.into(), source }
    }
}

impl From<walkdir::Error> for Error {
    fn from(error: walkdir::Error) -> Self {
        let path = error.path().unwrap_or(Path::new("")).to_owned();
        Self::Read { path, source: error.into_io_error().unwrap_or_else(|| io::Error::other("its links form a loop")) }
    }
}

/// The candidate that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored =
        candidates.into_iter().map(|candidate| (strsim::jaro_winkler(&word, &candidate.to_lowercase()), candidate));
    scored.filter(|(likeness, _)| *likeness > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}

/// What to say to someone who typed `word`, which is none of `known`.
pub(crate) fn advice<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match closest(word, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => "there are none".into(),
        None => format!("there are: {}", known.join(", ")),
    }
}
