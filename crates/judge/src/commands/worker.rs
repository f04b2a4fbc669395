use std::sync::Arc;

use judge_cluster::Bench;
use judge_core::{HostToolchains, JudgeError, Languages, Tier, printable};
use judge_exec::{Error, LocalExecutor};
use tokio::signal::unix::{SignalKind, signal};

use crate::cli::Global;
use crate::exit::{Exit, Fault};
use crate::{cluster, screen, session};

/// Run programs for `grade`, `verify` and `run` on other machines
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge worker --cluster nats://10.0.0.1
  judge worker --cluster tls://nats.example.org --name lab-7 -j 4

SIGTERM lets it finish what it has begun. Credentials come from the URL, or from NATS_USER and NATS_PASSWORD,
NATS_TOKEN, NATS_CREDS or NATS_NKEY; certificates from NATS_CA, NATS_CERT and NATS_KEY.")]
pub(crate) struct Worker {
    /// The NATS server, as in nats://HOST
    #[arg(long, value_name = "URL")]
    cluster: String,
    /// What results call this worker [default: the host's name and the process's id]
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Option<String>,
}

impl Worker {
    pub(crate) async fn run(&self, global: &Global) -> Result<Exit, Fault> {
        let mut terminate = signal(SignalKind::terminate())
            .map_err(|error| Fault::trouble("startup", format!("cannot start: {error}")))?;
        let server = cluster::server(&self.cluster)?;
        let settings = session::settings(global, session::workspace()?)?;
        let languages = Arc::new(Languages::new(&settings.workspace)?);
        if settings.tier == Some(Tier::None) {
            screen::warn("there is no sandbox: whoever can use the server can read and change your files");
        }
        let open = move || {
            let broken = |error: JudgeError| Error::Cluster(error.to_string());
            let store = settings.cache.open().map_err(broken)?;
            let executor = Arc::new(LocalExecutor::open(store.clone(), settings.tier, settings.jobs)?);
            let toolchains = HostToolchains::new(languages.clone(), store.clone(), executor.clone()).map_err(broken)?;
            Ok(Bench { store, executor, toolchains: Box::new(toolchains) })
        };
        let name = self.name.clone().unwrap_or_else(default_name);
        let worker = judge_cluster::Worker::join(&server, &name, open, |line| screen::log(printable(line))).await?;
        worker.serve(async { terminate.recv().await.unwrap_or_default() }).await?;
        if global.json {
            screen::json(&serde_json::json!({ "worker": name }))?;
        }
        Ok(Exit::Passed)
    }
}

fn default_name() -> String {
    let host = std::fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_else(|_| "worker".into());
    format!("{}-{}", host.trim(), std::process::id())
}
