use std::fs;
use std::path::PathBuf;

use judge_problem::{Problem, Workspace};
use tempfile::TempDir;

/// A temporary folder for one input's files.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub(crate) fn workspace(&self) -> Workspace {
        Workspace::find(self.0.path()).unwrap()
    }

    pub(crate) fn problem(&self, name: &str) -> Option<Problem> {
        self.workspace().problem(self.0.path().join(name)).ok()
    }
}

/// One input stands for several files, which are parted by a line of `~`.
pub(crate) fn parts(input: &[u8]) -> Vec<Vec<u8>> {
    let lines: Vec<&[u8]> = input.split_inclusive(|&byte| byte == b'\n').collect();
    lines.split(|line| *line == b"~\n").map(<[_]>::concat).collect()
}
