//! A batch test: the program reads the input and writes an output, which is then checked.

use judge_exec::{Ending, Ran};
use judge_problem::units::show_size;
use judge_problem::{Focus, Verdict};

use super::case::{Case, Step};
use super::conditions::Conditions;
use super::wiring::{feed, output_of};
use crate::build::{Built, failure_of};
use crate::check::find_mismatch;
use crate::text::contains;
use crate::{JudgeError, printable};

pub(super) async fn pass(on: &Conditions<'_>, program: &Built, case: &mut Case<'_>) -> Result<Step, JudgeError> {
    let store = on.cx.store();
    let setup = &case.test.setup;
    let mut action = on.start(program, case.test, &case.data, case.limits);
    feed(&mut action, on.problem, &case.data.input);
    let run = on.obtain(&action).await?;
    case.measure(&action, &run);
    let output = output_of(on.problem, &run).cloned();
    case.transcribe(store, output.as_ref().unwrap_or(&run.main.stdout))?;
    let mut ran = run.main.clone();
    let ending = ran.report.ending;
    if setup.exit_code.is_some_and(|code| ending == Ending::Exited(code)) && !has_crashed(&store.read(&ran.stderr)?) {
        ran.report.ending = Ending::Exited(0);
    }
    if let Some(mut failure) = failure_of(store, program, &action, &ran)? {
        if let (Some(code), Verdict::RuntimeError) = (setup.exit_code, failure.verdict) {
            failure.message += &format!("; it should exit with {code}");
        }
        case.quote(store, &ran.stdout)?;
        return on.blame(program, &action, run, failure, case).await;
    }

    let name = on.problem.files.output.as_deref().unwrap_or_default();
    let step = match run.settle(Ok(output))? {
        None => case.end_openly(Verdict::WrongAnswer, format!("the program left no regular file called {name}")),
        Some(output) if output.size() > on.limits.output.as_u64() => {
            case.end_openly(Verdict::OutputLimit, format!("{name} is larger than {}", show_size(on.limits.output)))
        }
        Some(_) if setup.ignores_output && on.checkers.checker.is_none() => Step::Done,
        Some(output) => on.check(Some(program), &output, case).await?,
    };
    match setup.exit_code {
        _ if !case.result.verdict.passed() => Ok(step),
        Some(code) if ending != Ending::Exited(code) => {
            case.result.detail_mut().student_message = "the exit code is wrong".into();
            Ok(case.end_as_wrong(format!("exited with code 0; it should exit with {code}")))
        }
        _ => check_files(on, &ran, case).await.map(|()| step),
    }
}

/// Python, Java and Node.js exit with 1 after an exception that nothing caught, as a program may be meant to.
fn has_crashed(stderr: &[u8]) -> bool {
    ["Traceback (most recent call last)", "Exception in thread \"main\"", "\nNode.js v"]
        .iter()
        .any(|sign| contains(stderr, sign))
}

/// Ends the test at the first file that is not as it should be. All of a file counts, whatever part of the output does.
async fn check_files(on: &Conditions<'_>, ran: &Ran, case: &mut Case<'_>) -> Result<(), JudgeError> {
    let mut how = on.problem.comparison;
    how.ignore_prompts = false;
    how.focus = Focus::Everything;
    for expected in case.data.expect_files.clone() {
        let name = printable(&expected.name);
        let Some(left) = ran.file(&expected.name) else {
            case.result.detail_mut().student_message = "a file is missing".into();
            case.end_as_wrong(format!("the program left no regular file called {name}"));
            break;
        };
        if let Some(mut mismatch) = find_mismatch(on.cx, on.comparer, how, [&expected.blob, left], Vec::new()).await? {
            mismatch.accepted_with.clear();
            case.reject(mismatch, &format!("{name}, "));
            case.result.detail_mut().student_message = "a file that it wrote is wrong".into();
            break;
        }
    }
    Ok(())
}
