use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// A file that keeps a page from being made. The message says what, where and what to do.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {why}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct Error {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub why: String,
}

impl Error {
    pub(crate) fn new(path: &Path, why: impl Into<String>) -> Self {
        Self { path: path.into(), line: None, why: why.into() }
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::new(path, format!("cannot read it: {error}"))
    }
}

/// Up to one byte more than `max`, by which a caller knows that there is too much.
pub(crate) fn read_past(path: &Path, max: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
