//! The tests that lie in a folder, in any of the usual namings. A plain folder and a problem.toml both take them.

mod companions;
mod naming;
mod reading;
pub(super) mod unit;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use crate::files::files_under;
use crate::{Error, Group, Origin, Remark, RemarkKind, Score, Scoring, Test};
use companions::Companions;
use naming::NAMINGS;
use reading::{Found, Reading};

const MAX_FILES: usize = 200_000;

/// The paths of all its files, in natural order.
pub(super) fn list(folder: &Path) -> Result<Vec<String>, Error> {
    Ok(files_under(crate::files::or_here(folder), MAX_FILES)?.into_iter().map(|(name, _)| name).collect())
}

pub(super) fn has_tests(files: &[String]) -> bool {
    let (companions, files) = Companions::split(files);
    let [by_extension, others @ ..] = readings(&files);
    !companions.is_empty()
        || !by_extension.tests.is_empty()
        || others.iter().any(|reading| reading.pairs().next().is_some())
}

/// The tests among `files`, which are paths in `folder`. With a model solution, a test needs no answer.
pub(super) fn tests(
    folder: &Path,
    files: &[String],
    has_solution: bool,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<Test>, Error> {
    let (companions, files) = Companions::split(files);
    // A test that has only arguments reads an empty input.
    let inputs_to_make = companions.missing_inputs(&files);
    let files: Vec<String> = files.into_iter().chain(inputs_to_make.iter().cloned()).collect();
    let readings = readings(&files);
    let reading = choose(folder, &readings, remarks)?;
    tracing::debug!(naming = reading.naming.example, tests = reading.tests.len(), "paired the files");
    remarks.extend(lone_answers(folder, reading));

    let mut inputs = HashMap::new();
    let mut tests = Vec::new();
    for found in &reading.tests {
        let fail = |why: String| Error::invalid(&folder.join(found.input), why + &reading.show());
        if let Some(other) = inputs.insert(&found.name, found.input) {
            let name = &found.name;
            return Err(fail(format!("it and {other} are both the input of the test `{name}`; rename or remove one")));
        }
        if let Some(other) = differing_answer(folder, found)? {
            let first = found.answers[0];
            return Err(fail(format!("this test has two answers that differ, {first} and {other}; remove one")));
        }
        let mut setup = companions.setup(folder, found)?;
        if found.answers.is_empty() && !has_solution {
            if !setup.expects_more() {
                let mend = "add one, remove the input, or have a model solution make it with `--solution FILE`";
                return Err(fail(format!("this test has no answer; {mend}")));
            }
            setup.ignores_output = true;
        }
        let answer = found.answers.first().map_or_else(|| format!("{}.ans", found.name), ToString::to_string);
        tests.push(Test {
            name: found.name.as_str().into(),
            input: folder.join(found.input),
            answer: folder.join(answer),
            origin: inputs_to_make.iter().any(|input| input == found.input).then(|| Origin::Text(String::new())),
            setup,
            ..Test::default()
        });
    }
    tests.sort_by(|a, b| natord::compare(&a.input.to_string_lossy(), &b.input.to_string_lossy()));
    Ok(tests)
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
    // Where there are only inputs, the last naming is no guide: it takes any file whose name ends in a number.
    let with_inputs = || readings[..readings.len() - 1].iter().find(|reading| !reading.tests.is_empty());
    let chosen = match fullest {
        Some(fullest) if !is_certain && fullest.pairs().next().is_some() => fullest,
        _ => with_inputs().unwrap_or(by_extension),
    };
    if chosen.tests.is_empty() {
        let namings: String = NAMINGS.iter().map(|naming| format!("\n  {}", naming.example)).collect();
        let why = format!("this is not a problem: it has no tests named like{namings}");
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

/// An answer that is not the same as the test's first.
fn differing_answer<'a>(folder: &Path, found: &Found<'a>) -> Result<Option<&'a str>, Error> {
    let read = |file: &str| std::fs::read(folder.join(file)).map_err(Error::reading(&folder.join(file)));
    for other in found.answers.iter().skip(1) {
        if read(found.answers[0])? != read(other)? {
            return Ok(Some(other));
        }
    }
    Ok(None)
}

/// Every test is worth the same. Samples come first, as in every other format.
pub(super) fn groups(tests: Vec<Test>, points: &Score) -> Vec<Group> {
    let each = points.checked_div(&Score::from(tests.len() as i64)).unwrap_or_default();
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

fn lone_answers(folder: &Path, reading: &Reading) -> Option<Remark> {
    // A compiler leaves `a.out`.
    let mut answers = reading.lone_answers.iter().filter(|file| !Path::new(file).ends_with("a.out"));
    let file = folder.join(answers.next()?);
    let more = match answers.count() {
        0 => String::new(),
        others => format!(", nor do {others} more"),
    };
    Some(Remark { kind: RemarkKind::Overlooked, file, message: format!("it makes no test without an input{more}") })
}

/// Refuses a checker among `files`, which are those that the problem has no use for. To grade without it would give
/// wrong verdicts.
pub(super) fn refuse_unused_checker(folder: &Path, files: &[String], mend: &str) -> Result<(), Error> {
    let is_checker = |file: &&String| {
        let name = file.rsplit('/').next().unwrap_or(file).to_lowercase();
        let (stem, extension) = name.split_once('.').unwrap_or_default();
        let is_data = ["in", "ans", "out", "sol", "txt", "md", "args", "h", "hpp"].contains(&extension);
        matches!(stem, "checker" | "interactor") && !is_data && file.matches('/').count() <= 1
    };
    match files.iter().find(is_checker) {
        Some(file) => Err(Error::invalid(&folder.join(file), format_args!("it would not be run; {mend}"))),
        None => Ok(()),
    }
}
