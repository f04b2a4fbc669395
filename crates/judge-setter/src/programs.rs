//! How a generator and the reference solution are run.

use judge_core::Context;
use judge_core::build::Built;
use judge_core::problem::TestData;
use judge_core::process::SEED_VARIABLE;
use judge_core::run::{feed, give_files};
use judge_exec::Action;
use judge_problem::{Problem, Setup};

pub(crate) fn generator_run(cx: &Context, generator: &Built, args: &[String], seed: u64) -> Action {
    let args: Vec<String> = args.iter().map(|arg| arg.replace("{seed}", &seed.to_string())).collect();
    let mut action = generator.untimed(cx, &args);
    action.main.env.insert(SEED_VARIABLE.into(), seed.to_string());
    action
}

/// The reference runs under the limits of a tool, so that a busy machine can't change the tests.
pub(crate) fn reference_run(
    cx: &Context,
    problem: &Problem,
    reference: &Built,
    setup: &Setup,
    data: &TestData,
) -> Action {
    let mut action = reference.untimed(cx, &setup.args);
    give_files(&mut action, setup, data);
    feed(&mut action, problem, &data.input);
    let limits = &mut action.main.limits;
    limits.cpu = limits.cpu.max(cx.limits().scaled(3 * problem.limits.time));
    limits.memory = limits.memory.max(problem.limits.memory);
    action
}
