use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;

use rustix::fs::{Dir, FileType, Mode, OFlags, ResolveFlags};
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
        let (mut files, mut folders) = (Vec::new(), vec![name.to_owned()]);
        while let Some(folder) = folders.pop() {
            let Some(fd) = self.open(&folder, OFlags::DIRECTORY)? else { continue };
            for entry in Dir::new(fd)? {
                let entry = entry?;
                let Some(child) = entry.file_name().to_str().ok().filter(|child| !matches!(*child, "." | "..")) else {
                    continue;
                };
                let path = if folder == "." { child.to_owned() } else { format!("{folder}/{child}") };
                match entry.file_type() {
                    FileType::Directory => folders.push(path),
                    _ if self.file(&path)?.is_some() => files.push(path),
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
