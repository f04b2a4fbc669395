//! The groups of problem.toml. Their tests are listed there, lie in the folder, or are the cases of unit tests.

use std::collections::HashSet;
use std::path::Path;

use toml::Spanned;

use super::listed::MAX_TESTS;
use super::loader::Loader;
use super::schema::{GroupTable, TestTable};
use super::shapes::{TestEntries, TestEntry};
use crate::error::advice;
use crate::formats::folder::{self, unit};
use crate::model::cases::{Glob, choose, remark_on_unused};
use crate::{CaseGroups, Error, Group, Origin, Problem, Score};

const MAX_POINTS: i64 = 1_000_000_000;
/// Folders of programs, in which no test is sought.
const PROGRAM_FOLDERS: [&str; 6] = ["checker", "drivers", "generators", "interactor", "solutions", "validator"];

impl Loader<'_> {
    /// Sets the problem's groups. `testdata` is where `judge generate` puts the tests that are listed.
    pub(super) fn add_groups(&self, problem: &mut Problem, testdata: &Path) -> Result<(), Error> {
        let tables = &self.table.groups;
        for table in tables {
            let group = self.group(table, &problem.groups)?;
            problem.groups.push(group);
        }
        if problem.has_unit_tests() {
            return self.await_cases(problem);
        }
        self.add_listed_tests(problem, testdata)?;
        let takes_from_folder = |table: &GroupTable| table.tests.is_none() || !self.globs(table).is_empty();
        if !tables.is_empty() && !tables.iter().any(takes_from_folder) {
            return Ok(());
        }

        let files = self.other_files(problem)?;
        folder::refuse_unused_checker(self.folder, &files, "put it beside problem.toml, named in lower case")?;
        let found = folder::tests(self.folder, &files, self.has_solution, &mut problem.remarks)?;
        for (table, group) in tables.iter().zip(&mut problem.groups).filter(|(table, _)| takes_from_folder(table)) {
            group.tests.extend(choose(&group.name, &self.globs(table), &found, self.folder)?);
            let mut names = HashSet::new();
            if let Some(twin) = group.tests.iter().find(|test| !names.insert(&test.name)) {
                return self.fail(&table.name, &format!("there are two tests called `{}`", twin.name), "rename one");
            }
        }
        // Groups under sanitizers come on top of the ordinary tests, which get the rest of 100 points.
        if problem.groups.iter().all(|group| group.sanitize) {
            let rest = (&Score::from(100) - &problem.max_score()).max(Score::zero());
            let mut usual = folder::groups(found.clone(), &rest);
            usual.retain(|group| problem.groups.iter().all(|other| other.name != group.name));
            problem.groups.splice(0..0, usual);
        }
        problem.remarks.extend(remark_on_unused(&found, &problem.groups, self.folder));
        Ok(())
    }

    /// With no tests yet.
    fn group(&self, table: &GroupTable, earlier: &[Group]) -> Result<Group, Error> {
        let name = self.name(&table.name)?;
        let earlier = || earlier.iter().map(|group| group.name.as_str());
        // In lower case, since some file systems don't tell the difference.
        if earlier().any(|other| other.to_lowercase() == name.to_lowercase()) {
            return self.fail(&table.name, &format!("there are two groups called `{name}`"), "rename one");
        }
        if matches!(table.tests.as_ref().map(Spanned::get_ref), Some(TestEntries::List(list)) if list.is_empty()) {
            return self.fail(&table.name, "this group has no tests", "add one to `tests`");
        }
        if let Some(unknown) = table.requires.iter().find(|required| !earlier().any(|name| name == required.get_ref()))
        {
            let title = format!("no earlier group is called `{}`", unknown.get_ref());
            return self.fail(unknown, &title, &advice(unknown.get_ref(), earlier()));
        }
        Ok(Group {
            name: name.into(),
            points: self.points(table.points.as_ref())?.unwrap_or_default(),
            scoring: table.scoring,
            requires: table.requires.iter().map(|name| name.get_ref().clone()).collect(),
            public: table.public.unwrap_or(name == "sample"),
            validator_args: table.validator_args.clone(),
            sanitize: table.sanitize,
            tests: Vec::new(),
        })
    }

    pub(super) fn points(&self, points: Option<&Spanned<Score>>) -> Result<Option<Score>, Error> {
        match points {
            Some(points) if !(Score::zero()..=Score::from(MAX_POINTS)).contains(points.get_ref()) => {
                self.fail(points, "`points` is out of range", &format!("it is between 0 and {MAX_POINTS}"))
            }
            _ => Ok(points.cloned().map(Spanned::into_inner)),
        }
    }

    fn add_listed_tests(&self, problem: &mut Problem, testdata: &Path) -> Result<(), Error> {
        let has_calls = problem.has_calls();
        let mut taken = HashSet::new();
        for (table, group) in self.table.groups.iter().zip(&mut problem.groups) {
            for entry in listed(table) {
                let room = MAX_TESTS - taken.len();
                for test in self.listed_tests(&group.name, entry, room, &problem.generators, testdata)? {
                    if !taken.insert(test.name.to_lowercase()) {
                        return self.fail(
                            &entry.name,
                            &format!("there are two tests called `{}`", test.name),
                            "rename one",
                        );
                    }
                    if has_calls && matches!(test.origin, Some(Origin::Generator { .. })) {
                        return self.fail(
                            &entry.name,
                            "a call can't be generated",
                            "give its code as `input` or `file`",
                        );
                    }
                    group.tests.push(test);
                }
            }
        }
        problem.testdata = (!taken.is_empty()).then(|| testdata.into());
        Ok(())
    }

    fn await_cases(&self, problem: &mut Problem) -> Result<(), Error> {
        let tables = &self.table.groups;
        if let Some(entry) = tables.iter().flat_map(listed).next() {
            return self.fail(
                &entry.name,
                "unit tests are named by glob",
                "write `tests = [\"test_add*\"]` or the like",
            );
        }
        let files = self.other_files(problem)?;
        if let Some(kind) = &self.table.kind
            && !files.iter().any(|file| unit::is_unit_test(file))
        {
            return self.fail(kind, "there are no unit tests", "put a test_*.py or a *Test.java into this folder");
        }
        problem.test_code = unit::test_code(self.folder, &files);
        problem.case_groups = Some(CaseGroups { globs: tables.iter().map(|table| self.globs(table)).collect() });
        if tables.is_empty() {
            problem.groups.push(unit::one_group());
        }
        Ok(())
    }

    fn globs(&self, table: &GroupTable) -> Vec<Glob> {
        let glob = |text: &str, span| Glob { text: text.into(), file: self.file.clone(), span };
        let Some(entries) = &table.tests else { return Vec::new() };
        match entries.get_ref() {
            TestEntries::Glob(text) => vec![glob(text, entries.span())],
            TestEntries::List(list) => {
                let globs = list.iter().filter_map(|entry| match entry.get_ref() {
                    TestEntry::Glob(text) => Some(glob(text, entry.span())),
                    TestEntry::Table(_) => None,
                });
                globs.collect()
            }
        }
    }

    /// The files of the folder that nothing has a use for yet.
    fn other_files(&self, problem: &Problem) -> Result<Vec<String>, Error> {
        let checkers = problem.checker.iter().chain(&problem.interactor).map(|checker| &checker.program);
        let programs = checkers.chain(problem.includes.values());
        let given = problem.tests().flat_map(|test| test.setup.files.iter().chain(&test.setup.expect_files));
        let used: HashSet<&Path> =
            programs.flat_map(|program| &program.files).chain(given).map(|file| file.path.as_path()).collect();
        let mut files = folder::list(self.folder)?;
        files.retain(|file| {
            let path = self.folder.join(file);
            let is_generated = problem.testdata.as_ref().is_some_and(|testdata| path.starts_with(testdata));
            let is_program = file.split_once('/').is_some_and(|(top, _)| PROGRAM_FOLDERS.contains(&top));
            !is_generated && !is_program && !used.contains(path.as_path())
        });
        Ok(files)
    }
}

fn listed(table: &GroupTable) -> impl Iterator<Item = &TestTable> {
    let list = match table.tests.as_ref().map(Spanned::get_ref) {
        Some(TestEntries::List(list)) => &list[..],
        _ => &[],
    };
    list.iter().filter_map(|entry| match entry.get_ref() {
        TestEntry::Table(table) => Some(table),
        TestEntry::Glob(_) => None,
    })
}
