//! Twins are equal actions that are asked for at the same time. One of them is executed, and the others wait for it.
//!
//! A twin claims the action only once it has a slot, so nobody waits for a twin that is still in a queue.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::watch;

use crate::sync::locked;
use crate::{Digest, Epoch, Outcome, Requester};

/// An action's key, and the only epoch whose outcome will do, if there is one.
pub(crate) type TwinKey = (Digest, Option<Epoch>);

#[derive(Clone, Default)]
pub(crate) struct Twins(Arc<Mutex<HashMap<TwinKey, watch::Sender<Stage>>>>);

#[derive(Clone)]
pub(crate) enum Stage {
    Unclaimed,
    Running,
    /// The requester has yet to keep or discard the outcome.
    Undecided(Arc<Outcome>, Requester),
}

/// One of those who want an action.
pub(crate) struct Twin {
    twins: Twins,
    key: TwinKey,
    sender: watch::Sender<Stage>,
    /// `None` only while it is dropped.
    receiver: Option<watch::Receiver<Stage>>,
    has_claim: bool,
}

impl Twins {
    pub(crate) fn join(&self, key: TwinKey) -> Twin {
        let mut all = locked(&self.0);
        let sender = all.entry(key).or_insert_with(|| watch::Sender::new(Stage::Unclaimed)).clone();
        Twin { twins: self.clone(), key, receiver: Some(sender.subscribe()), sender, has_claim: false }
    }
}

impl Twin {
    pub(crate) fn stage(&mut self) -> Stage {
        self.receiver().borrow_and_update().clone()
    }

    /// Waits for a change since the last [`Twin::stage`].
    pub(crate) async fn changed(&mut self) {
        let _ = self.receiver().changed().await;
    }

    /// Fails if anything has changed since [`Twin::stage`] found the action unclaimed.
    pub(crate) fn claim(&mut self) -> bool {
        let receiver = self.receiver().clone();
        // The sender's lock keeps other twins out between the look and the change.
        self.has_claim = self.sender.send_if_modified(|stage| {
            let is_free = matches!(receiver.has_changed(), Ok(false));
            if is_free {
                *stage = Stage::Running;
            }
            is_free
        });
        self.has_claim
    }

    pub(crate) fn announce(&self, outcome: Arc<Outcome>, requester: Requester) {
        self.sender.send_replace(Stage::Undecided(outcome, requester));
    }

    fn receiver(&mut self) -> &mut watch::Receiver<Stage> {
        self.receiver.as_mut().expect("held until the twin is dropped")
    }
}

impl Drop for Twin {
    fn drop(&mut self) {
        if self.has_claim {
            self.sender.send_replace(Stage::Unclaimed);
        }
        let mut all = locked(&self.twins.0);
        self.receiver = None;
        if self.sender.receiver_count() == 0 {
            all.remove(&self.key);
        }
    }
}
