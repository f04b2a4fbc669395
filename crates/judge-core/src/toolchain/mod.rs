//! The compilers and runtimes that a machine really has.

mod host;
mod offer;
mod visible;

pub(crate) use host::{Programs, find_programs, inspect};
pub use offer::HostToolchains;
pub(crate) use offer::requirements;
pub(crate) use visible::ensure_unseen;
