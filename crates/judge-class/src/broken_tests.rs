//! Signs that a problem is at fault rather than the class: in its tests' files, and in how everyone did on them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use judge_core::{Evaluation, TestResult};
use judge_problem::{Problem, TestBytes, Verdict};

use crate::judged::has_failed;
use crate::note::some_of;

/// The faults that are looked for show at a file's start.
const MAX_SAMPLED_BYTES: u64 = 4096;
/// Fewer can easily all be wrong.
const MIN_PROGRAMS: usize = 3;

/// Warnings about files that were probably not saved as they were meant.
pub(crate) fn in_files(problem: &Problem) -> Vec<String> {
    let warning = |(fault, tests): (&str, Vec<String>)| {
        format!("Check these tests of {}, which have {fault}: {}.", problem.name, some_of(&tests))
    };
    odd_files(problem).into_iter().map(warning).collect()
}

/// The names of the tests that have each fault.
fn odd_files(problem: &Problem) -> BTreeMap<&'static str, Vec<String>> {
    // A checker may have no use for an answer.
    let needs_answers = problem.checker.is_none() && problem.has_printed_answers();
    let mut faults: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for test in problem.tests() {
        let (input, answer) = (sample(&test.input), sample(&test.answer));
        let is_empty = needs_answers
            && !test.setup.ignores_output
            && answer.as_ref().is_some_and(|answer| answer.trim_ascii().is_empty());
        let mut found: Vec<&str> = is_empty.then_some("an empty answer").into_iter().collect();
        if problem.test_bytes != TestBytes::Verbatim {
            found.extend(input.iter().chain(&answer).filter_map(|bytes| fault_in(bytes)));
        }
        found.dedup();
        found.into_iter().for_each(|fault| faults.entry(fault).or_default().push(test.name.to_string()));
    }
    faults
}

fn sample(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(MAX_SAMPLED_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

fn fault_in(bytes: &[u8]) -> Option<&'static str> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.starts_with("version https://git-lfs") {
        Some("a Git LFS pointer in place of a file")
    } else if text.starts_with("{\\rtf") || text.starts_with("PK\x03\x04") {
        Some("a word processor's file in place of plain text")
    } else if text.contains('\0') {
        Some("zero bytes, as UTF-16 without a byte-order mark does")
    } else if text.trim_end().contains('\r') && !text.trim_end().contains('\n') {
        Some("lines that end in a carriage return alone, which programs read as one line")
    } else if text.contains('\u{a0}') {
        Some("no-break spaces, as text that was copied from a web page does")
    } else {
        None
    }
}

/// Warnings about what the whole class failed alike. A test that is merely too large for everyone draws none.
pub(crate) fn in_results(problem: &Problem, evaluations: &[&Evaluation]) -> Vec<String> {
    let name = &problem.name;
    if evaluations.len() >= MIN_PROGRAMS && evaluations.iter().all(|one| one.verdict == Verdict::CompileError) {
        return vec![format!("None of the {} programs for {name} compiles. Check the set-up.", evaluations.len())];
    }
    let mut unpassed = Vec::new();
    for (at, test) in tests_of(evaluations).iter().enumerate() {
        let verdicts = evaluations.iter().filter_map(|evaluation| Some(evaluation.tests.get(at)?.verdict));
        let ran: Vec<Verdict> = verdicts.filter(|verdict| *verdict != Verdict::Skipped).collect();
        let wrong = ran.iter().filter(|verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError));
        if wrong.count() >= MIN_PROGRAMS && !ran.iter().any(|verdict| verdict.passed()) {
            unpassed.push(test.name.to_string());
        }
    }
    if unpassed.is_empty() {
        return Vec::new();
    }
    vec![format!("Check these tests of {name}, which no program passed: {}.", some_of(&unpassed))]
}

/// A problem's own list may be empty, since the cases of unit tests are found only when it is prepared.
fn tests_of<'a>(evaluations: &[&'a Evaluation]) -> &'a [TestResult] {
    evaluations.iter().map(|evaluation| &evaluation.tests[..]).max_by_key(|tests| tests.len()).unwrap_or_default()
}

/// A test that may be wrong.
pub(crate) struct Suspect {
    test: String,
    /// What most of the class gave, if that is the reason.
    answered: Option<String>,
    reason: String,
}

impl Suspect {
    /// What to note on the row of a student who failed it in that way.
    pub(crate) fn note_for(&self, evaluation: &Evaluation) -> Option<String> {
        let result = evaluation.tests.iter().find(|result| *result.name == self.test && has_failed(result))?;
        let is_alike = self.answered.as_deref().is_none_or(|answered| answer_of(result) == Some(answered));
        is_alike.then(|| format!("test {} may be wrong: {}", self.test, self.reason))
    }
}

/// The tests with odd files, and those that nearly all fail with one and the same answer.
pub(crate) fn suspects(problem: &Problem, evaluations: &[&Evaluation]) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for (fault, tests) in odd_files(problem) {
        suspects.extend(tests.into_iter().map(|test| Suspect {
            test,
            answered: None,
            reason: format!("it has {fault}"),
        }));
    }
    // What a program that is wrong everywhere answers says nothing about a test.
    let has_passes = |evaluation: &&&Evaluation| evaluation.tests.iter().any(|test| test.verdict.passed());
    let witnesses: Vec<&Evaluation> = evaluations.iter().filter(has_passes).copied().collect();
    let witnesses = if witnesses.is_empty() { evaluations } else { &witnesses };
    for (at, test) in tests_of(evaluations).iter().enumerate() {
        let results = witnesses.iter().filter_map(|evaluation| evaluation.tests.get(at));
        let ran: Vec<&TestResult> = results.filter(|result| result.verdict.passed() || has_failed(result)).collect();
        let passed = ran.iter().filter(|result| result.verdict.passed()).count();
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        ran.iter().filter_map(|result| answer_of(result)).for_each(|answer| *counts.entry(answer).or_default() += 1);
        let Some((answer, count)) = counts.into_iter().max_by_key(|&(_, count)| count) else { continue };
        if count >= MIN_PROGRAMS && count * 3 >= ran.len() * 2 && passed * 5 <= ran.len() {
            let reason = format!("{count} of {} programs give the same other answer, `{answer}`", ran.len());
            suspects.push(Suspect { test: test.name.to_string(), answered: Some(answer.into()), reason });
        }
    }
    suspects
}

fn answer_of(result: &TestResult) -> Option<&str> {
    result.detail.as_ref().map(|detail| detail.answered.as_str()).filter(|answered| !answered.is_empty())
}
