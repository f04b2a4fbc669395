//! Who has answered the calls, and which of them are used for what.
//!
//! Time here is the sum of the coordinator's beats, so a coordinator that was held up does not think its workers gone.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use judge_exec::{Digest, Installed, Tier, ToolchainRequest};
use serde::Serialize;

use crate::wire::{self, Needs, Platform, Presence};

/// Of the fastest worker that times runs to the slowest. The speed test's own noise is well below it.
const MAX_SPEED_RATIO: f64 = 1.2;
const MAX_ABSENT: usize = 256;
const MAX_INCOMPATIBLE: usize = 64;

#[derive(Default)]
pub(super) struct Roster {
    pub(super) now: Duration,
    /// A worker that has not answered for longer is absent.
    silence: Duration,
    /// By id. Some of those that have gone stay, for the summary.
    members: BTreeMap<u64, Member>,
    /// The names and stamps of workers of other versions.
    incompatible: BTreeSet<(String, String)>,
}

struct Member {
    presence: Presence,
    environment: Option<Digest>,
    heard: Duration,
    actions: u64,
}

/// The workers that meet some needs.
#[derive(Clone, Copy, Default)]
pub(super) struct Availability {
    pub(super) jobs: usize,
    pub(super) idle: bool,
    /// Since one was last heard; `None` if none ever was.
    pub(super) silent_for: Option<Duration>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WorkerSummary {
    pub name: String,
    pub version: String,
    pub arch: String,
    pub sandbox: Tier,
    pub cpu: String,
    pub jobs: u32,
    /// Of a fixed loop, in millions of steps a second.
    pub speed: u32,
    /// The version of each language that was asked for and that it has.
    pub toolchains: BTreeMap<String, String>,
    /// How many of its outcomes were used.
    pub actions: u64,
}

impl Member {
    fn name(&self) -> &str {
        &self.presence.profile.name
    }

    fn platform(&self) -> &Platform {
        &self.presence.profile.platform
    }
}

impl Roster {
    pub(super) fn new(silence: Duration) -> Self {
        Self { silence, ..Self::default() }
    }

    pub(super) fn hear(&mut self, mut presence: Presence, environment: Option<Digest>) {
        let mut actions = 0;
        if let Some(mut earlier) = self.members.remove(&presence.profile.id) {
            // After a long silence a worker looks into each request again. Until it has, its old offer stands.
            earlier.presence.offers.append(&mut presence.offers);
            presence.offers = earlier.presence.offers;
            actions = earlier.actions;
        }
        self.members.insert(presence.profile.id, Member { presence, environment, heard: self.now, actions });
        self.forget_long_gone();
    }

    /// A worker has a new id each time it starts, so a coordinator that runs for weeks meets ever more of them.
    fn forget_long_gone(&mut self) {
        let is_absent = |member: &&Member| self.now - member.heard > self.silence;
        let mut absent: Vec<_> =
            self.members.values().filter(is_absent).map(|member| (member.heard, member.presence.profile.id)).collect();
        absent.sort_unstable();
        for (_, id) in absent.into_iter().rev().skip(MAX_ABSENT) {
            self.members.remove(&id);
        }
    }

    pub(super) fn hear_incompatible(&mut self, name: String, stamp: String) {
        if self.incompatible.len() < MAX_INCOMPATIBLE {
            self.incompatible.insert((name, stamp));
        }
    }

    pub(super) fn name(&self, worker: u64) -> String {
        self.members.get(&worker).map_or("a worker", Member::name).into()
    }

    pub(super) fn credit(&mut self, worker: u64) {
        self.members.entry(worker).and_modify(|member| member.actions += 1);
    }

    fn present(&self) -> impl Iterator<Item = &Member> {
        self.members.values().filter(|member| self.now - member.heard <= self.silence)
    }

    /// The platform with the most jobs, of those that `tier` allows. No tier means any that protects.
    pub(super) fn choose_platform(&self, tier: Option<Tier>) -> Option<Platform> {
        let allowed = |member: &&Member| {
            let platform = member.platform();
            platform.arch == std::env::consts::ARCH
                && tier.map_or(platform.tier != Tier::None, |tier| tier == platform.tier)
        };
        let named = |member: &Member| (member.platform().tier.to_string(), member.platform().cpu.clone());
        most_jobs(self.present().filter(allowed), named).map(|member| member.platform().clone())
    }

    /// It changes when a worker's libraries do, and not when another worker of the same kind comes or goes. Workers that
    /// all agree have the environment that any one of them has.
    pub(super) fn environment(&self, platform: &Platform) -> Option<Digest> {
        let is_used =
            |member: &&Member| (&member.platform().arch, member.platform().tier) == (&platform.arch, platform.tier);
        let all: BTreeSet<Digest> =
            self.members.values().filter(is_used).filter_map(|member| member.environment).collect();
        if all.len() > 1 { Some(Digest::of_value(&all)) } else { all.first().copied() }
    }

    /// Each worker that has answered, as lines of a message that says why none will do.
    pub(super) fn describe(&self) -> String {
        let members = self.present().map(|member| {
            format!("\n  {}: {}, sandbox {}", member.name(), member.platform().arch, member.platform().tier)
        });
        members.chain(self.incompatible_warnings().map(|warning| format!("\n  {warning}"))).collect()
    }

    /// The version of a toolchain that the most jobs have, among the workers that time runs.
    pub(super) fn choose_toolchain(&self, platform: &Platform, request: usize) -> Option<Installed> {
        let offer = |member: &Member| member.presence.offers.get(&request)?.clone().ok();
        let fingerprint = |member: &Member| offer(member).map(|offer| offer.toolchain.fingerprint);
        let offering = self.present().filter(|member| member.platform() == platform && offer(member).is_some());
        offer(most_jobs(offering, fingerprint)?)
    }

    pub(super) fn all_have_answered(&self, platform: &Platform, request: usize) -> bool {
        let mut timers = self.present().filter(|member| member.platform() == platform).peekable();
        timers.peek().is_some() && timers.all(|member| member.presence.offers.contains_key(&request))
    }

    /// As lines of a message, one for each reason.
    pub(super) fn refusals(&self, platform: &Platform, request: usize) -> String {
        let mut reasons: BTreeMap<&str, Vec<&Member>> = BTreeMap::new();
        for member in self.present() {
            let reason = match member.presence.offers.get(&request) {
                Some(Err(why)) => why,
                _ if member.platform() != platform => "its sandbox or processor is not that of the other workers",
                _ => "it did not answer in time",
            };
            reasons.entry(reason).or_default().push(member);
        }
        reasons.into_iter().map(|(reason, members)| format!("\n  {}: {reason}", names(members))).collect()
    }

    pub(super) fn availability(&self, needs: &Needs) -> Availability {
        let mut availability = Availability::default();
        for member in
            self.members.values().filter(|member| needs.are_met_by(member.platform(), &member.presence.offers))
        {
            let silent = self.now - member.heard;
            availability.silent_for = Some(availability.silent_for.map_or(silent, |least| least.min(silent)));
            if silent <= self.silence {
                availability.jobs += member.presence.profile.jobs as usize;
                availability.idle |= member.presence.idle;
            }
        }
        availability
    }

    /// All that makes the workers unequal, each under a topic that does not change as more of the same kind join.
    pub(super) fn warnings(&self, platform: &Platform, chosen: &BTreeMap<usize, Installed>) -> Vec<(String, String)> {
        let mut found: BTreeMap<String, Vec<&Member>> = BTreeMap::new();
        for member in self.present() {
            let own = member.platform();
            let mut add = |text| found.entry(text).or_default().push(member);
            if (&own.arch, own.tier) != (&platform.arch, platform.tier) {
                let (arch, tier) = (&platform.arch, platform.tier);
                add(format!("not used, for being {} with sandbox {}, not {arch} with {tier}", own.arch, own.tier));
                continue;
            }
            if own.cpu != platform.cpu {
                add(format!(
                    "used only to build and check, for having {}; runs are timed on {}",
                    own.cpu, platform.cpu
                ));
            }
            for (request, wanted) in chosen {
                match member.presence.offers.get(request) {
                    Some(Ok(offer)) if offer.toolchain.fingerprint != wanted.toolchain.fingerprint => {
                        let other =
                            if offer.version == wanted.version { "another build of it" } else { &offer.version };
                        add(format!("not used for `{}`, for having {other}", wanted.version));
                    }
                    _ => {}
                }
            }
        }
        let grouped = found.into_iter().map(|(text, members)| (text.clone(), format!("{}: {text}", names(members))));
        let incompatible = self.incompatible_warnings().map(|text| (text.clone(), text));
        grouped.chain(incompatible).chain(self.speed_warning(platform)).collect()
    }

    fn incompatible_warnings(&self) -> impl Iterator<Item = String> {
        let ours = wire::stamp();
        self.incompatible
            .iter()
            .map(move |(name, stamp)| format!("{name}: not used, for running judge {stamp}, not {ours}"))
    }

    fn speed_warning(&self, platform: &Platform) -> Option<(String, String)> {
        let timers = || self.members.values().filter(|member| member.platform() == platform);
        let speed = |member: &&Member| member.presence.profile.speed.max(1);
        let (fastest, slowest) = (timers().max_by_key(speed)?, timers().min_by_key(speed)?);
        let ratio = f64::from(speed(&fastest)) / f64::from(speed(&slowest));
        let (fast, slow) = (fastest.name(), slowest.name());
        let text = format!(
            "workers differ in speed: {fast} is {ratio:.1} times as fast as {slow}, so a verdict near the time limit \
             may depend on which of them ran it"
        );
        (ratio > MAX_SPEED_RATIO).then(|| (format!("speed {ratio:.1}"), text))
    }

    pub(super) fn summary(&self, requests: &[ToolchainRequest]) -> Vec<WorkerSummary> {
        let summarise = |member: &Member| {
            let (profile, offers) = (member.presence.profile.clone(), &member.presence.offers);
            let version = |(at, request): (usize, &ToolchainRequest)| {
                Some((request.language.clone(), offers.get(&at)?.clone().ok()?.version))
            };
            WorkerSummary {
                name: profile.name,
                version: wire::stamp(),
                arch: profile.platform.arch,
                sandbox: profile.platform.tier,
                cpu: profile.platform.cpu,
                jobs: profile.jobs,
                speed: profile.speed,
                toolchains: requests.iter().enumerate().filter_map(version).collect(),
                actions: member.actions,
            }
        };
        let mut workers: Vec<_> = self.members.values().map(summarise).collect();
        workers.sort_by(|a, b| a.name.cmp(&b.name));
        workers
    }
}

/// One of the group with the most jobs. The greatest key breaks a tie, so the choice is the same each time.
fn most_jobs<'a, K: Ord>(members: impl Iterator<Item = &'a Member>, key: impl Fn(&Member) -> K) -> Option<&'a Member> {
    let mut groups = BTreeMap::new();
    for member in members {
        groups.entry(key(member)).or_insert((0, member)).0 += u64::from(member.presence.profile.jobs);
    }
    groups.into_values().max_by_key(|(jobs, _)| *jobs).map(|(_, member)| member)
}

fn names(members: Vec<&Member>) -> String {
    const MAX_NAMES: usize = 5;
    let mut names: Vec<&str> = members.into_iter().map(Member::name).collect();
    names.sort_unstable();
    let more = names.split_off(names.len().min(MAX_NAMES)).len();
    names.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

#[cfg(test)]
mod tests {
    use judge_exec::Toolchain;

    use super::*;
    use crate::wire::Profile;

    /// Each worker is a name, a processor, jobs, a speed and a compiler.
    fn roster(workers: &[(&str, &str, u32, u32, &str)]) -> Roster {
        let mut roster = Roster::new(Duration::from_secs(2));
        for (id, &(name, cpu, jobs, speed, compiler)) in (0..).zip(workers) {
            let platform = Platform { arch: std::env::consts::ARCH.into(), tier: Tier::Landlock, cpu: cpu.into() };
            let toolchain = Toolchain::new(Digest::of(compiler.as_bytes()), BTreeMap::new(), Vec::new()).into();
            let offers = [(0, Ok(Installed { toolchain, version: compiler.into() }))].into();
            roster.hear(
                Presence { profile: Profile { id, name: name.into(), platform, jobs, speed }, idle: true, offers },
                None,
            );
        }
        roster
    }

    fn warnings(roster: &Roster) -> Vec<String> {
        let platform = roster.choose_platform(None).unwrap();
        let chosen = [(0, roster.choose_toolchain(&platform, 0).unwrap())].into();
        roster.warnings(&platform, &chosen).into_iter().map(|(_, text)| text).collect()
    }

    #[test]
    fn runs_are_timed_on_the_processor_with_the_most_jobs() {
        let roster = roster(&[("a", "old", 2, 50, "gcc"), ("b", "old", 2, 50, "gcc"), ("c", "new", 3, 99, "gcc")]);
        assert_eq!(warnings(&roster), ["c: used only to build and check, for having new; runs are timed on old"]);
        let platform = roster.choose_platform(None).unwrap();
        let jobs =
            |timed| roster.availability(&Needs { platform: platform.clone(), timed, toolchains: [].into() }).jobs;
        assert_eq!((jobs(true), jobs(false)), (4, 7));
    }

    #[test]
    fn one_version_of_a_compiler_is_chosen() {
        let roster = roster(&[("a", "x", 1, 50, "gcc 13"), ("b", "x", 3, 50, "gcc 12"), ("c", "x", 1, 50, "gcc 13")]);
        assert_eq!(warnings(&roster), ["a, c: not used for `gcc 12`, for having gcc 13"]);
    }

    #[test]
    fn offer_stands_while_the_worker_looks_into_it_again() {
        let mut roster = roster(&[("a", "x", 1, 50, "gcc")]);
        let platform = roster.choose_platform(None).unwrap();
        roster.hear(Presence { offers: BTreeMap::new(), ..roster.members[&0].presence.clone() }, None);
        assert_eq!(
            roster.availability(&Needs { platform, timed: true, toolchains: [Digest::of(b"gcc")].into() }).jobs,
            1
        );
    }

    #[test]
    fn only_so_many_workers_that_have_gone_are_remembered() {
        let mut roster = roster(&[("a", "x", 1, 50, "gcc")]);
        let mut presence = roster.members[&0].presence.clone();
        for id in 1..=1000 {
            roster.now += Duration::from_secs(3);
            presence.profile.id = id;
            roster.hear(presence.clone(), None);
        }
        assert!(roster.members.keys().copied().eq(1000 - MAX_ABSENT as u64..=1000));
    }

    #[test]
    fn the_environment_changes_with_any_workers_libraries() {
        let mut roster = roster(&[("a", "x", 1, 50, "gcc"), ("b", "x", 1, 50, "gcc")]);
        let platform = roster.choose_platform(None).unwrap();
        let [old, new] = [b"old", b"new"].map(|libraries| Some(Digest::of(libraries)));
        let [one, both, mixed, upgraded] = [(0, old), (1, old), (0, new), (1, new)].map(|(id, environment)| {
            roster.hear(roster.members[&id].presence.clone(), environment);
            roster.environment(&platform)
        });
        assert_eq!([one, both, upgraded], [old, old, new]);
        assert!(![None, old, new].contains(&mixed));
    }

    #[test]
    fn unequal_speeds_are_reported() {
        assert_eq!(warnings(&roster(&[("a", "x", 1, 100, "gcc"), ("b", "x", 1, 110, "gcc")])), [""; 0]);
        let found = warnings(&roster(&[("a", "x", 1, 100, "gcc"), ("b", "x", 1, 150, "gcc")]));
        assert!(found.concat().starts_with("workers differ in speed: b is 1.5 times as fast as a"), "{found:?}");
    }
}
