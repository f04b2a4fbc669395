//! The supervisor: small and single-threaded, so that forking it is quick and safe, and so that a
//! program's peak memory, which starts from its parent's, owes nothing to the caller.

use std::fs::{self, File};
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use rustix::mount::MountPropagationFlags;
use rustix::process::WaitOptions;
use rustix::thread::UnshareFlags;

use crate::error::Step;
use crate::keeper::{self, Host};
use crate::seccomp::{self, ProgramFilter};
use crate::wire::{Channel, FromSupervisor, Setup, ToSupervisor};
use crate::{Policy, Tier};

/// Set in a supervisor's otherwise empty environment.
pub(crate) const MARK: &str = "JUDGE_SANDBOX_SUPERVISOR";

// Running before `main` lets any binary that links this crate, a test too, serve as its own supervisor.
#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = take_over_if_marked;

extern "C" fn take_over_if_marked() {
    if std::env::var_os(MARK).is_none() {
        return;
    }
    // SAFETY: the caller gave us its socket as stdin, and nothing else in this process uses that descriptor.
    let caller = Channel::from(unsafe { OwnedFd::from_raw_fd(0) });
    match set_up(&caller) {
        Ok(host) => serve(&caller, host),
        Err(error) => caller.offer(&FromSupervisor::Failed(error.to_string())),
    }
    exit()
}

fn exit() -> ! {
    // SAFETY: `_exit` is always sound. It skips the exit handlers of a program whose `main` never ran.
    unsafe { libc::_exit(0) }
}

fn set_up(caller: &Channel) -> io::Result<Host> {
    let (ToSupervisor::Setup(Setup { tier, temp, cgroup }), _) = caller.receive()? else {
        return Err(io::ErrorKind::InvalidData.into());
    };
    close_inherited_descriptors()?;
    // Out of reach of Ctrl-C, so that it is still there to clean up after the caller. Not a session of
    // its own, since the scheduler would give that a share of its own, whatever `nice` had said.
    rustix::process::setpgid(None, None).step("start a process group")?;
    rustix::process::umask(0.into());
    let cgroup = cgroup.map(File::open).transpose().step("open the cgroup")?.map(OwnedFd::from);
    match tier {
        Tier::Namespaces => enter_namespaces(caller)?,
        _ => keeper::sweep_abandoned_boxes(&temp),
    }
    // With huge pages, touching one byte can make two megabytes resident.
    rustix::thread::disable_transparent_huge_pages(true).step("turn huge pages off")?;
    // Fixed addresses make a program with undefined behaviour fail the same way each time. Containers may refuse.
    // SAFETY: the call takes an integer, and affects only later `exec`s.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
    rustix::thread::set_no_new_privs(true).step("give up new privileges")?;
    if tier != Tier::None {
        seccomp::install_inherited().step("install a seccomp filter")?;
    }
    let filters = [ProgramFilter::compile(tier, Policy::Threads)?, ProgramFilter::compile(tier, Policy::Processes)?];
    caller.send(&FromSupervisor::Ready, &[])?;
    Ok(Host { tier, temp, cgroup, filters, supervisor: std::process::id(), serial: 0 })
}

/// Whoever started the caller may have left descriptors open across `exec`.
fn close_inherited_descriptors() -> io::Result<()> {
    let entries = fs::read_dir("/proc/self/fd").step("read /proc")?;
    let open: Vec<i32> = entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()).collect();
    for fd in open.into_iter().filter(|&fd| fd > 2) {
        // SAFETY: no value in this process owns a descriptor above 2 yet.
        unsafe { libc::close(fd) };
    }
    Ok(())
}

fn enter_namespaces(caller: &Channel) -> io::Result<()> {
    let flags = UnshareFlags::NEWUSER | UnshareFlags::NEWNS | UnshareFlags::NEWNET | UnshareFlags::NEWUTS;
    // SAFETY: the descriptor table is not among what is unshared.
    unsafe { rustix::thread::unshare_unsafe(flags) }.step("create a user namespace")?;
    caller.send(&FromSupervisor::Unshared, &[])?;
    caller.receive::<ToSupervisor>()?;
    let private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    rustix::mount::mount_change("/", private).step("set up mounts in a user namespace")?;
    rustix::system::sethostname(b"judge").step("name the host")?;

    // A bind mount copies its source's flags, so from here on all that a box is given is read-only.
    let attr_set = libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID;
    let attributes = libc::mount_attr { attr_set, attr_clr: 0, propagation: 0, userns_fd: 0 };
    let (root, size) = (c"/".as_ptr(), size_of::<libc::mount_attr>());
    // SAFETY: the path and the attributes are valid for the whole call, and `size` is their size.
    let status = unsafe {
        libc::syscall(libc::SYS_mount_setattr, libc::AT_FDCWD, root, libc::AT_RECURSIVE, &raw const attributes, size)
    };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()).step("make the host read-only") }
}

/// Forks keepers until the caller hangs up or dies, then waits while they clean up.
fn serve(caller: &Channel, mut host: Host) {
    while let Ok((ToSupervisor::ForkKeeper, mut fds)) = caller.receive() {
        let Some(channel) = fds.pop().map(Channel::from) else { break };
        host.serial += 1;
        match fork(host.tier) {
            Ok(0) => {
                // Or the caller could not tell that this supervisor had died.
                let _ = rustix::stdio::dup2_stdin(rustix::stdio::stderr());
                keeper::serve(&channel, &host);
                exit()
            }
            Ok(_) => {}
            Err(error) => channel.offer(&crate::wire::FromKeeper::Failed(error.to_string())),
        }
        drop(channel);
        while let Ok(Some(_)) = rustix::process::wait(WaitOptions::NOHANG) {}
    }
    while rustix::process::wait(WaitOptions::empty()).is_ok() {}
}

fn fork(tier: Tier) -> io::Result<libc::c_long> {
    let fresh = if tier == Tier::Namespaces { libc::CLONE_NEWPID | libc::CLONE_NEWNS } else { 0 };
    // SAFETY: with no stack given this is a plain fork, and the process has one thread, so no lock is held.
    // There is no IPC namespace because the seccomp list has none of the calls that would use one.
    match unsafe {
        libc::syscall(libc::SYS_clone, libc::c_long::from(fresh | libc::SIGCHLD), 0usize, 0usize, 0usize, 0usize)
    } {
        -1 => Err(io::Error::last_os_error()).step("start a box"),
        pid => Ok(pid),
    }
}
