//! The coordinator's side: it calls the roll, and keeps a queue for each kind of action.

mod errand;
mod roster;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use async_nats::{Message, Subject, Subscriber};
use futures::future::BoxFuture;
use futures::{FutureExt, StreamExt};
use judge_exec::{Action, Error, Executor, Installed, Outcome, Store, Tier, Toolchains, Wish};
use serde::Serialize;
use tokio::sync::{Notify, OnceCell, Semaphore, mpsc, watch};
use tokio::time::{Instant, MissedTickBehavior, sleep, timeout};

pub use roster::WorkerSummary;
use roster::{Roster, Staffing};

use crate::files::Files;
use crate::link::Link;
use crate::wire::{self, Call, Envelope, Needs, Note, Order, Platform};
use crate::{Server, Task, locked, random_id};

/// How long to listen for the other workers once one has answered.
const GATHERING: Duration = Duration::from_millis(200);
/// How long to listen before saying that no worker fits.
const LAST_CALL: Duration = Duration::from_secs(1);
/// Actions in a queue for each job that can take them: one running, and one ready for when that ends.
const DEPTH: usize = 2;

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

/// An executor whose actions run on workers.
pub struct Cluster {
    shared: Arc<Shared>,
    platform: Platform,
    running: AtomicUsize,
    _tasks: [Task<()>; 2],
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

struct Shared {
    link: Link,
    session: u64,
    demands: Demands,
    state: Mutex<State>,
    /// Marks each beat.
    beats: watch::Sender<()>,
    /// Asks for a call before the next beat.
    news: Notify,
    /// Of tickets and queues.
    numbers: AtomicU64,
    on_warning: Box<dyn Fn(String) + Send + Sync>,
}

struct State {
    roster: Roster,
    platform: Option<Platform>,
    /// Of the workers on that platform, at the last beat.
    jobs: usize,
    wishes: Vec<Wish>,
    chosen: BTreeMap<usize, Installed>,
    lanes: HashMap<Needs, Lane>,
    epoch: Arc<Epoch>,
    tickets: HashMap<u64, mpsc::UnboundedSender<(Note, Subject)>>,
    /// Whether the server has said that nobody listens to calls.
    unheard: bool,
    topics: HashSet<String>,
    summary: Summary,
}

/// The actions that have the same needs.
struct Lane {
    /// The rest wait here and not on the server, where they would have to be withdrawn or could expire.
    window: Arc<Semaphore>,
    width: usize,
    staffing: Staffing,
}

/// All that the server is believed to hold. It is thrown away whole when the server may have lost something.
struct Epoch {
    connection: u64,
    files: Files,
    queues: Mutex<HashMap<Needs, Arc<OnceCell<String>>>>,
}

impl Cluster {
    /// Connects, and settles on the sandbox tier and the processor that most of the workers' jobs have.
    pub async fn join(
        server: &Server,
        store: Arc<Store>,
        demands: Demands,
        on_warning: impl Fn(String) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let link = Link::open(server).await?;
        let (session, inbox) = (random_id(), link.client.new_inbox());
        let listen = async |subject| link.client.subscribe(subject).await.map_err(|error| link.failed("listen", error));
        let (answers, notes) = (listen(inbox.clone()).await?, listen(wire::notes(session)).await?);
        let state = State {
            roster: Roster::new(demands.ack_wait),
            platform: None,
            jobs: 0,
            wishes: Vec::new(),
            chosen: BTreeMap::new(),
            lanes: HashMap::new(),
            epoch: Epoch::new(&link, store),
            tickets: HashMap::new(),
            unheard: false,
            topics: HashSet::new(),
            summary: Summary { workers: Vec::new(), warnings: Vec::new(), redelivered: 0, resubmitted: 0 },
        };
        let (beats, news, numbers) = Default::default();
        let on_warning = Box::new(on_warning);
        let shared = Arc::new(Shared { link, session, demands, state: state.into(), beats, news, numbers, on_warning });
        let tasks = [Task::spawn(shared.clone().call_roll(inbox, answers)), Task::spawn(shared.clone().sort(notes))];
        let platform = shared.gather().await?;
        shared.state().platform = Some(platform.clone());
        shared.take_stock();
        Ok(Self { shared, platform, running: AtomicUsize::new(0), _tasks: tasks })
    }

    pub fn summary(&self) -> Summary {
        self.shared.take_stock();
        let state = self.shared.state();
        Summary { workers: state.roster.summary(&state.wishes), ..state.summary.clone() }
    }

    async fn ask_for(&self, wish: &Wish) -> Result<Result<Installed, String>, Error> {
        let shared = &self.shared;
        let (at, asked) = {
            let mut state = shared.state();
            state.wishes.push(wish.clone());
            (state.wishes.len() - 1, state.roster.now)
        };
        shared.news.notify_one();
        loop {
            sleep(Duration::from_millis(10)).await;
            let mut state = shared.state();
            let (roster, waited) = (&state.roster, state.roster.now - asked);
            let all = roster.all_have_answered(&self.platform, at);
            match roster.choose_toolchain(&self.platform, at) {
                // A worker that is busy, or has just gone, holds the others up only for so long.
                Some(offer) if all || waited > 2 * LAST_CALL => {
                    state.chosen.insert(at, offer.clone());
                    return Ok(Ok(offer));
                }
                Some(_) => {}
                None => {
                    shared.check_staffing(roster.staffing(&anything_on(&self.platform)))?;
                    if waited > if all { LAST_CALL } else { shared.link.server.patience.max(Duration::from_secs(60)) } {
                        return Ok(Err(roster.refusals(&self.platform, at)));
                    }
                }
            }
        }
    }
}

impl Executor for Cluster {
    fn execute<'a>(&'a self, action: &'a Action) -> BoxFuture<'a, Result<Outcome, Error>> {
        Box::pin(async move {
            self.running.fetch_add(1, Ordering::Relaxed);
            let _counted = Counted(&self.running);
            // A task of its own, since a worker may be waiting on it while the caller is busy with another future.
            let errand = errand::run(self.shared.clone(), Needs::of(action, &self.platform), action.clone());
            let mut task = Task::spawn(errand);
            (&mut task.0).await.unwrap_or_else(|failure| std::panic::resume_unwind(failure.into_panic()))
        })
    }

    fn tier(&self) -> Tier {
        self.platform.tier
    }

    fn cpu_model(&self) -> &str {
        &self.platform.cpu
    }

    fn jobs(&self) -> usize {
        self.shared.state().jobs.max(self.shared.demands.jobs).max(1)
    }

    fn has_room(&self) -> bool {
        self.running.load(Ordering::Relaxed) < self.shared.state().jobs
    }

    fn capacity(&self) -> usize {
        DEPTH * self.jobs()
    }

    fn capacity_changed(&self) -> BoxFuture<'_, ()> {
        let mut beats = self.shared.beats.subscribe();
        Box::pin(async move { beats.changed().await.unwrap_or_default() })
    }
}

impl Toolchains for Cluster {
    fn find<'a>(&'a self, wish: &'a Wish) -> BoxFuture<'a, Result<Result<Installed, String>, Error>> {
        Box::pin(self.ask_for(wish))
    }
}

struct Counted<'a>(&'a AtomicUsize);

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

fn anything_on(platform: &Platform) -> Needs {
    Needs { platform: platform.clone(), timed: true, toolchains: [].into() }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.state)
    }

    fn beat(&self) -> Duration {
        wire::beat(self.demands.ack_wait)
    }

    fn number(&self) -> u64 {
        self.numbers.fetch_add(1, Ordering::Relaxed)
    }

    async fn gather(&self) -> Result<Platform, Error> {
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

    async fn call_roll(self: Arc<Self>, inbox: String, mut answers: Subscriber) {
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
                    self.take_stock();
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
        let queues = locked(&state.epoch.queues);
        let queues = queues.iter().filter_map(|(needs, name)| Some((name.get()?.clone(), needs.clone()))).collect();
        Call { session: self.session, ack_wait: self.demands.ack_wait, wishes: state.wishes.clone(), queues }
    }

    fn hear(&self, answer: &Message) {
        let mut state = self.state();
        state.unheard = answer.status == Some(async_nats::StatusCode::NO_RESPONDERS);
        let Some(envelope) = wire::decode::<Envelope>(&answer.payload) else { return };
        match envelope.open() {
            Some(presence) => state.roster.hear(presence),
            None => state.roster.hear_stranger(envelope.sender, envelope.stamp),
        }
    }

    /// Brings all that follows from the roster and the connection up to date.
    fn take_stock(&self) {
        let mut guard = self.state();
        let state = &mut *guard;
        let Some(platform) = &state.platform else { return };
        state.jobs = state.roster.staffing(&anything_on(platform)).jobs;
        for (needs, lane) in &mut state.lanes {
            lane.staff(state.roster.staffing(needs));
        }
        let mut warnings = state.roster.warnings(platform, &state.chosen);
        if state.epoch.connection != self.link.connections() {
            state.epoch = Epoch::new(&self.link, state.epoch.files.store.clone());
            let text = "the connection to the NATS server was lost for a while; what is unfinished is submitted again";
            warnings.push(("connection".into(), text.into()));
        }
        drop(guard);
        warnings.into_iter().for_each(|(topic, text)| self.warn(topic, text));
    }

    /// Once for each topic.
    fn warn(&self, topic: String, text: String) {
        if self.state().topics.insert(topic) {
            self.state().summary.warnings.push(text.clone());
            (self.on_warning)(text);
        }
    }

    /// Fails once patience has run out, and from then on at once, until a worker is back.
    fn check_staffing(&self, staffing: Staffing) -> Result<(), Error> {
        let (server, patience) = (&self.link.server, self.link.server.patience);
        Err(Error::Cluster(match staffing.silent_for {
            Some(silent) if silent <= patience => return Ok(()),
            _ if !self.link.is_connected() => return Err(self.link.lost()),
            Some(_) => format!("no worker that can run this has answered on {server} for {} s", patience.as_secs_f64()),
            None => "no one worker has all the toolchains that this needs, such as both the solution's and the \
                     interactor's"
                .into(),
        }))
    }

    /// Hands each note to the errand that it is about.
    async fn sort(self: Arc<Self>, mut notes: Subscriber) {
        while let Some(message) = notes.next().await {
            let Some((note, reply)) = wire::decode::<Note>(&message.payload).zip(message.reply) else { continue };
            let errand = self.state().tickets.get(&note.ticket).cloned();
            if errand.is_none_or(|errand| errand.send((note, reply.clone())).is_err()) {
                self.order(reply, &Order::Drop).await;
            }
        }
    }

    /// One that gets lost costs only a redelivery.
    async fn order(&self, reply: Subject, order: &Order) {
        let _ = timeout(self.beat(), self.link.client.publish(reply, wire::encode(order).into())).await;
    }
}

impl Lane {
    fn new(staffing: Staffing) -> Self {
        let mut lane = Self { window: Arc::new(Semaphore::new(DEPTH)), width: DEPTH, staffing };
        lane.staff(staffing);
        lane
    }

    fn staff(&mut self, staffing: Staffing) {
        let more = (DEPTH * staffing.jobs).saturating_sub(self.width);
        self.window.add_permits(more);
        (self.width, self.staffing) = (self.width + more, staffing);
    }
}

impl Epoch {
    fn new(link: &Link, store: Arc<Store>) -> Arc<Self> {
        let files = Files::new(link.clone(), store);
        Arc::new(Self { connection: link.connections(), files, queues: Mutex::default() })
    }
}
