//! Runs a program that crashed again under sanitizers, to name the line.

use std::sync::LazyLock;

use bytesize::ByteSize;
use judge_exec::Purpose;
use regex::Regex;
use serde::Serialize;

use crate::build::{Built, Recipe, language_of};
use crate::run::TestRunner;
use crate::{Context, JudgeError, PreparedProblem, Submission, cache};

/// Holds no text of the program's own, so it gives nothing of a test away but what its source's lines can.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SanitizerReport {
    /// Such as "an index out of bounds".
    pub fault: &'static str,
    /// As its author called it.
    pub file: Option<String>,
    pub line: Option<u32>,
}

/// What a sanitizer or the standard library says, and what that means.
const FAULTS: &[(&str, &str)] = &[
    ("out of bounds for type", "an index out of bounds"),
    ("__n < this->size()", "an index out of bounds"),
    ("__pos <= size()", "an index out of bounds"),
    ("std::out_of_range", "an index out of bounds"),
    ("-buffer-overflow", "an access past the end of an array"),
    ("-buffer-underflow", "an access before the start of an array"),
    ("insufficient space for an object", "an access past the end of an array"),
    ("!this->empty()", "an element taken from an empty container"),
    ("!empty()", "an element taken from an empty container"),
    ("use-after-", "a use of memory that is no longer there"),
    ("double-free", "memory freed twice"),
    ("null pointer", "a use of a null pointer"),
    ("division by zero", "a division by zero"),
    ("signed integer overflow", "an integer overflow"),
    ("runtime error: negation of", "an integer overflow"),
    ("runtime error: shift exponent", "a shift by too many bits"),
    ("runtime error: left shift", "an integer overflow"),
    ("without returning a value", "a function that ends without returning a value"),
    ("stack-overflow", "a recursion that is too deep"),
    ("terminate called", "an uncaught exception"),
    ("Assertion", "a failed assertion"),
    ("AddressSanitizer: SEGV", "a bad memory access"),
    ("AddressSanitizer: ABRT", "an abort"),
    (": runtime error: ", "undefined behaviour"),
    ("ERROR: AddressSanitizer", "a bad memory access"),
];

/// The first fault on the test's first pass; `None` if there is none, or the language has no sanitizers.
pub async fn sanitize(
    cx: &Context,
    problem: &PreparedProblem,
    submission: &Submission,
    test: &str,
) -> Result<Option<SanitizerReport>, JudgeError> {
    let (_, test) = problem.find_test(test)?;
    let has_sanitizers = language_of(cx.languages(), submission).is_ok_and(|language| language.has_sanitizers());
    if problem.model().takes_answers() || !has_sanitizers {
        return Ok(None);
    }
    let usual = problem.limits(None)?;
    let recipe = Recipe { sanitize: true, ..Recipe::student() };
    let build = problem.sources().build_with(cx, problem.model(), submission, recipe).await?;
    let Some(program) = build.program else { return Ok(None) };
    let runner = TestRunner::for_program(cx, problem, program, usual)?;

    // Unoptimised and instrumented, a program is many times slower and larger.
    let mut limits = usual;
    limits.time *= 10;
    limits.memory = ByteSize(4 * usual.memory.as_u64()) + ByteSize::mib(256);
    let (Some(program), Some(mut action)) = (runner.program(), runner.first_pass(test, limits)?) else {
        return Ok(None);
    };
    action.purpose = Purpose::Tool;
    action.main.limits.idle = usual.time + std::time::Duration::from_secs(1);
    action.main.env.insert("ASAN_OPTIONS".into(), "detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0".into());
    action.main.env.insert("UBSAN_OPTIONS".into(), "print_stacktrace=1".into());
    let ran = cache::run(cx, &action).await?.main;
    if ran.succeeded() {
        return Ok(None);
    }
    Ok(read_report(program, &String::from_utf8_lossy(&cx.store().read(&ran.stderr)?)))
}

fn read_report(built: &Built, stderr: &str) -> Option<SanitizerReport> {
    static PLACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m):(\d{1,7})(?::\d+)?(?::|$)").expect("a valid pattern"));
    let &(_, fault) = FAULTS.iter().find(|(sign, _)| stderr.contains(sign))?;
    // The first place in the report that is in one of the program's own files.
    let place = PLACE.captures_iter(stderr).find_map(|found| {
        let before = &stderr[..found.get(0)?.start()];
        let is_ours = |name: &str| {
            before
                .strip_suffix(name)
                .is_some_and(|rest| ["/box/", "./", " ", "\n"].iter().any(|end| rest.ends_with(end)) || rest.is_empty())
        };
        let source = built.sources.iter().find(|source| is_ours(&source.name))?;
        Some((source.given.clone(), found[1].parse().ok().filter(|&line| line as usize <= source.lines)?))
    });
    Some(SanitizerReport { fault, line: place.as_ref().map(|place| place.1), file: place.map(|place| place.0) })
}
