//! When and how a doubtful run is measured again.

use crate::{Outcome, Purpose};

const MAX_ATTEMPTS: usize = 3;

/// The conditions of one more attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Retry {
    /// Whether nothing else of this executor's may run beside it.
    pub(crate) alone: bool,
    /// Whether it asks the host for a core ahead of other programs.
    pub(crate) urgent: bool,
}

/// `None` if the outcome stands. The second attempt holds up nobody, and settles most doubts. Only the last takes the
/// whole machine, so that no run is found too slow for a reason that the judge's other runs gave it.
pub(crate) fn plan(best: &Outcome, purpose: Purpose) -> Option<Retry> {
    let next = best.attempts.len() + 1;
    (next <= MAX_ATTEMPTS && best.is_doubtful(purpose))
        .then(|| Retry { alone: next == MAX_ATTEMPTS, urgent: best.needs_a_core(purpose) })
}

/// The faster of two outcomes that the host left undisturbed, with the attempts of both.
pub(crate) fn better(best: Outcome, next: Outcome) -> Outcome {
    let attempts = [&best.attempts[..], &next.attempts].concat();
    let improves = best.is_disturbed() || (!next.is_disturbed() && next.main.report.cpu < best.main.report.cpu);
    Outcome { attempts, ..if improves { next } else { best } }
}
