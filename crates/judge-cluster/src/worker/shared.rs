//! What all of a worker's tasks share.

use std::sync::Arc;
use std::time::Duration;

use judge_exec::{LocalExecutor, Store, Toolchains};
use tokio::sync::{Semaphore, watch};
use tokio::time::timeout;

use crate::link::Link;
use crate::wire::{Envelope, Profile};

/// How often a worker looks after its connections.
pub(super) const TICK: Duration = Duration::from_millis(250);

/// What a worker works with. It is let go of whenever no coordinator is left.
pub struct Bench {
    pub store: Arc<Store>,
    pub executor: Arc<LocalExecutor>,
    pub toolchains: Box<dyn Toolchains>,
}

pub(super) struct Shared {
    pub(super) link: Link,
    pub(super) profile: Profile,
    pub(super) slots: Arc<Semaphore>,
    /// Each task that may yet hold a job has a receiver, so the worker can wait for them all.
    pub(super) draining: watch::Sender<bool>,
    pub(super) log: Box<dyn Fn(String) + Send + Sync>,
}

impl Shared {
    /// An answer to a call. The next call makes up for one that gets lost.
    pub(super) async fn publish(&self, reply: async_nats::Subject, body: &impl serde::Serialize) {
        let answer = Envelope::seal(&self.profile.name, body);
        let _ = timeout(TICK, self.link.client.publish(reply, answer.into())).await;
    }
}
