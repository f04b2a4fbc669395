//! Puts files into the output folder so that none is ever seen half-written, and none of the teacher's is lost.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::record::{RECORD, Record, hash};
use crate::error::ClassError;

const STAGE: &str = ".unfinished";
/// The folder for files that would otherwise be lost, with a numbered folder for each occasion.
const KEPT: &str = "kept";

/// Files are written aside, and moved into place one by one only once all are complete.
pub(super) struct Stage {
    folder: PathBuf,
    /// Each file's name and hash.
    files: Vec<(String, String)>,
    /// Two runs into one folder take turns.
    _lock: File,
}

/// What is in the way of a grading's files.
#[derive(Default)]
pub(super) struct Clearance {
    /// The files to copy first.
    pub(super) to_keep: Vec<String>,
    /// Where to, inside the output folder.
    pub(super) keep_in: String,
    /// Each file that is there, and its hash.
    present: Vec<(String, String)>,
}

fn at<T>(path: &Path, result: io::Result<T>) -> Result<T, ClassError> {
    result.map_err(|source| ClassError::Write { path: path.to_owned(), source })
}

fn make_parent(path: &Path) -> Result<(), ClassError> {
    at(path, path.parent().map_or(Ok(()), fs::create_dir_all))
}

/// One file by itself, which is either whole or as it was.
pub(super) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), ClassError> {
    // Such as /dev/stdout, which must not be replaced.
    if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
        return at(path, fs::write(path, bytes));
    }
    let mut aside = path.as_os_str().to_owned();
    aside.push(STAGE);
    make_parent(path)?;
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
        Ok(Self { folder: folder.to_owned(), files: Vec::new(), _lock: lock })
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.files.iter().map(|(name, _)| name.clone()).collect()
    }

    fn aside(&self, index: usize) -> PathBuf {
        self.folder.join(STAGE).join(index.to_string())
    }

    pub(super) fn add(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), ClassError> {
        let mut bytes = Vec::new();
        let written = write(&mut bytes).and_then(|()| fs::write(self.aside(self.files.len()), &bytes));
        self.files.push((name.to_owned(), hash(&bytes)));
        at(&self.folder.join(name), written)
    }

    /// Looks at the files called `names`, which are about to be replaced or removed. Those that `ours` doesn't vouch
    /// for are to be kept.
    pub(super) fn survey(&self, names: BTreeSet<&String>, ours: Option<&Record>) -> Result<Clearance, ClassError> {
        let mut clearance = Clearance::default();
        // The names of an earlier grading's files come from a file that anyone can edit.
        let is_inside = |name: &&String| name.split('/').all(|part| !part.is_empty() && !part.starts_with('.'));
        for name in names.into_iter().filter(is_inside) {
            let path = self.folder.join(name);
            if !path.is_file() {
                continue;
            }
            let found = hash(&at(&path, fs::read(&path))?);
            if !ours.and_then(|record| record.files.get(name)).is_some_and(|hashes| hashes.contains(&found)) {
                clearance.to_keep.push(name.clone());
            }
            clearance.present.push((name.clone(), found));
        }
        let mut folders = (1..).map(|number| format!("{KEPT}/{number}"));
        let is_free = |name: &String| self.folder.join(name).symlink_metadata().is_err();
        clearance.keep_in = folders.find(is_free).expect("the numbers never end");
        Ok(clearance)
    }

    /// Makes the copies, removes the surveyed files that were not written again, and moves the new ones in, in the
    /// order in which they were added. Nothing else in the folder is touched.
    pub(super) fn commit(self, clearance: Clearance, mut record: Record) -> Result<(), ClassError> {
        for name in &clearance.to_keep {
            let copy = self.folder.join(&clearance.keep_in).join(name);
            make_parent(&copy)?;
            at(&copy, fs::copy(self.folder.join(name), &copy))?;
        }
        let written: BTreeSet<&String> = self.files.iter().map(|(name, _)| name).collect();
        for (name, hash) in self.files.iter().chain(&clearance.present) {
            record.files.entry(name.clone()).or_default().insert(hash.clone());
        }
        let record_path = self.folder.join(RECORD);
        write_whole(&record_path, &at(&record_path, serde_json::to_vec(&record).map_err(io::Error::from))?)?;

        for (stale, _) in clearance.present.iter().filter(|(name, _)| !written.contains(name)) {
            let path = self.folder.join(stale);
            at(&path, fs::remove_file(&path))?;
        }
        for (index, (name, _)) in self.files.iter().enumerate() {
            let path = self.folder.join(name);
            make_parent(&path)?;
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
