//! Proves that a problem's tests are valid, and that each solution gets what it is meant to get.

use std::sync::Arc;

use futures::{StreamExt, stream};
use judge_core::{
    Context, Evaluation, Event, GroupResult, Job, JudgeError, Options, PreparedProblem, Submission, judge_error,
    prepare,
};
use judge_problem::{Expectation, Problem, Score, Scoring, Solution, Verdict};
use serde::Serialize;

use crate::allow::allow;
use crate::finding::distinct;
use crate::review::Review;
use crate::stated::{breach, check_stated};
use crate::validate::Validators;
use crate::{Finding, Level};

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// Warnings fail the problem too.
    pub strict: bool,
    /// Run programs on the tests that are marked slow too.
    pub slow: bool,
    /// Codes from [`Finding::ALLOWABLE`], whose findings become notes.
    pub allow: Vec<String>,
}

/// Serialised, this is one problem in the JSON of `judge verify`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verification {
    pub problem: String,
    /// Whether nothing that could be checked is wrong.
    pub ok: bool,
    pub tests: usize,
    pub findings: Vec<Finding>,
    pub solutions: Vec<SolutionReport>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolutionReport {
    /// Its name in `solutions/`.
    pub source: String,
    /// The id of the language that it was judged in, and its name.
    pub language: Option<String>,
    pub language_name: Option<String>,
    pub verdict: Verdict,
    pub score: Option<Score>,
    pub max_score: Score,
    /// Whether it got what is expected of it; `None` if it could not be run here.
    pub ok: Option<bool>,
    /// In words, such as `TLE 60`.
    pub expected: String,
    /// The most that it used on any test.
    pub time_ms: u64,
    pub memory_kib: u64,
    pub groups: Vec<GroupResult>,
    /// How many slow tests it was not run on. The score, `max_score` and the groups are those of the rest.
    pub slow_tests_left_out: usize,
}

impl SolutionReport {
    /// Such as `60` or, if slow tests were left out, `73 of 73`.
    pub fn shown_score(&self) -> String {
        match &self.score {
            None => "?".into(),
            Some(score) if self.slow_tests_left_out > 0 => format!("{score} of {}", self.max_score),
            Some(score) => score.to_string(),
        }
    }
}

pub async fn verify(cx: &Context, problem: &Problem, options: &VerifyOptions) -> Verification {
    let (mut findings, solutions, tests) = match examine(cx, problem, options).await {
        Ok(found) => found,
        Err(error) => (vec![Finding::of(&error, &problem.folder)], Vec::new(), problem.tests().count()),
    };
    if problem.solutions.is_empty() {
        findings.push(Finding::warning("no_solutions", &problem.folder, "there are no solutions to check"));
    } else if problem.reference.is_none() && !problem.solutions.iter().any(Solution::must_pass) {
        let why = "no solution is filed as accepted, so nothing shows that the tests can be passed";
        findings.push(Finding::warning("no_solutions", &problem.folder, why));
    }
    allow(&mut findings, problem, &options.allow);
    let mut findings = distinct(findings);
    findings.sort_by_key(|finding| finding.level);
    let fails =
        |finding: &Finding| finding.level == Level::Error || (options.strict && finding.level == Level::Warning);
    Verification { problem: problem.name.clone(), ok: !findings.iter().any(fails), tests, findings, solutions }
}

/// The findings, a report on each solution, and the number of tests.
async fn examine(
    cx: &Context,
    problem: &Problem,
    options: &VerifyOptions,
) -> Result<(Vec<Finding>, Vec<SolutionReport>, usize), JudgeError> {
    let validators = Validators::new(cx, problem);
    // The validators are built meanwhile, since a checker's build leaves the other cores idle.
    let (prepared, _) = futures::try_join!(prepare(cx, problem.clone()), async { Ok(validators.build().await) })?;
    let review = Review::new(cx, &prepared, &validators, options.strict)?;
    let judged = stream::iter(&problem.solutions).map(|solution| verify_solution(cx, &prepared, solution, options));
    let submissions = problem.solutions.iter().filter_map(|solution| Submission::of(&solution.program).ok());
    cx.expect(&submissions.collect::<Vec<_>>());
    let (mut findings, judged, reviewed, ()) = futures::join!(
        validate_tests(cx, &prepared, &validators),
        judged.buffered(4 * cx.slots()).collect::<Vec<_>>(),
        review.of_tests(),
        review.build_with_sanitizers()
    );
    findings.extend(check_stated(cx, &prepared, &validators).await);
    let mut reports = Vec::new();
    let mut as_expected = Vec::new();
    for (solution, (report, evaluation, found)) in problem.solutions.iter().zip(judged) {
        if report.ok == Some(true) {
            as_expected.push((solution, evaluation));
        }
        reports.push(report);
        findings.extend(found);
    }
    findings.extend(reviewed);
    findings.extend(review.of_solutions(&as_expected).await);
    Ok((findings, reports, prepared.model().tests().count()))
}

async fn validate_tests(cx: &Context, prepared: &PreparedProblem, validators: &Validators<'_>) -> Vec<Finding> {
    let problem = prepared.model();
    let Some(validator) = problem.validators.first() else {
        // Their inputs are code, or mostly arguments and files, which a validator does not see.
        let has_command_lines = problem.tests().any(|test| !test.setup.args.is_empty());
        if problem.has_calls() || problem.has_unit_tests() || has_command_lines {
            return Vec::new();
        }
        return vec![Finding::warning(
            "no_validator",
            &problem.folder,
            "there is no validator, so the inputs are not checked",
        )];
    };
    let unbuilt: Vec<Finding> =
        validators.build().await.iter().map(|(validator, error)| Finding::of(error, &validator.program.path)).collect();
    cx.emit(Event::Planned(problem.tests().count()));
    let tests = problem.groups.iter().flat_map(|group| group.tests.iter().map(move |test| (group, test)));
    let checked = stream::iter(tests).map(async |(group, test)| {
        let objection = async { validators.objection(group, Some(test), &prepared.test(test)?.input).await }.await;
        cx.emit(Event::Finished(1));
        match objection {
            Ok(objection) => objection.map(|why| Finding::error("invalid_input", &test.input, why)),
            Err(error) if error.is_missing_language() && !unbuilt.is_empty() => None,
            Err(error) => Some(Finding::of(&error, &validator.program.path)),
        }
    });
    let found: Vec<Finding> = checked.buffered(2 * cx.slots()).filter_map(std::future::ready).collect().await;
    [unbuilt, found].concat()
}

async fn verify_solution(
    cx: &Context,
    prepared: &Arc<PreparedProblem>,
    solution: &Solution,
    options: &VerifyOptions,
) -> (SolutionReport, Evaluation, Vec<Finding>) {
    let problem = prepared.model();
    let path = &solution.program.path;
    let is_program = !problem.takes_answers()
        || solution.program.files.iter().any(|file| cx.languages().for_file(&file.name).is_some());
    let tried = if is_program && !options.slow { without_slow_tests(prepared) } else { prepared.clone() };
    let left_out = problem.tests().count() - tried.model().tests().count();
    let mut findings = Vec::new();
    if left_out > 0 {
        let plural = if left_out == 1 { "" } else { "s" };
        let worth = &problem.max_score() - &tried.model().max_score();
        let worth = if worth.is_zero() {
            String::new()
        } else {
            format!(", worth {worth} of the {} points", problem.max_score())
        };
        findings.push(Finding::new(
            Level::Note,
            "slow_tests",
            path,
            format!("it was not run on {left_out} slow test{plural}{worth}; `--slow` does that"),
        ));
    }

    let mut judging = Options::default();
    judging.limits = Some(solution.limits(problem.limits));
    judging.computes_answers = is_program;
    // Such a rule speaks of tests that a first failure would leave out.
    judging.all_tests = solution.expected.rules.iter().any(|rule| {
        rule.scope.is_some()
            || rule.message.is_some()
            || !rule.required.is_empty()
            || rule.permitted.iter().any(|verdict| !verdict.passed())
    });
    let evaluation = async { Job::start(cx, tried, Submission::of(&solution.program)?, judging).result().await }.await;
    let evaluation = evaluation.unwrap_or_else(|error| {
        findings.push(Finding::of(&error, path));
        judge_error(cx, problem, &Submission::new(solution.program.name(), Vec::new()), &error)
    });
    // Its score on part of the tests says nothing about its score on all.
    let mut expected = solution.expected.clone();
    if left_out > 0 {
        expected.score = None;
    }
    let mut ok = match &evaluation.error {
        Some(_) => findings.iter().all(|finding| finding.code != Finding::NOT_CHECKED).then_some(false),
        None => Some(meets(&evaluation, &expected)),
    };
    if ok == Some(false) && evaluation.error.is_none() {
        let code = if evaluation.verdict == Verdict::JudgeError { Finding::JUDGE_ERROR } else { "unexpected_result" };
        findings.push(Finding::error(
            code,
            path,
            format!("expected {}, got {}", describe(&expected), account(&evaluation)),
        ));
    }
    if ok == Some(true) {
        for how in expected.rules.iter().filter_map(|rule| breach(rule, &evaluation)) {
            findings.push(Finding::error("unexpected_result", path, how));
            ok = Some(false);
        }
    }
    if problem.prefers_pypy && solution.program.language.is_none() && evaluation.language.as_deref() == Some("python") {
        let why = "a Python solution was run with CPython, and its limits may have been set for PyPy";
        findings.push(Finding::new(Level::Note, "cpython", &problem.folder, why));
    }
    let report = SolutionReport {
        expected: describe(&expected),
        ok,
        time_ms: evaluation.tests.iter().map(|test| test.time_ms).max().unwrap_or(0),
        memory_kib: evaluation.tests.iter().map(|test| test.memory_kib).max().unwrap_or(0),
        source: evaluation.source.clone(),
        language: evaluation.language.clone(),
        language_name: evaluation.language_name.clone(),
        verdict: evaluation.verdict,
        score: evaluation.score.clone(),
        max_score: evaluation.max_score.clone(),
        groups: evaluation.groups.clone(),
        slow_tests_left_out: left_out,
    };
    (report, evaluation, findings)
}

/// The tests that are left keep their worth, and a group that has none left is dropped.
fn without_slow_tests(problem: &Arc<PreparedProblem>) -> Arc<PreparedProblem> {
    if !problem.model().tests().any(|test| test.slow) {
        return problem.clone();
    }
    let mut groups = problem.model().groups.clone();
    for group in &mut groups {
        let each = group.points.checked_div(&Score::from(group.tests.len() as i64)).unwrap_or_default();
        group.tests.retain(|test| !test.slow);
        if group.scoring == Scoring::Sum {
            group.points = &each * &Score::from(group.tests.len() as i64);
        }
    }
    groups.retain(|group| !group.tests.is_empty());
    Arc::new(problem.with_groups(groups))
}

fn meets(evaluation: &Evaluation, expected: &Expectation) -> bool {
    let Some(score) = evaluation.score.as_ref().map(Score::shown) else { return false };
    // A solution that is listed only by its score is still meant to compile.
    let any = expected.verdicts.is_empty() && evaluation.verdict != Verdict::CompileError;
    (any || expected.verdicts.contains(&evaluation.verdict))
        && expected.score.as_ref().is_none_or(|(lowest, highest)| (lowest.shown()..=highest.shown()).contains(&score))
}

fn describe(expected: &Expectation) -> String {
    let verdicts = expected.verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ");
    match &expected.score {
        None if verdicts.is_empty() && expected.rules.is_empty() => "any verdict but CE".into(),
        None if verdicts.is_empty() => "what its rules allow".into(),
        None => verdicts,
        Some((lowest, highest)) if lowest == highest => format!("{verdicts} {lowest}").trim().into(),
        Some((lowest, highest)) => format!("{verdicts} {lowest}–{highest}").trim().into(),
    }
}

fn account(evaluation: &Evaluation) -> String {
    let score = evaluation.score.as_ref().map(|score| format!(" {score}")).unwrap_or_default();
    let why = match evaluation.deciding_test() {
        Some(test) if test.message.is_empty() => format!(" on {}", test.name),
        Some(test) => format!(" on {}: {}", test.name, test.message),
        None if evaluation.verdict == Verdict::CompileError => format!("\n{}", evaluation.compiler_message),
        None => evaluation.broken_rules.iter().map(|rule| format!("\n{rule}")).collect(),
    };
    format!("{}{score}{why}", evaluation.verdict)
}
