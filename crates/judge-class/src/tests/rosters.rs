//! Rosters as people save them, and who is matched with whom.

use super::support::*;

fn moodle_class() -> School {
    let school = School::new();
    school.write("class/Мария Иванова_11_assignsubmission_file/sum.py", RIGHT);
    school.write("class/Sam Lee_12_assignsubmission_file/sum.py", HALF);
    school
}

/// Each row is an id, a name and a team.
fn worksheet(rows: &[(u32, &str, &str)]) -> String {
    let row = |(id, name, team): &(u32, &str, &str)| {
        format!("Participant {id},{name},s{id}@example.org,,{team},,15.00,Yes,-,-,\n")
    };
    MOODLE_HEADER.to_owned() + &rows.iter().map(row).collect::<String>()
}

const THREE: [(u32, &str, &str); 3] = [(11, "Мария Иванова", ""), (12, "Sam Lee", ""), (13, "Sam Lee", "")];

#[test]
fn a_roster_gives_the_same_grades_however_it_was_saved() {
    let school = moodle_class();
    for clean in [worksheet(&THREE), "id,name\n11,Мария Иванова\n12,Sam Lee\n13,Sam Lee\n".into()] {
        assert_eq!(totals(&school.roster(&clean).grade("class")), "11 100, 12 50, 13 –");
        let expected = school.read("grades/gradebook.csv");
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
            school.roster(&saved).grade("class");
            assert_eq!(school.read("grades/gradebook.csv"), expected, "{}", String::from_utf8_lossy(&saved));
        }
    }
}

#[test]
fn a_legacy_encoding_is_asked_for_and_then_read() {
    let mut school = moodle_class();
    school.roster(b"id,name\n11,\xcc\xe0\xf0\xe8\xff \xc8\xe2\xe0\xed\xee\xe2\xe0\n");
    assert_has(&school.refusal("class"), "line 2 is not UTF-8 text; name the file's encoding");
    school.encoding = Some("windows-1251");
    assert_eq!(student(&school.grade("class"), "11").name, "Мария Иванова");
}

#[test]
fn a_roster_that_cannot_be_trusted_names_the_line() {
    let school = moodle_class();
    for (roster, cause) in [
        ("11,Ana\n12,Bo\n", "no header with an `id` or a `name`"),
        ("id,name\n", "no students below the header on line 1"),
        ("id,name\r\n\r\n1,Ana\r\n1,Bo\r\n", "lines 3 and 4 both have the id `1`"),
        ("id,name\n1,Cruz, Ana\n", "line 2 has more cells than the header"),
        ("id,name\n1,\"Ana\n2,Bo\n", "is a quote left open?"),
        ("id,name\n2.02601E+11,Ana\n", "line 2: the id `2.02601E+11` has lost digits"),
        ("Student,ID,Section\nAna,7,A\nBo,\"1,234,567\",A\n", "line 3: `1,234,567` is not an id of the course site"),
        ("PK\x03\x04", "save the roster as CSV"),
    ] {
        assert_has(&school.roster(roster).refusal("class"), cause);
    }
}

#[test]
fn a_teams_grade_goes_to_its_members_and_not_to_whoever_has_its_id() {
    let school = School::new();
    school.write("class/Red team_13_assignsubmission_file/sum.py", RIGHT);
    let book =
        school.roster(worksheet(&[(11, "Ana", "Red_team"), (12, "Bo", "Red_team"), (13, "Cy", "")])).grade("class");
    assert_eq!(totals(&book), "11 100, 12 100, 13 –");
    assert_eq!(notes(&book, "12"), "Team: team Red team");
    // Without the teams, the id is all there is to go by, and the row says so.
    let book = school.roster(worksheet(&THREE)).grade("class");
    assert_eq!(notes(&book, "13"), "Roster: matched by id only: the files are from Red team");
}

#[test]
fn teams_whose_names_are_nearly_alike_stay_apart() {
    let school = School::new();
    let teams = [
        ("1.1", "1.1", RIGHT),
        ("11", "11", WRONG),
        ("C++", "C++", HALF),
        ("C#", "C#", RIGHT),
        ("R&D", "Ramp;D", HALF),
        ("🦊", "🦊", RIGHT),
    ];
    let mut rows = vec![(20, "Fay", "A/B"), (21, "Gus", "AB")];
    for (id, (team, in_path, source)) in (1..).zip(teams) {
        school.write(format!("class/{in_path}_{}_assignsubmission_file/sum.py", 90 + id), source);
        rows.push((id, "Sam", team));
    }
    school.write("class/AB_21_assignsubmission_file/sum.py", RIGHT);
    let book = school.roster(worksheet(&rows)).grade("class");
    assert_eq!(totals(&book), "20 –, 21#2 –, 1 100, 2 0, 3 50, 4 100, 5 50, 6 100, 21 100");
    assert_has(&notes(&book, "21"), "several teams have this name");
}

#[test]
fn teams_are_found_beside_a_marker_in_any_language() {
    let school = School::new();
    school
        .write("class/Rot_13_assignsubmission_file/sum.py", RIGHT)
        .write("class/Blau_14_assignsubmission_file/sum.py", HALF);
    let header =
        "ID,Vollständiger Name,Status,Gruppe,Bewerter/in,Bewertung,Bestwertung,Workflow,Änderbar,Abgabe,Bewertet\n";
    let rows = [(11, "Rot"), (12, "Rot"), (13, "Blau")].map(|(id, team)| {
        format!("Teilnehmer/in{id},S{id},Abgegeben,{team},Tina Tutor,,\"10,00\",Unbewertet,Ja,-,-\n")
    });
    assert_eq!(totals(&school.roster(header.to_owned() + &rows.concat()).grade("class")), "11 100, 12 100, 13 50");
}

#[test]
fn a_schools_own_numbers_are_not_taken_for_the_sites_ids() {
    let book = moodle_class().roster("id,first name,last name\n11,Lee,Sam\n12,Мария,Иванова\n").grade("class");
    let rows: Vec<_> = book.students.iter().map(|row| format!("{} {}", row.name, row.total.clone().unwrap())).collect();
    assert_eq!(rows, ["Lee Sam 50", "Мария Иванова 100"]);
}

#[test]
fn an_id_matches_after_a_spreadsheet_has_dropped_its_zeros() {
    let school = School::new();
    school.write("class/0071.py", RIGHT).write("class/0710.py", HALF).roster("id,name\n71,Ana\n710,Bo\n");
    assert_eq!(totals(&school.grade("class")), "71 100, 710 50");
}

#[test]
fn namesakes_are_never_matched_by_name_and_strangers_keep_their_row() {
    let school = moodle_class();
    let book = school.roster("name\nSam Lee\nSam Lee\n").grade("class");
    assert_eq!(totals(&book), "Sam Lee –, Sam Lee#2 –, 11 100, 12 50");
    assert_eq!(notes(&book, "11"), "Roster: not on the roster");
    assert_has(&notes(&book, "12"), "could not be tied to one row");
    school.policy("[[overrides]]\nstudent = 'Sam Lee'\ntotal = 1\nreason = 'x'");
    assert_has(&school.refusal("class"), "several students have this name");
}

#[test]
fn a_schools_list_with_a_sites_headers_loses_no_student() {
    for header in ["Student,ID,Section", "Name,Identifier,Grade"] {
        let book = moodle_class().roster(format!("{header}\nSam Lee,7,A\nPia,X9b,A\n")).grade("class");
        assert_eq!(totals(&book), "12 50, X9b –, 11 100");
    }
}
