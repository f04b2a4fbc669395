//! The read-only parts of a box's root, which a supervisor of the `namespaces` tier puts together once.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::mount::{MountFlags, mount, mount_bind, mount_bind_recursive, mount_move, mount_remount};

use crate::error::Step;
use crate::{Policy, SYSTEM_PATHS};

/// Where the root is put together. Every host has this folder, and no box needs anything from it.
const STAGE: &str = "/sys";
pub(super) const TMPFS: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);
/// Where in that folder each box's own root is mounted.
pub(super) const BOX: &str = ".box";
/// The folders that each run gets afresh. They are on one mount, so that a file can be renamed from one to another.
const SCRATCH: [&str; 3] = ["box", "tmp", "dev/shm"];

/// What lies at the top of every box. Each folder is a mount, which a keeper has only to move.
#[derive(Default)]
pub(crate) struct Root(Vec<(PathBuf, Entry)>);

enum Entry {
    Folder,
    File,
    Link(PathBuf),
}

impl Root {
    /// Leaves the process in the folder that holds the parts.
    pub(crate) fn build(policy: Policy, exposed: &[&Path]) -> io::Result<Self> {
        mount("box", STAGE, "tmpfs", TMPFS, c"mode=755").step("mount a tmpfs")?;
        std::env::set_current_dir(STAGE)?;
        fs::create_dir(BOX)?;
        let mut root = Self::default();
        for path in SYSTEM_PATHS.iter().map(Path::new) {
            match fs::read_link(path) {
                Ok(target) if target.starts_with("usr") && path.parent() == Some(Path::new("/")) => {
                    root.0.push((relative(path)?.into(), Entry::Link(target)));
                }
                _ => root.add(path)?,
            }
        }
        // Mapping /dev/zero is one more way to get shared memory, which submissions are refused.
        let zero = (policy == Policy::Processes).then_some("/dev/zero");
        for device in ["/dev/null", "/dev/random", "/dev/urandom"].into_iter().chain(zero) {
            root.add(Path::new(device))?;
        }
        for (name, target) in [("fd", ""), ("stdin", "/0"), ("stdout", "/1"), ("stderr", "/2")] {
            symlink(format!("/proc/self/fd{target}"), format!("dev/{name}"))?;
        }
        symlink("../.shm", "dev/shm")?;
        exposed.iter().try_for_each(|path| root.add(path))?;
        mount_remount(".", TMPFS | MountFlags::RDONLY, c"").step("make the box's root read-only")?;
        Ok(root)
    }

    fn add(&mut self, path: &Path) -> io::Result<()> {
        let Some(top) = relative(path)?.iter().next() else { return Ok(()) };
        if !path.exists() {
            return Ok(());
        }
        if self.0.iter().all(|(name, _)| name != top) {
            let is_folder = Path::new("/").join(top).is_dir();
            if is_folder {
                fs::create_dir(top)?;
                mount_bind(top, top).step("prepare the box's root")?;
            }
            self.0.push((top.into(), if is_folder { Entry::Folder } else { Entry::File }));
        }
        expose(path)
    }

    /// Called by a keeper, in its own mount namespace and in the top folder of its box.
    pub(super) fn move_in(&self) -> io::Result<()> {
        for folder in ["box", "tmp", ".shm", "proc"] {
            fs::create_dir(folder)?;
        }
        for (name, entry) in &self.0 {
            match entry {
                Entry::Link(target) => symlink(target, name)?,
                Entry::Folder => fs::create_dir(name)?,
                Entry::File => drop(File::create_new(name)?),
            }
            if !matches!(entry, Entry::Link(_)) {
                mount_move(Path::new("..").join(name), name)
                    .step(format_args!("show /{} in the box", name.display()))?;
            }
        }
        Ok(())
    }
}

/// Whether a host path needs a mount of its own in the root.
pub(crate) fn belongs_in_root(path: &Path) -> bool {
    !SYSTEM_PATHS.iter().any(|system| path.starts_with(system)) && !is_in_scratch(path)
}

pub(super) fn is_in_scratch(path: &Path) -> bool {
    path.strip_prefix("/").is_ok_and(|path| SCRATCH.iter().any(|folder| path.starts_with(folder)))
}

fn relative(path: &Path) -> io::Result<&Path> {
    path.strip_prefix("/").map_err(io::Error::other)
}

/// Shows a host path at the same place in the box, if the host has it.
pub(super) fn expose(path: &Path) -> io::Result<()> {
    let Ok(metadata) = fs::metadata(path) else { return Ok(()) };
    let inside = Path::new(".").join(relative(path)?);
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
