//! A hundred messy students, in each layout.

use super::*;
use crate::support::repository;

struct Pupil {
    id: usize,
    name: String,
    files: Vec<(&'static str, Vec<u8>)>,
    status: &'static str,
    total: Option<i64>,
}

fn pupils() -> Vec<Pupil> {
    const NAMES: [&str; 7] = ["O'Brien", "Иванова Мария", "de la Cruz, Ana", "=SUM(A1)", "<b>", "Sam Lee", "李 雷"];
    let pupil = |number: usize| {
        let (code, total) = [(RIGHT, 100), (HALF, 50), (WRONG, 0)][number % 3];
        let bytes = code.as_bytes().to_vec();
        let project =
            [("hw/src/main.py", code), ("hw/.git/HEAD", "x"), ("hw/run.exe", "MZ\0"), ("__MACOSX/hw/._main.py", "\0")];
        let files = match number % 13 {
            0 => vec![("sum.py.txt", bytes)],
            1 => vec![("Sum (1).PY", bytes)],
            2 => vec![("sum-2.py", bytes)],
            3 => vec![("homework.zip", zipped(project))],
            4 => vec![("sum.py", bytes), ("._sum.py", vec![0, 5, 22, 7]), (".DS_Store", vec![0])],
            5 => vec![("solution.py", utf16(&code.replace('\n', "\r\n")))],
            6 => vec![("task.py", [b"# \xf1\xf3\xec\xe0\r\n", &bytes[..]].concat())],
            7 => vec![("main-1.py", b"import work\n".to_vec()), ("work-1.py", bytes)],
            8 => vec![("sum.py", b"print('draft')\n".to_vec()), ("sum (2).py", bytes)],
            9 => vec![("a.zip", zipped([("b.zip", zipped([("sum.py", code)]))]))],
            10 => vec![("sum.py", [b"\xef\xbb\xbf", &bytes[..]].concat()), ("report.pdf", b"%PDF".to_vec())],
            11 => vec![("screenshot.png", b"\x89PNG".to_vec())],
            _ => Vec::new(),
        };
        let status = match number % 13 {
            11 => "no_source",
            12 => "missing",
            _ => "judged",
        };
        Pupil {
            id: 1000 + number,
            name: NAMES[number % 7].into(),
            files,
            status,
            total: (status == "judged").then_some(total),
        }
    };
    (0..100).map(pupil).collect()
}

/// Grades the class zipped and unpacked, with each file at the `path` for its owner, name and number.
fn check(site: &Site, layout: &str, more: &[&str], path: impl Fn(&Pupil, &str, usize) -> String) {
    let (pupils, mut files) = (pupils(), Vec::new());
    for pupil in &pupils {
        for (name, bytes) in &pupil.files {
            files.push((path(pupil, name, files.len()), bytes));
        }
    }
    files.iter().for_each(|(name, bytes)| _ = site.write(format!("unpacked/{name}"), bytes));
    site.write("download.zip", zipped(files));
    for download in ["download.zip", "unpacked"] {
        let book = grade(site, download, &[&["--roster", "roster.csv"], more].concat());
        assert_eq!((book["layout"].as_str(), students(&book).len()), (Some(layout), 100));
        for (row, pupil) in students(&book).iter().zip(&pupils) {
            let found = serde_json::json!([row["id"], row["name"], row["results"][0]["status"], row["total"]]);
            assert_eq!(
                found,
                serde_json::json!([pupil.id.to_string(), pupil.name, pupil.status, pupil.total]),
                "{row:#}"
            );
            assert!(row["files"].as_array().unwrap().len() >= pupil.files.len(), "a file is not listed: {row:#}");
        }
        assert_eq!(column(&site.read("grades/gradebook.csv"), b',', 3), scaled(1));
    }
}

fn scaled(divisor: i64) -> Vec<String> {
    pupils().iter().map(|pupil| pupil.total.map(|total| (total / divisor).to_string()).unwrap_or_default()).collect()
}

fn with_roster(header: &str, row: impl Fn(&Pupil) -> String) -> Site {
    let site = school();
    site.write("roster.csv", header.to_owned() + &pupils().iter().map(row).collect::<String>());
    site
}

/// The uploaded file is the roster, but for the grades in column `at` from row `from` on.
fn assert_filled(site: &Site, file: &str, from: usize, at: usize) {
    let mut expected = table(&site.read("roster.csv"), b',');
    expected[from..].iter_mut().zip(scaled(5)).for_each(|(row, grade)| row[at] = grade);
    assert_eq!(table(&site.read(file), b','), expected);
}

fn moodle(separator: &'static str) {
    let site = with_roster(MOODLE_HEADER, |Pupil { id, name, .. }| {
        format!("Participant {id},\"{name}\",s{id}@example.org,Submitted,,,20.00,Yes,-,-,Keep\n")
    });
    check(&site, "moodle", &[], |pupil, file, _| {
        format!("{}_{}_assignsubmission_file{separator}{file}", pupil.name.replace(['\'', '<', '>'], ""), pupil.id)
    });
    assert_filled(&site, "grades/moodle-worksheet.csv", 1, 5);
}

#[test]
fn a_moodle_download_in_folders_gives_100_right_rows() {
    moodle("_/");
}

#[test]
fn a_flat_moodle_download_gives_100_right_rows() {
    moodle("_");
}

#[test]
fn a_canvas_download_gives_100_right_rows() {
    let header = "Student,ID,SIS Login ID,Section,Quiz (7),Sum (8),Current Score\n,,,,,Manual Posting,\n    Points Possible,,,,5.00,20.00,(read only)\n";
    let site = with_roster(header, |Pupil { id, name, .. }| format!("\"{name}\",{id},s{id},A,4.00,,80\n"));
    check(&site, "canvas", &[], |pupil, file, number| {
        let name: String = pupil.name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
        format!("{name}{}_{}_{}_{file}", if pupil.id % 4 == 0 { "_LATE" } else { "" }, pupil.id, 50_000 + number)
    });
    assert_filled(&site, "grades/canvas-gradebook.csv", 3, 5);
}

#[test]
fn a_folder_for_each_student_gives_100_right_rows() {
    let site = with_roster("id,name,login\n", |Pupil { id, name, .. }| format!("{id},\"{name}\",s{id}\n"));
    check(&site, "plain", &[], |pupil, file, _| format!("week 3/s{}/{file}", pupil.id));
}

#[test]
fn a_pattern_gives_100_right_rows() {
    let site = with_roster("id,name\n", |Pupil { id, name, .. }| format!("{id},\"{name}\"\n"));
    check(&site, "pattern", &["--pattern", "hw3-{id}-*"], |pupil, file, _| {
        format!("clones/hw3-{}-final/{file}", pupil.id)
    });
}

#[test]
fn a_file_for_each_student_gives_100_right_rows() {
    let (site, mut expected) = (school(), Vec::new());
    for pupil in pupils() {
        let (name, bytes) = match &pupil.files[..] {
            [(name, bytes)] => (name.split_once('.').unwrap().1, bytes.clone()),
            files => ("zip", zipped(files.iter().cloned())),
        };
        site.write(format!("class/student-{}.{name}", pupil.id), bytes);
        expected.push(format!("student-{} {}", pupil.id, serde_json::json!(pupil.total)));
    }
    site.write("class/README.md", "Week 3");
    let book = grade(&site, "class", &[]);
    assert_eq!(totals(&book), expected.join(", "));
    assert_eq!(fates(&book["unclaimed"]), ["README.md: belongs to no student"]);
}

#[test]
fn anonymous_and_pasted_submissions_get_rows() {
    let site = school();
    site.write(
        "canvas.zip",
        zipped([("LATE_anon_x7Kq2_51_sum.py", RIGHT), ("anon_9ZZab_52_sum.py", HALF), ("leesam_8_text.html", "<p>")]),
    );
    let book = grade(&site, "canvas.zip", &[]);
    assert_eq!(totals(&book), "anon_9ZZab 50, anon_x7Kq2 100, 8 null");
    assert_eq!(notes(student(&book, "anon_x7Kq2")), "late: late");

    site.write("moodle/Participant_5_assignsubmission_onlinetext_/onlinetext.html", "<p>print(3)</p>");
    let book = grade(&site, "moodle", &[]);
    assert_eq!(
        notes(student(&book, "5")),
        "no_source: no source: onlinetext.html (pasted into the course site, not sent as a file)"
    );
}

#[test]
fn a_date_in_file_names_is_not_taken_for_a_canvas_id() {
    let site = school();
    site.write("class/ana_2026_03_sum.py", RIGHT).write("class/bo_2026_03_sum.py", WRONG);
    assert_eq!(totals(&grade(&site, "class", &[])), "ana_2026_03_sum 100, bo_2026_03_sum 0");
}

#[test]
fn a_class_of_one_is_not_taken_for_a_folder_of_students() {
    let site = school();
    site.write("class/ana/main.py", "import work\n").write("class/ana/work.py", RIGHT);
    assert_eq!(totals(&grade(&site, "class", &[])), "ana 100");
}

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
