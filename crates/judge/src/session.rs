//! From the common options to a runtime, and from names to problems.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytesize::ByteSize;
use judge_cluster::{Cluster, Summary};
use judge_core::{Cache, Context, Event, Runtime, Settings, Submission, Tier};
use judge_problem::units::parse_size_limit;
use judge_problem::{Overrides, Problem, Workspace};

use crate::cli::Global;
use crate::cluster::{self, ClusterOption};
use crate::exit::Fault;
use crate::progress::Progress;

const CACHE_SIZE: ByteSize = ByteSize::gib(4);

/// A command's runtime, and the progress bar that follows its events.
pub(crate) struct Session {
    pub(crate) cx: Context,
    pub(crate) progress: Arc<Progress>,
    cluster: Option<Arc<Cluster>>,
}

impl Session {
    pub(crate) fn open(global: &Global, workspace: Workspace) -> Result<Self, Fault> {
        Self::open_for(global, workspace, None)
    }

    /// As [`Session::open`], for a command that starts with this submission.
    pub(crate) fn open_for(global: &Global, workspace: Workspace, first: Option<&Submission>) -> Result<Self, Fault> {
        let (settings, progress) = with_progress(settings(global, workspace)?);
        let cx = Context::for_command(Runtime::open(&settings, first)?, &settings);
        if cx.tier() == Tier::None {
            cx.emit(Event::Warning("there is no sandbox: programs can read and change your files".into()));
        }
        Ok(Self { cx, progress, cluster: None })
    }

    /// As [`Session::open_for`], or on the cluster if one is named.
    pub(crate) async fn open_on(
        global: &Global,
        workspace: Workspace,
        option: &ClusterOption,
        first: Option<&Submission>,
    ) -> Result<Self, Fault> {
        let Some(url) = &option.url else { return Self::open_for(global, workspace, first) };
        let server = cluster::server(url)?;
        let demands = cluster::demands(global)?;
        let (settings, progress) = with_progress(settings(global, workspace)?);
        let store = settings.cache.open()?;
        let on_event = settings.on_event.clone();
        let cluster = Cluster::join(&server, store.clone(), demands, move |text| on_event(Event::Warning(text)));
        let cluster = Arc::new(cluster.await?);
        let cx = Context::for_command(Runtime::remote(&settings, store, cluster.clone())?, &settings);
        if cx.tier() == Tier::None {
            cx.emit(Event::Warning("there is no sandbox: programs can read and change the workers' files".into()));
        }
        Ok(Self { cx, progress, cluster: Some(cluster) })
    }

    /// Who has worked, if a cluster has.
    pub(crate) fn cluster(&self) -> Option<Summary> {
        self.cluster.as_deref().map(Cluster::summary)
    }
}

pub(crate) fn settings(global: &Global, workspace: Workspace) -> Result<Settings, Fault> {
    let mut settings = Settings::new(workspace);
    settings.cache = if global.no_cache { Cache::Temporary } else { cache()? };
    settings.jobs = global.jobs.unwrap_or(settings.jobs);
    settings.tier = global.sandbox.tier();
    settings.time = global.time;
    settings.memory = global.memory;
    settings.rerun = global.rerun;
    Ok(settings)
}

fn with_progress(mut settings: Settings) -> (Settings, Arc<Progress>) {
    let progress = Arc::new(Progress::new());
    settings.on_event = Arc::new({
        let progress = progress.clone();
        move |event| progress.on(event)
    });
    (settings, progress)
}

impl Drop for Session {
    fn drop(&mut self) {
        self.progress.finish();
    }
}

/// The workspace of the current folder.
pub(crate) fn workspace() -> Result<Workspace, Fault> {
    Ok(Workspace::find(Path::new("."))?)
}

/// The named problems or, if none is named, all of the workspace's.
pub(crate) fn problems(workspace: &Workspace, named: &[PathBuf]) -> Result<Vec<Problem>, Fault> {
    problems_with(workspace, named, &Overrides::default())
}

pub(crate) fn problems_with(
    workspace: &Workspace,
    named: &[PathBuf],
    overrides: &Overrides,
) -> Result<Vec<Problem>, Fault> {
    let all = || Ok::<_, Fault>(workspace.problem_names()?.into_iter().map(PathBuf::from).collect());
    let names: Vec<PathBuf> = if named.is_empty() { all()? } else { named.to_vec() };
    match &workspace.root {
        None if names.is_empty() => Err(Fault::usage(
            "there is no judge.toml here or above; name a problem's folder, use -C, or start with `judge init`",
        )),
        Some(root) if names.is_empty() => Err(Fault::usage(format!(
            "there are no problems in {}; `judge new NAME` adds one",
            root.join("problems").display()
        ))),
        _ => names.iter().map(|name| Ok(workspace.problem_with(name, overrides)?)).collect(),
    }
}

fn cache() -> Result<Cache, Fault> {
    let configured = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let home = configured.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    let home = home.ok_or_else(|| {
        Fault::trouble("cache", "there is no home folder for the cache; set XDG_CACHE_HOME, or use --no-cache")
    })?;
    let size = std::env::var("JUDGE_CACHE_SIZE").ok().map(|size| parse_size_limit(&size)).transpose();
    let most = size.map_err(|why| Fault::usage(format!("JUDGE_CACHE_SIZE: {why}")))?.unwrap_or(CACHE_SIZE);
    Ok(Cache::Folder { path: home.join("judge"), most })
}
