//! A hard cap on memory and tasks, where the host has delegated a cgroup v2.
//!
//! It only backs up the keeper's own watch, so a verdict is the same with and without it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use bytesize::ByteSize;
use rustix::fs::{AtFlags, Mode, OFlags};

use crate::Limits;
use crate::error::Step;

/// BoxDir for what the kernel charges and the resident size leaves out.
const KERNEL_SLACK: ByteSize = ByteSize::mib(32);

/// The cgroup under which runs may make their own: `JUDGE_CGROUP`, or else this process's if it was delegated.
pub(crate) fn delegated() -> io::Result<Option<PathBuf>> {
    static OWN: OnceLock<Option<PathBuf>> = OnceLock::new();
    let Some(named) = std::env::var_os("JUDGE_CGROUP") else {
        return Ok(OWN.get_or_init(|| own_if_delegated().filter(|path| claim(path).is_ok())).clone());
    };
    let path = std::path::absolute(named)?;
    claim(&path).step(format_args!("use {}, which JUDGE_CGROUP names", path.display()))?;
    Ok(Some(path))
}

/// Being writable is not enough: a desktop's scopes are, and they belong to its service manager.
fn own_if_delegated() -> Option<PathBuf> {
    let membership = fs::read_to_string("/proc/self/cgroup").ok()?;
    let path = Path::new("/sys/fs/cgroup").join(membership.lines().find_map(|line| line.strip_prefix("0::/"))?);
    let marked = |name: &str| rustix::fs::getxattr(&path, name, &mut [0; 8]).is_ok();
    let delegated = marked("user.delegate") || marked("trusted.delegate");
    (delegated && holds_only_this_process(&path).ok()?).then_some(path)
}

fn holds_only_this_process(path: &Path) -> io::Result<bool> {
    Ok(fs::read_to_string(path.join("cgroup.procs"))?.trim() == std::process::id().to_string())
}

fn claim(path: &Path) -> io::Result<()> {
    // A cgroup with processes of its own can't hand controllers down.
    if holds_only_this_process(path)? {
        fs::create_dir_all(path.join("judge"))?;
        fs::write(path.join("judge/cgroup.procs"), "0")?;
    }
    fs::write(path.join("cgroup.subtree_control"), "+memory +pids")
}

/// One run's cgroup. It is reached through descriptors, since the keeper sees the host read-only.
pub(crate) struct RunCgroup<'a> {
    parent: BorrowedFd<'a>,
    name: String,
}

impl<'a> RunCgroup<'a> {
    pub(crate) fn create(parent: &'a OwnedFd, name: String, limits: &Limits, tasks: u32) -> io::Result<Self> {
        rustix::fs::mkdirat(parent, &name, Mode::from(0o755)).step("create the run's cgroup")?;
        let cgroup = Self { parent: parent.as_fd(), name };
        let cap = limits.memory + limits.scratch + KERNEL_SLACK;
        cgroup.set("memory.max", cap.as_u64())?;
        cgroup.set("pids.max", tasks.into())?;
        match cgroup.set("memory.swap.max", 0) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(cgroup),
        }
    }

    /// Writing `0` to this file moves the writer in.
    pub(crate) fn entrance(&self) -> io::Result<File> {
        self.open("cgroup.procs", OFlags::WRONLY)
    }

    pub(crate) fn ran_out_of_memory(&self) -> io::Result<bool> {
        let events = io::read_to_string(self.open("memory.events", OFlags::RDONLY)?)?;
        Ok(events.lines().filter_map(|line| line.strip_prefix("oom ")).any(|count| count != "0"))
    }

    fn set(&self, file: &str, value: u64) -> io::Result<()> {
        self.open(file, OFlags::WRONLY)?.write_all(value.to_string().as_bytes()).step(format_args!("set {file}"))
    }

    fn open(&self, file: &str, access: OFlags) -> io::Result<File> {
        let opened =
            rustix::fs::openat(self.parent, format!("{}/{file}", self.name), access | OFlags::CLOEXEC, Mode::empty());
        opened.map(File::from).step(format_args!("open the cgroup's {file}"))
    }
}

impl Drop for RunCgroup<'_> {
    fn drop(&mut self) {
        let _ = rustix::fs::unlinkat(self.parent, &self.name, AtFlags::REMOVEDIR);
    }
}
