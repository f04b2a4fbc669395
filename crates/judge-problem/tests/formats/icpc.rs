//! ICPC packages, and the ways in which they stray from their format. None may change a verdict in silence.

use std::time::Duration;

use judge_problem::{RemarkKind, Score, Scoring};
use proptest::prelude::*;

use crate::support::{CURRENT, Folder, seeded, test_names};

#[test]
fn a_tests_extensions_may_be_in_upper_case() {
    let folder = Folder::icpc(CURRENT, &["secret/1"]);
    folder.write("data/secret/2.IN", "").write("data/secret/2.Ans", "");
    let problem = folder.write("data/secret/2.YAML", "output_validator_args: [case_sensitive]").load();
    let second = problem.tests().nth(1).unwrap();
    assert!(second.answer.ends_with("2.Ans") && !second.setup.comparison.unwrap().ignore_case);
}

#[test]
fn a_file_that_is_not_read_is_named() {
    for (version, file, text, message) in [
        (CURRENT, "data/secret/test_group.yml", "", "it is not read"),
        (CURRENT, "data/test_group.YAML", "", "it is not read"),
        (CURRENT, "data/secret/2.yaml", "", "it is not read"),
        ("", "data/secret/1.yaml", "", "a test has none of its own"),
        ("", "data/secret/2.ans", "", "it makes no test without 2.in"),
        ("", "output_validators/check.py", "", "does not say `validation: custom`"),
        (CURRENT, "data/secret/test_group.yaml", "max_score: 50", "does not say `type: scoring`"),
    ] {
        Folder::icpc(version, &["secret/1"]).write(file, text).remarks(RemarkKind::Overlooked, file, message);
    }
}

#[test]
fn a_misspelt_key_rule_or_validator_is_named() {
    let rules = "submissions/submissions.yaml";
    for (file, text, kind, message) in [
        ("problem.yaml", "limits: {memroy: 9}", RemarkKind::UnknownKey, "did you mean `memory`?"),
        (rules, "accepted/a.py: {permited: [AC]}", RemarkKind::UnknownKey, "did you mean `permitted`?"),
        (rules, "accepted/b.py: {permitted: [AC]}", RemarkKind::Ignored, "matches no submission"),
        ("data/secret/test_group.yaml", "input_validator_args: {anny: [b]}", RemarkKind::Ignored, "called `anny`"),
    ] {
        let folder = Folder::icpc(CURRENT, &["secret/1"]);
        folder.write("submissions/accepted/a.py", "").write("input_validators/any.py", "");
        folder.write(file, text).remarks(kind, file, message);
    }
}

#[test]
fn the_default_validator_ignores_case_and_takes_flags_from_both_files() {
    let folder = Folder::icpc("validator_flags: float_tolerance 0.1\n", &["secret/a/1", "secret/b/1"]);
    let problem = folder.write("data/secret/a/testdata.yaml", "output_validator_flags: case_sensitive\n").load();
    let comparisons = problem.tests().map(|test| test.setup.comparison.unwrap());
    let seen: Vec<_> = comparisons.map(|how| (how.ignore_case, how.tolerance.unwrap().relative)).collect();
    assert_eq!(seen, [(false, 0.1), (true, 0.1)]);
    folder.write("problem.yaml", "validator_flags: float_tolerence 0.1\n").refuses("has no flag `float_tolerence`");
}

#[test]
fn settings_saved_on_windows_read_the_same() {
    let yaml = "\u{feff}problem_format_version: 2025-09\r\nlimits:\r\n  time_limit: 2.5\r\n";
    assert_eq!(Folder::icpc(yaml, &["secret/1"]).load().limits.time, Duration::from_millis(2500));
}

#[test]
fn an_error_names_its_place_and_its_mend() {
    for (yaml, message) in [
        ("limits: {time_limit: fast}", "problem.yaml: `time_limit` is \"fast\", and should be a number"),
        ("problem_format_version: 2031-01", "should be one of: legacy"),
        ("constants: {k: 1000000000000000000000}", "put it in quotes"),
    ] {
        Folder::icpc(yaml, &["secret/1"]).refuses(message);
    }
    assert_eq!(Folder::icpc("limits:\n\tmemory: 256\n", &["secret/1"]).refuses("p/problem.yaml:2:"), Some(2));
    let folder = Folder::icpc(&format!("{CURRENT}type: scoring\n"), &["secret/a/1"]);
    folder.write("data/secret/a/test_group.yaml", "max_score: 200\n").refuses("secret: its groups can score more");
}

#[test]
fn yaml_past_a_limit_is_refused() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(", "));
    let aliases = format!("a0: &a0 [x]\n{}", (1..12).map(level).collect::<String>());
    let nesting = format!("name: {}{}", "[".repeat(40), "]".repeat(40));
    for yaml in [aliases, nesting] {
        Folder::icpc(&yaml, &["secret/1"]).refuses("A YAML file may nest 32 deep");
    }
    Folder::icpc(&"[".repeat(100_000), &["secret/1"]).refuses("problem.yaml");
    let pattern = format!("'{}x{}': {{}}", "{a,".repeat(240), "}".repeat(240));
    Folder::icpc(CURRENT, &["secret/1"]).write("submissions/submissions.yaml", pattern).refuses("submissions.yaml");
}

proptest! {
    #![proptest_config(seeded(48))]

    /// Each group has points, a number of tests and an aggregation. Both versions of the format say the same thing.
    #[test]
    fn both_versions_load_the_groups_that_were_written(groups in prop::collection::vec((0..30i64, 1..4i64, any::<bool>()), 1..4)) {
        let names = |at: usize, count: i64| (0..count).map(move |test| format!("secret/g{at}/{test}"));
        let tests: Vec<String> = groups.iter().enumerate().flat_map(|(at, group)| names(at, group.1)).collect();
        let tests: Vec<&str> = tests.iter().map(String::as_str).collect();
        let legacy = Folder::icpc("type: scoring", &tests);
        let current = Folder::icpc(&format!("{CURRENT}type: scoring"), &tests);
        current.write("data/secret/test_group.yaml", "max_score: 1000");
        for (at, &(each, count, summed)) in groups.iter().enumerate() {
            let (points, rule) = if summed { (each * count, "sum") } else { (each, "min") };
            legacy.write(&format!("data/secret/g{at}/testdata.yaml"), format!("accept_score: {each}\ngrader_flags: {rule}"));
            current.write(&format!("data/secret/g{at}/test_group.yaml"), format!("max_score: {points}\nscore_aggregation: {rule}"));
        }
        let points: Vec<Score> = groups.iter().map(|&(each, count, summed)| (each * if summed { count } else { 1 }).into()).collect();
        for problem in [legacy.load(), current.load()] {
            prop_assert_eq!(&test_names(&problem), &tests);
            prop_assert_eq!(&problem.groups.iter().map(|group| group.points.clone()).collect::<Vec<_>>(), &points);
            prop_assert_eq!(problem.max_score(), points.iter().sum::<Score>());
            for (group, written) in problem.groups.iter().zip(&groups) {
                prop_assert_ne!(group.scoring, Scoring::All);
                prop_assert_eq!(group.worth(&group.tests[0]), Score::from(written.0));
            }
        }
    }
}
