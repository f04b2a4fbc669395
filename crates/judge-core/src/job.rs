//! One submission, judged in the background.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Poll, ready};

use futures::{FutureExt, Stream, StreamExt};
use judge_problem::Problem;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tracing::Instrument;

use crate::evaluate::Judging;
use crate::problem::ProblemSources;
use crate::{
    Context, Evaluation, JobEvent, JudgeError, Options, PreparedProblem, Stage, Submission, prepare, printable,
};

/// A stream of [`JobEvent`]s that ends with [`Stage::Finished`]. The work goes on whether or not anyone reads them.
///
/// Its owner and priority are those of the context that started it. Dropping it cancels it.
#[must_use = "a job that is dropped is cancelled"]
pub struct Job {
    submission: Arc<str>,
    stages: mpsc::UnboundedReceiver<Stage>,
    /// `None` once the last event has been given out.
    task: Option<JoinHandle<Result<Evaluation, JudgeError>>>,
}

enum Target {
    Prepared(Arc<PreparedProblem>),
    Unprepared(Box<Problem>),
}

impl Job {
    pub fn start(cx: &Context, problem: Arc<PreparedProblem>, submission: Submission, options: Options) -> Self {
        Self::spawn(cx.clone(), Target::Prepared(problem), submission, options)
    }

    /// For a problem that is judged on only once: it is prepared while the submission is built.
    pub fn prepare_and_start(cx: &Context, problem: Problem, submission: Submission, options: Options) -> Self {
        Self::spawn(cx.clone(), Target::Unprepared(Box::new(problem)), submission, options)
    }

    /// Stops its programs and frees its slots. Unless it had finished, it ends with [`JudgeError::Cancelled`].
    pub fn cancel(&self) {
        if let Some(task) = &self.task {
            task.abort();
        }
    }

    /// Waits for the result, and passes over the events before it.
    pub async fn result(mut self) -> Result<Evaluation, JudgeError> {
        self.stages.close();
        while let Some(event) = self.next().await {
            if let Stage::Finished(result) = event.stage {
                return result.map(|evaluation| *evaluation);
            }
        }
        Err(JudgeError::Usage("the job's result has been taken already".into()))
    }

    fn spawn(cx: Context, target: Target, submission: Submission, options: Options) -> Self {
        let name: Arc<str> = printable(&submission.name).into();
        let span = tracing::info_span!("job", submission = &*name);
        let (sender, stages) = mpsc::unbounded_channel();
        let work = async move {
            let on_stage = |stage| drop(sender.send(stage));
            let judging = Judging { cx: &cx, submission: &submission, options: &options, on_stage: &on_stage };
            let result = evaluate(&judging, target).await;
            match &result {
                Ok(evaluation) => tracing::info!(verdict = %evaluation.verdict, "finished"),
                Err(error) => tracing::info!(error = error.to_string(), "failed"),
            }
            result
        };
        Self { submission: name, stages, task: Some(tokio::spawn(Box::pin(work).instrument(span))) }
    }
}

async fn evaluate(judging: &Judging<'_>, target: Target) -> Result<Evaluation, JudgeError> {
    match target {
        Target::Prepared(problem) => {
            judging.evaluate(problem.model(), problem.sources(), std::future::ready(Ok(problem.clone())).boxed()).await
        }
        Target::Unprepared(problem) => {
            let preparing = prepare(judging.cx, (*problem).clone()).boxed();
            judging.evaluate(&problem, &ProblemSources::read(&problem)?, preparing).await
        }
    }
}

impl Stream for Job {
    type Item = JobEvent;

    fn poll_next(mut self: Pin<&mut Self>, waker: &mut task::Context<'_>) -> Poll<Option<JobEvent>> {
        let stage = match ready!(self.stages.poll_recv(waker)) {
            Some(stage) => stage,
            None => {
                let Some(task) = &mut self.task else { return Poll::Ready(None) };
                let ended = ready!(task.poll_unpin(waker));
                self.task = None;
                Stage::Finished(match ended {
                    Ok(result) => result.map(Box::new),
                    Err(failure) if failure.is_panic() => std::panic::resume_unwind(failure.into_panic()),
                    Err(_) => Err(JudgeError::Cancelled),
                })
            }
        };
        Poll::Ready(Some(JobEvent { submission: self.submission.clone(), stage }))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}
