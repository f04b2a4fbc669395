//! JUnit XML: a suite for each problem, with a case for each solution and one for all else that was checked.

use std::path::Path;

use judge_core::printable;
use judge_setter::{Finding, Level, Verification};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::verified::{Rigour, Verified, first_line};
use crate::exit::Fault;

const NAME: &str = "judge verify";

pub(super) fn of(verified: &[Verified], rigour: Rigour) -> String {
    document(verified.iter().map(|one| suite(one, rigour)))
}

pub(super) fn of_fault(fault: &Fault) -> String {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    let message = printable(&fault.message);
    status.set_type(fault.code).set_message(first_line(&message)).set_description(message.as_str());
    let mut suite = TestSuite::new(NAME);
    suite.add_test_case(TestCase::new("start", status));
    document([suite])
}

fn document(suites: impl IntoIterator<Item = TestSuite>) -> String {
    Report::new(NAME).add_test_suites(suites).to_string().expect("memory can be written to")
}

/// A case's name doesn't depend on what was found, so that a service can follow it from run to run.
fn suite(verified: &Verified, rigour: Rigour) -> TestSuite {
    let Verification { problem, solutions, findings, .. } = &verified.verification;
    let mut suite = TestSuite::new(printable(problem));
    let mut add = |mut case: TestCase| {
        case.set_classname(printable(problem));
        suite.add_test_case(case);
    };
    let mut rest: Vec<&Finding> = findings.iter().collect();
    for solution in solutions {
        let name = format!("solutions/{}", solution.source);
        let is_own =
            |finding: &mut &Finding| finding.file.as_ref().is_some_and(|file| Path::new(file).ends_with(&name));
        let own: Vec<&Finding> = rest.extract_if(.., is_own).collect();
        let score = solution.score.as_ref().map_or("?".into(), ToString::to_string);
        let said = format!("expected {}, got {} {score}\n", solution.expected, solution.verdict);
        add(case(&name, if solution.ok == Some(true) { said } else { String::new() }, &own, rigour));
    }
    add(case("checks", String::new(), &rest, rigour));
    suite
}

fn case(name: &str, mut output: String, findings: &[&Finding], rigour: Rigour) -> TestCase {
    let (failing, passing): (Vec<&Finding>, Vec<&Finding>) = findings.iter().partition(|finding| rigour.fails(finding));
    let is_unchecked = |finding: &&&Finding| finding.code == Finding::NOT_CHECKED;
    let mut status = match failing.first() {
        Some(first) if [Finding::JUDGE_ERROR, Finding::NOT_CHECKED].contains(&first.code) => {
            TestCaseStatus::non_success(NonSuccessKind::Error)
        }
        Some(_) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        None if passing.iter().any(|finding| is_unchecked(&finding)) => TestCaseStatus::skipped(),
        None => TestCaseStatus::success(),
    };
    if let Some(reason) = failing.first().or_else(|| passing.iter().find(is_unchecked)) {
        status.set_type(reason.code).set_message(first_line(&reason.message));
    }
    if !failing.is_empty() {
        status.set_description(failing.iter().copied().map(describe).collect::<String>());
    }
    let mut case = TestCase::new(name, status);
    output.extend(passing.into_iter().map(describe));
    if !output.is_empty() {
        case.set_system_out(output);
    }
    case
}

fn describe(finding: &Finding) -> String {
    let level = match finding.level {
        Level::Error => "error",
        Level::Warning => "warning",
        _ => "note",
    };
    let file = finding.file.as_ref().map(|file| format!("{file}: ")).unwrap_or_default();
    format!("{level}: {file}{}\n", finding.message)
}
