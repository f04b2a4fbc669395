//! A folder of tests, with a problem.toml that holds only what differs.

use super::{assert_verdicts, assignment, judged};
use crate::support::Site;

#[test]
fn a_courses_flags_decide_what_compiles() {
    let site = assignment("[flags]\nc = ['-Wall', '-Wextra', '-Werror', '-ansi', '-pedantic']", &[("", "3\n")]);
    let program = |body: &str| format!("#include <stdio.h>\nint main(void) {{ {body} puts(\"3\"); return 0; }}\n");
    assert_verdicts(&judged(&site, "a.c", &program("")), "AC");
    for refused in ["int unused;", "// a comment of C99\n"] {
        assert_eq!(judged(&site, "a.c", &program(refused))["verdict"], "CE");
    }
    site.write("p/problem.toml", "[flags]\nc = '-Wno-such -fno-such'");
    assert_eq!(judged(&site, "a.c", &program(""))["verdict"], "JE");
    site.write("p/problem.toml", "[flags]\ncplusplus = '-Wall'");
    site.judge(&["run", "p", "a.c"]).exits(2).says("in [flags]: there is no language `cplusplus`");
}

#[test]
fn a_model_solution_makes_the_answers_that_are_missing() {
    let site = Site::new();
    site.write("p/input_1.txt", "1 2\n").write("p/input_2.txt", "3 4\n").write("p/output_2.txt", "mine\n");
    site.write("model.py", "print(sum(map(int, input().split())))").write("class/ana.py", "print(3)");
    site.judge(&["run", "p", "class/ana.py"]).exits(2).says("input_1.txt → no answer").says("--solution FILE");
    let result = site.json(&["run", "p", "model.py", "--solution", "model.py"]);
    assert_verdicts(&result, "AC WA");
    site.judge(&["verify", "p", "--solution", "model.py"]).exits(1).says("expected AC, got WA 50 on 2");
    assert!(!site.path("p/1.ans").exists());

    site.write("model.py", "1 / 0");
    let refusal = site.judge(&["grade", "class", "--problem", "p", "--solution", "model.py"]);
    refusal.says("test 1: it gave no answer").says("ZeroDivisionError");
    assert!(!site.path("grades").exists());
}

#[test]
fn a_pattern_that_fits_no_answer_stops_the_grading_at_its_line() {
    let site = assignment("[compare]\nmode = 'pattern'\npattern = 'median: (\\d+)'", &[("", "6 is the median\n")]);
    site.write("class/ana.py", "pass");
    let refusal = site.judge(&["grade", "class", "--problem", "p"]).exits(2);
    refusal.says("problem.toml:3").says("the pattern matches in no answer").says("6 is the median");
    let book = site.json(&["grade", "class", "--problem", "p", "--compare", r"pattern=(\d+) is"]);
    assert_eq!(book["students"][0]["total"], 0);
}

#[test]
fn an_input_with_no_last_line_break_suits_both_kinds_of_program() {
    let site = assignment("", &[("ab", "2\n")]);
    let counts_until = |end: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ int n = 0; while (n < 9 && getchar() != {end}) n++; printf(\"%d\\n\", n); }}"
        )
    };
    assert_verdicts(&judged(&site, "a.c", &counts_until("EOF")), "AC");
    assert_verdicts(&judged(&site, "a.c", &counts_until("'\\n'")), "AC");
    site.write("p/problem.toml", "compare.mode = 'exact'");
    assert_verdicts(&judged(&site, "a.c", &counts_until("EOF")), "AC");
    assert_verdicts(&judged(&site, "a.c", &counts_until("'\\n'")), "WA");
}

#[test]
fn lenient_forgives_habits_and_nothing_else() {
    let site = assignment("lenient = true", &[("1 2\n", "3\n")]);
    let visual_c = |sum: &str| {
        format!(
            "#include \"stdafx.h\"\n#include <Windows.h>\n#include <conio.h>\nvoid main() {{ int a, b;
             scanf_s(\"%d %d\", &a, &b); Sleep(5000); printf(\"%d\\n\", {sum}); printf(\"Press any key to continue\");
             _getch(); system(\"pause\"); }}"
        )
    };
    let result = judged(&site, "a.cpp", &visual_c("a + b"));
    assert_verdicts(&result, "AC");
    assert!(result["notes"][0].as_str().unwrap().contains("`conio.h`, `scanf_s`"), "{result:#}");
    assert_verdicts(&judged(&site, "a.c", &visual_c("a - b")), "WA");
    assert_verdicts(&judged(&site, "a.c", &visual_c("*(volatile int *)0")), "RE");
    assert_verdicts(&judged(&site, "a.py", "input()\nprint(3)\ninput('Done. Enter ends it')\n"), "AC");
    assert_verdicts(&judged(&site, "a.py", "input()\nprint(3)\nx = input('Press Enter to exit')\n"), "AC");
    assert_verdicts(&judged(&site, "a.py", "input()\nprint(3)\nint(input())\n"), "RE");
}
