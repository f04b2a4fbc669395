//! Opens a tier, and runs one program in it.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};

use super::pool::Pool;
use super::running::{CHUNK, Finished, Running, overdue, wait_for};
use super::stdin::Stdin;
use crate::error::Step;
use crate::wire::{Kind, Setup};
use crate::{Content, Ending, Error, Policy, Spec, Tier, cgroup, kernel};

/// A tier that is known to work here, and its warm supervisors. Any number of threads may run programs at once.
pub struct Sandbox {
    pub(super) pool: Arc<Pool>,
}

/// Where a program's output goes. Neither is given more than the output limit.
pub struct Streams<'a> {
    pub stdout: &'a mut dyn Write,
    pub stderr: &'a mut dyn Write,
}

impl Sandbox {
    /// Opens the given tier, or else the best that works. A tier works if a program really runs in it.
    pub fn open(tier: Option<Tier>) -> Result<Self, Error> {
        let cgroup = cgroup::delegated()?;
        let temp = std::path::absolute(std::env::temp_dir())?;
        let mut failures = Vec::new();
        for &tier in tier.as_ref().map_or(Tier::PROTECTED, std::slice::from_ref) {
            let sandbox = Self { pool: Pool::new(Setup { tier, temp: temp.clone(), cgroup: cgroup.clone() }) };
            match sandbox.self_test() {
                Ok(()) => return Ok(sandbox),
                Err(error) => {
                    tracing::debug!(%tier, %error, "a tier does not work");
                    failures.push((tier, error.to_string()));
                }
            }
        }
        Err(Error::Unavailable(failures))
    }

    fn self_test(&self) -> Result<(), Error> {
        if self.tier() != Tier::None {
            kernel::check_accounting(Path::new("/proc"))?;
        }
        // The first thing to run is nearly always a compiler.
        self.pool.expect(Kind { policy: Policy::Processes, exposed: Vec::new(), urgent: false });
        let mut spec = Spec::new(["true"]);
        // So that a slow machine is not taken for one where the tier does not work.
        spec.limits.cpu = Duration::from_secs(30);
        spec.limits.idle = Duration::from_secs(30);
        let streams = Streams { stdout: &mut io::sink(), stderr: &mut io::sink() };
        let run = self.run(&spec, &Content::Bytes(Vec::new()), streams)?;
        if run.report.ending != Ending::Exited(0) {
            return Err(io::Error::other(format!("a test program ended with {:?}", run.report.ending)).into());
        }
        run.left.files_under(".").step("read a program's files with the system call openat2")?;
        Ok(())
    }

    /// Whether a program can rename a file from one of its folders to another. Landlock's first version, in Linux
    /// 5.13 to 5.18, always refuses that. Internal: it has no stable interface.
    pub fn can_move_files(&self) -> bool {
        self.tier() != Tier::Landlock || kernel::landlock_version() > 1
    }

    /// [`Sandbox::open`] takes a delegated cgroup only if no other process is in it. Call this before starting one.
    pub fn claim_cgroup() {
        let _ = cgroup::delegated();
    }

    pub fn tier(&self) -> Tier {
        self.pool.setup.tier
    }

    /// Whether each run also has a cgroup of its own.
    pub fn has_cgroup(&self) -> bool {
        self.pool.setup.cgroup.is_some()
    }

    /// Begins the set-up for runs that have this one's policy and exposed paths, so that the first starts sooner.
    pub fn expect(&self, spec: &Spec) {
        self.pool.expect(Kind::of(self.tier(), spec));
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
        let mut run = Running::start(self.pool.lease(spec)?, spec, Stdin::of(stdin, self.tier())?)?;
        // How much the program printed in the last round; `None` before the first.
        let mut moved = None;
        while !run.has_ended() {
            if abandoned.load(Ordering::Relaxed) {
                run.stop(Ending::Stopped);
            }
            // Waking for each small write would charge the program for the wake-ups, so a trickle is fetched by the clock.
            let trickling = moved.is_none_or(|moved| (1..CHUNK / 2).contains(&moved));
            let mut fds = vec![PollFd::new(run.keeper(), PollFlags::IN)];
            if !trickling {
                fds.extend(run.stdout.watch().into_iter().chain(run.stderr.watch()));
            }
            wait_for(&mut fds, Duration::from_millis(if trickling { 1 } else { 10 }))?;
            let sampled = run.listen()?;
            moved = Some(run.pump_stdout(streams.stdout)? + run.pump_stderr(streams.stderr)?);
            if sampled {
                run.keep_time(moved >= Some(CHUNK / 2));
                if run.age() > run.patience() {
                    run.stop(overdue(run.age(), run.awake()));
                }
            }
        }
        while run.pump_stdout(streams.stdout)? + run.pump_stderr(streams.stderr)? > 0 {}
        run.finish()
    }
}
