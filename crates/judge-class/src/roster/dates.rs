//! Times as course sites and spreadsheets write them.

use std::sync::LazyLock;

use jiff::SignedDuration;
use jiff::civil::DateTime;
use regex::Regex;

/// How months start in English, German, French, Spanish, Italian, Portuguese, Dutch, Bulgarian and Russian.
const MONTHS: [&str; 12] = [
    "jan ene genn янв яну",
    "feb fév fev фев",
    "mar mär maart мар",
    "apr avr abr апр",
    "may mai magg mei май мая",
    "jun juin giu июн юни",
    "jul juil lug июл юли",
    "aug août ago авг",
    "sep set сен сеп",
    "oct okt ott out окт",
    "nov ноя ное",
    "dec dez déc dic дек",
];

/// The error says what is wrong with `text`, reading on from it.
pub(crate) fn parse(text: &str) -> Result<DateTime, &'static str> {
    const UNREADABLE: &str = "is not a date and time; write it as 2026-03-25 14:30";
    static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"t?([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:\.[0-9]+)?)?\s*(?:([ap])\.?\s?m\b\.?)?")
            .expect("a valid pattern")
    });
    let text = text.to_lowercase();
    let clock = CLOCK.captures(&text).ok_or(UNREADABLE)?;
    let (date, zone) = text.split_once(&clock[0]).ok_or(UNREADABLE)?;
    if zone.contains(|letter: char| letter.is_ascii_alphanumeric()) {
        return Err("has a time zone; write local times, as the deadline is");
    }
    let part = |group| clock.get(group).and_then(|digits| digits.as_str().parse::<i8>().ok()).unwrap_or(0);
    let hour = clock.get(4).map_or(part(1), |half| part(1) % 12 + if half.as_str() == "p" { 12 } else { 0 });

    let numbers: Vec<i16> = date.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok()).collect();
    // From the end, since "martes" and "mardi" come first and are not March.
    let named = date.rsplit(|c: char| !c.is_alphabetic()).find_map(|word| {
        (1..).zip(MONTHS).find(|(_, starts)| starts.split(' ').any(|start| word.starts_with(start))).map(|(n, _)| n)
    });
    let (year, month, day) = match (named, numbers.as_slice()) {
        (_, &[year @ 1000..=9999, month, day]) => (year, month, day),
        (_, &[day, month, year @ 1000..=9999]) if day > 12 || day == month || (date.contains('.') && month <= 12) => {
            (year, month, day)
        }
        (_, &[month, day @ 13..=9999, year @ 1000..=9999]) => (year, month, day),
        (_, &[_, _, _]) => return Err("could be day-first or month-first; write it as 2026-03-25 14:30"),
        (Some(month), &[day, year @ 1000..=9999]) => (year, month, day),
        _ => return Err(UNREADABLE),
    };
    let small = |number: i16| i8::try_from(number).map_err(|_| UNREADABLE);
    DateTime::new(year, small(month)?, small(day)?, hour, part(2), part(3), 0).map_err(|_| UNREADABLE)
}

/// Reads Moodle's "Submitted for grading - 1 day 2 hours late".
pub(super) fn late_by(status: &str) -> Option<SignedDuration> {
    static LATE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"((?:[0-9]{1,4} (?:year|day|hour|min|sec)s? )+)late").expect("a valid pattern"));
    let status = status.to_lowercase();
    let words: Vec<&str> = LATE.captures(&status)?.get(1)?.as_str().split_whitespace().collect();
    let units = [("year", 365 * 86_400), ("day", 86_400), ("hour", 3600), ("min", 60), ("sec", 1)];
    let seconds = words.chunks(2).map(|amount| {
        Some(amount[0].parse::<i64>().ok()? * units.iter().find(|(unit, _)| amount[1].starts_with(unit))?.1)
    });
    seconds.sum::<Option<i64>>().map(SignedDuration::from_secs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_one_moment_agrees() {
        for text in [
            "Tuesday, 24 February 2026, 2:05 PM",
            "Tuesday, February 24, 2026, 2:05\u{202f}p.m.",
            "martes, 24 de febrero de 2026, 14:05",
            "Dienstag, 24. Februar 2026, 14:05",
            "вторник, 24 февруари 2026, 14:05",
            "2026-02-24T14:05:00",
            "24.02.2026 г. 14:05 ч.",
            "2/24/2026 14:05",
            "24/2/2026 14:05",
        ] {
            assert_eq!(parse(text), Ok(jiff::civil::datetime(2026, 2, 24, 14, 5, 0, 0)), "{text}");
        }
        assert_eq!(parse("1 May 2026, 12:30 AM").unwrap().hour(), 0);
    }

    #[test]
    fn a_date_is_never_guessed() {
        assert!(parse("01/02/2026 10:00").unwrap_err().contains("day-first"));
        assert!(parse("2026-02-01T10:00:00Z").unwrap_err().contains("zone"));
        assert!(parse("30 February 2026, 10:00").is_err());
        assert!(parse("2026-02-01").is_err());
    }

    #[test]
    fn moodles_status_tells_how_late() {
        assert_eq!(late_by("Submitted for grading - 1 day 2 hours late"), Some(SignedDuration::from_hours(26)));
        assert_eq!(late_by("No submission - Assignment is overdue by: 2 days"), None);
    }
}
