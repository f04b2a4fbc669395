use std::collections::HashSet;

use super::file::File;
use crate::names::{ProblemNames, base_name};
use crate::plain::is_letter;

/// What a problem says about the files that answer it.
pub struct Task {
    pub(super) names: ProblemNames,
    /// The ids of the languages in which the program starts in the problem's own code, so that the answer is a source
    /// without a `main`.
    pub driven: Vec<String>,
    /// The ids of the languages that it does not take.
    pub refused: Vec<String>,
    /// Whether a Makefile decides what is built, so that a program in C or C++ needs all of its project's files.
    pub uses_make: bool,
    /// The names of the problem's own files.
    pub(super) given_files: HashSet<String>,
    /// The words in them, among which are the names of the files that they expect.
    pub(super) given_words: HashSet<String>,
}

impl Task {
    /// A problem that goes by these names.
    pub fn named(names: &[&str]) -> Self {
        let names = ProblemNames::new(names.iter().map(|&name| (name, 0)));
        Self {
            names,
            driven: Vec::new(),
            refused: Vec::new(),
            uses_make: false,
            given_files: HashSet::new(),
            given_words: HashSet::new(),
        }
    }

    pub(super) fn drives(&self, file: &File) -> bool {
        file.syntax.is_some_and(|syntax| self.driven.contains(&syntax.id))
    }

    pub(super) fn refuses(&self, file: &File) -> bool {
        file.syntax.is_some_and(|syntax| self.refused.contains(&syntax.id))
    }

    /// Adds a file that the problem builds together with each answer.
    pub fn give(&mut self, path: &str, text: &str) {
        self.given_files.insert(base_name(path).to_owned());
        self.given_words.extend(text.split(|c| !is_letter(c)).filter(|word| !word.is_empty()).map(str::to_owned));
    }
}
