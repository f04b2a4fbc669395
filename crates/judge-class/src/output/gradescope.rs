//! The `results.json` that a Gradescope autograder writes for one student.

use std::path::Path;

use judge_core::{Evaluation, Submission};
use judge_problem::{Problem, Verdict};
use serde_json::{Value, json};

use super::advice::{Advice, Secrecy, sentence};
use super::files::write_whole;
use crate::error::ClassError;
use crate::grade::text_of;

pub fn write_gradescope(
    path: &Path,
    problem: &Problem,
    submission: &Submission,
    evaluation: &Evaluation,
) -> Result<(), ClassError> {
    write_whole(path, format!("{:#}\n", results(problem, submission, evaluation)).as_bytes())
}

/// An entry for each group, since groups are what earn points. Students see all of it, so it tells nothing of a
/// hidden test. After a judge error it has no score, which Gradescope shows as a failed autograder and not as a zero.
fn results(problem: &Problem, submission: &Submission, evaluation: &Evaluation) -> Value {
    let Some(score) = &evaluation.score else {
        return json!({ "output": "Your program could not be judged. That is not your fault; tell your teacher." });
    };
    let advice = Advice::new(problem, &text_of(submission), evaluation, None, Secrecy::KeepHidden);
    let mut output = vec![sentence(evaluation.verdict.meaning()), evaluation.compiler_message.trim_end().to_owned()];
    if let Some(failure) = advice.failure {
        output.push(format!("{}\n{}", failure.title, failure.message));
        let diff = (!failure.diff.is_empty()).then(|| ("Expected (-) and printed (+)", failure.diff.join("\n")));
        let texts = failure.input.map(|input| ("Input", input)).into_iter().chain(diff).chain(failure.texts);
        output.extend(texts.map(|(label, text)| format!("{label}:\n{text}")));
    }
    output.extend(advice.hints.iter().map(|hint| format!("Hint: {hint}")));
    output.retain(|part| !part.is_empty());

    let groups = evaluation.by_group().map(|(group, tests)| {
        let verdicts: Vec<&str> = tests.iter().map(|test| test.verdict.code()).collect();
        json!({
            "name": group.name,
            "score": group.score,
            "max_score": group.max_score,
            // Without it, a failed group that is worth 0 would show as passed.
            "status": if group.verdict == Verdict::Accepted { "passed" } else { "failed" },
            "output": verdicts.join(" "),
            "visibility": "visible",
        })
    });
    json!({ "score": score, "output": output.join("\n\n"), "output_format": "text", "tests": groups.collect::<Vec<_>>() })
}
