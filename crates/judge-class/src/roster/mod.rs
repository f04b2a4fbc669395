//! Who is in the class: a plain CSV, a Moodle grading worksheet or a Canvas gradebook.

mod columns;
mod dates;
mod matching;
mod table;
mod upload;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use jiff::SignedDuration;
use jiff::civil::DateTime;

use columns::Columns;
pub(crate) use dates::parse as parse_time;
pub(crate) use matching::Seat;
use table::Row;
pub(crate) use upload::Upload;

use crate::error::{ClassError, read_limited};
use crate::intake::Layout;
use crate::intake::names::squash;

const LARGEST_ROSTER: u64 = 32 << 20;

/// One student's row.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) id: String,
    /// Empty under blind marking.
    pub(crate) name: String,
    row: usize,
}

#[derive(Debug)]
pub struct Roster {
    path: PathBuf,
    /// The header, then everything below it.
    rows: Vec<Row>,
    delimiter: u8,
    columns: Columns,
    pub(crate) members: Vec<Member>,
}

impl Roster {
    /// `encoding` is for a file that has no byte-order mark and isn't UTF-8.
    pub fn load(path: &Path, encoding: Option<&str>) -> Result<Self, ClassError> {
        let fail = |cause: String| ClassError::Roster { path: path.to_owned(), cause };
        let text = table::decode(&read_limited(path, LARGEST_ROSTER).map_err(fail)?, encoding).map_err(fail)?;
        let readings = table::DELIMITERS.into_iter().filter_map(|delimiter| {
            let mut rows = table::rows(&text, delimiter);
            let (header, columns) = columns::find(&rows)?;
            Some((delimiter, rows.split_off(header), columns))
        });
        let best = readings.min_by_key(|(_, rows, columns)| std::cmp::Reverse((columns.weight(), rows[0].cells.len())));
        let (delimiter, rows, columns) = best.ok_or_else(|| {
            fail("it has no header with an `id` or a `name` column; add one above the students".into())
        })?;
        let mut roster = Self { path: path.to_owned(), rows, delimiter, columns, members: Vec::new() };
        roster.members = roster.read_members().map_err(fail)?;
        Ok(roster)
    }

    fn read_members(&self) -> Result<Vec<Member>, String> {
        let (header, mut members, mut seen) = (&self.rows[0], Vec::<Member>::new(), HashMap::new());
        let is_header = |row: &Row| row.cells.iter().map(|c| squash(c)).eq(header.cells.iter().map(|c| squash(c)));
        for (at, row) in self.rows.iter().enumerate().filter(|(_, row)| !is_header(row)) {
            let parts: Vec<&str> = self.columns.names.iter().map(|&column| row.get(column)).collect();
            let name = parts.join(" ").trim().to_owned();
            let id = self.columns.ids.first().map_or("", |&column| row.get(column));
            if id.contains('\n') || name.contains('\n') {
                return Err(format!("line {}: a name or id runs over several lines; is a quote left open?", row.line));
            }
            if row.cells.iter().skip(header.cells.len()).any(|cell| !cell.trim().is_empty()) {
                let mend = format!("put quotes around a cell that has a `{}` in it", self.delimiter as char);
                return Err(format!("line {} has more cells than the header; {mend}", row.line));
            }
            // A column with an empty cell comes back from some tools as decimals.
            let id = id.strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok()).unwrap_or(id);
            let id = match self.columns.site {
                Some(Layout::Moodle) => columns::participant(id).unwrap_or(id),
                _ => id,
            };
            // Not Canvas's "Points Possible", a rule under the table, or a row of sums.
            let is_student = match self.columns.site {
                Some(_) => id.parse::<u64>().is_ok(),
                None => !matches!(squash(&format!("{id}{name}")).as_str(), "" | "total" | "average"),
            };
            if !is_student {
                continue;
            }
            if let Some(&earlier) = seen.get(id).filter(|_| !id.is_empty()) {
                let earlier: &Row = &self.rows[earlier];
                if earlier.cells == row.cells {
                    continue;
                }
                return Err(format!("lines {} and {} both have the id `{id}`", earlier.line, row.line));
            }
            seen.insert(id, at);
            members.push(Member { id: id.to_owned(), name, row: at });
        }
        if members.is_empty() {
            return Err(format!("it has no students below the header on line {}", header.line));
        }
        Ok(members)
    }

    pub(crate) fn site(&self) -> Option<Layout> {
        self.columns.site
    }

    pub(crate) fn has_times(&self) -> bool {
        self.columns.submitted.is_some()
    }

    /// Whether it is a worksheet in English, whose status says how late work is.
    pub(crate) fn tells_lateness(&self) -> bool {
        let says_submitted =
            |column| self.rows.iter().any(|row| row.get(column).to_lowercase().starts_with("submitted"));
        self.site() == Some(Layout::Moodle) && self.columns.status.is_some_and(says_submitted)
    }

    /// How long after the deadline a member's work came, if the roster tells. Without one, the site's word counts.
    pub(crate) fn late_by(
        &self,
        member: usize,
        deadline: Option<DateTime>,
    ) -> Result<Option<SignedDuration>, ClassError> {
        let row = &self.rows[self.members[member].row];
        let [status, time] = [self.columns.status, self.columns.submitted].map(|at| at.map_or("", |at| row.get(at)));
        // Only the site knows a student's own deadline.
        let extended = status.to_lowercase().contains("extension granted");
        match deadline.filter(|_| !extended && !matches!(time, "" | "-")) {
            None => Ok(dates::late_by(status)),
            Some(deadline) => dates::parse(time).map(|time| Some(time.duration_since(deadline))).map_err(|fault| {
                ClassError::Roster { path: self.path.clone(), cause: format!("line {}: `{time}` {fault}", row.line) }
            }),
        }
    }
}
