//! A build's shortcuts change nothing that a student or a teacher can see.

use serde_json::{Value, json};

use crate::support::{Site, tiers};

const OFF: &str = "shortcuts = false\n";

/// Grades the programs with shortcuts and without, and checks that the two agree. Returns the verdicts in the order
/// of the programs' names, and how many builds were made each way.
fn both_ways(language: &str, flags: &[&str], files: &[(&str, String)]) -> (String, [u64; 2]) {
    let [quick, plain] = ["", OFF].map(|shortcuts| {
        let site = Site::cold().with_sum();
        // With no probe, since timing decides whether a compile error and a crash share one build of it.
        site.write("judge.toml", format!("[languages.{language}]\nprobe = ''\n{shortcuts}"));
        for (name, text) in files {
            site.write(name, text);
        }
        site.judge(&[&["grade", "class", "--problem", "sum", "--json"], flags].concat()).exits(0).json()
    });
    let seen = |book: &Value| -> Vec<Value> {
        let of =
            |row: &Value| json!([row["results"][0]["verdict"], row["results"][0]["compiler_message"], row["notes"]]);
        book["students"].as_array().unwrap().iter().map(of).collect()
    };
    assert_eq!(seen(&quick), seen(&plain));
    let verdicts: Vec<String> = seen(&quick).iter().map(|row| row[0].as_str().unwrap().into()).collect();
    (verdicts.join(" "), [quick, plain].map(|book| book["work"]["builds"].as_u64().unwrap()))
}

#[test]
fn a_program_in_c_may_define_what_the_library_does() {
    let program = |before: &str, body: &str| format!("#include <stdio.h>\n{before}\nint main(void) {{ {body} }}\n");
    let allocator = "static char heap[1 << 20], *next = heap;
        void *malloc(size_t n) { return (next += n + 64 - n % 32) - n - 64 + n % 32; }
        void *calloc(size_t a, size_t b) { return malloc(a * b); }
        void *realloc(void *p, size_t n) { return p ? 0 : malloc(n); }
        void free(void *p) {}";
    let files = [
        ("class/a.c", program("int read = 1, write = 2;", "printf(\"%d\", read + write);")),
        ("class/b.c", program(allocator, "printf(\"%d\", 2); printf(\"%s\", next > heap ? \"\" : \"!\");")),
        (
            "class/c.c",
            program("int puts(const char *s) { return putchar('3'); }", "int (*volatile f)() = puts; f(\"\");"),
        ),
        ("class/d.c", program("#include <math.h>\nvolatile double n = 27;", "printf(\"%.0f\", cbrt(n));")),
        ("class/e.c", program("", "return missing;")),
    ];
    let (verdicts, [quick, plain]) = both_ways("c", &["--no-stability-check"], &files);
    assert_eq!(verdicts, "AC WA AC AC CE");
    // One joins the library, and b and e are built again without it.
    assert_eq!(quick, plain + 3);
}

#[test]
fn streams_and_exceptions_work_with_the_joined_library() {
    let program = "#include <iostream>
        int main() {
            std::cin.exceptions(std::ios::failbit);
            int sum = 0;
            try { for (int n; std::cin >> n;) sum += n; } catch (const std::ios::failure &) { std::cout << sum; }
        }";
    let result = Site::cold().with_sum().submit("sum", "a.cpp", program);
    // One build joins the library. A third would mean that the link with it had failed.
    assert_eq!((&result["verdict"], &result["work"]["builds"]), (&"AC".into(), &2.into()));
}

#[test]
fn a_program_in_cpp_may_define_what_the_library_does() {
    let program = |before: &str, body: &str| {
        format!("#include <string>\n#include <iostream>\n{before}\nint main() {{ {body} }}\n")
    };
    let allocator = "static int calls;
        void *operator new(std::size_t n) { calls++; return malloc(n); }
        void operator delete(void *p) noexcept { free(p); }";
    let early_and_late = "struct Both { Both() { std::cout << ' '; } ~Both() { std::cout << 3; } } both;";
    let files = [
        (
            "class/a.cpp",
            program(allocator, "std::string text(99, '3'); std::cout << text[98] << ' ' << std::string(!calls, '!');"),
        ),
        ("class/b.cpp", program(early_and_late, "std::ios::sync_with_stdio(false);")),
        ("class/c.cpp", program("", "try { std::stoi(\"x\"); } catch (const std::logic_error &) { std::cout << 3; }")),
        ("class/d.cpp", program("template class std::basic_string<char>;", "std::cout << std::to_string(3);")),
        ("class/e.cpp", program("", "std::cout << 3; throw std::string(\"uncaught\");")),
    ];
    let (verdicts, [quick, plain]) = both_ways("cpp", &["--no-stability-check"], &files);
    assert_eq!(verdicts, "AC AC AC AC RE");
    // One joins the library, and a and d are built again without it.
    assert_eq!(quick, plain + 3);
}

#[test]
#[ignore = "needs gold"]
fn gold_links_only_what_decides_no_points() {
    for tier in tiers() {
        let site = Site::cold().with_sum();
        site.write("judge.toml", "[languages.c]\nprobe = ''");
        site.write("class/a.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }");
        site.write("class/b.c", "int main(void) {\n return *(volatile int *)0; }");
        let builds = |flags: &[&str]| -> Vec<String> {
            let graded =
                site.judge(&[&["grade", "class", "--problem", "sum", "--sandbox", tier, "-vv"], flags].concat());
            let log = graded.exits(0).stderr.clone();
            log.lines()
                .filter(|line| line.contains("executed") && line.contains("-fsanitize"))
                .map(Into::into)
                .collect()
        };
        let explaining = builds(&[]);
        assert_eq!(explaining.len(), 2, "{explaining:#?}");
        assert!(explaining.iter().all(|build| build.contains("-fuse-ld=gold") && build.contains("Exited(0)")));

        site.write("sum/problem.toml", "[[groups]]\nname = 'memory'\npoints = 25\nsanitize = true");
        let marked: Vec<String> = builds(&[]).into_iter().filter(|build| build.contains("judge_leaks.c")).collect();
        assert_eq!(marked.len(), 2, "{marked:#?}");
        assert!(marked.iter().all(|build| !build.contains("-fuse-ld=gold")));
    }
}

#[test]
fn a_write_far_past_a_global_array_crashes_either_way() {
    let program = "#include <stdio.h>\nint a[100] = {1};
        int main(void) { int *volatile p = a; for (int i = 0; i < 150; i++) p[i] = i + 1; scanf(\"%d\", p); puts(\"3\"); }";
    assert_eq!(both_ways("c", &[], &[("class/a.c", program.into())]).0, "RE");
}

#[test]
fn whether_the_library_is_joined_does_not_depend_on_the_cache() {
    let site = Site::cold().with_sum();
    let builds = |settings: &str, source: &str| {
        site.write("judge.toml", format!("[languages.c]\n{settings}"));
        site.submit("sum", "a.c", source)["work"]["builds"].take()
    };
    let usual = "int main(void) {}";
    assert_eq!([builds(OFF, usual), builds("", usual), builds("", usual)], [1, 2, 0]);
    let clashing = "int __libc_start_main() { __asm__(\"\"); return *(volatile int *)0; }\nint main(void) {}";
    assert!(builds("", clashing).as_u64() >= Some(2));
    assert_eq!(builds("", clashing), 0);
}

#[test]
fn calls_work_under_any_command_for_python() {
    let site = Site::new();
    site.write("judge.toml", "[languages.python]\nrun = ['python3', '-I', '{main}']");
    site.write("add/problem.toml", "kind = 'calls'").write("add/1.in", "add(1, 2)").write("add/1.ans", "3");
    assert_eq!(site.submit("add", "a.py", "def add(a, b): return a + b")["verdict"], "AC");
}

#[test]
fn a_precompiled_header_serves_any_flags_and_shows_in_no_message() {
    let program = |body: &str| format!("#include <iostream>\n#include <iostream>\nint main() {{ {body} }}\n");
    let files = [
        ("sum/problem.toml", "[flags]\ncpp = ['-std=c++11', '-Wall']".into()),
        ("class/a.cpp", program("std::cout << __cplusplus - 201100;")),
        ("class/b.cpp", program("try { throw 3; } catch (int n) { int unused; std::cout << n; }")),
        // The warning is inside the header.
        ("class/c.cpp", program("char a[2] = {}; std::char_traits<char>::assign(a, 99, 0); std::cout << a; throw 1;")),
        ("class/d.cpp", program("std::cout << missing;")),
        ("class/e.cpp", format!("#define int long long\n{}", program("").replace("int main", "signed main"))),
        ("class/f.cpp", program("std::cout << 4;")),
    ];
    let (verdicts, [quick, plain]) = both_ways("cpp", &["--no-stability-check", "-j", "1"], &files);
    assert_eq!(verdicts, "AC AC RE CE CE WA");
    // The library with streams and without, two headers, and second builds of c, d and e.
    assert_eq!(quick, plain + 7);
}

#[test]
fn python_programs_are_checked_together() {
    let mut files = vec![
        ("class/a.py", "print(3".to_owned()),
        ("class/b.py", "print(3 if 1 is 1 else 0)".into()),
        ("class/c.py", "return 3".into()),
        ("class/d/main.py", "import helper\nprint(helper.n)".into()),
        ("class/d/helper.py", "n = 3".into()),
        ("class/e.py", "import helper\nprint(helper.n)".into()),
    ];
    files.extend(["class/f.py", "class/g.py"].map(|name| (name, format!("print(3) # {name}"))));
    for tier in tiers() {
        let (verdicts, [quick, plain]) = both_ways("python", &["--sandbox", tier], &files);
        assert_eq!(verdicts, "CE AC CE AC RE AC AC");
        // One batch stands for d, e, f and g.
        assert_eq!(quick, plain - 3);
    }
}

fn java(body: &str, more: &str) -> String {
    format!("public class Main {{ public static void main(String[] args) {{ {body} }} }}\n{more}")
}

#[test]
#[ignore = "needs Java"]
fn nothing_of_one_java_program_reaches_the_next_in_a_batch() {
    let print = "System.out.println(Helper.N);";
    let helper = |n: u32| format!("class Helper {{ static final int N = {n}; }}");
    let files = [
        ("class/a.java", java(print, &helper(3))),
        ("class/b.java", java(print, "")),
        ("class/c.java", java(print, &helper(4))),
        ("class/d/Main.java", java(print, "")),
        ("class/d/Helper.java", helper(3)),
        ("class/e.java", java("new java.util.ArrayList().add(1); Class.class.getName(); System.out.print(3);", "")),
        ("class/f.java", java("System.out.print(new java.io.File(\"classes\").list().length + 2);", "")),
    ];
    for tier in tiers() {
        let (verdicts, [quick, plain]) = both_ways("java", &["--sandbox", tier], &files);
        assert_eq!(verdicts, "AC CE WA AC AC AC");
        assert_eq!(quick, plain - 4);
    }
}

/// With such a file on its class path, `javac` would start a class of the student's.
#[test]
#[ignore = "needs Java"]
fn a_java_program_that_brings_other_files_is_built_alone() {
    let body = |n: u32| format!("System.out.print(new java.io.File(\"notes.txt\").length() + {n});");
    let names = ["a", "b", "c", "d"].map(|name| [format!("class/{name}/Main.java"), format!("class/{name}/notes.txt")]);
    let files = (0..).zip(&names).flat_map(|(n, [main, notes])| [(&**main, java(&body(n), "")), (notes, "12".into())]);
    let (verdicts, [quick, plain]) = both_ways("java", &[], &files.collect::<Vec<_>>());
    assert_eq!((&*verdicts, quick), ("WA AC WA WA", plain));
}
