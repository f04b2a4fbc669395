//! `--dry-run`.

use super::*;
use crate::support::repository;

#[test]
fn a_dry_run_lists_every_file_and_writes_nothing() {
    let site = school();
    site.write("class/ana/sum.py", RIGHT)
        .write("class/ana/.git/HEAD", "")
        .write("class/bo/photo.png", "")
        .write("class/list.csv", "");
    let shown = site.judge(&["grade", "class", "--problem", "sum", "--dry-run"]).exits(0).stdout;
    let expected = "sum · 2 students · a folder or file for each student\n\nana\n  .git/ – made by a system or a tool\n  sum.py → sum\n\
        bo\n  photo.png – not a source file in a known language\n  ! no source: photo.png (not a source file in a known language)\n\n\
        Other files\n  list.csv – belongs to no student\n\n1 program to judge. Nothing was run or written.\n";
    assert_eq!(shown, expected);
    assert!(!site.path("grades").exists());
}

#[test]
fn the_example_download_is_sorted_as_its_readme_says() {
    let (site, root) = (school(), repository());
    let files = [
        "examples/moodle/download.zip",
        "--roster",
        "examples/moodle/worksheet.csv",
        "--policy",
        "examples/moodle/policy.toml",
    ];
    let plan = site.json(&[&["-C", root.to_str().unwrap(), "grade", "--dry-run"], &files[..]].concat());
    let used =
        students(&plan).iter().filter(|student| fates(&student["files"]).iter().any(|fate| fate.ends_with("[bulls]")));
    assert_eq!((students(&plan).len(), used.count()), (14, 12));
    assert_eq!(plan["warnings"], serde_json::json!([]));
}
