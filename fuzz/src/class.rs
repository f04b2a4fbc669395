//! Rosters, dates, and the names in a download.

use std::collections::{BTreeSet, HashSet};
use std::io::{Cursor, Write};
use std::sync::LazyLock;

use judge_class::{Class, Course, Download, Policy, Reading, Roster};
use judge_core::Languages;
use judge_problem::Problem;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::folder::Folder;

const LATE: &str = "missing = 'zero'\n[late]\npenalty = '10%'\nper = 'day'\ndeadline = 2026-03-01\n";
const MOODLE: [&str; 2] = ["Ana Lind_11_assignsubmission_file/sum.py", "Red team_12_assignsubmission_file/sum.py"];
const CANVAS: [&str; 2] = ["lindana_11_7_sum.py", "group1_LATE_12_8_sum.py"];

/// What is the same for every input.
static SETUP: LazyLock<(Languages, Problem)> = LazyLock::new(|| {
    let folder = Folder::new();
    folder.write("sum/1.in", "1 2\n");
    folder.write("sum/1.ans", "3\n");
    (Languages::new(&folder.workspace()).unwrap(), folder.problem("sum").unwrap())
});

fn assemble<'a>(folder: &Folder, names: impl IntoIterator<Item = &'a str>, course: Course) -> Option<Class> {
    let (languages, problem) = &*SETUP;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).ok()?;
        zip.write_all(b"print(3)\n").unwrap();
    }
    let path = folder.write("download.zip", zip.finish().unwrap().into_inner());
    let reading = Reading { problems: vec!["sum".into(), "sum-2".into()], ..Reading::default() };
    let class =
        Class::assemble(Download::open(&path, reading, languages).ok()?, vec![problem.clone()], course, languages);
    let class = class.ok()?;
    let ids: HashSet<&String> = class.students.iter().map(|student| &student.id).collect();
    assert_eq!(ids.len(), class.students.len(), "two rows have one id");
    for file in class.students.iter().flat_map(|student| &student.files).chain(&class.unclaimed) {
        assert!(file.problems.is_empty() == file.reason.is_some(), "a file is used, or has a reason why not");
    }
    Some(class)
}

pub(crate) fn roster(input: &[u8]) -> bool {
    let folder = Folder::new();
    let (roster, policy) = (folder.write("roster.csv", input), folder.write("policy.toml", LATE));
    [MOODLE, CANVAS].into_iter().all(|names| {
        let Ok(roster) = Roster::load(&roster, None) else { return false };
        let course = Course { roster: Some(roster), policy: Policy::load(&policy).unwrap(), assignment: None };
        let Some(class) = assemble(&folder, names, course) else { return false };
        assert!(class.programs() >= names.len(), "a roster has cost a sender their row");
        true
    })
}

pub(crate) fn date(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let policy = format!("[late]\npenalty = '1%'\ndeadline = '{}'\n", text.trim_end());
    Policy::load(&Folder::new().write("policy.toml", policy)).is_ok()
}

/// A path on each line.
pub(crate) fn download(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    assemble(&Folder::new(), text.lines().collect::<BTreeSet<_>>(), Course::default()).is_some()
}
