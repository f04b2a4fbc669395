//! Tests with arguments, files and exit codes.

use super::{assert_verdicts, assignment, judged};
use crate::support::tiers;

#[test]
fn a_tests_table_needs_no_generate() {
    let settings = r#"[[groups]]
        name = "all"
        points = 90
        scoring = "sum"
        tests = [
          { name = "echoes", args = "echo 'a b'", output = "a b" },
          { name = "appends", args = ["add"], files = { "log.txt" = "before.txt" }, expect_files = { "log.txt" = "after.txt" } },
          { name = "refuses", args = ["other"], exit_code = 3 },
        ]"#;
    let site = assignment(settings, &[]);
    site.write("p/before.txt", "one\n").write("p/after.txt", "one\r\ntwo\r\n");
    let program = |line: &str, code: u8| {
        format!(
            "import sys\nif sys.argv[1] == 'echo': print(sys.argv[2])
elif sys.argv[1] == 'add': open('log.txt', 'a').write('{line}')\nelse: print('usage'); sys.exit({code})"
        )
    };
    for tier in tiers() {
        assert_verdicts(
            &site.write("a.py", program("two", 3)).json(&["run", "p", "a.py", "--sandbox", tier]),
            "AC AC AC",
        );
    }
    let wrong = judged(&site, "a.py", &program("too", 0));
    assert_verdicts(&wrong, "AC WA WA");
    assert_eq!(wrong["tests"][1]["message"], "log.txt, line 2");
    assert_eq!(wrong["tests"][2]["message"], "exited with code 0; it should exit with 3");
    assert_verdicts(&judged(&site, "a.py", &program("two", 1)), "AC AC RE");
    site.edit("p/problem.toml", "exit_code = 3", "exit_code = 1");
    assert_verdicts(&judged(&site, "a.py", &program("two", 1)), "AC AC AC");
    assert_verdicts(&judged(&site, "a.py", "raise NameError"), "RE RE RE");
    site.judge(&["export", "p", "--format", "icpc", "--out", "p.zip"]).exits(2).says("an export can't carry");
}

#[test]
fn a_file_that_came_with_the_program_is_not_one_that_it_wrote() {
    let site = assignment("", &[]);
    site.write("p/t.args", "").write("p/t.expect_files/out/report.csv", "1\n");
    site.write("sent/out/report.csv", "1\n").write("sent/main.py", "name = 'out/report.csv'");
    let result = site.json(&["run", "p", "sent"]);
    assert_eq!(result["tests"][0]["message"], "the program left no regular file called out/report.csv");
    assert_verdicts(&judged(&site, "a.py", "open('out/report.csv', 'w').write('1')"), "AC");
}
