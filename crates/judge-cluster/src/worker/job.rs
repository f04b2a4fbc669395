//! One delivery of one action: ask, fetch, run, hand in, acknowledge.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use async_nats::jetstream::{AckKind, Message};
use async_nats::{Request, RequestErrorKind};
use judge_exec::{Action, Blob, Digest, Error, Executor, Outcome, Purpose};
use tokio::sync::{OwnedSemaphorePermit, watch};
use tokio::time::{sleep, timeout};

use super::session::Session;
use crate::link::TIMEOUT;
use crate::support::locked;
use crate::wire::{self, Job, News, Note, Order, Packed, Payload};

/// A pause of the worker that is this long could make a program look idle or slow.
const STALL: Duration = Duration::from_millis(900);
const MAX_RUNS: usize = 3;
/// After a failure, so that a broken worker can't empty the queue faster than sound ones do.
const REST: Duration = Duration::from_secs(1);

/// Why a job ends with no outcome handed in.
enum Stop {
    /// The coordinator does not want it, or has gone.
    Dropped,
    /// The coordinator does not answer, so the job is left to be delivered again.
    Unanswered,
    Missing(Vec<Digest>),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

struct Work<'a> {
    session: &'a Session,
    job: &'a Job,
    draining: watch::Receiver<bool>,
}

pub(super) async fn run(
    session: Arc<Session>,
    message: Message,
    slot: Option<OwnedSemaphorePermit>,
    draining: watch::Receiver<bool>,
) {
    let beat = wire::beat(session.ack_wait);
    let Some(job) = wire::decode::<Job>(&message.payload) else {
        let _ = timeout(TIMEOUT, message.ack_with(AckKind::Term)).await;
        return;
    };
    let work = Work { session: &session, job: &job, draining };
    let progress = async {
        loop {
            sleep(beat).await;
            let _ = message.ack_with(AckKind::Progress).await;
        }
    };
    let still_wanted = async {
        loop {
            sleep(beat).await;
            if let Err(Stop::Dropped) = work.tell(News::Busy).await {
                return;
            }
        }
    };
    let finished = tokio::select! {
        biased;
        finished = work.carry_out(slot) => finished,
        () = still_wanted => true,
        () = progress => true,
    };
    if finished {
        let _ = timeout(TIMEOUT, message.ack()).await;
    }
}

impl Work<'_> {
    /// Whether the job needs no other delivery.
    async fn carry_out(&self, mut slots: Option<OwnedSemaphorePermit>) -> bool {
        let shared = &self.session.shared;
        let news = match self.steps(&mut slots).await {
            Ok(()) | Err(Stop::Dropped) => return true,
            Err(Stop::Unanswered) => return false,
            Err(Stop::Missing(digests)) => News::Missing(digests),
            Err(Stop::Failed(error)) => {
                (shared.log)(format!("an action failed: {error}"));
                let (all, jobs) = (shared.slots.clone(), shared.profile.jobs);
                tokio::spawn(async move {
                    let _resting = all.acquire_many(jobs).await;
                    sleep(REST).await;
                });
                News::Failed(error.to_string())
            }
        };
        !matches!(self.tell(news).await, Err(Stop::Unanswered))
    }

    async fn steps(&self, slots: &mut Option<OwnedSemaphorePermit>) -> Result<(), Stop> {
        let Session { shared, files, offers, .. } = self.session;
        let jobs = shared.profile.jobs;
        if slots.is_none() {
            *slots = shared.slots.clone().acquire_owned().await.ok();
        }
        if let Order::Isolate = self.tell(News::Ready { alone: jobs == 1 }).await? {
            *slots = None;
            *slots = shared.slots.clone().acquire_many_owned(jobs).await.ok();
            self.tell(News::Ready { alone: true }).await?;
        }
        self.fetch(self.job.action.blob()).await?;
        let action = files.unpack::<Packed>(&self.job.action)?.unpack(&locked(offers));
        let action =
            action.ok_or_else(|| Error::Cluster("it was given work whose toolchain it does not have".into()))?;
        self.fetch(action.blobs()).await?;
        let mut outcome = self.execute(&action).await?;
        outcome.worker = Some(shared.profile.name.clone());
        self.hand_in(&outcome).await
    }

    /// A run that may have suffered from what happened to the worker is made again.
    async fn execute(&self, action: &Action) -> Result<Outcome, Error> {
        for _ in 0..MAX_RUNS {
            let was_draining = *self.draining.borrow();
            let (outcome, stalled) = watch_for_stall(self.session.bench.executor.execute(action)).await;
            // A service manager may send its SIGTERM to the programs too.
            let signalled = *self.draining.borrow() != was_draining;
            if !(stalled || signalled) || outcome.as_ref().is_ok_and(|outcome| is_unharmed(action, outcome)) {
                return outcome;
            }
        }
        Err(Error::Starved)
    }

    async fn hand_in(&self, outcome: &Outcome) -> Result<(), Stop> {
        let payload = self.session.files.pack(outcome)?;
        if let Payload::Stored(blob) = &payload {
            // The coordinator gets no chance to ask for these afresh.
            self.send(outcome.blobs().chain([blob]), true).await?;
        }
        let done = |sent| News::Done { outcome: payload.clone(), sent };
        if let Order::Send { places, afresh } = self.tell(done(payload.blob().is_some())).await? {
            let blobs: Vec<&Blob> = outcome.blobs().collect();
            self.send(places.into_iter().filter_map(|at| blobs.get(at).copied()), afresh).await?;
            self.tell(done(true)).await?;
        }
        Ok(())
    }

    fn fetch<'b>(&self, blobs: impl IntoIterator<Item = &'b Blob>) -> impl Future<Output = Result<(), Stop>> {
        let blobs: Vec<Blob> = blobs.into_iter().filter(|blob| !blob.is_inline()).cloned().collect();
        async move {
            if blobs.is_empty() {
                return Ok(());
            }
            let _place = self.session.bench.executor.occupy().await;
            let missing = self.session.files.fetch(blobs).await?;
            if missing.is_empty() { Ok(()) } else { Err(Stop::Missing(missing)) }
        }
    }

    fn send<'b>(&self, blobs: impl Iterator<Item = &'b Blob>, afresh: bool) -> impl Future<Output = Result<(), Error>> {
        let blobs = blobs.cloned().collect();
        async move {
            let _place = self.session.bench.executor.occupy().await;
            self.session.files.send(blobs, afresh.then(Instant::now)).await
        }
    }

    async fn tell(&self, news: News) -> Result<Order, Stop> {
        let Session { shared, id, ack_wait, .. } = self.session;
        let note = wire::encode(&Note { ticket: self.job.ticket, worker: shared.profile.id, news });
        let request = Request::new().payload(note.into()).timeout(None);
        match timeout(TIMEOUT.max(*ack_wait), shared.link.client.send_request(wire::notes(*id), request)).await {
            Ok(Ok(reply)) => match wire::decode(&reply.payload) {
                Some(Order::Drop) => Err(Stop::Dropped),
                order => order.ok_or(Stop::Unanswered),
            },
            // If the coordinator has only lost its connection, it will submit the action again.
            Ok(Err(error)) if error.kind() == RequestErrorKind::NoResponders => Err(Stop::Dropped),
            _ => Err(Stop::Unanswered),
        }
    }
}

fn is_unharmed(action: &Action, outcome: &Outcome) -> bool {
    let is_late = matches!(action.purpose, Purpose::Timed { limit } if outcome.main.report.cpu > limit);
    outcome.main.succeeded() && outcome.interactor.is_none() && !is_late
}

/// Also says whether this process was frozen meanwhile.
async fn watch_for_stall<T>(work: impl Future<Output = T>) -> (T, bool) {
    let (mut work, mut stalled) = (pin!(work), false);
    loop {
        let looked = Instant::now();
        let done = timeout(STALL / 6, &mut work).await;
        stalled |= looked.elapsed() > STALL;
        if let Ok(done) = done {
            return (done, stalled);
        }
    }
}
