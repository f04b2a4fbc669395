//! The cache and the scheduler in front of an executor.

use std::sync::{Arc, Mutex};

use serde::Serialize;

use crate::obtained::{Obtained, OnKeep, Record};
use crate::scheduler::Scheduler;
use crate::sync::locked;
use crate::twins::{Stage, Twin, Twins};
use crate::{Action, Digest, Epoch, Error, Executor, Outcome, Purpose, Requester, Reuse, Store};

/// Raise this when the sandbox changes so much that machines of two versions must not work together.
const RULES_VERSION: u32 = 2;
/// Raise this when a record's form changes, or when earlier outcomes are no longer to be trusted.
const RECORD_VERSION: u32 = 3;

/// Executes each action at most once, whether it is asked for again later or at the same time. Actions wait for a slot
/// by their [`Requester`]: priorities in order, owners in turn within a priority, and first come within an owner.
pub struct Runner {
    store: Arc<Store>,
    executor: Arc<dyn Executor>,
    id: Epoch,
    scheduler: Scheduler,
    twins: Twins,
    work: Mutex<Work>,
}

/// How many actions were really executed, and how many were answered from the cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Work {
    pub builds: u64,
    pub runs: u64,
    pub cached: u64,
}

impl Work {
    /// What was done after `earlier` was taken.
    pub fn since(self, earlier: Self) -> Self {
        Self {
            builds: self.builds.saturating_sub(earlier.builds),
            runs: self.runs.saturating_sub(earlier.runs),
            cached: self.cached.saturating_sub(earlier.cached),
        }
    }
}

impl Runner {
    /// Machines can share outcomes only if they agree on this.
    pub const RULES: u32 = RULES_VERSION;

    pub fn new(store: Arc<Store>, executor: Arc<dyn Executor>) -> Self {
        let scheduler = Scheduler::new(executor.clone());
        Self { store, executor, id: Epoch::new(), scheduler, twins: Twins::default(), work: Mutex::default() }
    }

    pub fn store(&self) -> &Arc<Store> {
        &self.store
    }

    pub fn executor(&self) -> &dyn Executor {
        &*self.executor
    }

    pub fn work(&self) -> Work {
        *locked(&self.work)
    }

    /// Whether one more action would start without waiting. Internal: it has no stable interface.
    pub fn has_room(&self) -> bool {
        self.scheduler.has_room() && self.executor.has_room()
    }

    /// How many actions wait for a slot. Internal: it has no stable interface.
    pub fn waiting(&self) -> usize {
        self.scheduler.waiting()
    }

    /// The outcome, if the cache has it.
    pub fn cached(&self, action: &Action) -> Option<Outcome> {
        self.obtain_cached(action).map(|obtained| Arc::unwrap_or_clone(obtained.record.outcome))
    }

    /// The outcome, from the cache or else executed and kept.
    pub async fn run(&self, action: &Action) -> Result<Outcome, Error> {
        self.obtain(action).await?.try_keep().map(Arc::unwrap_or_clone)
    }

    /// Takes an outcome out of the cache, for one that turned out to be a judge error.
    pub fn forget(&self, action: &Action) {
        self.store.forget(self.key(action));
    }

    /// The outcome, if the cache has it. Internal: it has no stable interface.
    pub fn obtain_cached(&self, action: &Action) -> Option<Obtained> {
        self.look_up(self.key(action), action)
    }

    /// Whether the cache has a record of it, which may yet prove unusable. Internal: it has no stable interface.
    pub fn has_cached(&self, action: &Action) -> bool {
        self.store.recall::<Record>(self.key(action)).is_some()
    }

    /// Keeps an outcome that was reached in another way than by executing `action`. Internal: it has no stable interface.
    pub fn remember(&self, action: &Action, outcome: Outcome) {
        self.fresh(self.key(action), action, Arc::new(outcome), action.requester.epoch).keep();
    }

    /// The outcome, from the cache or else executed. Internal: it has no stable interface.
    ///
    /// Dropping the future frees its place or its slot, and ends the action. A future that has a slot keeps it until it
    /// is polled again, so don't leave one unpolled while awaiting another.
    pub async fn obtain(&self, action: &Action) -> Result<Obtained, Error> {
        let key = self.key(action);
        if action.reuse == Reuse::Never {
            let _slot = self.scheduler.acquire(action).await;
            return self.execute(key, action, None).await;
        }
        let scope = if action.reuse == Reuse::Own { action.requester.epoch } else { None };
        let mut twin = self.twins.join((key, scope));
        loop {
            match twin.stage() {
                Stage::Unclaimed => {
                    if let Some(cached) = self.look_up(key, action) {
                        return Ok(cached);
                    }
                    let _slot = tokio::select! {
                        biased;
                        () = twin.changed() => continue,
                        slot = self.scheduler.acquire(action) => slot,
                    };
                    if twin.claim() {
                        return self.execute(key, action, Some(twin)).await;
                    }
                }
                Stage::Running => twin.changed().await,
                Stage::Undecided(outcome, holder) => tokio::select! {
                    biased;
                    () = twin.changed() => {}
                    () = self.until_held_up(&holder, &action.requester) => {
                        locked(&self.work).cached += 1;
                        return Ok(self.fresh(key, action, outcome, holder.epoch));
                    }
                },
            }
        }
    }

    /// The holder of an undecided outcome may need another action to decide, such as a checker's. Once that may be
    /// waiting in a queue that is not the twin's own, the twin takes the same outcome and decides for itself.
    async fn until_held_up(&self, holder: &Requester, twin: &Requester) {
        if holder.owner == twin.owner && holder.priority <= twin.priority {
            std::future::pending().await
        } else {
            self.scheduler.until_queued(holder).await;
        }
    }

    async fn execute(&self, key: Digest, action: &Action, claim: Option<Twin>) -> Result<Obtained, Error> {
        let outcome = Arc::new(self.executor.execute(action).await?);
        match action.purpose {
            Purpose::Build => locked(&self.work).builds += 1,
            _ => locked(&self.work).runs += 1,
        }
        let mut obtained = self.fresh(key, action, outcome.clone(), action.requester.epoch);
        let cacheable = obtained.on_keep == OnKeep::Write;
        let (argv, owner, report) = (&action.main.argv, &*action.requester.owner, &outcome.main.report);
        tracing::debug!(%key, ?argv, owner, ending = ?report.ending, cpu = ?report.cpu, cacheable, "executed");
        // Twins have nothing to wait for if the outcome will not be cached.
        if let Some(claim) = claim
            && cacheable
        {
            claim.announce(outcome, action.requester.clone());
            obtained._claim = Some(claim);
        }
        Ok(obtained)
    }

    fn fresh(&self, key: Digest, action: &Action, outcome: Arc<Outcome>, epoch: Option<Epoch>) -> Obtained {
        let on_keep = match action.reuse {
            Reuse::Never => OnKeep::Nothing,
            Reuse::Successes if !outcome.main.succeeded() => OnKeep::Nothing,
            _ if outcome.is_cacheable(action.purpose) => OnKeep::Write,
            _ => OnKeep::Remove,
        };
        let record = Record { runner: self.id, epoch, outcome };
        Obtained { store: self.store.clone(), key, record, fresh: true, on_keep, _claim: None }
    }

    fn look_up(&self, key: Digest, action: &Action) -> Option<Obtained> {
        if action.reuse == Reuse::Never {
            return None;
        }
        let record: Record = self.store.recall(key)?;
        let allowed = match (action.reuse, action.requester.epoch) {
            (Reuse::Own, Some(epoch)) => record.epoch == Some(epoch),
            (Reuse::Own, None) => record.runner == self.id,
            _ => true,
        };
        if !allowed || !record.outcome.blobs().all(|blob| self.store.has(blob)) {
            return None;
        }
        locked(&self.work).cached += 1;
        tracing::debug!(%key, argv = ?action.main.argv, "found in the cache");
        Some(Obtained { store: self.store.clone(), key, record, fresh: false, on_keep: OnKeep::Nothing, _claim: None })
    }

    fn key(&self, action: &Action) -> Digest {
        let cpu = matches!(action.purpose, Purpose::Timed { .. }).then(|| self.executor.cpu_model());
        let host = (std::env::consts::ARCH, self.executor.tier(), cpu, self.executor.environment());
        Digest::of_value(&(RULES_VERSION, RECORD_VERSION, host, action))
    }
}
