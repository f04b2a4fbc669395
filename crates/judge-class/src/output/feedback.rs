//! The page that one student is handed. It is made from their [`Handout`] alone.

use std::time::Duration;

use askama::Template;
use bytesize::ByteSize;
use judge_core::StudentView;
use judge_problem::Verdict;
use judge_problem::units::{show_size, show_time};

use super::advice::Advice;
use super::handout::{Handout, ProblemResult};
use super::look::{glyph, meaning, sentence, tone};
use crate::gradebook::Status;
use crate::judged::allowed;
use crate::number::or_dash;

#[derive(Template)]
#[template(path = "feedback.html")]
pub(super) struct Page<'a> {
    handout: &'a Handout,
    parts: Vec<Part<'a>>,
}

struct Part<'a> {
    result: &'a ProblemResult,
    about: String,
    groups: Vec<Group<'a>>,
    compiler: &'a str,
    advice: Advice,
    broken_rules: Vec<String>,
}

struct Group<'a> {
    name: &'a str,
    tests: Vec<&'static str>,
    points: String,
    blocked_by: Option<&'a String>,
}

impl<'a> Page<'a> {
    pub(super) fn new(handout: &'a Handout) -> Self {
        Self { handout, parts: handout.results.iter().map(Part::new).collect() }
    }

    fn shows_tests(&self) -> bool {
        self.parts.iter().any(|part| !part.groups.is_empty())
    }
}

impl<'a> Part<'a> {
    fn new(result: &'a ProblemResult) -> Self {
        let (Status::Judged, Some(view)) = (result.status, &result.view) else {
            let about = match result.status {
                Status::Missing => "Nothing was handed in for this problem.",
                Status::NoSource => "No program for this problem was found among your files.",
                _ => "Your program could not be judged. That is not your fault, and it is not a zero.",
            };
            return Self {
                result,
                about: about.into(),
                groups: Vec::new(),
                compiler: "",
                advice: Advice::default(),
                broken_rules: Vec::new(),
            };
        };
        let groups = if view.verdict == Verdict::CompileError { &[] } else { &view.groups[..] };
        let groups = groups.iter().map(|group| Group {
            name: &group.name,
            tests: group.tests.iter().map(|verdict| verdict.code()).collect(),
            points: format!("{} / {}", or_dash(group.score.as_ref()), group.max_score),
            blocked_by: group.blocked_by.as_ref(),
        });
        Self {
            result,
            about: describe(view),
            groups: groups.collect(),
            compiler: view.compiler_message.trim_end(),
            advice: Advice::new(view, &result.source),
            broken_rules: view.broken_rules.iter().map(|rule| sentence(&rule.to_string())).collect(),
        }
    }
}

fn describe(view: &StudentView) -> String {
    let Some(language) = &view.language_name else { return "Answer files".to_owned() };
    let (time_ms, memory_kib) = allowed(view.limits);
    let time = show_time(Duration::from_millis(time_ms));
    let memory = show_size(ByteSize::kib(memory_kib));
    format!("{} · {language} · up to {time} and {memory} a test", view.source)
}
