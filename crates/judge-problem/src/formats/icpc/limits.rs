//! The `limits` of problem.yaml, and the files in which DOMjudge keeps a time limit.

use std::time::Duration;

use bytesize::ByteSize;

use super::loader::Loader;
use super::yaml::Yaml;
use crate::{Error, Limits, Timing};

/// DOMjudge's own file, which its oldest packages have in place of problem.yaml.
pub(super) const DOMJUDGE: &str = "domjudge-problem.ini";
/// Where a solution is cut off while the time limit is being derived.
const TIMING_CAP: Duration = Duration::from_secs(60);
const DAY: f64 = 86_400.0;
const MAX_MIB: f64 = 1024.0 * 1024.0;
pub(super) const LIMIT_KEYS: &str = "time_multiplier time_safety_margin time_multipliers time_limit time_resolution memory output code \
    compilation_time compilation_memory validation_time validation_memory validation_output validation_passes";

pub(super) fn mebibytes(limits: &Yaml, key: &str) -> Result<Option<ByteSize>, Error> {
    Ok(limits.number(key, 1.0, MAX_MIB)?.map(|mib| ByteSize((mib * ByteSize::mib(1).as_u64() as f64) as u64)))
}

pub(super) fn seconds(limits: &Yaml, key: &str) -> Result<Option<Duration>, Error> {
    Ok(limits.number(key, 1.0, DAY)?.map(duration))
}

fn duration(seconds: f64) -> Duration {
    Duration::from_micros((seconds * 1e6).round() as u64)
}

impl Loader<'_> {
    pub(super) fn limits(&self, limits: &Yaml) -> Result<Limits, Error> {
        let multiplier = limits.table("time_multipliers")?.number("ac_to_time_limit", 1.0, 1000.0)?;
        let multiplier = multiplier.or(limits.number("time_multiplier", 1.0, 1000.0)?);
        let timing = Timing {
            percent: (100.0 * multiplier.unwrap_or(if self.legacy { 5.0 } else { 2.0 })).round() as u32,
            step: duration(limits.number("time_resolution", 0.001, DAY)?.unwrap_or(1.0)),
        };
        let stated = match limits.number("time_limit", 0.001, DAY)? {
            None => self.domjudge_time()?,
            stated => stated,
        };
        Ok(Limits {
            time: stated.map_or(TIMING_CAP, duration),
            memory: mebibytes(limits, "memory")?.unwrap_or(ByteSize::mib(2048)),
            output: mebibytes(limits, "output")?.unwrap_or(ByteSize::mib(8)),
            exact: true,
            timing: stated.is_none().then_some(timing),
        })
    }

    /// In seconds, from either of the files in which DOMjudge and BAPCtools keep it.
    fn domjudge_time(&self) -> Result<Option<f64>, Error> {
        for (name, key) in [(".timelimit", ""), (DOMJUDGE, "timelimit")] {
            let path = self.package.folder.join(name);
            let text = self.package.text(&path)?.unwrap_or_default();
            let Some(value) = text.lines().find_map(|line| line.trim().strip_prefix(key)) else { continue };
            let time = value.trim_matches([' ', '\t', '=', '"', '\'']).parse().ok();
            let time = time.filter(|time| (0.001..=DAY).contains(time));
            return time.map(Some).ok_or_else(|| Error::invalid(&path, "the time limit should be a number of seconds"));
        }
        Ok(None)
    }
}
