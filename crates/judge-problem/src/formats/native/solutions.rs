//! The programs in `solutions/`, and what `[solutions]` expects of them.

use std::path::PathBuf;

use super::loader::Loader;
use super::programs;
use crate::error::advice;
use crate::files::{entries, file_name};
use crate::{Error, Expectation, Program, Solution, Verdict};

impl Loader<'_> {
    pub(super) fn solutions(&self) -> Result<Vec<Solution>, Error> {
        let mut paths = entries(&self.folder.join("solutions"))?;
        paths.retain(|path| path.extension().is_none_or(|extension| extension != "md"));
        paths.sort_by_key(|path| programs::stem(path) != "reference");
        let names: Vec<String> = paths.iter().map(|path| file_name(path)).collect();
        if let Some(name) = self.table.solutions.keys().find(|name| !names.contains(name.get_ref())) {
            let title = format!("there is no `{}` in solutions/", name.get_ref());
            return self.fail(name, &title, &advice(name.get_ref(), names.iter().map(String::as_str)));
        }
        let solution = |(path, name): (&PathBuf, &String)| {
            let program = Program::at(path)?;
            let Some((key, table)) = self.table.solutions.get_key_value(name.as_str()) else {
                return Ok(Solution::new(program, Expectation::default()));
            };
            let score = match &table.score[..] {
                [] => None,
                [exact] => Some((exact.clone(), exact.clone())),
                [lowest, highest] if lowest <= highest => Some((lowest.clone(), highest.clone())),
                _ => return self.fail(key, "bad score", "give one number, or [lowest, highest]"),
            };
            if table.verdict.iter().any(|verdict| matches!(verdict, Verdict::JudgeError | Verdict::Skipped)) {
                return self.fail(key, "JE and SKIP can't be expected", "they say nothing about a solution");
            }
            let unsaid = table.verdict.is_empty() && score.is_none();
            let expected = if unsaid {
                Expectation::default()
            } else {
                Expectation { verdicts: table.verdict.clone(), score, rules: Vec::new() }
            };
            Ok(Solution {
                time: table.time,
                memory: table.memory,
                exported: table.export.unwrap_or(true),
                ..Solution::new(program, expected)
            })
        };
        paths.iter().zip(&names).map(solution).collect()
    }
}
