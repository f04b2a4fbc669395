//! Which measurements may say more about the machine than about the program.

use judge_sandbox::{Ending, Limit, Report};

use crate::{Outcome, Purpose};

impl Outcome {
    /// Whether it ran out of time, and had to share its core in every attempt.
    pub fn was_crowded(&self, purpose: Purpose) -> bool {
        self.attempts.iter().all(|attempt| is_late(purpose, attempt) && is_crowded(attempt))
    }

    /// Whether another attempt, or another day, might end otherwise.
    pub(crate) fn is_doubtful(&self, purpose: Purpose) -> bool {
        let report = &self.main.report;
        let is_near_miss = is_late(purpose, report) && report.ending != Ending::Exceeded(Limit::Cpu);
        is_near_miss || self.was_crowded(purpose) || self.is_disturbed()
    }

    /// Whether the host ended it. A SIGKILL that was not the sandbox's may be the out-of-memory killer's.
    pub(crate) fn is_disturbed(&self) -> bool {
        self.is_starved() || self.main.report.ending == Ending::Signaled(9)
    }

    pub(crate) fn is_starved(&self) -> bool {
        std::iter::once(&self.main).chain(&self.interactor).any(|ran| ran.report.ending == Ending::Starved)
    }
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
