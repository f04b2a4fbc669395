use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use futures::FutureExt;
use futures::future::BoxFuture;
use tokio::sync::Semaphore;

use crate::fake::{FakeExecutor, Reply};
use crate::{Action, Obtained, Priority, Process, Purpose, Requester, Runner, Store};

/// A runner whose actions end only when the test lets them.
pub(super) struct Rig {
    pub(super) runner: Arc<Runner>,
    pub(super) fake: Arc<FakeExecutor>,
    started: Arc<Mutex<Vec<String>>>,
    gate: Arc<Semaphore>,
}

impl Rig {
    pub(super) fn new(jobs: usize) -> Self {
        let store = Arc::new(Store::temporary().unwrap());
        let started = Arc::new(Mutex::new(Vec::new()));
        let gate = Arc::new(Semaphore::new(0));
        let (log, end) = (started.clone(), gate.clone());
        let fake = Arc::new(FakeExecutor::new(store.clone(), jobs, move |action, _| {
            log.lock().unwrap().push(action.main.argv[0].clone());
            Reply::exit(0).after(end.clone().acquire_owned().map(|permit| permit.unwrap().forget()))
        }));
        Self { runner: Arc::new(Runner::new(store, fake.clone())), fake, started, gate }
    }

    pub(super) fn ask(&self, action: Action) -> Request {
        Request::new(self.runner.clone(), action)
    }

    /// Lets this many actions end, now or when they start.
    pub(super) fn let_end(&self, count: usize) {
        self.gate.add_permits(count);
    }

    /// The names of the actions that were executed, in order.
    pub(super) fn started(&self) -> String {
        self.started.lock().unwrap().join(" ")
    }
}

/// A call of `obtain` that the test polls by hand.
pub(super) struct Request {
    future: Option<BoxFuture<'static, Obtained>>,
    obtained: Option<Obtained>,
}

impl Request {
    pub(super) fn new(runner: Arc<Runner>, action: Action) -> Self {
        let future = Box::pin(async move { runner.obtain(&action).await.unwrap() });
        let mut request = Self { future: Some(future), obtained: None };
        request.is_done();
        request
    }

    pub(super) fn is_done(&mut self) -> bool {
        if let Some(future) = &mut self.future
            && let Poll::Ready(obtained) = future.poll_unpin(&mut Context::from_waker(Waker::noop()))
        {
            self.obtained = Some(obtained);
            self.future = None;
        }
        self.obtained.is_some()
    }

    pub(super) fn take(mut self) -> Obtained {
        assert!(self.is_done(), "it is still waiting");
        self.obtained.unwrap()
    }
}

/// Polls each request often enough that all that can happen has happened.
pub(super) fn settle(requests: &mut [Request]) {
    for _ in 0..=requests.len() {
        for request in &mut *requests {
            request.is_done();
        }
    }
}

pub(super) fn action(name: &str, owner: &str, priority: Priority) -> Action {
    let mut action = Action::new(Purpose::Tool, Process::new(vec![name.into()]));
    action.set_requester(Requester { owner: owner.into(), priority, epoch: None });
    action
}

pub(super) fn normal(name: &str, owner: &str) -> Action {
    action(name, owner, Priority::Normal)
}
