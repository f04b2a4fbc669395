//! Where a program gets a test's input from, and where its output is found.

use std::path::Path;

use judge_exec::{Action, Blob, File, Interactor, Outcome};
use judge_problem::{Problem, Setup};

use crate::Context;
use crate::check::BuiltChecker;
use crate::problem::TestData;

/// Readies a run for a test's first pass: it talks to the interactor if there is one, and else reads the input.
pub(crate) fn give_input(
    cx: &Context,
    action: &mut Action,
    problem: &Problem,
    interactor: Option<&BuiltChecker>,
    setup: &Setup,
    data: &TestData,
) {
    match interactor {
        Some(interactor) => connect(cx, action, interactor, setup, data, &[]),
        None => feed(action, problem, &data.input),
    }
}

/// Joins a run's stdin and stdout to an interactor. `feedback` is what that kept from the pass before.
pub(super) fn connect(
    cx: &Context,
    action: &mut Action,
    interactor: &BuiltChecker,
    setup: &Setup,
    data: &TestData,
    feedback: &[File],
) {
    let process = interactor.call(cx, setup, data, feedback, None).main;
    action.interactor = Some(Interactor { process, content_with: interactor.accepting_codes() });
}

/// Gives a run its input, on stdin or in the problem's named file, and asks for its named output.
pub fn feed(action: &mut Action, problem: &Problem, input: &Blob) {
    let process = &mut action.main;
    // An input or output from the student's own testing may have come along with the program.
    let named = [&problem.files.input, &problem.files.output];
    process.inputs.retain(|file| !named.into_iter().flatten().any(|name| Path::new(&file.name).starts_with(name)));
    match &problem.files.input {
        // A copy of its own, since Pascal and `fstream` open even an input for writing.
        Some(name) => process.writable.push(File::new(name, input.clone())),
        None => process.stdin = input.clone(),
    }
    if let Some(name) = &problem.files.output {
        process.collect.push(name.clone());
        process.limits.scratch += process.limits.output;
    }
}

/// What a run gave as its answer; `None` if it should have left a file and did not.
pub fn output_of<'a>(problem: &Problem, outcome: &'a Outcome) -> Option<&'a Blob> {
    problem.files.output.as_ref().map_or(Some(&outcome.main.stdout), |name| outcome.main.file(name))
}
