//! What all of a coordinator's tasks share, and the roll call that keeps it current.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use async_nats::{Message, Subject, Subscriber};
use futures::{FutureExt, StreamExt};
use judge_exec::{Digest, Error, Installed, Store, Tier, ToolchainRequest};
use serde::Serialize;
use tokio::sync::{Notify, OnceCell, mpsc, watch};
use tokio::time::{Instant, MissedTickBehavior, sleep, timeout};

use super::roster::{Availability, Roster, WorkerSummary};
use crate::files::Files;
use crate::link::Link;
use crate::support::locked;
use crate::wire::{self, Call, Envelope, Needs, Note, Order, Platform};

/// How long to listen for the other workers once one has answered.
const GATHERING: Duration = Duration::from_millis(200);
/// How long to listen before saying that no worker fits.
pub(super) const LAST_CALL: Duration = Duration::from_secs(1);
/// Older warnings are forgotten.
const MAX_WARNINGS: usize = 1000;

/// What a coordinator asks of its workers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Demands {
    /// `None` for any that protects.
    pub tier: Option<Tier>,
    /// Plan for at least this many jobs, for workers that have yet to join.
    pub jobs: usize,
    /// JetStream gives an action to another worker if its own has been silent for this long.
    pub ack_wait: Duration,
}

impl Default for Demands {
    fn default() -> Self {
        Self { tier: None, jobs: 1, ack_wait: Duration::from_secs(15) }
    }
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub workers: Vec<WorkerSummary>,
    pub warnings: Vec<String>,
    /// How many times an action was begun again because its worker fell silent.
    pub redelivered: u64,
    /// How many times an action was submitted again.
    pub resubmitted: u64,
}

pub(super) struct Shared {
    pub(super) link: Link,
    pub(super) session: u64,
    pub(super) demands: Demands,
    pub(super) state: Mutex<State>,
    /// Marks each beat.
    pub(super) beats: watch::Sender<()>,
    /// Asks for a call before the next beat.
    pub(super) news: Notify,
    /// Of tickets and queues.
    pub(super) numbers: AtomicU64,
    pub(super) on_warning: Box<dyn Fn(String) + Send + Sync>,
}

pub(super) struct State {
    pub(super) roster: Roster,
    pub(super) platform: Option<Platform>,
    /// Of the workers on that platform, at the last beat.
    pub(super) jobs: usize,
    /// The same with the workers that only build and check.
    pub(super) all_jobs: usize,
    /// Of those workers, at the last beat.
    pub(super) environment: Option<Digest>,
    pub(super) requests: Vec<ToolchainRequest>,
    pub(super) chosen: BTreeMap<usize, Installed>,
    /// By the digest of their needs.
    pub(super) lanes: HashMap<Digest, Lane>,
    pub(super) generation: Arc<Generation>,
    pub(super) tickets: HashMap<u64, mpsc::UnboundedSender<(Note, Subject)>>,
    /// Whether the server has said that nobody listens to calls.
    pub(super) unheard: bool,
    /// Each with its topic, oldest first.
    pub(super) warnings: VecDeque<(String, String)>,
    pub(super) redelivered: u64,
    pub(super) resubmitted: u64,
}

/// The actions that have the same needs.
pub(super) struct Lane {
    pub(super) needs: Needs,
    pub(super) availability: Availability,
}

/// All that the server is believed to hold. It is thrown away whole when the server may have lost something.
pub(super) struct Generation {
    pub(super) connection: u64,
    pub(super) files: Files,
    pub(super) queues: Mutex<HashMap<Needs, Arc<OnceCell<String>>>>,
}

pub(super) fn anything_on(platform: &Platform) -> Needs {
    Needs { platform: platform.clone(), timed: true, toolchains: [].into() }
}

impl State {
    /// The lane for these needs, which is opened on first use.
    pub(super) fn lane(&mut self, needs: &Needs) -> &Lane {
        let open = || Lane { needs: needs.clone(), availability: self.roster.availability(needs) };
        self.lanes.entry(needs.digest()).or_insert_with(open)
    }
}

impl Shared {
    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.state)
    }

    pub(super) fn beat(&self) -> Duration {
        wire::beat(self.demands.ack_wait)
    }

    pub(super) fn number(&self) -> u64 {
        self.numbers.fetch_add(1, Ordering::Relaxed)
    }

    pub(super) async fn gather(&self) -> Result<Platform, Error> {
        let (started, server) = (Instant::now(), &self.link.server);
        loop {
            sleep(Duration::from_millis(10)).await;
            let found = self.state().roster.choose_platform(self.demands.tier);
            if let Some(first) = found {
                sleep(GATHERING).await;
                return Ok(self.state().roster.choose_platform(self.demands.tier).unwrap_or(first));
            }
            let state = self.state();
            let unfit = state.roster.describe();
            if !unfit.is_empty() && started.elapsed() > LAST_CALL {
                let tier = self.demands.tier.map_or("a sandbox".into(), |tier| format!("sandbox {tier}"));
                let arch = std::env::consts::ARCH;
                return Err(Error::Cluster(format!(
                    "no worker on {server} fits: it has to run this version of judge, on {arch}, with {tier}{unfit}"
                )));
            }
            if unfit.is_empty() && (state.unheard || started.elapsed() > crate::link::TIMEOUT) {
                return Err(Error::Cluster(format!(
                    "no worker answers on {server}; start one with `judge worker --cluster {server}`"
                )));
            }
        }
    }

    pub(super) async fn call_roll(self: Arc<Self>, inbox: String, mut answers: Subscriber) {
        let mut beats = tokio::time::interval(self.beat());
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                Some(answer) = answers.next() => {
                    self.hear(&answer);
                    continue;
                }
                () = self.news.notified() => {}
                _ = beats.tick() => {
                    while let Some(Some(answer)) = answers.next().now_or_never() {
                        self.hear(&answer);
                    }
                    self.state().roster.now += self.beat();
                    self.refresh();
                    self.beats.send_replace(());
                }
            }
            if self.link.is_connected() {
                let call = Envelope::seal("a coordinator", &self.call());
                let sent = self.link.client.publish_with_reply(wire::CALLS, inbox.clone(), call.into());
                let _ = timeout(self.beat(), sent).await;
            }
        }
    }

    fn call(&self) -> Call {
        let state = self.state();
        let queues = locked(&state.generation.queues);
        let queues = queues.iter().filter_map(|(needs, name)| Some((name.get()?.clone(), needs.clone()))).collect();
        Call { session: self.session, ack_wait: self.demands.ack_wait, requests: state.requests.clone(), queues }
    }

    fn hear(&self, answer: &Message) {
        let mut state = self.state();
        state.unheard = answer.status == Some(async_nats::StatusCode::NO_RESPONDERS);
        let Some(envelope) = wire::decode::<Envelope>(&answer.payload) else { return };
        match envelope.open_answer() {
            Some((presence, environment)) => state.roster.hear(presence, environment),
            None => state.roster.hear_incompatible(envelope.sender, envelope.stamp),
        }
    }

    /// Brings all that follows from the roster and the connection up to date.
    pub(super) fn refresh(&self) {
        let mut guard = self.state();
        let state = &mut *guard;
        let Some(platform) = &state.platform else { return };
        state.jobs = state.roster.availability(&anything_on(platform)).jobs;
        state.all_jobs = state.roster.availability(&Needs { timed: false, ..anything_on(platform) }).jobs;
        state.environment = state.roster.environment(platform);
        for lane in state.lanes.values_mut() {
            lane.availability = state.roster.availability(&lane.needs);
        }
        let mut warnings = state.roster.warnings(platform, &state.chosen);
        if state.generation.connection != self.link.connections() {
            tracing::info!("reconnected to the NATS server");
            state.generation = Generation::new(&self.link, state.generation.files.store.clone());
            let text = "the connection to the NATS server was lost for a while; what is unfinished is submitted again";
            warnings.push(("connection".into(), text.into()));
        }
        drop(guard);
        warnings.into_iter().for_each(|(topic, text)| self.warn(topic, text));
    }

    /// Once for each topic.
    pub(super) fn warn(&self, topic: String, text: String) {
        let mut state = self.state();
        if state.warnings.iter().any(|(earlier, _)| *earlier == topic) {
            return;
        }
        if state.warnings.len() == MAX_WARNINGS {
            state.warnings.pop_front();
        }
        state.warnings.push_back((topic, text.clone()));
        drop(state);
        (self.on_warning)(text);
    }

    /// Fails once patience has run out, and from then on at once, until a worker is back.
    pub(super) fn check_availability(&self, availability: Availability) -> Result<(), Error> {
        let (server, patience) = (&self.link.server, self.link.server.patience);
        Err(Error::Cluster(match availability.silent_for {
            Some(silent) if silent <= patience => return Ok(()),
            _ if !self.link.is_connected() => return Err(self.link.lost()),
            Some(_) => format!("no worker that can run this has answered on {server} for {} s", patience.as_secs_f64()),
            None => "no one worker has all the toolchains that this needs, such as both the solution's and the \
                     interactor's"
                .into(),
        }))
    }

    /// Hands each note to the dispatch that it is about.
    pub(super) async fn sort(self: Arc<Self>, mut notes: Subscriber) {
        while let Some(message) = notes.next().await {
            let Some((note, reply)) = wire::decode::<Note>(&message.payload).zip(message.reply) else { continue };
            let dispatch = self.state().tickets.get(&note.ticket).cloned();
            if dispatch.is_none_or(|dispatch| dispatch.send((note, reply.clone())).is_err()) {
                self.order(reply, &Order::Drop).await;
            }
        }
    }

    /// One that gets lost costs only a redelivery.
    pub(super) async fn order(&self, reply: Subject, order: &Order) {
        let _ = timeout(self.beat(), self.link.client.publish(reply, wire::encode(order).into())).await;
    }
}

impl Generation {
    pub(super) fn new(link: &Link, store: Arc<Store>) -> Arc<Self> {
        let files = Files::new(link.clone(), store);
        Arc::new(Self { connection: link.connections(), files, queues: Mutex::default() })
    }
}
