//! Which measurements may say more about the machine than about the program.

use judge_sandbox::{Ending, Limit, Report};

use crate::{Outcome, Purpose};

impl Outcome {
    /// Whether it ran out of time, and had to share its core in every attempt.
    pub fn was_crowded(&self, purpose: Purpose) -> bool {
        let mut measured = self.attempts.iter().filter(|attempt| !was_ended_by_the_host(attempt));
        is_late(purpose, &self.main.report) && measured.all(is_crowded)
    }

    /// Whether it may stand in for executing its action again. Internal: it has no stable interface.
    pub fn is_cacheable(&self, purpose: Purpose) -> bool {
        // An executor tries again after any SIGKILL that is not known to be the program's own.
        let killed_itself = self.was_killed() && self.attempts.len() == 1;
        !self.is_doubtful(purpose, killed_itself)
    }

    /// Whether another attempt, or another day, might end otherwise.
    pub(crate) fn is_doubtful(&self, purpose: Purpose, killed_itself: bool) -> bool {
        let report = &self.main.report;
        let is_near_miss = is_late(purpose, report) && report.ending != Ending::Exceeded(Limit::Cpu);
        is_near_miss || self.was_crowded(purpose) || self.is_starved() || (self.was_killed() && !killed_itself)
    }

    /// Whether the next attempt should ask the host for a core. A program's own SIGKILL is not to earn it that.
    pub(crate) fn needs_a_core(&self, purpose: Purpose) -> bool {
        is_late(purpose, &self.main.report) || (self.is_starved() && matches!(purpose, Purpose::Timed { .. }))
    }

    pub(crate) fn was_killed(&self) -> bool {
        self.main.report.ending == Ending::Signaled(9)
    }

    pub(crate) fn is_disturbed(&self) -> bool {
        self.is_starved() || was_ended_by_the_host(&self.main.report)
    }

    pub(crate) fn is_starved(&self) -> bool {
        std::iter::once(&self.main).chain(&self.interactor).any(|ran| ran.report.ending == Ending::Starved)
    }
}

/// A SIGKILL that was not the sandbox's may be the out-of-memory killer's.
fn was_ended_by_the_host(report: &Report) -> bool {
    matches!(report.ending, Ending::Starved | Ending::Signaled(9))
}

/// Whether its CPU time is what would fail it.
fn is_late(purpose: Purpose, report: &Report) -> bool {
    let fails_anyway = matches!(report.ending, Ending::Exceeded(Limit::Memory | Limit::Idle) | Ending::Stopped);
    matches!(purpose, Purpose::Timed { limit } if report.cpu > limit) && !fails_anyway
}

/// Waiting is free, but a program comes back to cold caches each time, and filling them is CPU time.
/// On a core shared with two others, that can more than double it.
fn is_crowded(report: &Report) -> bool {
    report.waited > report.cpu / 4
}
