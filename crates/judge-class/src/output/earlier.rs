//! Whose score moved since the last grading into the same folder.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::Path;

use judge_problem::Score;
use serde::Deserialize;

use crate::change::{Change, Moved};
use crate::gradebook::{Row, SCHEMA};

pub(crate) const RESULTS: &str = "results.json";

/// As much of an earlier `results.json` as a comparison needs.
#[derive(Deserialize)]
pub(crate) struct Earlier {
    schema: u32,
    students: Vec<EarlierRow>,
    #[serde(default)]
    pub(crate) policy: Option<String>,
    #[serde(default)]
    pub(crate) outputs: Vec<String>,
}

#[derive(Deserialize)]
struct EarlierRow {
    id: String,
    name: String,
    total: Option<Score>,
    results: Vec<EarlierResult>,
}

#[derive(Deserialize)]
struct EarlierResult {
    problem: String,
    score: Option<Score>,
}

impl Earlier {
    /// `None` on a first grading. The error is a warning for the teacher.
    pub(crate) fn read(folder: &Path) -> Result<Option<Self>, String> {
        let cause = match File::open(folder.join(RESULTS)) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
            Err(error) => error.to_string(),
            Ok(file) => match serde_json::from_reader::<_, Self>(BufReader::new(file)) {
                Ok(earlier) if earlier.schema == SCHEMA => return Ok(Some(earlier)),
                Ok(earlier) => format!("it has schema {}", earlier.schema),
                Err(error) => error.to_string(),
            },
        };
        Err(format!("Moved scores are not shown, because the last {RESULTS} could not be read: {cause}."))
    }

    pub(crate) fn changes(&self, rows: &[Row]) -> Vec<Change> {
        let mut earlier: HashMap<&str, &EarlierRow> = self.students.iter().map(|row| (row.id.as_str(), row)).collect();
        let mut changes = Vec::new();
        for row in rows {
            let old = earlier.remove(row.id.as_str());
            let moved = row.results.iter().filter_map(|result| {
                let before = old.and_then(|old| old.results.iter().find(|old| old.problem == result.problem));
                let (before, after) = (before.and_then(|old| old.score.clone()), result.score.clone());
                (before != after).then(|| Moved { problem: result.problem.clone(), before, after })
            });
            let (problems, before): (Vec<_>, _) = (moved.collect(), old.and_then(|old| old.total.clone()));
            if before != row.total || !problems.is_empty() {
                let (id, name, after) = (row.id.clone(), row.name.clone(), row.total.clone());
                changes.push(Change { id, name, before, after, problems, removed: false });
            }
        }
        for gone in self.students.iter().filter(|row| earlier.contains_key(row.id.as_str()) && row.total.is_some()) {
            let (id, name, before) = (gone.id.clone(), gone.name.clone(), gone.total.clone());
            changes.push(Change { id, name, before, after: None, problems: Vec::new(), removed: true });
        }
        changes
    }
}
