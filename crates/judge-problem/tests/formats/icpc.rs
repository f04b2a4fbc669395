//! ICPC packages, and the ways in which they stray from their format. None may change a verdict in silence.

use std::time::Duration;

use bytesize::ByteSize;
use judge_problem::{PartScore, RemarkKind, Score, Scoring, Verdict};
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
        (CURRENT, "data/secret/1 copy.in", "", "it is left out"),
        (CURRENT, "submissions/accepted/-old.py", "", "it is left out"),
        (
            CURRENT,
            "data/secret/1.yaml",
            "output_validator_args: [float_tolerance, 0, float_absolute_tolerance, 0]",
            "twice",
        ),
        (CURRENT, "data/secret/test_group.yaml", "require_pass: sample", "does not say `type: scoring`"),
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

#[test]
fn a_tag_in_a_submission_takes_the_place_of_its_folder() {
    use Verdict::{Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
    for version in ["", CURRENT] {
        for (file, source, verdicts, is_timed) in [
            (
                "wrong_answer/a.py",
                "# @EXPECTED_RESULTS@: WRONG-ANSWER, RUN-ERROR\r\n",
                &[WrongAnswer, MemoryLimit, RuntimeError][..],
                false,
            ),
            ("accepted/a.c", "/* @expected_results@: correct, timelimit */", &[Accepted, TimeLimit], false),
            ("accepted/a.c", "// @EXPECTED_SCORE@: ACCEPTED", &[Accepted], true),
            ("mixed/a.c", "// @EXPECTED_RESULTS@: OUTPUT-LIMIT", &[OutputLimit], false),
        ] {
            let problem = Folder::icpc(version, &["secret/1"]).write(&format!("submissions/{file}"), source).load();
            let solution = &problem.solutions[0];
            assert_eq!((&*solution.expected.verdicts, !solution.timed_on.is_empty()), (verdicts, is_timed), "{source}");
        }
    }
    let folder = Folder::icpc("", &["secret/1"]);
    folder.write("submissions/accepted/a.c", "// @EXPECTED_RESULTS@: CHECK-MANUALLY");
    folder.remarks(RemarkKind::Ignored, "a.c", "is not a list of verdicts");
}

#[test]
fn the_promised_resources_are_read() {
    let limits =
        "limits: {validation_memory: 3072, validation_output: 512, compilation_time: 90, compilation_memory: 4096}";
    let problem = Folder::icpc(&format!("{CURRENT}{limits}"), &["secret/1"]).write("output_validator/v.py", "").load();
    let checker = problem.checker.unwrap();
    assert_eq!((checker.memory, checker.output), (Some(ByteSize::gib(3)), Some(ByteSize::mib(512))));
    let build = problem.build_limits;
    assert_eq!((build.time, build.memory), (Some(Duration::from_secs(90)), Some(ByteSize::gib(4))));
}

#[test]
fn a_validator_sees_the_submission_unless_it_would_import_it() {
    for (file, text, sees) in [
        ("v.py", "", true),
        ("run", "python3 \"$(dirname \"$0\")/v.py\" \"$@\"", true),
        ("run", "python3 v.py \"$@\"", false),
    ] {
        let problem = Folder::icpc(CURRENT, &["secret/1"]).write(&format!("output_validator/{file}"), text).load();
        assert_eq!(problem.checker.unwrap().sees_submission, sees, "{text}");
    }
}

#[test]
fn only_the_tests_of_an_unbounded_group_need_a_score() {
    let folder =
        Folder::icpc(&format!("{CURRENT}type: scoring"), &["sample/1", "secret/a/1", "secret/b/1", "secret/c/1"]);
    folder
        .write("data/secret/test_group.yaml", "max_score: unbounded")
        .write("data/secret/a/test_group.yaml", "max_score: 10")
        .write("data/secret/b/test_group.yaml", "{max_score: 10, score_aggregation: min}")
        .write("data/secret/c/test_group.yaml", "score_aggregation: sum");
    folder.refuses("only an output validator can score");
    let problem = folder.write("output_validator/v.py", "").load();
    let rules: Vec<_> = problem.tests().map(|test| test.setup.part_score).collect();
    assert_eq!(rules, [PartScore::Ignored, PartScore::Forbidden, PartScore::Counts, PartScore::Required]);
    assert!(problem.is_unbounded());
}

#[test]
fn the_output_that_a_statement_shows_is_put_to_the_validator() {
    let folder = Folder::icpc(CURRENT, &["sample/1", "sample/2", "sample/3", "secret/1"]);
    folder.write("output_validator/v.py", "").write("data/sample/2.out", "").write("data/sample/3.ans.statement", "");
    let problem = folder.load();
    let outputs: Vec<_> = problem.validation_cases().iter().map(|case| case.output.clone().unwrap()).collect();
    assert_eq!(outputs, ["data/sample/1.ans", "data/sample/2.out"].map(|name| folder.path(name)));
}

#[test]
fn a_tolerance_that_lets_wrong_numbers_pass_is_named() {
    for flags in ["float_absolute_tolerance 1e6", "float_relative_tolerance 1", "float_tolerance 6"] {
        let folder = Folder::icpc(&format!("validator_flags: {flags}"), &["secret/1"]);
        folder.remarks(RemarkKind::WideTolerance, "problem.yaml", "1e-6");
    }
    assert_eq!(Folder::icpc("validator_flags: float_absolute_tolerance 1", &["secret/1"]).load().remarks, []);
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
