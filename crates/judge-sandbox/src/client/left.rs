use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;

use rustix::fs::{AtFlags, Dir, FileType, Mode, OFlags, ResolveFlags};
use rustix::io::Errno;

use super::pool::Lease;
use crate::wire::Channel;

/// The working folder as a program left it. Dropping this removes the box.
pub struct Left {
    folder: OwnedFd,
    _keeper: Channel,
    _lease: Lease,
}

impl Left {
    pub(super) fn new(folder: OwnedFd, keeper: Channel, lease: Lease) -> Self {
        Self { folder, _keeper: keeper, _lease: lease }
    }

    /// The regular file at `name`. A link is never followed: like a folder or a missing file, it gives `None`.
    pub fn file(&self, name: &str) -> io::Result<Option<File>> {
        let Some(file) = self.open(name, OFlags::empty())?.map(File::from) else { return Ok(None) };
        Ok(file.metadata()?.is_file().then_some(file))
    }

    /// The names of all regular files under the folder `name`, which is `.` for the working folder itself.
    pub fn files_under(&self, name: &str) -> io::Result<Vec<String>> {
        Ok(self.sizes_under(name)?.into_iter().map(|(name, _)| name).collect())
    }

    /// As [`Left::files_under`], each with its length. Internal: it has no stable interface.
    pub fn sizes_under(&self, name: &str) -> io::Result<Vec<(String, u64)>> {
        let (mut files, mut folders) = (Vec::new(), vec![name.to_owned()]);
        while let Some(folder) = folders.pop() {
            let Some(fd) = self.open(&folder, OFlags::DIRECTORY)? else { continue };
            let mut entries = Dir::new(fd)?;
            while let Some(entry) = entries.next() {
                let entry = entry?;
                let Some(child) = entry.file_name().to_str().ok().filter(|child| !matches!(*child, "." | "..")) else {
                    continue;
                };
                let path = if folder == "." { child.to_owned() } else { format!("{folder}/{child}") };
                // A folder that may be listed but not entered holds nothing that can be read.
                let stat = match rustix::fs::statat(entries.fd()?, entry.file_name(), AtFlags::SYMLINK_NOFOLLOW) {
                    Err(Errno::ACCESS | Errno::NOENT) => continue,
                    stat => stat?,
                };
                match FileType::from_raw_mode(stat.st_mode) {
                    FileType::Directory => folders.push(path),
                    FileType::RegularFile => files.push((path, stat.st_size as u64)),
                    _ => {}
                }
            }
        }
        files.sort();
        Ok(files)
    }

    fn open(&self, name: &str, flags: OFlags) -> io::Result<Option<OwnedFd>> {
        let flags = flags | OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let resolve = ResolveFlags::BENEATH | ResolveFlags::NO_SYMLINKS;
        match rustix::fs::openat2(&self.folder, name, flags, Mode::empty(), resolve) {
            Ok(fd) => Ok(Some(fd)),
            Err(Errno::NOENT | Errno::LOOP | Errno::NOTDIR | Errno::ACCESS | Errno::NAMETOOLONG | Errno::NXIO) => {
                Ok(None)
            }
            Err(error) => Err(error.into()),
        }
    }
}
