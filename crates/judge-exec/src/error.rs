use std::io;
use std::path::PathBuf;

/// Why an action could not be carried out. It is never the program's fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Sandbox(#[from] judge_sandbox::Error),
    #[error("cannot use the cache in {}: {source}", folder.display())]
    Cache { folder: PathBuf, source: io::Error },
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("the machine is too busy: three times over, a program got too little CPU to finish")]
    Starved,
    /// The server or the workers of a cluster failed.
    #[error("{0}")]
    Cluster(String),
    #[error("the machine is out of memory: it keeps killing a program that is within its limit")]
    OutOfMemory,
}
