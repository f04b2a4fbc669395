//! Builds a class's programs ahead of their jobs, where that is quicker than one at a time.

use crate::build::{build_in_batches, has_batches, language_of, plan};
use crate::{Context, PreparedProblem, Submission};

/// Each program's job then finds its build in the cache. Whatever goes wrong here, the job meets again and reports.
pub async fn build_ahead(cx: &Context, programs: &[(&PreparedProblem, &Submission)]) {
    let mut planned = Vec::new();
    for &(problem, submission) in programs {
        let model = problem.model();
        if !model.takes_answers() && language_of(cx.languages(), submission).is_ok_and(|found| has_batches(&found)) {
            planned.extend(plan(|recipe| problem.sources().build_with(cx, model, submission, recipe)).await);
        }
    }
    build_in_batches(cx, planned).await;
}
