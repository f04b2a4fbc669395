//! What students really send.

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
fn a_source_is_found_under_an_odd_name() {
    for name in ["sum.cpp.txt", "Sum (1).CPP", "sum-2.cpp", "sum.cpp.cpp", "домашно.cc"] {
        let row = one(&[(name, CPP)]);
        assert_clean(&row);
        assert_eq!(row["results"][0]["file"], name);
    }
}

#[test]
fn a_source_is_found_in_a_zipped_ide_project() {
    let project = zipped([
        ("App/App.sln", "x"),
        ("App/.vs/App/x.cpp", "x"),
        ("App/App/App.cpp", CPP),
        ("App/cmake-build-debug/CMakeFiles/CMakeCXXCompilerId.cpp", "int main() {}"),
        ("App/x64/Debug/App.exe", "MZ\0"),
    ]);
    let row = one(&[("App.zip", project)]);
    assert_clean(&row);
    assert_eq!(
        fates(&row["files"]),
        [
            "App.zip/App/.vs/: made by a system or a tool",
            "App.zip/App/App.sln: not a source file in a known language",
            "App.zip/App/App/App.cpp: [sum]",
            "App.zip/App/cmake-build-debug/: made by a system or a tool",
            "App.zip/App/x64/Debug/App.exe: not a source file in a known language",
        ]
    );
}

#[test]
fn what_a_system_leaves_behind_is_ignored() {
    assert_clean(&one(&[
        ("sum.py", RIGHT),
        ("._sum.py", WRONG),
        (".DS_Store", ""),
        ("__MACOSX/sum.py", WRONG),
        (".git/hooks/sum.py", WRONG),
    ]));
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

#[test]
#[ignore = "needs java"]
fn java_is_judged_whatever_its_class_package_and_file_are_called() {
    let main = "package hw.one;\npublic class Adder { public static void main(String[] x) {\n\
        var in = new java.util.Scanner(System.in); System.out.println(Maths.add(in.nextInt(), in.nextInt())); } }";
    let helper = "package hw.one;\npublic class Maths { static int add(int a, int b) { return a + b; } }";
    assert_clean(&one(&[("my homework-1.java", main), ("Maths-1.java", helper)]));
}

#[test]
fn several_files_are_built_together_once_their_suffixes_are_undone() {
    let main = "#include <cstdio>\n#include \"add.h\"\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", add(a, b)); }";
    let row = one(&[
        ("main-1.cpp", main),
        ("add-0f8fad5b-d9cb-469f-a165-70867728950e.h", "int add(int, int);"),
        ("maths.cpp", "int add(int a, int b) { return 0; }"),
        ("maths (2).cpp", "int add(int a, int b) { return a + b; }"),
    ]);
    assert_clean(&row);
    assert!(fates(&row["files"]).contains(&"maths.cpp: not part of a program that was judged".to_owned()));
}

#[test]
fn a_python_package_comes_along() {
    assert_clean(&one(&[("main.py", "from lib import work\n"), ("lib/__init__.py", ""), ("lib/work.py", RIGHT)]));
}

#[test]
fn a_scrap_beside_a_whole_program_does_not_cost_the_grade() {
    let row = one(&[("sum.cpp", CPP), ("ideas.cpp", "try a loop?")]);
    assert_eq!(row["total"], 100);
    assert_eq!(notes(&row), "ambiguous: built without ideas.cpp, with which it does not compile");
    assert_eq!(fates(&row["files"])[0], "ideas.cpp: not part of a program that was judged");
}

#[test]
fn of_two_programs_the_stated_rule_picks_one_and_the_row_says_so() {
    for (chosen, other) in [
        ("sum.py", "sum_final.py"),
        ("sum_final.py", "main.py"),
        ("main.py", "a.py"),
        ("z.py", "sum_old.py"),
        ("sum (10).py", "sum (9).py"),
        ("z.py", "a/a.py"),
        ("a.py", "b.py"),
    ] {
        let row = one(&[(other, WRONG), (chosen, RIGHT)]);
        assert_eq!((&row["total"], notes(&row)), (&100.into(), format!("ambiguous: judged {chosen}, not {other}")));
    }
}

#[test]
fn on_canvas_the_later_upload_wins() {
    let site = school();
    site.write("class.zip", zipped([("ana_1_50_a.py", WRONG), ("ana_1_51_b.py", RIGHT)]));
    assert_eq!(totals(&grade(&site, "class.zip", &[])), "1 100");
}

#[test]
fn a_test_that_imports_the_answer_is_not_the_answer() {
    assert_eq!(one(&[("sum.py", RIGHT), ("check.py", "import sum\nprint('ok')\n")])["total"], 100);
}

#[test]
fn a_second_copy_or_an_empty_file_is_no_rival() {
    assert_clean(&one(&[("sum.py", ""), ("a.py", RIGHT), ("b.py", RIGHT)]));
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
