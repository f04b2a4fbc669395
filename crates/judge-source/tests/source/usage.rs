//! What counts as a loop, a call, recursion, a global and a case of JUnit.

use judge_source::{Parsed, Usage, junit_cases};

fn usage(name: &str, text: &str) -> Usage {
    Parsed::new(name, text).usage().unwrap()
}

#[test]
fn loops_are_found_in_code_and_macros_but_not_in_words() {
    for (name, text, loops) in [
        ("a.py", "a = [x for x in b]\nwhile a: pass\n# for\nc = 'while'", 2),
        ("a.c", "#define EACH(i) for (;;)\n#define F do { } while (0)\nvoid f() { do {} while (1); /* for */ }", 2),
        ("a.cpp", "void f() { for (int a : b) {} }", 1),
        ("a.java", "class A { void f() { for (int a : b) {} } }", 1),
        ("a.js", "Symbol.for('a'); for (const a of b) {}", 1),
        ("a.rs", "impl A for B { fn f() { loop {} } }", 1),
        ("a.go", "package a\nfunc f() { for {} }", 1),
        ("a.cs", "class A { void F() { foreach (var a in b) {} } }", 1),
        ("a.pas", "begin repeat until true; for i := 1 to 2 do x := 1; end.", 2),
    ] {
        assert_eq!(usage(name, text).loops.len(), loops, "{text}");
    }
}

#[test]
fn a_call_is_known_by_the_end_of_its_path() {
    for (name, text, called) in [
        ("a.py", "f'{names.sort()}'", "sort"),
        ("a.cpp", "void f() { std::sort<int *>(a, b); }", "std::sort"),
        ("a.java", "class A { void f() { java.util.Arrays.sort(a); } }", "Arrays.sort"),
        ("a.js", "a?.sort()", "sort"),
    ] {
        let calls = usage(name, text).calls;
        assert!(calls.iter().any(|call| call.is_of(called)) && !calls.iter().any(|call| call.is_of("ort")), "{text}");
    }
}

#[test]
fn recursion_is_sure_only_where_the_callee_is() {
    for (name, text, is_sure, is_possible) in [
        ("a.py", "def a(): b()\ndef b(): a()", true, true),
        ("a.py", "def a(): b()\ndef b(): pass\na()", false, false),
        ("a.py", "class A:\n  def f(self): self.f()", true, true),
        ("a.py", "class A:\n  def max(self): return max(1, 2)", false, true),
        ("a.c", "int *f(int n) { return f(n); }", true, true),
        ("a.java", "class A { int f(int a) { return f(a, 0); } int f(int a, int b) { return a; } }", false, true),
        ("a.java", "class A { int f(int a) { return f(a); } int f() { return 0; } }", true, true),
        ("a.js", "const f = (n) => f(n);", true, true),
    ] {
        let usage = usage(name, text);
        assert_eq!((usage.recursion().is_some(), usage.may_recurse()), (is_sure, is_possible), "{text}");
    }
}

#[test]
fn constants_and_a_scripts_own_variables_are_not_globals() {
    for (name, text, globals) in [
        ("a.c", "int count; const int MAX = 1; int *f(void); extern int e; void g() { int local; }", 1),
        ("a.java", "class A { static int count; static final int MAX = 1; int field; }", 1),
        ("a.py", "n = 1\nMAX = 2\ndef f(n): return n + MAX\ndef g():\n  for n in a: print(b.n, n)\nprint(n)", 0),
        ("a.py", "seen = []\ndef f(): seen.append(1)\ndef g():\n  global n", 2),
        ("a.js", "let n = 0; const m = 1; function f() { return n + m; } function g(n) { return n; }", 1),
    ] {
        assert_eq!(usage(name, text).globals.len(), globals, "{text}");
    }
}

#[test]
fn junit_cases_are_inherited_nested_and_switched_off() {
    let files = [
        "package p; abstract class Base { @Test void shared() {} }",
        "package p; class ATest extends Base { @Disabled @Test void off() {} void helper() {}
           @Nested class Inner { @ParameterizedTest @ValueSource(ints = 1) void each(int n) {} } }",
        "class Old extends junit.framework.TestCase { public void testOne() {} void other() {} }",
    ];
    let cases: Vec<String> =
        junit_cases(&files).iter().map(|case| format!("{}::{}", case.class, case.method)).collect();
    assert_eq!(cases, ["p.ATest::shared", "p.ATest$Inner::each", "Old::testOne"]);
}
