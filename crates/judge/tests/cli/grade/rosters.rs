//! Rosters as people save them, and the files that go back to the course site.

use super::*;

fn moodle_class() -> Site {
    let site = school();
    site.write(
        "class.zip",
        zipped([
            ("Мария Иванова_11_assignsubmission_file/sum.py", RIGHT),
            ("Sam Lee_12_assignsubmission_file/sum.py", HALF),
        ]),
    );
    site
}

fn with(site: &Site, roster: impl AsRef<[u8]>, more: &[&str]) -> Output {
    site.write("roster.csv", roster);
    attempt(site, "class.zip", &[&["--roster", "roster.csv"], more].concat())
}

fn worksheet() -> String {
    let rows = [(11, "Мария Иванова"), (12, "Sam Lee"), (13, "Sam Lee")];
    MOODLE_HEADER.to_owned()
        + &rows.map(|(id, name)| format!("Participant {id},{name},s{id}@example.org,,,,15.00,Yes,-,-,\n")).concat()
}

#[test]
fn a_roster_gives_the_same_grades_however_it_was_saved() {
    let site = moodle_class();
    for clean in [worksheet(), "id,name\n11,Мария Иванова\n12,Sam Lee\n13,Sam Lee\n".into()] {
        assert_eq!(totals(&with(&site, &clean, &[]).exits(0).json()), "11 100, 12 50, 13 null");
        let expected = site.read("grades/gradebook.csv");
        for saved in [
            clean.replace(',', ";").into_bytes(),
            format!("sep=;\n{}", clean.replace(',', ";")).into_bytes(),
            format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
            utf16(&clean.replace(',', "\t")),
            clean.replace('\n', "\n\n,,\n").into_bytes(),
            format!("Class 9b, week 3\nName\n\n{clean}").into_bytes(),
            clean.replace("name", "NAME ").into_bytes(),
            clean.replace("\n13,", "\n13.0,").into_bytes(),
            format!("{clean}---\nTotal,\n").into_bytes(),
        ] {
            with(&site, &saved, &[]).exits(0);
            assert_eq!(site.read("grades/gradebook.csv"), expected, "{}", String::from_utf8_lossy(&saved));
        }
    }
}

#[test]
fn a_legacy_encoding_is_asked_for_and_then_read() {
    let (site, roster) = (moodle_class(), b"id,name\n11,\xcc\xe0\xf0\xe8\xff \xc8\xe2\xe0\xed\xee\xe2\xe0\n");
    with(&site, roster, &[]).exits(2).says("line 2 is not UTF-8").says("--encoding");
    assert_eq!(
        student(&with(&site, roster, &["--encoding", "windows-1251"]).exits(0).json(), "11")["name"],
        "Мария Иванова"
    );
}

#[test]
fn a_roster_that_cannot_be_trusted_names_the_line() {
    let site = moodle_class();
    for (roster, cause) in [
        ("11,Ana\n12,Bo\n", "no header with an `id` or a `name`"),
        ("id,name\n", "no students below the header on line 1"),
        ("id,name\r\n\r\n1,Ana\r\n1,Bo\r\n", "lines 3 and 4 both have the id `1`"),
        ("id,name\n1,Cruz, Ana\n", "line 2 has more cells than the header"),
        ("id,name\n1,\"Ana\n2,Bo\n", "is a quote left open?"),
        ("PK\x03\x04", "save the roster as CSV"),
    ] {
        with(&site, roster, &[]).exits(2).says("roster.csv").says(cause);
    }
}

#[test]
fn a_worksheet_in_another_language_is_filled_with_its_own_decimal_mark() {
    let site = moodle_class();
    let header = "Kennung,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)\n";
    let rows = [(11, "Мария Иванова"), (12, "Sam Lee")]
        .map(|(id, name)| format!("Teilnehmer/in{id},{name},,Abgegeben,,\"15,00\",Ja,-,-\n"));
    with(&site, header.to_owned() + &rows.concat(), &[]).exits(0);
    assert_eq!(column(&site.read("grades/moodle-worksheet.csv"), b',', 4), ["15", "7,5"]);
}

#[test]
fn a_teams_grade_goes_to_its_members_and_not_to_whoever_has_its_id() {
    let site = school();
    site.write("class.zip", zipped([("Red team_13_assignsubmission_file/sum.py", RIGHT)]));
    let roster = worksheet().replacen("org,,,", "org,,Red team,", 2);
    let book = with(&site, roster, &[]).exits(0).json();
    assert_eq!(totals(&book), "11 100, 12 100, 13 null");
    assert_eq!(notes(student(&book, "12")), "team: team Red team");
    // Without the teams, the id is all there is to go by, and the row says so.
    let book = with(&site, worksheet(), &[]).exits(0).json();
    assert_eq!(notes(student(&book, "13")), "roster: matched by id only: the files are from Red team");
}

#[test]
fn a_schools_own_numbers_are_not_taken_for_the_sites_ids() {
    let book = with(&moodle_class(), "id,first name,last name\n11,Lee,Sam\n12,Мария,Иванова\n", &[]).exits(0).json();
    let rows: Vec<_> = students(&book).iter().map(|row| format!("{} {}", row["name"], row["total"])).collect();
    assert_eq!(rows, ["\"Lee Sam\" 50", "\"Мария Иванова\" 100"]);
}

#[test]
fn namesakes_are_never_matched_by_name_and_strangers_keep_their_row() {
    let book = with(&moodle_class(), "name\nSam Lee\nSam Lee\n", &[]).exits(0).json();
    assert_eq!(totals(&book), "Sam Lee null, Sam Lee#2 null, 11 100, 12 50");
    assert_eq!(notes(student(&book, "11")), "roster: not on the roster");
    assert!(notes(student(&book, "12")).contains("could not be tied to one row"));
}

#[test]
fn a_canvas_column_is_asked_for_where_it_is_not_clear() {
    let site = school();
    site.write("class.zip", zipped([("leesam_12_1_sum.py", HALF), ("oz_13_2_sum.py", RIGHT)]));
    let roster = "Student;ID;Section;HW 1 (7);HW 2 (8)\nPoints Possible;;;10,00;5,00\nLee, Sam;12;A;9,00;\nOz;13;A;;EX\nPia;14;A;;1,00\n";
    with(&site, roster, &[]).exits(0).says("say with `--assignment` which column to fill: `HW 1 (7)`, `HW 2 (8)`");
    assert!(!site.path("grades/canvas-gradebook.csv").exists());
    with(&site, roster, &["--assignment", "hw 2"]).exits(0);
    assert_eq!(site.read("grades/canvas-gradebook.csv"), roster.replace("9,00;", "9,00;2,5"));
}

#[test]
fn a_schools_list_with_a_sites_headers_loses_no_student() {
    for header in ["Student,ID,Section", "Name,Identifier,Grade"] {
        let book = with(&moodle_class(), format!("{header}\nSam Lee,7,A\nPia,X9b,A\n"), &[]).exits(0).json();
        assert_eq!(totals(&book), "12 50, X9b null, 11 100");
    }
}
