//! Who asks for an action. None of this is in a cache key.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

/// Waiting actions are served in this order. Internal: it has no stable interface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Priority {
    /// Work that many jobs wait for, such as building a checker.
    Setup,
    /// Someone is watching.
    Interactive,
    #[default]
    Normal,
    Background,
}

/// A span of work, such as one job or one command. Under [`Reuse::Own`](crate::Reuse::Own), only outcomes of the same
/// epoch are reused. Internal: it has no stable interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Epoch(u64);

impl Epoch {
    /// One that equals no other, in this process or in another that shares its cache.
    #[allow(clippy::new_without_default, reason = "a default that differs each time would mislead")]
    pub fn new() -> Self {
        static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| RandomState::new().hash_one(()).into());
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Internal: it has no stable interface.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Requester {
    /// Within a priority, owners take turns.
    pub owner: Arc<str>,
    pub priority: Priority,
    pub epoch: Option<Epoch>,
}
