//! The worker's side: it answers calls, and pulls from the queues whose needs it meets.

mod job;
mod pull;
mod session;
mod shared;
mod speed;

use std::collections::{HashMap, HashSet};
use std::pin::pin;
use std::sync::{Arc, Weak};
use std::time::Duration;

use async_nats::{Message, Subscriber};
use futures::StreamExt;
use judge_exec::{Error, Executor};
use tokio::sync::{Semaphore, watch};
use tokio::time::{MissedTickBehavior, timeout};

use crate::Server;
use crate::link::{Link, TIMEOUT};
use crate::support::random_id;
use crate::wire::{self, Call, Envelope, Platform, Profile};
use pull::LiveSession;
pub use shared::Bench;
use shared::{Shared, TICK};

/// Of the other versions that a worker has logged.
const MAX_INCOMPATIBLE: usize = 64;

type Opener = Box<dyn Fn() -> Result<Bench, Error> + Send + Sync>;

pub struct Worker {
    shared: Arc<Shared>,
    calls: Subscriber,
    open: Opener,
    bench: Weak<Bench>,
    /// By session.
    coordinators: HashMap<u64, LiveSession>,
    /// The stamps of coordinators of other versions.
    incompatible: HashSet<String>,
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
            Profile { id: random_id(), name: name.into(), platform, jobs: jobs as u32, speed: speed::speed() };
        let link = Link::open(server).await?;
        let calls = link.client.subscribe(wire::CALLS).await.map_err(|error| link.failed("listen", error))?;
        // A round trip, after which the server is sure to know that this worker listens.
        link.bucket().await?;
        let (plural, cpu, speed) = (if jobs == 1 { "" } else { "s" }, &profile.platform.cpu, profile.speed);
        log(format!("{name} is ready on {server}: {jobs} job{plural}, sandbox {tier}, {cpu}, speed {speed}"));
        let slots = Arc::new(Semaphore::new(jobs));
        let shared = Arc::new(Shared { link, profile, slots, draining: watch::Sender::new(false), log: Box::new(log) });
        let (bench, coordinators, incompatible) = Default::default();
        Ok(Self { shared, calls, open: Box::new(open), bench, coordinators, incompatible })
    }

    /// Works until `stop`, and then finishes what it has begun.
    pub async fn serve(mut self, stop: impl Future<Output = ()>) -> Result<(), Error> {
        let (shared, mut stop) = (self.shared.clone(), pin!(stop));
        let (mut ticks, mut away) = (tokio::time::interval(TICK), Duration::ZERO);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let draining = *shared.draining.borrow();
            tokio::select! {
                biased;
                () = &mut stop, if !draining => {
                    shared.draining.send_replace(true);
                    (shared.log)("finishing what has been begun".into());
                }
                () = shared.draining.closed(), if draining => break,
                Some(message) = self.calls.next() => self.answer(message).await?,
                _ = ticks.tick() => {
                    self.coordinators.retain(|_, live| live.is_current());
                    away = self.watch_server(away)?;
                }
            }
        }
        let _ = timeout(TIMEOUT, shared.link.client.flush()).await;
        Ok(())
    }

    /// From how long the server had been away, how long it is now.
    fn watch_server(&self, away: Duration) -> Result<Duration, Error> {
        let Shared { link, log, .. } = &*self.shared;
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
            if self.incompatible.len() < MAX_INCOMPATIBLE && self.incompatible.insert(envelope.stamp.clone()) {
                (self.shared.log)(format!(
                    "refused a coordinator of judge {}; this is {}",
                    envelope.stamp,
                    wire::stamp()
                ));
            }
            self.shared.publish(reply, &()).await;
            return Ok(());
        };
        let session = call.session;
        if !self.coordinators.contains_key(&session) {
            tracing::debug!(session, "a new coordinator has called");
            let bench = self.bench()?;
            self.coordinators.insert(session, LiveSession::new(self.shared.clone(), bench, &call, reply));
        }
        let live = self.coordinators.get_mut(&session).expect("just inserted");
        live.called(call).await;
        Ok(())
    }

    fn bench(&mut self) -> Result<Arc<Bench>, Error> {
        let bench = self.bench.upgrade().map_or_else(|| (self.open)().map(Arc::new), Ok)?;
        let (was, is) = (self.shared.profile.platform.tier, bench.executor.tier());
        if was != is {
            return Err(Error::Cluster(format!("this machine's sandbox has changed from {was} to {is}")));
        }
        self.bench = Arc::downgrade(&bench);
        Ok(bench)
    }
}
