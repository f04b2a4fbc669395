//! Carries out actions on many machines. NATS JetStream holds the queues, redelivers what a lost worker had, and
//! stores the files. A [`Cluster`] is the coordinator's executor, and a [`Worker`] serves any number of coordinators.
//!
//! ```no_run
//! use std::sync::Arc;
//! use judge_cluster::{Cluster, Demands, Server};
//! use judge_exec::{Action, Process, Purpose, Runner, Store};
//!
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! let store = Arc::new(Store::temporary()?);
//! let server = Server::new("nats://localhost")?;
//! let cluster = Cluster::join(&server, store.clone(), Demands::default(), |warning| eprintln!("{warning}")).await?;
//! let runner = Runner::new(store, Arc::new(cluster));
//! let outcome = runner.run(&Action::new(Purpose::Tool, Process::new(vec!["date".into()]))).await?;
//! println!("{:?} ran it", outcome.worker);
//! # Ok(()) }
//! ```
//!
//! `wire` lists the messages, and docs/cluster.md follows an action through them.

mod coordinator;
mod files;
mod link;
mod server;
mod support;
mod wire;
mod worker;

pub use coordinator::{Cluster, Demands, Summary, WorkerSummary};
pub use server::Server;
pub use worker::{Bench, Worker};
