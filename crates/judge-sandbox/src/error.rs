use std::fmt::Display;
use std::io;

use crate::Tier;

/// A failure of the sandbox or the host. What a program does is never one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("no sandbox works on this machine{}", explain(.0))]
    Unavailable(Vec<(Tier, String)>),
    #[error("a process of the sandbox died")]
    Died,
    #[error("{0}")]
    Io(#[from] io::Error),
}

impl From<rustix::io::Errno> for Error {
    fn from(errno: rustix::io::Errno) -> Self {
        Self::Io(errno.into())
    }
}

fn explain(failures: &[(Tier, String)]) -> String {
    let lines: String = failures.iter().map(|(tier, why)| format!("\n  {tier}: {why}. {}", tier.remedy())).collect();
    format!("{lines}\n  `--sandbox none` runs programs unprotected; use it only for code that you trust.")
}

/// Names the step at which a system call failed.
pub(crate) trait Step<T> {
    fn step(self, what: impl Display) -> io::Result<T>;
}

impl<T, E: Into<io::Error>> Step<T> for Result<T, E> {
    fn step(self, what: impl Display) -> io::Result<T> {
        self.map_err(|error| {
            let error = error.into();
            io::Error::new(error.kind(), format!("cannot {what}: {error}"))
        })
    }
}
