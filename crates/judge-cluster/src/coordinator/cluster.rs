//! The executor that a coordinator's runner sees.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use futures::future::BoxFuture;
use judge_exec::{Action, Digest, Error, Executor, Installed, Outcome, Store, Tier, ToolchainRequest, Toolchains};
use tokio::time::sleep;

use super::dispatch;
use super::roster::Roster;
use super::shared::{Demands, Generation, LAST_CALL, Shared, State, Summary, anything_on};
use crate::Server;
use crate::link::Link;
use crate::support::{Task, random_id};
use crate::wire::{self, Needs, Platform};

/// Actions in a queue for each job that can take them: one running, and one ready for when that ends. The rest wait
/// in the runner's scheduler, and not on the server, where they could not be overtaken and could expire.
const DEPTH: usize = 2;

/// An executor whose actions run on workers.
pub struct Cluster {
    shared: Arc<Shared>,
    platform: Platform,
    running: AtomicUsize,
    _tasks: [Task<()>; 2],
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
            all_jobs: 0,
            environment: None,
            requests: Vec::new(),
            chosen: BTreeMap::new(),
            lanes: HashMap::new(),
            generation: Generation::new(&link, store),
            tickets: HashMap::new(),
            unheard: false,
            warnings: VecDeque::new(),
            redelivered: 0,
            resubmitted: 0,
        };
        let (beats, news, numbers) = Default::default();
        let on_warning = Box::new(on_warning);
        let shared = Arc::new(Shared { link, session, demands, state: state.into(), beats, news, numbers, on_warning });
        let tasks = [Task::spawn(shared.clone().call_roll(inbox, answers)), Task::spawn(shared.clone().sort(notes))];
        let platform = shared.gather().await?;
        tracing::debug!(?platform, "chose the workers' platform");
        shared.state().platform = Some(platform.clone());
        shared.refresh();
        Ok(Self { shared, platform, running: AtomicUsize::new(0), _tasks: tasks })
    }

    pub fn summary(&self) -> Summary {
        self.shared.refresh();
        let state = self.shared.state();
        Summary {
            workers: state.roster.summary(&state.requests),
            warnings: state.warnings.iter().map(|(_, text)| text.clone()).collect(),
            redelivered: state.redelivered,
            resubmitted: state.resubmitted,
        }
    }

    async fn ask_for(&self, request: &ToolchainRequest) -> Result<Result<Installed, String>, Error> {
        let shared = &self.shared;
        let (at, asked) = {
            let mut state = shared.state();
            let known = state.requests.iter().position(|earlier| earlier == request);
            if known.is_none() {
                state.requests.push(request.clone());
            }
            (known.unwrap_or(state.requests.len() - 1), state.roster.now)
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
                    shared.check_availability(roster.availability(&anything_on(&self.platform)))?;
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
            let dispatch = dispatch::run(self.shared.clone(), Needs::of(action, &self.platform), action.clone());
            let mut task = Task::spawn(dispatch);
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

    fn environment(&self) -> Option<Digest> {
        self.shared.state().environment
    }

    fn capacity(&self) -> usize {
        // Twice what one lane may take, so that a lane with few workers does not keep the other workers idle.
        let all_jobs = self.shared.state().all_jobs;
        2 * DEPTH * all_jobs.max(1)
    }

    fn lane(&self, action: &Action) -> Option<Digest> {
        let needs = Needs::of(action, &self.platform);
        self.shared.state().lane(&needs);
        Some(needs.digest())
    }

    fn lane_capacity(&self, lane: Digest) -> usize {
        DEPTH * self.shared.state().lanes.get(&lane).map_or(0, |lane| lane.availability.jobs).max(1)
    }

    fn capacity_changed(&self) -> BoxFuture<'_, ()> {
        let mut beats = self.shared.beats.subscribe();
        Box::pin(async move { beats.changed().await.unwrap_or_default() })
    }
}

impl Toolchains for Cluster {
    fn find<'a>(&'a self, request: &'a ToolchainRequest) -> BoxFuture<'a, Result<Result<Installed, String>, Error>> {
        Box::pin(self.ask_for(request))
    }
}

struct Counted<'a>(&'a AtomicUsize);

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
