//! Runs programs on fresh inputs until they fail.

use futures::{StreamExt, stream};
use judge_problem::{Problem, Verdict};
use serde::Serialize;

use super::hunt::{Hunt, refuse_output_only};
use super::{Counterexample, SearchOptions};
use crate::judging::Contestant;
use crate::{Engine, JudgeError, Options, Submission, printable};

/// Serialised, this is the JSON of `judge stress`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stress {
    pub problem: String,
    pub found: bool,
    /// How many different valid inputs were judged.
    pub tried: usize,
    pub seed: u32,
    /// The path of the smallest failing input, once the inputs are saved.
    pub input: Option<String>,
    pub programs: Vec<Stressed>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stressed {
    pub source: String,
    pub status: Standing,
    /// Why it was not searched.
    pub message: String,
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Standing {
    /// It fails on a fresh input.
    Failed,
    Survived,
    /// It does not compile, or the problem's tests catch it already.
    Rejected,
    /// It could not be judged.
    Error,
}

impl Stress {
    /// Writes each failing input, with its answer, into `folder`.
    pub fn save(&mut self, folder: &std::path::Path) -> Result<(), JudgeError> {
        let mut found: Vec<_> =
            self.programs.iter_mut().filter_map(|program| program.counterexample.as_mut()).collect();
        found.iter_mut().try_for_each(|counterexample| counterexample.save(folder))?;
        self.input =
            found.iter().min_by_key(|counterexample| counterexample.bytes).and_then(|least| least.input.clone());
        Ok(())
    }
}

impl Engine {
    /// Searches for an input on which the program fails, whatever it does on the problem's tests.
    pub async fn stress(
        &self,
        problem: &Problem,
        submission: &Submission,
        options: &SearchOptions,
    ) -> Result<Stress, JudgeError> {
        let (hunt, built) = futures::try_join!(self.hunt(problem, options), self.contestant(problem, submission))?;
        let name = printable(&submission.name);
        let built = built.map_err(|said| JudgeError::Usage(format!("{name} does not compile\n{said}")))?;
        pursue(&hunt, problem, options, vec![(submission, Ok(built))]).await
    }

    /// Finds the programs that the problem's tests wrongly accept.
    pub async fn stress_accepted(
        &self,
        problem: &Problem,
        submissions: &[Submission],
        options: &SearchOptions,
    ) -> Result<Stress, JudgeError> {
        let hunt = self.hunt(problem, options).await?;
        let entrants = stream::iter(submissions).map(async |submission| {
            let admitted = self.if_accepted(problem, submission).await;
            (submission, admitted.unwrap_or_else(|error| Err((Standing::Error, printable(error.to_string())))))
        });
        pursue(&hunt, problem, options, entrants.buffered(2 * self.jobs()).collect().await).await
    }

    async fn hunt<'a>(&'a self, problem: &'a Problem, options: &'a SearchOptions) -> Result<Hunt<'a>, JudgeError> {
        refuse_output_only(problem)?;
        if problem.generators.is_empty() {
            return Err(JudgeError::Usage(format!("{} has no generators to make inputs with", problem.name)));
        }
        Hunt::new(self, problem, options).await
    }

    async fn if_accepted<'a>(
        &'a self,
        problem: &'a Problem,
        submission: &Submission,
    ) -> Result<Entrant<'a>, JudgeError> {
        let evaluation = self.evaluate(problem, submission, &Options::default()).await?;
        let place = evaluation.deciding_test().map(|test| format!(" on {}", printable(&*test.name)));
        let account = format!("{}{}", evaluation.verdict, place.unwrap_or_default());
        Ok(match evaluation.verdict {
            Verdict::Accepted => self.contestant(problem, submission).await?.map_err(|said| (Standing::Rejected, said)),
            Verdict::JudgeError => Err((Standing::Error, account)),
            _ => Err((Standing::Rejected, account)),
        })
    }
}

/// A program, or why it is left out.
type Entrant<'a> = Result<Contestant<'a>, (Standing, String)>;

async fn pursue(
    hunt: &Hunt<'_>,
    problem: &Problem,
    options: &SearchOptions,
    entrants: Vec<(&Submission, Entrant<'_>)>,
) -> Result<Stress, JudgeError> {
    let catch = hunt.run(&Vec::from_iter(entrants.iter().filter_map(|(_, entrant)| entrant.as_ref().ok()))).await?;
    let mut found = catch.found.into_iter();
    let report = |(submission, entrant): (&Submission, Entrant)| {
        let counterexample = entrant.as_ref().ok().and_then(|_| found.next()?);
        let (status, message) = match (entrant, &counterexample) {
            (Err(left_out), _) => left_out,
            (_, Some(found)) if found.verdict == Verdict::JudgeError => (Standing::Error, found.message.clone()),
            (_, Some(_)) => (Standing::Failed, String::new()),
            (_, None) => (Standing::Survived, String::new()),
        };
        Stressed { source: printable(&submission.name), status, message, counterexample }
    };
    let programs: Vec<Stressed> = entrants.into_iter().map(report).collect();
    Ok(Stress {
        problem: problem.name.clone(),
        found: programs.iter().any(|program| program.status == Standing::Failed),
        tried: catch.tried,
        seed: options.seed,
        input: None,
        programs,
    })
}
