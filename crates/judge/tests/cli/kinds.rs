//! Checkers, passes, answers, drivers and named files.

use serde_json::{Value, json};

use crate::support::{Site, fixture, repository, tiers, verdicts};

const ONE_TEST: &str = "[[groups]]\nname = 'g'\npoints = 50\nscoring = 'min'\ntests = [{ name = 't', input = '7' }]";

/// The problem `p`: one test worth 50, with the input 7 and this checker.
fn checked(settings: &str, protocol: &str, checker: &str) -> Site {
    let site = Site::new();
    site.write("p/problem.toml", format!("{settings}\n[checker]\nprotocol = '{protocol}'\n{ONE_TEST}"));
    site.write(
        "p/checker.py",
        format!("import os, sys, time\ndef put(name, text): open(sys.argv[3] + name, 'w').write(text)\n{checker}"),
    );
    site.write("p/solutions/reference.py", "print('answer')")
        .write("a.py", "print('output')")
        .judge(&["generate", "p"])
        .exits(0);
    site
}

fn outcome(site: &Site) -> Value {
    let result = site.json(&["run", "p", "a.py"]);
    json!([result["verdict"], result["score"], result["tests"][0]["message"]])
}

#[test]
fn an_icpc_checker_sees_its_files_and_gives_two_messages() {
    let sees_all = "assert [open(sys.argv[1]).read(), open(sys.argv[2]).read(), input()] == ['7\\n', 'answer\\n', 'output']\nexit(42)";
    assert_eq!(outcome(&checked("", "icpc", sees_all)), json!(["AC", 50, ""]));
    let site =
        checked("", "icpc", "put('judgemessage.txt', 'wanted 14'); put('teammessage.txt', 'too small'); exit(43)");
    let test = site.json(&["run", "p", "a.py"])["tests"][0].take();
    assert_eq!(
        json!([test["verdict"], test["message"], test["student_message"]]),
        json!(["WA", "wanted 14", "too small"])
    );
}

#[test]
fn a_testlib_checker_is_called_in_its_own_way() {
    let sees_all = "assert [open(name).read() for name in sys.argv[1:]] == ['7\\n', 'output\\n', 'answer\\n']";
    assert_eq!(outcome(&checked("", "testlib", sees_all)), json!(["AC", 50, ""]));
}

#[test]
fn a_checker_that_crashes_hangs_or_does_not_compile_is_a_judge_error() {
    for (checker, says) in [("os.abort()", "the checker was killed by SIGABRT"), ("time.sleep(100)", "was idle")] {
        let result = checked("", "icpc", checker).judge(&["run", "p", "a.py", "--json"]).exits(3).says(says).json();
        assert_eq!(json!([result["verdict"], result["score"]]), json!(["JE", null]));
    }
    let site = checked("", "icpc", "while True: pass");
    site.write("judge.toml", "[limits]\ntime = '9s'\ntime_scale = 0.1")
        .judge(&["run", "p", "a.py"])
        .exits(3)
        .says("the checker passed its time limit");
    site.judge(&["verify", "p"]).exits(3);
    site.write("p/checker.py", "(").judge(&["run", "p", "a.py"]).exits(3).says("checker.py: it does not compile");
}

#[test]
fn a_changed_checker_is_seen_and_its_protocol_is_never_guessed() {
    let site = checked("", "icpc", "exit(42)");
    assert_eq!(outcome(&site)[0], "AC");
    assert_eq!(outcome(site.edit("p/checker.py", "42", "43"))[0], "WA");
    site.write("p/problem.toml", ONE_TEST).judge(&["run", "p", "a.py"]).exits(2).says("never guessed");
}

#[test]
fn only_what_the_checker_hands_on_survives_a_pass() {
    let checker = "said = input()\nif not os.path.exists(sys.argv[3] + 'notes'):\n  put('notes', said); put('nextpass.in', 'second\\n'); exit(42)\n\
                   exit(42 if (open(sys.argv[3] + 'notes').read(), open(sys.argv[1]).read(), said) == ('7', 'second\\n', 'clean') else 43)";
    let site = checked("passes = 2", "icpc", checker);
    site.write(
        "a.py",
        "import os\nword = input()\nmarks = [place + '/judge-test-mark' for place in ('.', os.environ['TMPDIR'], '/dev/shm', 'feedback')]\n\
         if word == 'second': print('marked' if any(map(os.path.exists, marks + ['feedback'])) else 'clean')\n\
         else:\n  print(word)\n  for mark in marks:\n    try: open(mark, 'w')\n    except OSError: assert not mark.startswith('.')",
    );
    for tier in tiers() {
        site.judge(&["run", "p", "a.py", "--sandbox", tier, "--transcript", "t"])
            .exits(0)
            .says("  pass 1\n  < 7\n  > 7\n  pass 2\n  < second\n  > clean\n");
    }
    let test = site.submit("p", "b.py", "assert input() != 'second'\nprint(7)")["tests"][0].take();
    assert_eq!(json!([test["verdict"], test["pass"]]), json!(["RE", 2]));
}

#[test]
fn coins_takes_any_strategy_that_works_and_no_file_between_passes() {
    let site = Site::new();
    let coins = repository().join("problems/coins");
    for (solution, verdict) in [("gray_code.py", "AC"), ("map_in_a_file.py", "WA")] {
        let source = coins.join("solutions").join(solution);
        assert_eq!(site.json(&["run", coins.to_str().unwrap(), source.to_str().unwrap()])["verdict"], verdict);
    }
}

fn output_only() -> Site {
    let site = Site::new();
    let tests = ["a", "b", "c", "d"].map(|name| format!("{{ name = '{name}', input = '{name}' }}")).join(", ");
    site.write(
        "p/problem.toml",
        format!("kind = 'output-only'\n[[groups]]\nname = 'g'\npoints = 100\nscoring = 'sum'\ntests = [{tests}]"),
    );
    site.write("p/solutions/reference.py", "print(input() * 2)").judge(&["generate", "p"]).exits(0);
    site.write("mine/a.out", "aa")
        .write("mine/deep/B.TXT", "\u{feff}bb\r\n")
        .write("mine/d.ans", "no")
        .write("mine/c.in", "cc");
    site
}

#[test]
fn a_missing_answer_costs_only_its_own_test() {
    let site = output_only();
    let result = site.json(&["run", "p", "mine"]);
    assert_eq!((verdicts(&result), &result["score"]), (vec!["AC", "AC", "WA", "WA"], &50.into()));
    assert_eq!(result["tests"][2]["message"], "no answer was handed in for this test");
    assert_eq!(result["notes"], json!(["these files answer no test: c.in"]));
    site.judge(&["run", "p", "p/solutions/reference.py"]).exits(2).says("output-only");
    site.judge(&["verify", "p"]).exits(0);
}

#[test]
fn answers_may_come_as_a_zip() {
    let site = output_only();
    crate::support::run(site.command("python3").args(["-m", "zipfile", "-c", "mine.zip", "mine"]), b"").exits(0);
    assert_eq!(verdicts(&site.json(&["run", "p", "mine.zip"])), ["AC", "AC", "WA", "WA"]);
    site.write("cut.zip", &std::fs::read(site.path("mine.zip")).unwrap()[..60])
        .judge(&["run", "p", "cut.zip"])
        .exits(2)
        .says("cut.zip");
}

fn from_fixture(name: &str) -> Site {
    let site = Site::new();
    site.copy(fixture("problems").join(name), "p").judge(&["generate", "p"]).exits(0);
    site
}

#[test]
#[ignore = "needs Java"]
fn function_style_and_named_files_work_in_cpp_python_and_java() {
    for name in ["function", "named-files"] {
        let report = from_fixture(name).judge(&["verify", "p", "--json"]).exits(0).json();
        let solutions = report["problems"][0]["solutions"].as_array().unwrap();
        assert_eq!(solutions.iter().filter(|solution| solution["verdict"] == "AC").count(), 3, "{report:#}");
    }
}

#[test]
fn a_function_style_problem_takes_only_the_languages_that_it_has_drivers_for() {
    let site = from_fixture("function");
    site.write("a.rs", "fn add() {}")
        .judge(&["run", "p", "a.rs"])
        .exits(1)
        .says("can't be solved in Rust; it takes C++, Java, PyPy, Python 3");
    let with_own_main = "def add(a, b): return a + b\nif __name__ == '__main__': print('trying it out')";
    assert_eq!(site.submit("p", "driver.py", with_own_main)["verdict"], "AC");
}

#[test]
#[ignore = "needs pypy3"]
fn pypy_borrows_the_python_driver() {
    assert_eq!(from_fixture("function").submit("p", "a.pypy", "def add(a, b): return a + b")["verdict"], "AC");
}

#[test]
fn what_is_left_in_place_of_an_output_file_is_never_followed() {
    let site = from_fixture("named-files");
    let answer = site.path("p/testdata/all/small.ans");
    let tricks = [
        format!("os.symlink({answer:?}, 'add.out')"),
        "os.mkdir('add.out')".into(),
        "os.mkfifo('add.out')".into(),
        "print(3)".into(),
    ];
    for (trick, tier) in
        tricks.iter().flat_map(|trick| tiers().into_iter().chain(["none"]).map(move |tier| (trick, tier)))
    {
        site.write("a.py", format!("import os\ntry: {trick}\nexcept OSError: pass"));
        site.judge(&["run", "p", "a.py", "--sandbox", tier])
            .exits(1)
            .says("WA on all/small: the program left no regular file called add.out");
        assert_eq!(site.read(&answer), "3\n");
    }
    assert_eq!(site.submit("p", "sparse.py", "open('add.out', 'w').truncate(1 << 40)")["verdict"], "OLE");
}

#[test]
fn a_students_own_files_give_way_to_the_tests() {
    let site = from_fixture("named-files");
    site.write("mine/a.py", site.read("p/solutions/plain.py"))
        .write("mine/add.in", "5 5")
        .write("mine/add.out", "10 ".repeat(999));
    site.judge(&["run", "p", "mine"]).exits(0);
}
