//! Runs actions on this machine, and measures doubtful ones again.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use futures::future::BoxFuture;
use judge_sandbox::{Sandbox, Spec, Tier, Ulimits};
use tokio::sync::Semaphore;

use crate::attempt::{Attempt, Attempted, Quirks};
use crate::system::SystemFiles;
use crate::{Action, Digest, Error, Executor, Outcome, Store, Toolchain, host, retry};

pub struct LocalExecutor {
    sandbox: Arc<Sandbox>,
    store: Arc<Store>,
    jobs: u32,
    /// A [`Runner`](crate::Runner) decides who comes next. These are for callers that have none, and for running alone.
    slots: Arc<Semaphore>,
    cpu_model: String,
    quirks: Quirks,
    system: SystemFiles,
}

impl LocalExecutor {
    /// Opens the given tier, or else the best that works.
    pub fn open(store: Arc<Store>, tier: Option<Tier>, jobs: u32) -> Result<Self, Error> {
        let (system, jobs) = (SystemFiles::default(), jobs.max(1));
        let sandbox = std::thread::scope(|scope| {
            // Opening a sandbox is mostly waiting, so the first look at the system's files costs no time.
            scope.spawn(|| system.digest(&store));
            Sandbox::open(tier).map(Arc::new)
        })?;
        let quirks = Quirks { ulimits: Ulimits::inherited(), cannot_move_files: !sandbox.can_move_files() };
        tracing::debug!(tier = %sandbox.tier(), jobs, ?quirks, "opened the sandbox");
        Ok(Self {
            sandbox,
            store,
            jobs,
            slots: Arc::new(Semaphore::new(jobs as usize)),
            cpu_model: host::cpu_model(),
            quirks,
            system,
        })
    }

    /// As [`LocalExecutor::open`], while another thread does `meanwhile`, which may start processes.
    pub fn open_beside<T: Send>(
        store: Arc<Store>,
        tier: Option<Tier>,
        jobs: u32,
        meanwhile: impl FnOnce() -> T + Send,
    ) -> (Result<Self, Error>, T) {
        Sandbox::claim_cgroup();
        std::thread::scope(|scope| {
            let other = scope.spawn(meanwhile);
            (Self::open(store, tier, jobs), other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    /// Why the tier does not work on this machine; `None` if it does.
    pub fn why_not(tier: Tier) -> Option<String> {
        Sandbox::open(Some(tier)).err().map(|error| match error {
            judge_sandbox::Error::Unavailable(failures) => failures.into_iter().map(|(_, why)| why).collect(),
            error => error.to_string(),
        })
    }

    pub fn has_cgroup(&self) -> bool {
        self.sandbox.has_cgroup()
    }

    /// Takes one job's place for other heavy work, so that no run is measured "alone" beside it.
    pub async fn occupy(&self) -> impl Send + use<> {
        self.slots.clone().acquire_owned().await
    }

    async fn measure(&self, action: &Action) -> Result<Outcome, Error> {
        let action = Arc::new(action.clone());
        let Attempted { outcome: mut best, killed_itself } = self.attempt(&action, 1, false).await?;
        let kills_before = best.was_killed().then(host::out_of_memory_kills);
        while let Some(retry) = retry::plan(&best, action.purpose, killed_itself) {
            tracing::debug!(?retry, attempts = ?best.attempts, "measuring a run again");
            let slots = if retry.alone { self.jobs } else { 1 };
            best = retry::better(best, self.attempt(&action, slots, retry.urgent).await?.outcome);
        }
        if best.is_starved() {
            return Err(Error::Starved);
        }
        if best.was_killed() && !killed_itself && kills_before.is_some_and(|kills| kills < host::out_of_memory_kills())
        {
            return Err(Error::OutOfMemory);
        }
        Ok(best)
    }

    async fn attempt(&self, action: &Arc<Action>, slots: u32, urgent: bool) -> Result<Attempted, Error> {
        let slots = self.slots.clone().acquire_many_owned(slots).await.expect("the semaphore is never closed");
        let guard = AbandonOnDrop(Arc::default());
        let (sandbox, store, action, abandoned) =
            (self.sandbox.clone(), self.store.clone(), action.clone(), guard.0.clone());
        let quirks = self.quirks;
        let task = tokio::task::spawn_blocking(move || {
            let _held = slots;
            let attempt =
                Attempt { sandbox: &sandbox, store: &store, action: &action, quirks, urgent, abandoned: &abandoned };
            match attempt.make() {
                // Someone killed a keeper or a supervisor. A fresh one serves as well.
                Err(Error::Sandbox(judge_sandbox::Error::Died)) => attempt.make(),
                outcome => outcome,
            }
        });
        task.await.unwrap_or_else(|failure| std::panic::resume_unwind(failure.into_panic()))
    }
}

impl Executor for LocalExecutor {
    fn execute<'a>(&'a self, action: &'a Action) -> BoxFuture<'a, Result<Outcome, Error>> {
        Box::pin(self.measure(action))
    }

    fn tier(&self) -> Tier {
        self.sandbox.tier()
    }

    fn cpu_model(&self) -> &str {
        &self.cpu_model
    }

    fn jobs(&self) -> usize {
        self.jobs as usize
    }

    fn has_room(&self) -> bool {
        self.slots.available_permits() > 0
    }

    fn environment(&self) -> Option<Digest> {
        Some(Digest::of_value(&(self.quirks, self.system.digest(&self.store))))
    }

    fn expect(&self, toolchain: &Toolchain) {
        let mut spec = Spec::new([""; 0]);
        spec.expose.clone_from(&toolchain.expose);
        self.sandbox.expect(&spec);
    }
}

struct AbandonOnDrop(Arc<AtomicBool>);

impl Drop for AbandonOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
