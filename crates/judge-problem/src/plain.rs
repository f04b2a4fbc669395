//! The simplest format: a folder of `NAME.in`, each with `NAME.ans`, `.out` or `.sol`.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use crate::program::files_under;
use crate::{Error, Group, Limits, Problem, Score, Scoring, Test};

const ANSWERS: [&str; 3] = ["ans", "out", "sol"];
const MOST_FILES: usize = 200_000;

pub(crate) fn holds_tests(folder: &Path) -> bool {
    let mut entries = walkdir::WalkDir::new(folder).max_depth(3).into_iter().flatten();
    entries.any(|entry| entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in")))
}

pub(crate) fn load(folder: &Path, name: String, limits: Limits) -> Result<Problem, Error> {
    let files = files_under(folder, MOST_FILES)?;
    let parts = || {
        files
            .iter()
            .filter_map(|file| file.name.rsplit_once('.').map(|(stem, end)| (stem, end.to_lowercase(), &file.path)))
    };
    let mut answers: HashMap<String, Vec<(&str, &PathBuf)>> = HashMap::new();
    for (stem, _, path) in parts().filter(|(_, end, _)| ANSWERS.contains(&end.as_str())) {
        answers.entry(stem.to_lowercase()).or_default().push((stem, path));
    }

    // Samples first, as in every other format.
    let mut groups: BTreeMap<bool, Vec<Test>> = BTreeMap::new();
    for (stem, _, input) in parts().filter(|(_, end, _)| end == "in") {
        let answer = answer_for(stem, input, answers.get(&stem.to_lowercase()).map_or(&[], Vec::as_slice))?;
        let hidden = !stem.split('/').rev().skip(1).any(|folder| folder.eq_ignore_ascii_case("sample"));
        groups.entry(hidden).or_default().push(Test {
            name: stem.into(),
            input: input.clone(),
            answer,
            ..Test::default()
        });
    }
    let count = Score::from(groups.values().map(Vec::len).sum::<usize>() as i64);
    let each = Score::from(100).checked_div(&count).ok_or_else(|| {
        Error::invalid(
            folder,
            "this is not a problem: it has no problem.toml, problem.yaml or problem.xml, and no tests named NAME.in",
        )
    })?;
    let groups = groups.into_iter().map(|(hidden, tests)| Group {
        name: if hidden { "tests" } else { "sample" }.into(),
        points: &each * &Score::from(tests.len() as i64),
        scoring: Scoring::Sum,
        public: !hidden,
        tests,
        ..Group::default()
    });
    Ok(Problem {
        title: name.clone(),
        name,
        folder: folder.into(),
        passes: 1,
        limits,
        groups: groups.collect(),
        ..Problem::default()
    })
}

/// `candidates` match the input's name but for letter case. Those that match it exactly come first.
fn answer_for(stem: &str, input: &Path, candidates: &[(&str, &PathBuf)]) -> Result<PathBuf, Error> {
    let exact = candidates.iter().any(|(name, _)| *name == stem);
    let mut paths = candidates.iter().filter(|(name, _)| !exact || *name == stem).map(|(_, path)| *path);
    let Some(first) = paths.next() else {
        return Err(Error::invalid(
            input,
            format_args!("this test has no answer; add {stem}.ans, {stem}.out or {stem}.sol"),
        ));
    };
    let read = |path: &Path| std::fs::read(path).map_err(Error::reading(path));
    for other in paths {
        if read(first)? != read(other)? {
            let why = format!(
                "this test has two answers that differ, {} and {}; remove one",
                first.display(),
                other.display()
            );
            return Err(Error::invalid(input, why));
        }
    }
    Ok(first.clone())
}
