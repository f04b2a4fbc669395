//! On whose behalf the runtime works.

use std::collections::HashSet;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use judge_exec::{Epoch, Priority, Requester};

use crate::memo::locked;
use crate::{Event, Runtime, Settings};

/// A handle on the [`Runtime`], with an owner, a priority and a listener. It is cheap to clone.
///
/// The scheduler serves priorities in order, and the owners of one priority in turn.
#[derive(Clone)]
pub struct Context {
    runtime: Arc<Runtime>,
    pub(crate) requester: Requester,
    /// Whether runs that were cached before this context was made are made again.
    pub(crate) reruns: bool,
    listener: Arc<Listener>,
}

struct Listener {
    on_event: Arc<dyn Fn(Event) + Send + Sync>,
    warned: Mutex<HashSet<String>>,
}

impl Context {
    /// At normal priority, with no owner and no listener.
    pub fn new(runtime: impl Into<Arc<Runtime>>) -> Self {
        Self {
            runtime: runtime.into(),
            requester: Requester { epoch: Some(Epoch::new()), ..Requester::default() },
            reruns: false,
            listener: Listener::new(Arc::new(drop)),
        }
    }

    /// For a command that has the runtime to itself, with the `rerun` and `on_event` of its settings.
    pub fn for_command(runtime: Runtime, settings: &Settings) -> Self {
        Self { reruns: settings.rerun, listener: Listener::new(settings.on_event.clone()), ..Self::new(runtime) }
    }

    pub fn for_owner(&self, owner: &str, priority: Priority) -> Self {
        let mut cx = self.clone();
        cx.requester.owner = owner.into();
        cx.requester.priority = priority;
        cx
    }

    /// Keeps the builds that succeeded, and does all else again. Other contexts go on using the cache.
    pub fn rerunning(&self) -> Self {
        let mut cx = self.clone();
        cx.requester.epoch = Some(Epoch::new());
        cx.reruns = true;
        cx
    }

    /// For work that other owners may be waiting for too, and that must not queue behind this owner's.
    pub(crate) fn for_shared_work(&self) -> Self {
        let mut cx = self.clone();
        cx.requester.priority = Priority::Setup;
        cx
    }

    pub fn emit(&self, event: Event) {
        if let Event::Warning(text) = &event
            && !locked(&self.listener.warned).insert(text.clone())
        {
            return;
        }
        (self.listener.on_event)(event);
    }
}

impl Listener {
    fn new(on_event: Arc<dyn Fn(Event) + Send + Sync>) -> Arc<Self> {
        Arc::new(Self { on_event, warned: Mutex::default() })
    }
}

impl Deref for Context {
    type Target = Runtime;

    fn deref(&self) -> &Runtime {
        &self.runtime
    }
}
