//! A thin layer over `judge-core` and `judge-setter`.

use std::collections::HashMap;
use std::ops::Deref;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use judge_core::doctor::{self, Noise, TierStatus, ToolchainStatus};
use judge_core::exec::{self, Executable, Execution};
use judge_core::{
    Context, Evaluation, Event, Job, JudgeError, Language, Languages, Options, PreparedProblem, Runtime,
    SanitizerReport, Settings, Submission,
};
use judge_exec::{Digest, Executor, Store, Tier, Toolchains, Work};
use judge_problem::{Problem, Workspace};
use judge_setter::{Generation, MutateOptions, Mutation, SearchOptions, Stress, Verification, VerifyOptions};
use tokio::sync::OnceCell;

/// An engine reads a problem's tests and programs when it first judges on it, so it does not see later edits.
pub struct Engine {
    cx: Context,
    /// By the digest of the problem's model.
    prepared: Mutex<HashMap<Digest, Arc<OnceCell<Arc<PreparedProblem>>>>>,
}

impl Engine {
    /// An engine that runs everything on this machine.
    pub fn open(settings: Settings) -> Result<Self, JudgeError> {
        Self::open_for(settings, None)
    }

    /// As [`Engine::open`]. The toolchain of the submission that comes `first` is looked for meanwhile.
    pub fn open_for(settings: Settings, first: Option<&Submission>) -> Result<Self, JudgeError> {
        Ok(Self::new(Runtime::open(&settings, first)?, &settings))
    }

    /// An engine that runs nothing here, and so needs no sandbox and no compiler.
    /// `store` is the one that `remote` uses; it stands in for `settings.cache`.
    pub fn remote(
        settings: Settings,
        store: Arc<Store>,
        remote: Arc<impl Executor + Toolchains + 'static>,
    ) -> Result<Self, JudgeError> {
        Ok(Self::new(Runtime::remote(&settings, store, remote)?, &settings))
    }

    fn new(runtime: Runtime, settings: &Settings) -> Self {
        Self { cx: Context::for_command(runtime, settings), prepared: Mutex::default() }
    }

    pub fn workspace(&self) -> &Workspace {
        self.cx.workspace()
    }

    pub fn languages(&self) -> &Languages {
        self.cx.languages()
    }

    pub fn tier(&self) -> Tier {
        self.cx.tier()
    }

    /// Whether each run also has a cgroup of its own.
    pub fn has_cgroup(&self) -> bool {
        self.cx.has_cgroup()
    }

    /// How many programs run at once.
    pub fn jobs(&self) -> usize {
        self.cx.slots()
    }

    pub fn cpu_model(&self) -> &str {
        self.cx.cpu_model()
    }

    pub fn cache_folder(&self) -> &Path {
        self.cx.store().folder()
    }

    /// What was really built and run so far.
    pub fn work(&self) -> Work {
        self.cx.work()
    }

    pub fn emit(&self, event: Event) {
        self.cx.emit(event);
    }

    /// Refuses a folder of answers or submissions that lies among the system's files, which every box sees.
    pub fn ensure_hidden(&self, path: &Path) -> Result<(), JudgeError> {
        self.cx.ensure_hidden(path)
    }

    /// Announces programs that are about to be judged, so that what speeds up many builds is made before the first.
    pub fn expect<'a>(&self, submissions: impl IntoIterator<Item = &'a Submission>) {
        self.cx.expect(submissions);
    }

    /// Judges a submission. Any number of these may be awaited at once; the scheduler bounds what runs.
    pub async fn evaluate(
        &self,
        problem: &Problem,
        submission: &Submission,
        options: &Options,
    ) -> Result<Evaluation, JudgeError> {
        Job::start(&self.cx, self.prepared(problem).await?, submission.clone(), options.clone()).result().await
    }

    /// The evaluation of a submission that `error` kept from being judged: JE, with no score.
    pub fn judge_error(&self, problem: &Problem, submission: &Submission, error: &JudgeError) -> Evaluation {
        judge_core::judge_error(&self.cx, problem, submission, error)
    }

    /// Finds what would keep every submission to the problem from being judged: a missing test, a checker that does not build.
    pub async fn check_problem(&self, problem: &Problem) -> Result<(), JudgeError> {
        self.prepared(problem).await?.checkers().map(drop)
    }

    /// Runs a program again under sanitizers, and returns the first fault on the test's first pass.
    /// `None` if there is none, or the language has no sanitizers.
    pub async fn sanitize(
        &self,
        problem: &Problem,
        submission: &Submission,
        test: &str,
    ) -> Result<Option<SanitizerReport>, JudgeError> {
        judge_core::sanitize(&self.cx, &*self.prepared(problem).await?, submission, test).await
    }

    /// A problem's solution gets that problem's limits, and its other programs their shared code and the limits of tools.
    pub fn executable(&self, source: &Path, language: Option<String>) -> Result<Executable, JudgeError> {
        exec::executable(&self.cx, source, language)
    }

    /// Runs a program on one input, with no checking. The build may come from the cache; the run never does.
    pub async fn execute(
        &self,
        program: &Executable,
        args: &[String],
        stdin: &[u8],
        seed: u64,
    ) -> Result<Execution, JudgeError> {
        exec::execute(&self.cx, program, args, stdin, seed).await
    }

    /// Sets each protected tier up, and runs a program in it.
    pub fn try_tiers() -> Vec<TierStatus> {
        doctor::try_tiers()
    }

    /// Finds the language's toolchain, and builds and runs a small program at the workspace's limits.
    pub async fn examine(&self, language: &Arc<Language>) -> ToolchainStatus {
        doctor::examine(&self.cx, language).await
    }

    /// Needs C++.
    pub async fn measure_noise(&self) -> Result<Noise, JudgeError> {
        doctor::measure_noise(&self.cx).await
    }

    /// Makes every test, then replaces the old ones all at once. If any fails, the old ones stay.
    pub async fn generate(&self, problem: &Problem) -> Result<Generation, JudgeError> {
        judge_setter::generate(&self.cx, problem).await
    }

    /// Really runs the generators again, changes nothing, and reports each file that is missing, stale, edited or stray.
    pub async fn check_generated(&self, problem: &Problem) -> Result<Generation, JudgeError> {
        judge_setter::check_generated(&self.cx, problem).await
    }

    /// Checks that the tests are valid, and that each solution gets what it is meant to get.
    pub async fn verify(&self, problem: &Problem, options: &VerifyOptions) -> Verification {
        judge_setter::verify(&self.cx, problem, options).await
    }

    /// Searches for an input on which the program fails, whatever it does on the problem's tests.
    pub async fn stress(
        &self,
        problem: &Problem,
        submission: &Submission,
        options: &SearchOptions,
    ) -> Result<Stress, JudgeError> {
        judge_setter::stress(&self.cx, problem, submission, options).await
    }

    /// Finds the programs that the problem's tests wrongly accept.
    pub async fn stress_accepted(
        &self,
        problem: &Problem,
        submissions: &[Submission],
        options: &SearchOptions,
    ) -> Result<Stress, JudgeError> {
        judge_setter::stress_accepted(&self.cx, problem, submissions, options).await
    }

    /// Measures a problem's tests by the planted faults that they catch.
    pub async fn mutate(&self, problem: &Problem, options: &MutateOptions) -> Result<Mutation, JudgeError> {
        judge_setter::mutate(&self.cx, problem, options).await
    }

    async fn prepared(&self, problem: &Problem) -> Result<Arc<PreparedProblem>, JudgeError> {
        let key = Digest::of(format!("{problem:?}").as_bytes());
        let cell = self.prepared.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        cell.get_or_try_init(|| judge_core::prepare(&self.cx, problem.clone())).await.cloned()
    }
}

/// So that `judge_class::Class::grade` takes an engine. The target is internal, and has no stable interface.
impl Deref for Engine {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.cx
    }
}
