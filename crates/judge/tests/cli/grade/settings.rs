//! How the command finds a policy and a roster. What they mean is tested in judge-class.

use super::*;

const OVERRIDE: &str = "[[overrides]]\nstudent = 'ana'\nscore = 80\nreason = 'agreed'\n";

#[test]
fn a_policy_in_the_output_folder_serves_every_grading_of_its_assignment() {
    let site = school();
    site.write("class/ana.py", RIGHT);
    // The output folder may lie among the submissions.
    site.write("class/out/policy.toml", OVERRIDE);
    for _ in 0..2 {
        assert_eq!(totals(&grade(&site, "class", &["--out", "class/out"])), "ana 80");
    }
    site.write("next/1.in", "2 2\n").write("next/1.ans", "4\n");
    let next_week = site.judge(&["grade", "class", "--problem", "next", "--out", "class/out"]);
    next_week.exits(2).says("class/out/policy.toml lies beside the grading of another assignment (sum)");

    std::fs::remove_file(site.path("class/out/policy.toml")).unwrap();
    attempt(&site, "class", &["--out", "class/out"])
        .exits(0)
        .says("The last grading used the policy class/out/policy.toml");
}

#[test]
fn a_slip_in_a_policy_or_a_roster_stops_the_grading_before_anything_is_written() {
    let site = school();
    site.write("class/ana.py", RIGHT)
        .write("rules.toml", "decimal = 1")
        .write("list.csv", b"id,name\n1,\xc0\xed\xe0\n");
    attempt(&site, "class", &["--policy", "rules.toml"]).exits(2).says("rules.toml:1").says("did you mean `decimals`?");
    attempt(&site, "class", &["--roster", "list.csv"]).exits(2).says("list.csv").says("--encoding");
    assert!(!site.path("grades").exists());
    attempt(&site, "class", &["--roster", "list.csv", "--encoding", "windows-1251", "--dry-run"]).exits(0).says("Ана");
}
