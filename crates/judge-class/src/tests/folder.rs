//! Grading into a folder that is not empty.

use std::fs;

use super::support::*;

fn class() -> School {
    let school = School::new();
    school.write("class/ana.py", RIGHT).write("class/bo.py", HALF);
    school
}

#[test]
fn regrading_removes_its_own_stale_pages_and_nothing_else() {
    let school = class();
    school.grade("class");
    fs::remove_file(school.path("class/bo.py")).unwrap();
    let book = school.write("grades/feedback/mine.html", "kept").grade("class");
    assert!(book.changes.unwrap()[0].removed && book.warnings.is_empty());
    assert!(!school.path("grades/feedback/bo.html").exists() && !school.path("grades/kept").exists());

    let results = school.read("grades/results.json").replace("\"outputs\":[", "\"outputs\":[\"../precious.csv\",");
    school.write("grades/results.json", results).write("precious.csv", "kept").grade("class");
    assert_eq!(school.read("grades/feedback/mine.html") + &school.read("precious.csv"), "keptkept");
}

#[test]
fn a_file_that_the_judge_did_not_write_or_that_was_edited_is_copied_first() {
    let school = class();
    let book = school.write("grades/index.html", "my course page").grade("class");
    assert_warns(&book, "Edited or added by hand, and now replaced: index.html. Copies are in");
    assert_eq!(school.read("grades/kept/1/index.html"), "my course page");

    // One is replaced, and the other removed with its student.
    school.write("grades/gradebook.csv", "oral exam").write("grades/feedback/bo.html", "well done");
    fs::remove_file(school.path("class/bo.py")).unwrap();
    assert_warns(&school.grade("class"), "replaced: feedback/bo.html, gradebook.csv. Copies");
    assert_eq!(school.read("grades/kept/2/gradebook.csv"), "oral exam");
    assert_eq!(school.read("grades/kept/2/feedback/bo.html"), "well done");
    assert_has(&school.read("grades/index.html"), "Edited or added by hand");
    assert_eq!(school.grade("class").warnings, [""; 0]);
}

#[test]
fn next_weeks_work_neither_replaces_this_weeks_nor_takes_its_overrides() {
    let school = class();
    school.policy("[[overrides]]\nstudent = 'ana'\nscore = 95\nreason = 'first week'").grade("class");
    let first = school.read("grades/gradebook.csv");
    let may_use_policy = || school.class("class").unwrap().check_found_policy(&school.path("grades"));

    // Mending every test doesn't make it another assignment.
    school.write("sum/sample/1.in", "5 5\n").write("sum/sample/1.ans", "10\n");
    school.write("sum/secret/negative.in", "-5 5\n").write("sum/secret/negative.ans", "0\n");
    assert!(may_use_policy().is_ok());
    // With new programs as well it is, although no name has changed.
    school.write("class/ana.py", WRONG).write("class/bo.py", CRASHES);
    assert_has(&may_use_policy().unwrap_err().to_string(), "lies beside the grading of another assignment (sum)");

    let book = school.grade("class");
    assert!(book.changes.is_none());
    assert_warns(&book, "This folder held the grading of another assignment (sum)");
    assert_warns(&book, "policy.toml was last used for another assignment");
    assert_eq!(school.read("grades/kept/1/gradebook.csv"), first);
}

#[test]
fn a_renamed_problem_is_the_same_assignment() {
    let mut school = class();
    school.grade("class");
    fs::rename(school.path("sum"), school.path("week1")).unwrap();
    school.problems = vec!["week1"];
    assert_eq!(school.grade("class").warnings, [""; 0]);
}

#[test]
fn a_file_that_looks_meant_as_a_setting_is_named() {
    let mut school = class();
    school.assignment = Some("HW 1");
    for file in
        ["grades/policy.toml.txt", "grades/rules.toml", "class/Overrides.csv", "class/roster.csv", "grades/notes.txt"]
    {
        school.write(file, "");
    }
    let mut class = school.class("class").unwrap();
    class.name_unused_settings(&school.path("class"), &school.path("grades"));
    let warnings = class.warnings.join("\n").replace(&school.path("").display().to_string(), "");
    let expected = "`--assignment` was not used: the roster is not a Canvas gradebook.\n\
        grades/policy.toml.txt looks like a policy, and was not used; see `--policy`.\n\
        grades/rules.toml looks like a policy, and was not used; see `--policy`.\n\
        class/Overrides.csv looks like a policy, and was not used; see `--policy`.\n\
        class/roster.csv looks like a roster, and was not used; see `--roster`.";
    assert_eq!(warnings, expected);
}
