//! An outcome whose place in the cache is yet to be decided.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::twins::Twin;
use crate::{Digest, Epoch, Error, Outcome, Store};

/// An outcome as the cache holds it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    /// The epoch that stands for the whole life of the runner that executed it.
    pub(crate) runner: Epoch,
    /// The requester's.
    pub(crate) epoch: Option<Epoch>,
    pub(crate) outcome: Arc<Outcome>,
}

/// What keeping an outcome does to the cache.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OnKeep {
    Nothing,
    Write,
    /// The new outcome is in doubt, and so puts an earlier one in doubt too.
    Remove,
}

/// An outcome, to be kept or discarded once the caller knows what it led to. Dropping it leaves the cache as it is.
///
/// It holds no slot. Equal actions wait for the decision on a fresh one, so decide before asking for the same action
/// again. Internal: it has no stable interface.
#[must_use = "an outcome is cached only once it is kept"]
pub struct Obtained {
    pub(crate) store: Arc<Store>,
    pub(crate) key: Digest,
    pub(crate) record: Record,
    pub(crate) fresh: bool,
    pub(crate) on_keep: OnKeep,
    pub(crate) _claim: Option<Twin>,
}

impl Obtained {
    pub fn outcome(&self) -> &Outcome {
        &self.record.outcome
    }

    /// Whether it was executed just now, and not read from the cache.
    pub fn is_fresh(&self) -> bool {
        self.fresh
    }

    /// Caches a fresh outcome, if that [is cacheable](Outcome::is_cacheable) and the action's
    /// [`Reuse`](crate::Reuse) allows it. A cache that can't be written to only costs the work again.
    pub fn keep(self) {
        if let Err(error) = self.try_keep() {
            tracing::warn!(%error, "an outcome was not cached");
        }
    }

    /// Sees to it that the cache has no outcome of this action.
    pub fn discard(self) {
        tracing::debug!(key = %self.key, "discarding an outcome");
        self.store.forget(self.key);
    }

    pub(crate) fn try_keep(self) -> Result<Arc<Outcome>, Error> {
        match self.on_keep {
            OnKeep::Nothing => {}
            OnKeep::Write => self.store.remember(self.key, &self.record)?,
            OnKeep::Remove => self.store.forget(self.key),
        }
        Ok(self.record.outcome)
    }
}
