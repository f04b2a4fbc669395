//! The tests that problem.toml describes one by one.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Spanned;

use super::loader::Loader;
use super::schema::TestTable;
use crate::error::advice;
use crate::{Error, Origin, Program, Setup, Test, seed_for};

pub(super) const MAX_TESTS: usize = 100_000;

/// Whether a name is safe as a file's name, on any system.
pub(super) fn is_plain(name: &str) -> bool {
    (1..=100).contains(&name.len()) && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
}

impl Loader<'_> {
    /// The tests that one table stands for. There is `room` for so many more.
    pub(super) fn listed_tests(
        &self,
        group: &str,
        entry: &TestTable,
        room: usize,
        generators: &BTreeMap<String, Program>,
        testdata: &Path,
    ) -> Result<Vec<Test>, Error> {
        if let (Some(_), Some(output)) = (&entry.answer, &entry.output) {
            return self.fail(output, "a test has one answer", "give `output` or `answer`, not both");
        }
        let mut setup = Setup {
            args: entry.args.0.clone(),
            files: self.own_files(entry.files.as_ref(), false)?,
            files_are_writable: true,
            expect_files: self.own_files(entry.expect_files.as_ref(), false)?,
            exit_code: entry.exit_code.map(i32::from),
            ..Setup::default()
        };
        let has_answer = entry.answer.is_some() || entry.output.is_some() || self.has_solution;
        setup.ignores_output = !has_answer && setup.expects_more();
        let test = |short: String| {
            let name = format!("{group}/{short}");
            Ok(Test {
                input: testdata.join(format!("{name}.in")),
                answer: testdata.join(format!("{name}.ans")),
                name: name.into(),
                origin: Some(self.origin(entry, &short, generators)?),
                given_answer: entry.answer.as_ref().map(|file| self.own_file(file, file.get_ref())).transpose()?,
                given_output: entry.output.clone().map(Spanned::into_inner),
                slow: entry.slow,
                setup: setup.clone(),
                ..Test::default()
            })
        };
        self.test_names(entry, room)?.into_iter().map(test).collect()
    }

    pub(super) fn name<'n>(&self, name: &'n Spanned<String>) -> Result<&'n str, Error> {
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
            (None, Some(file), None) => self.own_file(file, file.get_ref()).map(Origin::File),
            (None, None, Some(text)) => Ok(Origin::Text(text.clone())),
            (None, None, None) if !entry.args.0.is_empty() || entry.files.is_some() => Ok(Origin::Text(String::new())),
            _ => self.fail(&entry.name, "a test needs one source", "give exactly one of `run`, `file` and `input`"),
        }
    }
}
