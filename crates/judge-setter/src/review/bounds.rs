//! Bounds of the validator that no test reaches.

use std::collections::{BTreeMap, BTreeSet};

use futures::{StreamExt, TryStreamExt, stream};
use judge_core::{JudgeError, cache};
use judge_problem::Validator;

use super::subject::{Case, Review, listed, or_nothing};
use crate::Finding;
use crate::sources::code_of;
use crate::table::{Table, integer};
use crate::validate::BOUNDS_LOG;

/// A first line with more words than this is data, not sizes.
const MAX_SIZES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Lower,
    Upper,
}

/// One value that a validator read, against one of its bounds.
#[derive(Clone, Debug)]
struct Reading {
    name: String,
    side: Side,
    /// The value and its bound; testlib tells neither.
    numbers: Option<(i128, i128)>,
    reached: bool,
}

impl Review<'_> {
    pub(super) async fn bounds(&self) -> Vec<Finding> {
        let Some(first) = self.problem.validators.first() else { return Vec::new() };
        let check = async {
            let mut findings = Vec::new();
            let mut any_tells = false;
            for validator in &self.problem.validators {
                // One that does not build here is reported with the tests.
                let Ok(Some(readings)) = self.readings(validator).await else { continue };
                any_tells = true;
                let warn = |message| Finding::warning("unreached_bound", &validator.program.path, message);
                findings.extend(self.unreached(&readings).into_iter().map(warn));
            }
            if !any_tells {
                let warn = |message| Finding::warning("unreached_bound", &first.program.path, message);
                findings.extend(self.room_in_first_line().await?.into_iter().map(warn));
            }
            Ok(findings)
        };
        or_nothing(check.await, &first.program.path)
    }

    /// For each test; `None` if the validator does not tell.
    async fn readings(&self, validator: &Validator) -> Result<Option<Vec<Vec<Reading>>>, JudgeError> {
        let is_testlib = code_of(&validator.program).replace(' ', "").contains("registerValidation(argc");
        let log = async |case: &Case<'_>| {
            // But for testlib's, this is the run that validates the test, so the cache has it.
            let mut action = self.validators.action(validator, case.group, Some(case.test), &case.data.input).await?;
            if is_testlib {
                action.main.argv.extend(["--testOverviewLogFileName".into(), BOUNDS_LOG.into()]);
            }
            let ran = cache::run(self.cx, &action).await?.main;
            let log = ran.file(BOUNDS_LOG).map(|log| self.cx.store().read(log)).transpose()?.unwrap_or_default();
            Ok::<_, JudgeError>(String::from_utf8_lossy(&log).lines().flat_map(parse).collect::<Vec<_>>())
        };
        let mut tells = false;
        for case in self.samples() {
            tells |= !log(case).await?.is_empty();
        }
        if !tells {
            return Ok(None);
        }
        stream::iter(&self.cases).map(log).buffered(2 * self.cx.slots()).try_collect().await.map(Some)
    }

    /// A bound is its name, its side, and the farthest that it lies in a group. So groups that have the same bound
    /// share the duty to reach it, and a group with a tighter one has to reach that itself.
    fn unreached(&self, readings: &[Vec<Reading>]) -> Vec<String> {
        let mut by_arguments: BTreeMap<_, Vec<(&Case, &Reading)>> = BTreeMap::new();
        for (case, readings) in self.cases.iter().zip(readings) {
            for reading in readings {
                let key = (&reading.name, reading.side, (&case.group.validator_args, &case.test.setup.validator_args));
                by_arguments.entry(key).or_default().push((case, reading));
            }
        }
        let mut by_bound: BTreeMap<_, Vec<(&Case, &Reading)>> = BTreeMap::new();
        for ((name, side, _), read) in by_arguments {
            let bounds = read.iter().filter_map(|(_, reading)| Some(reading.numbers?.1));
            let farthest = if side == Side::Lower { bounds.min() } else { bounds.max() };
            by_bound.entry((name, side, farthest)).or_default().extend(read);
        }
        let all_public = self.cases.iter().all(|case| case.group.public);
        let unreached = by_bound.iter().filter(|(_, read)| {
            read.iter().all(|(_, reading)| !reading.reached)
                && (all_public || read.iter().any(|(case, _)| !case.group.public))
        });
        let messages = unreached.map(|(&(name, side, _), read)| {
            let mut alike = by_bound.keys().filter(|other| (other.0, other.1) == (name, side));
            let groups: BTreeSet<&str> = read.iter().map(|(case, _)| case.group.name.as_str()).collect();
            let place = alike.nth(1).map(|_| format!(" in {}", listed(&Vec::from_iter(groups), 3)));
            let numbers = read.iter().filter_map(|(_, reading)| reading.numbers);
            let nearest =
                numbers.min_by_key(|(value, bound)| (value.abs_diff(*bound), std::cmp::Reverse(bound.unsigned_abs())));
            let nearest = nearest.map(|(value, bound)| format!(", {bound}; the nearest is {value}"));
            let side = if side == Side::Lower { "lower" } else { "upper" };
            format!(
                "no test{} reaches the {side} bound of {name}{}",
                place.unwrap_or_default(),
                nearest.unwrap_or_default()
            )
        });
        messages.collect()
    }

    /// For a validator that tells nothing: takes each number of the first line one step past its extreme in the
    /// tests. If that is still valid, no test is at the bound.
    async fn room_in_first_line(&self) -> Result<Vec<String>, JudgeError> {
        let mut firsts = Vec::new();
        let mut messages = Vec::new();
        for case in &self.cases {
            let start = Table::new(&self.cx.store().read_start(&case.data.input, 256)?);
            firsts.push((case, start.lines.into_iter().next().unwrap_or_default()));
        }
        let width = firsts.first().map_or(0, |(_, words)| words.len());
        if width > MAX_SIZES || firsts.iter().any(|(_, words)| words.len() != width) {
            return Ok(messages);
        }
        for (at, step) in (0..width).flat_map(|at| [(at, -1), (at, 1)]) {
            let numbers = firsts.iter().map(|(case, words)| Some((i128::from(integer(&words[at])?), case)));
            let numbers = numbers.collect::<Option<Vec<_>>>().unwrap_or_default();
            let Some((extreme, case)) = numbers.into_iter().max_by_key(|(number, _)| number * step) else { continue };
            let input = self.cx.store().read(&case.data.input)?;
            let (first, rest) = input.split_at(memchr::memchr(b'\n', &input).map_or(input.len(), |end| end + 1));
            let mut first = Table::new(first);
            first.lines[0][at] = (extreme + step).to_string().into_bytes();
            let input = self.cx.store().put(&[&first.bytes(), rest].concat())?;
            if self.validators.objection(case.group, Some(case.test), &input).await?.is_none() {
                let (side, than) = if step < 0 { ("lower", "less") } else { ("upper", "more") };
                messages.push(format!(
                    "no test reaches the {side} bound of number {} on line 1: {} is valid, and none has {than} than {extreme}",
                    at + 1,
                    extreme + step,
                ));
            }
        }
        Ok(messages)
    }
}

/// `LOW VALUE HIGH NAME`, or testlib's `"NAME": min-value-hit max-value-hit`.
fn parse(line: &str) -> Vec<Reading> {
    let reading = |name: &str, side, numbers, reached| Reading { name: name.trim().into(), side, numbers, reached };
    if let Some((name, hits)) = line.strip_prefix('"').and_then(|line| line.rsplit_once("\":")) {
        let sides = [(Side::Lower, "min-value-hit"), (Side::Upper, "max-value-hit")];
        return sides.map(|(side, sign)| reading(name, side, None, hits.contains(sign))).into();
    }
    let [low, value, high, name] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else { return Vec::new() };
    let sides = [(Side::Lower, low), (Side::Upper, high)].into_iter().filter_map(|(side, bound)| {
        let (value, bound): (i128, i128) = (value.parse().ok()?, bound.parse().ok()?);
        // The ends of the type stand for no bound at all.
        let is_bound = bound != i64::MIN.into() && bound != i64::MAX.into();
        is_bound.then(|| reading(name, side, Some((value, bound)), value == bound))
    });
    sides.collect()
}
