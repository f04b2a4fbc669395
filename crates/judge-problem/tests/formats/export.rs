//! Our problems, written in other formats and loaded again.

use std::fs;

use judge_problem::export::{Export, Format};
use judge_problem::{Problem, Score, Verdict};

use crate::support::{Folder, test_names};

const PROBLEM: &str = r#"title = "Echo: \"quoted\" it's\t# ъ"
source = "no"
limits = { time = "1.5s", memory = "100MiB" }
compare = { absolute = 1e-6 }
[[groups]]
name = "sample"
tests = [{ name = "zero", input = "0" }]
[[groups]]
name = "whole"
points = 40
validator_args = ["010", "on"]
tests = [{ name = "one", input = "1" }]
[[groups]]
name = "each"
points = 60
scoring = "sum"
requires = ["whole"]
tests = [{ name = "two", input = "2" }, { name = "hidden", input = "987654" }]
[solutions]
"misses_two.py" = { verdict = "WA", score = 70 }
"#;

fn problem(toml: &str) -> Folder {
    let folder = Folder::new();
    folder.write("problem.toml", toml).write("statement.en.md", "Print $n$.\n").write("validator.py", "");
    folder.write("solutions/reference.py", "").write("solutions/misses_two.py", "");
    for test in folder.load().tests() {
        for file in [&test.input, &test.answer] {
            folder.write(file.to_str().unwrap(), "1\n");
        }
    }
    folder
}

/// Writes to `../out`, and returns what loads from there, and the notes.
fn export(folder: &Folder, format: Format) -> (Problem, String) {
    let export = Export::new(&folder.load(), format, &[]).unwrap();
    export.write(&folder.path("../out")).unwrap();
    (folder.open("../out").unwrap(), export.notes().join("\n"))
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path("../out").join(name)).unwrap()
}

#[test]
fn a_package_loads_as_its_source_does() {
    for format in [Format::Icpc, Format::IcpcLegacy] {
        let folder = problem(PROBLEM);
        let (ours, (theirs, notes)) = (folder.load(), export(&folder, format));
        assert_eq!((&theirs.title, &theirs.source, &theirs.remarks), (&ours.title, &ours.source, &Vec::new()));
        assert_eq!((theirs.limits.time, theirs.limits.memory), (ours.limits.time, ours.limits.memory));
        assert_eq!((theirs.comparison, theirs.max_score()), (ours.comparison, ours.max_score()));
        assert_eq!(
            theirs.groups.iter().map(|group| group.points.clone()).collect::<Vec<_>>(),
            [0, 40, 60].map(Score::from)
        );
        assert_eq!(theirs.groups[1].validator_args, ["010", "on"]);
        assert_eq!(notes.contains("each no longer requires whole"), format == Format::IcpcLegacy, "{notes}");
        let again = Export::new(&ours, format, &[]).unwrap().write(&folder.path("../out"));
        assert!(again.unwrap_err().to_string().contains("is there already"));
    }
}

#[test]
fn a_problem_keeps_the_uuid_that_it_was_first_exported_with() {
    for format in [Format::Icpc, Format::IcpcLegacy] {
        let folder = problem(PROBLEM);
        export(&folder, format);
        let yaml = read(&folder, "problem.yaml");
        assert!(yaml.contains("319a87c9-7549-87f6-89e9-9172d93b6463"), "{yaml}");
    }
}

#[test]
fn a_solution_keeps_its_expected_result_or_is_kept_out() {
    let (theirs, _) = export(&problem(PROBLEM), Format::Icpc);
    let rule = theirs.solutions[1].expected.rules.last().unwrap();
    assert_eq!((rule.required[0], &rule.score), (Verdict::WrongAnswer, &Some((70.into(), 70.into()))));
    let (theirs, notes) = export(&problem(&PROBLEM.replace("score = 70", "export = false")), Format::Icpc);
    assert!(theirs.solutions.len() == 1 && notes.contains("misses_two.py is left out"), "{notes}");
}

#[test]
fn answers_still_match_their_tests_and_programs_are_left_out() {
    let folder = problem(&format!("kind = 'output-only'\n{PROBLEM}"));
    folder.write("solutions/answers/two.txt", "2");
    let refusal = Export::new(&folder.load(), Format::IcpcLegacy, &[]).err().unwrap();
    assert!(refusal.to_string().contains("no output-only problems"));
    let (theirs, notes) = export(&folder, Format::Icpc);
    assert!(theirs.takes_answers() && notes.contains("reference.py is left out: it is a program"), "{notes}");
    assert_eq!(test_names(&theirs), ["sample/zero", "secret/1-whole/one", "secret/2-each/hidden", "secret/2-each/two"]);
    assert_eq!(theirs.solutions.iter().map(|one| one.program.name()).collect::<Vec<_>>(), ["accepted/answers"]);
}

#[test]
fn a_kit_checker_is_declared_to_mind_case() {
    let folder = problem("[[groups]]\nname = 'all'\npoints = 1\ntests = [{ name = 'a', input = '' }]\n");
    let toml = fs::read_to_string(folder.path("problem.toml")).unwrap() + "[checker]\nprotocol = 'icpc'\n";
    export(folder.write("problem.toml", toml).write("checker.rs", "use judge_kit::Reply;\n"), Format::Icpc);
    assert!(read(&folder, "data/valid_output/test_group.yaml").contains("case_sensitive"));
}

#[test]
fn a_student_gets_the_public_tests_and_nothing_hidden() {
    let folder = problem(&format!("files = {{ input = 'a.in' }}\n{PROBLEM}"));
    let (ours, (theirs, _)) = (folder.load(), export(&folder, Format::Student));
    let entries = walkdir::WalkDir::new(folder.path("../out")).sort_by_file_name().into_iter().map(Result::unwrap);
    let files: Vec<_> =
        entries.filter(|entry| entry.path().is_file()).map(|file| file.file_name().to_owned()).collect();
    assert_eq!(files, ["problem.toml", "statement.en.md", "zero.ans", "zero.in"]);
    assert!(!read(&folder, "problem.toml").contains("987654"));
    assert_eq!((theirs.title, theirs.limits, theirs.files), (ours.title, ours.limits, ours.files));
    assert_eq!(theirs.comparison, ours.comparison);
}
