use judge_exec::{Action, Blob, Ending, File};
use judge_problem::{Group, Problem, Test, Validator};

use super::review::BOUNDS_LOG;
use crate::build::{lay_over, why_it_failed};
use crate::text::first_lines;
use crate::{Engine, JudgeError};

impl Engine {
    /// What the first validator to object has to say; `None` if all accept the input as one of the group's.
    pub(crate) async fn objection(
        &self,
        problem: &Problem,
        group: &Group,
        input: &Blob,
    ) -> Result<Option<String>, JudgeError> {
        self.objection_to(problem, group, None, input).await
    }

    /// With the arguments and files of `test`. A validator that can't run here is an error only if no other objects.
    pub(crate) async fn objection_to(
        &self,
        problem: &Problem,
        group: &Group,
        test: Option<&Test>,
        input: &Blob,
    ) -> Result<Option<String>, JudgeError> {
        let mut missing = None;
        for validator in &problem.validators {
            let action = match self.validation(validator, group, test, input).await {
                Err(error) if error.is_missing_language() => {
                    missing.get_or_insert(error);
                    continue;
                }
                action => action?,
            };
            if let Some(why) = self.complaint(validator, &action).await? {
                return Ok(Some(why));
            }
        }
        missing.map_or(Ok(None), Err)
    }

    /// An answer validator is called with the input's path, and reads the answer.
    pub(super) async fn objection_to_answer(
        &self,
        problem: &Problem,
        validator: &Validator,
        test: &Test,
    ) -> Result<Option<String>, JudgeError> {
        const INPUT: &str = "test/input";
        let data = self.test_data(problem, test).await?;
        let mut args = Vec::from_iter((!validator.is_grammar()).then(|| INPUT.to_owned()));
        args.extend(test.setup.answer_validator_args.get(&validator.program.name()).into_iter().flatten().cloned());
        let mut action = self.untimed(&*self.tool(&validator.program).await?, &args);
        lay_over(&mut action.main.inputs, &[File::new(INPUT, data.input)]);
        action.main.stdin = data.answer;
        self.complaint(validator, &action).await
    }

    async fn complaint(&self, validator: &Validator, action: &Action) -> Result<Option<String>, JudgeError> {
        let ran = self.run(action).await?.main;
        if matches!(ran.report.ending, Ending::Exited(code) if validator.accepts_with.contains(&code)) {
            return Ok(None);
        }
        let said =
            first_lines(&[self.store().read(&ran.stderr)?, self.store().read_start(&ran.stdout, 4096)?].concat(), 5);
        let name = validator.program.name();
        Ok(Some(match ran.report.ending {
            Ending::Exited(_) if !said.is_empty() => format!("{name} rejects it: {said}"),
            _ => format!("{name} {}\n{said}", why_it_failed(&ran, &action.main)).trim_end().into(),
        }))
    }

    pub(super) async fn validation(
        &self,
        validator: &Validator,
        group: &Group,
        test: Option<&Test>,
        input: &Blob,
    ) -> Result<Action, JudgeError> {
        let own = test.and_then(|test| test.setup.validator_args.get(&validator.program.name()));
        let mut action = self.untimed(&*self.tool(&validator.program).await?, own.unwrap_or(&group.validator_args));
        if let Some(test) = test {
            lay_over(&mut action.main.inputs, &self.files_for(&test.setup).await?);
        }
        action.main.stdin = input.clone();
        action.main.env.insert("JUDGE_BOUNDS".into(), BOUNDS_LOG.into());
        action.main.collect.push(BOUNDS_LOG.into());
        Ok(action)
    }
}
