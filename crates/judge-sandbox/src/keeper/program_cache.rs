//! Copies of the programs that a supervisor of the `landlock` tier has run, so that a box can link to one.
//!
//! Copying a program into each box takes longer than a small test does. A link to the caller's own file would
//! tell the program where the cache is.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use super::box_dir::{BoxDir, write_input};
use super::folder::Folder;
use crate::Content;

/// A cache that holds more is cleared before anything is added.
const MAX_KEPT: ByteSize = ByteSize::mib(32);

/// All that changes is on disk, since the supervisor's server may be replaced after any run.
pub(crate) struct ProgramCache {
    folder: Folder,
    /// Secret, so that no program can tell which others are there.
    names: RandomState,
}

impl ProgramCache {
    pub(crate) fn create(temp: &Path) -> io::Result<Self> {
        Ok(Self { folder: Folder::create(temp)?, names: RandomState::new() })
    }

    pub(super) fn copy_of(&self, source: &Path) -> io::Result<PathBuf> {
        let file = fs::metadata(source)?;
        let name = self.names.hash_one((source, file.ino(), file.len(), file.ctime(), file.ctime_nsec()));
        let (copy, unfinished) = (self.folder.work().join(format!("{name:x}")), self.folder.temp().join("new"));
        if copy.exists() {
            return Ok(copy);
        }
        let kept: Vec<_> = fs::read_dir(self.folder.work())?.flatten().collect();
        if kept.iter().filter_map(|entry| Some(entry.metadata().ok()?.len())).sum::<u64>() > MAX_KEPT.as_u64() {
            kept.iter().try_for_each(|entry| fs::remove_file(entry.path()))?;
        }
        let made =
            write_input(&unfinished, &Content::File(source.into())).and_then(|()| fs::rename(&unfinished, &copy));
        made.inspect_err(|_| drop(fs::remove_file(&unfinished))).map(|()| copy)
    }
}
