//! One action, from its submission to its outcome. JetStream may lose it, so it is submitted until that has come.

use std::sync::Arc;
use std::time::{Duration, Instant};

use async_nats::Subject;
use futures::FutureExt;
use judge_exec::{Action, Blob, Digest, Error, Outcome};
use tokio::sync::mpsc;

use super::{Epoch, Lane, Shared};
use crate::wire::{self, Job, Needs, News, Note, Order, Packed, Parcel};
use crate::{link, locked};

const MOST_SUBMISSIONS: usize = 6;
/// Of workers that say that they could not carry it out.
const MOST_FAILURES: usize = 3;
/// Of workers that began it and fell silent.
const MOST_LOST: usize = 3;
/// A job that no worker has mentioned for this many ack-waits, while one stood idle, is no longer on the server.
const WAITS_UNTIL_LOST: u32 = 3;

enum Setback {
    /// Another submission may do better.
    Passing(Error),
    /// Another action's trouble has ended the epoch, and counts against that one.
    Bystander,
    Final(Error),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        if matches!(error, Error::Cluster(_)) && !link::is_full(&error) {
            Self::Passing(error)
        } else {
            Self::Final(error)
        }
    }
}

fn passing<T>(why: impl Into<String>) -> Result<T, Setback> {
    Err(Setback::Passing(Error::Cluster(why.into())))
}

struct Errand<'a> {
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
    let window = {
        let state = &mut *shared.state();
        state.lanes.entry(needs.clone()).or_insert_with(|| Lane::new(state.roster.staffing(&needs))).window.clone()
    };
    let _place = window.acquire().await;
    let mut errand =
        Errand { shared: &shared, needs: &needs, action: &action, missing: None, afresh: false, failures: 0 };
    let mut submissions = 0;
    loop {
        let epoch = shared.state().epoch.clone();
        let result = tokio::select! {
            biased;
            setback = interruption(&shared, &needs, &epoch) => Err(setback),
            result = errand.submit(&epoch) => result,
        };
        submissions += usize::from(!matches!(result, Err(Setback::Bystander)));
        match result {
            Ok(outcome) => return Ok(outcome),
            Err(Setback::Final(error)) => return Err(error),
            Err(Setback::Passing(error)) if submissions == MOST_SUBMISSIONS => {
                return Err(Error::Cluster(format!("{error}; it was submitted {submissions} times")));
            }
            Err(Setback::Passing(_) | Setback::Bystander) => shared.state().summary.resubmitted += 1,
        }
    }
}

/// Waits for a reason to stop waiting for a submission.
async fn interruption(shared: &Shared, needs: &Needs, epoch: &Arc<Epoch>) -> Setback {
    let mut beats = shared.beats.subscribe();
    loop {
        let (staffing, is_current) = {
            let state = shared.state();
            (state.lanes[needs].staffing, Arc::ptr_eq(&state.epoch, epoch))
        };
        if let Err(error) = shared.check_staffing(staffing) {
            return Setback::Final(error);
        }
        if !is_current && epoch.connection == shared.link.connections() {
            return Setback::Bystander;
        }
        if !is_current {
            return Setback::Passing(Error::Cluster("the connection to the NATS server keeps breaking".into()));
        }
        let _ = beats.changed().await;
    }
}

impl Errand<'_> {
    async fn submit(&mut self, epoch: &Arc<Epoch>) -> Result<Outcome, Setback> {
        let mut ticket = Ticket::new(self.shared);
        let submitted = match self.enqueue(epoch, ticket.number).await.map_err(Setback::from) {
            Err(Setback::Passing(error)) => {
                // While there is no server, `interruption` decides how long to wait.
                let mut beats = self.shared.beats.subscribe();
                while beats.changed().await.is_ok() && !self.shared.link.is_connected() {}
                self.distrust(epoch);
                return Err(Setback::Passing(error));
            }
            submitted => submitted?,
        };
        let mut begun = Vec::new();
        loop {
            let Some((note, reply)) = self.next_note(&mut ticket).await else {
                self.distrust(epoch);
                return passing("the NATS server lost the action");
            };
            let step = self.answer(epoch, &note, &mut begun, submitted);
            let order = if let Ok(Step::Reply(order)) = &step { order } else { &Order::Drop };
            self.shared.order(reply, order).await;
            if let Step::Collect(parcel) = step? {
                return self.collect(epoch, &parcel, note.worker).await;
            }
        }
    }

    /// Returns when the inputs were last believed to be on the server.
    async fn enqueue(&mut self, epoch: &Epoch, ticket: u64) -> Result<Instant, Error> {
        let (shared, files) = (self.shared, &epoch.files);
        let action = files.pack(&Packed::new(self.action))?;
        let blobs: Vec<Blob> =
            self.action.blobs().chain(action.blob()).filter(|blob| !blob.is_inline()).cloned().collect();
        if let Some((digests, doubted)) = self.missing.take() {
            let lost = blobs.iter().filter(|blob| digests.contains(&blob.digest())).cloned().collect();
            files.send(lost, Some(doubted)).await?;
        }
        files.send(blobs, None).await?;
        let submitted = Instant::now();

        let queue = locked(&epoch.queues).entry(self.needs.clone()).or_default().clone();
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
                _ = beats.changed() => if self.shared.state().lanes[self.needs].staffing.idle {
                    ignored += self.shared.beat();
                },
            }
        }
        None
    }

    fn answer(
        &mut self,
        epoch: &Epoch,
        note: &Note,
        begun: &mut Vec<u64>,
        submitted: Instant,
    ) -> Result<Step, Setback> {
        let name = |worker| self.shared.state().roster.name(worker);
        Ok(Step::Reply(match &note.news {
            News::Ready { .. } if begun.len() == MOST_LOST => {
                let lost: Vec<String> = begun.iter().copied().map(name).collect();
                let why = format!("{MOST_LOST} workers were lost while they ran this: {}", lost.join(", "));
                return Err(Setback::Final(Error::Cluster(why)));
            }
            News::Ready { alone: false } if !begun.is_empty() => Order::Isolate,
            News::Ready { .. } => {
                if let Some(&lost) = begun.last() {
                    self.shared.state().summary.redelivered += 1;
                    let text = format!("{} fell silent in mid-work, which is being done again", name(lost));
                    self.shared.warn(format!("lost {lost}"), text);
                }
                begun.push(note.worker);
                Order::Proceed
            }
            News::Busy => Order::Proceed,
            News::Done { outcome, sent } => {
                // Most large outputs are right, and so are here already as the answer.
                let places = if *sent { Vec::new() } else { lacking(epoch, outcome)? };
                if places.is_empty() {
                    return Ok(Step::Collect(outcome.clone()));
                }
                Order::Send { places, afresh: self.afresh }
            }
            News::Missing(digests) => {
                self.missing = Some((digests.clone(), submitted));
                return passing(format!("{} could not fetch a file from the NATS server", name(note.worker)));
            }
            News::Failed(why) => {
                self.failures += 1;
                let why = format!("{} failed: {why}", name(note.worker));
                self.shared.warn(format!("failed {}", note.worker), why.clone());
                let setback = if self.failures < MOST_FAILURES { Setback::Passing } else { Setback::Final };
                return Err(setback(Error::Cluster(why)));
            }
        }))
    }

    async fn collect(&mut self, epoch: &Epoch, parcel: &Parcel, worker: u64) -> Result<Outcome, Setback> {
        let files = &epoch.files;
        if files.fetch(parcel.blob().into_iter().cloned().collect()).await?.is_empty() {
            let outcome: Outcome = files.unpack(parcel)?;
            if outcome.interactor.is_some() != self.action.interactor.is_some() {
                return passing("a worker sent the outcome of another action");
            }
            if files.fetch(outcome.blobs().cloned().collect()).await?.is_empty() {
                self.shared.state().roster.credit(worker);
                return Ok(outcome);
            }
        }
        self.afresh = true;
        passing("an output could not be fetched from the NATS server")
    }

    /// Starts a new epoch, unless that has just been done.
    fn distrust(&self, epoch: &Arc<Epoch>) {
        let mut state = self.shared.state();
        if Arc::ptr_eq(&state.epoch, epoch) {
            state.epoch = Epoch::new(&self.shared.link, epoch.files.store.clone());
        }
    }
}

/// The places of those of an outcome's blobs that are not here.
fn lacking(epoch: &Epoch, parcel: &Parcel) -> Result<Vec<usize>, Error> {
    let outcome: Outcome = epoch.files.unpack(parcel)?;
    Ok(outcome.blobs().enumerate().filter(|(_, blob)| !epoch.files.store.holds(blob)).map(|(at, _)| at).collect())
}

enum Step {
    Reply(Order),
    Collect(Parcel),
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
