//! The file of `judge run --gradescope`. Gradescope needs one from every run, even from one that ends in an error.

use std::fmt::Display;
use std::path::Path;

use judge_core::{Evaluation, Submission, printable};
use judge_problem::Problem;
use serde_json::Value;

use crate::exit::Fault;
use crate::{files, screen};

/// If it is dropped unwritten, it writes that nothing was judged.
pub(crate) struct ResultsFile<'a> {
    /// `None` if none was asked for, or once it is written.
    path: Option<&'a Path>,
    refusal: Option<String>,
}

impl<'a> ResultsFile<'a> {
    pub(crate) fn new(path: Option<&'a Path>) -> Result<Self, Fault> {
        let is_results = |text: &str| serde_json::from_str::<Value>(text).is_ok_and(|old| old["output"].is_string());
        path.map_or(Ok(()), |path| files::keep_copy_unless(path, is_results))?;
        Ok(Self { path, refusal: None })
    }

    /// Says what is wrong with the student's own files. They will read it.
    pub(crate) fn refuse(&mut self, why: impl Display) {
        self.refusal = Some(printable(why.to_string()));
    }

    pub(crate) fn write(
        mut self,
        problem: &Problem,
        submission: &Submission,
        evaluation: &Evaluation,
    ) -> Result<(), Fault> {
        let Some(path) = self.path.take() else { return Ok(()) };
        Ok(judge_class::write_gradescope(path, problem, submission, evaluation)?)
    }
}

impl Drop for ResultsFile<'_> {
    fn drop(&mut self) {
        let Some(path) = self.path else { return };
        if let Err(error) = judge_class::write_gradescope_unjudged(path, self.refusal.as_deref()) {
            screen::warn(&printable(error.to_string()));
        }
    }
}
