//! Judges a class: run every program, apply the policy, compare the sources.

use std::sync::Arc;

use futures::StreamExt;
use judge_core::{
    Context, Job, JudgeError, Options, PreparedProblem, Submission, build_ahead, find_crash, judge_error, prepare,
};
use judge_problem::Problem;

use crate::class::Class;
use crate::gradebook::Gradebook;
use crate::intake::Program;
use crate::judged::Judged;

/// Enough to keep every core busy, and few enough that programs finish one after another.
const JOBS_PER_SLOT: usize = 3;
/// How many programs are built ahead at a time: enough to share a compiler's start, and few enough that results soon come.
const BUILT_AHEAD_PER_SLOT: usize = 40;

#[derive(Default)]
pub struct GradeOptions {
    /// Code that the students were given, which makes no two of them alike.
    pub starter: Vec<Submission>,
    /// Run even the tests that can no longer change a score.
    pub all_tests: bool,
}

/// A problem that could not be prepared gives each of its programs a JE.
type Prepared = Result<Arc<PreparedProblem>, JudgeError>;

/// A student's place in the class, a problem's, and the program that was handed in for it.
type Cell<'a> = (usize, usize, &'a Program);

impl Class {
    /// `cx` is a `judge_engine::Engine`. `on_judged` is called once for each of [`Self::programs`].
    pub async fn grade(&self, cx: &Context, options: &GradeOptions, on_judged: impl Fn()) -> Gradebook {
        self.grade_on(cx, &self.prepare(cx).await, options, true, on_judged).await
    }

    /// Internal, with no stable interface. Prepares each of the class's problems.
    #[doc(hidden)]
    pub async fn prepare(&self, cx: &Context) -> Vec<Prepared> {
        futures::future::join_all(self.problems.iter().map(|problem| prepare(cx, problem.clone()))).await
    }

    /// Internal, with no stable interface. As [`Self::grade`], with what [`Self::prepare`] gave.
    #[doc(hidden)]
    pub async fn grade_on(
        &self,
        cx: &Context,
        prepared: &[Prepared],
        options: &GradeOptions,
        stability_check: bool,
        on_judged: impl Fn(),
    ) -> Gradebook {
        let mut judging = Options::default();
        judging.all_tests = options.all_tests;
        judging.wording_check = true;
        judging.stability_check = stability_check;
        let mut judged: Vec<Vec<Option<Judged>>> =
            self.students.iter().map(|student| student.work.iter().map(|_| None).collect()).collect();
        let programs = self.students.iter().flat_map(|student| student.work.iter().filter_map(|work| work.program()));
        cx.expect(programs.map(|program| &program.submission));
        let cells = (0..self.students.len()).flat_map(|student| (0..self.problems.len()).map(move |at| (student, at)));
        let cells = cells.filter_map(|(student, at)| Some((student, at, self.students[student].work[at].program()?)));
        let cells: Vec<Cell<'_>> = cells.collect();
        let parts = cells.chunks(cx.slots().max(1) * BUILT_AHEAD_PER_SLOT).map(|part| once_built(cx, prepared, part));
        let runs = futures::stream::iter(parts.collect::<Vec<_>>()).buffered(1).flat_map(futures::stream::iter);
        let runs = runs.map(|(student, at, program)| {
            let job = judge(cx, &self.problems[at], &prepared[at], program, &judging);
            async move { (student, at, job.await) }
        });
        let mut runs = runs.buffer_unordered(cx.slots() * JOBS_PER_SLOT);
        while let Some((student, at, result)) = runs.next().await {
            judged[student][at] = Some(result);
            on_judged();
        }

        self.gradebook(judged, Some(self.compare(&options.starter, false)))
    }
}

async fn once_built<'a>(cx: &Context, prepared: &[Prepared], cells: &[Cell<'a>]) -> Vec<Cell<'a>> {
    let programs =
        cells.iter().filter_map(|&(_, at, program)| Some((prepared[at].as_deref().ok()?, &program.submission)));
    build_ahead(cx, &programs.collect::<Vec<_>>()).await;
    cells.to_vec()
}

async fn judge(cx: &Context, problem: &Problem, prepared: &Prepared, program: &Program, options: &Options) -> Judged {
    let submission = &program.submission;
    let evaluation =
        async { Job::start(cx, prepared.clone()?, submission.clone(), options.clone()).result().await }.await;
    let evaluation = evaluation.unwrap_or_else(|error| judge_error(cx, problem, submission, &error));
    let crash = match prepared {
        Ok(problem) => find_crash(cx, problem, submission, &evaluation).await,
        Err(_) => None,
    };
    Judged { evaluation, crash }
}
