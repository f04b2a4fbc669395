//! The files of unit tests in a folder, and those that they need.

use std::path::Path;

use super::naming::split_extension;
use crate::{Group, ProgramFile, Score, Scoring};

/// Words in the name of a source that serves the tests.
const SUPPORT_WORDS: [&str; 3] = ["test", "helper", "fixture"];
/// Neither tests nor their data.
const OTHER_EXTENSIONS: [&str; 6] = ["class", "docx", "md", "pdf", "pyc", "zip"];

impl ProgramFile {
    /// Whether pytest, unittest or JUnit would look for cases in it. Internal: it has no stable interface.
    pub fn is_unit_test(&self) -> bool {
        is_unit_test(&self.name)
    }
}

pub(in crate::formats) fn is_unit_test(path: &str) -> bool {
    match split_extension(path.rsplit('/').next().unwrap_or(path)) {
        (stem, "py") => stem.starts_with("test_") || stem.ends_with("_test") || ["test", "tests"].contains(&stem),
        (stem, "java") => stem.starts_with("Test") || stem.ends_with("Test") || stem.ends_with("Tests"),
        _ => false,
    }
}

/// The tests, their helpers and their data. Any other source may be the model solution, which must never stand in
/// for a student's.
pub(in crate::formats) fn test_code(folder: &Path, files: &[String]) -> Vec<ProgramFile> {
    let is_given = |path: &&String| {
        let (stem, extension) = split_extension(path);
        let name = stem.rsplit('/').next().unwrap_or(stem).to_lowercase();
        let is_among_tests = stem.split('/').rev().skip(1).any(|folder| matches!(folder, "test" | "tests"));
        match extension {
            "py" | "java" => is_among_tests || SUPPORT_WORDS.iter().any(|word| name.contains(word)),
            _ => !OTHER_EXTENSIONS.contains(&extension) && *path != "problem.toml",
        }
    };
    files.iter().filter(is_given).map(|name| ProgramFile { name: name.clone(), path: folder.join(name) }).collect()
}

/// The group of a problem that names none. It gets its cases later.
pub(in crate::formats) fn one_group() -> Group {
    Group { name: "tests".into(), points: Score::from(100), scoring: Scoring::Sum, ..Group::default() }
}
