//! The groups and tests of problem.toml.

use std::collections::{BTreeMap, HashSet};
use std::path::{Component, Path, PathBuf};

use toml::Spanned;

use super::loader::Loader;
use super::schema::{FILE, TestTable};
use crate::error::advice;
use crate::{Error, Group, Origin, Program, Score, Test, seed_for};

const MAX_TESTS: usize = 100_000;
const MAX_POINTS: i64 = 1_000_000_000;

/// Whether a name is safe as a file's name, on any system.
pub(super) fn is_plain(name: &str) -> bool {
    (1..=100).contains(&name.len()) && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
}

impl Loader<'_> {
    pub(super) fn groups(&self, generators: &BTreeMap<String, Program>, testdata: &Path) -> Result<Vec<Group>, Error> {
        if self.table.groups.is_empty() {
            return Err(Error::invalid(&self.folder.join(FILE), "it has no tests; add a [[groups]] table"));
        }
        let mut groups: Vec<Group> = Vec::new();
        // In lower case, since some file systems don't tell the difference.
        let mut taken = HashSet::new();
        for table in &self.table.groups {
            let name = self.name(&table.name)?;
            if groups.iter().any(|group| group.name.to_lowercase() == name.to_lowercase()) {
                return self.fail(&table.name, &format!("there are two groups called `{name}`"), "rename one");
            }
            if table.tests.is_empty() {
                return self.fail(&table.name, "this group has no tests", "add one to `tests`");
            }
            let earlier = || groups.iter().map(|group| group.name.as_str());
            if let Some(unknown) =
                table.requires.iter().find(|required| !earlier().any(|name| name == required.get_ref()))
            {
                let title = format!("no earlier group is called `{}`", unknown.get_ref());
                return self.fail(unknown, &title, &advice(unknown.get_ref(), earlier()));
            }
            let allowed = Score::zero()..=Score::from(MAX_POINTS);
            if let Some(points) = table.points.as_ref().filter(|points| !allowed.contains(points.get_ref())) {
                return self.fail(points, "`points` is out of range", &format!("it is between 0 and {MAX_POINTS}"));
            }

            let mut tests = Vec::new();
            for entry in &table.tests {
                for short in self.test_names(entry, MAX_TESTS - taken.len())? {
                    let full = format!("{name}/{short}");
                    if !taken.insert(full.to_lowercase()) {
                        return self.fail(&entry.name, &format!("there are two tests called `{full}`"), "rename one");
                    }
                    tests.push(Test {
                        input: testdata.join(format!("{full}.in")),
                        answer: testdata.join(format!("{full}.ans")),
                        name: full.into(),
                        origin: Some(self.origin(entry, &short, generators)?),
                        given_answer: entry.answer.as_ref().map(|file| self.own_file(file)).transpose()?,
                        slow: entry.slow,
                        ..Test::default()
                    });
                }
            }
            groups.push(Group {
                name: name.into(),
                points: table.points.clone().map(Spanned::into_inner).unwrap_or_default(),
                scoring: table.scoring,
                requires: table.requires.iter().map(|name| name.get_ref().clone()).collect(),
                public: table.public.unwrap_or(name == "sample"),
                validator_args: table.validator_args.clone(),
                tests,
            });
        }
        Ok(groups)
    }

    fn name<'n>(&self, name: &'n Spanned<String>) -> Result<&'n str, Error> {
        if is_plain(name.get_ref()) {
            Ok(name.get_ref())
        } else {
            self.fail(name, "bad name", "use letters, digits, `-` and `_`")
        }
    }

    fn test_names(&self, entry: &TestTable, room: usize) -> Result<Vec<String>, Error> {
        let name = self.name(&entry.name)?;
        match &entry.count {
            _ if entry.count.as_ref().map_or(1, |count| *count.get_ref()) > room => {
                self.fail(&entry.name, "too many tests", &format!("a problem has at most {MAX_TESTS}"))
            }
            None => Ok(vec![name.into()]),
            Some(count) if entry.run.is_none() => {
                self.fail(count, "`count` needs `run`", "copies of one file would be equal")
            }
            Some(count) if *count.get_ref() == 0 => self.fail(count, "`count` is 0", "it is at least 1"),
            Some(count) => Ok((1..=*count.get_ref()).map(|number| format!("{name}-{number}")).collect()),
        }
    }

    fn origin(&self, entry: &TestTable, short: &str, generators: &BTreeMap<String, Program>) -> Result<Origin, Error> {
        match (&entry.run, &entry.file, &entry.input) {
            (Some(run), None, None) => {
                let words = shlex::split(run.get_ref()).unwrap_or_default();
                let Some((name, args)) = words.split_first() else {
                    return self.fail(
                        run,
                        "bad command",
                        "give a generator and its arguments, with every quote closed",
                    );
                };
                if !generators.contains_key(name) {
                    let title = format!("there is no generator `{name}` in generators/");
                    return self.fail(run, &title, &advice(name, generators.keys().map(String::as_str)));
                }
                Ok(Origin::Generator { name: name.clone(), args: args.to_vec(), seed: seed_for(short, &words) })
            }
            (None, Some(file), None) => self.own_file(file).map(Origin::File),
            (None, None, Some(text)) => Ok(Origin::Text(text.clone())),
            _ => self.fail(&entry.name, "a test needs one source", "give exactly one of `run`, `file` and `input`"),
        }
    }

    fn own_file(&self, name: &Spanned<String>) -> Result<PathBuf, Error> {
        let path = self.folder.join(name.get_ref());
        if !Path::new(name.get_ref()).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            self.fail(name, "this path leaves the problem's folder", "move the file into it")
        } else if path.is_file() {
            Ok(path)
        } else {
            self.fail(name, &format!("there is no file {}", path.display()), "the path starts at the problem's folder")
        }
    }
}
