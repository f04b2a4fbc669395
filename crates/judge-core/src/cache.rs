//! What may be taken from the cache, and what may go into it. Every action of the core passes through here.
//!
//! An outcome is kept once it has been read without a [`JudgeError`]. A student's failure is a value, so it is kept.
//! A checker that crashes or a toolchain that is broken is an error, so it is not: whoever reads the message will
//! mend the cause, perhaps in a way that no key sees. Until [`Run::settle`] has decided, nothing is written, and others
//! who want the same action wait. Below this, the runner itself leaves out measurements that noise could explain.

use std::ops::Deref;

use judge_exec::{Action, Obtained, Outcome, Process, Purpose, Reuse, Store};

use crate::process::why_it_failed;
use crate::text::{both_ends, contains};
use crate::{Context, JudgeError};

/// A build that fails with one of these may succeed once the host has changed.
const HOST_SIGNS: [&str; 5] = ["No such file", "No space left", "cannot find -l", "Permission denied", "Killed signal"];

/// An outcome that is still to be read. If it is dropped unsettled, the cache stays as it was.
pub struct Run {
    obtained: Obtained,
    may_be_the_hosts_fault: bool,
}

/// How a program that should never fail did.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{how}{}{stderr}", if stderr.is_empty() { "" } else { "\n" })]
pub struct ToolFailure {
    /// The rest of a sentence that starts with the program's name.
    how: String,
    stderr: String,
}

/// An action of the context's owner. Under `--rerun`, only a build may come from an earlier command.
pub(crate) fn action(cx: &Context, purpose: Purpose, process: Process) -> Action {
    let mut action = Action::new(purpose, process);
    action.set_requester(cx.requester.clone());
    if cx.reruns && purpose != Purpose::Build {
        action.reuse = Reuse::Own;
    }
    action
}

/// The outcome, from the cache or else from the executor.
pub async fn obtain(cx: &Context, action: &Action) -> Result<Run, JudgeError> {
    let obtained = cx.runner.obtain(action).await?;
    let may_be_the_hosts_fault = action.purpose == Purpose::Build && blames_the_host(cx.store(), action, &obtained)?;
    Ok(Run { obtained, may_be_the_hosts_fault })
}

/// The outcome, if the cache has it.
pub fn look_up(cx: &Context, action: &Action) -> Option<Run> {
    Some(Run { obtained: cx.runner.obtain_cached(action)?, may_be_the_hosts_fault: false })
}

/// As [`look_up`]. `--rerun` repeats a build that failed, since what mends it, such as a new library, may be in no key.
pub(crate) fn look_up_build(cx: &Context, action: &mut Action) -> Option<Run> {
    let cached = look_up(cx, action)?;
    if cx.reruns && !cached.main.succeeded() {
        action.reuse = Reuse::Own;
        return None;
    }
    Some(cached)
}

/// For an action whose every ending is an answer, as a validator's is.
pub async fn run(cx: &Context, action: &Action) -> Result<Outcome, JudgeError> {
    let run = obtain(cx, action).await?;
    let outcome = Ok(run.clone());
    run.settle(outcome)
}

/// For an action that is meant to succeed, as a generator's is. A failure is not kept.
pub async fn run_to_success(cx: &Context, action: &Action) -> Result<Result<Outcome, ToolFailure>, JudgeError> {
    let run = obtain(cx, action).await?;
    if run.main.succeeded() {
        let outcome = Ok(run.clone());
        return run.settle(outcome).map(Ok);
    }
    let stderr = both_ends(&cx.store().read(&run.main.stderr)?, 10);
    let failure = ToolFailure { how: why_it_failed(&run.main, &action.main), stderr };
    run.obtained.discard();
    Ok(Err(failure))
}

impl Run {
    /// Whether it was really executed just now.
    pub(crate) fn is_fresh(&self) -> bool {
        self.obtained.is_fresh()
    }

    /// Keeps or drops the outcome, by what was read from it, and hands that on.
    pub fn settle<T>(self, reading: Result<T, JudgeError>) -> Result<T, JudgeError> {
        if reading.is_ok() && !self.may_be_the_hosts_fault {
            self.obtained.keep();
        } else {
            let error = reading.as_ref().err().map(ToString::to_string);
            tracing::debug!(?error, "an outcome is left out of the cache");
            self.obtained.discard();
        }
        reading
    }
}

impl Deref for Run {
    type Target = Outcome;

    fn deref(&self) -> &Outcome {
        self.obtained.outcome()
    }
}

fn blames_the_host(store: &Store, action: &Action, build: &Obtained) -> Result<bool, JudgeError> {
    let ran = &build.outcome().main;
    if ran.succeeded() {
        return Ok(false);
    }
    let said = [store.read_start(&ran.stdout, 64 * 1024)?, store.read(&ran.stderr)?].concat();
    let mut signs: Vec<&str> = HOST_SIGNS.into_iter().filter(|sign| contains(&said, sign)).collect();
    // A compiler quotes its source, and a source must not be able to speak for the host.
    for file in &action.main.inputs {
        if !signs.is_empty() {
            let source = store.read(&file.blob)?;
            signs.retain(|sign| !contains(&source, sign));
        }
    }
    Ok(!signs.is_empty())
}
