//! A worker's dealings with one coordinator: its toolchains, and its queues.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use async_nats::Subject;
use async_nats::jetstream::consumer::PullConsumer;
use async_nats::jetstream::{AckKind, Message};
use futures::StreamExt;
use judge_exec::Wish;
use tokio::sync::{OwnedSemaphorePermit, watch};
use tokio::time::{sleep, timeout};

use super::{Bench, Shop, job};
use crate::files::Files;
use crate::wire::{Call, Needs, Offers, Presence};
use crate::{Task, locked};

/// How long a pull waits on the server for work to come.
const LONG_POLL: Duration = Duration::from_secs(1);
/// On top of that, for the server's answer.
const GRACE: Duration = Duration::from_secs(3);
/// How long work that came while every job was taken waits for one, before it is handed back.
const HOLD: Duration = Duration::from_millis(50);
/// Work that has been handed back this often is kept until there is room.
const MOST_BOUNCES: i64 = 4;

pub(super) struct Session {
    pub(super) shop: Arc<Shop>,
    pub(super) bench: Arc<Bench>,
    pub(super) files: Files,
    pub(super) id: u64,
    pub(super) ack_wait: Duration,
    /// Taken anew for each coordinator, since a compiler may be upgraded under a running worker.
    pub(super) offers: Mutex<Offers>,
    reply: Subject,
    /// The coordinator's, by its last call.
    queues: Mutex<BTreeMap<String, Needs>>,
    pulled: Mutex<HashSet<String>>,
}

/// A session, for as long as its coordinator keeps calling.
pub(super) struct Attendance {
    session: Arc<Session>,
    heard: Instant,
    /// One for each wish.
    inquiries: Vec<Task<()>>,
}

impl Attendance {
    pub(super) fn new(shop: Arc<Shop>, bench: Arc<Bench>, call: &Call, reply: Subject) -> Self {
        let files = Files::new(shop.link.clone(), bench.store.clone());
        let (id, ack_wait, (offers, queues, pulled)) = (call.session, call.ack_wait, Default::default());
        let session = Arc::new(Session { shop, bench, files, id, ack_wait, offers, reply, queues, pulled });
        Self { session, heard: Instant::now(), inquiries: Vec::new() }
    }

    pub(super) fn is_current(&self) -> bool {
        self.heard.elapsed() < Duration::from_secs(5)
    }

    pub(super) async fn called(&mut self, call: Call) {
        self.heard = Instant::now();
        for (at, wish) in call.wishes.into_iter().enumerate().skip(self.inquiries.len()) {
            self.inquiries.push(Task::spawn(self.session.clone().look_into(at, wish)));
        }
        *locked(&self.session.queues) = call.queues;
        self.session.attend().await;
    }
}

impl Drop for Attendance {
    fn drop(&mut self) {
        locked(&self.session.queues).clear();
    }
}

impl Session {
    async fn look_into(self: Arc<Self>, at: usize, wish: Wish) {
        let offer = self.bench.toolchains.find(&wish).await.unwrap_or_else(|error| Err(error.to_string()));
        locked(&self.offers).insert(at, offer);
        self.attend().await;
    }

    /// Starts on each queue whose needs are met by now, and tells the coordinator how things stand.
    async fn attend(self: &Arc<Self>) {
        let (shop, offers) = (&self.shop, locked(&self.offers).clone());
        let draining = *shop.draining.borrow();
        for (name, needs) in locked(&self.queues).iter().filter(|_| !draining) {
            if needs.are_met_by(&shop.profile.platform, &offers) && locked(&self.pulled).insert(name.clone()) {
                tokio::spawn(self.clone().pull(name.clone(), shop.draining.subscribe()));
            }
        }
        let idle = !draining && shop.slots.available_permits() > 0;
        shop.publish(self.reply.clone(), &Presence { profile: shop.profile.clone(), idle, offers }).await;
    }

    /// A worker takes only what it can begin, so that work never waits here while another worker stands idle.
    async fn pull(self: Arc<Self>, name: String, mut draining: watch::Receiver<bool>) {
        let mut queue = None;
        loop {
            // Slots go in the order of asking, so queues and coordinators take turns.
            let slot = tokio::select! {
                biased;
                _ = draining.wait_for(|draining| *draining) => return,
                slot = self.shop.slots.clone().acquire_owned() => slot.ok(),
            };
            if !locked(&self.queues).contains_key(&name) {
                return;
            }
            let Some(queue) = queue.as_ref().filter(|_| self.shop.link.is_connected()) else {
                drop(slot);
                queue = timeout(GRACE, self.shop.link.queue(&name)).await.ok().flatten();
                if queue.is_none() {
                    sleep(LONG_POLL).await;
                }
                continue;
            };
            if let Some(message) = take_waiting(queue).await {
                self.start(message, slot, &draining);
                continue;
            }
            drop(slot);
            let Some(message) = await_next(queue).await else { continue };
            let slot = timeout(HOLD, self.shop.slots.clone().acquire_owned()).await.ok().and_then(Result::ok);
            let may_bounce = message.info().is_ok_and(|info| info.delivered <= MOST_BOUNCES);
            if *draining.borrow() || (slot.is_none() && may_bounce) {
                let _ = timeout(GRACE, message.ack_with(AckKind::Nak(None))).await;
            } else {
                self.start(message, slot, &draining);
            }
        }
    }

    fn start(self: &Arc<Self>, message: Message, slot: Option<OwnedSemaphorePermit>, draining: &watch::Receiver<bool>) {
        tokio::spawn(job::run(self.clone(), message, slot, draining.clone()));
    }
}

async fn take_waiting(queue: &PullConsumer) -> Option<Message> {
    let taken = async { queue.fetch().max_messages(1).messages().await.ok()?.next().await?.ok() };
    timeout(GRACE, taken).await.ok()?
}

async fn await_next(queue: &PullConsumer) -> Option<Message> {
    let started = tokio::time::Instant::now();
    let next = async { queue.batch().max_messages(1).expires(LONG_POLL).messages().await.ok()?.next().await?.ok() };
    let message = timeout(LONG_POLL + GRACE, next).await.ok().flatten();
    if message.is_none() {
        // A queue that is gone refuses at once.
        tokio::time::sleep_until(started + LONG_POLL / 2).await;
    }
    message
}
