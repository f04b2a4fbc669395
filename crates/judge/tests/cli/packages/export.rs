use super::{ECHO, findings, outcome, wrong_on};
use crate::support::{Site, run};

const PROBLEM: &str = r#"title = "Echo: \"quoted\""
limits = { time = "5s" }
[[groups]]
name = "sample"
tests = [{ name = "zero", input = "0" }]
[[groups]]
name = "whole"
points = 40
tests = [{ name = "one", input = "1" }]
[[groups]]
name = "each"
points = 60
scoring = "sum"
requires = ["whole"]
tests = [{ name = "two", input = "2" }, { name = "three", input = "3" }, { name = "hidden", input = "987654" }]
[solutions]
"misses_two.py" = { verdict = "WA", score = 80 }
"#;

fn problem() -> Site {
    let site = Site::new();
    site.write("echo/problem.toml", PROBLEM)
        .write("echo/statement.en.md", "# Echo\n\nPrint $n$.\n")
        .write("echo/validator.py", "int(input())\n")
        .write("echo/solutions/reference.py", ECHO)
        .write("echo/solutions/misses_two.py", wrong_on("2"));
    site.judge(&["generate", "echo"]).exits(0);
    site
}

#[test]
fn an_exported_package_verifies_and_scores_as_its_source_does() {
    let site = problem();
    for (format, out, expected) in [("icpc", "new.zip", "WA 80"), ("icpc-legacy", "old", "PA 80")] {
        site.judge(&["export", "echo", "--format", format, "--out", out]).exits(0);
        let report = site.judge(&["verify", out, "--json"]).exits(0).json();
        assert_eq!(outcome(&report["problems"][0]["solutions"][1]), expected);
        site.judge(&["export", "echo", "--format", format, "--out", out]).exits(2).says("is there already");
    }
}

#[test]
fn a_rust_checker_becomes_one_file_that_keeps_its_shares() {
    let site = problem();
    let checker = "#[path = \"../lib/rule.rs\"]\nmod rule;\nfn main() {\n    judge_kit::checker(|test| {\n\
        let n = test.input.int(\"n\", 0..=999_999)?;\n Ok(rule::reply(n, test.output.int(\"n\", -1..=999_999)?))\n    })\n}\n";
    let rule = "use judge_kit::Reply;\npub fn reply(n: i64, said: i64) -> Reply {\n\
        if n == said { Reply::accept() } else { Reply::partial(0.5) }\n}\n";
    site.write("echo/checker.rs", checker).write("lib/rule.rs", rule).edit(
        "echo/problem.toml",
        "limits =",
        "shared = [\"../lib/rule.rs\"]\nchecker = { protocol = \"icpc\" }\nlimits =",
    );
    site.judge(&["export", "echo", "--format", "icpc-legacy", "--out", "old"]).exits(0);
    run(
        site.command("rustc").args(["--edition=2021", "--emit=metadata", "old/output_validators/checker/main.rs"]),
        b"",
    )
    .exits(0);
    assert_eq!(outcome(&site.submit("old", "try.py", wrong_on("2"))), "PA 90");
    assert_eq!(outcome(&site.submit("old", "try.py", wrong_on("1"))), "PA 60");
    site.judge(&["export", "echo", "--format", "icpc", "--out", "new"]).exits(0);
    assert_eq!(outcome(&site.submit("new", "try.py", wrong_on("2"))), "PA 90");
}

#[test]
fn a_testlib_checker_is_adapted_to_the_icpc_protocol() {
    let site = problem();
    site.write("echo/checker.py", "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n").edit(
        "echo/problem.toml",
        "limits =",
        "checker = { protocol = \"testlib\" }\nlimits =",
    );
    site.judge(&["export", "echo", "--format", "icpc", "--out", "new"]).exits(0);
    assert_eq!(outcome(&site.submit("new", "try.py", wrong_on("2"))), "WA 80");
}

#[test]
fn pass_fail_drops_the_points() {
    let site = problem();
    site.judge(&["export", "echo", "--format", "icpc", "--pass-fail", "--out", "new"]).exits(0);
    let report = site.judge(&["verify", "new", "--json"]).exits(0).json();
    assert_eq!(outcome(&report["problems"][0]["solutions"][1]), "WA 0");
    // BAPCtools fails a problem that has no answer validator.
    site.write("new/data/secret/1-whole/1-one.ans", " 1\n");
    site.write("new/data/secret/1-whole/2-new.in", "5\n").write("new/data/secret/1-whole/2-new.ans", "5\n");
    assert_eq!(findings(&site.judge(&["verify", "new", "--json"]).exits(1).json(), "invalid_answer"), ["1-one.ans"]);
}

#[test]
fn a_students_copy_judges_by_itself() {
    let site = problem();
    site.judge(&["export", "echo", "--format", "student", "--out", "handout"]).exits(0);
    assert_eq!(site.submit("handout", "try.py", ECHO)["verdict"], "AC");
    assert_eq!(site.submit("handout", "try.py", wrong_on("0"))["verdict"], "WA");
}
