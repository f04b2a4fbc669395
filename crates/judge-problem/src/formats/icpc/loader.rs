//! What every part of reading a package needs: problem.yaml, and what follows from it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::yaml::Yaml;
use crate::files::file_name;
use crate::formats::package::Package;
use crate::{Error, RemarkKind, Validator};

pub(super) const FILE: &str = "problem.yaml";
const KEYS: &str = "problem_format_version type name uuid version author credits source source_url license rights_owner \
    embargo_until limits keywords languages allow_file_writing constants validation validator_flags grading scoring";

pub(super) struct Loader<'a> {
    pub(super) package: &'a mut Package,
    pub(super) meta: Yaml,
    pub(super) legacy: bool,
    /// The words of `type` and of `validation`.
    pub(super) traits: Vec<String>,
    /// By what stands between the braces.
    pub(super) constants: BTreeMap<String, String>,
    /// Holds the copies in which constants are filled in, and counts them.
    pub(super) filled: Option<(Arc<TempDir>, usize)>,
    pub(super) validators: Vec<Validator>,
    pub(super) answer_validators: Vec<Validator>,
    pub(super) has_checker: bool,
}

impl<'a> Loader<'a> {
    pub(super) fn open(package: &'a mut Package) -> Result<Self, Error> {
        let path = package.folder.join(FILE);
        let meta = Yaml::parse(&path, &package.text(&path)?.unwrap_or_default())?;
        let versions = ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09", "draft"];
        let legacy = meta.choice("problem_format_version", &versions.map(|name| (name, name.starts_with("legacy"))))?;
        meta.expect(package, KEYS);
        let mut traits = Vec::new();
        for (key, known) in [
            ("type", &["pass-fail", "scoring", "multi-pass", "interactive", "submit-answer"][..]),
            ("validation", &["default", "custom", "score", "interactive", "multi-pass"]),
        ] {
            let words: Vec<String> = meta.words(key)?.iter().map(|word| word.to_lowercase()).collect();
            if words.iter().any(|word| !known.contains(&word.as_str())) {
                return Err(meta.bad(key, &format!("made of: {}", known.join(", "))));
            }
            traits.extend(words);
        }
        let (table, mut constants) = (meta.table("constants")?, BTreeMap::new());
        for name in table.keys() {
            let variants = if table.is_table(name) { table.table(name)? } else { Yaml::default() };
            for variant in variants.keys() {
                constants.insert(format!("{name}.{variant}"), variants.text(variant)?.unwrap_or_default());
            }
            let value = if table.is_table(name) { variants.text("value")? } else { table.text(name)? };
            let value = value.ok_or_else(|| table.bad(name, "a value, or a map with `value`"))?;
            constants.extend([(name.into(), value.clone()), (format!("{name}.value"), value)]);
        }
        let legacy = legacy.unwrap_or(true);
        Ok(Self {
            package,
            meta,
            legacy,
            traits,
            constants,
            filled: None,
            validators: Vec::new(),
            answer_validators: Vec::new(),
            has_checker: false,
        })
    }

    pub(super) fn is(&self, word: &str) -> bool {
        self.traits.iter().any(|known| known == word)
    }

    /// What is directly in a folder of tests or programs. From 2023-07 on, a name outside the format's alphabet is
    /// treated as if the file were not there.
    pub(super) fn entries(&mut self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let is_allowed = |name: String| {
            !name.starts_with('-') && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-'))
        };
        let all = self.package.entries(folder)?.into_iter();
        let (kept, left_out): (Vec<_>, Vec<_>) = all.partition(|path| self.legacy || is_allowed(file_name(path)));
        if let [first, others @ ..] = &left_out[..] {
            let more = if others.is_empty() { String::new() } else { format!(" with {} more here", others.len()) };
            let rule = "a name has only a-z, A-Z, digits, `_`, `.` and `-`, and does not start with `-`";
            self.package.remark(RemarkKind::Overlooked, first, format!("it is left out{more}: in this format, {rule}"));
        }
        Ok(kept)
    }

    pub(super) fn minimises(&self) -> Result<bool, Error> {
        let table = self.meta.table(if self.meta.has("grading") { "grading" } else { "scoring" })?;
        Ok(table.choice("objective", &[("min", true), ("max", false)])?.unwrap_or(false))
    }
}
