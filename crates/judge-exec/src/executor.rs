//! What carries out actions: this machine, a cluster, or a fake.

use futures::future::BoxFuture;
use judge_sandbox::Tier;

use crate::{Action, Digest, Error, Outcome, Toolchain};

/// Carries out actions whose blobs are in the store, and puts the outcome's there.
pub trait Executor: Send + Sync {
    /// Dropping the future ends the action.
    fn execute<'a>(&'a self, action: &'a Action) -> BoxFuture<'a, Result<Outcome, Error>>;
    fn tier(&self) -> Tier;
    /// The processor that times are measured on.
    fn cpu_model(&self) -> &str;
    /// How many actions run at once.
    fn jobs(&self) -> usize;
    /// Whether one more action would start without waiting.
    fn has_room(&self) -> bool;
    /// A hint that submissions are about to be run with this toolchain.
    fn expect(&self, _toolchain: &Toolchain) {}

    /// Whatever else about the machines could change an outcome, such as their libraries. It is part of every cache
    /// key. Internal: it has no stable interface.
    fn environment(&self) -> Option<Digest> {
        None
    }

    /// How many actions a [`Runner`](crate::Runner) may hand over at once. Internal: it has no stable interface.
    fn capacity(&self) -> usize {
        self.jobs()
    }

    /// Names the machines that can take this action, if not all can. Internal: it has no stable interface.
    fn lane(&self, _action: &Action) -> Option<Digest> {
        None
    }

    /// How much of the capacity the actions of one lane may take. Internal: it has no stable interface.
    fn lane_capacity(&self, _lane: Digest) -> usize {
        self.capacity()
    }

    /// Is ready once a capacity has changed since this call. Internal: it has no stable interface.
    fn capacity_changed(&self) -> BoxFuture<'_, ()> {
        Box::pin(std::future::pending())
    }
}
