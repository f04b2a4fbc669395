//! The findings of `judge verify`, each on a fixture that has the fault.

use serde_json::Value;

use crate::support::{Site, fixture};

/// The sound problem as `p`, with the files of `fault` over it.
pub(crate) fn with_fault(site: Site, fault: &str) -> Site {
    site.copy(fixture("review/sound"), "p").copy(fixture("review").join(fault), "p");
    site
}

pub(crate) fn sound() -> Site {
    with_fault(Site::new(), "sound")
}

fn append(site: &Site, text: &str) {
    site.write("p/problem.toml", site.read("p/problem.toml") + text);
}

/// Generates the tests, and gives each finding as `level code file: message`.
fn findings(site: &Site) -> Vec<String> {
    site.judge(&["generate", "p"]).exits(0);
    lines(&site.json(&["verify", "p"]))
}

fn lines(report: &Value) -> Vec<String> {
    let line = |finding: &Value| {
        let [level, code, file, message] =
            ["level", "code", "file", "message"].map(|key| finding[key].as_str().unwrap());
        format!("{level} {code} {file}: {message}")
    };
    report["problems"][0]["findings"].as_array().unwrap().iter().map(line).collect()
}

#[track_caller]
fn assert_start(found: &[String], starts: &[&str]) {
    let matches = found.len() == starts.len() && found.iter().zip(starts).all(|(line, start)| line.starts_with(start));
    assert!(matches, "expected {starts:#?}\nfound {found:#?}");
}

#[test]
fn a_sound_problem_has_no_findings() {
    assert_start(&findings(&sound()), &[]);
}

#[test]
fn a_second_review_runs_nothing_even_where_it_finds_faults() {
    let site = with_fault(Site::cold(), "crashing_checker");
    site.copy(fixture("review/seeded_by_the_clock"), "p");
    append(&site, "[checker]\nprotocol = 'icpc'\n");
    let cold = findings(&site);
    let warm = site.json(&["verify", "p"]);
    assert_eq!((&warm["work"]["runs"], &warm["work"]["builds"]), (&0.into(), &0.into()));
    assert_eq!(lines(&warm), cold);
    assert_start(&cold[..2], &["error nondeterministic_generator p/generators/uniform.py", "error checker_crashes"]);
}

#[test]
fn a_generator_with_a_fixed_seed_makes_duplicates() {
    assert_start(
        &findings(&with_fault(Site::new(), "fixed_seed")),
        &[
            "warning ignored_seed p/generators/uniform.py: it makes the same all/long-1 whatever the seed",
            "warning duplicate_test p/testdata/all/long-2.in: all/long-2 is the same as all/long-1, though the seeds differ",
        ],
    );
}

#[test]
fn a_fixed_seed_is_found_with_one_test_but_a_fixed_case_needs_no_seed() {
    let site = with_fault(Site::new(), "fixed_seed");
    site.edit("p/problem.toml", ", count = 2", "");
    assert_start(&findings(&site), &["warning ignored_seed"]);
    site.write("p/generators/uniform.py", "# Not random.\nprint(20, 5)\nprint(*range(1, 21))\n");
    assert_start(&findings(&site), &[]);
}

#[test]
fn a_generator_that_changed_since_the_tests_were_made_is_named() {
    let site = sound();
    site.judge(&["generate", "p"]).exits(0);
    site.edit("p/generators/uniform.py", "randint(1, 100) for", "randint(1, 9) for");
    assert_start(&lines(&site.json(&["verify", "p"])), &["warning stale_test p/generators/uniform.py"]);
}

#[test]
fn a_copy_in_another_group_is_needless_only_if_that_requires_the_first() {
    let site = sound();
    append(&site, "[[groups]]\nname = 'more'\ntests = [{ name = 'copy', input = \"1 1\\n2\\n\" }]\n");
    assert_start(
        &findings(&site),
        &["note duplicate_test p/testdata/more/copy.in: more/copy is the same as all/least"],
    );
    append(&site, "requires = ['all']\n");
    assert_start(&findings(&site), &["warning duplicate_test"]);
}

#[test]
fn unused_generators_solutions_and_files_are_named() {
    assert_start(
        &findings(&with_fault(Site::new(), "unused_files")),
        &[
            "warning unused_generator p/generators/forgotten.py",
            "warning unused_solution p/solutions/others: a folder is one solution, so only one of main.py and second.py",
            "warning unused_solution p/draft.py",
            "warning unused_file p/manual/old.in",
        ],
    );
}

#[test]
fn the_kit_tells_which_bounds_no_test_reaches() {
    let site = with_fault(Site::new(), "loose_bounds");
    std::fs::remove_file(site.path("p/validator.py")).unwrap();
    append(&site, "[[groups]]\nname = 'few'\nvalidator_args = ['--max-n', '3']\n");
    append(&site, "tests = [{ name = 'two', input = \"2 5\\n7 8\\n\" }]\n");
    assert_eq!(
        findings(&site),
        [
            "reaches the lower bound of a, 0; the nearest is 1",
            "in few reaches the upper bound of n, 3; the nearest is 2",
            "in all reaches the upper bound of n, 30; the nearest is 20",
        ]
        .map(|end| format!("warning unreached_bound p/validator.rs: no test {end}"))
    );
}

#[test]
fn a_validator_in_any_language_can_tell_its_bounds_in_either_format() {
    let site = sound();
    let log =
        "import os\nwith open(os.environ['JUDGE_BOUNDS'], 'w') as log:\n    print(1, n, 25, 'the size', file=log)\n";
    site.write("p/validator.py", site.read("p/validator.py") + log + "    print('\"k\": max-value-hit', file=log)\n");
    assert_start(
        &findings(&site),
        &[
            "warning unreached_bound p/validator.py: no test reaches the lower bound of k",
            "warning unreached_bound p/validator.py: no test reaches the upper bound of the size, 25; the nearest is 20",
        ],
    );
}

#[test]
fn a_silent_validator_is_probed_past_the_first_line_of_the_tests() {
    let site = sound();
    site.edit("p/validator.py", "<= 100", "<= 1000");
    let message = "no test reaches the upper bound of number 2 on line 1: 101 is valid, and none has more than 100";
    assert_eq!(findings(&site), [format!("warning unreached_bound p/validator.py: {message}")]);
}

#[test]
fn a_lax_validator_fails_only_a_strict_run_and_can_be_allowed() {
    let site = with_fault(Site::new(), "lax_validator");
    let spoils = "a last number of 40 digits, a negative number of 40 digits, a leading zero, a space at the end of a line and 3 more";
    assert_eq!(findings(&site), [format!("warning lax_validator p/validator.py: it accepts {spoils}")]);
    site.judge(&["verify", "p"]).exits(0).says("[lax_validator]");
    site.judge(&["verify", "p", "--strict"]).exits(1);
    site.judge(&["verify", "p", "--strict", "--allow", "thin_margin,lax_validator"])
        .exits(0)
        .says("note: p/validator.py");
    site.judge(&["verify", "p", "--allow", "unexpected_result"]).exits(2);
    site.edit("p/problem.toml", "format = 1", "format = 1\nallow = ['lax_validator']");
    site.judge(&["verify", "p", "--strict"]).exits(0);
    site.edit("p/problem.toml", "lax_validator", "lax_validater");
    site.judge(&["verify", "p"]).exits(1).says("did you mean `lax_validator`?");
}

#[test]
fn a_checker_that_accepts_an_empty_output_is_an_error() {
    let site = with_fault(Site::new(), "gullible_checker");
    append(&site, "[checker]\nprotocol = 'icpc'\n");
    let message = "it gives points for an empty output and the answer followed by junk";
    assert_eq!(findings(&site), [format!("error checker_accepts_junk p/checker.py: {message}")]);
    site.judge(&["verify", "p"]).exits(1);
}

#[test]
fn an_interactor_that_crashes_on_junk_is_an_error() {
    let site = with_fault(Site::new(), "crashing_interactor");
    site.edit("p/problem.toml", "format = 1", "format = 1\nkind = 'interactive'");
    append(&site, "[interactor]\nprotocol = 'icpc'\n");
    assert_start(
        &findings(&site),
        &["error checker_crashes p/interactor.py: on all/least, an empty output would get JE"],
    );
}

#[test]
fn a_correct_solution_that_writes_past_its_array_is_found() {
    let found = findings(&with_fault(Site::new(), "lucky_solution"));
    assert_start(&found, &["warning sanitizer_fault p/solutions/lucky.cpp: it passes by luck"]);
    assert!(found[0].ends_with("an access past the end of an array at line 8"), "{found:?}");
}

/// The solution spins until its own CPU clock says 0.7 s, so its time does not depend on the machine.
#[test]
fn a_limit_too_near_a_correct_or_a_slow_solution_gets_a_better_one_suggested() {
    let site = with_fault(Site::new(), "thin_margin");
    let suggested = |limit: &str, says: &str| {
        site.judge(&["generate", "p"]).exits(0);
        let found = lines(&site.json(&["verify", "p", "--time", limit]));
        assert_start(&found, &["warning thin_margin p/solutions/spins.py: it takes"]);
        assert!(found[0].contains(says), "{found:?}");
        let better = found[0].rsplit_once("suggested limit: ").unwrap().1.to_owned();
        better.trim_end_matches(" s").parse::<f64>().unwrap()
    };
    assert!((1.3..=2.0).contains(&suggested("1.1s", "on all/least, more than half the limit of 1.1 s")));
    append(&site, "[solutions]\n'spins.py' = { verdict = 'TLE' }\n");
    site.edit("p/solutions/spins.py", "0.7", "1.3");
    assert!((0.7..=0.8).contains(&suggested("1s", "on all/least, less than 1.5 times the limit of 1 s")));
}

#[test]
fn a_plain_folder_has_only_warnings() {
    let site = Site::new().with_sum();
    site.write("sum/2.in", "1 2\n").write("sum/2.ans", "3\n");
    let found = lines(&site.judge(&["verify", "sum", "--json"]).exits(0).json());
    assert_start(&found, &["warning no_validator", "warning duplicate_test sum/2.in", "warning no_solutions"]);
}

#[test]
fn many_pairs_of_equal_tests_are_one_warning() {
    let site = Site::new();
    for number in 0..160 {
        site.write(format!("t/{number}.in"), format!("{}\n", number / 2)).write(format!("t/{number}.ans"), "0\n");
    }
    let found = lines(&site.json(&["verify", "t"]));
    assert_start(
        &found,
        &["warning no_validator", "warning duplicate_test t/1.in: 1 is the same as 0", "warning no_solutions"],
    );
    site.judge(&["verify", "t"]).says("9 is the same as 8").says("and 75 more sets of equal tests");
}

#[test]
fn a_package_with_no_accepted_solution_is_told_so() {
    let site = Site::new();
    site.write("p/problem.yaml", "name: P").write("p/data/secret/1.in", "1\n").write("p/data/secret/1.ans", "1\n");
    site.write("p/submissions/wrong_answer/a.py", "print(2)");
    site.judge(&["verify", "p", "--time", "2s"]).exits(0).says("no solution is filed as accepted");
}

#[test]
fn a_score_without_the_slow_tests_says_what_it_is_out_of() {
    let site = Site::new();
    let groups = "title = 'Echo'\nlimits = { time = '5s' }\n[[groups]]\nname = 'quick'\npoints = 73\ntests = [{ name = 'a', input = '1' }]\n\
        [[groups]]\nname = 'long'\npoints = 27\ntests = [{ name = 'b', input = '2', slow = true }]\n";
    site.write("p/problem.toml", groups).write("p/solutions/reference.py", "print(input())\n");
    site.judge(&["generate", "p"]).exits(0);
    let screen = site.judge(&["verify", "p"]).exits(0);
    screen.says("73 of 73").says("not run on 1 slow test, worth 27 of the 100 points");
    let report = site.json(&["verify", "p", "--slow"]);
    let solution = &report["problems"][0]["solutions"][0];
    assert_eq!((&solution["score"], &solution["slow_tests_left_out"]), (&100.into(), &0.into()));
}
