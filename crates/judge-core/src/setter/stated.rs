//! What a package states beyond a verdict for each solution: rules on parts of the tests, and cases for its validators.

use std::collections::HashSet;

use futures::{StreamExt, stream};
use judge_problem::{Group, Problem, Remark, RemarkKind, Rule, Score, Specimen, Verdict};

use super::{Finding, Level};
use crate::{Engine, Evaluation, JudgeError, TestResult};

impl Engine {
    /// The loader's remarks, each specimen that is not judged as it should be, and what is amiss with the answers.
    pub(super) async fn check_stated(&self, problem: &Problem) -> Vec<Finding> {
        let mut findings: Vec<Finding> = problem.remarks.iter().map(finding).collect();
        for specimen in &problem.specimens {
            let file = specimen.output.as_ref().unwrap_or(&specimen.test.input);
            match self.misjudged(problem, specimen).await {
                Ok(why) => findings.extend(why.map(|why| Finding::error("misjudged_case", file, why))),
                Err(error) => findings.push(Finding::of(&error, file)),
            }
        }
        for validator in &problem.answer_validators {
            let checked = stream::iter(problem.tests()).map(async |test| {
                match self.objection_to_answer(problem, validator, test).await {
                    Ok(why) => why.map(|why| Finding::error("invalid_answer", &test.answer, why)),
                    Err(error) => Some(Finding::of(&error, &validator.program.path)),
                }
            });
            findings.extend(checked.buffered(2 * self.jobs()).collect::<Vec<_>>().await.into_iter().flatten());
        }
        if let Some((reference, why)) = self.stand_in_warning(problem).await {
            findings.push(Finding::warning("stand_in", reference, why));
        }
        findings
    }

    async fn misjudged(&self, problem: &Problem, specimen: &Specimen) -> Result<Option<String>, JudgeError> {
        let test = &specimen.test;
        let input = self.file_of(problem, &test.input).await?;
        let Some(output) = &specimen.output else {
            return Ok(match self.objection_to(problem, &Group::default(), Some(test), &input).await? {
                None if !specimen.valid => Some("it is meant to be invalid, and no validator rejects it".into()),
                objection => objection.filter(|_| specimen.valid).map(|why| format!("it is meant to be valid; {why}")),
            });
        };
        let result = self.judge_output(problem, test, self.file_of(problem, output).await?).await?;
        let meant = if specimen.valid { "accepted" } else { "rejected" };
        let wrong = result.verdict == Verdict::JudgeError || result.verdict.passed() != specimen.valid;
        Ok(wrong.then(|| {
            format!("it is meant to be {meant}, and gets {} {}", result.verdict, result.message).trim().into()
        }))
    }
}

fn finding(remark: &Remark) -> Finding {
    match remark.kind {
        RemarkKind::Ignored | RemarkKind::Overlooked => Finding::warning("ignored", &remark.file, &remark.message),
        RemarkKind::UnknownKey => Finding::warning("unknown_key", &remark.file, &remark.message),
        _ => Finding::new(Level::Note, Finding::NOT_CHECKED, &remark.file, format!("not checked: {}", remark.message)),
    }
}

/// How the evaluation breaks the rule, if it does.
pub(super) fn breach(rule: &Rule, evaluation: &Evaluation) -> Option<String> {
    let names: HashSet<_> = rule.tests.iter().collect();
    let tests: Vec<&TestResult> = evaluation.tests.iter().filter(|test| names.contains(&test.name)).collect();
    let place = rule.scope.as_ref().map(|scope| format!(" in {scope}")).unwrap_or_default();
    let list = |verdicts: &[Verdict]| verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(", ");
    let mut ran = tests.iter().filter(|test| test.verdict != Verdict::Skipped);
    if let Some(test) = ran.find(|test| !rule.permitted.is_empty() && !rule.permitted.contains(&test.verdict)) {
        let why = if test.message.is_empty() { String::new() } else { format!(": {}", test.message) };
        return Some(format!(
            "expected only {}{place}, got {} on {}{why}",
            list(&rule.permitted),
            test.verdict,
            test.name
        ));
    }
    if !rule.required.is_empty() && !tests.iter().any(|test| rule.required.contains(&test.verdict)) {
        return Some(format!("expected {} on some test{place}, got it on none", list(&rule.required)));
    }
    if let Some(text) = rule.message.as_ref().filter(|text| !tests.iter().any(|test| test.message.contains(*text))) {
        return Some(format!("expected the checker to say `{text}` on some test{place}"));
    }
    let (lowest, highest) = rule.score.as_ref()?;
    let wanted = if lowest == highest { lowest.to_string() } else { format!("{lowest}–{highest}") };
    let outside = |score: &Score| !(lowest.shown()..=highest.shown()).contains(&score.shown());
    if rule.groups.is_empty() {
        let score = evaluation.score.as_ref().filter(|score| outside(score))?;
        return Some(format!("expected a score of {wanted}, got {score}"));
    }
    evaluation.groups.iter().filter(|group| rule.groups.contains(&group.name)).find_map(|group| {
        let score = group.score.as_ref().filter(|score| outside(score))?;
        Some(format!("expected a score of {wanted} in {}, got {score}", group.name))
    })
}
