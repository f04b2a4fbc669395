//! What lives as long as the process.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use judge_exec::{
    Digest, Executor, File, Installed, LocalExecutor, Runner, SYSTEM_PATHS, Store, Tier, Toolchains, Work,
};
use judge_problem::{Limits, Workspace};

use crate::build::language_of;
use crate::language::StandardHeader;
use crate::memo::{Memo, locked};
use crate::text::decode;
use crate::toolchain::{Programs, ensure_unseen, find_programs, inspect, requirements};
use crate::{JudgeError, Language, Languages, LimitRules, Settings, Submission};

/// The executor, the scheduler and cache in front of it, and the languages. It knows no problem and no submission.
pub struct Runtime {
    workspace: Workspace,
    languages: Languages,
    limits: LimitRules,
    has_cgroup: bool,
    pub(crate) runner: Runner,
    /// Where toolchains come from, if not from this host.
    remote: Option<Arc<dyn Toolchains>>,
    /// By language.
    toolchains: Memo<String, Arc<Installed>>,
    /// By language: the programs that were found while the sandbox started, and have not been inspected yet.
    found_early: Mutex<HashMap<String, Programs>>,
    /// The kit and precompiled headers, by the digest of the action that builds them.
    pub(crate) support_files: Memo<Digest, Arc<[File]>>,
    /// How many programs have been announced, by language and by the standard header that they start with.
    pub(crate) expected_builds: Mutex<HashMap<String, u32>>,
    /// The languages that were shown to work, and at which limits.
    pub(crate) working_languages: Memo<(String, Option<Limits>), ()>,
}

impl Runtime {
    /// Runs everything on this machine. The toolchain of the submission that comes `first` is looked for meanwhile.
    pub fn open(settings: &Settings, first: Option<&Submission>) -> Result<Self, JudgeError> {
        let store = settings.cache.open()?;
        let (executor, found) = LocalExecutor::open_beside(store.clone(), settings.tier, settings.jobs, || {
            let languages = Languages::new(&settings.workspace)?;
            let language = first.and_then(|first| language_of(&languages, first).ok());
            let programs = language.and_then(|language| Some((language.id.clone(), find_programs(&language).ok()?)));
            Ok::<_, JudgeError>((languages, programs))
        });
        let (languages, programs) = found?;
        let executor = Arc::new(executor?);
        let mut runtime = Self::new(settings, languages, Runner::new(store, executor.clone()))?;
        runtime.has_cgroup = executor.has_cgroup();
        runtime.found_early = Mutex::new(programs.into_iter().collect());
        Ok(runtime)
    }

    /// Runs nothing here, and so needs no sandbox and no compiler.
    /// `store` is the one that `remote` uses; it stands in for `settings.cache`.
    pub fn remote(
        settings: &Settings,
        store: Arc<Store>,
        remote: Arc<impl Executor + Toolchains + 'static>,
    ) -> Result<Self, JudgeError> {
        let mut runtime =
            Self::new(settings, Languages::new(&settings.workspace)?, Runner::new(store, remote.clone()))?;
        runtime.remote = Some(remote);
        Ok(runtime)
    }

    fn new(settings: &Settings, languages: Languages, runner: Runner) -> Result<Self, JudgeError> {
        let time_scale = settings.workspace.time_scale;
        let runtime = Self {
            workspace: settings.workspace.clone(),
            languages,
            limits: LimitRules { time: settings.time, memory: settings.memory, time_scale },
            has_cgroup: false,
            runner,
            remote: None,
            toolchains: Memo::default(),
            found_early: Mutex::default(),
            support_files: Memo::default(),
            expected_builds: Mutex::default(),
            working_languages: Memo::default(),
        };
        runtime.ensure_hidden(runtime.store().folder())?;
        let cache = runtime.store().folder().display();
        tracing::info!(sandbox = %runtime.tier(), slots = runtime.slots(), %cache, "runtime opened");
        Ok(runtime)
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub fn languages(&self) -> &Languages {
        &self.languages
    }

    pub fn limits(&self) -> LimitRules {
        self.limits
    }

    pub fn store(&self) -> &Arc<Store> {
        self.runner.store()
    }

    pub fn tier(&self) -> Tier {
        self.runner.executor().tier()
    }

    /// Whether each run also has a cgroup of its own.
    pub fn has_cgroup(&self) -> bool {
        self.has_cgroup
    }

    /// Whether programs run on other machines.
    pub(crate) fn is_remote(&self) -> bool {
        self.remote.is_some()
    }

    /// How many programs run at once.
    pub fn slots(&self) -> usize {
        self.runner.executor().jobs()
    }

    /// How many builds and runs are waiting for a slot.
    pub fn waiting(&self) -> usize {
        self.runner.waiting()
    }

    pub fn cpu_model(&self) -> &str {
        self.runner.executor().cpu_model()
    }

    /// What was really built and run so far.
    pub fn work(&self) -> Work {
        self.runner.work()
    }

    /// Refuses a folder of answers or submissions that lies among the system's files, which every box sees.
    pub fn ensure_hidden(&self, path: &Path) -> Result<(), JudgeError> {
        ensure_unseen(self.tier(), path, SYSTEM_PATHS.iter().map(Path::new))
    }

    /// Whether the language's programs are on this machine. On a cluster, only a job can find that out.
    pub fn seems_to_have(&self, language: &Language) -> bool {
        self.is_remote() || find_programs(language).is_ok()
    }

    /// Announces programs that are about to be judged, so that a precompiled header is made before the first.
    pub fn expect<'a>(&self, submissions: impl IntoIterator<Item = &'a Submission>) {
        let mut expected = locked(&self.expected_builds);
        for submission in submissions {
            let source = submission.files.iter().find_map(|file| Some((file, self.languages.for_file(&file.name)?)));
            let Some((file, language)) = source else { continue };
            let text = if language.id == "cpp" { decode(&file.bytes) } else { String::new() };
            let header = StandardHeader::of(&text, [&*text].into_iter());
            for kind in header.map(|header| format!("{header:?}")).into_iter().chain([language.id.clone()]) {
                let count = expected.entry(kind).or_default();
                *count = count.saturating_add(1);
            }
        }
    }

    /// The language's toolchain, here or on the cluster's workers.
    pub(crate) async fn installed(&self, language: &Arc<Language>) -> Result<Arc<Installed>, JudgeError> {
        let find = async {
            let installed = match &self.remote {
                Some(remote) => {
                    let found = remote.find(&requirements(language)).await?;
                    found.map_err(|why| JudgeError::NoWorker { language: language.name.clone(), why })?
                }
                None => {
                    let found = locked(&self.found_early).remove(&language.id);
                    inspect(self.runner.executor(), self.store(), language.clone(), found).await?
                }
            };
            tracing::info!(language = language.id, version = installed.version, "toolchain found");
            Ok(Arc::new(installed))
        };
        self.toolchains.get(language.id.clone(), Box::pin(find)).await
    }
}
