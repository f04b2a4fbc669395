//! The simplest format: a folder of inputs and answers, in any of the usual namings.

mod naming;
mod reading;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use walkdir::WalkDir;

use super::format::{Format, Request};
use super::package::Package;
use crate::files::files_under;
use crate::{Error, Group, Problem, Remark, RemarkKind, Score, Scoring, Test};
use naming::NAMINGS;
use reading::{Found, Reading};

const MAX_FILES: usize = 200_000;

pub(super) struct Plain;

impl Format for Plain {
    fn name(&self) -> &'static str {
        "plain folder"
    }

    fn claims(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn is_problem(&self, folder: &Path) -> bool {
        let entries = WalkDir::new(folder).max_depth(3).into_iter().flatten();
        let files: Vec<String> =
            entries.filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_str()?.into())).collect();
        let [by_extension, others @ ..] = readings(&files);
        !by_extension.tests.is_empty() || others.iter().any(|reading| reading.pairs().next().is_some())
    }

    fn load(&self, request: &Request) -> Result<Problem, Error> {
        let folder = request.path;
        if request.unpacked_from.is_some() {
            // Walking it as a package refuses any link that leads outside.
            Package::open(folder)?.program(folder)?;
        }
        let files: Vec<String> = files_under(folder, MAX_FILES)?.into_iter().map(|(name, _)| name).collect();
        let readings = readings(&files);
        let mut remarks = Vec::new();
        let reading = choose(folder, &readings, &mut remarks)?;
        tracing::debug!(naming = reading.naming.example, tests = reading.tests.len(), "paired the files");
        remarks.extend(unused_files(folder, reading, &files));
        Ok(Problem { groups: groups(tests(folder, reading)?), remarks, ..request.empty_problem() })
    }
}

fn readings(files: &[String]) -> [Reading<'_>; 4] {
    let files: Vec<&str> = files.iter().map(String::as_str).collect();
    NAMINGS.each_ref().map(|naming| Reading::new(naming, &files))
}

/// The reading that pairs the most files. No test that another reading finds is left out in silence.
fn choose<'a>(folder: &Path, readings: &'a [Reading], remarks: &mut Vec<Remark>) -> Result<&'a Reading<'a>, Error> {
    let by_extension = &readings[0];
    // `NAME.in` leaves no doubt of what is meant, so a stray input.txt and output.txt beside it cost only a warning.
    let is_certain = by_extension.is_complete();
    let fullest = readings.iter().rev().max_by_key(|reading| reading.pairs().count());
    let chosen = if is_certain { by_extension } else { fullest.unwrap_or(by_extension) };
    if chosen.tests.is_empty() {
        let namings: String = NAMINGS.iter().map(|naming| format!("\n  {}", naming.example)).collect();
        let partly = readings[..readings.len() - 1].iter().find(|reading| !reading.tests.is_empty());
        let why = format!(
            "this is not a problem: it has no problem.toml, problem.yaml or problem.xml, and no tests named like{namings}{}",
            partly.map(Reading::show).unwrap_or_default()
        );
        return Err(Error::invalid(folder, why));
    }
    match readings.iter().find_map(|other| Some((other, chosen.misses(other)?))) {
        Some((_, missed)) if is_certain => {
            let message = format!(
                "it is no test here, nor is any other file named like it, since this folder is read as {}",
                chosen.naming.example
            );
            remarks.push(Remark { kind: RemarkKind::Overlooked, file: folder.join(missed.input), message });
            Ok(chosen)
        }
        Some((other, _)) => {
            let (one, another) = (chosen.show(), other.show());
            Err(Error::invalid(folder, format_args!("its tests are named in two ways; keep to one{one}{another}")))
        }
        None => Ok(chosen),
    }
}

fn tests(folder: &Path, reading: &Reading) -> Result<Vec<Test>, Error> {
    let read = |file: &str| std::fs::read(folder.join(file)).map_err(Error::reading(&folder.join(file)));
    let mut inputs = HashMap::new();
    let mut tests = Vec::new();
    for Found { name, input, answers } in &reading.tests {
        let fail = |why: String| Err(Error::invalid(&folder.join(input), why + &reading.show()));
        let Some((answer, others)) = answers.split_first() else {
            return fail("this test has no answer; add one, or remove the input".into());
        };
        for other in others {
            if read(answer)? != read(other)? {
                return fail(format!("this test has two answers that differ, {answer} and {other}; remove one"));
            }
        }
        if let Some(other) = inputs.insert(name, input) {
            return fail(format!("it and {other} are both the input of the test `{name}`; rename or remove one"));
        }
        let (input, answer) = (folder.join(input), folder.join(answer));
        tests.push(Test { name: name.as_str().into(), input, answer, ..Test::default() });
    }
    Ok(tests)
}

/// Every test is worth the same. Samples come first, as in every other format.
fn groups(tests: Vec<Test>) -> Vec<Group> {
    let each = Score::from(100).checked_div(&Score::from(tests.len() as i64)).unwrap_or_default();
    let mut by_secrecy: BTreeMap<bool, Vec<Test>> = BTreeMap::new();
    for test in tests {
        let hidden = !test.name.split('/').rev().skip(1).any(|folder| folder.eq_ignore_ascii_case("sample"));
        by_secrecy.entry(hidden).or_default().push(test);
    }
    let groups = by_secrecy.into_iter().map(|(hidden, tests)| Group {
        name: if hidden { "tests" } else { "sample" }.into(),
        points: &each * &Score::from(tests.len() as i64),
        scoring: Scoring::Sum,
        public: !hidden,
        tests,
        ..Group::default()
    });
    groups.collect()
}

/// Files that look meant to change the results, and do not.
fn unused_files(folder: &Path, reading: &Reading, files: &[String]) -> Vec<Remark> {
    let remark =
        |file: &str, message: String| Remark { kind: RemarkKind::Overlooked, file: folder.join(file), message };
    let mut remarks = Vec::new();
    // A compiler leaves `a.out`.
    let answers: Vec<_> = reading.lone_answers.iter().filter(|file| !Path::new(file).ends_with("a.out")).collect();
    if let [first, others @ ..] = &answers[..] {
        let more = if others.is_empty() { String::new() } else { format!(", nor do {} more", others.len()) };
        remarks.push(remark(first, format!("it makes no test without an input{more}")));
    }
    for file in files {
        match file.to_lowercase().split_once('.') {
            Some(("checker" | "interactor", end)) if !["in", "ans", "out", "sol"].contains(&end) => {
                remarks.push(remark(file, "it is not run, since there is no problem.toml to give its protocol".into()));
            }
            Some(("problem", "toml" | "toml.txt" | "yml" | "yaml" | "yaml.txt" | "xml" | "xml.txt")) => {
                let why =
                    "it is not read; settings go in a file called exactly problem.toml, problem.yaml or problem.xml";
                remarks.push(remark(file, why.into()));
            }
            _ => {}
        }
    }
    remarks
}
