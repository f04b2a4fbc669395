//! A program's input: a file that it can seek, map and open again as `/dev/stdin`, yet not change.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::fd::OwnedFd;
use std::path::PathBuf;

use bytesize::ByteSize;
use rustix::fs::{MemfdFlags, SealFlags};

use crate::error::Step;
use crate::{Content, Tier};

/// A copy of a larger input would be most of the judge's memory.
const MAX_COPIED: ByteSize = ByteSize::mib(16);

pub(super) struct Stdin {
    pub(super) fd: OwnedFd,
    /// For the keeper to open instead, through mounts that are read-only.
    pub(super) path: Option<PathBuf>,
}

impl From<OwnedFd> for Stdin {
    fn from(fd: OwnedFd) -> Self {
        Self { fd, path: None }
    }
}

impl Stdin {
    pub(super) fn of(content: &Content, tier: Tier) -> io::Result<Self> {
        let mut copy = File::from(rustix::fs::memfd_create("stdin", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
        let mut path = None;
        match content {
            Content::Bytes(bytes) => copy.write_all(bytes)?,
            Content::File(source) => {
                let mut file = File::open(source).step(format_args!("open {}", source.display()))?;
                if tier == Tier::Namespaces && file.metadata()?.len() > MAX_COPIED.as_u64() {
                    // Or the program would pay for fetching it from the disk.
                    io::copy(&mut file, &mut File::options().write(true).open("/dev/null")?)?;
                    path = Some(source.clone());
                } else {
                    io::copy(&mut file, &mut copy)?;
                }
            }
        }
        let seals = SealFlags::FUTURE_WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL;
        rustix::fs::fcntl_add_seals(&copy, seals)?;
        copy.rewind()?;
        Ok(Self { fd: copy.into(), path })
    }
}
