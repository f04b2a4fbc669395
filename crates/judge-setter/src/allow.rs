//! Findings that the setter has looked at, and accepts.

use std::path::PathBuf;

use judge_problem::{Problem, closest};

use crate::{Finding, Level};

impl Finding {
    /// The codes that can be allowed. The others say that a problem does not work, and are not a matter of opinion.
    pub const ALLOWABLE: &[&str] = &[
        "checker_accepts_junk",
        "checker_crashes",
        "duplicate_test",
        "ignored_seed",
        "lax_validator",
        "no_solutions",
        "no_validator",
        "nondeterministic_generator",
        "sanitizer_fault",
        "stale_test",
        "thin_margin",
        "unreached_bound",
        "unused_file",
        "unused_generator",
        "unused_solution",
        "wide_tolerance",
    ];
}

/// Turns the findings that the problem or the command allows into notes.
pub(crate) fn allow(findings: &mut Vec<Finding>, problem: &Problem, also: &[String]) {
    for code in problem.allowed_findings.iter().chain(also) {
        if Finding::ALLOWABLE.contains(&code.as_str()) {
            findings.iter_mut().filter(|finding| finding.code == code).for_each(|finding| finding.level = Level::Note);
            continue;
        }
        let advice = match closest(code, Finding::ALLOWABLE.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("there are: {}", Finding::ALLOWABLE.join(", ")),
        };
        let message = format!("`{code}` is not a finding that can be allowed; {advice}");
        findings.push(Finding::error("unknown_finding", &settings_file(problem), message));
    }
}

/// The file that lists the problem's tests and limits.
fn settings_file(problem: &Problem) -> PathBuf {
    Some(problem.folder.join("problem.toml")).filter(|file| file.is_file()).unwrap_or_else(|| problem.folder.clone())
}
