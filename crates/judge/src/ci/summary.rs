//! The summary of a GitHub job, in Markdown.

use std::path::Path;

use judge_core::printable;
use judge_problem::Verdict;
use judge_setter::{Finding, Level, SolutionReport, Verification};

use super::github;
use super::verified::{Rigour, Verified, first_line};
use crate::exit::Fault;
use crate::screen;

/// GitHub drops a summary of over 1 MiB whole.
const MAX_BYTES: usize = 900 * 1024;
const MAX_FINDINGS: usize = 30;

pub(super) fn of(verified: &[Verified], rigour: Rigour) -> String {
    let mut text = "## judge verify\n\n".to_owned();
    text += &table(
        ["", "Problem", "Tests", "Solutions", "Warnings", "Work"],
        verified.iter().map(|one| overview(one, rigour)),
    );
    for one in verified {
        let section = details(&one.verification, rigour);
        if text.len() + section.len() > MAX_BYTES {
            return text + "The other problems are in the log.\n";
        }
        text += &section;
    }
    text
}

pub(super) fn of_fault(fault: &Fault) -> String {
    format!("## judge verify\n\n❌ It could not start:\n\n{}\n", screen::indent(&printable(&fault.message), "    "))
}

fn overview(Verified { verification, work }: &Verified, rigour: Rigour) -> Vec<String> {
    let met = verification.solutions.iter().filter(|solution| solution.ok == Some(true)).count();
    let warnings = verification.findings.iter().filter(|finding| finding.level == Level::Warning).count();
    let done = match (work.builds as usize, work.runs as usize) {
        (0, 0) if work.cached > 0 => "all from the cache".into(),
        (builds, runs) => format!("{}, {}", screen::count(builds, "build"), screen::count(runs, "run")),
    };
    vec![
        mark(Some(passes(verification, rigour))).into(),
        plain(&verification.problem),
        verification.tests.to_string(),
        format!("{met} of {} as expected", verification.solutions.len()),
        warnings.to_string(),
        done,
    ]
}

/// Folded, unless the problem fails.
fn details(verification: &Verification, rigour: Rigour) -> String {
    let open = if passes(verification, rigour) { "" } else { " open" };
    let mut text = format!("<details{open}><summary>{}</summary>\n\n", plain(&verification.problem));
    let shown: Vec<&Finding> =
        verification.findings.iter().filter(|finding| rigour.fails(finding) || finding.code != "slow_tests").collect();
    text.extend(shown.iter().take(MAX_FINDINGS).map(|finding| item(finding, rigour)));
    if shown.len() > MAX_FINDINGS {
        text += &format!("- and {} more, in the log\n", shown.len() - MAX_FINDINGS);
    }
    if let Some(groups) = verification.solutions.iter().map(|solution| &solution.groups).max_by_key(|all| all.len()) {
        let names: Vec<&str> = groups.iter().map(|group| group.name.as_str()).collect();
        let header = ["", "Solution"].iter().chain(&names).chain(&["Score", "Expected", "Time", "Memory"]);
        let rows = verification.solutions.iter().map(|solution| row(solution, &names));
        text += &format!("\n{}", table(header.copied(), rows));
    }
    text + "\n</details>\n\n"
}

fn item(finding: &Finding, rigour: Rigour) -> String {
    let sign = match finding.level {
        _ if rigour.fails(finding) => "❌",
        Level::Warning => "⚠️",
        _ => "ℹ️",
    };
    let file = finding.file.as_ref().map(|file| github::in_repository(Path::new(file)));
    let file = file.map(|file| format!("**{}**: ", plain(&file.to_string_lossy()))).unwrap_or_default();
    format!("- {sign} {file}{}\n", plain(first_line(&finding.message)))
}

fn row(solution: &SolutionReport, groups: &[&str]) -> Vec<String> {
    let mut row = vec![mark(solution.ok).into(), plain(&solution.source)];
    row.extend(groups.iter().map(|&name| match solution.groups.iter().find(|group| group.name == name) {
        Some(group) if group.verdict != Verdict::Skipped => group.verdict.to_string(),
        _ => "·".into(),
    }));
    row.extend([solution.shown_score(), plain(&solution.expected)]);
    if solution.memory_kib > 0 {
        row.extend([format!("{} ms", solution.time_ms), screen::memory(solution.memory_kib)]);
    }
    row
}

fn passes(verification: &Verification, rigour: Rigour) -> bool {
    !verification.findings.iter().any(|finding| rigour.fails(finding))
}

fn mark(ok: Option<bool>) -> &'static str {
    ok.map_or("❔", |ok| if ok { "✅" } else { "❌" })
}

fn table<'a>(header: impl IntoIterator<Item = &'a str>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let header: Vec<String> = header.into_iter().map(plain).collect();
    let rule = vec!["---".to_owned(); header.len()];
    [header, rule].into_iter().chain(rows).map(|cells| format!("| {} |\n", cells.join(" | "))).collect::<String>()
        + "\n"
}

/// Character references are text both in Markdown and in the HTML around it.
fn plain(text: &str) -> String {
    let special = |c: char| "\\`*_[]<>&|~$#@!\n".contains(c);
    printable(text).chars().map(|c| if special(c) { format!("&#{};", u32::from(c)) } else { c.into() }).collect()
}
