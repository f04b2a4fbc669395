//! The things that are compared when only part of an output counts: its words, its numbers or a pattern's groups.

use std::ops::Range;
use std::sync::LazyLock;

use judge_problem::{Comparison, Focus, Tolerance};
use regex::bytes::Regex;

use super::compare::{is_close, number};

/// `Sum:3` has the words of `Sum: 3`.
static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)[^\s:=]+|[:=]").expect("a valid pattern"));
/// A name such as `x1` is matched too, so that its digits are not taken for a number. Only numbers are captured.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)[A-Za-z_]\w*\.*|(-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?)(?:\.+|-)?").expect("a valid pattern")
});

pub(super) fn compares_items(how: Comparison) -> bool {
    how.ignore_prompts || how.focus != Focus::Everything
}

/// The places of the items in `text[part]`. `pattern` is needed for [`Focus::Pattern`].
pub(super) fn items<'a>(
    focus: Focus,
    pattern: Option<&'a Regex>,
    text: &'a [u8],
    part: Range<usize>,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let regex = match (focus, pattern) {
        (Focus::Pattern, Some(pattern)) => pattern,
        (Focus::Numbers, _) => &NUMBER,
        _ => &WORD,
    };
    let has_groups = regex.captures_len() > 1;
    let start = part.start;
    let groups = regex.captures_iter(&text[part]).flat_map(move |found| {
        found.iter().skip(usize::from(has_groups)).flatten().map(|group| group.range()).collect::<Vec<_>>()
    });
    groups.map(move |range| start + range.start..start + range.end)
}

pub(super) fn same_item(how: Comparison, expected: &[u8], actual: &[u8]) -> bool {
    let words = |item: &[u8]| {
        let words = String::from_utf8_lossy(item).split_whitespace().collect::<Vec<_>>().join(" ");
        if how.ignore_case { words.to_lowercase() } else { words }
    };
    expected == actual
        || ((how.focus == Focus::Numbers || how.tolerance.is_some()) && same_number(how.tolerance, expected, actual))
        || (str::from_utf8(expected).is_ok() && words(expected) == words(actual))
}

/// Without a tolerance, `2.50` is `2.5`, and whole numbers of any length are told apart.
pub(crate) fn same_number(tolerance: Option<Tolerance>, expected: &[u8], actual: &[u8]) -> bool {
    let values = number(expected).zip(number(actual));
    match (tolerance, plain_decimal(expected).zip(plain_decimal(actual))) {
        (None, Some((expected, actual))) => expected == actual,
        (None, None) => values.is_some_and(|(expected, actual)| expected == actual),
        (Some(tolerance), _) => values.is_some_and(|(expected, actual)| is_close(tolerance, expected, actual)),
    }
}

/// Whether it is negative, and its digits before and after the point, without needless zeros.
fn plain_decimal(text: &[u8]) -> Option<(bool, &str, &str)> {
    let text = str::from_utf8(text).ok()?;
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.len() + fraction.len() == 0 || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
    Some((text.starts_with('-') && whole.len() + fraction.len() > 0, whole, fraction))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_found_among_words() {
        let text = "x1=-2.50, range 3-4; item-5 costs $.5. Done...7 1e3kg";
        let found: Vec<&str> =
            items(Focus::Numbers, None, text.as_bytes(), 0..text.len()).map(|at| &text[at]).collect();
        assert_eq!(found, ["-2.50", "3", "4", "-5", ".5", "7", "1e3"]);
    }

    #[test]
    fn numbers_are_the_same_by_value() {
        let same = |a: &str, b: &str| same_number(None, a.as_bytes(), b.as_bytes());
        assert!(same("2.5", "2.50") && same("-0.0", "0") && same("1e3", "1000") && same("07", "7"));
        assert!(!same("-1", "1") && !same("10", "1") && !same("12345678901234567890", "12345678901234567891"));
    }
}
