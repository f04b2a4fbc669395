//! Setting a process up, and saying how it ended.

use std::time::Duration;

use bytesize::ByteSize;
use judge_exec::{Ending, File, Limit, Policy, Process, Ran};
use judge_problem::units::{show_size, show_time};

/// The variable in which a generator finds its seed.
pub const SEED_VARIABLE: &str = "JUDGE_SEED";
pub(crate) const TOOL_TIME: Duration = Duration::from_secs(30);
pub(crate) const TOOL_MEMORY: ByteSize = ByteSize::gib(2);

/// Adds `more` to `files`, in place of any that are in their way.
pub fn lay_over(files: &mut Vec<File>, more: &[File]) {
    let is_inside = |a: &File, b: &File| std::path::Path::new(&a.name).starts_with(&b.name);
    files.retain(|file| !more.iter().any(|other| is_inside(file, other) || is_inside(other, file)));
    files.extend_from_slice(more);
}

/// Gives a process the limits and the policy of a compiler or a generator.
pub(crate) fn as_tool(mut process: Process) -> Process {
    process.policy = Policy::Processes;
    let limits = &mut process.limits;
    limits.cpu = TOOL_TIME;
    limits.idle = Duration::from_secs(3);
    limits.tasks = 256;
    limits.memory = TOOL_MEMORY;
    limits.output = ByteSize::gib(1);
    limits.scratch = ByteSize::gib(1);
    process
}

/// How a process ended, as the rest of a sentence that starts with its name.
pub fn why_it_failed(ran: &Ran, process: &Process) -> String {
    match ran.report.ending {
        Ending::Exited(code) => format!("exited with code {code}"),
        Ending::Signaled(signal) => format!("was killed by {}", signal_name(signal)),
        Ending::Exceeded(limit) => broken_limit(limit, process),
        _ => "was stopped".into(),
    }
}

pub(crate) fn broken_limit(limit: Limit, process: &Process) -> String {
    let limits = &process.limits;
    match limit {
        Limit::Cpu => format!("passed its time limit of {}", show_time(limits.cpu)),
        Limit::Idle => format!("was idle for longer than its limit of {}", show_time(limits.idle)),
        Limit::Memory => format!("passed its memory limit of {}", show_size(limits.memory)),
        Limit::Output => format!("printed or wrote more than its output limit of {}", show_size(limits.output)),
        Limit::Scratch => format!("wrote more to files than its limit of {}", show_size(limits.scratch)),
        Limit::Tasks => format!("started more than its limit of {} threads and processes", limits.tasks),
        _ => "broke a limit".into(),
    }
}

fn signal_name(signal: i32) -> String {
    let name = match signal {
        4 => "SIGILL (illegal instruction)",
        5 => "SIGTRAP (trap)",
        6 => "SIGABRT (abort, failed assertion or uncaught exception)",
        7 => "SIGBUS (bad memory access)",
        8 => "SIGFPE (division by zero)",
        9 => "SIGKILL",
        11 => "SIGSEGV (bad memory access)",
        13 => "SIGPIPE (broken pipe)",
        31 => "SIGSYS (forbidden system call)",
        _ => return format!("signal {signal}"),
    };
    name.into()
}
