//! How well this machine can judge.

use std::sync::Arc;
use std::time::Duration;

use futures::future::try_join_all;
use judge_exec::{Reuse, Tier};
use serde::Serialize;

use crate::build::{Recipe, build, probe};
pub use crate::harness::frameworks::{FrameworkStatus, examine_frameworks};
use crate::process::why_it_failed;
use crate::{Context, Failure, JudgeError, Language, SourceFile, Submission, cache, millis};

/// A fixed amount of work: arithmetic, and walks through a table that is larger than a core's own cache.
const WORKLOAD: &str = "
#include <cstdio>
static unsigned table[1 << 19];
int main() {
    unsigned long long x = 1;
    for (int i = 0; i < 20000000; i++) {
        x = x * 6364136223846793005ULL + 1442695040888963407ULL;
        for (int j = 0; j < 2; j++) x ^= x >> 29, x *= 0xbf58476d1ce4e5b9ULL;
        table[x >> 45] += i;
    }
    std::printf(\"%u\\n\", table[x >> 45]);
}
";
/// What it takes on the machine on which the bundled problems' limits were set.
const WORKLOAD_TIME: Duration = Duration::from_millis(100);
const ROUNDS: usize = 7;

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ToolchainStatus {
    pub language: String,
    pub name: String,
    pub ok: bool,
    pub version: Option<String>,
    /// What a program that prints one word uses.
    pub time_ms: Option<u64>,
    pub memory_kib: Option<u64>,
    pub extra_time_ms: u64,
    pub extra_memory_kib: u64,
    /// What is wrong, and how to mend it.
    pub error: Option<Failure>,
}

/// The CPU time of one fixed piece of work, run many times with every job busy.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Noise {
    pub runs: usize,
    pub fastest_ms: u64,
    pub median_ms: u64,
    pub slowest_ms: u64,
    /// How much longer the slowest took than the fastest, in percent.
    pub spread_percent: u64,
    /// The median over that of the reference machine: the `time_scale` that would even them out.
    pub slowness: f64,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TierStatus {
    pub tier: Tier,
    pub ok: bool,
    /// What is wrong, and how to mend it.
    pub error: Option<String>,
}

/// Sets each protected tier up, and runs a program in it.
pub fn try_tiers() -> Vec<TierStatus> {
    let status = |&tier: &Tier| {
        let error = judge_exec::LocalExecutor::why_not(tier).map(|why| format!("{why}.\n{}", tier.remedy()));
        TierStatus { tier, ok: error.is_none(), error }
    };
    Tier::PROTECTED.iter().map(status).collect()
}

/// Finds the language's toolchain, and builds and runs a small program at the workspace's limits.
pub async fn examine(cx: &Context, language: &Arc<Language>) -> ToolchainStatus {
    let limits = cx.limits().apply(cx.workspace().limits);
    let installed = cx.installed(language).await;
    let probed = match &installed {
        Ok(_) => probe(cx, language, None).await.and(probe(cx, language, Some(limits)).await),
        Err(error) => Err(error.clone()),
    };
    let report = probed.as_ref().ok().copied().flatten();
    let applied = cx.limits().report(Some(language), limits);
    ToolchainStatus {
        language: language.id.clone(),
        name: language.name.clone(),
        ok: probed.is_ok(),
        version: installed.ok().map(|installed| installed.version.clone()),
        time_ms: report.map(|report| millis(report.cpu)),
        memory_kib: report.map(|report| report.memory.as_u64() / 1024),
        extra_time_ms: applied.extra_time_ms,
        extra_memory_kib: applied.extra_memory_kib,
        error: probed.as_ref().err().map(Failure::from),
    }
}

/// Needs C++.
pub async fn measure_noise(cx: &Context) -> Result<Noise, JudgeError> {
    let language = cx.languages().named("cpp")?;
    let source =
        Submission::new("workload.cpp", vec![SourceFile { name: "workload.cpp".into(), bytes: WORKLOAD.into() }]);
    let build = build(cx, language, &source, &Recipe::student()).await?;
    let broken = |why| JudgeError::BrokenToolchain { language: language.name.clone(), why };
    let built = build.program.ok_or_else(|| broken(build.message))?;
    let run = async |number: usize| {
        // An argument of its own, or equal actions would wait their turn.
        let mut action = built.untimed(cx, &[number.to_string()]);
        action.reuse = Reuse::Never;
        let ran = cache::run(cx, &action).await?.main;
        if ran.succeeded() { Ok(ran.report.cpu) } else { Err(broken(why_it_failed(&ran, &action.main))) }
    };
    let mut times = try_join_all((0..ROUNDS * cx.slots()).map(run)).await?;
    times.sort();
    let [fastest, median, slowest] = [0, times.len() / 2, times.len() - 1].map(|at| times[at]);
    Ok(Noise {
        runs: times.len(),
        fastest_ms: millis(fastest),
        median_ms: millis(median),
        slowest_ms: millis(slowest),
        spread_percent: ((slowest.div_duration_f64(fastest) - 1.0) * 100.0).round() as u64,
        slowness: (median.div_duration_f64(WORKLOAD_TIME) * 10.0).round() / 10.0,
    })
}
