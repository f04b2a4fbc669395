//! Who is late, and by how much.

use super::support::*;

const PER_DAY: &str = "[late]\npenalty = '10%'\nper = 'day'\n";
const DEADLINE: &str = "deadline = 2026-03-01 23:59:00\n";

/// Students `S0`, `S1` and so on, who are all right.
fn moodle_class(students: usize) -> School {
    let school = School::new();
    for id in 0..students {
        school.write(format!("class/S{id}_{id}_assignsubmission_file/sum.py"), RIGHT);
    }
    school
}

#[test]
fn lateness_comes_from_the_worksheets_times_or_its_status() {
    let times = [
        ("", "Sunday, 1 March 2026, 11:59 PM"),
        (" - 5 mins late", "Monday, 2 March 2026, 12:04 AM"),
        (" - 1 day late", "Monday, 2 March 2026, 11:59 PM"),
        (" - 1 day 1 min late", "Tuesday, 3 March 2026, 12:00 AM"),
        (" - 30 days late", "Tuesday, 31 March 2026, 11:59 PM"),
        (" - Extension granted until: Friday", "Tuesday, 3 March 2026, 9:00 AM"),
    ];
    let school = moodle_class(times.len());
    let mut roster = MOODLE_HEADER.to_owned();
    for (id, (status, time)) in times.iter().enumerate() {
        roster += &format!("Participant {id},S{id},,Submitted for grading{status},,,10.00,Yes,\"{time}\",-,\n");
    }
    school.roster(&roster);
    for deadline in ["", DEADLINE] {
        let book = school.policy(format!("{PER_DAY}max_penalty = '50%'\ngrace_minutes = 5\n{deadline}")).grade("class");
        assert_eq!(totals(&book), "0 100, 1 100, 2 90, 3 80, 4 50, 5 100");
        assert_eq!(notes(&book, "3"), "Late: late by 1 d 1 min, 20% off");
        assert_eq!(school.column("grades/moodle-worksheet.csv", 5), ["10", "10", "9", "8", "5", "10"]);
    }
    school.roster(roster.replace("Sunday, 1 March 2026,", "01/03/2026"));
    assert_has(&school.refusal("class"), "line 2: `01/03/2026 11:59 PM` could be day-first");
    std::fs::remove_file(school.path("roster.csv")).unwrap();
    assert_warns(&school.grade("class"), "The late penalty was applied to nobody");
}

#[test]
fn a_students_own_due_date_and_extension_count_in_any_language() {
    let school = moodle_class(4);
    let header = "ID,Name,Status,Abgabebeginn,Fällig,Letzter Termin,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n";
    let extended = " - Verlängertes Abgabeende bis: Donnerstag, 5. März 2026, 23:59";
    let rows = [(0, "", 1), (1, "", 8), (2, extended, 1), (3, "", 4)].map(|(id, status, due)| {
        format!("Teilnehmer/in{id},S{id},\"Abgegeben{status}\",,{due}.3.2026 23:59,,,10,Ja,6.3.2026 13:00,-\n")
    });
    school.roster(header.to_owned() + &rows.concat());
    for deadline in ["", DEADLINE] {
        let book = school.policy(format!("{PER_DAY}{deadline}")).grade("class");
        assert_eq!((totals(&book).as_str(), book.warnings.len()), ("0 50, 1 100, 2 90, 3 80", 0));
    }
    // The policy's deadline stands in for the class's due date, whether it is earlier or later, and says so.
    let book = school.policy(format!("{PER_DAY}deadline = 2026-02-28")).grade("class");
    assert_eq!(totals(&book), "0 40, 1 100, 2 90, 3 80");
    assert_warns(&book, "deadline, 2026-02-28 23:59, was used in place of the roster's, 2026-03-01 23:59");
    assert_eq!(
        totals(&school.policy(format!("{PER_DAY}deadline = 2026-03-05")).grade("class")),
        "0 90, 1 100, 2 90, 3 90"
    );
}

#[test]
fn a_plain_roster_can_give_some_a_due_date_and_a_missing_time_is_flagged() {
    let school = moodle_class(3);
    school.roster("id,name,due,submitted\n0,S0,,2026-03-03 10:00\n1,S1,2026-03-03,2026-03-03 10:00\n2,S2,,\n");
    let book = school.policy(format!("{PER_DAY}{DEADLINE}")).grade("class");
    assert_eq!(totals(&book), "0 80, 1 100, 2 100");
    assert_eq!(notes(&book, "2"), "CourseSite: the roster doesn't say when the work came");
}

#[test]
fn canvas_lateness_counts_once_and_can_be_waived() {
    let school = School::new();
    for file in ["ana_LATE_1_7_sum.py", "bo_LATE_2_8_sum.py", "cy_3_9_sum.py"] {
        school.write(format!("class/{file}"), RIGHT);
    }
    school.policy(
        "[late]\npenalty = '12.5%'\nper = 'day'\n[[overrides]]\nstudent = 2\nlate_penalty = '0%'\nreason = 'ill'",
    );
    assert_eq!(totals(&school.grade("class")), "1 87.5, 2 100, 3 100");
}
