//! What a process chooses when it starts.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use judge_exec::{Store, Tier};
use judge_problem::Workspace;

use crate::{Event, JudgeError};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Cache {
    Folder {
        path: PathBuf,
        most: ByteSize,
    },
    /// Nothing is read from an earlier run, or kept for a later one.
    Temporary,
}

impl Cache {
    pub fn open(&self) -> Result<Arc<Store>, JudgeError> {
        Ok(Arc::new(match self {
            Self::Folder { path, most } => Store::open(path, *most)?,
            Self::Temporary => Store::temporary()?,
        }))
    }
}

#[derive(Clone)]
#[non_exhaustive]
pub struct Settings {
    pub workspace: Workspace,
    pub cache: Cache,
    /// `None` for the best that works.
    pub tier: Option<Tier>,
    pub jobs: u32,
    /// Replace the problem's limits. Language allowances come on top.
    pub time: Option<Duration>,
    pub memory: Option<ByteSize>,
    /// Keep builds, and run everything again.
    pub rerun: bool,
    pub on_event: Arc<dyn Fn(Event) + Send + Sync>,
}

impl Settings {
    /// One job for each physical core, and a temporary cache.
    pub fn new(workspace: Workspace) -> Self {
        let jobs = judge_exec::physical_cores() as u32;
        Self {
            workspace,
            cache: Cache::Temporary,
            tier: None,
            jobs,
            time: None,
            memory: None,
            rerun: false,
            on_event: Arc::new(drop),
        }
    }
}
