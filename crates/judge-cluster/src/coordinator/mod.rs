//! The coordinator's side: it calls the roll, and keeps a queue for each kind of action.

mod cluster;
mod dispatch;
mod roster;
mod shared;

pub use cluster::Cluster;
pub use roster::WorkerSummary;
pub use shared::{Demands, Summary};
