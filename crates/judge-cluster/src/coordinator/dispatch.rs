//! One action, from its submission to its outcome. JetStream may lose it, so it is submitted until that has come.

use std::sync::Arc;
use std::time::{Duration, Instant};

use async_nats::Subject;
use futures::FutureExt;
use judge_exec::{Action, Blob, Digest, Error, Outcome};
use tokio::sync::mpsc;

use super::shared::{Generation, Shared};
use crate::link;
use crate::support::locked;
use crate::wire::{self, Job, Needs, News, Note, Order, Packed, Payload};

const MAX_SUBMISSIONS: usize = 6;
/// Of workers that say that they could not carry it out.
const MAX_FAILURES: usize = 3;
/// Of workers that began it and fell silent.
const MAX_LOST: usize = 3;
/// A job that no worker has mentioned for this many ack-waits, while one stood idle, is no longer on the server.
const WAITS_UNTIL_LOST: u32 = 3;

enum Failure {
    /// Another submission may do better.
    Transient(Error),
    /// Another action's trouble has ended the generation, and counts against that one.
    Collateral,
    Final(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if matches!(error, Error::Cluster(_)) && !link::is_full(&error) {
            Self::Transient(error)
        } else {
            Self::Final(error)
        }
    }
}

fn transient<T>(why: impl Into<String>) -> Result<T, Failure> {
    Err(Failure::Transient(Error::Cluster(why.into())))
}

struct Dispatch<'a> {
    shared: &'a Shared,
    needs: &'a Needs,
    action: &'a Action,
    /// Inputs that a worker could not fetch, and when the submission that relied on them was made.
    missing: Option<(Vec<Digest>, Instant)>,
    /// Whether an output could not be fetched.
    afresh: bool,
    failures: usize,
}

pub(super) async fn run(shared: Arc<Shared>, needs: Needs, action: Action) -> Result<Outcome, Error> {
    let mut dispatch =
        Dispatch { shared: &shared, needs: &needs, action: &action, missing: None, afresh: false, failures: 0 };
    let mut submissions = 0;
    loop {
        let generation = shared.state().generation.clone();
        let result = tokio::select! {
            biased;
            failure = interruption(&shared, &needs, &generation) => Err(failure),
            result = dispatch.submit(&generation) => result,
        };
        submissions += usize::from(!matches!(result, Err(Failure::Collateral)));
        match result {
            Ok(outcome) => return Ok(outcome),
            Err(Failure::Final(error)) => return Err(error),
            Err(Failure::Transient(error)) if submissions == MAX_SUBMISSIONS => {
                return Err(Error::Cluster(format!("{error}; it was submitted {submissions} times")));
            }
            Err(Failure::Transient(error)) => tracing::debug!(%error, submissions, "submitting an action again"),
            Err(Failure::Collateral) => {}
        }
        shared.state().resubmitted += 1;
    }
}

/// Waits for a reason to stop waiting for a submission.
async fn interruption(shared: &Shared, needs: &Needs, generation: &Arc<Generation>) -> Failure {
    let mut beats = shared.beats.subscribe();
    loop {
        let (availability, is_current) = {
            let mut state = shared.state();
            (state.lane(needs).availability, Arc::ptr_eq(&state.generation, generation))
        };
        if let Err(error) = shared.check_availability(availability) {
            return Failure::Final(error);
        }
        if !is_current && generation.connection == shared.link.connections() {
            return Failure::Collateral;
        }
        if !is_current {
            return Failure::Transient(Error::Cluster("the connection to the NATS server keeps breaking".into()));
        }
        let _ = beats.changed().await;
    }
}

impl Dispatch<'_> {
    async fn submit(&mut self, generation: &Arc<Generation>) -> Result<Outcome, Failure> {
        let mut ticket = Ticket::new(self.shared);
        let submitted = match self.enqueue(generation, ticket.number).await.map_err(Failure::from) {
            Err(Failure::Transient(error)) => {
                // While there is no server, `interruption` decides how long to wait.
                let mut beats = self.shared.beats.subscribe();
                while beats.changed().await.is_ok() && !self.shared.link.is_connected() {}
                self.distrust(generation);
                return Err(Failure::Transient(error));
            }
            submitted => submitted?,
        };
        let mut begun = Vec::new();
        loop {
            let Some((note, reply)) = self.next_note(&mut ticket).await else {
                self.distrust(generation);
                return transient("the NATS server lost the action");
            };
            let step = self.answer(generation, &note, &mut begun, submitted);
            let order = if let Ok(Step::Reply(order)) = &step { order } else { &Order::Drop };
            self.shared.order(reply, order).await;
            if let Step::Collect(payload) = step? {
                return self.collect(generation, &payload, note.worker).await;
            }
        }
    }

    /// Returns when the inputs were last believed to be on the server.
    async fn enqueue(&mut self, generation: &Generation, ticket: u64) -> Result<Instant, Error> {
        let (shared, files) = (self.shared, &generation.files);
        let action = files.pack(&Packed::new(self.action))?;
        let blobs: Vec<Blob> =
            self.action.blobs().chain(action.blob()).filter(|blob| !blob.is_inline()).cloned().collect();
        if let Some((digests, doubted)) = self.missing.take() {
            let lost = blobs.iter().filter(|blob| digests.contains(&blob.digest())).cloned().collect();
            files.send(lost, Some(doubted)).await?;
        }
        files.send(blobs, None).await?;
        let submitted = Instant::now();

        let queue = locked(&generation.queues).entry(self.needs.clone()).or_default().clone();
        let create = async || {
            let name = format!("{:x}-{}", shared.session, shared.number());
            shared.link.create_queue(&name, shared.demands.ack_wait).await.map(|()| name)
        };
        let is_new = !queue.initialized();
        let queue = queue.get_or_try_init(create).await?;
        if is_new {
            shared.news.notify_one();
        }
        shared.link.enqueue(queue, &format!("{queue}-{ticket}"), wire::encode(&Job { ticket, action })).await?;
        Ok(submitted)
    }

    /// `None` if the job is lost.
    async fn next_note(&self, ticket: &mut Ticket<'_>) -> Option<(Note, Subject)> {
        let (mut beats, mut ignored) = (self.shared.beats.subscribe(), Duration::ZERO);
        while ignored <= WAITS_UNTIL_LOST * self.shared.demands.ack_wait {
            tokio::select! {
                biased;
                note = ticket.notes.recv() => return note,
                _ = beats.changed() => if self.shared.state().lane(self.needs).availability.idle {
                    ignored += self.shared.beat();
                },
            }
        }
        None
    }

    fn answer(
        &mut self,
        generation: &Generation,
        note: &Note,
        begun: &mut Vec<u64>,
        submitted: Instant,
    ) -> Result<Step, Failure> {
        let name = |worker| self.shared.state().roster.name(worker);
        Ok(Step::Reply(match &note.news {
            News::Ready { .. } if begun.len() == MAX_LOST => {
                let lost: Vec<String> = begun.iter().copied().map(name).collect();
                let why = format!("{MAX_LOST} workers were lost while they ran this: {}", lost.join(", "));
                return Err(Failure::Final(Error::Cluster(why)));
            }
            News::Ready { alone: false } if !begun.is_empty() => Order::Isolate,
            News::Ready { .. } => {
                if let Some(&lost) = begun.last() {
                    self.shared.state().redelivered += 1;
                    let text = format!("{} fell silent in mid-work, which is being done again", name(lost));
                    self.shared.warn(format!("lost {lost}"), text);
                }
                begun.push(note.worker);
                Order::Proceed
            }
            News::Busy => Order::Proceed,
            News::Done { outcome, sent } => {
                // Most large outputs are right, and so are here already as the answer.
                let places = if *sent { Vec::new() } else { lacking(generation, outcome)? };
                if places.is_empty() {
                    return Ok(Step::Collect(outcome.clone()));
                }
                Order::Send { places, afresh: self.afresh }
            }
            News::Missing(digests) => {
                self.missing = Some((digests.clone(), submitted));
                return transient(format!("{} could not fetch a file from the NATS server", name(note.worker)));
            }
            News::Failed(why) => {
                self.failures += 1;
                let why = format!("{} failed: {why}", name(note.worker));
                self.shared.warn(format!("failed {}", note.worker), why.clone());
                let failure = if self.failures < MAX_FAILURES { Failure::Transient } else { Failure::Final };
                return Err(failure(Error::Cluster(why)));
            }
        }))
    }

    async fn collect(&mut self, generation: &Generation, payload: &Payload, worker: u64) -> Result<Outcome, Failure> {
        let files = &generation.files;
        if files.fetch(payload.blob().into_iter().cloned().collect()).await?.is_empty() {
            let outcome: Outcome = files.unpack(payload)?;
            if outcome.interactor.is_some() != self.action.interactor.is_some() {
                return transient("a worker sent the outcome of another action");
            }
            if files.fetch(outcome.blobs().cloned().collect()).await?.is_empty() {
                self.shared.state().roster.credit(worker);
                return Ok(outcome);
            }
        }
        self.afresh = true;
        transient("an output could not be fetched from the NATS server")
    }

    /// Starts a new generation, unless that has just been done.
    fn distrust(&self, generation: &Arc<Generation>) {
        let mut state = self.shared.state();
        if Arc::ptr_eq(&state.generation, generation) {
            state.generation = Generation::new(&self.shared.link, generation.files.store.clone());
        }
    }
}

/// The places of those of an outcome's blobs that are not here.
fn lacking(generation: &Generation, payload: &Payload) -> Result<Vec<usize>, Error> {
    let outcome: Outcome = generation.files.unpack(payload)?;
    Ok(outcome.blobs().enumerate().filter(|(_, blob)| !generation.files.store.holds(blob)).map(|(at, _)| at).collect())
}

enum Step {
    Reply(Order),
    Collect(Payload),
}

/// While it lives, notes on one submission come here. After that, workers are told to drop it.
struct Ticket<'a> {
    shared: &'a Shared,
    number: u64,
    notes: mpsc::UnboundedReceiver<(Note, Subject)>,
}

impl<'a> Ticket<'a> {
    fn new(shared: &'a Shared) -> Self {
        let (number, (sender, notes)) = (shared.number(), mpsc::unbounded_channel());
        shared.state().tickets.insert(number, sender);
        Self { shared, number, notes }
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.shared.state().tickets.remove(&self.number);
        // Each has a worker waiting for its reply.
        while let Ok((_, reply)) = self.notes.try_recv() {
            let _ = self.shared.link.client.publish(reply, wire::encode(&Order::Drop).into()).now_or_never();
        }
    }
}
