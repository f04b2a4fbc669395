//! A case of a unit-test framework: a harness runs that one case, and says how it went.

use judge_exec::Digest;
use judge_problem::Verdict;

use super::case::{Case, Step};
use super::conditions::Conditions;
use super::wiring::feed;
use crate::JudgeError;
use crate::build::{Built, failure_of};
use crate::harness::Report;
use crate::text::first_lines;

const MAX_MESSAGE_LINES: usize = 12;

pub(super) async fn pass(on: &Conditions<'_>, program: &Built, case: &mut Case<'_>) -> Result<Step, JudgeError> {
    let store = on.cx.store();
    // The harness reads it before the student's code runs, so a report that has it is the harness's. It is the same
    // each time, so that the run can be cached.
    let token = Digest::of_value(&("token", program.digest(), &case.data.input)).to_string();
    let input = store.put(&[format!("{token}\n").into_bytes(), store.read(&case.data.input)?].concat())?;
    let mut action = on.start(program, case.test, &case.data, case.limits);
    feed(&mut action, on.problem, &input);
    let run = on.obtain(&action).await?;
    case.measure(&action, &run);
    case.transcribe(store, &run.main.stdout)?;
    let report = Report::read(store, &run.main, &token)?;
    let said = report.as_ref().map(|report| first_lines(report.text.as_bytes(), MAX_MESSAGE_LINES)).unwrap_or_default();
    let outcome = report.map(|report| report.outcome).unwrap_or_default();
    if let Some(mut failure) = failure_of(store, program, &action, &run.main)? {
        if outcome == "raised" && failure.verdict == Verdict::RuntimeError {
            failure.message = said;
        }
        return on.blame(program, &action, run, failure, case).await;
    }
    run.settle(match outcome.as_str() {
        "passed" => Ok(Step::Done),
        "failed" => {
            case.result.detail_mut().answered = said.lines().next().unwrap_or_default().into();
            Ok(case.end_as_wrong(said))
        }
        "missing" => Err(JudgeError::BrokenChecker("the test framework is not installed where this ran".into())),
        _ => Ok(case.end_openly(Verdict::RuntimeError, "the program exited before the test had ended".into())),
    })
}
