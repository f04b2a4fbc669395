//! A problem.toml that takes its tests from the folder.

use judge_problem::{Construct, Focus, RemarkKind, Score};

use crate::support::{Folder, test_names};

fn folder(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("problem.toml", settings);
    for test in ["easy_1", "easy_2", "hard_1"] {
        folder.write(&format!("tests/input_{test}.txt"), "1\n").write(&format!("tests/output_{test}.txt"), "1\n");
    }
    folder
}

#[test]
fn with_no_groups_it_takes_the_folders_tests_and_needs_no_generate() {
    let problem = folder("format = 1").write("solutions/in_1.txt", "").load();
    assert_eq!(test_names(&problem), ["tests/easy_1", "tests/easy_2", "tests/hard_1"]);
    assert_eq!((problem.max_score(), problem.testdata), (Score::from(100), None));
}

#[test]
fn groups_name_tests_by_glob_and_may_share_them() {
    let groups = "[[groups]]\nname = 'a'\ntests = 'EASY*'\n[[groups]]\nname = 'b'\ntests = ['tests/input_easy_2.txt']";
    let folder = folder(groups);
    assert_eq!(test_names(&folder.load()), ["a/tests/easy_1", "a/tests/easy_2", "b/tests/easy_2"]);
    folder.remarks(RemarkKind::Overlooked, "problem.toml", "so they are not run: tests/hard_1");
}

#[test]
fn a_mistake_is_refused_at_its_line() {
    for (settings, message) in [
        ("[[groups]]\nname = 'a'\ntests = ['easy*', 'medium*']", "no test matches this"),
        ("[[groups]]\nname = 'a'\ntests = ['[']", "bad glob"),
        ("[compare]\nmode = 'pattern'\npattern = '(\\d+'", "unclosed group"),
        ("[compare]\nmode = 'pattern'\npattern = '\\d*'", "it matches even an empty output"),
        ("[compare]\nmode = 'numbers'\npattern = 'a'", "no effect in this mode"),
        ("\n\n[compare]\nmode = ['exact', 'numbers']", "contradict each other"),
        ("\n[[rules]]\nforbid = ['loops', 'lops']", "unknown rule `lops`"),
        ("\n\n[[rules]]\npoints = 1", "this rule says nothing"),
        ("\n\nsetup = 'tests/input_easy_1.txt'", "only calls have a `setup`"),
        ("kind = 'calls'\n\nsetup = '../a.py'", "leaves the problem's folder"),
        ("\n\nkind = 'unit'", "there are no unit tests"),
        ("\n\nprogram = 'a'", "no effect here"),
    ] {
        assert_eq!(folder(settings).refuses(message), Some(3), "{settings}");
    }
    folder("").write("tests/checker.py", "").refuses("it would not be run");
}

#[test]
fn settings_may_be_typed_in_any_of_their_usual_forms() {
    let settings = "flags.c = ['-Wall -Wextra', '-DA=b c']\nflags.cpp = '-O0 -g'\ncompare.pattern = 'a'
        [[rules]]\nforbid = ['Call: sorted', 'sorted()', 'include <algorithm>', 'while loops']";
    let problem = folder(settings).load();
    assert_eq!(
        [&problem.flags["c"][..], &problem.flags["cpp"][..]].concat(),
        ["-Wall", "-Wextra", "-DA=b c", "-O0", "-g"]
    );
    assert_eq!(problem.comparison.focus, Focus::Pattern);
    let sorted = Construct::Call("sorted".into());
    assert_eq!(
        problem.rules[0].forbid,
        [sorted.clone(), sorted, Construct::Import("algorithm".into()), Construct::While]
    );
}

#[test]
fn files_beside_a_test_give_its_command_line_however_they_were_saved() {
    let folder = Folder::new();
    folder.write("a.ARGS.txt", "\u{feff}-n 'x y'\r\n").write("a.files/1.in", "").write("a.exit_code", " 2\r\n");
    let problem = folder.load();
    let setup = &problem.groups[0].tests[0].setup;
    assert_eq!(
        (test_names(&problem), &setup.args[..], setup.exit_code),
        (vec!["a"], &["-n".into(), "x y".into()][..], Some(2))
    );
    assert!(setup.ignores_output && setup.files[0].name == "1.in");
    folder.write("a.exit_code", "256").refuses("from 0 to 255");
}
