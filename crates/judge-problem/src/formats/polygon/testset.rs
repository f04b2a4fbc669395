//! A testset: its tests, how they are made, and their groups and points.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::loader::Loader;
use super::xml::Element;
use crate::{Error, Group, Origin, RemarkKind, Score, Scoring, Test, ValidationCase, Validator};

const MAX_GROUPS: usize = 1000;

impl Loader<'_> {
    /// The file of test `number`, by a pattern such as `tests/%02d`.
    fn numbered(&self, testset: Element, pattern: &str, number: usize) -> Result<PathBuf, Error> {
        let pattern = testset.need(pattern)?;
        let name = pattern.text().split_once('%').and_then(|(before, rest)| {
            let (width, after) = rest.split_once('d')?;
            let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
            Some(format!("{before}{number:0width$}{after}"))
        });
        self.package.named(&name.ok_or_else(|| pattern.error("it should look like tests/%02d"))?)
    }

    fn test(&self, testset: Element, element: Element, number: usize, validators: &[Validator]) -> Result<Test, Error> {
        let mut test = Test { input: self.numbered(testset, "input-path-pattern", number)?, ..Test::default() };
        let options = [
            ("--testset", testset.attribute("name").or(element.attribute("testset"))),
            ("--group", element.attribute("group")),
        ];
        let args: Vec<String> =
            options.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?.into()])).flatten().collect();
        test.setup.validator_args =
            validators.iter().map(|validator| (validator.program.name(), args.clone())).collect();
        if self.tells_checker {
            test.setup.extra_checker_args = args;
        }
        Ok(test)
    }

    /// The tests of the checker, or of the last of `validators`.
    pub(super) fn validation_cases(
        &self,
        program: Element,
        validators: &[Validator],
        of_output: bool,
    ) -> Result<Vec<ValidationCase>, Error> {
        let Some(testset) = program.find("testset") else { return Ok(Vec::new()) };
        let mut cases = Vec::new();
        for (number, element) in (1..).zip(testset.all("tests/test")) {
            let valid = match element.attribute("verdict") {
                Some("valid" | "ok") => true,
                Some("invalid" | "wrong-answer" | "presentation-error") => false,
                _ => continue,
            };
            let mut test = self.test(testset, element, number, validators)?;
            test.name = format!("case-{number}").into();
            let output = of_output.then(|| self.numbered(testset, "output-path-pattern", number)).transpose()?;
            if of_output {
                test.answer = self.numbered(testset, "answer-path-pattern", number)?;
            }
            cases.push(ValidationCase { test, output, valid });
        }
        Ok(cases)
    }

    fn origin(&mut self, element: Element) -> Result<Option<Origin>, Error> {
        let Some(command) = element.attribute("cmd") else { return Ok(None) };
        let words = shlex::split(&command.replace('\\', "\\\\").replace('#', "\\#")).unwrap_or_default();
        let (name, args) = words.split_first().ok_or_else(|| element.error("its `cmd` can't be read"))?;
        if !self.generators.contains_key(name) {
            let is_named = |executable: &Element| {
                let path = executable.find("source").and_then(|source| source.attribute("path"));
                path.and_then(|path| Path::new(path).file_stem()).is_some_and(|stem| stem == name.as_str())
            };
            let found = self.root.all("files/executables/executable").into_iter().find(is_named);
            let generator =
                self.tool(found.ok_or_else(|| element.error(format_args!("there is no generator `{name}`")))?)?;
            self.generators.insert(name.clone(), generator);
        }
        let (name, args) = (name.clone(), args.to_vec());
        Ok(Some(match element.attribute("from-file") {
            Some(file) => Origin::GeneratorFile { name, args, file: file.into() },
            None => Origin::Generator { name, args, seed: 0 },
        }))
    }

    pub(super) fn groups(&mut self, testset: Element, validators: &[Validator]) -> Result<Vec<Group>, Error> {
        let (elements, declared) = (testset.all("tests/test"), testset.all("groups/group"));
        let count = testset.find("test-count").map(Element::text);
        if let Some(count) = count.filter(|count| count.parse() != Ok(elements.len())) {
            let why =
                format!("<test-count> is {count}, and only the {} tests that are listed are judged", elements.len());
            self.package.remark(RemarkKind::Overlooked, testset.file, why);
        }
        let mut has_points = false;
        for element in elements.iter().chain(&declared) {
            match element.parsed::<Score>("points")? {
                Some(points) if points < Score::zero() => return Err(element.error("its points are below 0")),
                points => has_points |= points.is_some_and(|points| !points.is_zero()),
            }
        }
        let mut groups: Vec<Group> = Vec::new();
        for (number, &element) in (1..).zip(&elements) {
            let is_sample = element.attribute("sample") == Some("true");
            let name = match element.attribute("group") {
                Some(group) if has_points => group,
                _ if is_sample => "sample",
                _ => "tests",
            };
            let mut test = self.test(testset, element, number, validators)?;
            test.name = format!("{name}/{number:02}").into();
            test.answer = self.numbered(testset, "answer-path-pattern", number)?;
            test.points = if has_points { element.parsed("points")? } else { None };
            test.origin = if test.input.is_file() { None } else { self.origin(element)? };
            let at = groups.iter().position(|group| group.name == name).unwrap_or_else(|| {
                groups.push(Group { name: name.into(), public: true, ..Group::default() });
                groups.len() - 1
            });
            if groups.len() > MAX_GROUPS {
                return Err(testset.error(format_args!("it has more than {MAX_GROUPS} groups")));
            }
            groups[at].public &= is_sample;
            groups[at].tests.push(test);
        }
        if has_points {
            for group in &mut groups {
                score(group, declared.iter().copied().find(|element| element.attribute("name") == Some(&group.name)))?;
            }
            self.drop_empty(&mut groups, &declared, testset)?;
            return in_order(groups, testset);
        }
        groups.sort_by_key(|group| !group.public);
        let (last, earlier) = groups.split_last_mut().ok_or_else(|| testset.error("it has no tests"))?;
        last.points = 100.into();
        last.requires = earlier.iter().map(|group| group.name.clone()).collect();
        Ok(groups)
    }

    /// A group that has no tests earns nothing, and holds no other back.
    fn drop_empty(&mut self, groups: &mut [Group], declared: &[Element], testset: Element) -> Result<(), Error> {
        let filled: HashSet<String> = groups.iter().map(|group| group.name.clone()).collect();
        let names = declared.iter().filter_map(|element| element.attribute("name"));
        let empty: BTreeSet<&str> = names.filter(|name| !filled.contains(*name)).collect();
        for name in &empty {
            self.package.remark(RemarkKind::Ignored, testset.file, format!("the group `{name}` has no tests"));
        }
        for group in groups {
            group.requires.retain(|name| !empty.contains(name.as_str()));
            if let Some(name) = group.requires.iter().find(|name| !filled.contains(*name)) {
                return Err(
                    testset.error(format_args!("group `{}` depends on `{name}`, which is no group", group.name))
                );
            }
        }
        Ok(())
    }
}

fn score(group: &mut Group, declared: Option<Element>) -> Result<(), Error> {
    let stated = declared.map(|element| element.parsed::<Score>("points")).transpose()?.flatten();
    let summed: Score = group.tests.iter().filter_map(|test| test.points.as_ref()).sum();
    let whole = declared.is_some_and(|element| element.attribute("points-policy") == Some("complete-group"));
    if whole && summed.is_zero() || !whole && group.tests.iter().all(|test| test.points.is_none()) {
        group.points = stated.unwrap_or_default();
    } else {
        group.points = if whole { stated.unwrap_or(summed) } else { summed };
    }
    group.scoring = if whole { Scoring::Min } else { Scoring::Sum };
    let has_own = group.tests.iter().any(|test| test.points.is_some());
    for test in &mut group.tests {
        // In a complete group, a checker's points are out of the test's own if it has any, and else of the group's.
        test.points = if whole {
            test.points.take().filter(|points| !points.is_zero())
        } else {
            test.points.take().or(has_own.then(Score::zero))
        };
    }
    let dependencies = declared.map(|element| element.all("dependencies/dependency")).unwrap_or_default();
    group.requires = dependencies.iter().filter_map(|element| element.attribute("group")).map(Into::into).collect();
    Ok(())
}

/// Each group after those that it requires.
fn in_order(mut waiting: Vec<Group>, testset: Element) -> Result<Vec<Group>, Error> {
    let mut ordered = Vec::new();
    while let Some(first) = waiting.first() {
        let names: HashSet<&String> = waiting.iter().map(|group| &group.name).collect();
        let ready = waiting.iter().position(|group| !group.requires.iter().any(|name| names.contains(name)));
        let ready = ready
            .ok_or_else(|| testset.error(format_args!("the dependencies of group `{}` form a loop", first.name)))?;
        ordered.push(waiting.remove(ready));
    }
    Ok(ordered)
}
