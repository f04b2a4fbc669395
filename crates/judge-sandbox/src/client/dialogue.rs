//! Two programs that talk through the caller.
//!
//! When one fails, the other usually fails too, for want of a partner, and which ends first is a race.
//! So the caller holds back what would tell one that the other has gone. Writes never fail. After a
//! solution fails, its interactor sees no end of input until it has read everything and gone back to
//! waiting. Whatever the interactor decided by then, it decided from the solution's words alone.
//!
//! A program that closes its output and lives on has not gone, so the other side does see the end of its input.

use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::io::{Errno, retry_on_intr};

use super::pool::Lease;
use super::running::{CHUNK, Finished, Running, overdue, pipe, wait_for};
use super::sandbox::Sandbox;
use crate::{Ending, Error, Report, Spec};

/// How many samples in a row must find a program asleep before it counts as waiting. One may be stale.
const QUIET_SAMPLES: u32 = 3;
/// How long the caller stays awake for a reply. A program that has to wake it pays for that in CPU time.
const QUICK_REPLY: Duration = Duration::from_micros(100);
/// How long talk alone is passed on, before all else is looked at again.
const BURST: Duration = Duration::from_millis(1);
/// On a busy core, staying awake means waiting for one's turn, which sleeping does not. After such a wait the
/// caller goes without it for this many times as long.
const REST: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Solution,
    Interactor,
}

pub struct Party<'a> {
    pub spec: &'a Spec,
    pub stderr: &'a mut dyn Write,
}

/// Follows a dialogue, and knows what counts as a failure in it.
pub trait Referee {
    fn heard(&mut self, speaker: Side, bytes: &[u8]);
    fn has_failed(&self, side: Side, report: &Report) -> bool;
    /// Whether nobody wants the result any more.
    fn is_abandoned(&self) -> bool;
}

#[non_exhaustive]
pub struct Dialogue {
    pub solution: Finished,
    pub interactor: Finished,
    /// The solution had failed, and the interactor was still waiting for more from it.
    pub solution_failed_first: bool,
}

impl Sandbox {
    /// Runs two programs, each in its own box, with the stdout of each as the stdin of the other.
    pub fn converse(
        &self,
        solution: Party<'_>,
        interactor: Party<'_>,
        referee: &mut dyn Referee,
    ) -> Result<Dialogue, Error> {
        let leases = (self.pool.lease(solution.spec)?, self.pool.lease(interactor.spec)?);
        let mut solution = Speaker::start(Side::Solution, leases.0, solution)?;
        let mut interactor = Speaker::start(Side::Interactor, leases.1, interactor)?;
        let (mut interactor_waits, mut solution_waits) = (Streak::default(), Streak::default());
        let mut solution_failed_first = false;
        let mut resting_until = Instant::now();

        while solution.report.is_none() || interactor.report.is_none() {
            if referee.is_abandoned() {
                solution.run.stop(Ending::Stopped);
                interactor.run.stop(Ending::Stopped);
            }
            let mut fds = Vec::new();
            solution.watch(&interactor, &mut fds);
            interactor.watch(&solution, &mut fds);
            wait_for(&mut fds, Duration::from_millis(10))?;
            let solution_sampled = solution.step(&mut interactor, referee)?;
            let sampled = interactor.step(&mut solution, referee)?;

            match interactor.report {
                Some(report) if referee.has_failed(Side::Interactor, &report) => solution.run.stop(Ending::Stopped),
                Some(_) => solution.inbox.close_once_empty(),
                // An interactor may close its output and listen on. The delay tells that from its exit.
                None if interactor.run.stdout.is_closed() && sampled => solution.inbox.close_once_empty(),
                None => {}
            }
            match solution.report {
                Some(_) if interactor.report.is_some() => {}
                Some(report) if referee.has_failed(Side::Solution, &report) => {
                    if sampled {
                        interactor_waits.add(interactor.run.asleep && interactor.inbox.waiting.is_empty());
                    }
                    if interactor_waits.is_long() {
                        solution_failed_first = true;
                        interactor.inbox.close_once_empty();
                    }
                }
                Some(_) => interactor.inbox.close_once_empty(),
                // A solution that is crashing closes its output too, but does not go on to wait.
                None if solution_sampled && solution.run.stdout.is_closed() => {
                    solution_waits.add(solution.run.asleep);
                    if solution_waits.is_long() {
                        interactor.inbox.close_once_empty();
                    }
                }
                None => {}
            }
            if Instant::now() >= resting_until {
                let lost = pass_quick_replies(&mut solution, &mut interactor, referee)?;
                resting_until = Instant::now() + REST * lost;
            }
        }
        Ok(Dialogue { solution: solution.run.finish()?, interactor: interactor.run.finish()?, solution_failed_first })
    }
}

/// Counts the samples in a row that found a program waiting.
#[derive(Default)]
struct Streak(u32);

impl Streak {
    fn add(&mut self, is_waiting: bool) {
        self.0 = if is_waiting { self.0 + 1 } else { 0 };
    }

    fn is_long(&self) -> bool {
        self.0 >= QUIET_SAMPLES
    }
}

/// A dialogue may have a hundred thousand exchanges, so each is passed on with the fewest system calls.
/// Returns how long another process kept the core, if that was long enough to end it.
fn pass_quick_replies(
    one: &mut Speaker<'_>,
    other: &mut Speaker<'_>,
    referee: &mut dyn Referee,
) -> io::Result<Duration> {
    let started = Instant::now();
    let is_awaited = |speaker: &Speaker<'_>| speaker.spoke.is_some_and(|when| when.elapsed() < QUICK_REPLY);
    while one.report.is_none() && other.report.is_none() && started.elapsed() < BURST {
        if !is_awaited(one) && !is_awaited(other) {
            break;
        }
        // The listener may have been woken on this very core.
        let yielded = Instant::now();
        std::thread::yield_now();
        if yielded.elapsed() > BURST {
            return Ok(yielded.elapsed());
        }
        let _ = one.pass_on(other, referee)? || other.pass_on(one, referee)?;
    }
    Ok(Duration::ZERO)
}

struct Speaker<'a> {
    side: Side,
    run: Running,
    stderr: &'a mut dyn Write,
    inbox: Inbox,
    /// Whether either side has spoken since this one's last sample.
    lively: bool,
    /// When it last said anything.
    spoke: Option<Instant>,
    /// Set once it has ended and all that it said has been taken.
    report: Option<Report>,
}

impl<'a> Speaker<'a> {
    fn start(side: Side, lease: Lease, party: Party<'a>) -> Result<Self, Error> {
        let (theirs, ours) = pipe()?;
        rustix::io::ioctl_fionbio(&ours, true)?;
        let inbox = Inbox { pipe: Some(ours), _reader: theirs.try_clone()?, waiting: Vec::new() };
        let run = Running::start(lease, party.spec, theirs.into())?;
        Ok(Self { side, run, stderr: party.stderr, inbox, lively: false, spoke: None, report: None })
    }

    fn watch<'s>(&'s self, listener: &Speaker<'_>, fds: &mut Vec<PollFd<'s>>) {
        if self.report.is_some() {
            return;
        }
        fds.push(PollFd::new(self.run.keeper(), PollFlags::IN));
        fds.extend(self.run.stderr.watch());
        if listener.inbox.has_room() {
            fds.extend(self.run.stdout.watch());
        }
        if !self.inbox.waiting.is_empty() {
            fds.extend(self.inbox.pipe.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
        }
    }

    /// Passes on what this side has said, and returns whether there was a new sample of it.
    fn step(&mut self, listener: &mut Speaker<'_>, referee: &mut dyn Referee) -> Result<bool, Error> {
        if self.report.is_some() {
            return Ok(false);
        }
        let sampled = self.run.listen()?;
        let ended = self.run.has_ended();
        if ended {
            let mut said = Vec::new();
            while self.run.pump_stdout(&mut said)? + self.run.pump_stderr(self.stderr)? > 0 {}
            self.report = self.run.report();
            self.inbox.pipe = None;
            self.inbox.waiting = Vec::new();
            self.tell(&said, listener, referee)?;
        } else {
            self.run.pump_stderr(self.stderr)?;
            self.pass_on(listener, referee)?;
        }
        self.inbox.deliver(&[])?;

        if sampled && !ended {
            // When both wait, it is the solution's clock that runs. The interactor's starts once it is alone.
            let partner_is_there = listener.report.is_none();
            let excused = partner_is_there && (self.side == Side::Interactor || !listener.run.asleep);
            self.run.keep_time(std::mem::take(&mut self.lively) || excused);
            let patience = self.run.patience()
                + if self.side == Side::Interactor { listener.run.patience() } else { listener.run.cpu_limit() };
            if self.run.age() > patience {
                self.run.stop(overdue(self.run.age(), self.run.awake() + listener.run.awake()));
            }
        }
        Ok(sampled)
    }

    /// Returns whether there was anything that the listener had room for.
    fn pass_on(&mut self, listener: &mut Speaker<'_>, referee: &mut dyn Referee) -> io::Result<bool> {
        let mut said = Vec::new();
        if listener.inbox.has_room() {
            self.run.pump_stdout(&mut said)?;
        }
        self.tell(&said, listener, referee)?;
        Ok(!said.is_empty())
    }

    fn tell(&mut self, said: &[u8], listener: &mut Speaker<'_>, referee: &mut dyn Referee) -> io::Result<()> {
        if !said.is_empty() {
            referee.heard(self.side, said);
            self.lively = true;
            listener.lively = true;
            self.spoke = Some(Instant::now());
        }
        listener.inbox.deliver(said)
    }
}

/// A program's stdin, and what its pipe has no room for yet.
struct Inbox {
    /// `None` once closed; what is said after that is dropped.
    pipe: Option<OwnedFd>,
    /// Kept open so that a write can't raise SIGPIPE in the caller.
    _reader: OwnedFd,
    waiting: Vec<u8>,
}

impl Inbox {
    fn has_room(&self) -> bool {
        self.waiting.len() < 16 * CHUNK
    }

    fn deliver(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(pipe) = &self.pipe else { return Ok(()) };
        self.waiting.extend_from_slice(bytes);
        if !self.waiting.is_empty() {
            match retry_on_intr(|| rustix::io::write(pipe, &self.waiting)) {
                Ok(written) => drop(self.waiting.drain(..written)),
                Err(Errno::AGAIN) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    fn close_once_empty(&mut self) {
        if self.waiting.is_empty() {
            self.pipe = None;
        }
    }
}
