//! What a worker knows of one coordinator.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_nats::Subject;

use super::shared::{Bench, Shared};
use crate::files::Files;
use crate::wire::{Needs, Offers};

pub(super) struct Session {
    pub(super) shared: Arc<Shared>,
    pub(super) bench: Arc<Bench>,
    pub(super) files: Files,
    pub(super) id: u64,
    pub(super) ack_wait: Duration,
    /// Taken anew for each coordinator, since a compiler may be upgraded under a running worker.
    pub(super) offers: Mutex<Offers>,
    pub(super) reply: Subject,
    /// The coordinator's, by its last call.
    pub(super) queues: Mutex<BTreeMap<String, Needs>>,
    /// The queues that a task is pulling from.
    pub(super) pulled: Mutex<HashSet<String>>,
}
