//! Weights, rounding and overrides.

use super::support::*;

fn class() -> School {
    let school = School::new();
    school.write("class/ana/sum.py", RIGHT).write("class/bo/sum.py", HALF).write("class/cy/.keep", "");
    school
}

#[test]
fn weights_and_rounding_are_exact_until_the_one_step() {
    let school = class().with_zero();
    school.write("class/ana/zero.py", WRONG);
    for (keys, expected) in [
        ("", "ana 300, bo 100, cy –"),
        ("missing = 'zero'", "ana 300, bo 100, cy 0"),
        ("out_of = 10", "ana 10, bo 3.33, cy –"),
        ("out_of = 10\ndecimals = 0\nrounding = 'up'", "ana 10, bo 4, cy –"),
        ("out_of = 20\ndecimals = 1\nrounding = 'down'", "ana 20, bo 6.6, cy –"),
        ("out_of = 7.5\ndecimals = 0", "ana 7.5, bo 3, cy –"),
    ] {
        let book = school.policy(format!("format = 1\n{keys}\n[weights]\nsum = 2\n")).grade("class");
        assert_eq!(totals(&book), expected, "{keys}");
    }
}

#[test]
fn an_override_sets_a_score_a_file_or_a_total() {
    let school = class();
    let overrides = [("ana", "score = 80"), ("bo", "file = 'retry.py'"), ("cy", "total = 60")];
    school.policy(
        overrides.map(|(id, key)| format!("[[overrides]]\nstudent = '{id}'\n{key}\nreason = 'agreed'\n")).concat(),
    );
    let book = school.write("class/bo/retry.py", RIGHT).grade("class");
    assert_eq!(totals(&book), "ana 80, bo 100, cy 60");
    assert_eq!(
        serde_json::json!(student(&book, "ana").results[0])["override"],
        serde_json::json!({ "reason": "agreed", "judged_score": 100 })
    );
    assert_eq!(notes(&book, "bo"), "Override: judged retry.py: agreed");
}

#[test]
fn an_override_finds_a_name_in_either_order() {
    let school = class();
    school
        .roster("id,name\nana,\"Lind, Ana\"\n")
        .policy("[[overrides]]\nstudent = 'Ana Lind'\ntotal = 7\nreason = 'x'");
    assert_eq!(totals(&school.grade("class")), "ana 7, bo 50, cy –");
}

#[test]
fn an_empty_policy_is_pointed_out() {
    assert_warns(&class().policy("").grade("class"), "policy.toml is empty.");
}

#[test]
fn a_slip_in_the_policy_is_pointed_at() {
    let school = class();
    let entry = |keys: &str| format!("[[overrides]]\nreason = 'x'\n{keys}\n");
    for (policy, cause) in [
        ("format = 2".to_owned(), "unknown format"),
        ("decimal = 1".into(), "did you mean `decimals`?"),
        ("[weights]\nsun = 2".into(), "there is no problem `sun`"),
        ("[weights]\nsum = -1".into(), "out of range"),
        ("[late]\npenalty = 0.1".into(), "such as \"10%\""),
        ("[late]\npenalty = '1%'\ndeadline = 2026-03-01T10:00:00Z".into(), "has a time zone"),
        ("[late]\npenalty = '1%'\ndeadline = '1 March 2026 noon'".into(), "has `noon` in it"),
        ("[[overrides]]\nstudent = 'ana'\nscore = 1".into(), "missing key `reason`"),
        (entry("student = 'anna'\nscore = 1"), "did you mean `ana`?"),
        (entry("student = 'ana'\nscore = 101"), "the problem is out of 100"),
        (entry("student = 'ana'\nfile = 'x.py'"), "ana sent no source `x.py`"),
        (entry("student = 'ana'"), "changes nothing"),
        (entry("student = 'ana'\nscore = 1").repeat(2), "a second `score`"),
    ] {
        let refusal = school.policy(policy).refusal("class");
        assert_has(&refusal, "policy.toml:");
        assert_has(&refusal, cause);
    }
}
