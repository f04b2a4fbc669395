//! The caller's side.

mod dialogue;
mod left;
mod running;
mod warm;

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use rustix::fs::{MemfdFlags, SealFlags};

pub use dialogue::{Dialogue, Party, Referee, Side};
pub use left::Left;

use crate::error::Step;
use crate::wire::Setup;
use crate::{Content, Ending, Error, Report, Spec, Tier, cgroup};
use running::{CHUNK, Running, overdue, wait_for};
use warm::Supervisor;

/// A tier that is known to work here, and its warm supervisors. Any number of threads may run programs at once.
pub struct Sandbox {
    setup: Setup,
    idle: Mutex<Vec<Supervisor>>,
}

/// Where a program's output goes. Neither is given more than the output limit.
pub struct Streams<'a> {
    pub stdout: &'a mut dyn Write,
    pub stderr: &'a mut dyn Write,
}

/// A run whose every process is dead.
#[non_exhaustive]
pub struct Finished {
    pub report: Report,
    pub left: Left,
}

impl Sandbox {
    /// Opens the given tier, or else the best that works. A tier works if a program really runs in it.
    pub fn open(tier: Option<Tier>) -> Result<Self, Error> {
        let cgroup = cgroup::delegated()?;
        let (mut failures, mut trial) = (Vec::new(), Spec::new(["true"]));
        // So that a slow machine is not taken for one where the tier does not work.
        (trial.limits.cpu, trial.limits.idle) = (Duration::from_secs(30), Duration::from_secs(30));
        for &tier in tier.as_ref().map_or(Tier::PROTECTED, std::slice::from_ref) {
            let setup = Setup { tier, temp: std::path::absolute(std::env::temp_dir())?, cgroup: cgroup.clone() };
            let sandbox = Self { setup, idle: Mutex::default() };
            let streams = Streams { stdout: &mut io::sink(), stderr: &mut io::sink() };
            match sandbox.run(&trial, &Content::Bytes(Vec::new()), streams).map(|run| run.report.ending) {
                Ok(Ending::Exited(0)) => return Ok(sandbox),
                Ok(ending) => failures.push((tier, format!("a trial program ended with {ending:?}"))),
                Err(error) => failures.push((tier, error.to_string())),
            }
        }
        Err(Error::Unavailable(failures))
    }

    pub fn tier(&self) -> Tier {
        self.setup.tier
    }

    /// Whether each run also has a cgroup of its own.
    pub fn has_cgroup(&self) -> bool {
        self.setup.cgroup.is_some()
    }

    /// Runs one program to its end.
    pub fn run(&self, spec: &Spec, stdin: &Content, streams: Streams<'_>) -> Result<Finished, Error> {
        self.run_unless(&AtomicBool::new(false), spec, stdin, streams)
    }

    /// As [`Sandbox::run`], but ends the program as soon as another thread sets `abandoned`.
    pub fn run_unless(
        &self,
        abandoned: &AtomicBool,
        spec: &Spec,
        stdin: &Content,
        streams: Streams<'_>,
    ) -> Result<Finished, Error> {
        let mut lease = self.lease()?;
        let mut run = Running::start(lease.supervisor(), spec, sealed_copy(stdin)?.into())?;
        let mut flowing = false;
        while !run.has_ended() {
            if abandoned.load(Ordering::Relaxed) {
                run.stop(Ending::Stopped);
            }
            // Waking for each small write would charge the program for the wake-ups.
            let mut fds = vec![PollFd::new(run.keeper(), PollFlags::IN)];
            if flowing {
                fds.extend(run.stdout.watch().into_iter().chain(run.stderr.watch()));
            }
            wait_for(&mut fds, Duration::from_millis(1))?;
            let sampled = run.listen()?;
            let moved = run.pump_stdout(streams.stdout)? + run.pump_stderr(streams.stderr)?;
            flowing = moved >= CHUNK / 2;
            if sampled {
                run.keep_time(flowing);
                if run.age() > run.patience() {
                    run.stop(overdue(run.age(), run.awake()));
                }
            }
        }
        while run.pump_stdout(streams.stdout)? + run.pump_stderr(streams.stderr)? > 0 {}
        run.finish()
    }

    fn lease(&self) -> Result<Lease<'_>, Error> {
        let warm = std::iter::from_fn(|| self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop())
            .find_map(Supervisor::if_alive);
        let supervisor = warm.map_or_else(|| Supervisor::start(&self.setup), Ok)?;
        Ok(Lease { sandbox: self, supervisor: Some(supervisor) })
    }
}

/// A supervisor serves one run at a time, because its user namespace is what counts a run's tasks.
struct Lease<'a> {
    sandbox: &'a Sandbox,
    supervisor: Option<Supervisor>,
}

impl Lease<'_> {
    fn supervisor(&mut self) -> &mut Supervisor {
        self.supervisor.as_mut().expect("held until the lease is dropped")
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.sandbox.idle.lock().unwrap_or_else(PoisonError::into_inner).extend(self.supervisor.take());
    }
}

/// A file that the program can seek, map and open again as `/dev/stdin`, yet not change or trace to its source.
fn sealed_copy(content: &Content) -> io::Result<File> {
    let mut file = File::from(rustix::fs::memfd_create("stdin", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    match content {
        Content::Bytes(bytes) => file.write_all(bytes)?,
        Content::File(path) => {
            io::copy(&mut File::open(path).step(format_args!("open {}", path.display()))?, &mut file)?;
        }
    }
    rustix::fs::fcntl_add_seals(
        &file,
        SealFlags::FUTURE_WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL,
    )?;
    io::Seek::rewind(&mut file)?;
    Ok(file)
}
