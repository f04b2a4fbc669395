//! Lists the cases of a problem's unit tests.

use judge_problem::Problem;

use super::sources::{Harness, ProblemSources};
use crate::harness::python_tests::PythonTests;
use crate::{Context, JudgeError, Submission};

/// A file of tests with no case is an error, since it is most likely not named or written as its framework needs.
pub(crate) async fn list_cases(
    cx: &Context,
    problem: &Problem,
    sources: &ProblemSources,
) -> Result<Vec<String>, JudgeError> {
    let files: Vec<&str> =
        problem.test_code.iter().filter(|file| file.is_unit_test()).map(|file| file.name.as_str()).collect();
    let cases = match &sources.harness {
        Some(Harness::Junit(tests)) => tests.cases()?,
        _ => {
            let build = match &problem.reference {
                Some(model) => sources.build(cx, problem, &Submission::of(model)?).await?.or_broken(model)?,
                None => {
                    let build = sources.build(cx, problem, &PythonTests::stand_in()).await?;
                    build.program.ok_or_else(|| JudgeError::Usage(format!("{}: {}", problem.name, build.message)))?
                }
            };
            PythonTests::cases(cx, problem, &build, &files).await?
        }
    };
    let needs_none =
        |file: &str| is_helper(file) || matches!(&sources.harness, Some(Harness::Junit(tests)) if tests.is_base(file));
    let is_empty =
        |file: &&&str| (cases.is_empty() || !needs_none(file)) && !cases.iter().any(|(_, home)| home == **file);
    if let Some(file) = files.iter().find(is_empty) {
        let mend =
            if file.ends_with(".java") { "mark each with `@Test`" } else { "start the name of each with `test`" };
        let why = format!("no test case was found in this file; {mend}, or remove the file");
        return Err(judge_problem::Error::at_line(&problem.folder.join(file), 1, why).into());
    }
    Ok(cases.into_iter().map(|(name, _)| name).collect())
}

/// As in `TestUtils.java` or `test_helpers.py`.
fn is_helper(file: &str) -> bool {
    ["util", "helper", "fixture", "data"].iter().any(|word| file.to_lowercase().contains(word))
}
