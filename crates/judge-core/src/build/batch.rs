//! Many students' builds in one compiler, for languages in which starting it is most of the work.
//!
//! A driver in `harness/` makes the builds one after another. No student's code runs in it. Each build that succeeds
//! goes into the cache as if it had been made alone; any other is left for its job, which does make it alone.
//!
//! For build N the driver is given `.batch/N.args`, the command, and `.batch/N.files`, each file's name and then where
//! it lies. A zero byte ends each item. After a success it leaves the build's files in `.built/N/`, and what the
//! compiler said in `.built/N.said`.

use std::collections::BTreeMap;

use futures::future::join_all;
use judge_exec::{Action, File, Process, Reuse};

use super::compile::Build;
use super::recipe::{Planned, Recipe};
use crate::{Context, Event, JudgeError, Language, cache};

/// Fewer are built as quickly one by one.
const FEWEST: usize = 4;
/// A whole batch has to keep to the limits of one build, and to half of its time, since a warm compiler is quicker.
const MOST: usize = 50;
/// A longer message might have been cut, in a build of its own.
const LONGEST_MESSAGE: u64 = 4096;

#[derive(Clone, Copy)]
enum Driver {
    Java,
    Python,
}

impl Driver {
    fn of(language: &Language) -> Option<Self> {
        match language.id.as_str() {
            "java" if language.takes_shortcuts() => Some(Self::Java),
            "python" if language.takes_shortcuts() => Some(Self::Python),
            _ => None,
        }
    }

    /// Its name in the box, and its text.
    fn source(self) -> (&'static str, &'static str) {
        match self {
            Self::Java => (".batch/JudgeBatch.java", include_str!("../../harness/JudgeBatch.java")),
            Self::Python => (".batch/judge_batch.py", include_str!("../../harness/judge_batch.py")),
        }
    }

    /// `alone` is the command of one of the builds. The runtime gets the same options as it would there.
    fn command(self, alone: &[String], count: usize) -> Vec<String> {
        let start: Vec<&str> = match self {
            Self::Java => ["java"].into_iter().chain(alone.iter().filter_map(|word| word.strip_prefix("-J"))).collect(),
            Self::Python => alone.iter().map(String::as_str).take_while(|word| *word != "-c").collect(),
        };
        start.into_iter().chain([self.source().0, &count.to_string()]).map(Into::into).collect()
    }
}

pub(crate) fn has_batches(language: &Language) -> bool {
    Driver::of(language).is_some()
}

/// The first action that `build` would ask for with the recipe that it is given.
pub(crate) async fn plan<F: Future<Output = Result<Build, JudgeError>>>(
    build: impl FnOnce(Recipe) -> F,
) -> Option<Planned> {
    let (planner, mut planned) = tokio::sync::mpsc::unbounded_channel();
    tokio::select! {
        _ = build(Recipe { planner: Some(planner), ..Recipe::student() }) => None,
        planned = planned.recv() => planned.flatten(),
    }
}

/// Makes those of the builds that are quicker together. If a batch fails, its builds are only slower.
pub(crate) async fn build_in_batches(cx: &Context, planned: Vec<Planned>) {
    let mut alike: BTreeMap<String, (Driver, Vec<Action>)> = BTreeMap::new();
    for (language, action) in planned {
        // The driver keeps its own files under such names.
        let is_reserved = |file: &File| file.name.starts_with('.');
        if let Some(driver) = Driver::of(&language)
            && !action.main.inputs.iter().any(is_reserved)
            && action.main.env.is_empty()
            && !cx.runner.has_cached(&action)
        {
            let kind = format!("{} {:?}", language.id, action.main.limits);
            alike.entry(kind).or_insert((driver, Vec::new())).1.push(action);
        }
    }
    let batches = alike.values().flat_map(|(driver, actions)| {
        let size = actions.len().div_ceil(actions.len().div_ceil(MOST));
        let batches = actions.chunks(size).filter(|_| actions.len() >= FEWEST);
        batches.map(|actions| build_together(cx, *driver, actions))
    });
    for error in join_all(batches.collect::<Vec<_>>()).await.into_iter().filter_map(Result::err) {
        tracing::debug!(%error, "a batch of builds failed");
    }
}

async fn build_together(cx: &Context, driver: Driver, actions: &[Action]) -> Result<(), JudgeError> {
    let mut batch = actions[0].clone();
    batch.reuse = Reuse::Never;
    batch.main.argv = driver.command(&batch.main.argv, actions.len());
    batch.main.inputs = inputs(cx, driver, actions)?;
    batch.main.collect = vec![".built".into()];
    cx.emit(Event::Doing(format!("building {} programs", actions.len())));
    let mut outcome = cache::run(cx, &batch).await?;
    if !outcome.main.succeeded() || outcome.main.report.cpu > batch.main.limits.cpu / 2 {
        return Ok(());
    }
    let left = std::mem::take(&mut outcome.main.files);
    for (number, action) in actions.iter().enumerate() {
        let (message, folder) = (format!(".built/{number}.said"), format!(".built/{number}/"));
        let said = left.iter().find(|file| file.name == message && file.blob.size() <= LONGEST_MESSAGE);
        let Some(said) = said else { continue };
        let own = left.iter().filter_map(|file| Some(File::new(file.name.strip_prefix(&folder)?, file.blob.clone())));
        let mut alone = outcome.clone();
        alone.main.files = own.collect();
        alone.main.stdout = cx.store().put(b"")?;
        alone.main.stderr = said.blob.clone();
        cx.runner.remember(action, alone);
    }
    Ok(())
}

/// A file that several builds need, such as JUnit's jar, is there once.
fn inputs(cx: &Context, driver: Driver, actions: &[Action]) -> Result<Vec<File>, JudgeError> {
    let (name, text) = driver.source();
    let mut files = BTreeMap::from([(name.to_owned(), cx.store().put(text.as_bytes())?)]);
    for (number, Process { argv, inputs, .. }) in actions.iter().map(|action| &action.main).enumerate() {
        let mut places = Vec::new();
        for input in inputs {
            let place = format!(".batch/{}", input.blob.digest());
            files.insert(place.clone(), input.blob.clone());
            places.extend([input.name.clone(), place]);
        }
        for (kind, items) in [("args", argv), ("files", &places)] {
            files.insert(format!(".batch/{number}.{kind}"), cx.store().put((items.join("\0") + "\0").as_bytes())?);
        }
    }
    Ok(files.into_iter().map(|(name, blob)| File::new(name, blob)).collect())
}
