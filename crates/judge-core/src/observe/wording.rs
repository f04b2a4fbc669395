//! A right answer in other words.

use judge_problem::Verdict;

use crate::{Evaluation, Observation, ObservationTopic, TestResult};

/// Names the strictest mode that accepts the most of the wrong answers.
pub(super) fn observe(evaluation: &Evaluation) -> Option<Observation> {
    let wrong: Vec<&TestResult> = evaluation.tests.iter().filter(|test| test.verdict == Verdict::WrongAnswer).collect();
    let modes: Vec<&str> =
        wrong.iter().flat_map(|test| &test.detail).flat_map(|detail| detail.accepted_with.clone()).collect();
    let gains = |mode: &&str| modes.iter().filter(|other| *other == mode).count();
    let mode = modes.iter().copied().min_by_key(|mode| std::cmp::Reverse(gains(mode)))?;
    // A program that words most answers as expected, and is wrong on others too, more likely has a fault.
    let passed = evaluation.tests.iter().filter(|test| test.verdict.passed()).count();
    let gained = gains(&mode);
    if gained < wrong.len() && passed > gained {
        return None;
    }
    let how = if mode == "tokens" { "but for whitespace" } else { "in other words" };
    let which = match (gained, wrong.len()) {
        (1, 1) => "its wrong answer is".to_owned(),
        (_, all) if gained == all => format!("all {all} of its wrong answers are"),
        (_, all) => format!("{gained} of its {all} wrong answers {}", if gained == 1 { "is" } else { "are" }),
    };
    let flag = format!("--compare {mode}");
    Some(Observation {
        topic: ObservationTopic::Wording,
        text: format!("{which} right {how}; `{flag}` accepts that"),
        flag: Some(flag),
    })
}
