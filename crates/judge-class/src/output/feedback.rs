//! The page that one student is handed. It names nobody else, and has none of the teacher's notes but the reasons
//! for overrides.

use askama::Template;
use judge_core::Evaluation;
use judge_problem::units::{show_size, show_time};
use judge_problem::{Problem, Score, Verdict};

use super::advice::{Advice, Secrecy, sentence};
use super::look::{glyph, meaning, tone};
use crate::class::{Class, Student};
use crate::grade::text_of;
use crate::gradebook::{Cell, Gradebook, Row, Status};
use crate::intake::{Unused, Work};
use crate::marks::allowed;
use crate::note::Topic;
use crate::number::or_dash;

const LISTED_FILES: usize = 30;

#[derive(Template)]
#[template(path = "feedback.html")]
pub(super) struct Page<'a> {
    row: &'a Row,
    max_total: &'a Score,
    remarks: Vec<String>,
    parts: Vec<Part<'a>>,
    unused: Vec<(&'a str, &'a Unused)>,
}

struct Part<'a> {
    title: &'a str,
    cell: &'a Cell,
    about: String,
    groups: Vec<Group<'a>>,
    compiler: &'a str,
    advice: Advice,
}

struct Group<'a> {
    name: &'a str,
    tests: Vec<&'static str>,
    points: String,
    blocked_by: Option<&'a String>,
}

impl<'a> Page<'a> {
    pub(super) fn new(
        class: &'a Class,
        book: &'a Gradebook,
        student: &Student,
        row: &'a Row,
        secrecy: Secrecy,
    ) -> Self {
        let notes =
            row.notes.iter().filter(|note| matches!(note.topic, Topic::Late | Topic::Override | Topic::Ambiguous));
        let unused = row.files.iter().filter_map(|file| Some((file.path.as_str(), file.reason.as_ref()?)));
        let parts = class.problems.iter().zip(&student.work).zip(&row.results);
        Self {
            row,
            max_total: &book.max_total,
            remarks: notes.map(|note| sentence(&note.to_string())).collect(),
            parts: parts.map(|((problem, work), cell)| Part::new(problem, work, cell, secrecy)).collect(),
            unused: unused.filter(|(_, reason)| **reason != Unused::Clutter).take(LISTED_FILES).collect(),
        }
    }

    fn shows_tests(&self) -> bool {
        self.parts.iter().any(|part| !part.groups.is_empty())
    }
}

impl<'a> Part<'a> {
    fn new(problem: &'a Problem, work: &Work, cell: &'a Cell, secrecy: Secrecy) -> Self {
        let about = match cell.status {
            Status::Missing => "Nothing was handed in for this problem.",
            Status::NoSource => "No program for this problem was found among your files.",
            // Its cause may quote a hidden test.
            _ => "Your program could not be judged. That is not your fault, and it is not a zero.",
        };
        let (title, about) = (problem.title.as_str(), about.to_owned());
        let mut part = Self { title, cell, about, groups: Vec::new(), compiler: "", advice: Advice::default() };
        if let (Status::Judged, Some(program), Some(evaluation)) = (cell.status, work.program(), &cell.evaluation) {
            part.about = describe(evaluation);
            part.compiler = evaluation.compiler_message.trim_end();
            part.advice = Advice::new(problem, &text_of(&program.submission), evaluation, cell.crash.as_ref(), secrecy);
            let groups = evaluation.by_group().filter(|_| evaluation.verdict != Verdict::CompileError);
            part.groups.extend(groups.map(|(group, tests)| Group {
                name: &group.name,
                tests: tests.iter().map(|test| test.verdict.code()).collect(),
                points: format!("{} / {}", or_dash(group.score.as_ref()), group.max_score),
                blocked_by: group.blocked_by.as_ref(),
            }));
        }
        part
    }
}

fn describe(evaluation: &Evaluation) -> String {
    let Some(language) = &evaluation.language_name else { return "Answer files".to_owned() };
    let (time, memory) = allowed(evaluation);
    let (time, memory) =
        (show_time(std::time::Duration::from_millis(time)), show_size(bytesize::ByteSize::kib(memory)));
    format!("{} · {language} · up to {time} and {memory} a test", evaluation.source)
}
