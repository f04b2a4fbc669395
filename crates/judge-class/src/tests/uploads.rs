//! The file that goes back to the course site, and the zeros that must not be in it.

use super::support::*;

const CANVAS: &str = "grades/canvas-gradebook.csv";
const MOODLE: &str = "grades/moodle-worksheet.csv";

#[test]
fn a_worksheet_is_filled_with_its_own_decimal_mark() {
    let school = School::new();
    school.write("class/Ana_11_assignsubmission_file/sum.py", HALF);
    let header = "Kennung,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n";
    for (max, grade) in [("15,00", "7,5"), ("1,001.00", "500.5")] {
        school.roster(format!("{header}Teilnehmer/in11,Ana,Abgegeben,,\"{max}\",Ja,-,-\n")).grade("class");
        assert_eq!(school.column(MOODLE, 3), [grade]);
    }
}

#[test]
fn a_canvas_file_has_this_assignment_alone_and_asks_which_that_is() {
    let mut school = School::new();
    school.write("class/leesam_12_1_sum.py", HALF).write("class/oz_13_2_sum.py", RIGHT);
    school.roster(
        "Student;ID;Section;Notes;HW 1 (7);HW 2 (8);Final Score\nPoints Possible;;;;10,00;5,00;\n\
         Lee, Sam;12;A;ill;9,00;4,00;90\nOz;13;A;;;EX;\nPia;14;A;;;1,00;\n",
    );
    assert_warns(&school.grade("class"), "say with `--assignment` which column to fill: `HW 1 (7)`, `HW 2 (8)`");
    assert!(!school.path(CANVAS).exists());
    school.assignment = Some("hw 2");
    assert_warns(&school.grade("class"), "changes grades that the site has: Lee, Sam (4,00 → 2.5).");
    let expected =
        "Student;ID;Section;HW 2 (8)\nPoints Possible;;;5,00\nLee, Sam;12;A;2,5\nOz;13;A;EX\nPia;14;A;1,00\n";
    assert_eq!(school.read(CANVAS), expected);
}

#[test]
fn a_canvas_column_is_not_guessed_in_silence() {
    let roster = |titles| format!("Student,ID,Section,{titles}\nPoints Possible,,,10,10\nOz,13,A,,\n");
    let school = School::new();
    school.write("class/oz_13_2_sum.py", RIGHT);
    assert_eq!(school.roster(roster("Sum quiz (7),Sum (8)")).grade("class").warnings, [""; 0]);
    assert_has(&school.read(CANVAS), "Section,Sum (8)\n");
    assert_warns(&school.roster(roster("Sum quiz (7),HW (8)")).grade("class"), "go to Canvas's column `Sum quiz (7)`");
    assert_warns(&school.with_zero().grade("class"), "say with `--assignment` which column");
}

#[test]
fn nobody_gets_a_zero_who_may_be_in_a_canvas_group() {
    let school = School::new();
    school.roster("Student,ID,Section,Sum (8)\nPoints Possible,,,10\n\"Berg, Bo\",101,A,\n\"Lind, Ana\",102,A,\n");
    school.policy("missing = 'zero'").write("alone/bergbo_101_9001_sum.py", RIGHT);
    assert_eq!(totals(&school.grade("alone")), "101 100, 102 0");

    let book = school.write("groups/projectgroup1_101_9001_sum.py", RIGHT).grade("groups");
    assert_eq!(school.column(CANVAS, 3), ["10", "10", ""]);
    assert_has(&notes(&book, "102"), "not given 0, since they may be in a group");
    assert_warns(&book, "Some files seem to be from groups");
}

#[test]
fn nobody_gets_a_zero_while_files_have_no_owner() {
    let school = School::new();
    school.write("class/ana.py", RIGHT).write("class/bob.py", RIGHT).policy("missing = 'zero'");
    let book = school.roster("id,name\nana,Ana\nbo,Bo\n").grade("class");
    assert_eq!(totals(&book), "ana 100, bo –, bob 100");
    assert_has(&notes(&book, "bo"), "not given 0, since some files have no sure owner");
    assert_eq!(totals(&school.roster("id,name\nana,Ana\nbo,Bo\nbob,Bob\n").grade("class")), "ana 100, bo 0, bob 100");
}

#[test]
fn drafts_reopened_attempts_and_work_that_the_download_lacks_are_flagged() {
    let languages = [
        (
            MOODLE_HEADER,
            "Participant ",
            ["Submitted for grading", "Draft (not submitted)", "Reopened", "No submission"],
        ),
        (
            "Identifiant,Nom complet,Courriel,Statut,Groupe,Note,Note maximale,Modifiable,Remis,Noté,Commentaires\n",
            "Participant ",
            ["Remis pour évaluation", "Brouillon (non remis)", "Rouvert", "Pas de travail remis"],
        ),
    ];
    for (header, participant, [submitted, draft, reopened, nothing]) in languages {
        let school = School::new();
        let time = "1.3.2026 13:00";
        let rows =
            [(1, submitted, time), (2, draft, time), (3, reopened, time), (4, submitted, time), (5, nothing, "-")];
        let rows = rows.map(|(id, status, time)| format!("{participant}{id},S{id},,{status},,,10,Yes,{time},-,\n"));
        school.roster(header.to_owned() + &rows.concat()).policy("missing = 'zero'");
        school
            .write("class/S1_1_assignsubmission_file/sum.py", RIGHT)
            .write("class/S2_2_assignsubmission_file/sum.py", HALF);
        let book = school.grade("class");
        assert_eq!(school.column(MOODLE, 5), ["10", "5", "", "", "0"]);
        assert_eq!(notes(&book, "1"), "");
        assert_eq!(notes(&book, "2"), format!("CourseSite: judged a draft: Moodle says “{draft}”"));
        assert_has(&notes(&book, "3"), "the attempt was reopened");
        assert_has(&notes(&book, "4"), "the roster has work from 1.3.2026 13:00, but the download has none");
    }
}

#[test]
fn a_zero_that_needs_a_look_is_uploaded_only_once_it_is_confirmed() {
    let school = School::new();
    let rows = ["1,Ana,,Draft (not submitted)", "2,Bo,,"].map(|row| format!("Participant {row},,,10,Yes,-,-,\n"));
    school.roster(MOODLE_HEADER.to_owned() + &rows.concat());
    school
        .write("class/Ana_1_assignsubmission_file/sum.py", WRONG)
        .write("class/Bo_2_assignsubmission_file/sum.py", WRONG);
    let book = school.grade("class");
    assert_eq!((totals(&book).as_str(), school.column(MOODLE, 5)), ("1 0, 2 0", vec![String::new(), "0".into()]));
    assert_warns(&book, "leaves out each 0 that needs your eye: Ana.");
    school.policy("[[overrides]]\nstudent = 1\ntotal = 0\nreason = 'never finished'").grade("class");
    assert_eq!(school.column(MOODLE, 5), ["0", "0"]);
}
