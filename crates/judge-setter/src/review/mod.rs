//! What a careful reviewer would find in a problem. docs/checks.md has each finding, and what it costs.
//!
//! Every run here is a cached action that is chosen by the problem's files alone, so a second review runs nothing.

mod bounds;
mod checker;
mod duplicates;
mod generators;
mod margins;
mod sanitizers;
mod subject;
mod unused;
mod validator;

use judge_core::Evaluation;
use judge_problem::Solution;

pub(crate) use self::subject::Review;
use crate::Finding;

impl Review<'_> {
    /// All that does not depend on how solutions fare.
    pub(crate) async fn of_tests(&self) -> Vec<Finding> {
        let (generators, bounds, validator, checker) =
            futures::join!(self.generators(), self.bounds(), self.spoiled_inputs(), self.junk_outputs());
        [generators, self.duplicates(), self.unused(), bounds, validator, checker].concat()
    }

    /// `judged` holds the solutions that got what is expected of them.
    pub(crate) async fn of_solutions(&self, judged: &[(&Solution, Evaluation)]) -> Vec<Finding> {
        let (margins, sanitizers) = futures::join!(self.margins(judged), self.sanitizers(judged));
        [margins, sanitizers].concat()
    }
}
