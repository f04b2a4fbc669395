//! What students really send, built and run. judge-source and judge-class test which files are chosen.

use super::*;

const CPP: &str = "#include <cstdio>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";

/// Grades one student who sent `files`, and returns their row.
fn one<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Value {
    let site = school();
    site.write(
        "class.zip",
        zipped(files.iter().map(|(name, bytes)| (format!("Ana_1_assignsubmission_file/{name}"), bytes))),
    );
    student(&grade(&site, "class.zip", &[]), "1").clone()
}

#[track_caller]
fn assert_clean(row: &Value) {
    assert_eq!((&row["total"], notes(row).as_str()), (&100.into(), ""), "{row:#}");
}

#[test]
fn a_source_saved_on_windows_is_judged_like_the_clean_one() {
    let crlf = CPP.replace('\n', "\r\n");
    for bytes in
        [format!("\u{feff}{crlf}").into_bytes(), utf16(&crlf), [b"// \xf1\xf3\xec\xe0\n", CPP.as_bytes()].concat()]
    {
        assert_clean(&one(&[("sum.cpp", bytes)]));
    }
}

/// Each project gets full marks with nothing to note, both under `grade` and under `run`.
fn assert_accepted_by_both(projects: &[&[(&str, &str)]]) {
    let site = school();
    for (number, files) in projects.iter().enumerate() {
        for (path, text) in *files {
            site.write(format!("class/s{number}/{path}"), text);
        }
    }
    let book = grade(&site, "class", &[]);
    for number in 0..projects.len() {
        assert_clean(student(&book, &format!("s{number}")));
        let result = site.json(&["run", "sum", &format!("class/s{number}"), "--time", "2s"]);
        assert_eq!((&result["verdict"], &result["notes"]), (&"AC".into(), &serde_json::json!([])), "{result:#}");
    }
}

#[test]
fn a_project_builds_and_finds_its_data_as_it_did_in_its_ide() {
    let main = "#include <cstdio>\n#include \"Add.h\"\n#include \"lib\\zero.tpp\"\nextern \"C\" int nought();\nint main() { int a, b, c;\n\
        scanf(\"%d %d\", &a, &b); fscanf(fopen(\"data\\\\Zero.txt\", \"r\"), \"%d\", &c); printf(\"%d\", add(a, b) + c + zero() + nought()); }";
    assert_accepted_by_both(&[
        &[
            ("src/main.cpp", main),
            ("src/add.cpp", "#include <add.h>\nint add(int a, int b) { return a + b; }"),
            ("src/lib/zero.tpp", "int zero() { return 0; }"),
            ("include/add.h", "int add(int, int);"),
            ("lib/nought.c", "int nought(void) { int new = 0; return new; }"),
            ("data/zero.txt", "0"),
            ("cmake-build-debug/CMakeFiles/id.cpp", "int main() {}"),
        ],
        &[
            (
                "src/zad.py",
                "import os, sys\nfrom src.maths import add\nadd(open('input.txt') if os.path.exists('input.txt') else sys.stdin)",
            ),
            ("src/maths.py", "def add(file): print(sum(map(int, file.read().split())))"),
            ("src/tempCodeRunnerFile.py", WRONG),
            ("input.txt", "5 5"),
        ],
    ]);
}

#[test]
#[ignore = "needs Java, Go, Node.js, Free Pascal and Mono"]
fn a_project_in_any_language_builds_as_it_did_in_its_ide() {
    let java = "package hw;\nimport hw.util.Maths;\npublic class Adder { public static void main(String[] x) {\n\
        var in = new java.util.Scanner(System.in); System.out.println(Maths.add(in.nextInt(), in.nextInt())); } }";
    let go = "package main\nimport (\n\"fmt\"\n\"hw/maths\"\n)\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(maths.Add(a, b)) }\n";
    let sum = "Console.ReadLine().Split().Sum(word => int.Parse(word))";
    assert_accepted_by_both(&[
        &[
            ("src/hw/my homework-1.java", java),
            (
                "src/hw/util/Maths.java",
                "package hw.util;\npublic class Maths { public static int add(int a, int b) { return a + b; } }",
            ),
            ("src/module-info.java", "module hw {}"),
            ("doc/index.html", ""),
            ("doc/script.js", "load();"),
        ],
        &[
            ("go.mod", "module hw\n"),
            ("main.go", go),
            ("maths/add.go", "package maths\nfunc Add(a, b int) int { return a + b }\n"),
        ],
        &[
            (
                "app.js",
                "console.log(require('./Lib/Add')(require('fs').readFileSync(0, 'utf8')) + require('./conf').zero)",
            ),
            ("lib/add.js", "module.exports = text => text.trim().split(' ').reduce((a, b) => +a + +b)"),
            ("conf.json", "{\"zero\": 0}"),
        ],
        &[
            ("project1.lpr", "program P; uses mymaths; var a, b: longint; begin readln(a, b); writeln(add(a, b)) end."),
            (
                "units/MyMaths.pas",
                "unit MyMaths; interface function add(a, b: longint): longint;\nimplementation function add(a, b: longint): longint; begin add := a + b end; end.",
            ),
        ],
        &[("Program.cs", &format!("// See the template\nvar sum = {sum};\nConsole.WriteLine(sum);\n"))],
        &[(
            "Program.cs",
            &format!("namespace App;\nclass Program {{ static void Main() {{ Console.WriteLine({sum}); }} }}"),
        )],
    ]);
}

#[test]
fn a_failure_names_the_files_and_the_encoding_that_may_be_its_cause() {
    let row = one(&[("sum.py", &b"print('\xc4\xe0', open('input.txt').read())"[..]), ("input.txt", b"1 2")]);
    assert_eq!(
        notes(&row),
        "ambiguous: sum.py is not UTF-8, and its letters were not understood; name its encoding with `--encoding`\n\
         ambiguous: it names input.txt, which it was not given: tests and large files are left out"
    );
}

#[test]
fn a_scrap_beside_a_whole_program_does_not_cost_the_grade() {
    let row = one(&[("sum.cpp", CPP), ("ideas.cpp", "try a loop?")]);
    assert_eq!(row["total"], 100);
    assert_eq!(notes(&row), "ambiguous: built without ideas.cpp, with which it does not compile");
    assert_eq!(fates(&row["files"])[0], "ideas.cpp: not part of a program that was judged");
}

#[test]
fn a_pdf_or_nothing_gets_a_row_and_no_score() {
    let site = school();
    site.write("class/ana/sum.pdf", "%PDF")
        .write("class/bo/.git/HEAD", "")
        .write("class/cy/sum.rar", "Rar!")
        .write("class/di/sum.py", "");
    std::fs::create_dir(site.path("class/ed")).unwrap();
    let book = grade(&site, "class", &[]);
    assert_eq!(totals(&book), "ana null, bo null, cy null, di 0, ed null");
    let statuses: Vec<_> = students(&book).iter().map(|row| row["results"][0]["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["no_source", "missing", "no_source", "judged", "missing"]);
    assert_eq!(table(&site.read("grades/gradebook.csv"), b',')[2], ["bo", "bo", "", "", "no submission"]);
}

#[test]
fn a_prompt_or_a_pause_gets_the_true_verdict_and_a_hint() {
    let site = school();
    site.write("class/ana.py", RIGHT.replace("input()", "input('Enter two numbers: ')"));
    site.write("class/bo.cpp", format!("#include <conio.h>\n{CPP}"));
    site.write(
        "class/cy.cpp",
        CPP.replace("<cstdio>", "<cstdio>\n#include <cstdlib>").replace("; }", "; system(\"pause\"); }"),
    );
    site.write("class/ed.py", format!("{RIGHT}input('Press Enter to quit')\n"));
    site.write("class/di.py", format!("# input('Enter n:')\n{WRONG}"));
    let book = grade(&site, "class", &[]);
    for (id, verdict, hint) in
        [("ana", "WA", "prints a prompt"), ("bo", "CE", "pauses"), ("cy", "AC", "pauses"), ("ed", "RE", "pauses")]
    {
        assert_eq!(student(&book, id)["results"][0]["verdict"], verdict);
        assert!(feedback_of(&site, student(&book, id)).contains(hint), "{id}");
    }
    assert!(!feedback_of(&site, student(&book, "di")).contains("prompt"));
}
