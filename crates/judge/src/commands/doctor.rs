use console::style;
use futures::future::join_all;
use judge_core::doctor::{self, FrameworkStatus, Noise, TierStatus, ToolchainStatus};
use judge_core::{Tier, printable};
use serde::Serialize;

use crate::cli::Global;
use crate::exit::{Exit, Fault};
use crate::screen::{self, indent};
use crate::session::{self, Session};

/// Show the sandbox, the toolchains and the timing noise of this machine, and how to mend each
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge doctor")]
pub(crate) struct Doctor {}

#[derive(Serialize)]
struct Report<'a> {
    /// Whether there is a sandbox, and every toolchain that is installed works.
    ok: bool,
    sandbox: Tier,
    tiers: Vec<TierStatus>,
    cgroup: bool,
    cpu: &'a str,
    jobs: usize,
    cache: String,
    languages: Vec<ToolchainStatus>,
    /// For unit tests.
    frameworks: Vec<FrameworkStatus>,
    /// `None` without C++.
    timing: Option<Noise>,
}

/// Past this spread, a run that is cut off at 1.25 times its limit might have passed on another try.
const NOISY_PERCENT: u64 = 25;

impl Doctor {
    pub(crate) async fn run(&self, global: &Global) -> Result<Exit, Fault> {
        let session = Session::open(global, session::workspace()?)?;
        let cx = &session.cx;
        session.progress.count(cx.languages().iter().count() + 1);
        let examined = cx.languages().iter().map(async |language| {
            let status = doctor::examine(cx, language).await;
            session.progress.step();
            status
        });
        let languages = join_all(examined).await;
        let frameworks = doctor::examine_frameworks(cx).await;
        let timing = doctor::measure_noise(cx).await.ok();
        session.progress.finish();

        let report = Report {
            ok: languages.iter().all(|status| status.ok || is_missing(status)),
            sandbox: cx.tier(),
            tiers: doctor::try_tiers(),
            cgroup: cx.has_cgroup(),
            cpu: cx.cpu_model(),
            jobs: cx.slots(),
            cache: match cx.store().folder().parent() {
                Some(folder) if !global.no_cache => folder.display().to_string(),
                _ => "off".into(),
            },
            languages,
            frameworks,
            timing,
        };
        if global.json { screen::json(&report) } else { screen::print(draw(&report)) }?;
        Ok(if report.ok { Exit::Passed } else { Exit::Trouble })
    }
}

fn is_missing(status: &ToolchainStatus) -> bool {
    status.error.as_ref().is_some_and(|error| error.code == "missing_toolchain")
}

fn draw(report: &Report<'_>) -> String {
    let mark = |ok: bool| if ok { style("✓").green() } else { style("–").yellow() }.to_string();
    let mut text = format!("{} {}\n", style("Sandbox:").bold(), report.sandbox);
    let tiers = report
        .tiers
        .iter()
        .map(|tier| vec![mark(tier.ok), tier.tier.to_string(), tier.error.clone().unwrap_or("works".into())]);
    let cgroup = if report.cgroup {
        "caps memory and tasks"
    } else {
        "optional; for one, run under `systemd-run --user --scope -p Delegate=yes`"
    };
    text += &screen::table(tiers.chain([vec![mark(report.cgroup), "cgroup".into(), cgroup.into()]]), &[]);

    text += &format!(
        "\n{} {}\n",
        style("Languages").bold(),
        style("(what an empty program uses, and its allowance)").dim()
    );
    let row = |status: &ToolchainStatus| {
        let usage =
            status.time_ms.zip(status.memory_kib).map(|(time, memory)| [format!("{time} ms"), screen::memory(memory)]);
        let extra = (status.extra_time_ms + status.extra_memory_kib > 0)
            .then(|| format!("+{} ms, +{}", status.extra_time_ms, screen::memory(status.extra_memory_kib)));
        let version: String = status.version.as_deref().unwrap_or("not installed").chars().take(48).collect();
        let mark = if status.ok || is_missing(status) { mark(status.ok) } else { style("✗").red().to_string() };
        [
            vec![mark, printable(&status.name)],
            usage.unwrap_or_default().into(),
            vec![extra.unwrap_or_default(), version],
        ]
        .concat()
    };
    text += &screen::table(report.languages.iter().map(row), &[2, 3]);
    text.extend(report.languages.iter().flat_map(|status| &status.error).map(|error| indent(&error.message, "  ")));

    text += &format!("\n{} {}\n", style("Unit tests").bold(), style("(unittest comes with Python)").dim());
    let row = |status: &FrameworkStatus| {
        vec![mark(status.ok), status.error.as_ref().map_or(status.name.into(), |error| error.message.clone())]
    };
    text += &screen::table(report.frameworks.iter().map(row), &[]);

    text +=
        &format!("\n{} {}, {} at once\n", style("Timing:").bold(), report.cpu, screen::count(report.jobs, "program"));
    text += &report.timing.as_ref().map_or("  not measured, since that needs C++\n".into(), timing);
    text + &format!("\n{} {}\n", style("Cache:").bold(), printable(&report.cache))
}

fn timing(noise: &Noise) -> String {
    let Noise { runs, fastest_ms, slowest_ms, spread_percent, slowness, .. } = noise;
    let mut text =
        format!("  the same work took {fastest_ms}–{slowest_ms} ms in {runs} runs: a spread of {spread_percent}%\n");
    if *spread_percent > NOISY_PERCENT {
        text += "  that is noisy: close other programs, or use a smaller -j\n";
    }
    text += &format!("  that is {slowness} times what the reference machine takes\n");
    if *slowness >= 1.3 {
        text += &format!("  to even that out, set `time_scale = {slowness:.1}` under [limits] in judge.toml\n");
    }
    text
}
