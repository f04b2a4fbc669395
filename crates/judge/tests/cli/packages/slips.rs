//! Packages that stray from their format. None may change a verdict in silence.

use super::{ECHO, findings, judged, package, wrong_on};

const VERSION: &str = "problem_format_version: 2025-09\n";

#[test]
fn a_tests_extensions_may_be_in_upper_case() {
    let site = package(VERSION, &[("secret/1", 1)]);
    site.write("p/data/secret/2.IN", "2\n").write("p/data/secret/2.Ans", "2\n");
    assert_eq!([judged(&site, ECHO), judged(&site, &wrong_on("2"))], ["AC 100", "WA 0"]);
    site.write("p/data/secret/2.Ans", "YES\n").write("p/data/secret/2.YAML", "output_validator_args: [case_sensitive]");
    assert_eq!(judged(&site, "print('yes' if input() == '2' else 1)\n"), "WA 0");
}

#[test]
fn a_file_that_is_not_read_is_named_by_every_command() {
    let cases = [
        (VERSION, "data/secret/test_group.yml", "", "it is not read"),
        (VERSION, "data/test_group.YAML", "", "it is not read"),
        (VERSION, "data/secret/2.yaml", "", "it is not read"),
        ("", "data/secret/1.yaml", "", "a test has none of its own"),
        ("", "data/secret/2.ans", "", "it makes no test without 2.in"),
        ("", "output_validators/check.py", "", "does not say `validation: custom`"),
        (VERSION, "data/secret/test_group.yaml", "max_score: 50", "does not say `type: scoring`"),
    ];
    for (version, file, text, message) in cases {
        let site = package(version, &[("secret/1", 1)]);
        site.write(format!("p/{file}"), text).write("p/submissions/accepted/echo.py", ECHO);
        site.judge(&["run", "p", "p/submissions/accepted/echo.py"]).exits(0).says(message);
        assert_eq!(findings(&site.json(&["verify", "p"]), "ignored"), [file.rsplit('/').next().unwrap()]);
    }
}

#[test]
fn verify_names_a_misspelt_rule_an_unknown_validator_and_a_wrong_sample_output() {
    let site = package(&format!("{VERSION}constants: {{k: 0}}\n"), &[("sample/1", 1), ("secret/2", 2)]);
    site.write("p/submissions/accepted/echo.py", "print(int(input()) + {{k}})\n")
        .write("p/submissions/submissions.yaml", "accepted/echo.py: {permited: [AC]}\n")
        .write("p/data/secret/test_group.yaml", "input_validator_args: {any: [a], anny: [b]}\n")
        .write("p/data/sample/1.out", "7\n");
    let report = site.judge(&["verify", "p", "--json"]).exits(1).says("did you mean `permitted`?").json();
    assert_eq!(findings(&report, "ignored"), ["test_group.yaml"]);
    assert_eq!(findings(&report, "misjudged_case"), ["1.out"]);
    assert_eq!(findings(&report, "unused_solution"), [""; 0]);
}

#[test]
fn part_of_a_score_is_ignored_on_a_sample_and_a_judge_error_where_a_test_only_passes_or_fails() {
    let site = package(&format!("{VERSION}type: scoring\n"), &[("sample/1", 1), ("secret/a/2", 2)]);
    let checker = "import sys\nif input() == 'half': open(sys.argv[3] + 'score_multiplier.txt', 'w').write('0.5')\nsys.exit(42)\n";
    site.write("p/output_validator/check.py", checker).write("p/data/secret/a/test_group.yaml", "max_score: 100\n");
    assert_eq!(judged(&site, "print(input().replace('1', 'half'))\n"), "AC 100");
    assert_eq!(judged(&site, "print('half')\n"), "JE null");
    site.write("p/data/secret/a/test_group.yaml", "max_score: 100\nscore_aggregation: min\n");
    assert_eq!(judged(&site, "print('half')\n"), "PA 50");
    site.write("p/problem.yaml", VERSION);
    assert_eq!(judged(&site, "print('half')\n"), "JE null");
}

#[test]
fn a_legacy_checker_that_names_no_score_gives_the_accept_score() {
    let site = package("type: scoring\nvalidation: custom score\n", &[("secret/1", 1), ("secret/2", 2)]);
    let checker = "import sys\nif input() == '2': open(sys.argv[3] + 'score.txt', 'w').write('3')\nsys.exit(42)\n";
    site.write("p/output_validators/c.py", checker).write("p/data/secret/testdata.yaml", "accept_score: 10\n");
    assert_eq!(judged(&site, ECHO), "AC 13");
}

#[test]
fn scripts_may_have_windows_line_ends() {
    let site = package(VERSION, &[("secret/1", 1)]);
    site.write("p/output_validator/build", "#!/bin/sh\r\necho 42 > code\r\n")
        .write("p/output_validator/run", "#!/bin/sh\r\nexit $(cat code)\r\n");
    assert_eq!(judged(&site, ECHO), "AC 100");
}

#[test]
fn an_error_names_its_place_and_its_mend() {
    let site = package(&format!("{VERSION}type: scoring\n"), &[("secret/a/1", 1)]);
    site.write("p/data/secret/a/test_group.yaml", "max_score: 200\n");
    site.judge(&["verify", "p"]).exits(2).says("p/data: secret: its groups can score more");
    site.write("p/problem.yaml", "constants: {k: 1000000000000000000000}\n");
    site.judge(&["verify", "p"]).exits(2).says("put it in quotes");
}
