//! A file whose digest is known, before anyone has decided to keep it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use crate::{Blob, Digest, Error};

/// How many bytes of a large file are read or written at once.
pub(crate) const BUFFER: usize = 256 * 1024;

/// [`Store::put_hashed`](crate::Store::put_hashed) takes it in.
pub struct HashedFile {
    path: PathBuf,
    pub(crate) blob: Blob,
}

impl HashedFile {
    /// Shows each part of the file to `inspect` on the way.
    pub fn read(path: &Path, mut inspect: impl FnMut(&[u8])) -> Result<Self, Error> {
        let (mut hasher, mut start) = (blake3::Hasher::new(), Vec::new());
        read_parts(path, |part| {
            inspect(part);
            hasher.update(part);
            start.extend(part.iter().take(Blob::MAX_INLINE - start.len()));
            Ok(())
        })?;
        let whole = hasher.count() == start.len() as u64;
        let blob = if whole { Blob::of(&start) } else { Blob::stored(hasher.finalize().into(), hasher.count()) };
        Ok(Self { path: path.into(), blob })
    }

    pub fn digest(&self) -> Digest {
        self.blob.digest()
    }

    pub(crate) fn read_again(&self, each: impl FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        read_parts(&self.path, each)
    }
}

fn read_parts(path: &Path, mut each: impl FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
    let unreadable = |source| Error::Read { path: path.into(), source };
    let mut file = BufReader::with_capacity(BUFFER, File::open(path).map_err(unreadable)?);
    loop {
        let part = file.fill_buf().map_err(unreadable)?;
        if part.is_empty() {
            return Ok(());
        }
        each(part)?;
        let length = part.len();
        file.consume(length);
    }
}
