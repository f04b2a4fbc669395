//! A test that is a call: a harness runs the test's code, and the value of that is compared with the answer.

use judge_problem::Verdict;

use super::case::{Case, Step};
use super::conditions::Conditions;
use super::wiring::feed;
use crate::JudgeError;
use crate::build::{Built, failure_of};
use crate::harness::{Report, value};
use crate::text::{decode, first_lines};

pub(super) async fn pass(on: &Conditions<'_>, program: &Built, case: &mut Case<'_>) -> Result<Step, JudgeError> {
    let store = on.cx.store();
    let code = decode(&store.read(&case.data.input)?);
    let call = in_short(code.trim().lines().last().unwrap_or_default().trim().trim_end_matches(';'));
    let mut action = on.start(program, case.test, &case.data, case.limits);
    feed(&mut action, on.problem, &case.data.input);
    let run = on.obtain(&action).await?;
    case.measure(&action, &run);
    case.transcribe(store, &run.main.stdout)?;
    let report = Report::read(store, &run.main, "")?;
    if let Some(mut failure) = failure_of(store, program, &action, &run.main)? {
        failure.message = match report {
            Some(report) if report.outcome == "raised" && failure.verdict == Verdict::RuntimeError => {
                format!("{call} raised {}", in_short(&report.text))
            }
            _ => format!("{call}: {}", failure.message),
        };
        return on.blame(program, &action, run, failure, case).await;
    }
    let Some(report) = run.settle(Ok(report))?.filter(|report| report.outcome == "gave") else {
        case.result.detail_mut().student_message = "the program exited before the call returned".into();
        return Ok(case.end(Verdict::RuntimeError, format!("the program exited before {call} returned")));
    };

    let answer = decode(&store.read(&case.data.answer)?);
    if value::is_right(program.language.syntax.grammar(), on.problem.comparison, &answer, &report.text) {
        return Ok(Step::Done);
    }
    let gave = in_short(&report.text);
    let message = format!("{call} gave {gave}, expected {}", in_short(&answer));
    case.result.detail_mut().answered = gave;
    Ok(case.end_as_wrong(message))
}

fn in_short(text: &str) -> String {
    first_lines(text.trim().as_bytes(), 1).replace('\n', " ")
}
