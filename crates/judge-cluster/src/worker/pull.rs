//! Answers one coordinator's calls, and pulls actions from its queues.

use std::sync::Arc;
use std::time::{Duration, Instant};

use async_nats::Subject;
use async_nats::jetstream::consumer::PullConsumer;
use async_nats::jetstream::{AckKind, Message};
use futures::StreamExt;
use judge_exec::{Executor, ToolchainRequest};
use tokio::sync::{OwnedSemaphorePermit, watch};
use tokio::time::{sleep, timeout};

use super::job;
use super::session::Session;
use super::shared::{Bench, Shared};
use crate::files::Files;
use crate::support::{Task, locked};
use crate::wire::{Answer, Call, Presence};

/// How long a pull waits on the server for work to come.
const LONG_POLL: Duration = Duration::from_secs(1);
/// On top of that, for the server's answer.
const GRACE: Duration = Duration::from_secs(3);
/// How long work that came while every job was taken waits for one, before it is handed back.
const HOLD: Duration = Duration::from_millis(50);
/// Work that has been handed back this often is kept until there is room.
const MAX_BOUNCES: i64 = 4;

/// A session, for as long as its coordinator keeps calling.
pub(super) struct LiveSession {
    session: Arc<Session>,
    heard: Instant,
    /// One for each request.
    inquiries: Vec<Task<()>>,
}

impl LiveSession {
    pub(super) fn new(shared: Arc<Shared>, bench: Arc<Bench>, call: &Call, reply: Subject) -> Self {
        let files = Files::new(shared.link.clone(), bench.store.clone());
        let (id, ack_wait, (offers, queues, pulled)) = (call.session, call.ack_wait, Default::default());
        let session = Arc::new(Session { shared, bench, files, id, ack_wait, offers, reply, queues, pulled });
        Self { session, heard: Instant::now(), inquiries: Vec::new() }
    }

    pub(super) fn is_current(&self) -> bool {
        self.heard.elapsed() < Duration::from_secs(5)
    }

    pub(super) async fn called(&mut self, call: Call) {
        self.heard = Instant::now();
        for (at, request) in call.requests.into_iter().enumerate().skip(self.inquiries.len()) {
            self.inquiries.push(Task::spawn(self.session.clone().find_toolchain(at, request)));
        }
        *locked(&self.session.queues) = call.queues;
        self.session.attend().await;
    }
}

impl Drop for LiveSession {
    fn drop(&mut self) {
        locked(&self.session.queues).clear();
    }
}

impl Session {
    async fn find_toolchain(self: Arc<Self>, at: usize, request: ToolchainRequest) {
        let offer = self.bench.toolchains.find(&request).await.unwrap_or_else(|error| Err(error.to_string()));
        locked(&self.offers).insert(at, offer);
        self.attend().await;
    }

    /// Starts on each queue whose needs are met by now, and tells the coordinator how things stand.
    async fn attend(self: &Arc<Self>) {
        let (shared, offers) = (&self.shared, locked(&self.offers).clone());
        let draining = *shared.draining.borrow();
        for (name, needs) in locked(&self.queues).iter() {
            if !draining
                && needs.are_met_by(&shared.profile.platform, &offers)
                && locked(&self.pulled).insert(name.clone())
            {
                tokio::spawn(self.clone().pull(name.clone(), shared.draining.subscribe()));
            }
        }
        let idle = !draining && shared.slots.available_permits() > 0;
        let answer: Answer =
            (Presence { profile: shared.profile.clone(), idle, offers }, self.bench.executor.environment());
        shared.publish(self.reply.clone(), &answer).await;
    }

    /// A worker takes only what it can begin, so that work never waits here while another worker stands idle.
    async fn pull(self: Arc<Self>, name: String, mut draining: watch::Receiver<bool>) {
        let mut queue = None;
        loop {
            // Slots go in the order of asking, so queues and coordinators take turns.
            let slot = tokio::select! {
                biased;
                _ = draining.wait_for(|draining| *draining) => return,
                slot = self.shared.slots.clone().acquire_owned() => slot.ok(),
            };
            if !locked(&self.queues).contains_key(&name) {
                locked(&self.pulled).remove(&name);
                return;
            }
            let (Some(queue), true) = (&queue, self.shared.link.is_connected()) else {
                drop(slot);
                queue = timeout(GRACE, self.shared.link.queue(&name)).await.ok().flatten();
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
            let slot = timeout(HOLD, self.shared.slots.clone().acquire_owned()).await.ok().and_then(Result::ok);
            let may_bounce = message.info().is_ok_and(|info| info.delivered <= MAX_BOUNCES);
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
