//! In a compiled language, the tests are built together with the submission.

use std::collections::HashMap;
use std::sync::Arc;

use futures::future::try_join_all;

use crate::build::{Build, Built, Recipe, build};
use crate::{Context, JudgeError, Language, Submission};

/// Tests that compile together or not at all: one call, or one file of JUnit's. Each is its input, and the argument
/// with which the harness runs it.
pub(super) type Part = Vec<(String, String)>;

/// Builds all parts at once. If that fails and the submission itself compiles, each part is built alone, so that a
/// missing function costs only the tests that need it. `recipe` says how to build the parts with these numbers.
pub(super) async fn build_in_parts(
    cx: &Context,
    language: &Arc<Language>,
    submission: &Submission,
    parts: &[Part],
    recipe: impl Fn(&[usize]) -> Recipe,
) -> Result<Build, JudgeError> {
    let build_some = async |numbers: Vec<usize>| build(cx, language, submission, &recipe(&numbers)).await;
    let mut whole = build_some((0..parts.len()).collect()).await?;
    if let Some(program) = &mut whole.program {
        program.by_test = by_test(parts.iter().map(|part| (part, Ok(&*program))));
        return Ok(whole);
    }
    // Its message, unlike that of the whole, quotes no test.
    let mut bare = build_some(Vec::new()).await?;
    let Some(program) = &mut bare.program else { return Ok(bare) };
    let each = try_join_all((0..parts.len()).map(|number| build_some(vec![number]))).await?;
    program.by_test = by_test(parts.iter().zip(each.iter().map(|one| one.program.as_ref().ok_or(&one.message))));
    Ok(bare)
}

fn by_test<'a>(
    parts: impl Iterator<Item = (&'a Part, Result<&'a Built, &'a String>)>,
) -> HashMap<String, Result<Built, String>> {
    let mut programs = HashMap::new();
    for (part, built) in parts {
        for (input, argument) in part {
            let program = built.map(|built| {
                let mut program = built.clone();
                program.args = vec![argument.clone()];
                program
            });
            programs.insert(input.clone(), program.map_err(Clone::clone));
        }
    }
    programs
}
