//! A folder of tests, as teachers name them.

use judge_problem::{RemarkKind, Workspace};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Folder, seeded, test_names};

/// An input, its answer and the test's name, with `#` for the test's number.
const NAMINGS: [(&str, &str, &str); 19] = [
    ("#.in", "#.ans", "#"),
    ("ex01_#.in", "ex01_#.out", "ex01_#"),
    ("T#.IN", "t#.Sol", "T#"),
    ("#.in", "#.expected", "#"),
    ("#.in.txt", "#.out.txt", "#"),
    ("input_#.txt", "output_#.txt", "#"),
    ("input#.txt", "expected_output#.txt", "#"),
    ("in.2810.#.txt", "out.2810.#.txt", "2810.#"),
    ("sum.in.#", "sum.out.#", "sum.#"),
    ("test#Input.txt", "test#Output.txt", "test#"),
    ("log_in_#_input.txt", "log_in_#_output.txt", "log_#"),
    ("case#/input.txt", "case#/output.txt", "case#"),
    ("input/#.txt", "output/#.txt", "#"),
    ("input/input#.txt", "output/output#.txt", "#"),
    ("in/zoom_out_#.in", "out/zoom_out_#.out", "zoom_out_#"),
    ("#", "#.a", "#"),
    ("#.dat", "#.ans", "#"),
    ("test#.txt", "test#_out.txt", "test#"),
    ("вход_#.in", "вход_#.out", "вход_#"),
];

/// Each file holds its own name.
fn folder(files: &[&str]) -> Folder {
    let folder = Folder::new();
    for file in files {
        folder.write(file, file);
    }
    folder
}

#[test]
fn every_usual_naming_is_paired_whatever_else_lies_there() {
    for (input, answer, name) in NAMINGS {
        let files = |number: &str| [input, answer].map(|file| file.replace('#', number));
        let folder = folder(&["Makefile", "README.md", "read_input.py", "a.out", "notes.txt"]);
        for file in ["10", "2"].into_iter().flat_map(files) {
            folder.write(&file, &file);
        }
        let problem = folder.load();
        assert_eq!(test_names(&problem), ["2", "10"].map(|number| name.replace('#', number)), "{input}");
        let first = problem.tests().next().unwrap();
        assert_eq!([first.input.clone(), first.answer.clone()], files("2").map(|file| folder.path(&file)));
        assert_eq!((problem.max_score(), problem.remarks), (100.into(), Vec::new()), "{input}");
    }
}

#[test]
fn tests_in_a_folder_called_sample_are_public_and_come_first() {
    let problem = folder(&["a/input1.txt", "a/output1.txt", "sample/input1.txt", "sample/output1.txt"]).load();
    assert_eq!(test_names(&problem), ["sample/1", "a/1"]);
    assert_eq!(problem.groups.iter().map(|group| group.public).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn an_ambiguous_folder_is_shown_as_it_was_read() {
    let two_ways = folder(&["input1.txt", "output1.txt", "input2.txt", "output2.txt", "07", "07.a"]);
    for text in ["named in two ways", "\n  input2.txt → output2.txt", "\n  07 → 07.a"] {
        two_ways.refuses(text);
    }
    let slip = folder(&["input1.txt", "output1.txt", "input2.txt", "output02.txt"]);
    for text in ["input2.txt: this test has no answer", "input2.txt → no answer", "no input → output02.txt"] {
        slip.refuses(text);
    }
    folder(&["in1.txt", "out1.txt", "expected1.txt"]).refuses("two answers that differ, expected1.txt and out1.txt");
    folder(&["in1.txt", "input1.txt", "out1.txt"]).refuses("both the input of the test `1`");
    folder(&["input1.txt"]).refuses("input1.txt → no answer");
    folder(&["main.c"]).refuses("this is not a problem");
}

#[test]
fn a_file_that_looks_meant_for_judging_is_used_or_named() {
    for (more, text) in [
        (&["input.txt", "output.txt"][..], "it is no test here"),
        (&["2.ans"], "it makes no test without an input"),
        (&["problem.toml.txt"], "it is not read"),
    ] {
        folder(&[&["1.in", "1.ans"], more].concat()).remarks(RemarkKind::Overlooked, more[0], text);
    }
    folder(&["1.in", "1.ans", "checker.cpp"]).refuses("checker.cpp: it would not be run");
}

#[test]
fn a_workspace_lists_folders_of_tests_and_not_shared_code() {
    let root = folder(&["problems/a/1.in", "problems/b/input1.txt", "problems/b/output1.txt"]);
    root.write("judge.toml", "").write("problems/lib/input.rs", "").write("problems/lib/output.rs", "");
    assert_eq!(Workspace::find(&root.path("")).unwrap().problem_names().unwrap(), ["a", "b"]);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn no_test_is_lost_or_mispaired_in_silence(namings in prop::collection::vec(select(&NAMINGS[..]), 1..4)) {
        let folder = Folder::new();
        for (number, (input, answer, _)) in namings.iter().enumerate() {
            for file in [input, answer] {
                folder.write(&file.replace('#', &number.to_string()), number.to_string());
            }
        }
        match folder.open("") {
            Ok(problem) => {
                prop_assert!(problem.tests().count() == namings.len() || !problem.remarks.is_empty());
                for test in problem.tests() {
                    prop_assert_eq!(std::fs::read(&test.input).unwrap(), std::fs::read(&test.answer).unwrap());
                }
            }
            Err(error) => prop_assert!(error.to_string().contains("\nRead as "), "{error}"),
        }
    }
}
