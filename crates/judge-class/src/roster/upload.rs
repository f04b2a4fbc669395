//! The teacher's own worksheet or gradebook, with one column filled in and every other cell as it was.

use std::sync::LazyLock;

use regex::Regex;

use super::Roster;
use crate::intake::Layout;
use crate::intake::names::{ProblemNames, squash};
use crate::number::decimal;
use judge_problem::Score;

/// Where grades go in a roster that came from a course site.
#[derive(Debug)]
pub(crate) struct Upload {
    pub(crate) file: &'static str,
    column: usize,
    pub(crate) max: Score,
    decimal_comma: bool,
}

impl Roster {
    /// `None` for a plain roster. The error says why a site's file can't be filled in.
    pub(crate) fn upload(&self, assignment: Option<&str>, problems: &ProblemNames) -> Option<Result<Upload, String>> {
        let found = match self.site()? {
            Layout::Moodle => self.moodle_column(),
            _ => self.canvas_column(assignment, problems),
        };
        Some(found.and_then(|(file, column, text)| {
            let max = decimal(text).filter(|max| *max > Score::zero());
            let max = max.ok_or_else(|| format!("its maximum grade, `{text}`, is not a plain number above 0"))?;
            // Canvas reads a file with semicolons as having decimal commas.
            let decimal_comma = text.contains(',') || (self.site() == Some(Layout::Canvas) && self.delimiter == b';');
            Ok(Upload { file, column, max, decimal_comma })
        }))
    }

    fn moodle_column(&self) -> Result<(&'static str, usize, &str), String> {
        let (grade, max) = self.columns.grade.ok_or("it has no `Maximum Grade`, as when grades are on a scale")?;
        Ok(("moodle-worksheet.csv", grade, self.rows[self.members[0].row].get(max)))
    }

    fn canvas_column(
        &self,
        wanted: Option<&str>,
        problems: &ProblemNames,
    ) -> Result<(&'static str, usize, &str), String> {
        static TITLE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?s)^(.*?)\s*\(([0-9]+)\)$").expect("a valid pattern"));
        let header = &self.rows[0];
        let all: Vec<_> =
            (0..header.cells.len()).filter_map(|at| Some((at, TITLE.captures(header.get(at))?))).collect();
        let fits = |title: &regex::Captures| match wanted {
            Some(wanted) => title.iter().flatten().any(|part| squash(part.as_str()) == squash(wanted)),
            None => all.len() == 1 || problems.within(&title[1]).is_some(),
        };
        let column = match all.iter().filter(|(_, title)| fits(title)).collect::<Vec<_>>()[..] {
            [&(column, _)] => column,
            _ if all.is_empty() => return Err("it has no assignment's column, such as `Homework 1 (1234)`".to_owned()),
            _ => {
                let titles: Vec<_> = all.iter().map(|(_, title)| format!("`{}`", &title[0])).collect();
                return Err(format!("say with `--assignment` which column to fill: {}", titles.join(", ")));
            }
        };
        // The row's label follows the teacher's language; only its place and its number don't.
        let maxima = self.rows[1..self.members[0].row].iter().map(|row| row.get(column));
        let max = maxima.rev().find(|cell| cell.starts_with(|letter: char| letter.is_ascii_digit()));
        Ok(("canvas-gradebook.csv", column, max.ok_or("it has no `Points Possible` for the assignment")?))
    }

    /// `grades` are by member, already out of `upload.max`. Both sites read UTF-8 with commas, and no title lines.
    pub(crate) fn filled(&self, upload: &Upload, grades: impl Iterator<Item = (usize, Score)>) -> csv::Result<Vec<u8>> {
        let mut rows = self.rows.clone();
        for (member, grade) in grades {
            let cells = &mut rows[self.members[member].row].cells;
            cells.resize(cells.len().max(upload.column + 1), String::new());
            // "Excused" is the teacher's decision, not a grade.
            if !cells[upload.column].trim().eq_ignore_ascii_case("EX") {
                cells[upload.column] = grade.to_string().replace('.', if upload.decimal_comma { "," } else { "." });
            }
        }
        let delimiter = if self.site() == Some(Layout::Canvas) && self.delimiter == b';' { b';' } else { b',' };
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).flexible(true).from_writer(Vec::new());
        rows.iter().try_for_each(|row| writer.write_record(&row.cells))?;
        writer.into_inner().map_err(|error| error.into_error().into())
    }
}
