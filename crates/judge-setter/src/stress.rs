//! Runs programs on fresh inputs until they fail.

use judge_core::run::TestRunner;
use judge_core::{Context, Job, JudgeError, Options, PreparedProblem, Submission, prepare, printable};
use std::sync::Arc;

use futures::{StreamExt, stream};
use judge_problem::{Problem, Verdict};
use serde::Serialize;

use crate::search::{Searcher, refuse_output_only};
use crate::{Counterexample, SearchOptions};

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

/// Searches for an input on which the program fails, whatever it does on the problem's tests.
pub async fn stress(
    cx: &Context,
    problem: &Problem,
    submission: &Submission,
    options: &SearchOptions,
) -> Result<Stress, JudgeError> {
    let prepared = prepare_for_search(cx, problem).await?;
    let (searcher, built) =
        futures::try_join!(Searcher::new(cx, &prepared, options), TestRunner::build(cx, &prepared, submission))?;
    let name = printable(&submission.name);
    let built = built.map_err(|said| JudgeError::Usage(format!("{name} does not compile\n{said}")))?;
    search_all(&searcher, problem, options, vec![(submission, Ok(built))]).await
}

/// Finds the programs that the problem's tests wrongly accept.
pub async fn stress_accepted(
    cx: &Context,
    problem: &Problem,
    submissions: &[Submission],
    options: &SearchOptions,
) -> Result<Stress, JudgeError> {
    let prepared = prepare_for_search(cx, problem).await?;
    let searcher = Searcher::new(cx, &prepared, options).await?;
    let candidates = stream::iter(submissions).map(async |submission| {
        let admitted = if_accepted(cx, &prepared, submission).await;
        (submission, admitted.unwrap_or_else(|error| Err((Standing::Error, printable(error.to_string())))))
    });
    search_all(&searcher, problem, options, candidates.buffered(2 * cx.slots()).collect().await).await
}

async fn prepare_for_search(cx: &Context, problem: &Problem) -> Result<Arc<PreparedProblem>, JudgeError> {
    refuse_output_only(problem)?;
    if problem.generators.is_empty() {
        return Err(JudgeError::Usage(format!("{} has no generators to make inputs with", problem.name)));
    }
    prepare(cx, problem.clone()).await
}

async fn if_accepted<'a>(
    cx: &'a Context,
    problem: &'a Arc<PreparedProblem>,
    submission: &Submission,
) -> Result<Candidate<'a>, JudgeError> {
    let evaluation = Job::start(cx, problem.clone(), submission.clone(), Options::default()).result().await?;
    let place = evaluation.deciding_test().map(|test| format!(" on {}", printable(&*test.name)));
    let account = format!("{}{}", evaluation.verdict, place.unwrap_or_default());
    Ok(match evaluation.verdict {
        Verdict::Accepted => {
            TestRunner::build(cx, problem, submission).await?.map_err(|said| (Standing::Rejected, said.to_string()))
        }
        Verdict::JudgeError => Err((Standing::Error, account)),
        _ => Err((Standing::Rejected, account)),
    })
}

/// A program, or why it is left out.
type Candidate<'a> = Result<TestRunner<'a>, (Standing, String)>;

async fn search_all(
    searcher: &Searcher<'_>,
    problem: &Problem,
    options: &SearchOptions,
    candidates: Vec<(&Submission, Candidate<'_>)>,
) -> Result<Stress, JudgeError> {
    let outcome =
        searcher.run(&Vec::from_iter(candidates.iter().filter_map(|(_, candidate)| candidate.as_ref().ok()))).await?;
    let mut found = outcome.found.into_iter();
    let report = |(submission, candidate): (&Submission, Candidate)| {
        let counterexample = candidate.as_ref().ok().and_then(|_| found.next()?);
        let (status, message) = match (candidate, &counterexample) {
            (Err(left_out), _) => left_out,
            (_, Some(found)) if found.verdict == Verdict::JudgeError => (Standing::Error, found.message.clone()),
            (_, Some(_)) => (Standing::Failed, String::new()),
            (_, None) => (Standing::Survived, String::new()),
        };
        Stressed { source: printable(&submission.name), status, message, counterexample }
    };
    let programs: Vec<Stressed> = candidates.into_iter().map(report).collect();
    Ok(Stress {
        problem: problem.name.clone(),
        found: programs.iter().any(|program| program.status == Standing::Failed),
        tried: outcome.tried,
        seed: options.seed,
        input: None,
        programs,
    })
}
