//! Puts files into the output folder so that none is ever seen half-written.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::error::ClassError;

const STAGE: &str = ".unfinished";

/// Files are written aside, and moved into place one by one only once all are complete.
pub(super) struct Stage {
    folder: PathBuf,
    names: Vec<String>,
    /// Two runs into one folder take turns.
    _lock: File,
}

fn at<T>(path: &Path, result: io::Result<T>) -> Result<T, ClassError> {
    result.map_err(|source| ClassError::Write { path: path.to_owned(), source })
}

/// One file by itself, which is either whole or as it was.
pub(super) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), ClassError> {
    // Such as /dev/stdout, which must not be replaced.
    if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
        return at(path, fs::write(path, bytes));
    }
    let mut aside = path.as_os_str().to_owned();
    aside.push(STAGE);
    at(path, path.parent().map_or(Ok(()), fs::create_dir_all))?;
    at(path, fs::write(&aside, bytes).and_then(|()| fs::rename(&aside, path)))
}

impl Stage {
    pub(super) fn new(folder: &Path) -> Result<Self, ClassError> {
        at(folder, fs::create_dir_all(folder))?;
        let lock = at(folder, File::open(folder))?;
        // Some network file systems have no locks; writing there is still better than refusing to.
        let _ = lock.lock();
        let stage = folder.join(STAGE);
        if stage.exists() {
            at(&stage, fs::remove_dir_all(&stage))?;
        }
        at(folder, fs::create_dir(&stage))?;
        Ok(Self { folder: folder.to_owned(), names: Vec::new(), _lock: lock })
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    fn aside(&self, index: usize) -> PathBuf {
        self.folder.join(STAGE).join(index.to_string())
    }

    pub(super) fn add(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), ClassError> {
        let written = File::create(self.aside(self.names.len())).and_then(|file| {
            let mut file = BufWriter::new(file);
            write(&mut file)?;
            file.flush()
        });
        self.names.push(name.to_owned());
        at(&self.folder.join(name), written)
    }

    /// Moves the files in, in the order in which they were added, and removes those in `earlier` that were not
    /// written again. Nothing else in the folder is touched.
    pub(super) fn commit(self, earlier: &[String]) -> Result<(), ClassError> {
        let written: std::collections::HashSet<&String> = self.names.iter().collect();
        let is_inside = |name: &&String| name.split('/').all(|part| !part.is_empty() && !part.starts_with('.'));
        for stale in earlier.iter().filter(is_inside).filter(|name| !written.contains(name)) {
            let path = self.folder.join(stale);
            if path.is_file() {
                at(&path, fs::remove_file(&path))?;
            }
        }
        for (index, name) in self.names.iter().enumerate() {
            let path = self.folder.join(name);
            at(&path, path.parent().map_or(Ok(()), fs::create_dir_all))?;
            at(&path, fs::rename(self.aside(index), &path))?;
        }
        Ok(())
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        // If this fails, the next run clears it.
        let _ = fs::remove_dir_all(self.folder.join(STAGE));
    }
}
