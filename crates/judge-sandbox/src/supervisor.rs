//! The supervisor: single-threaded, so that its keepers can borrow its memory, and small, because a
//! program's peak memory starts from its parent's.

use std::fs::{self, File};
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use rustix::mount::MountPropagationFlags;
use rustix::process::{Pid, WaitOptions};
use rustix::thread::UnshareFlags;

use crate::child::Stack;
use crate::error::Step;
use crate::keeper::{self, Host, ProgramCache, Root};
use crate::wire::{Channel, FromKeeper, FromSupervisor, Setup, ToSupervisor};
use crate::{Tier, seccomp, shrink};

/// Set in a supervisor's otherwise empty environment.
pub(crate) const MARK: &str = "JUDGE_SANDBOX_SUPERVISOR";

/// How much a server's peak memory may grow, by the code that it touches, before a fresh one takes over.
const MAX_GROWTH_KIB: u64 = 3 * 1024;
/// The exit code with which a server asks for that.
const RENEW: i32 = 1;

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
        Ok(host) => keep_serving(&caller, host),
        Err(error) => caller.offer(&FromSupervisor::Failed(error.to_string())),
    }
    exit(0)
}

fn exit(code: i32) -> ! {
    // SAFETY: `_exit` is always sound. It skips the exit handlers of a program whose `main` never ran.
    unsafe { libc::_exit(code) }
}

fn set_up(caller: &Channel) -> io::Result<Host> {
    let (ToSupervisor::Setup(Setup { tier, temp, cgroup }, kind), _) = caller.receive()? else {
        return Err(io::ErrorKind::InvalidData.into());
    };
    close_inherited_descriptors()?;
    // Without these, small programs only seem a little larger.
    let _ = shrink::page_out_constants();
    shrink::split_code();
    // Either puts it out of reach of Ctrl-C, so that it is still there to clean up after the caller. A session
    // also gets a share of the processors to itself, whatever `nice` has said, so it is not for one who said it.
    if rustix::process::getpriority_process(None)? > 0 {
        rustix::process::setpgid(None, None).step("start a process group")?;
    } else {
        rustix::process::setsid().step("start a session")?;
    }
    rustix::process::umask(0.into());
    let cgroup = cgroup.map(File::open).transpose().step("open the cgroup")?.map(OwnedFd::from);
    let root = if tier == Tier::Namespaces {
        enter_namespaces(caller)?;
        Root::build(kind.policy, &kind.exposed.iter().map(|(path, _)| path.as_path()).collect::<Vec<_>>())?
    } else {
        keeper::sweep_abandoned_boxes(&temp);
        Root::default()
    };
    let programs = (tier == Tier::Landlock).then(|| ProgramCache::create(&temp).ok()).flatten();
    // With huge pages, touching one byte can make two megabytes resident.
    rustix::thread::disable_transparent_huge_pages(true).step("turn huge pages off")?;
    // Fixed addresses make a program with undefined behaviour fail the same way each time. Containers may refuse.
    // SAFETY: the call takes an integer, and affects only later `exec`s.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
    rustix::thread::set_no_new_privs(true).step("give up new privileges")?;
    let filter = seccomp::install_inherited(tier, kind.policy).step("install a seccomp filter")?;
    caller.send(&FromSupervisor::Ready, &[])?;
    // The caller raises the priority first, if it is going to: a fork takes it along.
    caller.receive::<ToSupervisor>()?;
    Ok(Host { tier, temp, cgroup, root, programs, filter, stack: Stack::new()?, supervisor: 0, serial: 0, worn: false })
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

/// The work is done by a fork, the server, which starts without the pages that setting up has touched.
/// It is replaced when it has grown, so that a run does not raise the peak memory of later ones.
fn keep_serving(caller: &Channel, mut host: Host) {
    loop {
        // SAFETY: the process has one thread, so no lock is held.
        let server = match unsafe { libc::fork() } {
            0 => exit(serve(caller, &mut host)),
            pid => Pid::from_raw(pid.max(0)),
        };
        let ended = server.and_then(|server| rustix::process::waitpid(Some(server), WaitOptions::empty()).ok()?);
        if ended.and_then(|(_, status)| status.exit_status()) != Some(RENEW) {
            return;
        }
    }
}

/// Starts keepers until the caller hangs up or dies, then waits while they clean up. Returns the exit code.
fn serve(caller: &Channel, host: &mut Host) -> i32 {
    let Ok(mut stack) = Stack::new() else { return 0 };
    // There is no IPC namespace because the seccomp list has none of the calls that would use one.
    let fresh = if host.tier == Tier::Namespaces { libc::CLONE_NEWPID | libc::CLONE_NEWNS } else { 0 };
    let max_kib = keeper::own_peak_kib() + MAX_GROWTH_KIB;
    host.supervisor = std::process::id();
    let mut code = 0;
    while code == 0
        && let Ok((ToSupervisor::StartKeeper, mut fds)) = caller.receive()
        && let Some(channel) = fds.pop().map(Channel::from)
    {
        host.serial += 1;
        let mut finished = false;
        let mut keep = || {
            // Or the caller could not tell that this supervisor had died.
            let _ = rustix::stdio::dup2_stdin(rustix::stdio::stderr());
            keeper::serve(&channel, host);
            finished = true;
        };
        // SAFETY: the process has one thread and no signal handlers, and exits at once if the keeper was killed.
        match unsafe { stack.run(fresh, &mut keep) }.step("start a box") {
            Ok(_) if !finished => exit(RENEW),
            Ok(_) if host.worn || keeper::own_peak_kib() > max_kib => code = RENEW,
            Ok(_) => {}
            Err(error) => channel.offer(&FromKeeper::Failed(error.to_string())),
        }
        drop((channel, fds));
        while let Ok(Some(_)) = rustix::process::wait(WaitOptions::NOHANG) {}
    }
    while rustix::process::wait(WaitOptions::empty()).is_ok() {}
    code
}
