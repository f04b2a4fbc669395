//! How every page shows a cell's label: a verdict's code, `missing` or `no source`.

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
