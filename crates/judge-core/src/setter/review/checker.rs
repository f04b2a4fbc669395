//! Checkers and interactors that accept junk, or crash on it.

use super::{Case, Review, listed, or_why};
use crate::judging::Opinion;
use crate::setter::table::Table;
use crate::{Finding, JudgeError};

/// Makes an output from the right one; `None` where that gives it nothing to work on.
type Junk = fn(&[u8]) -> Option<Vec<u8>>;

/// What is no answer to any problem, unless the answer is empty.
const NONSENSE: &[(&str, Junk)] = &[
    ("an empty output", |answer| (!answer.trim_ascii().is_empty()).then(Vec::new)),
    ("random words", |_| Some(b"qzx lorem #@! ipsum\n".into())),
    ("bytes that are not text", |_| Some(b"\xff\xfe\x00\x01\x80\n".into())),
];

/// What is wrong for nearly any problem.
const SPOILED: &[(&str, Junk)] = &[
    ("the answer followed by junk", |answer| Some([answer, b"\nqzx\n"].concat()).filter(|_| !answer.is_empty())),
    ("the first half of the answer", |answer| {
        let words: Vec<&[u8]> = answer.trim_ascii().split_inclusive(u8::is_ascii_whitespace).collect();
        (words.len() > 1).then(|| words[..words.len() / 2].concat())
    }),
    ("`nan` for each number", |answer| with_numbers(answer, 0, "nan")),
    ("numbers of 40 digits", |answer| with_numbers(answer, 0, &"9".repeat(40))),
    // The first number is often a count or a total, and the checker would stop there.
    ("numbers that are far too large", |answer| with_numbers(answer, 1, "2000000011")),
    ("numbers that are far too small", |answer| with_numbers(answer, 1, "-2000000011")),
];

impl Review<'_> {
    pub(super) async fn junk_outputs(&self) -> Vec<Finding> {
        let Some(checker) = self.problem.interactor.as_ref().or(self.problem.checker.as_ref()) else {
            return Vec::new();
        };
        or_why(self.try_junk(&checker.program.path).await, &checker.program.path)
    }

    async fn try_junk(&self, file: &std::path::Path) -> Result<Vec<Finding>, JudgeError> {
        let (specimens, mut findings, mut accepted) = (self.specimens(), Vec::new(), Vec::new());
        'junk: for &(name, junk) in NONSENSE.iter().chain(SPOILED) {
            let (mut tried, mut passed) = (0, 0);
            for case in &specimens {
                let Some(output) = junk(&self.right_output(case)?) else { continue };
                let output = self.engine.store().put(&output)?;
                tried += 1;
                match self.engine.opinion(self.problem, (case.group, case.test), &output).await? {
                    Opinion::Accepted => passed += 1,
                    Opinion::Refused => {}
                    // One that hangs would cost its whole limit on each further try.
                    Opinion::Crashed(how) => {
                        let message = format!("on {}, {name} would get JE and not WA: {how}", case.test.name);
                        findings.push(self.fault("checker_crashes", file, message));
                        break 'junk;
                    }
                }
            }
            // On one test, junk may happen to be right.
            accepted.extend((passed > 0 && passed == tried).then_some(name));
        }
        if let Some(worst) = accepted.first() {
            let message = format!("it gives points for {}", listed(&accepted, 4));
            findings.push(if NONSENSE.iter().any(|(name, _)| name == worst) {
                self.fault("checker_accepts_junk", file, message)
            } else {
                Finding::warning("checker_accepts_junk", file, message)
            });
        }
        Ok(findings)
    }

    /// Where the answer file is not a program's output, a few numbers stand in for one.
    fn right_output(&self, case: &Case) -> Result<Vec<u8>, JudgeError> {
        Ok(match self.problem.has_printed_answers() {
            true => self.engine.store().read_start(&case.data.answer, 1 << 20)?,
            false => b"1\n1 1\n".into(),
        })
    }
}

/// Replaces every number but the first `kept`.
fn with_numbers(answer: &[u8], kept: usize, new: &str) -> Option<Vec<u8>> {
    let mut table = Table::new(answer);
    let is_number = |word: &&mut Vec<u8>| String::from_utf8_lossy(word).parse().is_ok_and(f64::is_finite);
    let numbers = table.lines.iter_mut().flatten().filter(is_number).skip(kept);
    let replaced = numbers.map(|word| *word = new.into()).count();
    (replaced > 0).then(|| table.bytes())
}
