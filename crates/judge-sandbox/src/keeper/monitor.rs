//! Watches a running program, ends everything that it started, and adds up what it used.

use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, PidfdFlags, Signal, WaitOptions, WaitStatus};

use super::box_dir::BoxDir;
use super::usage;
use crate::error::Step;
use crate::wire::{Channel, FromKeeper};
use crate::{Ending, Limit, Policy, Report, Spec, Tier, Ulimits, seccomp};

/// Between two looks, a program can touch only a few megabytes.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 2_000_000 };
/// A tree of processes costs more to look at.
const TREE_TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };
const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// Even an idle core takes a while to start a program that has slept.
const WAKING: Duration = Duration::from_micros(100);

/// Also returns whether the program is known to have sent itself SIGKILL.
pub(super) fn watch(
    program: Pid,
    started: Instant,
    tier: Tier,
    spec: &Spec,
    dir: &dyn BoxDir,
    caller: &Channel,
) -> io::Result<(Report, bool)> {
    let mut watch = Watch {
        program,
        tree: spec.policy == Policy::Processes || tier == Tier::None,
        peak_kib: 0,
        seen: HashMap::new(),
        asleep: Duration::ZERO,
    };
    let stopped = watch.until_end(spec, dir, caller);
    let wall = started.elapsed();
    let status = watch.end_all();
    let (stopped, status) = (stopped?, status?);

    let reaped = usage::reaped();
    let cpu = reaped.cpu.max(watch.seen.values().sum());
    let memory = ByteSize::kib(reaped.peak_kib.max(watch.peak_kib));
    let waited = wall.saturating_sub(cpu + watch.asleep + WAKING.saturating_mul(reaped.sleeps));
    let signal = status.terminating_signal();
    let killed_itself = seccomp::marks_own_kill(tier, spec.policy) && signal == Some(libc::SIGSYS);
    let ending = if memory > spec.limits.memory {
        Ending::Exceeded(Limit::Memory)
    } else if let Some(ending) = stopped {
        ending
    } else if cpu > spec.limits.cpu {
        Ending::Exceeded(Limit::Cpu)
    } else if dir.is_full(&[])? || signal == Some(libc::SIGXFSZ) {
        Ending::Exceeded(Limit::Scratch)
    } else if killed_itself {
        Ending::Signaled(libc::SIGKILL)
    } else {
        signal.map_or(Ending::Exited(status.exit_status().unwrap_or(0)), Ending::Signaled)
    };
    if let Some(signal) = signal
        && matches!(ending, Ending::Signaled(_) | Ending::Exceeded(Limit::Scratch))
        && stopped.is_none()
    {
        Ulimits::inherited().check_signal(signal, &spec.limits)?;
    }
    Ok((Report { ending, cpu, wall, waited, memory }, killed_itself))
}

struct Watch {
    program: Pid,
    /// Whether there may be more processes than the one.
    tree: bool,
    peak_kib: u64,
    /// The CPU time of each process, when it was last looked at.
    seen: HashMap<i32, Duration>,
    /// By the samples.
    asleep: Duration,
}

impl Watch {
    /// Returns why the program has to be stopped, or `None` once it has ended by itself.
    fn until_end(&mut self, spec: &Spec, dir: &dyn BoxDir, caller: &Channel) -> io::Result<Option<Ending>> {
        let limits = &spec.limits;
        let ended = rustix::process::pidfd_open(self.program, PidfdFlags::empty()).step("watch the program")?;
        let mut sampled = Instant::now();
        loop {
            let mut fds = [PollFd::new(&ended, PollFlags::IN), PollFd::new(caller, PollFlags::IN)];
            retry_on_intr(|| poll(&mut fds, Some(if self.tree { &TREE_TICK } else { &TICK })))?;
            if !fds[0].revents().is_empty() {
                return Ok(None);
            }
            // The caller either asks for a stop or has died.
            if !fds[1].revents().is_empty() {
                return Ok(Some(Ending::Stopped));
            }

            let most = limits.tasks as usize + 1;
            let pids = if self.tree { usage::descendants(most) } else { vec![self.program.as_raw_nonzero().get()] };
            let now = usage::measure(&pids, self.tree, &mut self.seen);
            self.peak_kib = self.peak_kib.max(now.memory_kib);
            let due = sampled.elapsed() >= SAMPLE_EVERY;
            let broken = [
                (ByteSize::kib(now.memory_kib) > limits.memory, Limit::Memory),
                (now.tasks > limits.tasks, Limit::Tasks),
                (due && dir.is_full(&pids)?, Limit::Scratch),
                (now.cpu > limits.cpu, Limit::Cpu),
            ];
            if let Some(&(_, limit)) = broken.iter().find(|(broken, _)| *broken) {
                return Ok(Some(Ending::Exceeded(limit)));
            }
            if due {
                let (asleep, since) = (usage::all_asleep(&pids), std::mem::replace(&mut sampled, Instant::now()));
                self.asleep += if asleep { sampled - since } else { Duration::ZERO };
                caller.offer(&FromKeeper::Sample { asleep });
            }
        }
    }

    /// Kills and reaps every process of the run, and returns how the program itself ended.
    fn end_all(&self) -> io::Result<WaitStatus> {
        // The program is not reaped yet, so its group's id can't have gone to anyone else.
        let _ = rustix::process::kill_process_group(self.program, Signal::KILL);
        let mut status = None;
        loop {
            // Only with no seccomp filter can a process have left the group.
            if self.tree {
                for pid in usage::descendants(0).into_iter().filter_map(Pid::from_raw) {
                    let _ = rustix::process::kill_process(pid, Signal::KILL);
                }
            }
            match retry_on_intr(|| rustix::process::wait(WaitOptions::from_bits_retain(libc::__WALL as u32))) {
                Ok(Some((pid, ended))) if pid == self.program => status = Some(ended),
                Ok(_) => {}
                Err(_) => return status.ok_or_else(|| io::Error::other("the program's exit status was lost")),
            }
        }
    }
}
