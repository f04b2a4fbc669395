//! An input on which a program fails, and the line that adds it to the tests.

use std::path::Path;

use judge_core::problem::TestData;
use judge_core::text::first_lines;
use judge_core::{JudgeError, TestResult, printable};
use judge_exec::Store;
use judge_problem::Verdict;
use serde::Serialize;
use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::commands::Command;

/// A longer input goes into a file of its own, and not into problem.toml.
const MAX_INLINE: usize = 200;
const SHOWN_LINES: usize = 20;

/// A program's failure on an input.
#[derive(Clone)]
pub(super) struct Miss {
    pub(super) data: TestData,
    pub(super) result: TestResult,
}

/// A valid input on which a program fails. Its text is safe to print.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    pub verdict: Verdict,
    pub message: String,
    /// The path of the input, once it is saved. The answer lies beside it.
    pub input: Option<String>,
    pub bytes: u64,
    /// The first lines of the input, of the answer, and of what the program printed.
    pub input_start: String,
    pub answer_start: String,
    pub output_start: String,
    /// The group whose validator arguments it meets.
    pub group: String,
    /// The line for that group's `tests` in problem.toml.
    pub test: String,
    /// Where that line expects the input, in the problem's folder; `None` if it needs no file.
    pub file: Option<String>,
    /// The line that makes the input as it was before shrinking, and that input's size.
    pub generated_test: String,
    pub generated_bytes: u64,
    #[serde(skip)]
    name: String,
    #[serde(skip)]
    files: [Vec<u8>; 2],
}

impl Counterexample {
    pub(super) fn new(
        store: &Store,
        command: &Command,
        seeded_as: &str,
        first: &Miss,
        smallest: Miss,
    ) -> Result<Self, JudgeError> {
        let Miss { data, result } = smallest;
        let input = store.read(&data.input)?;
        let answer = store.read(&data.answer)?;
        let name = format!("stress-{}", &data.input.digest().to_string()[..6]);
        let line = |name: &str, key: &str, value: &str| format!("{{ name = \"{name}\", {key} = {} }},", quoted(value));
        let generated_test = line(seeded_as, "run", &command.line());
        let (test, file) = match std::str::from_utf8(&input) {
            Ok(text) if input.len() <= MAX_INLINE && text.ends_with('\n') && printable(text) == text => {
                (line(&name, "input", text), None)
            }
            _ if data.input == first.data.input => (generated_test.clone(), None),
            _ => {
                let file = format!("manual/{name}.in");
                (line(&name, "file", &file), Some(file))
            }
        };
        let start = |bytes: &[u8]| first_lines(&bytes[..bytes.len().min(64 * 1024)], SHOWN_LINES);
        let detail = result.detail.unwrap_or_default();
        Ok(Self {
            verdict: result.verdict,
            message: format!("{}\n{}", result.message, detail.stderr).trim().into(),
            input: None,
            bytes: data.input.size(),
            input_start: start(&input),
            answer_start: start(&answer),
            output_start: detail.output,
            group: printable(&command.place.0.name),
            test,
            file,
            generated_test,
            generated_bytes: first.data.input.size(),
            name,
            files: [input, answer],
        })
    }

    /// Writes the input and its answer into `folder`, named by the input's hash so that no other is replaced.
    pub fn save(&mut self, folder: &Path) -> Result<(), JudgeError> {
        std::fs::create_dir_all(folder).map_err(JudgeError::writing(folder))?;
        let paths = ["in", "ans"].map(|end| folder.join(format!("{}.{end}", self.name)));
        for (path, bytes) in paths.iter().zip(&self.files) {
            std::fs::write(path, bytes).map_err(JudgeError::writing(path))?;
        }
        self.input = Some(printable(paths[0].to_string_lossy().as_bytes()));
        Ok(())
    }
}

/// A TOML string on one line.
fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_text_is_read_back_from_its_quoted_form() {
        let text = "1 \"2\"\t\\n\u{1b}[0m я\n";
        let table: toml::Table = format!("a = {}", super::quoted(text)).parse().unwrap();
        assert_eq!(table["a"].as_str(), Some(text));
    }
}
