//! What a student may be told about a failure. Feedback pages and Gradescope take it from here and nowhere else.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use judge_core::{Diff, DiffSide, Evaluation, SanitizerReport, printable};
use judge_problem::{Kind, Problem};

use super::hints::hints;
use crate::marks::{FailedTest, shown_failure};
use crate::similarity::Text;

const SHOWN_BYTES: u64 = 1200;
const SHOWN_LINES: usize = 15;

/// Whether feedback may tell of hidden tests what it tells of public ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrecy {
    KeepHidden,
    ShowHidden,
}

impl Secrecy {
    pub(super) fn allows(self, failure: &FailedTest) -> bool {
        failure.group.public || self == Self::ShowHidden
    }
}

#[derive(Default)]
pub(super) struct Advice {
    pub(super) failure: Option<Failure>,
    /// The fault and its place, and that line of the source.
    pub(super) crash: Option<(String, Option<String>)>,
    pub(super) hints: Vec<&'static str>,
}

pub(super) struct Failure {
    pub(super) title: String,
    pub(super) message: String,
    pub(super) input: Option<String>,
    /// Each line starts with `-`, `+` or a space.
    pub(super) diff: Vec<String>,
    /// Excerpts, each with its label.
    pub(super) texts: Vec<(&'static str, String)>,
}

impl Advice {
    pub(super) fn new(
        problem: &Problem,
        source: &Text,
        evaluation: &Evaluation,
        crash: Option<&SanitizerReport>,
        secrecy: Secrecy,
    ) -> Self {
        let failed = shown_failure(evaluation);
        Self {
            hints: hints(source, evaluation, failed.as_ref(), secrecy),
            failure: failed
                .map(|failed| if secrecy.allows(&failed) { disclose(problem, &failed) } else { conceal(&failed) }),
            crash: crash.map(|crash| place(crash, source)),
        }
    }
}

/// Not even the test's name, which often says what is in it; nor an exit code or a time, which a program can choose.
fn conceal(failed: &FailedTest) -> Failure {
    let safe = failed.test.detail.as_ref().map_or("", |detail| &detail.student_message);
    let what = [failed.test.verdict.meaning(), safe]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(": ");
    Failure {
        title: format!("First failure: test {} of {}", failed.number, failed.group.name),
        message: format!("{}. This test is hidden, so its input and your output are not shown.", sentence(&what)),
        input: None,
        diff: Vec::new(),
        texts: Vec::new(),
    }
}

fn disclose(problem: &Problem, failed: &FailedTest) -> Failure {
    let (result, detail) = (failed.test, failed.test.detail.as_deref().cloned().unwrap_or_default());
    let test = problem.tests().find(|test| test.name == result.name);
    let diff = detail.diff.as_ref().map_or_else(Vec::new, diff_lines);
    let answer =
        test.filter(|_| diff.is_empty() && problem.has_printed_answers()).and_then(|test| excerpt(&test.answer));
    let output = if diff.is_empty() { detail.output } else { String::new() };
    let texts = [
        ("A right answer", answer.unwrap_or_default()),
        ("Your output", output),
        ("Your program's error messages", detail.stderr),
    ];
    let what = [result.verdict.meaning(), &result.message]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(": ");
    Failure {
        title: format!("First failure: {}", result.name),
        message: sentence(&what),
        // An interactor's input is not what the program reads.
        input: test.filter(|_| problem.kind != Kind::Interactive).and_then(|test| excerpt(&test.input)),
        diff,
        texts: texts.into_iter().filter(|(_, text)| !text.trim().is_empty()).collect(),
    }
}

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

fn excerpt(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(SHOWN_BYTES).read_to_end(&mut bytes).ok()?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > SHOWN_LINES || bytes.len() as u64 == SHOWN_BYTES {
        lines.truncate(SHOWN_LINES);
        lines.push("…");
    }
    Some(printable(lines.join("\n")))
}

fn place(crash: &SanitizerReport, source: &Text) -> (String, Option<String>) {
    let fault = sentence(crash.fault);
    let Some((file, number)) = crash.file.as_ref().zip(crash.line) else { return (format!("{fault}."), None) };
    let text = source.iter().find(|(name, _)| name == file).map(|(_, text)| text);
    let line = text.and_then(|text| text.lines().nth((number as usize).checked_sub(1)?));
    let line = line.map(|line| format!("{number} | {}", printable(line.trim().chars().take(200).collect::<String>())));
    (format!("{fault}, in {} on line {number}.", printable(file)), line)
}
