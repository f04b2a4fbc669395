//! Which frameworks for unit tests this machine has.

use serde::Serialize;

use super::junit::VERSIONS;
use super::python_tests::missing_pytest;
use crate::build::{Recipe, build};
use crate::{Context, Failure, JudgeError, SourceFile, Submission, cache};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FrameworkStatus {
    pub name: &'static str,
    pub ok: bool,
    /// How to install it.
    pub error: Option<Failure>,
}

/// unittest is not among them, since it comes with Python.
pub async fn examine_frameworks(cx: &Context) -> Vec<FrameworkStatus> {
    let junit = VERSIONS.iter().map(|version| (version.name, version.read_jars().err()));
    let all = [("pytest", try_pytest(cx).await.err())].into_iter().chain(junit);
    all.map(|(name, error)| FrameworkStatus { name, ok: error.is_none(), error: error.as_ref().map(Failure::from) })
        .collect()
}

/// In the sandbox, since that is where it has to be found.
async fn try_pytest(cx: &Context) -> Result<(), JudgeError> {
    let source = Submission::new("pytest", vec![SourceFile { name: "a.py".into(), bytes: "import pytest".into() }]);
    let build = build(cx, cx.languages().named("python")?, &source, &Recipe::student()).await?;
    let program = build.program.ok_or_else(missing_pytest)?;
    cache::run_to_success(cx, &program.untimed(cx, &[])).await?.map(drop).map_err(|_| missing_pytest())
}
