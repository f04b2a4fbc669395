//! A batch test: the program reads the input and writes an output, which is then checked.

use judge_problem::Verdict;
use judge_problem::units::show_size;

use super::case::{Case, Step};
use super::conditions::Conditions;
use super::wiring::{feed, output_of};
use crate::JudgeError;
use crate::build::{Built, failure_of};

pub(super) async fn pass(on: &Conditions<'_>, program: &Built, case: &mut Case<'_>) -> Result<Step, JudgeError> {
    let store = on.cx.store();
    let mut action = on.start(program, case.test, &case.data, on.limits);
    feed(&mut action, on.problem, &case.data.input);
    let run = on.obtain(&action).await?;
    case.measure(&action, &run);
    let output = output_of(on.problem, &run).cloned();
    case.transcribe(store, output.as_ref().unwrap_or(&run.main.stdout))?;
    if let Some(failure) = failure_of(store, program, &action, &run.main)? {
        case.quote(store, &run.main.stdout)?;
        return on.blame(program, &action, run, failure, case).await;
    }

    let name = on.problem.files.output.as_deref().unwrap_or_default();
    match run.settle(Ok(output))? {
        None => Ok(case.end_openly(Verdict::WrongAnswer, format!("the program left no regular file called {name}"))),
        Some(output) if output.size() > on.limits.output.as_u64() => {
            Ok(case.end_openly(Verdict::OutputLimit, format!("{name} is larger than {}", show_size(on.limits.output))))
        }
        Some(output) => on.check(Some(program), &output, case).await,
    }
}
