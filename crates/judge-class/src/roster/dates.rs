//! Times as course sites and spreadsheets write them. Every word is understood, or the time is refused.

use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Time};
use regex::{Captures, Regex};

use super::calendar;
use crate::intake::names::without_accents;

/// Each message reads on from the text that was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DateFault {
    #[error("is not a date; write it as 2026-03-25 14:30")]
    NoDate,
    #[error("has no time of day; write it as 2026-03-25 14:30")]
    NoTime,
    #[error("is not a day of the calendar")]
    NoSuchDay,
    #[error("is not a time of day")]
    NoSuchTime,
    #[error("has a time zone; write local times, as the deadline is")]
    Zone,
    #[error("has no year of four digits; write it as 2026-03-25 14:30")]
    ShortYear,
    #[error("could be day-first or month-first; write it as 2026-03-25 14:30")]
    Ambiguous,
    #[error("has `{0}` in it, which is not understood; write it as 2026-03-25 14:30")]
    UnknownWord(String),
    #[error("names the wrong day of the week for its date")]
    WrongWeekday,
}

static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    let time = r"(?<hour>[0-9]+)[:h](?<minute>[0-9]{2,})(?::(?<second>[0-9]{2})(?:\.[0-9]{3,9}\b)?)?";
    let half = r"\s*(?<half>[ap])\.?\s?m\b";
    let offset = r"\s*[-+−][0-9]{1,2}(?::?[0-9]{2})?\s*$";
    Regex::new(&format!("{time}(?:{half})?(?<offset>{offset})?")).expect("a valid pattern")
});

/// Whether `text` has a time of day in it, and so is probably meant as a date.
pub(super) fn has_clock(text: &str) -> bool {
    CLOCK.is_match(text)
}

pub(super) fn parse(text: &str) -> Result<DateTime, DateFault> {
    let (date, time) = parse_parts(text)?;
    Ok(date.to_datetime(time.ok_or(DateFault::NoTime)?))
}

/// A day alone lasts to its end.
pub(crate) fn parse_deadline(text: &str) -> Result<DateTime, DateFault> {
    let (date, time) = parse_parts(text)?;
    Ok(date.to_datetime(time.unwrap_or(jiff::civil::time(23, 59, 59, 0))))
}

fn parse_parts(text: &str) -> Result<(Date, Option<Time>), DateFault> {
    let text = without_accents(text).to_lowercase();
    let Some(clock) = CLOCK.captures(&text) else { return Ok((read_date(&text)?, None)) };
    if clock.name("offset").is_some() {
        return Err(DateFault::Zone);
    }
    let date = read_date(&text.replacen(&clock[0], " ", 1))?;
    Ok((date, Some(read_time(&clock).ok_or(DateFault::NoSuchTime)?)))
}

fn read_time(clock: &Captures) -> Option<Time> {
    let part = |name| match clock.name(name) {
        None => Some(0),
        Some(digits) if digits.len() <= 2 => digits.as_str().parse::<i8>().ok(),
        Some(_) => None,
    };
    let hour = match (clock.name("half").map(|half| half.as_str()), part("hour")?) {
        (Some("a"), 12) => 0,
        (Some("a"), 13..) | (Some("p"), 0) => return None,
        (Some("p"), hour @ 1..12) => hour + 12,
        (_, hour) => hour,
    };
    Time::new(hour, part("minute")?, part("second")?, 0).ok()
}

fn read_date(text: &str) -> Result<Date, DateFault> {
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[0-9]+|\p{L}+|[^\s\p{Cf},./()'°–-]").expect("a valid pattern"));
    let (numbers, mut words): (Vec<&str>, Vec<&str>) = (TOKEN.find_iter(text).map(|token| token.as_str()))
        .partition(|token| token.starts_with(|letter: char| letter.is_ascii_digit()));
    if words.iter().any(|word| calendar::is_zone(word)) {
        return Err(DateFault::Zone);
    }
    if numbers.is_empty() {
        return Err(DateFault::NoDate);
    }
    words.retain(|word| !calendar::is_filler(word));

    // The month is sought from the end, since a `mar` that comes first is a Tuesday in three languages.
    let mut month = None;
    if numbers.len() < 3
        && let Some(at) = words.iter().rposition(|word| calendar::month(word).is_some())
    {
        month = calendar::month(words.remove(at));
    }
    let is_known = |word: &str| !calendar::weekdays(word).is_empty() || calendar::month(word).is_some();
    if let Some(word) = words.iter().find(|word| !is_known(word)) {
        return Err(DateFault::UnknownWord((*word).to_owned()));
    }
    // A second month, or one beside three numbers.
    if words.iter().any(|word| calendar::weekdays(word).is_empty()) {
        return Err(DateFault::NoDate);
    }
    let date = from_numbers(&numbers, month, text.contains('.') && !text.contains(['/', '-']))?;
    if words.iter().any(|word| !calendar::weekdays(word).contains(&date.weekday().to_monday_one_offset())) {
        return Err(DateFault::WrongWeekday);
    }
    Ok(date)
}

/// Those who write a date with dots put the day first.
fn from_numbers(numbers: &[&str], named_month: Option<i8>, dotted: bool) -> Result<Date, DateFault> {
    let small = |digits: &str| digits.parse::<i8>().map_err(|_| DateFault::NoSuchDay);
    let (year, month, day) = match (named_month, numbers) {
        (Some(month), &[day, year] | &[year, day]) if year.len() == 4 => (year, month, small(day)?),
        (None, &[year, month, day]) if year.len() == 4 => (year, small(month)?, small(day)?),
        (None, &[first, second, year]) if year.len() == 4 => match (small(first)?, small(second)?) {
            (month, day @ 13..) => (year, month, day),
            (day, month) if day > 12 || day == month || dotted => (year, month, day),
            _ => return Err(DateFault::Ambiguous),
        },
        (Some(_), [_] | [_, _]) | (None, [_, _, _]) => return Err(DateFault::ShortYear),
        _ => return Err(DateFault::NoDate),
    };
    let year = year.parse::<i16>().ok().filter(|year| *year >= 1000).ok_or(DateFault::ShortYear)?;
    Date::new(year, month, day).map_err(|_| DateFault::NoSuchDay)
}

#[cfg(test)]
mod tests {
    use jiff::civil::datetime;
    use proptest::prelude::*;

    use super::*;
    use crate::tests::support::seeded;

    #[test]
    fn every_spelling_of_one_moment_agrees() {
        for text in [
            "Tuesday, 24 February 2026, 2:05 PM",
            "Tuesday, February 24, 2026, 2:05\u{202f}p.m.",
            "Tue Feb 24 14:05:00 2026",
            "Feb 24th, 2026 at 2:05pm",
            "martes, 24 de febrero de 2026, 14:05",
            "mar. 24 févr. 2026 à 14h05",
            "terça-feira, 24 fev. 2026, 14:05",
            "Dienstag, 24. Februar 2026, 14:05 Uhr",
            "tisdag, 24 februari 2026, 14:05",
            "вторник, 24 февруари 2026, 14:05 PM",
            "2026年 02月 24日(火曜日) 14:05",
            "2026년 2월 24일 화요일 14:05",
            "2026-02-24T14:05:00.000",
            "24.02.2026 г. 14:05 ч.",
            "14:05 - 24.02.2026",
            "2/24/2026 14:05",
            "24/2/2026 14:05",
        ] {
            assert_eq!(parse(text), Ok(datetime(2026, 2, 24, 14, 5, 0, 0)), "{text}");
        }
        assert_eq!(parse("1 мая 2026, 12:30 AM"), Ok(datetime(2026, 5, 1, 0, 30, 0, 0)));
        assert_eq!(parse("1 май 2026, 12:30 PM"), Ok(datetime(2026, 5, 1, 12, 30, 0, 0)));
        assert_eq!(parse_deadline("1.3.2026"), Ok(datetime(2026, 3, 1, 23, 59, 59, 0)));
    }

    #[test]
    fn a_date_that_is_not_wholly_understood_is_refused_with_its_cause() {
        let unknown = |word: &str| DateFault::UnknownWord(word.into());
        for (text, fault) in [
            ("01/02/2026 10:00", DateFault::Ambiguous),
            ("01/02/2026 10:00 a.m.", DateFault::Ambiguous),
            ("3/14/26 13:00", DateFault::ShortYear),
            ("14.03.26 13:00", DateFault::ShortYear),
            ("14-Mar-26 13:00", DateFault::ShortYear),
            ("14 March 13:00", DateFault::ShortYear),
            ("2026-02-01T10:00:00Z", DateFault::Zone),
            ("2026-02-01 10:00:00 -0800", DateFault::Zone),
            ("2026/02/01 10:00:00 AM GMT+2", DateFault::Zone),
            ("UTC 2026-02-01 10:00", DateFault::Zone),
            ("30 February 2026, 10:00", DateFault::NoSuchDay),
            ("2026-02-01 13:00 AM", DateFault::NoSuchTime),
            ("2026-02-01 123:00", DateFault::NoSuchTime),
            ("2026-02-01 10:001", DateFault::NoSuchTime),
            ("2026-02-01", DateFault::NoTime),
            ("2026-02-01 99999 10:00", DateFault::NoDate),
            ("46082.54", DateFault::NoDate),
            ("Monday, 1 March 2026, 10:00", DateFault::WrongWeekday),
            // Finnish for November, and Chinese and Arabic for the afternoon.
            ("3. marraskuuta 2026, 10:00", unknown("marraskuuta")),
            ("2026/3/1 下午 2:05", unknown("下午")),
            ("2026/3/1 2:05 م", unknown("م")),
        ] {
            assert_eq!(parse(text), Err(fault), "{text}");
        }
        assert_eq!(parse_deadline("1 March 2026 5pm"), Err(unknown("pm")));
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_time_is_read_as_it_was_written_or_not_at_all(minutes in 0..4_000_000i64, format in 0..5usize) {
            let formats = ["%A, %-d %B %Y, %-I:%M %p", "%F %R", "%-d.%-m.%Y %R", "%-m/%-d/%Y %R", "%d/%m/%Y %R"];
            let moment = datetime(2024, 1, 1, 0, 0, 0, 0) + jiff::SignedDuration::from_mins(minutes);
            let has_two_readings = format >= 3 && moment.day() <= 12 && moment.day() != moment.month();
            let expected = if has_two_readings { Err(DateFault::Ambiguous) } else { Ok(moment) };
            prop_assert_eq!(parse(&moment.strftime(formats[format]).to_string()), expected);
        }
    }
}
