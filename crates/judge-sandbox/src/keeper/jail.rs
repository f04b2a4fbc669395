//! The box of the `namespaces` tier: one capped tmpfs as the root, with the system bound into it.

use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::mount::{MountFlags, mount, mount_bind_recursive, mount_remount};

use super::{MOST_FILES, Room, place, write_input};
use crate::error::Step;
use crate::{Content, Policy, SYSTEM_PATHS, Spec};

/// The user and group that programs run as.
pub(crate) const NOBODY: u32 = 65534;
/// Where the root is put together. Every host has this folder, and no box needs anything from it.
const STAGE: &str = "/sys";
const TMPFS: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);

pub(super) struct Jail(());

impl Jail {
    pub(super) fn build() -> io::Result<Self> {
        mount("box", STAGE, "tmpfs", TMPFS, c"mode=755").step("mount a tmpfs")?;
        std::env::set_current_dir(STAGE)?;
        for folder in ["box", "tmp", "proc", "dev", "dev/shm", "etc", "usr", "usr/local"] {
            fs::create_dir(folder)?;
        }
        for path in SYSTEM_PATHS {
            match fs::read_link(path) {
                Ok(target) if target.starts_with("usr") => symlink(target, &path[1..])?,
                _ => expose(Path::new(path))?,
            }
        }
        for device in ["/dev/null", "/dev/random", "/dev/urandom"] {
            expose(Path::new(device))?;
        }
        for (name, target) in [("fd", ""), ("stdin", "/0"), ("stdout", "/1"), ("stderr", "/2")] {
            symlink(format!("/proc/self/fd{target}"), format!("dev/{name}"))?;
        }
        let flags = TMPFS | MountFlags::NOEXEC | MountFlags::RDONLY;
        mount("proc", "proc", "proc", flags, c"subset=pid,hidepid=ptraceable").step("mount /proc")?;
        Ok(Self(()))
    }
}

impl Room for Jail {
    fn furnish(&mut self, spec: &Spec) -> io::Result<()> {
        for path in spec.expose.iter().filter(|path| !SYSTEM_PATHS.iter().any(|system| path.starts_with(system))) {
            expose(path)?;
        }
        // Mapping it is one more way to get shared memory, which submissions are refused.
        if spec.policy == Policy::Processes {
            expose(Path::new("/dev/zero"))?;
        }
        let work = Path::new("box");
        for folder in &spec.folders {
            fs::create_dir_all(place(work, folder)?)?;
        }
        for input in &spec.inputs {
            let path = place(work, &input.name)?;
            let placed = match &input.content {
                Content::File(source) if !input.writable => {
                    File::create_new(&path).and_then(|_| Ok(mount_bind_recursive(source, &path)?))
                }
                content => write_input(&path, content),
            };
            placed.step(format_args!("put {} in the box", input.name))?;
        }

        // One block and one file to spare, so that having none left means that the limit was passed.
        let used = rustix::fs::statvfs(".")?;
        let blocks = used.f_blocks - used.f_bfree + spec.limits.scratch.as_u64().div_ceil(used.f_bsize) + 1;
        let files = used.f_files - used.f_ffree + MOST_FILES + 1;
        let options = CString::new(format!("nr_blocks={blocks},nr_inodes={files}"))?;
        mount_remount(".", TMPFS, options).step("cap the scratch space")?;
        // As safe as pivot_root here, and quicker: the program has no capability and no descriptor outside.
        rustix::process::chroot(".").step("enter the box")
    }

    fn work(&self) -> PathBuf {
        "/box".into()
    }

    fn temp(&self) -> PathBuf {
        "/tmp".into()
    }

    fn is_full(&self, _pids: &[i32]) -> io::Result<bool> {
        let space = rustix::fs::statvfs("/")?;
        Ok(space.f_bfree == 0 || space.f_ffree == 0)
    }
}

/// Shows a host path at the same place in the box, if the host has it.
fn expose(path: &Path) -> io::Result<()> {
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
