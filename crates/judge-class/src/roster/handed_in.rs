//! What a roster says about each member's work: when it came, when it was due, and whether it is final.

use jiff::SignedDuration;
use jiff::civil::DateTime;

use super::status::Status;
use super::table::Row;
use super::{Roster, dates};
use crate::error::ClassError;
use crate::intake::Layout;

/// What a policy's late rule is measured against.
#[derive(Clone, Copy)]
pub(crate) struct Deadlines {
    policy: Option<DateTime>,
    /// The earliest due date, if the roster gives one for everybody. Any other is a student's own.
    pub(crate) of_class: Option<DateTime>,
    site_tells_lateness: bool,
}

impl Row {
    /// Moodle writes a dash for a time that isn't set.
    fn time(&self, column: Option<usize>) -> Option<&str> {
        Some(self.get(column?)).filter(|text| !matches!(*text, "" | "-"))
    }
}

impl Roster {
    pub(crate) fn has_times(&self) -> bool {
        self.columns.submitted.is_some()
    }

    pub(crate) fn has_due_dates(&self) -> bool {
        self.columns.due.is_some()
    }

    pub(crate) fn has_time_of(&self, member: usize) -> bool {
        self.row_of(member).time(self.columns.submitted).is_some()
    }

    /// Whether it is a worksheet in English, whose status says how late work is.
    pub(crate) fn tells_lateness(&self) -> bool {
        self.site() == Some(Layout::Moodle) && (0..self.members.len()).any(|member| self.status(member).is_submitted())
    }

    fn status(&self, member: usize) -> Status<'_> {
        Status(self.columns.status.map_or("", |column| self.row_of(member).get(column)))
    }

    pub(crate) fn deadlines(&self, policy: Option<DateTime>) -> Deadlines {
        let due = |member| dates::parse_deadline(self.row_of(member).time(self.columns.due)?).ok();
        let of_class = (0..self.members.len()).map(due).min().flatten();
        Deadlines { policy, of_class, site_tells_lateness: self.tells_lateness() }
    }

    /// How long after their deadline a member's work came, if the roster tells. Dates are read only for a late rule.
    pub(crate) fn late_by(&self, member: usize, rule: Option<Deadlines>) -> Result<Option<SignedDuration>, ClassError> {
        let (row, status) = (self.row_of(member), self.status(member));
        let (Some(rule), Some(submitted)) = (rule, row.time(self.columns.submitted)) else {
            return Ok(status.late_by());
        };
        let extension = status.extended_until().map(|text| (text, dates::parse(text)));
        let extension_is_unread = status.mentions_extension() && !matches!(extension, Some((_, Ok(_))));
        if extension_is_unread || (rule.policy.is_none() && rule.site_tells_lateness) {
            return Ok(status.late_by());
        }

        let refuse = |text: &str, fault| ClassError::Roster {
            path: self.path.clone(),
            cause: format!("line {}: `{text}` {fault}", row.line),
        };
        let due = row.time(self.columns.due).map(|text| dates::parse_deadline(text).map_err(|why| refuse(text, why)));
        let mut due = due.transpose()?;
        // The policy's deadline stands in for the class's due date, but not for a student's own.
        if rule.policy.is_some() && due == rule.of_class {
            due = None;
        }
        let Some(deadline) = rule.policy.max(due) else { return Ok(status.late_by()) };
        let extension = extension.map(|(text, date)| date.map_err(|why| refuse(text, why))).transpose()?;
        let deadline = extension.map_or(deadline, |extension| extension.max(deadline));
        tracing::debug!(line = row.line, %deadline, submitted, "a student's deadline");
        Ok(Some(dates::parse(submitted).map_err(|why| refuse(submitted, why))?.duration_since(deadline)))
    }

    /// Why the download may not hold a member's final work. Moodle puts drafts in it, and no earlier attempts.
    pub(crate) fn doubt_about(&self, member: usize, has_files: bool) -> Option<String> {
        let status = if self.site() == Some(Layout::Moodle) { self.status(member) } else { Status("") };
        let state = status.state();
        let time = self.row_of(member).time(self.columns.submitted).filter(|text| dates::has_clock(text));
        match (has_files, time) {
            (true, _) if status.is_draft() => Some(format!("judged a draft: Moodle says “{state}”")),
            (true, _) if status.is_reopened() => Some(format!("judged an attempt that was reopened: “{state}”")),
            (true, _) => None,
            (false, _) if status.is_reopened() => {
                Some("the attempt was reopened, and the download has nothing of the earlier one".to_owned())
            }
            (false, Some(time)) => Some(format!("the roster has work from {time}, but the download has none")),
            (false, None) if status.is_submitted() => {
                Some(format!("Moodle says “{state}”, but the download has nothing"))
            }
            (false, None) => None,
        }
    }
}
