//! Whatever is typed into a problem's files, it loads as a sound problem or is refused with its place.

use std::collections::HashSet;
use std::fs;
use std::time::Duration;

use bytesize::ByteSize;
use judge_problem::units::{parse_size, parse_time, show_time};
use judge_problem::{Error, Problem, Score, Workspace};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{Folder, seeded};

const GOOD: &str = r#"format = 1
title = "Сума"
[limits]
time = "0.4s"
memory = "64MiB"
[compare]
mode = "float"
absolute = 1e-6
[[groups]]
name = "small"
points = 40
tests = [{ name = "a", input = "1" }, { name = "r", run = "random --n 5", count = 2 }]
[[groups]]
name = "large"
points = 60
scoring = "sum"
requires = ["small"]
tests = [{ name = "f", file = "one.in" }]
[solutions]
"reference.py" = { verdict = "AC", score = [0, 100] }
"#;

fn load(text: &[u8]) -> Result<Problem, Error> {
    let folder = tempfile::tempdir().unwrap();
    for name in ["generators/random.py", "solutions/reference.py", "one.in", "problem.toml"] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    Workspace::default().problem(folder.path())
}

#[test]
fn each_mistake_is_named_at_its_line() {
    for (old, new, line, says) in [
        ("format = 1", "format = 2", 1, "a later format needs a later judge"),
        ("\"0.4s\"", "2", 4, "write it like \"0.4s\""),
        ("\"0.4s\"", "\"0,4s\"", 4, "is not a time"),
        ("\"64MiB\"", "\"64\"", 5, "write it like \"64MiB\""),
        ("\"float\"", "\"Float\"", 7, "did you mean `float`?"),
        ("points = 40", "points = -1", 11, "out of range"),
        ("points = 40", "points = nan", 11, "not a number"),
        ("random --n", "randm --n", 12, "did you mean `random`?"),
        ("count = 2", "count = 99999999999", 12, "too many tests"),
        ("name = \"a\"", "name = \"../a\"", 12, "bad name"),
        ("name = \"a\"", "name = \"R-1\"", 12, "two tests called"),
        ("[\"small\"]", "[\"large\"]", 17, "no earlier group"),
        ("\"one.in\"", "\"../one.in\"", 18, "leaves the problem's folder"),
        ("\"AC\"", "\"OK\"", 20, "is not a verdict"),
        ("\"reference.py\"", "\"referenc.py\"", 20, "did you mean `reference.py`?"),
    ] {
        match load(GOOD.replace(old, new).as_bytes()) {
            Err(Error::Invalid { line: at, message, .. }) => {
                assert!(at == Some(line) && message.contains(says), "{new}: {message}")
            }
            other => panic!("{new}: {other:?}"),
        }
    }
}

#[test]
fn a_file_saved_on_windows_loads_like_the_clean_one() {
    let windows = format!("\u{feff}{}", GOOD.replace('\n', "\r\n"));
    for bytes in [windows.clone().into_bytes(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let problem = load(&bytes).unwrap();
        assert_eq!((problem.title.as_str(), problem.tests().count()), ("Сума", 4));
    }
    assert!(load(b"title = \"\xd1\xf3\xec\xe0\"").unwrap_err().to_string().contains("save it as UTF-8"));
}

#[test]
fn precompiled_files_may_be_given_under_their_earlier_key() {
    for key in ["precompiled", "aid"] {
        let folder = Folder::new();
        folder.write("judge.toml", format!("[languages.x.{key}]\nfiles = {{}}\nbuild = ['make']\nkeep = []\n"));
        let workspace = Workspace::find(&folder.path("")).unwrap();
        assert_eq!(workspace.languages["x"].precompiled().unwrap().build, ["make"]);
    }
}

#[test]
fn a_tolerance_that_has_lost_its_minus_is_named() {
    let problem = load(GOOD.replace("1e-6", "1e6").as_bytes()).unwrap();
    assert!(matches!(&problem.remarks[..], [only] if only.message.contains("absolute tolerance of 1000000")));
}

#[test]
fn units_are_read_in_their_usual_spellings() {
    for text in ["0.4s", "400ms", "400 MS", " .4 seconds"] {
        assert_eq!(parse_time(text), Ok(Duration::from_millis(400)));
    }
    for text in ["64MiB", "64 mib", "64M", "65536KiB", "0.0625GiB"] {
        assert_eq!(parse_size(text), Ok(ByteSize::mib(64)));
    }
    assert_eq!(parse_size("64MB"), Ok(ByteSize::mb(64)));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_spoiled_file_is_sound_or_refused(edits in prop::collection::vec((any::<Index>(), 0..4usize, select(vec!["", "\"", "\n", "\r", "0", "9999999999", "-", ".", "/", "é", "\t", "[", "}", "\\", "\0"])), 1..4)) {
        let mut text = GOOD.as_bytes().to_vec();
        for (at, length, new) in edits {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + length), new.bytes());
        }
        match load(&text) {
            Ok(problem) => {
                let names: HashSet<_> = problem.tests().map(|test| test.name.clone()).collect();
                prop_assert!(!names.is_empty() && names.len() == problem.tests().count());
                prop_assert!(names.iter().all(|name| name.matches('/').count() == 1 && !name.contains('.')));
                prop_assert!(problem.max_score() >= Score::zero() && !problem.limits.time.is_zero());
            }
            Err(error) => prop_assert!(error.to_string().contains("problem.toml"), "{error}"),
        }
    }

    #[test]
    fn a_score_reads_as_a_float_would_and_no_other_text_does(text in "[-+]{0,2}[0-9]{0,5}[._]?[0-9]{0,3}([eE][-+]?[0-9]{0,2})?") {
        prop_assert_eq!(text.parse::<Score>().ok().map(|score| score.to_f64()), text.parse::<f64>().ok());
    }

    #[test]
    fn a_time_that_is_shown_reads_back(milliseconds in 0..86_400_000u64) {
        let time = Duration::from_millis(milliseconds);
        prop_assert_eq!(parse_time(&show_time(time)), Ok(time));
    }
}
