//! The supervisors that are not in use just now.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::warm::Supervisor;
use crate::wire::{Kind, Setup};
use crate::{Error, Spec};

/// A supervisor builds its next box only once the last is gone. After this many runs it pays to start a
/// twin, so that one builds while the other's program runs.
const RUNS_BEFORE_TWIN: u64 = 8;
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
    leased: usize,
    most_leased: usize,
}

impl Pool {
    pub(super) fn new(setup: Setup) -> Arc<Self> {
        Arc::new(Self { setup, state: Mutex::default() })
    }

    pub(super) fn lease(self: &Arc<Self>, spec: &Spec) -> Result<Lease, Error> {
        let kind = Kind::of(self.setup.tier, spec);
        let warm = std::iter::from_fn(|| self.take(&kind)).find_map(Supervisor::if_alive);
        let supervisor = warm.map_or_else(|| Supervisor::start(&self.setup, kind), Ok)?;
        let mut state = self.state();
        state.leased += 1;
        state.most_leased = state.most_leased.max(state.leased);
        Ok(Lease { pool: self.clone(), supervisor: Some(supervisor) })
    }

    fn take(self: &Arc<Self>, kind: &Kind) -> Option<Supervisor> {
        let idle = &mut self.state().idle;
        let mut taken = idle.remove(idle.iter().position(|supervisor| supervisor.kind == *kind)?)?;
        taken.runs += 1;
        // A twin finds the first one idle, and so asks for no twin of its own.
        if taken.runs == RUNS_BEFORE_TWIN && idle.iter().all(|supervisor| supervisor.kind != *kind) {
            self.start_ahead(kind.clone());
        }
        Some(taken)
    }

    /// Starts a supervisor while the caller goes on. If that fails, the run that needs one will find out why.
    pub(super) fn start_ahead(self: &Arc<Self>, kind: Kind) {
        let (pool, setup) = (Arc::downgrade(self), self.setup.clone());
        let _ = std::thread::Builder::new().spawn(move || {
            if let Ok(mut supervisor) = Supervisor::start(&setup, kind)
                && let Some(pool) = pool.upgrade()
            {
                supervisor.prepare_next();
                pool.state().idle.push_back(supervisor);
            }
        });
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // So that they wind up side by side. Dropping each then waits for it.
        self.state().idle.iter_mut().for_each(Supervisor::dismiss);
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
        let surplus = (state.idle.len() > KEPT_FOR_EACH_RUN * state.most_leased).then(|| state.idle.pop_front());
        drop(state);
        drop(surplus);
    }
}
