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
pub(crate) fn plan(best: &Outcome, purpose: Purpose, killed_itself: bool) -> Option<Retry> {
    let next = best.attempts.len() + 1;
    (next <= MAX_ATTEMPTS && best.is_doubtful(purpose, killed_itself))
        .then(|| Retry { alone: next == MAX_ATTEMPTS, urgent: best.needs_a_core(purpose) })
}

/// The faster of two outcomes that the host left undisturbed, with the attempts of both.
pub(crate) fn better(best: Outcome, next: Outcome) -> Outcome {
    let attempts = [&best.attempts[..], &next.attempts].concat();
    let improves = best.is_disturbed() || (!next.is_disturbed() && next.main.report.cpu < best.main.report.cpu);
    Outcome { attempts, ..if improves { next } else { best } }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use bytesize::ByteSize;

    use super::*;
    use crate::{Blob, Ending, Limit, Ran, Report};

    const TIMED: Purpose = Purpose::Timed { limit: Duration::from_millis(100) };
    const EXITED: Ending = Ending::Exited(0);
    const CUT_OFF: Ending = Ending::Exceeded(Limit::Cpu);
    const KILLED: Ending = Ending::Signaled(9);

    /// An ending, the CPU time, and the time spent waiting for a core.
    type Measured = (Ending, u64, u64);

    fn outcome((ending, cpu, waited): Measured) -> Outcome {
        let mut report = Report::new(ending, Duration::from_millis(cpu), ByteSize::mib(1));
        report.waited = Duration::from_millis(waited);
        Outcome {
            main: Ran { report, stdout: Blob::empty(), stderr: Blob::empty(), files: Vec::new() },
            interactor: None,
            main_failed_first: false,
            transcript: Blob::empty(),
            attempts: vec![report],
            worker: None,
        }
    }

    /// Follows the policy, which must ask for exactly these attempts.
    #[track_caller]
    fn measure(attempts: &[Measured]) -> (Outcome, Vec<Retry>) {
        let mut best = outcome(attempts[0]);
        let mut retries = Vec::new();
        for &attempt in &attempts[1..] {
            retries.push(plan(&best, TIMED, false).expect("it stopped early"));
            best = better(best, outcome(attempt));
        }
        assert_eq!(plan(&best, TIMED, false), None);
        assert_eq!(best.attempts.len(), attempts.len());
        (best, retries)
    }

    #[test]
    fn a_clear_result_stands_and_is_cacheable() {
        let idle = (Ending::Exceeded(Limit::Idle), 110, 900);
        for only in [(EXITED, 100, 900), (Ending::Signaled(11), 5, 0), (CUT_OFF, 125, 31), idle] {
            assert!(measure(&[only]).0.is_cacheable(TIMED), "{only:?}");
        }
    }

    #[test]
    fn only_the_last_attempt_takes_the_whole_machine() {
        let (best, retries) = measure(&[(EXITED, 110, 0), (EXITED, 103, 0), (CUT_OFF, 125, 0)]);
        assert_eq!(retries, [Retry { alone: false, urgent: true }, Retry { alone: true, urgent: true }]);
        assert_eq!((best.main.report.cpu.as_millis(), best.is_cacheable(TIMED)), (103, false));
    }

    #[test]
    fn one_attempt_within_the_limit_settles_it() {
        for first in [(EXITED, 110, 0), (CUT_OFF, 125, 200), (Ending::Starved, 3, 9000), (KILLED, 3, 0)] {
            let (best, _) = measure(&[first, (EXITED, 90, 0)]);
            assert!(best.main.succeeded() && best.is_cacheable(TIMED), "{first:?}");
        }
    }

    #[test]
    fn an_endless_loop_is_retried_until_it_has_had_a_core_to_itself() {
        let (crowded, quiet) = ((CUT_OFF, 125, 32), (CUT_OFF, 126, 0));
        for (attempts, is_sure) in
            [(&[crowded, quiet][..], true), (&[crowded, crowded, quiet], true), (&[crowded; 3], false)]
        {
            let (best, _) = measure(attempts);
            assert_eq!((best.is_cacheable(TIMED), !best.was_crowded(TIMED)), (is_sure, is_sure));
        }
    }

    #[test]
    fn a_sigkill_is_trusted_only_if_it_was_the_programs_own() {
        let killed = (KILLED, 3, 0);
        assert_eq!(plan(&outcome(killed), TIMED, true), None);
        assert!(outcome(killed).is_cacheable(TIMED));
        let (best, retries) = measure(&[killed; 3]);
        assert!(!best.is_cacheable(TIMED) && retries.iter().all(|retry| !retry.urgent));
    }
}
