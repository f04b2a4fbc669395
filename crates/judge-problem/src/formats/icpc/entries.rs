//! The files in one folder of `data/`: which belong to a test, and which to nothing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::loader::Loader;
use super::yaml::Yaml;
use crate::RemarkKind;
use crate::files::file_name;

/// By each one's path with its extension in lower case.
pub(super) struct Entries(BTreeMap<PathBuf, PathBuf>);

impl Entries {
    /// Of two that differ only in that, the one in lower case is kept.
    pub(super) fn new(mut paths: Vec<PathBuf>) -> Self {
        paths.sort();
        let key = |path: &Path| match path.extension() {
            Some(end) if ["in", "ans", "yaml", "files"].iter().any(|known| end.eq_ignore_ascii_case(known)) => {
                path.with_extension(end.to_ascii_lowercase())
            }
            _ => path.to_owned(),
        };
        Self(paths.into_iter().map(|path| (key(&path), path)).collect())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.values()
    }

    /// The file that has the same name and this extension, or where it should be.
    pub(super) fn beside(&self, path: &Path, end: &str) -> PathBuf {
        let usual = path.with_extension(end);
        self.0.get(&usual).cloned().unwrap_or(usual)
    }

    fn has_input(&self, path: &Path) -> bool {
        self.0.contains_key(&path.with_extension("in"))
    }
}

pub(super) fn ends(path: &Path, end: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(end))
}

impl Loader<'_> {
    /// Remarks on answers and settings that nothing will read. `own` is the folder's file of settings.
    pub(super) fn note_strays(&mut self, own: Option<&Yaml>, entries: &Entries) {
        let answers: Vec<_> = entries.all().filter(|path| ends(path, "ans") && !entries.has_input(path)).collect();
        if let [first, others @ ..] = &answers[..] {
            let more = if others.is_empty() { String::new() } else { format!(", nor do {} more here", others.len()) };
            let why = format!("it makes no test without {}{more}", file_name(&first.with_extension("in")));
            self.package.remark(RemarkKind::Overlooked, first, why);
        }
        let is_read = |path: &Path| {
            own.is_some_and(|own| own.path == path) || (!self.legacy && ends(path, "yaml") && entries.has_input(path))
        };
        let why = if self.legacy {
            "it is not read; a folder's settings go in one testdata.yaml, and a test has none of its own"
        } else {
            "it is not read; a folder's settings go in one test_group.yaml, and those of NAME.in in NAME.yaml"
        };
        let settings = entries.all().filter(|path| ends(path, "yaml") || ends(path, "yml"));
        for path in settings.filter(|path| !is_read(path)).take(3).collect::<Vec<_>>() {
            self.package.remark(RemarkKind::Overlooked, path, why);
        }
    }
}
