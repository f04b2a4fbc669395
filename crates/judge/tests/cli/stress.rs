//! `judge stress` and `judge mutate`, on a problem whose tests never have a number that equals k.

use serde_json::Value;

use crate::review::sound;
use crate::support::Site;

/// Only a bound: each search that uses it ends at its first find.
const AMPLE: &str = "5m";

fn weakly_tested() -> Site {
    let site = sound();
    let reference = site.read("p/solutions/reference.py");
    site.write("strict.py", reference.replace(">=", ">")).write("right.py", reference);
    site.edit("p/problem.toml", "uniform 20\", count = 2", "uniform 19\"").judge(&["generate", "p"]).exits(0);
    site.judge(&["run", "p", "strict.py"]).exits(0);
    site
}

/// Pastes a line that the command printed, and makes the tests.
fn add_test(site: &Site, line: &Value) {
    site.edit("p/problem.toml", "tests = [\n", &format!("tests = [\n{}\n", line.as_str().unwrap()));
    site.judge(&["generate", "p"]).exits(0);
}

#[test]
fn a_failing_input_is_shrunk_and_both_of_its_lines_make_a_test_that_catches_the_program() {
    let site = weakly_tested();
    let report = site
        .judge(&["stress", "p", "strict.py", "--for", AMPLE, "--seed", "1", "--out", "o", "--json"])
        .exits(1)
        .json();
    let found = &report["programs"][0]["counterexample"];
    assert_eq!(
        (&report["found"], &found["verdict"], &found["answer_start"]),
        (&true.into(), &"WA".into(), &"1".into())
    );
    assert_eq!(site.read(report["input"].as_str().unwrap()), "1 1\n1\n");

    let original = site.read("p/problem.toml");
    for line in [&found["test"], &found["generated_test"]] {
        add_test(site.write("p/problem.toml", &original), line);
        site.judge(&["run", "p", "strict.py"]).exits(1).says("WA on all/stress-");
    }
}

#[test]
fn a_right_program_survives_and_nothing_is_written() {
    let site = weakly_tested();
    let report = site.judge(&["stress", "p", "right.py", "--for", "0.2s", "--json"]).exits(0).json();
    assert_eq!((&report["found"], &report["input"]), (&false.into(), &Value::Null));
    assert!(report["tried"].as_u64() >= Some(1) && !site.path("stress").exists());
}

#[test]
fn small_cases_come_first_even_if_every_command_is_large() {
    let site = weakly_tested();
    site.write("one.py", site.read("right.py") + "assert n > 1\n");
    site.judge(&["stress", "p", "one.py", "--for", AMPLE, "-j", "1"])
        .exits(1)
        .says("· 1 input ·")
        .says(r#"input = "1 1\n1\n""#);
}

#[test]
fn of_a_class_only_the_accepted_programs_are_searched() {
    let site = weakly_tested();
    site.write("class/ana.py", site.read("strict.py")).write("class/bo/main.py", "print(-1)");
    let report = site.judge(&["stress", "p", "class", "--for", AMPLE, "--seed", "1", "--json"]).exits(1).json();
    let standing = |program: &Value| format!("{} {}", program["source"], program["status"]);
    let programs: Vec<_> = report["programs"].as_array().unwrap().iter().map(standing).collect();
    assert_eq!(programs, [r#""ana.py" "failed""#, r#""bo/main.py" "rejected""#]);
}

#[test]
fn an_input_that_the_validator_rejects_is_never_a_counterexample() {
    let site = weakly_tested();
    site.write("p/generators/uniform.py", "print('1 101\\n101')");
    site.judge(&["stress", "p", "strict.py"])
        .exits(3)
        .says("validator.py rejects it")
        .says("no input that could be judged");
}

#[test]
fn what_can_not_be_stressed_is_a_usage_error() {
    let site = weakly_tested().with_sum();
    site.write("broken.py", "def").judge(&["stress", "p", "broken.py"]).exits(2).says("broken.py does not compile");
    site.judge(&["stress", "sum", "right.py"]).exits(2).says("sum has no generators");
    site.judge(&["stress", "p", "right.py", "--group", "big"]).exits(2).says("no group `big`; there are: all");
    site.judge(&["mutate", "p", "--solution", "x.py"]).exits(2).says("there are: reference.py");
    site.write("p/solutions/wrong.py", "print(-1)");
    site.judge(&["mutate", "p", "--solution", "wrong.py"]).exits(2).says("this one gets WA on all/least");
}

#[test]
fn a_surviving_mutant_is_listed_by_line_with_a_test_that_kills_it() {
    let site = weakly_tested();
    let report = site.judge(&["mutate", "p", "--for", AMPLE, "--seed", "1", "--json"]).exits(1).json();
    let mutants = report["mutants"].as_array().unwrap();
    let survivors: Vec<_> = mutants.iter().filter(|mutant| mutant["status"] == "survived").collect();
    assert_eq!(
        (survivors.len(), &survivors[0]["line"], &survivors[0]["after"]),
        (1, &4.into(), &"if number > k:".into())
    );
    assert_eq!((&report["killed"], mutants.len()), (&6.into(), 7));

    add_test(&site, &survivors[0]["counterexample"]["test"]);
    site.judge(&["mutate", "p"]).exits(0).says("7 killed · none survived");
}
