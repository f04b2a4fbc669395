//! The verdict that a run earns by how it ended, whatever it printed.

use judge_exec::{Action, Ending, Limit, Purpose, Ran, Store};
use judge_problem::Verdict;
use judge_problem::units::{show_size, show_time};

use super::built::Built;
use crate::process::why_it_failed;
use crate::text::{both_ends, contains};
use crate::{JudgeError, millis};

pub(crate) struct RunFailure {
    pub(crate) verdict: Verdict,
    pub(crate) message: String,
    pub(crate) stderr: String,
}

/// `None` if it ended well, within its limits.
pub(crate) fn failure_of(
    store: &Store,
    built: &Built,
    action: &Action,
    ran: &Ran,
) -> Result<Option<RunFailure>, JudgeError> {
    let (report, limits) = (&ran.report, &action.main.limits);
    let time_limit = if let Purpose::Timed { limit } = action.purpose { limit } else { limits.cpu };
    if ran.succeeded() && report.cpu <= time_limit {
        return Ok(None);
    }
    let stderr = store.read(&ran.stderr)?;
    let gave_up = || built.language.settings.out_of_memory.iter().flatten().any(|sign| contains(&stderr, sign));
    let memory = || format!("out of memory: the limit is {}", show_size(limits.memory));
    let (cpu, wall) = (millis(report.cpu), millis(report.wall));
    let (verdict, message) = match report.ending {
        Ending::Exceeded(Limit::Memory) => (Verdict::MemoryLimit, memory()),
        Ending::Exceeded(Limit::Output | Limit::Scratch) => (Verdict::OutputLimit, why_it_failed(ran, &action.main)),
        Ending::Exceeded(Limit::Idle) => {
            (Verdict::TimeLimit, format!("idle: {cpu} ms of CPU time in {wall} ms of wall time"))
        }
        Ending::Exceeded(Limit::Cpu) => {
            (Verdict::TimeLimit, format!("stopped after {cpu} ms; the limit is {}", show_time(time_limit)))
        }
        // A runtime that is refused memory says so and exits, before the sandbox sees any excess.
        _ if !ran.succeeded() && gave_up() => (Verdict::MemoryLimit, memory()),
        _ if report.cpu > time_limit => {
            (Verdict::TimeLimit, format!("took {cpu} ms; the limit is {}", show_time(time_limit)))
        }
        _ => (Verdict::RuntimeError, why_it_failed(ran, &action.main)),
    };
    Ok(Some(RunFailure { verdict, message, stderr: built.in_authors_terms(&both_ends(&stderr, 6)) }))
}
