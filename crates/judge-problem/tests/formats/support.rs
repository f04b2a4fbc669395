//! A problem's folder for a test to fill and load.

use std::fs;
use std::path::PathBuf;

use judge_problem::{Error, Problem, RemarkKind, Workspace};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub(crate) const CURRENT: &str = "problem_format_version: 2025-09\n";

/// The folder `p`, in a temporary one. Names start at `p`.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.path("")).unwrap();
        folder
    }

    /// An ICPC package. Each test is a path in `data/`.
    pub(crate) fn icpc(yaml: &str, tests: &[&str]) -> Self {
        let folder = Self::new();
        folder.write("problem.yaml", yaml);
        for test in tests {
            folder.write(&format!("data/{test}.in"), "1\n").write(&format!("data/{test}.ans"), "1\n");
        }
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("p").join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, content)).unwrap();
        self
    }

    pub(crate) fn open(&self, name: &str) -> Result<Problem, Error> {
        Workspace::default().problem(self.path(name))
    }

    #[track_caller]
    pub(crate) fn load(&self) -> Problem {
        self.open("").unwrap_or_else(|error| panic!("{error}"))
    }

    /// Asserts that loading fails with `text` in the message, and returns the error's line.
    #[track_caller]
    pub(crate) fn refuses(&self, text: &str) -> Option<usize> {
        let Err(error) = self.open("") else { panic!("it loads, and should say: {text}") };
        assert!(error.to_string().contains(text), "no `{text}` in: {error}");
        if let Error::Invalid { line, .. } = error { line } else { None }
    }

    /// Asserts that it loads with just one remark.
    #[track_caller]
    pub(crate) fn remarks(&self, kind: RemarkKind, file: &str, text: &str) {
        let remarks = self.load().remarks;
        let [only] = &remarks[..] else { panic!("{remarks:#?}") };
        assert!(only.kind == kind && only.file.ends_with(file) && only.message.contains(text), "{only:#?}");
    }
}

pub(crate) fn test_names(problem: &Problem) -> Vec<&str> {
    problem.tests().map(|test| &*test.name).collect()
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
