use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;

use super::support::{Rig, normal};
use crate::fake::{FakeExecutor, Reply};
use crate::{Epoch, Obtained, Purpose, Reuse, Runner, Store};

#[test]
fn twins_wait_for_the_decision_and_only_a_kept_outcome_serves_them() {
    let keep: fn(Obtained) = Obtained::keep;
    for (decide, executed) in [(keep, "run"), (Obtained::discard, "run run"), (drop, "run run")] {
        let rig = Rig::new(1);
        rig.let_end(2);
        let first = rig.ask(normal("run", "a")).take();
        let mut twin = rig.ask(normal("run", "b"));
        assert!(first.is_fresh() && !twin.is_done() && rig.runner.has_room());
        assert!(rig.runner.obtain_cached(&normal("run", "c")).is_none());
        decide(first);
        assert_eq!(twin.take().is_fresh(), executed != "run");
        assert_eq!(rig.started(), executed);
    }
}

#[test]
fn a_cached_outcome_goes_only_if_it_is_discarded() {
    let (rig, action) = (Rig::new(1), normal("run", "a"));
    rig.let_end(1);
    rig.ask(action.clone()).take().keep();
    drop(rig.runner.obtain_cached(&action).unwrap());
    rig.runner.obtain_cached(&action).unwrap().discard();
    assert!(rig.runner.obtain_cached(&action).is_none());
}

#[test]
fn own_means_the_same_epoch_or_else_the_same_runner() {
    let rig = Rig::new(1);
    rig.let_end(9);
    let is_executed = |runner: &Runner, reuse, epoch| {
        let mut action = normal("run", "a");
        action.reuse = reuse;
        action.requester.epoch = epoch;
        let obtained = runner.obtain(&action).now_or_never().unwrap().unwrap();
        let fresh = obtained.is_fresh();
        obtained.keep();
        fresh
    };
    let [first, second] = [Some(Epoch::new()), Some(Epoch::new())];
    let own = [first, first, second, None].map(|epoch| is_executed(&rig.runner, Reuse::Own, epoch));
    assert_eq!(own, [true, false, true, false]);

    let other = Runner::new(rig.runner.store().clone(), rig.fake.clone());
    let reuses = [Reuse::Always, Reuse::Own, Reuse::Own, Reuse::Never];
    assert_eq!(reuses.map(|reuse| is_executed(&other, reuse, None)), [false, true, false, true]);
}

#[test]
fn keeping_stores_nothing_that_is_doubtful_or_unwanted() {
    for (reuse, code, milliseconds, is_cached) in [
        (Reuse::Always, 1, 100, true),
        (Reuse::Always, 0, 101, false),
        (Reuse::Successes, 0, 1, true),
        (Reuse::Successes, 1, 1, false),
        (Reuse::Never, 0, 1, false),
    ] {
        let store = Arc::new(Store::temporary().unwrap());
        let reply = move |_: &_, _: &_| Reply::exit(code).cpu(Duration::from_millis(milliseconds));
        let runner = Runner::new(store.clone(), Arc::new(FakeExecutor::new(store, 1, reply)));
        let mut action = normal("run", "a");
        action.purpose = Purpose::Timed { limit: Duration::from_millis(100) };
        action.reuse = reuse;
        runner.obtain(&action).now_or_never().unwrap().unwrap().keep();
        action.reuse = Reuse::Always;
        assert_eq!(runner.cached(&action).is_some(), is_cached, "{reuse:?} {code} {milliseconds}");
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn racing_twins_are_executed_once() {
    let store = Arc::new(Store::temporary().unwrap());
    let fake = FakeExecutor::new(store.clone(), 3, |_, _| Reply::exit(0).after(tokio::task::yield_now()));
    let runner = Arc::new(Runner::new(store, Arc::new(fake)));
    let tasks = (0..1000).map(|number| {
        let (runner, action) = (runner.clone(), normal(&(number / 10).to_string(), &(number % 7).to_string()));
        tokio::spawn(async move { runner.run(&action).await.unwrap() })
    });
    futures::future::try_join_all(tasks).await.unwrap();
    assert_eq!((runner.work().runs, runner.work().cached, runner.waiting()), (100, 900, 0));
}
