//! The usual causes of a failure. A hint is a fixed sentence, so it quotes nothing.
//!
//! Hints rest on the student's view and the student's own source, so the choice of one tells nothing of a hidden test.

use std::sync::LazyLock;

use judge_core::{DiffSide, StudentView, TestView};
use judge_problem::Verdict;
use regex::Regex;

use crate::similarity::Text;

const PROMPT: &str = "Your program prints a prompt, such as \"Enter n:\". Everything that it prints is compared with \
    the answer, so print only what the statement asks for.";
const PAUSE: &str = "Your program pauses, with system(\"pause\"), getch() or the like. Nobody is there to \
    press a key, so remove that.";
const FILES: &str =
    "Your program opens a file. Unless the statement names one, read standard input and print to standard output.";

/// A sign in what the compiler said, and its hint.
const BUILD_SIGNS: &[(&str, &str)] = &[
    ("conio.h", PAUSE),
    ("windows.h", "windows.h exists only on Windows. Use the standard library alone."),
    ("stdafx.h", "stdafx.h belongs to a Visual Studio project. Remove that line."),
    ("pch.h", "pch.h belongs to a Visual Studio project. Remove that line."),
    ("scanf_s", "scanf_s exists only in Visual Studio. Use scanf."),
    ("undefined reference to `main'", "There is no main function. Was this the right file?"),
];

/// A sign in what a program wrote to stderr, and its hint.
const CRASH_SIGNS: &[(&[&str], &str)] = &[
    (
        &["EOFError", "NoSuchElementException"],
        "Your program read past the end of the input. Check the input format, and remove any wait for a key at the end.",
    ),
    (
        &["invalid literal for int", "NumberFormatException", "InputMismatch", "ParseIntError", "values to unpack"],
        "The input was read in another shape than it has. Several numbers may share one line.",
    ),
    (
        &["IndexError", "IndexOutOf", "index out of"],
        "An index is outside its array or list. Try the smallest and the largest sizes.",
    ),
    (
        &["RecursionError", "StackOverflow", "stack overflow", "call stack size"],
        "The recursion went too deep. Check that it always ends.",
    ),
    (&["ZeroDivisionError", "by zero"], "Your program divided by zero."),
    (
        &["ModuleNotFoundError", "Cannot find module"],
        "Only the standard library, and the files that you hand in, can be imported.",
    ),
    (&["FileNotFound"], FILES),
];

pub(super) fn hints(source: &Text, view: &StudentView) -> Vec<&'static str> {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        let prompt = r#"(?i)\binput\s*\(\s*f?["'][^"']|(?:cout\s*<<|(?:print|write|puts|log)\w*!?\s*\()\s*f?["'](?:[^"'\n]*\b(?:enter|input|please|type|въведете|въведи|введите)\b|\w{1,12} ?[:=?] ?["'][^\n]*\s*(?:std::)?(?:cin|scanf))"#;
        let pause = r#"(?i)\bsystem\s*\(\s*["']pause|\b_?getch\s*\(|\bReadKey\b|\binput\s*\(\s*["']press"#;
        let files = r#"\bfreopen\s*\(\s*"|\bifstream\b|\bf?open\s*\(\s*["'][^/]"#;
        [prompt, pause, files]
            .map(|pattern| Regex::new(&format!(r"(?m)^(?:[^/#\n]|/[^/\n])*?(?:{pattern})")).expect("a valid pattern"))
    });
    let [prompts, pauses, opens_files] =
        PATTERNS.each_ref().map(|pattern| source.iter().any(|(_, text)| pattern.is_match(text)));
    let mut hints = Vec::new();
    if view.verdict == Verdict::CompileError {
        hints
            .extend(BUILD_SIGNS.iter().filter(|(sign, _)| view.compiler_message.contains(sign)).map(|(_, hint)| *hint));
    }
    if pauses && !hints.contains(&PAUSE) {
        hints.push(PAUSE);
    }
    let Some(failure) = &view.failure else { return hints };
    let test = failure.test.as_ref();
    let passed_none = !view.groups.iter().flat_map(|group| &group.tests).any(|verdict| verdict.passed());
    match failure.verdict {
        // The sanitizers have named the cause.
        Verdict::RuntimeError if failure.message.starts_with("sanitizers found") => {}
        Verdict::WrongAnswer if !view.output_counts => {
            hints.extend(failure.message.contains(" gave None, ").then_some("Return the result. What a function prints does not count."));
        }
        Verdict::RuntimeError if !view.output_counts => hints.extend(test.and_then(|test| known_crash(&test.stderr))),
        Verdict::WrongAnswer if prompts => hints.push(PROMPT),
        Verdict::WrongAnswer | Verdict::RuntimeError if opens_files && passed_none => hints.push(FILES),
        Verdict::WrongAnswer => hints.extend(test.and_then(wrong_answer)),
        Verdict::RuntimeError => hints.extend(crash(test)),
        Verdict::TimeLimit if test.is_some_and(|test| test.idle) => hints.push(
            "Your program was waiting, not computing. Remove any sleep; in an interactive problem, flush the output after each line.",
        ),
        Verdict::TimeLimit if passed_none => hints.push("No test finished in time. Look for a loop that never ends."),
        Verdict::TimeLimit => hints.push(
            "Count the steps that your method takes on the largest input. It probably needs a faster idea, not faster code.",
        ),
        Verdict::MemoryLimit => hints.push("Add up the sizes of your arrays, and look for a list or a recursion that grows without end."),
        Verdict::OutputLimit => hints.push("Your program printed far too much. Look for debugging output, or a loop that never ends."),
        _ => {}
    }
    // The failure's own cause before a pause, which seldom changes a verdict.
    hints.reverse();
    hints
}

fn wrong_answer(test: &TestView) -> Option<&'static str> {
    let lines = &test.diff.as_ref()?.lines;
    let side =
        |skipped| lines.iter().filter(|line| line.side != skipped).map(|line| line.text.trim()).collect::<Vec<_>>();
    let (expected, actual) = (side(DiffSide::Actual), side(DiffSide::Expected));
    let (wanted, got) = (*expected.first()?, actual.first().copied().unwrap_or_default());
    let has_words = |text: &str| text.contains(char::is_alphabetic);
    Some(match () {
        () if got.is_empty() => "Your program printed less than the answer. Does every case reach a print?",
        () if wanted == got => return None,
        () if wanted.eq_ignore_ascii_case(got) => {
            "Only the letter case differs. Spell the answer exactly as the statement does."
        }
        () if wanted.trim_start_matches('0') == got => {
            "Leading zeros are missing. Print the answer as text, not as a number."
        }
        () if has_words(got) && actual.iter().any(|line| line.split([' ', ':']).any(|word| word == wanted)) => PROMPT,
        () if got.starts_with('-') && wanted.len() > 9 && wanted.parse::<u128>().is_ok() => {
            "A large answer came out negative, which is how an integer overflows. Use a 64-bit type."
        }
        () => return None,
    })
}

fn crash(test: Option<&TestView>) -> Option<&'static str> {
    let Some(test) = test else {
        return Some(
            "The usual causes are an index outside an array, a division by zero, and an exit code other than 0.",
        );
    };
    let exited = test.exit_code.is_some() && test.stderr.is_empty();
    known_crash(&test.stderr)
        .or(exited.then_some("Your program ended with an exit code other than 0. End main with return 0."))
}

fn known_crash(stderr: &str) -> Option<&'static str> {
    CRASH_SIGNS.iter().find(|(signs, _)| signs.iter().any(|sign| stderr.contains(sign))).map(|(_, hint)| *hint)
}
