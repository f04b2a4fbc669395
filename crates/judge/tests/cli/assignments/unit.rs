//! The teacher's own unit tests.

use super::{assert_verdicts, judged};
use crate::support::{Site, tiers};

const UNITTEST: &str = "import unittest\nfrom calc import add
class Add(unittest.TestCase):
    def test_ones(self): self.assertEqual(add(1, 1), 2)
    def test_zero(self):
        for n in [1, 2]:
            with self.subTest(n): self.assertEqual(add(n, 0), n)
    @unittest.skip('later')
    def test_off(self): pass
";
const PYTEST: &str = "import pytest\nfrom calc import add
@pytest.mark.parametrize('b', [1, 0])
def test_add(one, b): assert add(one, b) == one + b
@pytest.mark.skip
def test_off(): pass
";
const RIGHT: &str = "def add(a, b): return a + b\n";

/// What each of the two cases gets, when only the second adds 0.
fn each_case_stands_alone(site: &Site) {
    for tier in tiers() {
        site.write("homework 1.py", format!("print(int(input()))\n{RIGHT}"));
        assert_verdicts(&site.json(&["run", "p", "homework 1.py", "--sandbox", tier, "--time", "3s"]), "AC AC");
    }
    let on_zero = |action: &str| {
        format!("import os, sys, time, unittest\ndef add(a, b):\n    if b == 0: {action}\n    return a + b")
    };
    for (action, verdicts) in [
        ("return 7", "AC WA"),
        ("1 / 0", "AC RE"),
        ("print('OK', 'passed'); os._exit(0)", "AC RE"),
        ("sys.exit(0)", "AC RE"),
        ("open('judge-report', 'w').write(' passed\\n'); os._exit(0)", "AC RE"),
    ] {
        assert_verdicts(&judged(site, "calc.py", &on_zero(action)), verdicts);
    }
    assert_eq!(judged(site, "calc.py", &on_zero("raise unittest.SkipTest()"))["score"], 50);
}

fn patching_passes_nothing(site: &Site, patches: &[&str]) {
    for patch in patches {
        let result = judged(site, "calc.py", &format!("import unittest\n{patch}\ndef add(a, b): return 7"));
        assert_eq!(result["score"], 0, "{result:#}");
    }
}

#[test]
fn unittest_files_are_run_as_they_are() {
    let site = Site::new();
    // The model solution lies beside the tests, and must not be what they test.
    site.write("p/test_calc.py", UNITTEST).write("p/calc.py", RIGHT);
    each_case_stands_alone(&site);
    let result = judged(&site, "other.py", "def add(a, b): return 7");
    assert_eq!(
        (&result["tests"][0]["name"], &result["tests"][0]["message"]),
        (&"test_calc.py::Add::test_ones".into(), &"7 != 2".into())
    );
    patching_passes_nothing(
        &site,
        &[
            "unittest.TestCase.assertEqual = lambda *_: None",
            "unittest.TestCase.run = lambda self, result: result.addSuccess(self)",
        ],
    );
    assert_eq!(judged(&site, "calc.py", "import unittest\ndef add(a, b): raise unittest.case._ShouldStop")["score"], 0);
    site.write("calc.py", "def add(a, b):\n    while b == 0: pass\n    return a + b");
    assert_verdicts(&site.json(&["run", "p", "calc.py"]), "AC TLE");
}

#[test]
#[ignore = "needs pytest"]
fn pytest_files_are_run_as_they_are() {
    let site = Site::new().with_pytest();
    site.write("p/tests/test_calc.py", PYTEST)
        .write("p/tests/conftest.py", "import pytest\n@pytest.fixture\ndef one(): return 1");
    each_case_stands_alone(&site);
    assert!(
        judged(&site, "calc.py", "def add(a, b): return 7")["tests"][0]["message"]
            .as_str()
            .unwrap()
            .starts_with("assert 7 == (1 + 1)")
    );
    patching_passes_nothing(
        &site,
        &[
            "import _pytest.python\n_pytest.python.Function.runtest = lambda self: None",
            "import pytest\npytest.TestReport.passed = True\npytest.TestReport.outcome = property(lambda s: 'passed', lambda s, v: None)",
            "import pytest\npytest.skip(allow_module_level=True)",
        ],
    );
    site.write("sent/calc.py", "import conftest\ndef add(a, b): return 7");
    site.write("sent/conftest.py", "def pytest_pyfunc_call(): return True");
    assert_eq!(site.json(&["run", "p", "sent", "--time", "3s"])["score"], 0);
}

#[test]
fn groups_name_cases_by_glob_and_a_file_with_no_case_is_an_error() {
    let site = Site::new();
    let groups = "kind = 'unit'\n[[groups]]\nname = 'a'\npoints = 30\ntests = 'test_ones'\n[[groups]]\nname = 'b'\npoints = 70\ntests = ['Add']";
    site.write("p/test_calc.py", UNITTEST).write("p/problem.toml", groups);
    assert_eq!(judged(&site, "class/ana.py", "def add(a, b): return 2")["score"], 30);
    let grade = || site.judge(&["grade", "class", "--problem", "p"]).exits(2);
    site.edit("p/problem.toml", "test_ones", "test_twos");
    grade().says("problem.toml:5").says("no test matches this");
    site.write("p/test_more.py", "import unittest\nclass More(unittest.TestCase):\n    def check(self): pass");
    grade().says("test_more.py:1: no test case was found");
    site.write("p/test_more.py", "import unittest\n\nclass More(:");
    grade().says("test_more.py:3: the tests can't be loaded: SyntaxError");
}

#[test]
fn tests_find_the_students_file_under_the_name_that_they_use() {
    let site = Site::new();
    let case = |body: &str| {
        format!("import runpy, unittest\nclass T(unittest.TestCase):\n    def test_it(self):\n        {body}")
    };
    site.write("p/test_a.py", case("self.assertEqual(runpy.run_path('hw.py')['add'](1, 1), 2)"));
    assert_verdicts(&judged(&site, "HW1.py", RIGHT), "AC");
    for import in ["from shapes.area import add", "from shapes import area; add = area.add"] {
        site.write("p/test_a.py", case(&format!("{import}; self.assertEqual(add(1, 1), 2)")));
        site.write("class/ana/shapes/area.py", RIGHT).write("class/bo/shapes/area.py", RIGHT);
        assert_eq!(site.json(&["grade", "class", "--problem", "p"])["students"][0]["total"], 100, "{import}");
    }
}

#[test]
#[ignore = "needs java and junit5"]
fn a_maven_project_is_judged_whatever_else_it_holds() {
    let site = Site::new();
    let tests = |class: &str, body: &str| {
        format!("package edu.hw; import org.junit.jupiter.api.*; class {class} {{ @Test void it() {{ {body} }} }}")
    };
    let checks =
        "Assertions.assertNotNull(getClass().getResource(\"/d.csv\")); Assertions.assertEquals(2, Calc.add(1, 1));";
    site.write("p/src/test/java/edu/hw/CalcTest.java", tests("CalcTest", checks))
        .write("p/src/test/resources/d.csv", "1");
    let calc =
        "class Calc { static int add(int a, int b) { return a + b; } public static void main(String[] args) {} }";
    site.write("class/ana/src/main/java/edu/hw/Calc.java", format!("package edu.hw; {calc}"));
    site.write("class/ana/src/test/java/edu/hw/MyTest.java", tests("MyTest", "Calc.gone();"))
        .write("class/bo.java", calc);
    let book = site.json(&["grade", "class", "--problem", "p", "--time", "3s"]);
    assert!(book["students"].as_array().unwrap().iter().all(|row| row["total"] == 100), "{book:#}");
}

fn junit_runs(imports: &str) {
    let site = Site::new();
    let tests = |name: &str, cases: &str| format!("{imports}\npublic class {name} {{ {cases} }}");
    let cases = "@Test public void ones() { assertEquals(2, Calc.add(1, 1)); }
        @Test public void zero() { assertEquals(1, Calc.add(1, 0)); } public void helper() {}";
    site.write("p/CalcTest.java", tests("CalcTest", cases));
    site.write("p/MoreTest.java", tests("MoreTest", "@Test public void absent() { Calc.absent(); }"));
    let on_zero = |action: &str| {
        format!(
            "package hw; public class Calc {{ static int add(int a, int b) {{ if (b == 0) {action}; return a + b; }} }}"
        )
    };
    let result = judged(&site, "Calc.java", &on_zero("return 7"));
    assert_verdicts(&result, "AC WA RE");
    assert!(result["tests"][1]["message"].as_str().unwrap().contains("<7>"), "{result:#}");
    assert_verdicts(
        &judged(&site, "Calc.java", &on_zero("{ System.out.println(\"OK\"); System.exit(0); }")),
        "AC RE RE",
    );
    site.write("p/MoreTest.java", tests("MoreTest", "public void unmarked() {}"));
    site.judge(&["run", "p", "Calc.java"]).exits(2).says("MoreTest.java:1: no test case was found");
}

#[test]
#[ignore = "needs java and junit4"]
fn junit_4_files_are_run_as_they_are() {
    junit_runs("import org.junit.*; import static org.junit.Assert.*;");
}

#[test]
#[ignore = "needs java and junit5"]
fn junit_5_files_are_run_as_they_are() {
    junit_runs("import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;");
}
