//! Compilers and runtimes, and how one machine asks another for them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use futures::future::BoxFuture;
use serde::{Deserialize, Serialize};

use crate::{Digest, Error};

/// A compiler or runtime. Only the fingerprint is in the key, so it may be installed anywhere.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Toolchain {
    pub fingerprint: Digest,
    /// Where this host has each program that a command may start with.
    #[serde(skip)]
    pub programs: BTreeMap<String, PathBuf>,
    /// The host paths that they need to see.
    #[serde(skip)]
    pub expose: Vec<PathBuf>,
    /// Variables that tell them of those paths. Internal: it has no stable interface.
    #[serde(skip)]
    pub env: BTreeMap<String, String>,
    /// What it was joined from, if it was.
    #[serde(skip)]
    pub joint: Option<Joint>,
    #[serde(skip)]
    search_path: Option<String>,
}

/// Several toolchains in one box, for a script that calls their programs by name.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Joint {
    pub parts: Vec<Digest>,
    /// A program whose folder is to come first on `PATH`.
    pub leader: Option<String>,
}

impl Toolchain {
    pub fn new(fingerprint: Digest, programs: BTreeMap<String, PathBuf>, expose: Vec<PathBuf>) -> Self {
        Self { fingerprint, programs, expose, env: BTreeMap::new(), joint: None, search_path: None }
    }

    pub fn join(parts: &[Arc<Self>], leader: Option<&str>) -> Self {
        let fingerprints: Vec<Digest> = parts.iter().map(|part| part.fingerprint).collect();
        let folder = leader.and_then(|leader| parts.iter().find_map(|part| part.programs.get(leader)?.parent()));
        Self {
            fingerprint: Digest::of_value(&fingerprints),
            programs: BTreeMap::new(),
            expose: parts.iter().flat_map(|part| part.expose.clone()).collect(),
            env: BTreeMap::new(),
            joint: Some(Joint { parts: fingerprints, leader: leader.map(Into::into) }),
            search_path: folder.map(|folder| format!("{}:/usr/local/bin:/usr/bin:/bin", folder.display())),
        }
    }

    /// The `PATH` on which this host has a joint toolchain's leader.
    pub fn search_path(&self) -> Option<&str> {
        self.search_path.as_deref()
    }
}

/// What a language needs of a machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ToolchainRequest {
    pub language: String,
    /// The first words of the commands that build and that run.
    pub builder: Option<String>,
    pub runner: Option<String>,
    /// The command that prints the version, and its environment.
    pub version: Option<Vec<String>>,
    pub env: Option<BTreeMap<String, String>>,
    pub expose: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Installed {
    pub toolchain: Arc<Toolchain>,
    pub version: String,
}

/// The toolchains of whichever machines an executor runs actions on.
pub trait Toolchains: Send + Sync {
    /// The inner error says why there is none.
    fn find<'a>(&'a self, request: &'a ToolchainRequest) -> BoxFuture<'a, Result<Result<Installed, String>, Error>>;
}
