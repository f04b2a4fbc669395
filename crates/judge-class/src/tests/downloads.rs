//! A hundred messy students, in each layout.

use super::support::*;
use crate::{Layout, Status};

struct Pupil {
    id: usize,
    name: String,
    files: Vec<(&'static str, Vec<u8>)>,
    status: Status,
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
            11 => Status::NoSource,
            12 => Status::Missing,
            _ => Status::Judged,
        };
        Pupil {
            id: 1000 + number,
            name: NAMES[number % 7].into(),
            files,
            status,
            total: (status == Status::Judged).then_some(total),
        }
    };
    (0..100).map(pupil).collect()
}

/// Grades the class zipped and unpacked, with each file at the `path` for its owner, name and number.
fn check(school: &School, layout: Layout, path: impl Fn(&Pupil, &str, usize) -> String) {
    let (pupils, mut files) = (pupils(), Vec::new());
    for pupil in &pupils {
        for (name, bytes) in &pupil.files {
            files.push((path(pupil, name, files.len()), bytes));
        }
    }
    files.iter().for_each(|(name, bytes)| _ = school.write(format!("unpacked/{name}"), bytes));
    school.write("download.zip", zipped(files));
    for download in ["download.zip", "unpacked"] {
        let book = school.grade(download);
        assert_eq!((book.layout, book.students.len()), (layout, 100));
        for (row, pupil) in book.students.iter().zip(&pupils) {
            assert_eq!(
                (&row.id, &row.name, row.results[0].status, &row.total),
                (&pupil.id.to_string(), &pupil.name, pupil.status, &pupil.total.map(Into::into)),
                "{}",
                row.notes_line()
            );
            assert!(row.files.len() >= pupil.files.len(), "a file of {} is not listed", row.id);
        }
        let expected: Vec<_> =
            pupils.iter().map(|pupil| pupil.total.map_or(String::new(), |total| total.to_string())).collect();
        assert_eq!(school.column("grades/gradebook.csv", 3), expected);
    }
}

fn with_roster(header: &str, row: impl Fn(&Pupil) -> String) -> School {
    let school = School::new();
    school.roster(header.to_owned() + &pupils().iter().map(row).collect::<String>());
    school
}

/// The roster, with the grades out of 20 in column `at` from row `from` on.
fn filled(school: &School, from: usize, at: usize) -> Vec<Vec<String>> {
    let book = school.grade("download.zip");
    let mut rows = table(&school.read("roster.csv"));
    for ((cells, pupil), row) in rows[from..].iter_mut().zip(pupils()).zip(&book.students) {
        let is_flagged = row.notes.iter().any(|note| note.topic.needs_a_look());
        cells[at] = match pupil.total {
            Some(total) if total > 0 || !is_flagged => (total / 5).to_string(),
            _ => String::new(),
        };
    }
    rows
}

fn moodle(separator: &'static str) {
    let school = with_roster(MOODLE_HEADER, |Pupil { id, name, .. }| {
        format!("Participant {id},\"{name}\",s{id}@example.org,,,,20.00,Yes,-,-,Keep\n")
    });
    check(&school, Layout::Moodle, |pupil, file, _| {
        format!("{}_{}_assignsubmission_file{separator}{file}", pupil.name.replace(['\'', '<', '>'], ""), pupil.id)
    });
    assert_eq!(table(&school.read("grades/moodle-worksheet.csv")), filled(&school, 1, 5));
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
    let school = with_roster(header, |Pupil { id, name, .. }| format!("\"{name}\",{id},s{id},A,4.00,,80\n"));
    check(&school, Layout::Canvas, |pupil, file, number| {
        let name: String = pupil.name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
        format!("{name}{}_{}_{}_{file}", if pupil.id % 4 == 0 { "_LATE" } else { "" }, pupil.id, 50_000 + number)
    });
    let expected: Vec<_> = filled(&school, 3, 5).iter().map(|row| [&row[..4], &row[5..6]].concat()).collect();
    assert_eq!(table(&school.read("grades/canvas-gradebook.csv")), expected);
}

#[test]
fn a_folder_for_each_student_gives_100_right_rows() {
    let school = with_roster("id,name,login\n", |Pupil { id, name, .. }| format!("{id},\"{name}\",s{id}\n"));
    check(&school, Layout::Plain, |pupil, file, _| format!("week 3/s{}/{file}", pupil.id));
}

#[test]
fn a_pattern_gives_100_right_rows() {
    let mut school = with_roster("id,name\n", |Pupil { id, name, .. }| format!("{id},\"{name}\"\n"));
    school.pattern = Some("hw3-{id}-*");
    check(&school, Layout::Pattern, |pupil, file, _| format!("clones/hw3-{}-final/{file}", pupil.id));
}

#[test]
fn a_file_for_each_student_gives_100_right_rows() {
    let (school, mut expected) = (School::new(), Vec::new());
    for pupil in pupils() {
        let (name, bytes) = match &pupil.files[..] {
            [(name, bytes)] => (name.split_once('.').unwrap().1, bytes.clone()),
            files => ("zip", zipped(files.iter().cloned())),
        };
        school.write(format!("class/student-{}.{name}", pupil.id), bytes);
        expected.push(format!("student-{} {}", pupil.id, pupil.total.map_or("–".into(), |total| total.to_string())));
    }
    let book = school.write("class/README.md", "Week 3").grade("class");
    assert_eq!(totals(&book), expected.join(", "));
    assert_eq!(unused(&book.unclaimed), ["README.md: belongs to no student"]);
}

#[test]
fn anonymous_and_pasted_submissions_get_rows() {
    let school = School::new();
    let files = [("LATE_anon_x7Kq2_51_sum.py", RIGHT), ("anon_9ZZab_52_sum.py", HALF), ("leesam_8_text.html", "<p>")];
    let book = school.write("canvas.zip", zipped(files)).grade("canvas.zip");
    assert_eq!(totals(&book), "anon_9ZZab 50, anon_x7Kq2 100, 8 –");
    assert_eq!(notes(&book, "anon_x7Kq2"), "Late: late");

    school.write("moodle/Participant_5_assignsubmission_onlinetext_/onlinetext.html", "<p>print(3)</p>");
    assert_eq!(
        notes(&school.grade("moodle"), "5"),
        "NoSource: no source: onlinetext.html (pasted into the course site, not sent as a file)"
    );
}

#[test]
fn a_date_in_file_names_is_not_taken_for_a_canvas_id() {
    let school = School::new();
    school.write("class/ana_2026_03_sum.py", RIGHT).write("class/bo_2026_03_sum.py", WRONG);
    assert_eq!(totals(&school.grade("class")), "ana_2026_03_sum 100, bo_2026_03_sum 0");
}

#[test]
fn a_class_of_one_is_not_taken_for_a_folder_of_students() {
    let school = School::new();
    school.write("class/ana/main.py", "import work\n").write("class/ana/work.py", RIGHT);
    assert_eq!(totals(&school.grade("class")), "ana 100");
}

#[test]
fn two_people_who_give_one_id_are_not_merged() {
    let mut school = School::new();
    school.pattern = Some("{name}_{id}");
    let book = school.write("class/ana_17.py", RIGHT).write("class/bo_17.py", WRONG).grade("class");
    assert_eq!(totals(&book), "17 100, 17#2 0");
    assert_eq!(notes(&book, "17#2"), "Roster: files under another name have the id 17 too");
}
