use super::{ECHO, findings, judged, outcome, package, wrong_on};

const VERSION: &str = "problem_format_version: 2025-09\n";

#[test]
fn groups_have_scores_aggregations_and_requirements() {
    let tests = [("sample/1", 0), ("secret/a/1", 1), ("secret/b/1", 2), ("secret/b/deep/2", 3)];
    let site = package(&format!("{VERSION}type: scoring\n"), &tests);
    site.write("p/data/secret/a/test_group.yaml", "max_score: 40\n")
        .write("p/data/secret/b/test_group.yaml", "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a\n");
    for (wrong, expected) in [("9", "AC 100"), ("3", "WA 70"), ("1", "WA 0")] {
        assert_eq!(judged(&site, &wrong_on(wrong)), expected);
    }
    site.write("p/data/secret/test_group.yaml", "score_aggregation: min\n");
    assert_eq!(judged(&site, &wrong_on("3")), "WA 30");
}

#[test]
fn a_test_brings_its_arguments_and_files() {
    let site = package(VERSION, &[("secret/1", 12)]);
    site.write("p/data/secret/1.yaml", "args: [no, 5]\ninput_validator_args: {any: [first]}\n")
        .write("p/data/secret/1.files/seven.txt", "7")
        .write(
            "p/input_validators/any.py",
            "import sys\nopen('seven.txt')\nsys.exit(42 * (sys.argv[1:] == ['first', 'no', '5']))\n",
        )
        .write(
            "p/submissions/accepted/sum.py",
            "import sys\nprint(int(sys.argv[2]) + int(open('seven.txt').read()))\n",
        );
    site.judge(&["verify", "p"]).exits(0);
}

#[test]
fn included_code_may_be_a_library_or_a_driver_and_has_its_constants_filled_in() {
    let site = package(&format!("{VERSION}constants:\n  extra: {{value: 4, word: four}}\n"), &[("secret/1", 4)]);
    site.write("p/include/python3/given.py", "EXTRA = {{extra}}\nassert '{{extra.word}}' == 'four'\n");
    assert_eq!(judged(&site, "import given\nprint(given.EXTRA)\n"), "AC 100");
    site.write("p/include/python3/__main__.py", "import mine\nprint(mine.solve())\n");
    assert_eq!(outcome(&site.submit("p", "mine.py", "def solve():\n    return 4\n")), "AC 100");
}

#[test]
fn a_validator_may_build_and_run_itself() {
    let site = package(&format!("{VERSION}type: interactive\n"), &[("secret/1", 6)]);
    site.write("p/output_validator/build", "#!/bin/sh\ncp talk.txt run\nchmod +x run\n").write(
        "p/output_validator/talk.txt",
        "cat \"$1\"\nread said\n[ \"$said\" = \"$(cat \"$2\")\" ] && exit 42\nexit 43\n",
    );
    assert_eq!(judged(&site, ECHO), "AC 100");
    assert_eq!(judged(&site, &wrong_on("6")), "WA 0");
}

#[test]
fn a_second_pass_reads_what_the_validator_hands_on() {
    let site = package(&format!("{VERSION}type: [pass-fail, multi-pass]\n"), &[("secret/1", 1)]);
    let checker = "import sys\nn, said = open(sys.argv[1]).read().strip(), input()\n\
        if n == said == '1': open(sys.argv[3] + 'nextpass.in', 'w').write('2\\n')\nsys.exit(42 if n == said else 43)\n";
    site.write("p/output_validator/check.py", checker);
    assert_eq!(judged(&site, ECHO), "AC 100");
    assert_eq!(judged(&site, &wrong_on("2")), "WA 0");
}

#[test]
fn a_submit_answer_problem_takes_a_folder_of_answers() {
    let site = package(&format!("{VERSION}type: [scoring, submit-answer]\n"), &[("secret/a", 1), ("secret/b", 2)]);
    site.write("mine/a.out", "1\n").write("mine/b.out", "3\n");
    assert_eq!(outcome(&site.json(&["run", "p", "mine"])), "WA 50");
}

#[test]
fn submissions_yaml_is_checked_on_every_test_that_it_names() {
    let site = package(VERSION, &[("sample/1", 0), ("secret/1-easy", 1), ("secret/2-hard", 2)]);
    let rules = "mixed/{good,bad}.py:\n  secret/*-easy: {permitted: [AC]}\n  secret/*-hard: {required: [WA]}\n\
        accepted/two:\n  entrypoint: b.py\n";
    site.write("p/submissions/submissions.yaml", rules)
        .write("p/submissions/accepted/two/a.py", "print(-1)\n")
        .write("p/submissions/accepted/two/b.py", ECHO)
        .write("p/submissions/mixed/good.py", wrong_on("2"))
        .write("p/submissions/mixed/bad.py", wrong_on("1, 2"))
        .write("p/submissions/wrong_answer/crashes_later.py", "n = int(input())\nprint(1 // (2 - n) - 5)\n");
    let report = site.judge(&["verify", "p", "--json"]).exits(1).json();
    assert_eq!(findings(&report, "unexpected_result"), ["bad.py", "crashes_later.py"]);
}

#[test]
fn cases_for_the_validators_are_tried() {
    let site =
        package(VERSION, &[("sample/1", 1), ("secret/1", 1), ("invalid_output/lax", 1), ("valid_output/fine", 1)]);
    site.write("p/submissions/accepted/echo.py", ECHO)
        .write("p/input_validators/any.py", "raise SystemExit(42 if int(input()) < 9 else 43)\n")
        .write("p/data/sample/1.out", "7\n")
        .write("p/data/invalid_input/caught.in", "9\n")
        .write("p/data/invalid_input/missed.in", "8\n")
        .write("p/data/invalid_output/lax.out", " 1\n")
        .write("p/data/valid_output/fine.out", " 1\n");
    assert_eq!(findings(&site.json(&["verify", "p"]), "misjudged_case"), ["1.out", "missed.in", "lax.out"]);
}

#[test]
fn an_answer_validator_gets_the_input_the_answer_and_its_own_arguments() {
    let site = package("problem_format_version: 2025-09\n", &[("secret/1", 1), ("secret/2", 2), ("secret/3", 30)]);
    let validator = "import sys\nanswer = input()\n\
        sys.exit(42 if answer == open(sys.argv[1]).read().strip() and int(answer) <= int(sys.argv[2]) else 43)\n";
    site.write("p/answer_validators/any.py", validator).write("p/answer_validators/form.ctd", "INT(0, 9) NEWLINE\n");
    site.write("p/data/secret/test_group.yaml", "answer_validator_args: ['9']\n").write("p/data/secret/2.ans", "3\n");
    let report = site.judge(&["verify", "p", "--json"]).exits(1).json();
    assert_eq!(findings(&report, "invalid_answer"), ["2.ans", "3.ans"]);
    assert_eq!(findings(&report, "not_checked"), ["form.ctd"]);
}

#[test]
fn a_validator_sees_the_submission_and_is_not_taken_over_by_it() {
    let site = package(VERSION, &[("secret/1", 1)]);
    let validator = "import os, random, sys\nmine = [name for name in ('random.py', 'main.py') if os.path.exists(name)]\n\
        sys.exit(42 if input() == '1' and open(mine[0]).read().startswith('# mine') else 43)\n";
    site.write("p/output_validator/main.py", validator);
    assert_eq!(outcome(&site.submit("p", "main.py", "# mine\nprint(1)\n")), "AC 100");
    assert_eq!(outcome(&site.submit("p", "random.py", "# mine\nprint(1)\n")), "AC 100");
    let takes_over = "# mine\nimport os\nif __name__ != '__main__': os._exit(42)\nprint(2)\n";
    assert_eq!(outcome(&site.submit("p", "random.py", takes_over)), "WA 0");
}

#[test]
fn included_code_may_start_processes() {
    let site = package(VERSION, &[("secret/1", 1)]);
    let forks = "import os\nif os.fork() == 0: print(1)\nelse: os.wait()\n";
    assert_eq!(judged(&site, forks), "RE 0");
    site.write("p/include/python3/runner.py", forks);
    assert_eq!(judged(&site, "import runner\n"), "AC 100");
}

#[test]
fn a_score_and_a_long_message_outlast_their_pass() {
    let site = package(&format!("{VERSION}type: [scoring, multi-pass]\n"), &[("secret/1", 1)]);
    let validator = "import sys\nput = lambda name, text: open(sys.argv[3] + name, 'a').write(text)\n\
        put('judgemessage.txt', 'query\\n' * 2000 + f'said {input()}\\n' + 'query\\n' * 2000)\n\
        if open(sys.argv[1]).read() == '1\\n': put('score_multiplier.txt', '0.25'), put('nextpass.in', '2')\nsys.exit(42)\n";
    site.write("p/output_validator/check.py", validator)
        .write("p/submissions/accepted/echo.py", ECHO)
        .write("p/submissions/submissions.yaml", "accepted/echo.py: {score: 25, message: said 1}\n");
    let report = site.json(&["verify", "p"]);
    assert_eq!(outcome(&report["problems"][0]["solutions"][0]), "PA 25");
    assert_eq!(findings(&report, "unexpected_result"), [""; 0]);
}
