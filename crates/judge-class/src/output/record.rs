//! The output folder's record of itself: which assignment was graded into it, and what the judge wrote.
//!
//! With it, a later grading can tell the judge's files from the teacher's, and a regrading from next week's work.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use judge_problem::Test;
use serde::{Deserialize, Serialize};

use crate::class::Class;

pub(super) const RECORD: &str = ".written.json";
const FORMAT: u32 = 1;
/// Enough of a test to know it again, without reading gigabytes for every grading.
const MAX_SAMPLED_BYTES: u64 = 4096;

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    format: u32,
    pub(super) assignment: Assignment,
    /// The hashes that each file may have. The record is saved before the files are replaced, so it has the old
    /// hash beside the new, in case the grading is cut short in between.
    pub(super) files: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Assignment {
    pub(super) problems: BTreeSet<String>,
    /// Hashes.
    tests: BTreeSet<String>,
    programs: BTreeSet<String>,
}

impl Record {
    pub(super) fn new(assignment: Assignment) -> Self {
        Self { format: FORMAT, assignment, files: BTreeMap::new() }
    }

    /// Without a record that can be read, no file is known to be the judge's, so none is lost.
    pub(super) fn read(folder: &Path) -> Option<Self> {
        let record: Self = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
        (record.format == FORMAT).then_some(record)
    }
}

impl Assignment {
    pub(super) fn of(class: &Class) -> Self {
        let programs = class.students.iter().flat_map(|student| &student.work).filter_map(|work| work.program());
        let main_files = programs.filter_map(|program| program.submission.files.first());
        Self {
            problems: class.problems.iter().map(|problem| problem.name.clone()).collect(),
            tests: class.problems.iter().flat_map(|problem| problem.tests()).filter_map(hash_of_test).collect(),
            programs: main_files.map(|file| hash(&file.bytes)).collect(),
        }
    }

    /// For a folder that has results and no record.
    pub(super) fn named(problems: impl Iterator<Item = String>) -> Self {
        Self { problems: problems.collect(), ..Self::default() }
    }

    /// A teacher may rename the problem, or mend its tests, or fetch new submissions, but seldom two of these at once.
    /// Names alone don't tell: every week's problem may be a folder called `tests`.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let same_names = !self.problems.is_disjoint(&other.problems);
        let mostly_same = |ours: &BTreeSet<String>, theirs: &BTreeSet<String>| match ours.len().min(theirs.len()) {
            0 => same_names,
            fewer => ours.intersection(theirs).count() * 2 >= fewer,
        };
        let signs = [same_names, mostly_same(&self.tests, &other.tests), mostly_same(&self.programs, &other.programs)];
        tracing::debug!(?signs, "whether names, tests and programs are as in the last grading");
        signs.into_iter().filter(|&same| same).count() >= 2
    }
}

pub(super) fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..32].to_owned()
}

/// `None` for a test that is not on the disk, as one that is made on demand.
fn hash_of_test(test: &Test) -> Option<String> {
    let mut sample = Vec::new();
    for path in [&test.input, &test.answer] {
        let file = File::open(path).ok()?;
        sample.extend(file.metadata().ok()?.len().to_le_bytes());
        file.take(MAX_SAMPLED_BYTES).read_to_end(&mut sample).ok()?;
    }
    Some(hash(&sample))
}
