//! The compilers and runtimes that a machine really has.

mod find;
mod host;
mod offer;
mod visible;

pub(crate) use find::{Programs, find_programs};
pub(crate) use host::inspect;
pub use offer::HostToolchains;
pub(crate) use offer::requirements;
pub(crate) use visible::ensure_unseen;
