//! The cache in front of an executor.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use serde::{Deserialize, Serialize};

use crate::{Action, Digest, Error, Executor, Outcome, Purpose, Reuse, Store};

/// Raise this when the sandbox changes in a way that could change an outcome.
const RULES_VERSION: u32 = 2;

/// Executes each action at most once, whether it is asked for again later or at the same time.
pub struct Runner {
    store: Arc<Store>,
    executor: Arc<dyn Executor>,
    id: u64,
    turns: Mutex<HashMap<Digest, Weak<tokio::sync::Mutex<()>>>>,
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

#[derive(Serialize, Deserialize)]
struct Record {
    runner: u64,
    outcome: Outcome,
}

impl Runner {
    /// Machines can share outcomes only if they agree on this.
    pub const RULES: u32 = RULES_VERSION;

    pub fn new(store: Arc<Store>, executor: Arc<dyn Executor>) -> Self {
        Self { store, executor, id: RandomState::new().hash_one(()), turns: Mutex::default(), work: Mutex::default() }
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

    /// The outcome, if the cache has it.
    pub fn cached(&self, action: &Action) -> Option<Outcome> {
        self.look_up(self.key(action), action.reuse)
    }

    pub async fn run(&self, action: &Action) -> Result<Outcome, Error> {
        let key = self.key(action);
        let turn = self.turn(key);
        let _mine = turn.lock().await;
        if let Some(outcome) = self.look_up(key, action.reuse) {
            return Ok(outcome);
        }
        let outcome = self.executor.execute(action).await?;
        match action.purpose {
            Purpose::Build => locked(&self.work).builds += 1,
            _ => locked(&self.work).runs += 1,
        }
        let doubtful = outcome.is_doubtful(action.purpose);
        let record = Record { runner: self.id, outcome };
        match action.reuse {
            Reuse::Never => {}
            Reuse::Successes if !record.outcome.main.succeeded() => {}
            _ if doubtful => self.store.forget(key),
            _ => self.store.remember(key, &record)?,
        }
        Ok(record.outcome)
    }

    /// Takes an outcome out of the cache, for one that turned out to be a judge error.
    pub fn forget(&self, action: &Action) {
        self.store.forget(self.key(action));
    }

    fn look_up(&self, key: Digest, reuse: Reuse) -> Option<Outcome> {
        let record: Record = self.store.recall(key).filter(|_| reuse != Reuse::Never)?;
        let usable = (reuse != Reuse::Own || record.runner == self.id)
            && record.outcome.blobs().all(|blob| self.store.has(blob));
        locked(&self.work).cached += u64::from(usable);
        usable.then_some(record.outcome)
    }

    fn key(&self, action: &Action) -> Digest {
        let cpu = matches!(action.purpose, Purpose::Timed { .. }).then(|| self.executor.cpu_model());
        Digest::of_value(&(RULES_VERSION, std::env::consts::ARCH, self.executor.tier(), cpu, action))
    }

    /// The lock that those who want the same action take turns at.
    fn turn(&self, key: Digest) -> Arc<tokio::sync::Mutex<()>> {
        let mut turns = locked(&self.turns);
        if let Some(turn) = turns.get(&key).and_then(Weak::upgrade) {
            return turn;
        }
        if turns.len() == turns.capacity() {
            turns.retain(|_, turn| turn.strong_count() > 0);
        }
        let turn = Arc::default();
        turns.insert(key, Arc::downgrade(&turn));
        turn
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
