use judge_exec::{Blob, Ending};
use judge_problem::{Group, Problem};

use crate::build::why_it_failed;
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
        for validator in &problem.validators {
            let mut action = self.untimed(&*self.tool(&validator.program).await?, &group.validator_args);
            action.main.stdin = input.clone();
            let ran = self.run(&action).await?.main;
            if matches!(ran.report.ending, Ending::Exited(code) if validator.accepts_with.contains(&code)) {
                continue;
            }
            let said = first_lines(
                &[self.store().read(&ran.stderr)?, self.store().read_start(&ran.stdout, 4096)?].concat(),
                5,
            );
            let name = validator.program.name();
            return Ok(Some(match ran.report.ending {
                Ending::Exited(_) if !said.is_empty() => format!("{name} rejects it: {said}"),
                _ => format!("{name} {}\n{said}", why_it_failed(&ran, &action.main)).trim_end().into(),
            }));
        }
        Ok(None)
    }
}
