//! A score that moved since the last grading.

use judge_problem::Score;
use serde::Serialize;

use crate::number::or_dash;

/// A student whose total, or whose score on some problem, is not what it was.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    pub id: String,
    pub name: String,
    pub before: Option<Score>,
    pub after: Option<Score>,
    pub problems: Vec<Moved>,
    /// The student has no row any more.
    pub removed: bool,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Moved {
    pub problem: String,
    pub before: Option<Score>,
    pub after: Option<Score>,
}

impl Change {
    /// What moved, in words.
    pub fn details(&self) -> String {
        let moved = self.problems.iter().map(|moved| {
            format!("{} {} → {}", moved.problem, or_dash(moved.before.as_ref()), or_dash(moved.after.as_ref()))
        });
        match (self.removed, self.problems.is_empty()) {
            (true, _) => "no longer in the class".to_owned(),
            (_, true) => "the total only".to_owned(),
            _ => moved.collect::<Vec<_>>().join(", "),
        }
    }
}
