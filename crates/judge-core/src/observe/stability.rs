//! Finds a C or C++ program that passes a test only by luck.
//!
//! The program is built again, unoptimised, with its locals filled with garbage and its undefined behaviour trapped.
//! That it then fails is not enough to name it: a sanitizer has to name the fault, or the result has to change with
//! what the locals are filled with.

use std::sync::LazyLock;

use judge_problem::{Group, Test, Verdict};
use regex::Regex;

use crate::build::Instrument;
use crate::run::TestRunner;
use crate::text::decode;
use crate::{
    Context, Evaluation, JudgeError, Language, Observation, ObservationTopic, PreparedProblem, Submission, TestResult,
    sanitize,
};

const MAX_TESTS: usize = 20;
/// Of ordinary CPU time. Built so, a program takes many times as long.
const BUDGET_MS: u64 = 60;

/// Without these, a program has no memory but its own variables.
static USES_MEMORY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\[|\b(?:[mc]alloc|realloc|strdup|new)\b").expect("a valid pattern"));
/// With these, two runs may differ although the behaviour is defined.
static VARIES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:time|clock\w*|gettimeofday|getpid|getrandom)\s*\(|chrono|random_device|thread|omp|rdtsc")
        .expect("a valid pattern")
});
static UNSET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^([^:\n]+):(\d+):\d+: warning: .(\S+?). (?:is|may be) used uninitialized")
        .expect("a valid pattern")
});
static NO_RETURN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^([^:\n]+):(\d+):\d+: warning: (?:control reaches end of non-void|no return statement)")
        .expect("a valid pattern")
});

pub(super) async fn observe(
    cx: &Context,
    problem: &PreparedProblem,
    language: &Language,
    submission: &Submission,
    evaluation: &Evaluation,
) -> Result<Option<Observation>, JudgeError> {
    let tests = sample(problem, evaluation);
    if tests.is_empty() || !language.is_c_family() || !language.has_sanitizers() {
        return Ok(None);
    }
    let code: String =
        submission.code().map(|file| language.syntax.unparsed(&decode(&file.bytes)).code_only()).collect();
    let filled = |with_zeros| Instrument::Filled { with_zeros, addresses: USES_MEMORY.is_match(&code) };
    let Some(runner) = TestRunner::instrumented(cx, problem, submission, filled(false)).await? else { return Ok(None) };
    for (group, test) in tests {
        let result = runner.run(group, test).await;
        let mut fault = None;
        match result.verdict {
            Verdict::RuntimeError => {
                let report = sanitize(cx, problem, submission, &test.name).await?;
                fault = report.filter(|report| report.is_undefined_behaviour()).map(|report| report.to_string());
            }
            // With garbage for its counter, a loop may not end. So may a right one that is only slow.
            Verdict::WrongAnswer | Verdict::OutputLimit | Verdict::TimeLimit => {}
            _ => continue,
        }
        if fault.is_none() && !VARIES.is_match(&code) {
            let zeroed = TestRunner::instrumented(cx, problem, submission, filled(true)).await?;
            let Some(zeroed) = zeroed else { return Ok(None) };
            let depends_on_filling = differ(&result, &zeroed.run(group, test).await);
            let warnings = problem.build_instrumented(cx, submission, Instrument::Warnings).await?.message;
            fault = unset_value(&warnings, depends_on_filling);
        }
        let text = fault.map(|fault| format!("it passes test {} only by luck: it has {fault}", test.name));
        return Ok(text.map(|text| Observation { topic: ObservationTopic::Unstable, text, flag: None }));
    }
    Ok(None)
}

/// The first of the tests that it passed, as far as the budget goes.
fn sample<'a>(problem: &'a PreparedProblem, evaluation: &Evaluation) -> Vec<(&'a Group, &'a Test)> {
    let all = problem.model().groups.iter().flat_map(|group| group.tests.iter().map(move |test| (group, test)));
    let mut spent = 0;
    let passed = all.zip(&evaluation.tests).filter(|(_, result)| {
        // Each run takes a millisecond or two, however little it does.
        let cost = result.time_ms.saturating_sub(5);
        let is_taken = result.verdict.passed() && spent + cost <= BUDGET_MS;
        spent += if is_taken { cost } else { 0 };
        is_taken
    });
    passed.map(|(test, _)| test).take(MAX_TESTS).collect()
}

/// Whether two runs differ in a way that neither timing nor the size of the stack explains.
fn differ(garbage: &TestResult, zeros: &TestResult) -> bool {
    let printed = |result: &TestResult| {
        result.detail.as_ref().map(|detail| (detail.output.clone(), detail.diff.clone(), detail.answered.clone()))
    };
    match (garbage.verdict, zeros.verdict) {
        (Verdict::TimeLimit, _) => zeros.verdict != Verdict::TimeLimit && zeros.time_ms * 10 < garbage.time_ms,
        (_, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::JudgeError) => false,
        _ => garbage.verdict != zeros.verdict || printed(garbage) != printed(zeros),
    }
}

fn unset_value(warnings: &str, depends_on_filling: bool) -> Option<String> {
    let unset = UNSET.captures(warnings).map(|found| {
        format!("a variable, `{}`, that is used before it is set, at line {} of {}", &found[3], &found[2], &found[1])
    });
    let no_return = NO_RETURN
        .captures(warnings)
        .map(|found| format!("a function that ends without returning a value, at line {} of {}", &found[2], &found[1]));
    match depends_on_filling {
        true => unset.or_else(|| Some("a variable that is used before it is set".into())),
        false => no_return,
    }
}
