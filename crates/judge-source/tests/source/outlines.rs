use judge_source::Start::{Maybe, No, Yes};
use judge_source::{Syntax, encoding_named, python_coding};

use crate::syntax;

#[test]
fn an_entry_point_is_a_definition_and_not_a_mention() {
    let cases = [
        ("a.c", "int main(void) { return 0; }", Yes),
        ("a.c", "main() { }", Yes),
        ("a.c", "int main(argc, argv) int argc; char **argv; { }", Yes),
        ("a.c", "int main(void);\n// int main() {}\nvoid f() { puts(\"main()\"); main(); }", No),
        ("a.c", "#ifdef TEST\nint main() {}\n#endif\n", Maybe),
        ("a.c", "#if 0\nint main() {}\n#endif\n", Maybe),
        ("a.c", "#ifndef LIBRARY\nint main() {}\n#endif\n", Yes),
        ("a.c", "#define START int main()\nint x;\n", Maybe),
        ("a.cpp", "#define int long long\nsigned main() {}", Yes),
        ("a.cpp", "auto main() -> int { return 0; }", Yes),
        ("a.cpp", "struct Game { void main() {} };\nauto s = R\"(\" int main() {} )\";", No),
        ("a.cs", "class P { static async Task Main(string[] a) {} }", Yes),
        ("a.cs", "var x = 1;\nSystem.Console.WriteLine(x);", Yes),
        ("a.cs", "class P { static int n; void Main() {} }", No),
        ("a.go", "package main\nfunc main() {}\n", Yes),
        ("a.go", "package main\nvar s = `\nfunc main() {}`\nfunc (g Game) main() {}\n", No),
        ("a.java", "class A { void main(int depth) {} }", No),
        ("a.java", "void main() { IO.println(1); }", Yes),
        ("a.js", "function f() { g(); }\nmodule.exports = { f };", Maybe),
        ("a.js", "console.log(1)", Yes),
        ("a.pas", "(* mine *) program A; begin end.", Yes),
        ("a.pas", "var n: integer;\nbegin readln(n) end.", Yes),
        ("a.pas", "unit A; interface implementation begin end.", No),
        ("a.py", "N = 3\ndef f():\n    print(1)\n", Maybe),
        ("a.py", "def f(): pass\nif __name__ == '__main__':\n    f()\n", Yes),
        ("a.rs", "fn f<'a>(x: &'a str) {}\nfn main() {}", Yes),
        ("a.rs", "/* /* nested */ fn main() {} */ mod inner { fn main() {} }", No),
        ("a.hs", "anything at all", Yes),
    ];
    let wrong: Vec<_> = cases.iter().filter(|(name, text, start)| syntax(name).outline(text).start != *start).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn code_with_errors_keeps_its_entry_point_and_imports() {
    for (name, text, import) in [
        ("a.c", "#include \"x.h\"\nvoid f( {\nint main() { if (a { puts(\"hi);\n", "x.h"),
        ("a.cpp", "}}} class {\n#include \"x.h\"\nint main( {", "x.h"),
        ("a.py", "def f(:\nimport x\n  print 'a' +\n", "x"),
        ("a.rs", "mod x;\nfn main( { let = ", "x"),
        ("a.js", "const x = require('./x'; function {", "./x"),
    ] {
        let outline = syntax(name).outline(text);
        let imports: Vec<&str> = outline.imports.iter().map(|import| import.name.as_str()).collect();
        assert_eq!((outline.start, imports), (Yes, vec![import]), "{name}");
    }
}

#[test]
fn imports_are_read_in_each_language_and_not_from_comments() {
    for (name, text, expected) in [
        ("a.c", "#include <stdio.h>\n/*\n#include \"no.h\"\n*/\n#  include \"inc\\add.h\"\n", "stdio.h inc\\add.h"),
        (
            "a.py",
            "'''\nimport no\n'''\nimport a.b as c, d\nfrom .e import (f,\n g)\nfrom . import h\n",
            "a.b d e e.f e.g h",
        ),
        (
            "a.js",
            "import a from './a.js';\nconst b = require(\"../b\"), fs = require('fs'); // require('./no')",
            "./a.js ../b",
        ),
        ("a.rs", "mod a;\nmod inline {}\n#[path = \"x/b.rs\"]\npub mod b;", "a x/b.rs b"),
        ("a.go", "package main\nimport (\n\"fmt\"\nm \"hw/maths\"\n)\n", "fmt hw/maths"),
        ("a.pas", "program A;\nuses Crt, MyUnit;\n{$I table.inc}\nbegin end.", "Crt MyUnit table.inc"),
    ] {
        let imports: Vec<String> = syntax(name).outline(text).imports.into_iter().map(|import| import.name).collect();
        assert_eq!(imports.join(" "), expected);
    }
}

#[test]
fn java_names_in_comments_strings_and_annotations_are_not_classes() {
    let text = r#"/* public class A { */ package a.b;
        // class B { void main(String[] x) {
        @SuppressWarnings({"unchecked"}) public final class Real {
            char brace = '}'; String s = "\" class C {"; Object o = Real.class;
            Object anonymous = new Object() { void main() {} };
            void main(int depth) {}
            static class Inner { public static void main(String... args) {} }
        }
        class Other { static public void main(final String args[]) {} }"#;
    let outline = syntax("a.java").outline(text);
    let (package, place) = outline.package.unwrap();
    assert_eq!((package.as_str(), &text[place]), ("a.b", "package a.b;"));
    assert_eq!(outline.public_class.as_deref(), Some("Real"));
    assert_eq!(outline.main_classes, ["Real$Inner", "Other"]);
}

#[test]
fn java_that_is_broken_or_too_large_to_parse_keeps_its_names() {
    let table = format!("int[] t = {{{}}}; }}", "1,".repeat(140_000));
    for rest in ["if (( {", &table] {
        let text = format!("package p; class A {{}} public class B {{ public static void main(String[] a) {{}} {rest}");
        let outline = syntax("a.java").outline(&text);
        assert_eq!((outline.package.unwrap().0.as_str(), outline.public_class.as_deref()), ("p", Some("B")));
        assert_eq!(outline.main_classes, ["B"]);
    }
}

#[test]
fn a_users_patterns_win_over_the_grammar() {
    let own = Syntax::new("embedded", &["c"], &["h"]).with_patterns(Some(r"\bsetup\("), Some(r"(?m)^//use (.+)"));
    assert_eq!(own.outline("int main() {} // setup()").start, No);
    let outline = own.outline("//use a.h, b.h\n#include \"c.h\"\nvoid setup() {}");
    assert_eq!(
        (outline.start, outline.imports.iter().map(|import| &*import.name).collect()),
        (Yes, vec!["a.h", "b.h"])
    );
}

#[test]
fn a_coding_line_counts_only_where_python_reads_it() {
    let coding = |text: &str| {
        python_coding(text.as_bytes()).and_then(|name| encoding_named(&text[name])).map(|found| found.name())
    };
    assert_eq!(coding("# -*- coding: cp1251 -*-\n"), Some("windows-1251"));
    assert_eq!(coding("#!/usr/bin/python3\r\n# vim: set fileencoding=Latin_1 :"), Some("windows-1252"));
    assert_eq!(coding("\n#coding=cp936"), Some("GBK"));
    for ignored in ["\n\n# coding: gbk", "x = 1\n# coding: gbk", "open(f, encoding=gbk)", "# coding: "] {
        assert_eq!(coding(ignored), None, "{ignored}");
    }
}
