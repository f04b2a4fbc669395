//! The caller's side.

mod dialogue;
mod left;
mod pool;
mod running;
mod stdin;
mod warm;

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};

pub use dialogue::{Dialogue, Party, Referee, Side};
pub use left::Left;

use crate::wire::{Kind, Setup};
use crate::{Content, Ending, Error, Policy, Report, Spec, Tier, cgroup};
use pool::Pool;
use running::{CHUNK, Running, overdue, wait_for};
use stdin::Stdin;

/// A tier that is known to work here, and its warm supervisors. Any number of threads may run programs at once.
pub struct Sandbox {
    pool: Arc<Pool>,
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
            let sandbox = Self { pool: Pool::new(setup) };
            // The first thing to run is nearly always a compiler.
            sandbox.pool.expect(Kind { policy: Policy::Processes, exposed: Vec::new(), urgent: false });
            let streams = Streams { stdout: &mut io::sink(), stderr: &mut io::sink() };
            match sandbox.run(&trial, &Content::Bytes(Vec::new()), streams).map(|run| run.report.ending) {
                Ok(Ending::Exited(0)) => return Ok(sandbox),
                Ok(ending) => failures.push((tier, format!("a trial program ended with {ending:?}"))),
                Err(error) => failures.push((tier, error.to_string())),
            }
        }
        Err(Error::Unavailable(failures))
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
