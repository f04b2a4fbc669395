//! Weights, lateness, rounding and overrides.

use super::*;

fn class() -> Site {
    let site = school();
    site.write("class/ana/sum.py", RIGHT)
        .write("class/bo/sum.py", HALF)
        .write("class/bo/retry.py", RIGHT)
        .write("class/cy/.keep", "");
    site
}

fn under(site: &Site, policy: &str, more: &[&str]) -> Output {
    site.write("policy.toml", policy);
    attempt(site, "class", &[&["--policy", "policy.toml"], more].concat())
}

#[test]
fn weights_and_rounding_are_exact_until_the_one_step() {
    let site = class();
    std::fs::remove_file(site.path("class/bo/retry.py")).unwrap();
    site.write("zero/1.in", "").write("zero/1.ans", "0").write("class/ana/zero.py", WRONG);
    for (keys, expected) in [
        ("", "ana 300, bo 100"),
        ("out_of = 10", "ana 10, bo 3.33"),
        ("out_of = 10\ndecimals = 0\nrounding = 'up'", "ana 10, bo 4"),
        ("out_of = 20\ndecimals = 1\nrounding = 'down'", "ana 20, bo 6.6"),
        ("out_of = 7.5\ndecimals = 0", "ana 7.5, bo 3"),
    ] {
        let book =
            under(&site, &format!("format = 1\n{keys}\n[weights]\nsum = 2\n"), &["--problem", "zero"]).exits(0).json();
        assert_eq!(totals(&book), format!("{expected}, cy null"), "{keys}");
    }
    assert_eq!(totals(&under(&site, "missing = 'zero'", &[]).exits(0).json()), "ana 100, bo 50, cy 0");
}

#[test]
fn lateness_comes_from_the_worksheets_times_or_its_status() {
    let site = school();
    let times = [
        ("", "Sunday, 1 March 2026, 11:59 PM"),
        (" - 5 mins late", "Monday, 2 March 2026, 12:04 AM"),
        (" - 1 day late", "Monday, 2 March 2026, 11:59 PM"),
        (" - 1 day 1 min late", "Tuesday, 3 March 2026, 12:00 AM"),
        (" - 30 days late", "Tuesday, 31 March 2026, 11:59 PM"),
        (" - Extension granted until: Friday", "Tuesday, 3 March 2026, 9:00 AM"),
    ];
    let mut roster = MOODLE_HEADER.to_owned();
    for (id, (status, time)) in times.iter().enumerate() {
        site.write(format!("class/S{id}_{id}_assignsubmission_file/sum.py"), RIGHT);
        roster += &format!("Participant {id},S{id},,Submitted for grading{status},,,10.00,Yes,\"{time}\",-,\n");
    }
    site.write("roster.csv", &roster);
    let rule = "[late]\npenalty = '10%'\nper = 'day'\nmax_penalty = '50%'\ngrace_minutes = 5\n";
    for deadline in ["", "deadline = 2026-03-01 23:59:00"] {
        let book = under(&site, &format!("{rule}{deadline}"), &["--roster", "roster.csv"]).exits(0).json();
        assert_eq!(totals(&book), "0 100, 1 100, 2 90, 3 80, 4 50, 5 100");
        assert_eq!(notes(student(&book, "3")), "late: late by 1 d 1 min, 20% off");
        assert_eq!(column(&site.read("grades/moodle-worksheet.csv"), b',', 5), ["10", "10", "9", "8", "5", "10"]);
    }
    site.edit("roster.csv", "Sunday, 1 March 2026,", "01/03/2026");
    let policy = format!("{rule}deadline = 2026-03-01");
    under(&site, &policy, &["--roster", "roster.csv"])
        .exits(2)
        .says("line 2: `01/03/2026 11:59 PM` could be day-first");
    under(&site, &policy, &[]).exits(0).says("The late penalty was applied to nobody");
}

#[test]
fn canvas_lateness_counts_once_and_can_be_waived() {
    let site = school();
    site.write("class/ana_LATE_1_7_sum.py", RIGHT)
        .write("class/bo_LATE_2_8_sum.py", RIGHT)
        .write("class/cy_3_9_sum.py", RIGHT);
    let policy =
        "[late]\npenalty = '12.5%'\nper = 'day'\n[[overrides]]\nstudent = 2\nlate_penalty = '0%'\nreason = 'ill'";
    assert_eq!(totals(&under(&site, policy, &[]).exits(0).json()), "1 87.5, 2 100, 3 100");
}

#[test]
fn overrides_kept_in_the_output_folder_survive_regrading() {
    let site = class();
    let overrides = [("ana", "score = 80"), ("bo", "file = 'retry.py'"), ("cy", "total = 60")];
    site.write(
        "grades/policy.toml",
        overrides.map(|(id, key)| format!("[[overrides]]\nstudent = '{id}'\n{key}\nreason = 'agreed'\n")).concat(),
    );
    for _ in 0..2 {
        let book = grade(&site, "class", &[]);
        assert_eq!(totals(&book), "ana 80, bo 100, cy 60");
        assert_eq!(
            student(&book, "ana")["results"][0]["override"],
            serde_json::json!({ "reason": "agreed", "judged_score": 100 })
        );
        assert_eq!(notes(student(&book, "bo")), "override: judged retry.py: agreed");
    }
    std::fs::remove_file(site.path("grades/policy.toml")).unwrap();
    attempt(&site, "class", &[]).exits(0).says("The last grading used the policy grades/policy.toml");
}

#[test]
fn a_slip_in_the_policy_is_pointed_at() {
    let site = class();
    let entry = |keys: &str| format!("[[overrides]]\nreason = 'x'\n{keys}\n");
    for (policy, cause) in [
        ("format = 2".to_owned(), "unknown format"),
        ("decimal = 1".into(), "did you mean `decimals`?"),
        ("[weights]\nsun = 2".into(), "there is no problem `sun`"),
        ("[weights]\nsum = -1".into(), "out of range"),
        ("[late]\npenalty = 0.1".into(), "such as \"10%\""),
        ("[late]\npenalty = '1%'\ndeadline = 2026-03-01T10:00:00Z".into(), "has a time zone"),
        ("[[overrides]]\nstudent = 'ana'\nscore = 1".into(), "missing key `reason`"),
        (entry("student = 'anna'\nscore = 1"), "did you mean `ana`?"),
        (entry("student = 'ana'\nscore = 101"), "the problem is out of 100"),
        (entry("student = 'ana'\nfile = 'x.py'"), "ana sent no source `x.py`"),
        (entry("student = 'ana'"), "changes nothing"),
        (entry("student = 'ana'\nscore = 1").repeat(2), "a second `score`"),
    ] {
        under(&site, &policy, &[]).exits(2).says("policy.toml:").says(cause);
    }
    assert!(!site.path("grades").exists());
}
