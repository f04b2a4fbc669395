//! DOMjudge's way of saying what a submission should get: `@EXPECTED_RESULTS@: CORRECT, TIMELIMIT` in its source.

use super::loader::Loader;
use crate::{Program, RemarkKind, Verdict};

/// The second is the earlier name of the first.
const TAGS: [&str; 2] = ["@EXPECTED_RESULTS@:", "@EXPECTED_SCORE@:"];

impl Loader<'_> {
    /// The verdicts that a tag in the program allows; `None` if it has no tag that we can read.
    pub(super) fn tagged_verdicts(&mut self, program: &Program) -> Option<Vec<Verdict>> {
        for file in &program.files {
            // A file that is too large to read as text is data, and has no tag.
            let Ok(Some(text)) = self.package.text(&file.path) else { continue };
            let text = text.to_ascii_uppercase();
            let Some((tag, rest)) = TAGS.iter().find_map(|tag| Some((tag, text.split_once(tag)?.1))) else { continue };
            // The line may end with the close of a comment.
            let line = rest.lines().next().unwrap_or_default().trim_end_matches(|c: char| !c.is_alphanumeric());
            let listed: Option<Vec<&[Verdict]>> = line.split(',').map(|word| verdicts(word.trim())).collect();
            if let Some(listed) = listed {
                let mut all = listed.concat();
                all.sort();
                all.dedup();
                return Some(all);
            }
            let shown: String = line.trim().chars().take(60).collect();
            let why = format!("`{tag} {shown}` is not a list of verdicts, so it has no effect");
            self.package.remark(RemarkKind::Ignored, &program.path, why);
        }
        None
    }
}

/// Ours for one of DOMjudge's, or for the name of a folder in `submissions/`.
fn verdicts(word: &str) -> Option<&'static [Verdict]> {
    Some(match word.replace('_', "-").as_str() {
        "CORRECT" | "ACCEPTED" => &[Verdict::Accepted],
        "WRONG-ANSWER" | "NO-OUTPUT" | "PRESENTATION-ERROR" => &[Verdict::WrongAnswer],
        "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => &[Verdict::TimeLimit],
        // DOMjudge reports a program that runs out of memory as a crash.
        "RUN-ERROR" | "RUN-TIME-ERROR" => &[Verdict::RuntimeError, Verdict::MemoryLimit],
        "MEMORY-LIMIT" => &[Verdict::MemoryLimit],
        "OUTPUT-LIMIT" => &[Verdict::OutputLimit],
        "COMPILER-ERROR" => &[Verdict::CompileError],
        _ => return None,
    })
}
