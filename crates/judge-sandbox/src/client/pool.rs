//! The supervisors that are not in use just now.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use super::warm::Supervisor;
use crate::wire::{Kind, Setup};
use crate::{Error, Spec};

/// A supervisor builds its next box only once the last is gone. After this many runs it pays to start a
/// twin, so that one builds while the other's program runs.
const RUNS_BEFORE_TWIN: u64 = 4;
/// For each run that has gone on at once: two kinds of run in twins, and a few compilers.
const KEPT_FOR_EACH_RUN: usize = 8;

pub(super) struct Pool {
    pub(super) setup: Setup,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The one that has rested longest is first.
    idle: VecDeque<Supervisor>,
    starting: Vec<(Kind, Starting)>,
    leased: usize,
    peak_leased: usize,
}

type Starting = JoinHandle<Option<Supervisor>>;

impl Pool {
    pub(super) fn new(setup: Setup) -> Arc<Self> {
        Arc::new(Self { setup, state: Mutex::default() })
    }

    pub(super) fn lease(self: &Arc<Self>, spec: &Spec) -> Result<Lease, Error> {
        let kind = Kind::of(self.setup.tier, spec);
        let warm = std::iter::from_fn(|| self.take(&kind)).find_map(Supervisor::if_alive);
        let warm = warm.or_else(|| self.wait_for(&kind));
        let supervisor = warm.map_or_else(|| Supervisor::start(&self.setup, kind), Ok)?;
        let mut state = self.state();
        state.leased += 1;
        state.peak_leased = state.peak_leased.max(state.leased);
        Ok(Lease { pool: self.clone(), supervisor: Some(supervisor) })
    }

    fn take(&self, kind: &Kind) -> Option<Supervisor> {
        let mut state = self.state();
        let State { idle, starting, .. } = &mut *state;
        for (_, started) in starting.extract_if(.., |(_, start)| start.is_finished()) {
            idle.extend(started.join().ok().flatten());
        }
        let mut taken = idle.remove(idle.iter().position(|supervisor| supervisor.kind == *kind)?)?;
        taken.runs += 1;
        // A twin finds the first one idle, and so asks for no twin of its own.
        if taken.runs == RUNS_BEFORE_TWIN && idle.iter().all(|supervisor| supervisor.kind != *kind) {
            starting.extend(self.start_ahead(kind.clone()));
        }
        Some(taken)
    }

    /// One that is on its way is ready sooner than a new one would be.
    fn wait_for(&self, kind: &Kind) -> Option<Supervisor> {
        let (_, start) = self.state().starting.extract_if(.., |(other, _)| other == kind).next()?;
        start.join().ok()?
    }

    /// Sees to it that a supervisor of this kind is idle, or on its way.
    pub(super) fn expect(&self, kind: Kind) {
        let State { idle, starting, .. } = &mut *self.state();
        if idle.iter().all(|supervisor| supervisor.kind != kind) && starting.iter().all(|(other, _)| *other != kind) {
            starting.extend(self.start_ahead(kind));
        }
    }

    /// Starts a supervisor while the caller goes on. If that fails, the run that needs one will find out why.
    fn start_ahead(&self, kind: Kind) -> Option<(Kind, Starting)> {
        let (setup, its_kind) = (self.setup.clone(), kind.clone());
        let start = std::thread::Builder::new().spawn(move || {
            let mut supervisor = Supervisor::start(&setup, its_kind).ok()?;
            supervisor.prepare_next();
            Some(supervisor)
        });
        Some((kind, start.ok()?))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // So that they wind up side by side. Dropping each then waits for it.
        let mut state = self.state();
        state.idle.iter_mut().for_each(Supervisor::dismiss);
        state.starting.drain(..).for_each(|(_, start)| drop(start.join()));
    }
}

/// A supervisor serves one run at a time, because its user namespace is what counts a run's tasks.
pub(super) struct Lease {
    pool: Arc<Pool>,
    supervisor: Option<Supervisor>,
}

impl Lease {
    pub(super) fn supervisor(&mut self) -> &mut Supervisor {
        self.supervisor.as_mut().expect("held until the run is over")
    }

    /// For one that has failed its run: it may be dying, and not yet look dead.
    pub(super) fn discard(&mut self) {
        self.supervisor = None;
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut state = self.pool.state();
        state.leased -= 1;
        state.idle.extend(self.supervisor.take());
        let excess = state.idle.len().saturating_sub(KEPT_FOR_EACH_RUN * state.peak_leased);
        let surplus: Vec<Supervisor> = state.idle.drain(..excess).collect();
        // Dropping a supervisor waits for it, which must not hold up other runs.
        drop(state);
        drop(surplus);
    }
}
