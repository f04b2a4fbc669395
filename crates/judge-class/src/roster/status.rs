//! The status in a Moodle worksheet, such as "Submitted for grading - 2 hours late - Extension granted until: …".

use std::sync::LazyLock;

use jiff::SignedDuration;
use regex::Regex;

use super::dates::has_clock;

/// Moodle's word for a new attempt, in the language packs that were at hand.
const REOPENED: [&str; 7] =
    ["reopened", "erneut geöffnet", "rouvert", "reabierto", "reaberto", "reaberta", "возобновлено"];

#[derive(Clone, Copy)]
pub(super) struct Status<'a>(pub(super) &'a str);

impl<'a> Status<'a> {
    /// The first part, which says how far the student has come.
    pub(super) fn state(self) -> &'a str {
        self.0.split(" - ").next().unwrap_or_default()
    }

    /// Of Moodle's states only "Draft (not submitted)" has brackets, and its translations keep them.
    pub(super) fn is_draft(self) -> bool {
        self.state().contains(['(', '（']) || self.state().eq_ignore_ascii_case("draft")
    }

    pub(super) fn is_reopened(self) -> bool {
        REOPENED.contains(&self.state().to_lowercase().as_str())
    }

    /// Only in English.
    pub(super) fn is_submitted(self) -> bool {
        self.0.to_lowercase().starts_with("submitted")
    }

    /// Only in English.
    pub(super) fn mentions_extension(self) -> bool {
        self.0.to_lowercase().contains("extension granted")
    }

    /// The end of an extension, in any language: no other part of a status has a time of day.
    pub(super) fn extended_until(self) -> Option<&'a str> {
        let (_, remarks) = self.0.split_once(" - ")?;
        let part = remarks.split(" - ").find(|part| has_clock(part))?;
        Some(part.split_once(": ").or(part.split_once('：')).map_or(part, |(_, date)| date.trim()))
    }

    /// Only in English.
    pub(super) fn late_by(self) -> Option<SignedDuration> {
        static LATE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\b((?:[0-9]{1,4} (?:year|day|hour|min|sec)s? )+)late").expect("a valid pattern")
        });
        let status = self.0.to_lowercase();
        let words: Vec<&str> = LATE.captures(&status)?.get(1)?.as_str().split_whitespace().collect();
        let units = [("year", 365 * 86_400), ("day", 86_400), ("hour", 3600), ("min", 60), ("sec", 1)];
        let seconds = words.chunks(2).map(|amount| {
            Some(amount[0].parse::<i64>().ok()? * units.iter().find(|(unit, _)| amount[1].starts_with(unit))?.1)
        });
        seconds.sum::<Option<i64>>().map(SignedDuration::from_secs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_status_tells_how_late() {
        let late = Status("Submitted for grading - 1 day 2 hours late");
        assert_eq!(late.late_by(), Some(SignedDuration::from_hours(26)));
        assert_eq!(Status("No submission - Assignment is overdue by: 2 days").late_by(), None);
    }

    #[test]
    fn an_extension_is_found_in_any_language() {
        let status = Status("Отправлено для оценивания - Оценено - Продлено до: воскресенье, 8 марта 2026, 23:59");
        assert_eq!(status.extended_until(), Some("воскресенье, 8 марта 2026, 23:59"));
        assert_eq!(Status("Zur Bewertung abgegeben - 2 Tage zu spät").extended_until(), None);
    }
}
