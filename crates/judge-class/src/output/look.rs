//! How every page shows a diff, a sentence, and a cell's label: a verdict's code, `missing` or `no source`.

use judge_core::{Diff, DiffSide};
use judge_problem::Verdict;

/// The label's class in the style sheet.
pub(super) fn tone(label: &str) -> &'static str {
    match label {
        "AC" => "good",
        "PA" => "info",
        "WA" => "bad",
        "TLE" | "MLE" | "OLE" => "warn",
        "RE" | "CE" => "odd",
        "JE" => "alarm",
        _ => "",
    }
}

pub(super) fn meaning(label: &str) -> &str {
    match label.parse::<Verdict>() {
        Ok(Verdict::JudgeError) => "not judged",
        Ok(verdict) => verdict.meaning(),
        Err(_) => label,
    }
}

pub(super) fn glyph(label: &str) -> &str {
    match label {
        "AC" => "✓",
        "SKIP" => "–",
        _ => label,
    }
}

/// Each line starts with `-`, `+` or a space.
pub(super) fn diff_lines(diff: &Diff) -> Vec<String> {
    let sign = |side| match side {
        DiffSide::Both => ' ',
        DiffSide::Expected => '-',
        DiffSide::Actual => '+',
    };
    diff.lines.iter().map(|line| format!("{} {}", sign(line.side), line.text)).collect()
}

pub(super) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
