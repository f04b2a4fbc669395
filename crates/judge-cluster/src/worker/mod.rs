//! The worker's side: it answers calls, and pulls from the queues whose needs it meets.

mod job;
mod session;
mod yardstick;

use std::collections::{HashMap, HashSet};
use std::pin::pin;
use std::sync::{Arc, Weak};
use std::time::Duration;

use async_nats::{Message, Subscriber};
use futures::StreamExt;
use judge_exec::{Error, Executor, LocalExecutor, Store, Toolchains};
use tokio::sync::{Semaphore, watch};
use tokio::time::{MissedTickBehavior, timeout};

use crate::link::{Link, TIMEOUT};
use crate::wire::{self, Call, Envelope, Platform, Profile};
use crate::{Server, random_id};
use session::Attendance;

const TICK: Duration = Duration::from_millis(250);

/// What a worker works with. It is let go of whenever no coordinator is left, which is when a cache gets trimmed.
pub struct Bench {
    pub store: Arc<Store>,
    pub executor: Arc<LocalExecutor>,
    pub toolchains: Box<dyn Toolchains>,
}

type Opener = Box<dyn Fn() -> Result<Bench, Error> + Send + Sync>;

pub struct Worker {
    shop: Arc<Shop>,
    calls: Subscriber,
    open: Opener,
    bench: Weak<Bench>,
    /// By session.
    coordinators: HashMap<u64, Attendance>,
    /// The stamps of coordinators of other versions.
    strangers: HashSet<String>,
}

/// What all of a worker's tasks share.
struct Shop {
    link: Link,
    profile: Profile,
    slots: Arc<Semaphore>,
    /// Each task that may yet hold a job has a receiver, so the worker can wait for them all.
    draining: watch::Sender<bool>,
    log: Box<dyn Fn(String) + Send + Sync>,
}

impl Worker {
    /// Tries the bench, measures the machine, and connects.
    pub async fn join(
        server: &Server,
        name: &str,
        open: impl Fn() -> Result<Bench, Error> + Send + Sync + 'static,
        log: impl Fn(String) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let executor = open()?.executor;
        let (tier, cpu, jobs) = (executor.tier(), executor.cpu_model().to_owned(), executor.jobs());
        let platform = Platform { arch: std::env::consts::ARCH.into(), tier, cpu };
        let profile =
            Profile { id: random_id(), name: name.into(), platform, jobs: jobs as u32, speed: yardstick::speed() };
        let link = Link::open(server).await?;
        let calls = link.client.subscribe(wire::CALLS).await.map_err(|error| link.failed("listen", error))?;
        // A round trip, after which the server is sure to know that this worker listens.
        link.bucket().await?;
        let (plural, cpu, speed) = (if jobs == 1 { "" } else { "s" }, &profile.platform.cpu, profile.speed);
        log(format!("{name} is ready on {server}: {jobs} job{plural}, sandbox {tier}, {cpu}, speed {speed}"));
        let slots = Arc::new(Semaphore::new(jobs));
        let shop = Arc::new(Shop { link, profile, slots, draining: watch::Sender::new(false), log: Box::new(log) });
        let (bench, coordinators, strangers) = Default::default();
        Ok(Self { shop, calls, open: Box::new(open), bench, coordinators, strangers })
    }

    /// Works until `stop`, and then finishes what it has begun.
    pub async fn serve(mut self, stop: impl Future<Output = ()>) -> Result<(), Error> {
        let (shop, mut stop) = (self.shop.clone(), pin!(stop));
        let (mut ticks, mut away) = (tokio::time::interval(TICK), Duration::ZERO);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let draining = *shop.draining.borrow();
            tokio::select! {
                biased;
                () = &mut stop, if !draining => {
                    shop.draining.send_replace(true);
                    (shop.log)("finishing what has been begun".into());
                }
                () = shop.draining.closed(), if draining => break,
                Some(message) = self.calls.next() => self.answer(message).await?,
                _ = ticks.tick() => {
                    self.coordinators.retain(|_, attendance| attendance.is_current());
                    away = self.watch_server(away)?;
                }
            }
        }
        let _ = timeout(TIMEOUT, shop.link.client.flush()).await;
        Ok(())
    }

    /// From how long the server had been away, how long it is now.
    fn watch_server(&self, away: Duration) -> Result<Duration, Error> {
        let Shop { link, log, .. } = &*self.shop;
        match (link.is_connected(), away.is_zero()) {
            (true, true) => {}
            (true, false) => log("the server is back".into()),
            (false, true) => log("the server is gone; waiting for it".into()),
            (false, false) if away > link.server.patience => return Err(link.lost()),
            (false, false) => {}
        }
        Ok(if link.is_connected() { Duration::ZERO } else { away + TICK })
    }

    async fn answer(&mut self, message: Message) -> Result<(), Error> {
        let Some((envelope, reply)) = wire::decode::<Envelope>(&message.payload).zip(message.reply) else {
            return Ok(());
        };
        let Some(call) = envelope.open::<Call>() else {
            if self.strangers.insert(envelope.stamp.clone()) {
                (self.shop.log)(format!(
                    "refused a coordinator of judge {}; this is {}",
                    envelope.stamp,
                    wire::stamp()
                ));
            }
            self.shop.publish(reply, &()).await;
            return Ok(());
        };
        let session = call.session;
        if !self.coordinators.contains_key(&session) {
            let bench = self.bench()?;
            self.coordinators.insert(session, Attendance::new(self.shop.clone(), bench, &call, reply));
        }
        let attendance = self.coordinators.get_mut(&session).expect("just inserted");
        attendance.called(call).await;
        Ok(())
    }

    fn bench(&mut self) -> Result<Arc<Bench>, Error> {
        let bench = self.bench.upgrade().map_or_else(|| (self.open)().map(Arc::new), Ok)?;
        let (was, is) = (self.shop.profile.platform.tier, bench.executor.tier());
        if was != is {
            return Err(Error::Cluster(format!("this machine's sandbox has changed from {was} to {is}")));
        }
        self.bench = Arc::downgrade(&bench);
        Ok(bench)
    }
}

impl Shop {
    /// An answer to a call. The next call makes up for one that gets lost.
    async fn publish(&self, reply: async_nats::Subject, body: &impl serde::Serialize) {
        let answer = Envelope::seal(&self.profile.name, body);
        let _ = timeout(TICK, self.link.client.publish(reply, answer.into())).await;
    }
}
