//! Makes a [`PreparedProblem`]: reads the tests, builds the checker, and works the time limit out.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use futures::{StreamExt, stream};
use judge_exec::Blob;
use judge_problem::{Grading, Manifest, Problem, RemarkKind, Test};

use crate::build::{Built, Tools};
use crate::check::Checkers;
use crate::problem::{
    Maker, Parts, ProblemSources, Request, TestData, can_make_answer, can_make_input, read_files, read_setup_files,
};
use crate::timing::slowest_solution;
use crate::{Context, Event, JudgeError, PreparedProblem};

/// It fails only if a file is missing or lies where programs could read it. Warnings go to the context's listener.
pub async fn prepare(cx: &Context, problem: Problem) -> Result<Arc<PreparedProblem>, JudgeError> {
    let manifest = check_files(cx, &problem)?;
    let sources = ProblemSources::read(&problem)?;
    let tools = Tools::default();
    let maker = Maker::new(cx, &problem, &sources, &tools);
    let (checkers, graders, tests) = futures::join!(
        Checkers::build(cx, &problem, &tools),
        build_graders(cx, &problem, &tools),
        load_tests(cx, &problem, manifest.as_ref(), &maker),
    );
    let stand_in_warning = maker.stand_in().map(|author| {
        let author = author.name();
        format!(
            "it does not build here, so the answers that the package lacks come from {author}, which is tagged accepted"
        )
    });
    if let (Some(reference), Some(warning)) = (&problem.reference, &stand_in_warning) {
        cx.emit(Event::Warning(format!("{}: {warning}", reference.path.display())));
    }
    drop(maker);

    let derives_time = problem.limits.timing.is_some() && cx.limits().time.is_none() && !problem.takes_answers();
    let parts = Parts { sources, tests, checkers, graders, limit_rules: cx.limits(), stand_in_warning };
    let mut prepared = PreparedProblem::new(problem, parts);
    if derives_time {
        let slowest = Box::pin(slowest_solution(cx, &prepared)).await;
        prepared = prepared.with_slowest(slowest);
    }
    let model = prepared.model();
    tracing::info!(problem = model.name, tests = model.tests().count(), digest = %prepared.digest(), "prepared");
    Ok(Arc::new(prepared))
}

/// Checks that every test is there or can be made, and returns the manifest of those that were generated.
fn check_files(cx: &Context, problem: &Problem) -> Result<Option<Manifest>, JudgeError> {
    let mend = format!("run `judge generate {}`", problem.name);
    for test in problem.tests() {
        let files = [(&test.input, can_make_input(problem, test)), (&test.answer, can_make_answer(problem))];
        if let Some((path, _)) = files.into_iter().find(|(path, can_make)| !can_make && !path.is_file()) {
            let advice = if problem.testdata.is_some() { format!("; {mend}") } else { String::new() };
            return Err(JudgeError::MissingTest { path: path.clone(), why: format!("this test is missing{advice}") });
        }
    }
    for folder in std::iter::once(&problem.folder).chain(&problem.testdata) {
        cx.ensure_hidden(folder)?;
    }
    for remark in &problem.remarks {
        let is_meant = remark.kind == RemarkKind::WideTolerance
            && problem.allowed_findings.iter().any(|code| code == "wide_tolerance");
        if remark.kind.bears_on_results() && !is_meant {
            cx.emit(Event::Warning(format!("{}: {}", remark.file.display(), remark.message)));
        }
    }
    let Some(manifest) = problem.testdata.as_deref().map(Manifest::read).transpose()?.flatten() else {
        return Ok(None);
    };
    let is_stale = |test: &&Test| manifest.tests.get(&*test.name).is_some_and(|entry| !entry.describes(problem, test));
    if let Some(test) = problem.tests().find(is_stale) {
        cx.emit(Event::Warning(format!("problem.toml has changed since the test {} was made; {mend}", test.name)));
    }
    Ok(Some(manifest))
}

async fn load_tests(
    cx: &Context,
    problem: &Problem,
    manifest: Option<&Manifest>,
    maker: &Maker<'_>,
) -> HashMap<Arc<str>, Result<TestData, JudgeError>> {
    let mut requests = Vec::new();
    for test in problem.tests() {
        let entry = manifest.and_then(|manifest| manifest.tests.get(&*test.name));
        let request = |path: &PathBuf, generated| Request { path: path.clone(), bytes: problem.test_bytes, generated };
        requests.push(request(&test.input, entry.map(|entry| entry.input.clone())));
        requests.push(request(&test.answer, entry.map(|entry| entry.answer.clone())));
    }
    let files = read_files(cx, &requests).await;
    let mut loading = Vec::new();
    for (test, pair) in problem.tests().zip(files.chunks(2)) {
        loading.push(async move { (test.name.clone(), complete(cx, problem, maker, test, &pair[0], &pair[1]).await) });
    }
    stream::iter(loading).buffer_unordered(2 * cx.slots()).collect().await
}

/// A test's data, from the files that were read. What is not on disk is made.
async fn complete(
    cx: &Context,
    problem: &Problem,
    maker: &Maker<'_>,
    test: &Test,
    input: &Result<Blob, JudgeError>,
    answer: &Result<Blob, JudgeError>,
) -> Result<TestData, JudgeError> {
    let input = match input {
        Err(_) if can_make_input(problem, test) && !test.input.is_file() => Box::pin(maker.input(test)).await?,
        read => read.clone()?,
    };
    let answer = match answer {
        Err(_) if can_make_answer(problem) && !test.answer.is_file() => Box::pin(maker.answer(test, &input)).await?,
        read => read.clone()?,
    };
    Ok(TestData { input, answer, files: Box::pin(read_setup_files(cx, &test.setup)).await? })
}

async fn build_graders(
    cx: &Context,
    problem: &Problem,
    tools: &Tools,
) -> BTreeMap<PathBuf, Result<Arc<Built>, JudgeError>> {
    let mut built = BTreeMap::new();
    for grader in problem.grading.as_ref().map(Grading::graders).unwrap_or_default() {
        built.insert(grader.path.clone(), tools.get(cx, grader).await);
    }
    built
}
