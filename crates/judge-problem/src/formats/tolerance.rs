//! A tolerance that is typed as 1e6 for 1e-6 accepts every number, and every solution then looks right.

use std::path::Path;

use crate::{Problem, Remark, RemarkKind, Tolerance};

/// `file` is where the problem's settings are.
pub(super) fn remark_if_wide(problem: &Problem, file: &Path) -> Option<Remark> {
    if problem.checker.is_some() || problem.interactor.is_some() {
        return None;
    }
    let comparisons = problem.tests().map(|test| test.setup.comparison.unwrap_or(problem.comparison));
    let message = comparisons.filter_map(|how| how.tolerance).find_map(|Tolerance { absolute, relative }| {
        if relative >= 1.0 {
            Some(format!("with a relative tolerance of {relative}, 0 passes for every number"))
        } else {
            (absolute > 1.0)
                .then(|| format!("with an absolute tolerance of {absolute}, even a wrong whole number passes"))
        }
    })?;
    let message = format!("{message}; six decimals are written 1e-6");
    Some(Remark { kind: RemarkKind::WideTolerance, file: file.into(), message })
}
