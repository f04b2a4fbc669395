//! The part of a gradebook's row that is for the student: their grade, their own files, and a [`StudentView`] of each
//! evaluation. It names nobody else, and has none of the notes that are only for the teacher.

use judge_core::{Disclosure, StudentView};
use judge_problem::Score;

use super::look::sentence;
use crate::class::Class;
use crate::gradebook::{Row, Status};
use crate::intake::Unused;
use crate::judged::text_of;
use crate::note::Topic;
use crate::similarity::Text;
use crate::student::Student;

const MAX_LISTED_FILES: usize = 30;

/// Whether feedback may tell of hidden tests what it tells of public ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrecy {
    KeepHidden,
    ShowHidden,
}

pub(super) struct Handout {
    pub(super) name: String,
    pub(super) total: Option<Score>,
    pub(super) max_total: Score,
    /// Lateness, the reasons for overrides, and which of their files was chosen.
    pub(super) remarks: Vec<String>,
    pub(super) results: Vec<ProblemResult>,
    /// The path of each file that was not used, and why.
    pub(super) unused: Vec<(String, String)>,
}

pub(super) struct ProblemResult {
    pub(super) title: String,
    pub(super) status: Status,
    pub(super) label: &'static str,
    /// After any override.
    pub(super) score: Option<Score>,
    pub(super) max_score: Score,
    pub(super) view: Option<StudentView>,
    pub(super) source: Text,
}

impl Handout {
    pub(super) fn new(class: &Class, student: &Student, row: &Row, max_total: &Score, secrecy: Secrecy) -> Self {
        let disclosure = match secrecy {
            Secrecy::KeepHidden => Disclosure::PublicTests,
            Secrecy::ShowHidden => Disclosure::AllTests,
        };
        let cells = class.problems.iter().zip(&student.work).zip(&row.results);
        let results = cells.map(|((problem, work), cell)| ProblemResult {
            title: problem.title.clone(),
            status: cell.status,
            label: cell.label(),
            score: cell.score.clone(),
            max_score: cell.max_score.clone(),
            view: (cell.evaluation.as_ref())
                .map(|evaluation| StudentView::new(problem, evaluation, cell.crash.as_ref(), disclosure)),
            source: work.program().map(|program| text_of(&program.submission)).unwrap_or_default(),
        });
        let notes =
            row.notes.iter().filter(|note| matches!(note.topic, Topic::Late | Topic::Override | Topic::Ambiguous));
        let unused = row.files.iter().filter_map(|file| match file.reason.as_ref()? {
            Unused::Clutter => None,
            reason => Some((file.path.clone(), reason.to_string())),
        });
        Self {
            name: row.name.clone(),
            total: row.total.clone(),
            max_total: max_total.clone(),
            remarks: notes.map(|note| sentence(&note.to_string())).collect(),
            results: results.collect(),
            unused: unused.take(MAX_LISTED_FILES).collect(),
        }
    }
}
