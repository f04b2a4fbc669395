//! A student's view of a failure, in words. Feedback pages and Gradescope's results share them.

use judge_core::{FailureView, SanitizerReport, StudentView, printable};

use super::hints::hints;
use super::look::{diff_lines, sentence};
use crate::similarity::Text;

const MAX_LINE_LETTERS: usize = 200;

#[derive(Default)]
pub(super) struct Advice {
    pub(super) failure: Option<Failure>,
    /// The fault and its place, and that line of the source.
    pub(super) crash: Option<(String, Option<String>)>,
    pub(super) hints: Vec<&'static str>,
}

#[derive(Default)]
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
    /// `source` is the student's own.
    pub(super) fn new(view: &StudentView, source: &Text) -> Self {
        Self {
            hints: hints(source, view),
            failure: view.failure.as_ref().map(explain),
            crash: view.crash.as_ref().map(|crash| place(crash, source)),
        }
    }
}

fn explain(failure: &FailureView) -> Failure {
    let mut message = sentence(failure.verdict.meaning());
    if !failure.message.is_empty() {
        message = format!("{message}: {}", failure.message);
    }
    let Some(test) = &failure.test else {
        return Failure {
            title: format!("First failure: test {} of {}", failure.number, failure.group),
            message: format!("{message}. This test is hidden, so its input and your output are not shown."),
            ..Failure::default()
        };
    };
    let diff = test.diff.as_ref().map_or_else(Vec::new, diff_lines);
    let mut texts = Vec::new();
    if diff.is_empty() {
        texts.push(("A right answer", test.answer.clone().unwrap_or_default()));
        texts.push(("Your output", test.output.clone()));
    }
    texts.push(("Your program's error messages", test.stderr.clone()));
    texts.retain(|(_, text)| !text.trim().is_empty());
    Failure { title: format!("First failure: {}", test.name), message, input: test.input.clone(), diff, texts }
}

fn place(crash: &SanitizerReport, source: &Text) -> (String, Option<String>) {
    let fault = sentence(crash.fault);
    let Some((file, number)) = crash.file.as_ref().zip(crash.line) else { return (format!("{fault}."), None) };
    let text = source.iter().find(|(name, _)| name == file).map(|(_, text)| text);
    let line = text.and_then(|text| text.lines().nth((number as usize).checked_sub(1)?));
    let line = line.map(|line| line.trim().chars().take(MAX_LINE_LETTERS).collect::<String>());
    let quoted = line.map(|line| format!("{number} | {}", printable(line)));
    let allocated = if crash.is_leak() { "allocated " } else { "" };
    (format!("{fault}, {allocated}in {} on line {number}.", printable(file)), quoted)
}
