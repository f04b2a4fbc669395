//! What a job does once a program has its verdicts.

use judge_problem::Verdict;

use super::{habits, rules, stability, wording};
use crate::evaluate::Judging;
use crate::{Evaluation, Event, JudgeError, Language, Observation, ObservationTopic, PreparedProblem, Submission};

impl Judging<'_> {
    /// Forgives habits if the problem does, applies its rules, and makes the observations that were asked for.
    pub(crate) async fn look_closer(
        &self,
        problem: &PreparedProblem,
        language: &Language,
        submission: &Submission,
        evaluation: &mut Evaluation,
    ) -> Result<(), JudgeError> {
        let Self { cx, options, .. } = *self;
        let model = problem.model();
        if evaluation.score.is_none() {
            return Ok(());
        }
        let mended = self.try_without_habits(problem, language, submission, evaluation).await?;
        let submission = mended.as_ref().unwrap_or(submission);
        if options.wording_check && evaluation.observations.iter().all(|observation| observation.flag.is_none()) {
            evaluation.observations.extend(wording::observe(evaluation));
        }
        if options.stability_check {
            match stability::observe(cx, problem, language, submission, evaluation).await {
                Ok(observation) => evaluation.observations.extend(observation),
                Err(error) => {
                    let why = error.to_string().lines().take(2).collect::<Vec<_>>().join(": ");
                    cx.emit(Event::Warning(format!("programs are not checked for passing by luck, since {why}")));
                }
            }
        }
        if !model.rules.is_empty() && evaluation.verdict != Verdict::CompileError {
            rules::apply(model, language, submission, evaluation);
        }
        Ok(())
    }

    /// Judges a program that failed a second time, without its habits from Windows. If the problem is lenient, the
    /// better result counts, and the program that got it is returned.
    async fn try_without_habits(
        &self,
        problem: &PreparedProblem,
        language: &Language,
        submission: &Submission,
        evaluation: &mut Evaluation,
    ) -> Result<Option<Submission>, JudgeError> {
        let model = problem.model();
        if evaluation.verdict == Verdict::Accepted || !(model.lenient || self.options.wording_check) {
            return Ok(None);
        }
        let Some((mended, habits)) = habits::without_habits(language, submission) else { return Ok(None) };
        let quiet = Judging { on_stage: &|_| (), ..*self };
        let build = problem.sources().build(self.cx, model, &mended).await?;
        let second = quiet.judge(problem, &mended, Some(build)).await?;
        let passed = |evaluation: &Evaluation| evaluation.tests.iter().filter(|test| test.verdict.passed()).count();
        let now_compiles = evaluation.verdict == Verdict::CompileError && second.verdict != Verdict::CompileError;
        let gains = second.score >= evaluation.score && passed(&second) > passed(evaluation);
        let habits = habits.join(", ");
        let topic = ObservationTopic::Wording;
        if model.lenient
            && (gains
                || now_compiles
                || (wording::observe(&second).is_some() && wording::observe(evaluation).is_none()))
        {
            *evaluation = second;
            let text = format!("these habits from Windows were forgiven: {habits}");
            evaluation.notes.push(text.clone());
            evaluation.observations.push(Observation { topic, text, flag: None });
            return Ok(Some(mended));
        }
        let (flag, result) = match wording::observe(&second).and_then(|observation| observation.flag) {
            _ if gains => ("--lenient".to_owned(), format!("it would get {}", second.score.unwrap_or_default())),
            Some(mode) if wording::observe(evaluation).is_none() => {
                (format!("--lenient {mode}"), "it would pass more tests".into())
            }
            _ => return Ok(None),
        };
        let text = format!("it fails by habits from Windows ({habits}); with `{flag}` {result}");
        evaluation.observations.push(Observation { topic, text, flag: Some(flag) });
        Ok(None)
    }
}
