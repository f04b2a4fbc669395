//! The engine's settings, and what all its workflows share.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bytesize::ByteSize;
use judge_exec::{
    Action, Blob, Digest, Executor, File, Installed, LocalExecutor, Outcome, Purpose, Reuse, Runner, SYSTEM_PATHS,
    Store, Tier, Toolchains, Work,
};
use judge_problem::{Limits, Manifest, Workspace};

use crate::build::{Built, language_of};
use crate::language::{Programs, find_programs};
use crate::memo::Memo;
use crate::{JudgeError, Languages, Submission};

/// What an engine has to say while it works.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// This many more tests are to be judged or made.
    Planned(usize),
    /// This many tests are done or skipped.
    Finished(usize),
    /// A word on what has just begun.
    Doing(String),
    /// Each is emitted once.
    Warning(String),
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Cache {
    Folder {
        path: PathBuf,
        most: ByteSize,
    },
    /// Nothing is read from an earlier run, or kept for a later one.
    Temporary,
}

impl Cache {
    pub fn open(&self) -> Result<Arc<Store>, JudgeError> {
        Ok(Arc::new(match self {
            Self::Folder { path, most } => Store::open(path, *most)?,
            Self::Temporary => Store::temporary()?,
        }))
    }
}

#[derive(Clone)]
#[non_exhaustive]
pub struct Settings {
    pub workspace: Workspace,
    pub cache: Cache,
    /// `None` for the best that works.
    pub tier: Option<Tier>,
    pub jobs: u32,
    /// Replace the problem's limits. Language allowances come on top.
    pub time: Option<Duration>,
    pub memory: Option<ByteSize>,
    /// Keep builds, and run everything again.
    pub rerun: bool,
    pub on_event: Arc<dyn Fn(Event) + Send + Sync>,
}

impl Settings {
    /// One job for each physical core, and a temporary cache.
    pub fn new(workspace: Workspace) -> Self {
        let jobs = judge_exec::physical_cores() as u32;
        Self {
            workspace,
            cache: Cache::Temporary,
            tier: None,
            jobs,
            time: None,
            memory: None,
            rerun: false,
            on_event: Arc::new(drop),
        }
    }
}

/// An engine reads each test and each of a problem's programs once, so it does not see later edits.
pub struct Engine {
    pub(crate) settings: Settings,
    pub(crate) runner: Runner,
    /// Where toolchains come from, if not from this host.
    pub(crate) remote: Option<Arc<dyn Toolchains>>,
    pub(crate) memos: Memos,
    languages: Languages,
    has_cgroup: bool,
    warned: Mutex<HashSet<String>>,
}

#[derive(Default)]
pub(crate) struct Memos {
    /// By language.
    pub(crate) toolchains: Memo<String, Arc<Installed>>,
    /// By language: those that were found while the sandbox started, and have not been inspected.
    pub(crate) programs: Mutex<HashMap<String, Programs>>,
    /// Support files that were built from no user's source, by the digest of their action.
    pub(crate) supports: Memo<Digest, Arc<[File]>>,
    /// By language: how many programs are about to be built.
    pub(crate) expected: Mutex<HashMap<String, u32>>,
    /// Languages shown to work, and at which limits.
    pub(crate) proofs: Memo<(String, Option<Limits>, bool), ()>,
    pub(crate) tools: Memo<PathBuf, Arc<Built>>,
    /// By the problem's folder: the time from which its limit is derived.
    pub(crate) slowest: Memo<PathBuf, Duration>,
    pub(crate) files: Memo<PathBuf, Blob>,
    /// By the problem's folder, once its tests are known to be all there.
    pub(crate) manifests: Memo<PathBuf, Arc<Option<Manifest>>>,
}

impl Engine {
    /// An engine that runs everything on this machine.
    pub fn open(settings: Settings) -> Result<Self, JudgeError> {
        Self::open_for(settings, None)
    }

    /// As [`Engine::open`]. The toolchain of the submission that comes `first` is looked for meanwhile.
    pub fn open_for(settings: Settings, first: Option<&Submission>) -> Result<Self, JudgeError> {
        let store = settings.cache.open()?;
        let (executor, found) = LocalExecutor::open_beside(store.clone(), settings.tier, settings.jobs, || {
            let languages = Languages::new(&settings.workspace)?;
            let language = first.and_then(|first| language_of(&languages, first).ok());
            let programs = language.and_then(|language| Some((language.id.clone(), find_programs(&language).ok()?)));
            Ok::<_, JudgeError>((languages, programs))
        });
        let ((languages, programs), executor) = (found?, executor?);
        let has_cgroup = executor.has_cgroup();
        let mut engine = Self::assemble(settings, languages, Runner::new(store, Arc::new(executor)))?;
        (engine.has_cgroup, engine.memos.programs) = (has_cgroup, Mutex::new(programs.into_iter().collect()));
        Ok(engine)
    }

    /// An engine that runs nothing here, and so needs no sandbox and no compiler.
    /// `store` is the one that `remote` uses; it stands in for `settings.cache`.
    pub fn remote(
        settings: Settings,
        store: Arc<Store>,
        remote: Arc<impl Executor + Toolchains + 'static>,
    ) -> Result<Self, JudgeError> {
        let languages = Languages::new(&settings.workspace)?;
        let engine = Self::assemble(settings, languages, Runner::new(store, remote.clone()))?;
        Ok(Self { remote: Some(remote), ..engine })
    }

    fn assemble(settings: Settings, languages: Languages, runner: Runner) -> Result<Self, JudgeError> {
        let (memos, warned) = Default::default();
        let engine = Self { settings, runner, remote: None, memos, languages, has_cgroup: false, warned };
        engine.ensure_hidden(engine.store().folder())?;
        Ok(engine)
    }

    pub fn workspace(&self) -> &Workspace {
        &self.settings.workspace
    }

    pub fn languages(&self) -> &Languages {
        &self.languages
    }

    pub fn tier(&self) -> Tier {
        self.executor().tier()
    }

    /// Whether each run also has a cgroup of its own.
    pub fn has_cgroup(&self) -> bool {
        self.has_cgroup
    }

    /// How many programs run at once.
    pub fn jobs(&self) -> usize {
        self.executor().jobs()
    }

    pub fn cpu_model(&self) -> &str {
        self.executor().cpu_model()
    }

    pub fn cache_folder(&self) -> &Path {
        self.store().folder()
    }

    /// What was really built and run so far.
    pub fn work(&self) -> Work {
        self.runner.work()
    }

    pub fn emit(&self, event: Event) {
        if let Event::Warning(text) = &event
            && !self.warned.lock().unwrap_or_else(PoisonError::into_inner).insert(text.clone())
        {
            return;
        }
        (self.settings.on_event)(event);
    }

    /// Refuses a folder of answers or submissions that lies among the system's files, which every box sees.
    pub fn ensure_hidden(&self, path: &Path) -> Result<(), JudgeError> {
        self.ensure_outside(path, SYSTEM_PATHS.iter().map(Path::new))
    }

    pub(crate) fn ensure_outside<'a>(
        &self,
        path: &Path,
        visible: impl IntoIterator<Item = &'a Path>,
    ) -> Result<(), JudgeError> {
        ensure_unseen(self.tier(), path, visible)
    }

    pub(crate) fn store(&self) -> &Arc<Store> {
        self.runner.store()
    }

    pub(crate) fn executor(&self) -> &dyn Executor {
        self.runner.executor()
    }

    /// An action that honours `rerun`.
    pub(crate) fn action(&self, purpose: Purpose, process: judge_exec::Process) -> Action {
        let mut action = Action::new(purpose, process);
        if self.settings.rerun && purpose != Purpose::Build {
            action.reuse = Reuse::Own;
        }
        action
    }

    pub(crate) async fn run(&self, action: &Action) -> Result<Outcome, JudgeError> {
        Ok(self.runner.run(action).await?)
    }

    /// A problem's limits on this machine, for this command.
    pub(crate) fn limits(&self, mut limits: Limits) -> Limits {
        limits.time = self.settings.time.unwrap_or(self.scaled(limits.time));
        limits.memory = self.settings.memory.unwrap_or(limits.memory);
        limits
    }

    pub(crate) fn scaled(&self, time: Duration) -> Duration {
        Duration::from_micros((time.as_micros() as f64 * self.workspace().time_scale).round() as u64)
    }
}

pub(crate) fn ensure_unseen<'a>(
    tier: Tier,
    path: &Path,
    visible: impl IntoIterator<Item = &'a Path>,
) -> Result<(), JudgeError> {
    let Ok(real) = Path::new(".").join(path).canonicalize() else { return Ok(()) };
    match visible.into_iter().find(|visible| real.starts_with(visible)) {
        Some(visible) if tier != Tier::None => Err(JudgeError::Exposed { path: real, visible: visible.into() }),
        _ => Ok(()),
    }
}
