//! A folder's files, paired by one naming.

use std::collections::{HashMap, HashSet};

use super::naming::{Naming, Role};

/// How many files a message lists of each sort.
const MAX_LISTED: usize = 5;

/// Files are named by their paths in the folder.
pub(super) struct Reading<'a> {
    pub(super) naming: &'a Naming,
    /// One for each input, in the order of the files.
    pub(super) tests: Vec<Found<'a>>,
    pub(super) lone_answers: Vec<&'a str>,
}

pub(super) struct Found<'a> {
    pub(super) name: String,
    pub(super) input: &'a str,
    pub(super) answers: Vec<&'a str>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(naming: &'a Naming, files: &[&'a str]) -> Self {
        let mut tests = Vec::new();
        let mut answers = Vec::new();
        for &file in files {
            match (naming.read)(file) {
                Some((Role::Input, name)) => tests.push(Found { name, input: file, answers: Vec::new() }),
                Some((Role::Answer, name)) => answers.push((name, file)),
                None => {}
            }
        }
        let mut by_name: HashMap<String, Vec<&(String, &str)>> = HashMap::new();
        for answer in &answers {
            by_name.entry(answer.0.to_lowercase()).or_default().push(answer);
        }
        for test in &mut tests {
            // Letter case counts only where it tells two answers apart.
            let alike = by_name.get(&test.name.to_lowercase()).map_or(&[][..], Vec::as_slice);
            let has_exact = alike.iter().any(|(name, _)| *name == test.name);
            let meant = alike.iter().filter(|(name, _)| !has_exact || *name == test.name);
            test.answers = meant.map(|(_, file)| *file).collect();
        }
        let used: HashSet<&str> = tests.iter().flat_map(|test| &test.answers).copied().collect();
        let lone_answers = answers.iter().map(|(_, file)| *file).filter(|file| !used.contains(file)).collect();
        Self { naming, tests, lone_answers }
    }

    /// The tests that have an answer.
    pub(super) fn pairs(&self) -> impl Iterator<Item = &Found<'a>> {
        self.tests.iter().filter(|test| !test.answers.is_empty())
    }

    pub(super) fn is_complete(&self) -> bool {
        !self.tests.is_empty() && self.pairs().count() == self.tests.len()
    }

    /// The first test that `other` finds among files for which this reading has no use.
    pub(super) fn misses<'b>(&self, other: &'b Self) -> Option<&'b Found<'a>> {
        let used: HashSet<&str> =
            self.tests.iter().flat_map(|test| test.answers.iter().copied().chain([test.input])).collect();
        other.pairs().find(|test| !used.contains(test.input) && !test.answers.iter().any(|file| used.contains(file)))
    }

    /// A few lines that show what was paired with what, and what was left over.
    pub(super) fn show(&self) -> String {
        let pairs = self.pairs().map(|test| format!("{} → {}", test.input, test.answers.join(", ")));
        let lone_inputs = self.tests.iter().filter(|test| test.answers.is_empty());
        let sorts: [Vec<String>; 3] = [
            pairs.collect(),
            lone_inputs.map(|test| format!("{} → no answer", test.input)).collect(),
            self.lone_answers.iter().map(|file| format!("no input → {file}")).collect(),
        ];
        let mut text = format!("\nRead as {}:", self.naming.example);
        for lines in sorts {
            text.extend(lines.iter().take(MAX_LISTED).map(|line| format!("\n  {line}")));
            if lines.len() > MAX_LISTED {
                text += &format!("\n  and {} more", lines.len() - MAX_LISTED);
            }
        }
        text
    }
}
