//! `--cluster`, and the environment variables that go with it.

use std::path::PathBuf;
use std::time::Duration;

use judge_cluster::{Demands, Server};
use judge_problem::units::parse_time_limit;

use crate::cli::Global;
use crate::exit::Fault;

#[derive(clap::Args)]
pub(crate) struct ClusterOption {
    /// Run programs on the workers of this NATS server, as in nats://HOST
    #[arg(long = "cluster", value_name = "URL")]
    pub(crate) url: Option<String>,
}

/// Secrets are no options, so that they stay out of `--help` and the list of processes. The URL's own come first.
pub(crate) fn server(url: &str) -> Result<Server, Fault> {
    let mut server = Server::new(url).map_err(Fault::usage)?;
    if server.user.is_none() && server.token.is_none() {
        [server.user, server.password, server.token] = ["NATS_USER", "NATS_PASSWORD", "NATS_TOKEN"].map(variable);
    }
    [server.creds, server.nkey, server.ca, server.certificate, server.key] =
        ["NATS_CREDS", "NATS_NKEY", "NATS_CA", "NATS_CERT", "NATS_KEY"].map(|name| variable(name).map(PathBuf::from));
    server.patience = duration("JUDGE_CLUSTER_PATIENCE")?.unwrap_or(server.patience);
    Ok(server)
}

pub(crate) fn demands(global: &Global) -> Result<Demands, Fault> {
    let mut demands = Demands::default();
    demands.tier = global.sandbox.tier();
    demands.jobs = global.jobs.unwrap_or(1) as usize;
    demands.ack_wait = duration("JUDGE_CLUSTER_ACK_WAIT")?.unwrap_or(demands.ack_wait);
    Ok(demands)
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn duration(name: &str) -> Result<Option<Duration>, Fault> {
    let Some(text) = variable(name) else { return Ok(None) };
    match parse_time_limit(&text) {
        Ok(time) if time >= Duration::from_secs(1) => Ok(Some(time)),
        Ok(_) => Err(Fault::usage(format!("{name} must be at least 1s"))),
        Err(why) => Err(Fault::usage(format!("{name}: {why}"))),
    }
}
