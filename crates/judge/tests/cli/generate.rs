//! `judge generate`, and what `judge verify` proves.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Site, files_under, repository, run};

const PROBLEM: &str = r#"
shared = ["../lib/limits.py"]

[[groups]]
name = "small"
points = 40
validator_args = ["9"]
tests = [{ name = "one", file = "manual/one.in" }, { name = "random", run = "random 9 {seed}", count = 2 }]

[[groups]]
name = "large"
points = 60
validator_args = ["1000000"]
tests = [{ name = "random", run = "random 1000000 {seed}" }]

[solutions]
"one_digit.py" = { verdict = "WA", score = 40 }
"#;

/// A workspace with the problem `double`, generated.
pub(crate) fn double(site: Site) -> Site {
    let generator = "import os, sys, limits\nassert sys.argv[2:] == [os.environ['JUDGE_SEED']]\nprint(limits.LEAST + int(sys.argv[2]) % int(sys.argv[1]))";
    site.write("judge.toml", "format = 1").write("problems/lib/limits.py", "LEAST = 1");
    for (name, text) in [
        ("problem.toml", PROBLEM),
        ("manual/one.in", "1\n"),
        ("generators/random.py", generator),
        (
            "validator.py",
            "import sys, limits\nif not limits.LEAST <= int(input()) <= int(sys.argv[1]): sys.exit('out of range')",
        ),
        ("solutions/reference.py", "print(2 * int(input()))"),
        ("solutions/one_digit.py", "print(2 * int(input()[0]))"),
    ] {
        site.write(format!("problems/double/{name}"), text);
    }
    site.judge(&["generate"]).exits(0);
    site
}

/// The code and file of each error.
fn errors(report: &Value) -> Value {
    let findings = report["problems"][0]["findings"].as_array().unwrap().iter();
    findings
        .filter(|finding| finding["level"] == "error")
        .map(|finding| json!([finding["code"], finding["file"]]))
        .collect()
}

#[test]
fn seeds_are_pinned_and_adding_a_test_changes_no_other() {
    let site = double(Site::new());
    let manifest: Value = serde_json::from_str(&site.read("testdata/double/manifest.json")).unwrap();
    assert_eq!(manifest["format"], 1);
    assert_eq!(manifest["tests"]["large/random"]["from"], "random 1000000 {seed} (seed 1096524866)");

    let before = files_under(&site.path("testdata/double/small"));
    site.edit(
        "problems/double/problem.toml",
        "tests = [{ name = \"one\"",
        "tests = [{ name = \"z\", input = \"7\" }, { name = \"one\"",
    );
    site.judge(&["generate"]).exits(0).says("2 files added");
    assert_eq!(files_under(&site.path("testdata/double/small"))[..before.len()], before);
    assert_eq!(site.read("testdata/double/small/z.ans"), "14\n");
}

#[test]
fn check_finds_each_kind_of_difference_and_changes_nothing() {
    let site = double(Site::new());
    site.judge(&["generate", "--check"]).exits(0).says("up to date");
    fs::remove_file(site.path("testdata/double/small/one.ans")).unwrap();
    site.write("testdata/double/small/random-1.in", "55\n").write("testdata/double/large/old.in", "1\n");
    site.write("problems/double/manual/one.in", "2\n");
    let before = files_under(&site.path("testdata"));
    let expected = json!([
        ["stale", "testdata/double/small/one.in"],
        ["missing", "testdata/double/small/one.ans"],
        ["edited", "testdata/double/small/random-1.in"],
        ["stale", "testdata/double/manifest.json"],
        ["stray", "testdata/double/large/old.in"],
    ]);
    assert_eq!(errors(&site.judge(&["generate", "--check", "--json"]).exits(1).json()), expected);
    assert_eq!(files_under(&site.path("testdata")), before);

    site.judge(&["generate"]).exits(0).says("random-1.in: it had been edited by hand");
    let kept = [("large/old.in".into(), b"1\n".to_vec()), ("small/random-1.in".into(), b"55\n".to_vec())];
    assert_eq!(files_under(&site.path("testdata/.double.kept/1")), kept);
    site.judge(&["generate", "--check"]).exits(0);
    site.write("testdata/renamed/g/t.in", "1\n");
    site.judge(&["generate", "--check"]).exits(1).says("testdata/renamed: stray");
}

#[test]
fn check_really_reruns_the_generators() {
    let site = double(Site::cold());
    site.write(
        "problems/double/generators/random.py",
        "import sys, time\nprint(1 + time.time_ns() // 7 % int(sys.argv[1]))",
    );
    site.judge(&["generate"]).exits(0);
    site.judge(&["generate", "--check"]).exits(1).says("stale");
}

#[test]
fn a_change_to_shared_code_is_seen() {
    let site = double(Site::new());
    site.write("problems/lib/limits.py", "LEAST = 0");
    site.judge(&["generate"]).exits(0).says("changed");
}

#[test]
fn a_generate_that_fails_leaves_the_old_tests_whole() {
    for (file, text, code, says) in [
        ("generators/random.py", "print(5)\nraise SystemExit('no luck')", "generator_failed", "no luck"),
        (
            "generators/random.py",
            "print(10)",
            "invalid_input",
            "test small/random-1: validator.py rejects it: out of range",
        ),
        ("generators/random.py", "print(", "broken_program", "it does not compile"),
        ("solutions/reference.py", "print(1 // (int(input()) - 1))", "reference_failed", "ZeroDivisionError"),
    ] {
        let site = double(Site::new());
        let before = files_under(&site.path("testdata"));
        site.write(format!("problems/double/{file}"), text);
        let report = site.judge(&["generate", "--json"]).exits(1).says(says).json();
        assert_eq!(errors(&report)[0], json!([code, format!("problems/double/{file}")]));
        assert_eq!(files_under(&site.path("testdata")), before);
    }
}

#[test]
fn tests_of_a_later_format_are_refused_and_kept() {
    let site = double(Site::new());
    site.edit("testdata/double/manifest.json", "\"format\": 1", "\"format\": 2");
    site.judge(&["generate"]).exits(2).says("needs a later version");
    assert!(site.read("testdata/double/manifest.json").contains("\"format\": 2"));
}

#[test]
fn verify_holds_each_solution_to_its_verdict_and_score() {
    let site = double(Site::new());
    let report = site.judge(&["verify", "--json"]).exits(0).json();
    let solutions = report["problems"][0]["solutions"].as_array().unwrap().iter();
    let solutions: Value =
        solutions.map(|one| json!([one["source"], one["verdict"], one["score"], one["ok"]])).collect();
    assert_eq!(solutions, json!([["reference.py", "AC", 100, true], ["one_digit.py", "WA", 40, true]]));

    site.edit("problems/double/problem.toml", "score = 40", "score = 0");
    site.judge(&["verify"]).exits(1).says("expected WA 0, got WA 40 on large/random");
    site.edit(
        "problems/double/problem.toml",
        "verdict = \"WA\", score = 0",
        "verdict = [\"TLE\", \"wa\"], score = [30, 50]",
    );
    site.judge(&["verify"]).exits(0);
    site.write("problems/double/solutions/unlisted.py", "print(0)");
    site.judge(&["verify"]).exits(1).says("unlisted.py: expected AC, got WA");
}

#[test]
fn verify_validates_the_tests_on_disk_with_their_groups_arguments() {
    let site = double(Site::new());
    site.write("testdata/double/small/one.in", "10\n").write("testdata/double/small/one.ans", "20\n");
    let report = site.judge(&["verify", "--json"]).exits(1).json();
    assert!(errors(&report).as_array().unwrap().contains(&json!(["invalid_input", "testdata/double/small/one.in"])));
}

#[test]
fn verify_never_passes_silently_what_it_could_not_run() {
    let site = double(Site::new());
    site.write("judge.toml", "[languages.odd]\nextensions = ['odd']\nrun = ['no-such-runtime']")
        .write("problems/double/solutions/x.odd", "1");
    let report = site.judge(&["verify", "--json"]).exits(3).json();
    assert_eq!(json!([report["ok"], report["problems"][0]["solutions"][2]["ok"]]), json!([false, null]));
    site.judge(&["verify", "--allow-missing"]).exits(0).says("1 program not checked");
}

#[test]
fn exec_runs_a_generator_as_generate_does() {
    let site = double(Site::new());
    let output =
        site.judge(&["exec", "problems/double/generators/random.py", "--seed", "41", "--", "100", "{seed}"]).exits(0);
    assert_eq!(output.stdout, "42\n");
}

#[test]
fn a_submission_gets_neither_the_kit_nor_shared_code() {
    let site = double(Site::new());
    assert_eq!(site.submit("double", "a.py", "import limits")["verdict"], "RE");
    assert_eq!(site.submit("double", "a.rs", "use judge_kit::Rng;\nfn main() { Rng::new(1); }")["verdict"], "CE");
}

#[test]
fn cargo_knows_every_rust_file_of_the_bundled_problems() {
    let problems = repository().join("problems");
    let mut cargo = std::process::Command::new(env!("CARGO"));
    let metadata =
        run(cargo.args(["metadata", "--no-deps", "--format-version=1", "--offline"]).current_dir(&problems), b"")
            .exits(0)
            .stdout;
    for (file, bytes) in files_under(&problems) {
        if file.extension().is_some_and(|end| end == "rs") && String::from_utf8_lossy(&bytes).contains("fn main(") {
            assert!(
                metadata.contains(&format!("problems/{}\"", file.display())),
                "add {} to problems/Cargo.toml",
                file.display()
            );
        }
    }
}
