//! Decides which waiting action gets the next slot: priorities in order, owners in turn within a priority, and first
//! come within an owner.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use tokio::sync::{Notify, oneshot};

use crate::sync::locked;
use crate::{Action, Digest, Executor, Priority, Requester};

pub(crate) struct Scheduler {
    executor: Arc<dyn Executor>,
    state: Mutex<State>,
    /// Told whenever an action has to wait.
    queued: Notify,
}

/// An owner has one queue for each priority.
type QueueName = (Priority, Arc<str>);

#[derive(Default)]
struct State {
    running: usize,
    running_by_lane: HashMap<Digest, usize>,
    /// None is empty.
    queues: HashMap<QueueName, Queue>,
    /// The owner of each queue, by priority and turn.
    order: BTreeMap<(Priority, u64), Arc<str>>,
    /// Numbers tickets and turns.
    counter: u64,
}

struct Queue {
    turn: u64,
    /// By ticket.
    waiters: BTreeMap<u64, Waiter>,
}

struct Waiter {
    lane: Option<Digest>,
    wake: oneshot::Sender<()>,
}

/// A place in a queue, and then a slot. Dropping it gives up whichever it is.
pub(crate) struct Slot<'a> {
    scheduler: &'a Scheduler,
    queue: QueueName,
    ticket: u64,
    lane: Option<Digest>,
}

impl Scheduler {
    pub(crate) fn new(executor: Arc<dyn Executor>) -> Self {
        Self { executor, state: Mutex::default(), queued: Notify::new() }
    }

    pub(crate) async fn acquire(&self, action: &Action) -> Slot<'_> {
        let (queue, lane) = (queue_of(&action.requester), self.executor.lane(action));
        let (wake, mut granted) = oneshot::channel();
        let ticket = locked(&self.state).enqueue(&queue, Waiter { lane, wake });
        let slot = Slot { scheduler: self, queue, ticket, lane };
        loop {
            let capacity_changed = self.executor.capacity_changed();
            locked(&self.state).dispatch(&*self.executor);
            if granted.try_recv().is_ok() {
                return slot;
            }
            self.queued.notify_waiters();
            tokio::select! {
                biased;
                _ = &mut granted => return slot,
                () = capacity_changed => {}
            }
        }
    }

    pub(crate) fn waiting(&self) -> usize {
        locked(&self.state).queues.values().map(|queue| queue.waiters.len()).sum()
    }

    pub(crate) fn has_room(&self) -> bool {
        locked(&self.state).running < self.executor.capacity().max(1)
    }

    /// Returns once an action of this owner and priority is waiting for a slot.
    pub(crate) async fn until_queued(&self, requester: &Requester) {
        let queue = queue_of(requester);
        loop {
            let queued = self.queued.notified();
            if locked(&self.state).queues.contains_key(&queue) {
                return;
            }
            queued.await;
        }
    }
}

fn queue_of(requester: &Requester) -> QueueName {
    (requester.priority, requester.owner.clone())
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        let mut state = locked(&self.scheduler.state);
        if state.dequeue(&self.queue, self.ticket).is_none() {
            state.release(self.lane);
            // An owner who arrived while this action ran comes before its owner's next one.
            state.send_to_back(&self.queue);
            state.dispatch(&*self.scheduler.executor);
        }
    }
}

impl State {
    /// Returns the waiter's ticket.
    fn enqueue(&mut self, name: &QueueName, waiter: Waiter) -> u64 {
        self.counter += 1;
        let ticket = self.counter;
        let queue = self.queues.entry(name.clone()).or_insert_with(|| {
            self.order.insert((name.0, ticket), name.1.clone());
            Queue { turn: ticket, waiters: BTreeMap::new() }
        });
        queue.waiters.insert(ticket, waiter);
        ticket
    }

    fn dequeue(&mut self, name: &QueueName, ticket: u64) -> Option<Waiter> {
        let queue = self.queues.get_mut(name)?;
        let waiter = queue.waiters.remove(&ticket)?;
        if queue.waiters.is_empty() {
            self.order.remove(&(name.0, queue.turn));
            self.queues.remove(name);
        }
        Some(waiter)
    }

    fn send_to_back(&mut self, name: &QueueName) {
        let Some(queue) = self.queues.get_mut(name) else { return };
        self.order.remove(&(name.0, queue.turn));
        self.counter += 1;
        queue.turn = self.counter;
        self.order.insert((name.0, queue.turn), name.1.clone());
    }

    /// Hands out every free slot.
    fn dispatch(&mut self, executor: &dyn Executor) {
        while self.running < executor.capacity().max(1)
            && let Some((name, ticket)) = self.next(executor)
            && let Some(waiter) = self.dequeue(&name, ticket)
        {
            self.running += 1;
            if let Some(lane) = waiter.lane {
                *self.running_by_lane.entry(lane).or_default() += 1;
            }
            self.send_to_back(&name);
            // A waiter that has gone is about to drop its `Slot`, which frees the slot again.
            let _ = waiter.wake.send(());
        }
    }

    /// The first waiter whose lane has room.
    fn next(&self, executor: &dyn Executor) -> Option<(QueueName, u64)> {
        let full: Vec<Digest> = self
            .running_by_lane
            .iter()
            .filter_map(|(&lane, &running)| (running >= executor.lane_capacity(lane)).then_some(lane))
            .collect();
        self.order.iter().find_map(|(&(priority, _), owner)| {
            let name = (priority, owner.clone());
            let mut waiters = self.queues[&name].waiters.iter();
            let (&ticket, _) = waiters.find(|(_, waiter)| waiter.lane.is_none_or(|lane| !full.contains(&lane)))?;
            Some((name, ticket))
        })
    }

    fn release(&mut self, lane: Option<Digest>) {
        self.running -= 1;
        if let Some(lane) = lane {
            self.running_by_lane.entry(lane).and_modify(|running| *running -= 1);
            self.running_by_lane.retain(|_, running| *running > 0);
        }
    }
}
