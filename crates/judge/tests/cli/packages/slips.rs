//! Packages that stray from their format. None may change a verdict in silence.

use super::{ECHO, findings, judged, package};

const VERSION: &str = "problem_format_version: 2025-09\n";

#[test]
fn a_file_that_is_not_read_is_named_by_run_and_verify() {
    let site = package(VERSION, &[("secret/1", 1)]);
    site.write("p/data/secret/test_group.yml", "").write("p/submissions/accepted/echo.py", ECHO);
    site.judge(&["run", "p", "p/submissions/accepted/echo.py"]).exits(0).says("it is not read");
    assert_eq!(findings(&site.json(&["verify", "p"]), "ignored"), ["test_group.yml"]);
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
    // With no greatest score, every total would be 0.
    site.write("class/ana.py", ECHO).judge(&["grade", "class", "--problem", "p"]).exits(2).says("range: 0 100");
    site.write("p/data/testdata.yaml", "range: 0 100\n");
    assert_eq!(site.json(&["grade", "class", "--problem", "p"])["students"][0]["total"], 13);
}

#[test]
fn scripts_may_have_windows_line_ends() {
    let site = package(VERSION, &[("secret/1", 1)]);
    site.write("p/output_validator/build", "#!/bin/sh\r\necho 42 > code\r\n")
        .write("p/output_validator/run", "#!/bin/sh\r\nexit $(cat code)\r\n");
    assert_eq!(judged(&site, ECHO), "AC 100");
}
