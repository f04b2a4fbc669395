//! The read-only root that a supervisor puts together once, for all its boxes of the `namespaces` tier.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::mount::{MountFlags, mount, mount_bind_recursive, mount_remount};

use crate::error::Step;
use crate::{Policy, SYSTEM_PATHS};

/// Where the root is put together. Every host has this folder, and no box needs anything from it.
const STAGE: &str = "/sys";
pub(super) const TMPFS: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);
/// The folders that each run gets afresh, and can write to.
pub(super) const SCRATCH: [&str; 3] = ["box", "dev/shm", "tmp"];

/// Leaves the process in the new root's folder.
pub(crate) fn build_root(policy: Policy, exposed: &[PathBuf]) -> io::Result<()> {
    mount("box", STAGE, "tmpfs", TMPFS, c"mode=755").step("mount a tmpfs")?;
    std::env::set_current_dir(STAGE)?;
    for folder in SCRATCH.into_iter().chain(["proc", "etc", "usr/local"]) {
        fs::create_dir_all(folder)?;
    }
    for path in SYSTEM_PATHS {
        match fs::read_link(path) {
            Ok(target) if target.starts_with("usr") => symlink(target, &path[1..])?,
            _ => expose(Path::new(path))?,
        }
    }
    // Mapping /dev/zero is one more way to get shared memory, which submissions are refused.
    let zero = (policy == Policy::Processes).then_some("/dev/zero");
    for device in ["/dev/null", "/dev/random", "/dev/urandom"].into_iter().chain(zero) {
        expose(Path::new(device))?;
    }
    for (name, target) in [("fd", ""), ("stdin", "/0"), ("stdout", "/1"), ("stderr", "/2")] {
        symlink(format!("/proc/self/fd{target}"), format!("dev/{name}"))?;
    }
    exposed.iter().try_for_each(|path| expose(path))?;
    mount_remount(".", TMPFS | MountFlags::RDONLY, c"").step("make the box's root read-only")
}

/// Whether a host path needs a mount of its own in the root.
pub(crate) fn belongs_in_root(path: &Path) -> bool {
    !SYSTEM_PATHS.iter().any(|system| path.starts_with(system)) && !is_in_scratch(path)
}

pub(super) fn is_in_scratch(path: &Path) -> bool {
    path.strip_prefix("/").is_ok_and(|path| SCRATCH.iter().any(|folder| path.starts_with(folder)))
}

/// Shows a host path at the same place in the box, if the host has it.
pub(super) fn expose(path: &Path) -> io::Result<()> {
    let Ok(metadata) = fs::metadata(path) else { return Ok(()) };
    let inside = Path::new(".").join(path.strip_prefix("/").map_err(io::Error::other)?);
    let bind = || {
        if metadata.is_dir() {
            fs::create_dir_all(&inside)?;
        } else if !inside.exists() {
            fs::create_dir_all(inside.parent().unwrap_or(&inside))?;
            File::create_new(&inside)?;
        }
        io::Result::Ok(mount_bind_recursive(path, &inside)?)
    };
    bind().step(format_args!("show {} in the box", path.display()))
}
