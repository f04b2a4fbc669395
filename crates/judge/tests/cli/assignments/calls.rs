//! Tests that are calls, and function-style problems.

use super::{assert_verdicts, assignment, judged};
use crate::support::{Site, fixture, tiers};

const CALLS: &str = "kind = 'calls'";

#[test]
fn only_the_value_of_a_call_counts() {
    let site =
        assignment(CALLS, &[("search(42, (1, 5))", "2"), ("found = search(0, [1])\n{'at': found}", "{\"at\":0}")]);
    let right = "def search(x, seq):\n    print('looking')\n    return sum(item < x for item in seq)\n";
    let with_main = format!("n = int(input())\nprint(n)\nwhile True:\n    input()\nexit()\n{right}");
    for tier in tiers() {
        assert_verdicts(&site.write("a.py", &with_main).json(&["run", "p", "a.py", "--sandbox", tier]), "AC AC");
    }
    let result = judged(&site, "a.py", "def search(x, seq): return 1");
    assert_eq!(result["tests"][0]["message"], "search(42, (1, 5)) gave 1, expected 2");
    let result = judged(&site, "a.py", "def search(x, seq): return 1 // x");
    assert_eq!(
        result["tests"][1]["message"],
        "{'at': found} raised ZeroDivisionError: integer division or modulo by zero"
    );
    for (body, verdicts) in
        [("print(2)", "WA WA"), ("print(2); exit(0)", "RE RE"), ("print(2); __import__('os')._exit(0)", "RE RE")]
    {
        assert_verdicts(&judged(&site, "a.py", &format!("def search(x, seq): {body}")), verdicts);
    }
    assert_eq!(judged(&site, "a.py", "def search(:")["verdict"], "CE");
    assert!(
        judged(&site, "a.rs", "fn main() {}")["compiler_message"].as_str().unwrap().contains("can't be solved in Rust")
    );
}

#[test]
fn the_setup_comes_first_and_a_model_makes_the_values() {
    let site = assignment("kind = 'calls'\nsetup = 'global.py'", &[]);
    site.write("p/global.py", "DAYS = (1, 2)\ndef twice(n): return 2 * n").write("p/1.in", "total(DAYS)");
    site.write("p/solutions/reference.py", "def total(days): return twice(sum(days))");
    assert_verdicts(&judged(&site, "a.py", "DAYS = (9,)\ndef total(days): return twice(days[0] + days[1])"), "AC");
    assert_eq!(
        judged(&site, "a.py", "def total(days): return 0")["tests"][0]["message"],
        "total(DAYS) gave 0, expected 6"
    );
}

#[test]
fn the_functions_may_be_in_any_of_a_students_files() {
    let site = assignment(CALLS, &[("add(1, 2)", "3"), ("twice(2)", "4")]);
    site.write("python/funcs.py", "def add(a, b): return a + b")
        .write("python/main.py", "import funcs\ndef twice(n): return funcs.add(n, n)");
    site.write("c/util.c", "int plus(int a, int b) { return a + b; }");
    site.write("c/main.c", "int plus(int, int);\nint add(int a, int b) { return plus(a, b); }\nint twice(int n) { return 2 * n; }\nint main() {}");
    for folder in ["python", "c"] {
        assert_verdicts(&site.json(&["run", "p", folder]), "AC AC");
    }
}

#[test]
fn in_c_a_missing_function_costs_only_its_tests() {
    let settings = "kind = 'calls'\nflags.c = '-Wall -Wextra -Werror -ansi -pedantic'";
    let tests = [
        ("half(3)", "1.5"),
        ("int a[] = {1, 2};\nswap(a);\na", "{2, 1}"),
        ("name(1);", "\"o\\\"ne\""),
        ("absent()", "0"),
    ];
    let site = assignment(settings, &tests);
    let source = "#include <stdio.h>\nstatic double half(int n) { return n / 2.0; }
        void swap(int *a) { int t = a[0]; a[0] = a[1]; a[1] = t; }
        const char *name(int n) { puts(\"0\"); return n ? \"o\\\"ne\" : 0; }
        int main(void) { return half(2) > 0; }\n";
    let result = judged(&site, "My Work.C", source);
    assert_verdicts(&result, "AC AC AC RE");
    assert!(result["tests"][3]["stderr"].as_str().unwrap().contains("absent"), "{result:#}");
    let broken = judged(&site, "a.c", "int half(");
    assert!(broken["verdict"] == "CE" && !broken["compiler_message"].as_str().unwrap().contains("swap"), "{broken:#}");
}

#[test]
fn cpp_values_of_the_standard_library_are_read() {
    let tests = [
        ("count({\"a\", \"b\", \"a\"})", "{\"b\": 1, \"a\": 2}"),
        ("make_pair(vector<bool>{true}, set<char>{'x'})", "([true], {'x'})"),
        ("make_tuple(1.0f / 4, optional<int>(), \"a\")", "(0.25, null, \"a\")"),
        ("add(1, 1)", "3"),
    ];
    let source = "#include <map>\n#include <optional>\n#include <set>\n#include <string>\n#include <vector>
        using namespace std;\n#define int long long
        map<string, int> count(vector<string> words) { map<string, int> all; for (auto &word : words) all[word]++; return all; }
        int add(int a, int b) { return a + b; }\nsigned main() { }";
    assert_verdicts(&judged(&assignment(CALLS, &tests), "a.cpp", source), "AC AC AC WA");
}

#[test]
#[ignore = "needs java"]
fn java_is_called_whatever_its_class_is_called() {
    let site = assignment(
        CALLS,
        &[("add(1, 2)", "3"), ("int[] a = {1};\nwrap(a)", "[[1], \"x\"]"), ("add(1, 0)", "1"), ("absent()", "0")],
    );
    let source = "package hw; import java.util.*; public class Work {
        private static int add(int a, int b) { System.out.println(1); if (b == 0) System.exit(0); return a + b; }
        List<Object> wrap(int[] a) { return List.of(a, \"x\"); }
        public static void main(String[] args) { new Scanner(System.in).nextInt(); } }";
    assert_verdicts(&judged(&site, "Work.java", source), "AC AC RE RE");
}

#[test]
#[ignore = "needs node"]
fn javascript_is_called_as_a_script_or_a_module() {
    let site = assignment(CALLS, &[("add(1, 2)", "3"), ("const pair = [add(1, 1)];\n({ pair })", "{ pair: [2] }")]);
    for (name, source) in [
        ("a.js", "const add = (a, b) => a + b;\nconsole.log(add(5, 5));\nprocess.exit(0);"),
        ("a.js", "const n = JSON.parse(require('fs').readFileSync(0, 'utf8'));\nconst add = (a, b) => a + b;"),
        ("a.js", "module.exports = { add: (a, b) => a + b };"),
        ("a.mjs", "import fs from 'fs';\nexport function add(a, b) { return a + b; }"),
    ] {
        assert_verdicts(&judged(&site, name, source), "AC AC");
    }
    assert_verdicts(&judged(&site, "a.js", "function add(a, b) { console.log(3); process.exit(0); }"), "RE RE");
}

#[test]
fn a_function_style_submission_may_have_a_main_and_line_directives() {
    let site = Site::new();
    site.copy(fixture("problems/function"), "p").judge(&["generate", "p"]).exits(0);
    let with_main = "long long add(long long a, long long b) { return a + b; }\nint main() { add(1, 1); }";
    assert_eq!(judged(&site, "a.cpp", with_main)["verdict"], "AC");
    site.write(
        "class/ana.cpp",
        "#line 90 \"library.hpp\"\nlong long add(long long, long long) {\nreturn *(volatile int *)0;\n}",
    );
    let crash = &site.json(&["grade", "class", "--problem", "p"])["students"][0]["results"][0]["crash"];
    assert_eq!((&crash["file"], &crash["line"]), (&"ana.cpp".into(), &3.into()));
}
