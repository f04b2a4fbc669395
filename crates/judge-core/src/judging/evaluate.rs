//! A whole submission: build, then each group's tests, then the score.

use std::collections::HashMap;
use std::sync::Arc;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use judge_exec::Blob;
use judge_problem::{Group, Kind, Limits, Problem, Score, Scoring, Test, Verdict, closest};
use tokio::sync::watch;

use super::checker::Arbiter;
use super::entry::Entry;
use super::graded::Sheet;
use super::result::millis;
use super::trial::Trial;
use super::{AppliedLimits, Evaluation, GroupResult, TestResult, scoring};
use crate::build::{Recipe, language_of};
use crate::{Engine, Event, JudgeError, Language, Submission, printable};

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Run even the tests that can no longer change the score.
    pub all_tests: bool,
    /// The name of a test whose transcript is wanted. It is run even if it would have been skipped.
    pub transcript: Option<String>,
    /// In place of the problem's.
    pub limits: Option<Limits>,
    /// For an output-only problem, the submission is a program that works the answers out.
    pub(crate) computes_answers: bool,
}

impl Engine {
    /// Judges a submission. Any number of these may be awaited at once; the executor bounds what runs.
    pub async fn evaluate(
        &self,
        problem: &Problem,
        submission: &Submission,
        options: &Options,
    ) -> Result<Evaluation, JudgeError> {
        let transcribed = options.transcript.as_deref().map(|name| find_test(problem, name)).transpose()?;
        let mut evaluation = self.unjudged(problem, submission, options);
        let Some(trial) = self.trial(problem, submission, options, Recipe::student(), &mut evaluation).await? else {
            evaluation.set_all(Verdict::CompileError, Some(Score::zero()));
            return Ok(evaluation);
        };

        self.emit(Event::Planned(evaluation.tests.len()));
        self.emit(Event::Doing(format!("judging {}", evaluation.source)));
        let mut sheet = Sheet::new(options.all_tests, transcribed);
        (evaluation.verdict, evaluation.score) = trial.fill(&mut sheet).await?;
        (evaluation.groups, evaluation.tests) = (sheet.groups, sheet.tests);
        Ok(evaluation)
    }

    /// The evaluation of a submission that `error` kept from being judged: JE, with no score.
    pub fn judge_error(&self, problem: &Problem, submission: &Submission, error: &JudgeError) -> Evaluation {
        let mut evaluation = self.unjudged(problem, submission, &Options::default());
        evaluation.set_all(Verdict::JudgeError, None);
        evaluation.error = Some(error.into());
        evaluation
    }

    /// Finds what would keep every submission to the problem from being judged: a missing test, a checker that does not build.
    pub async fn check_problem(&self, problem: &Problem) -> Result<(), JudgeError> {
        self.check_tests(problem).await?;
        self.arbiters(problem).await.map(drop)
    }

    /// What the checker, or the comparison, makes of `output` on a test.
    pub(crate) async fn judge_output(
        &self,
        problem: &Problem,
        test: &Test,
        output: Blob,
    ) -> Result<TestResult, JudgeError> {
        let trial = Trial {
            engine: self,
            problem,
            entry: Entry::Answers(HashMap::from([(test.name.clone(), output)])),
            limits: problem.limits,
            checker: Arbiter::build(self, problem.checker.as_ref(), "checker").await?,
            interactor: None,
            cold: watch::Sender::new(true),
        };
        Ok(trial.test(&Group::default(), test, false).await)
    }

    async fn arbiters(&self, problem: &Problem) -> Result<(Option<Arbiter>, Option<Arbiter>), JudgeError> {
        let checker = Arbiter::build(self, problem.checker.as_ref(), "checker");
        futures::try_join!(checker, Arbiter::build(self, problem.interactor.as_ref(), "interactor"))
    }

    /// Builds all that the tests need, and notes in `evaluation` how that went. `None` is a CE.
    pub(super) async fn trial<'a>(
        &'a self,
        problem: &'a Problem,
        submission: &Submission,
        options: &Options,
        recipe: Recipe,
        evaluation: &mut Evaluation,
    ) -> Result<Option<Trial<'a>>, JudgeError> {
        self.check_tests(problem).await?;
        let language = self.language_for(problem, submission, options)?;
        let limits = self.limits_for(problem, options.limits.unwrap_or(problem.limits)).await?;
        evaluation.limits = self.applied(language.as_deref(), limits);
        self.trial_at(problem, submission, options, recipe, evaluation, limits).await
    }

    /// As [`Self::trial`], with `limits` that are final.
    pub(super) async fn trial_at<'a>(
        &'a self,
        problem: &'a Problem,
        submission: &Submission,
        options: &Options,
        recipe: Recipe,
        evaluation: &mut Evaluation,
        limits: Limits,
    ) -> Result<Option<Trial<'a>>, JudgeError> {
        let entry = async {
            let Some(language) = self.language_for(problem, submission, options)? else {
                return self.answers(problem, submission, &mut evaluation.notes).map(Some);
            };
            let build = self.build_for(problem, &language, submission, recipe).await?;
            (evaluation.compiler_message, evaluation.notes) = (build.message, build.notes);
            Ok(build.program.map(Entry::Program))
        };
        let (entry, (checker, interactor)) = futures::try_join!(entry, self.arbiters(problem))?;
        Ok(entry.map(|entry| Trial {
            engine: self,
            problem,
            entry,
            limits,
            checker,
            interactor,
            cold: watch::Sender::new(false),
        }))
    }

    /// `None` for a set of answers.
    fn language_for(
        &self,
        problem: &Problem,
        submission: &Submission,
        options: &Options,
    ) -> Result<Option<Arc<Language>>, JudgeError> {
        let answers = problem.kind == Kind::OutputOnly && !options.computes_answers;
        (!answers).then(|| language_of(self.languages(), submission)).transpose()
    }

    /// An evaluation in which no test has been run.
    pub(super) fn unjudged(&self, problem: &Problem, submission: &Submission, options: &Options) -> Evaluation {
        let language = self.language_for(problem, submission, options).ok().flatten();
        let skipped = |group: &Group| GroupResult {
            name: group.name.clone(),
            verdict: Verdict::Skipped,
            score: None,
            max_score: group.points.clone(),
            public: group.public,
            test_count: group.tests.len(),
            blocked_by: None,
        };
        Evaluation {
            problem: problem.name.clone(),
            source: printable(&submission.name),
            language: language.as_ref().map(|language| language.id.clone()),
            language_name: language.as_ref().map(|language| language.name.clone()),
            verdict: Verdict::Skipped,
            score: None,
            max_score: problem.max_score(),
            sandbox: self.tier(),
            limits: self.applied(language.as_deref(), self.limits(options.limits.unwrap_or(problem.limits))),
            compiler_message: String::new(),
            notes: Vec::new(),
            error: None,
            groups: problem.groups.iter().map(skipped).collect(),
            tests: problem.tests().map(|test| TestResult::new(test.name.clone(), Verdict::Skipped)).collect(),
        }
    }

    pub(crate) fn applied(&self, language: Option<&Language>, limits: Limits) -> AppliedLimits {
        let allowed = language.map_or(limits, |language| self.allowed(language, limits));
        AppliedLimits {
            time_ms: millis(limits.time),
            memory_kib: limits.memory.as_u64() / 1024,
            output_kib: limits.output.as_u64() / 1024,
            extra_time_ms: millis(allowed.time - limits.time),
            extra_memory_kib: (allowed.memory.as_u64() - limits.memory.as_u64()) / 1024,
        }
    }
}

impl Evaluation {
    fn set_all(&mut self, verdict: Verdict, score: Option<Score>) {
        self.groups.iter_mut().for_each(|group| group.score.clone_from(&score));
        (self.verdict, self.score) = (verdict, score);
    }
}

impl Trial<'_> {
    pub(super) async fn test(&self, group: &Group, test: &Test, transcribe: bool) -> TestResult {
        let data = self.engine.test_data(self.problem, test).await;
        self.judge_with(&test.name, &test.setup, data, group.worth(test), transcribe).await
    }

    /// The group's results, up to the first that settles it. They are the same in whatever order tests finish.
    ///
    /// A test that may turn out to be skipped is started early only on a core that would stand idle,
    /// and never while results come from the cache: a repeated command runs nothing.
    pub(super) async fn group(&self, group: &Group, all_tests: bool) -> Vec<TestResult> {
        let all_needed = all_tests || group.scoring == Scoring::Sum;
        let settles = |result: &TestResult| {
            scoring::settles(group, result) && (!all_tests || result.verdict == Verdict::JudgeError)
        };
        let executor = self.engine.executor();
        let mut cold = self.cold.subscribe();
        let mut waiting = group.tests.iter().enumerate().peekable();
        let (mut running, mut early) = (FuturesUnordered::new(), HashMap::new());
        let (mut results, mut doomed) = (Vec::new(), false);
        while results.len() < group.tests.len() {
            let warm = !*cold.borrow_and_update();
            let may_run_ahead = if all_needed {
                running.len() <= executor.jobs()
            } else {
                running.len() < executor.jobs() && executor.has_room()
            };
            let next = waiting.next_if(|_| running.is_empty() || (!warm && !doomed && may_run_ahead));
            if let Some((index, test)) = next {
                running.push(async move { (index, self.test(group, test, false).await) });
            }
            tokio::select! {
                biased;
                Some((index, result)) = running.next() => {
                    doomed |= settles(&result);
                    early.insert(index, result);
                }
                // The new test has now taken its core, so it can be seen whether there is room for another.
                () = std::future::ready(()), if next.is_some() => {
                    if let Some((_, test)) = waiting.peek().filter(|_| !all_needed) {
                        self.engine.read_ahead(self.problem, test).await;
                    }
                }
                _ = cold.changed(), if warm => {}
            }
            while let Some(result) = early.remove(&results.len()) {
                self.engine.emit(Event::Finished(1));
                let last = settles(&result);
                results.push(result);
                if last {
                    return results;
                }
            }
        }
        results
    }
}

/// By its full name, or by its own if no other test has that.
pub(super) fn find_test<'a>(problem: &'a Problem, name: &str) -> Result<&'a Arc<str>, JudgeError> {
    let short: Vec<&Test> = problem.tests().filter(|test| test.short_name() == name).collect();
    let found =
        problem.tests().find(|test| &*test.name == name).or(short.first().copied().filter(|_| short.len() == 1));
    found.map(|test| &test.name).ok_or_else(|| {
        let meant =
            short.first().map(|test| &*test.name).or_else(|| closest(name, problem.tests().map(|test| &*test.name)));
        let advice = meant.map_or_else(|| "`--verbose` lists them".into(), |meant| format!("did you mean `{meant}`?"));
        JudgeError::Usage(format!("{} has no test `{name}`; {advice}", problem.name))
    })
}
