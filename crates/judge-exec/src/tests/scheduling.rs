use std::sync::Arc;

use futures::future::BoxFuture;
use tokio::sync::watch;

use super::support::{Request, Rig, action, normal, settle};
use crate::{Action, Digest, Error, Executor, Outcome, Priority, Runner, Store, Tier};

fn many(rig: &Rig, owner: &str, count: usize) -> Vec<Request> {
    (0..count).map(|number| rig.ask(normal(&format!("{owner}{number}"), owner))).collect()
}

#[test]
fn an_action_behind_another_owners_200_is_served_next() {
    let rig = Rig::new(1);
    let mut requests = many(&rig, "a", 200);
    requests.push(rig.ask(normal("b", "b")));
    assert_eq!((rig.runner.waiting(), rig.runner.has_room()), (200, false));
    rig.let_end(2);
    settle(&mut requests);
    assert_eq!(rig.started(), "a0 b a1");
}

#[test]
fn priorities_go_in_order_and_owners_take_turns() {
    let rig = Rig::new(1);
    let mut requests = vec![rig.ask(normal("first", "x")), rig.ask(action("background", "y", Priority::Background))];
    requests.extend([("a", 3), ("b", 1), ("c", 2)].into_iter().flat_map(|(owner, count)| many(&rig, owner, count)));
    requests.push(rig.ask(action("interactive", "a", Priority::Interactive)));
    requests.push(rig.ask(action("setup", "z", Priority::Setup)));
    rig.let_end(10);
    settle(&mut requests);
    assert_eq!(rig.started(), "first setup interactive a0 b0 c0 a1 c1 a2 background");
    assert_eq!((rig.runner.waiting(), rig.runner.has_room()), (0, true));
}

#[test]
fn dropping_an_action_frees_its_place_or_its_slot_at_once() {
    let rig = Rig::new(1);
    let [running, waiting, granted, mut last] = ["a", "b", "c", "d"].map(|name| rig.ask(normal(name, name)));
    drop(waiting);
    assert_eq!((rig.fake.running(), rig.runner.waiting()), (1, 2));
    drop(running);
    assert_eq!((rig.fake.running(), rig.runner.waiting()), (0, 1));
    // This one has been given the slot, and has not heard of it yet.
    drop(granted);
    assert!(!last.is_done());
    assert_eq!(rig.started(), "a d");
}

#[test]
fn a_twin_in_a_long_queue_holds_up_nobody_and_is_answered_early() {
    let rig = Rig::new(1);
    let mut requests = many(&rig, "a", 200);
    requests.push(rig.ask(normal("a199", "b")));
    rig.let_end(2);
    settle(&mut requests);
    assert_eq!(rig.started(), "a0 a199 a1");
    requests.pop().unwrap().take().keep();
    assert!(!requests.pop().unwrap().take().is_fresh());
}

#[test]
fn a_twin_does_not_wait_for_a_decision_that_is_stuck_in_another_queue() {
    let rig = Rig::new(1);
    rig.let_end(1);
    let _undecided = rig.ask(action("run", "a", Priority::Background)).take();
    let mut twin = rig.ask(normal("run", "b"));
    let _busy = rig.ask(normal("busy", "c"));
    assert!(!twin.is_done());
    let _checker = rig.ask(action("check", "a", Priority::Background));
    twin.take().keep();
    assert_eq!(rig.started(), "run busy");
    assert!(rig.runner.cached(&normal("run", "d")).is_some());
}

#[test]
fn a_twin_takes_over_from_one_that_is_dropped() {
    let rig = Rig::new(2);
    let [first, mut second] = ["a", "b"].map(|owner| rig.ask(normal("run", owner)));
    assert_eq!((rig.fake.running(), rig.runner.has_room()), (1, true));
    drop(first);
    assert!(!second.is_done());
    assert_eq!(rig.started(), "run run");
}

/// Its actions never end. Those whose name starts with `java` share a lane with room for one.
struct Growing(watch::Sender<usize>);

impl Executor for Growing {
    fn execute<'a>(&'a self, _: &'a Action) -> BoxFuture<'a, Result<Outcome, Error>> {
        Box::pin(std::future::pending())
    }

    fn tier(&self) -> Tier {
        Tier::None
    }

    fn cpu_model(&self) -> &str {
        ""
    }

    fn jobs(&self) -> usize {
        *self.0.borrow()
    }

    fn has_room(&self) -> bool {
        true
    }

    fn lane(&self, action: &Action) -> Option<Digest> {
        action.main.argv[0].starts_with("java").then(|| Digest::of(b"java"))
    }

    fn lane_capacity(&self, _: Digest) -> usize {
        1
    }

    fn capacity_changed(&self) -> BoxFuture<'_, ()> {
        let mut capacity = self.0.subscribe();
        Box::pin(async move { capacity.changed().await.unwrap() })
    }
}

#[test]
fn new_capacity_is_used_at_once_and_a_full_lane_blocks_no_other() {
    let executor = Arc::new(Growing(watch::Sender::new(1)));
    let runner = Arc::new(Runner::new(Arc::new(Store::temporary().unwrap()), executor.clone()));
    let mut requests = ["java1", "java2", "c1", "c2"].map(|name| Request::new(runner.clone(), normal(name, "a")));
    assert_eq!(runner.waiting(), 3);
    executor.0.send_replace(4);
    settle(&mut requests);
    assert_eq!(runner.waiting(), 1);
    let [java1, _java2, _c1, _c2] = requests;
    drop(java1);
    assert_eq!(runner.waiting(), 0);
}
