//! The files that describe a problem, each time among the same tests and programs.

use std::collections::HashSet;

use judge_problem::Score;

use crate::folder::{Folder, parts};

fn load(input: &[u8], described_in: &[&str], other_files: &[&str]) -> bool {
    let folder = Folder::new();
    for (name, content) in described_in.iter().zip(parts(input)).filter(|(_, content)| !content.is_empty()) {
        folder.write(&format!("p/{name}"), content);
    }
    for name in other_files {
        folder.write(&format!("p/{name}"), "1\n");
    }
    let Some(problem) = folder.problem("p") else { return false };
    let names: HashSet<_> = problem.tests().map(|test| &test.name).collect();
    assert_eq!(names.len(), problem.tests().count(), "two tests have one name");
    assert!(problem.passes > 0 && !problem.limits.time.is_zero(), "no program could run");
    for group in &problem.groups {
        assert!(group.tests.iter().all(|test| group.worth(test) >= Score::zero()), "a test is worth less than nothing");
    }
    problem.max_score();
    true
}

pub(crate) fn icpc(input: &[u8]) -> bool {
    let described_in = [
        "problem.yaml",
        "data/secret/testdata.yaml",
        "data/secret/small/testdata.yaml",
        "data/secret/test_group.yaml",
        "data/secret/small/test_group.yaml",
        "data/secret/small/1.yaml",
        "submissions/submissions.yaml",
    ];
    let other_files = [
        "data/sample/1.in",
        "data/sample/1.ans",
        "data/secret/small/1.in",
        "data/secret/small/1.ans",
        "input_validators/check.py",
        "submissions/accepted/right.py",
        "submissions/wrong_answer/wrong.py",
    ];
    load(input, &described_in, &other_files)
}

pub(crate) fn polygon(input: &[u8]) -> bool {
    let other_files = ["tests/01", "tests/01.a", "tests/02", "tests/02.a", "files/check.cpp", "solutions/main.cpp"];
    load(input, &["problem.xml"], &other_files)
}

pub(crate) fn native(input: &[u8]) -> bool {
    let other_files = ["solutions/reference.py", "solutions/wrong.py", "generators/uniform.py", "manual/one.in"];
    load(input, &["problem.toml"], &other_files)
}
