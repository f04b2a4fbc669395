//! The ICPC/Kattis problem package format: legacy, 2023-07-draft and 2025-09.

mod data;
mod entries;
mod graders;
mod programs;
mod scores;
mod submissions;
mod yaml;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use tempfile::TempDir;

use crate::package::{Package, marks};
use crate::{Checker, Error, Kind, Limits, Problem, Protocol, RemarkKind, Scale, TestBytes, Timing, Validator};
use yaml::Yaml;

pub(crate) const FILE: &str = "problem.yaml";
/// DOMjudge's own file, which its oldest packages have in place of problem.yaml.
const DOMJUDGE: &str = "domjudge-problem.ini";
/// Where a solution is cut off while the time limit is being derived.
const TIMING_CAP: Duration = Duration::from_secs(60);
const DAY: f64 = 86_400.0;
const MOST_MIB: f64 = 1024.0 * 1024.0;

const KEYS: &str = "problem_format_version type name uuid version author credits source source_url license rights_owner \
    embargo_until limits keywords languages allow_file_writing constants validation validator_flags grading scoring";
const LIMIT_KEYS: &str = "time_multiplier time_safety_margin time_multipliers time_limit time_resolution memory output code \
    compilation_time compilation_memory validation_time validation_memory validation_output validation_passes";

struct Loader<'a> {
    package: &'a mut Package,
    meta: Yaml,
    legacy: bool,
    /// The words of `type` and of `validation`.
    traits: Vec<String>,
    /// By what stands between the braces.
    constants: BTreeMap<String, String>,
    /// Holds the copies in which constants are filled in, and counts them.
    filled: Option<(Arc<TempDir>, usize)>,
    validators: Vec<Validator>,
    answer_validators: Vec<Validator>,
    has_checker: bool,
}

pub(crate) fn is_package(folder: &Path) -> bool {
    marks(&folder.join(FILE)) || (marks(&folder.join(DOMJUDGE)) && folder.join("data").is_dir())
}

pub(crate) fn load(package: &mut Package, mut problem: Problem) -> Result<Problem, Error> {
    let mut loader = Loader::open(package)?;
    let limits = loader.meta.table("limits")?;
    limits.expect(loader.package, LIMIT_KEYS);
    problem.limits = loader.limits(&limits)?;
    problem.most_source = limits.number("code", 1.0, 16.0 * 1024.0)?.map(|kib| ByteSize((kib * 1024.0) as u64));
    problem.title = first_text(&loader.meta, "name", "en").unwrap_or(problem.title);
    problem.source = first_text(&loader.meta, "source", "name");
    problem.test_bytes = TestBytes::Verbatim;
    problem.kind = match (loader.is("interactive"), loader.is("submit-answer")) {
        (false, false) => Kind::Batch,
        (true, false) => Kind::Interactive,
        (false, true) if !loader.is("multi-pass") => Kind::OutputOnly,
        _ => return Err(loader.meta.bad("type", "`submit-answer` without `interactive` or `multi-pass`")),
    };
    if loader.is("multi-pass") {
        problem.passes = limits.number("validation_passes", 2.0, 100.0)?.map_or(2, |passes| passes as u32);
    }
    problem.languages = loader.languages()?;
    problem.includes = loader.includes()?;
    loader.validators = loader.validators_in(["input_validators", "input_format_validators"])?;
    loader.answer_validators = loader.validators_in(["answer_validators", "answer_format_validators"])?;
    let judge = loader.output_validator()?;
    loader.has_checker = judge.is_some();
    if judge.is_none() && (problem.kind == Kind::Interactive || problem.passes > 1) {
        return Err(Error::invalid(
            &loader.meta.path,
            "a problem of this type needs an output validator, and has none",
        ));
    }

    let data = loader.data()?;
    let graded = loader.is("scoring") && (loader.legacy || data.has_grader_keys());
    (problem.groups, problem.grading) = if graded { loader.graded(&data)? } else { loader.scored(&data)? };
    let usual = problem.tests().last().map(|test| test.setup.clone()).ok_or_else(|| {
        Error::invalid(&problem.folder, "it has no tests in data/sample or data/secret; generate them first")
    })?;
    problem.comparison = usual.comparison.unwrap_or_default();
    let time = Duration::from_secs_f64(limits.number("validation_time", 1.0, DAY)?.unwrap_or(60.0));
    let unbounded = problem.grading.as_ref().is_some_and(|root| root.best.is_none());
    let judge = judge.map(|program| Checker {
        program,
        protocol: Protocol::Icpc,
        args: usual.checker_args.unwrap_or_default(),
        scale: if graded || unbounded { Scale::Free } else { Scale::Usual },
        time: Some(time),
    });
    if problem.kind == Kind::Interactive {
        problem.interactor = judge;
    } else {
        problem.checker = judge;
    }
    problem.specimens = loader.specimens(&data, problem.has_printed_answers())?;
    problem.solutions = loader.solutions(&problem, graded)?;
    loader.note_static_validator()?;
    problem.scratch.extend(loader.filled.map(|(folder, _)| folder));
    Ok(Problem { validators: loader.validators, answer_validators: loader.answer_validators, ..problem })
}

impl<'a> Loader<'a> {
    fn open(package: &'a mut Package) -> Result<Self, Error> {
        let path = package.folder.join(FILE);
        let meta = Yaml::parse(&path, &package.text(&path)?.unwrap_or_default())?;
        let versions = ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09", "draft"];
        let legacy = meta.choice("problem_format_version", &versions.map(|name| (name, name.starts_with("legacy"))))?;
        meta.expect(package, KEYS);
        let mut traits = Vec::new();
        for (key, known) in [
            ("type", &["pass-fail", "scoring", "multi-pass", "interactive", "submit-answer"][..]),
            ("validation", &["default", "custom", "score", "interactive", "multi-pass"]),
        ] {
            let words: Vec<String> = meta.words(key)?.iter().map(|word| word.to_lowercase()).collect();
            if words.iter().any(|word| !known.contains(&word.as_str())) {
                return Err(meta.bad(key, &format!("made of: {}", known.join(", "))));
            }
            traits.extend(words);
        }
        let (table, mut constants) = (meta.table("constants")?, BTreeMap::new());
        for name in table.keys() {
            let variants = if table.is_table(name) { table.table(name)? } else { Yaml::default() };
            for variant in variants.keys() {
                constants.insert(format!("{name}.{variant}"), variants.text(variant)?.unwrap_or_default());
            }
            let value = if table.is_table(name) { variants.text("value")? } else { table.text(name)? };
            let value = value.ok_or_else(|| table.bad(name, "a value, or a map with `value`"))?;
            constants.extend([(name.into(), value.clone()), (format!("{name}.value"), value)]);
        }
        let legacy = legacy.unwrap_or(true);
        Ok(Self {
            package,
            meta,
            legacy,
            traits,
            constants,
            filled: None,
            validators: Vec::new(),
            answer_validators: Vec::new(),
            has_checker: false,
        })
    }

    fn is(&self, word: &str) -> bool {
        self.traits.iter().any(|known| known == word)
    }

    fn limits(&self, limits: &Yaml) -> Result<Limits, Error> {
        let mib = |key, usual| {
            Ok::<_, Error>(ByteSize((limits.number(key, 1.0, MOST_MIB)?.unwrap_or(usual) * MOST_MIB) as u64))
        };
        let seconds = |seconds: f64| Duration::from_micros((seconds * 1e6).round() as u64);
        let multiplier = limits.table("time_multipliers")?.number("ac_to_time_limit", 1.0, 1000.0)?;
        let multiplier = multiplier.or(limits.number("time_multiplier", 1.0, 1000.0)?);
        let timing = Timing {
            percent: (100.0 * multiplier.unwrap_or(if self.legacy { 5.0 } else { 2.0 })).round() as u32,
            step: seconds(limits.number("time_resolution", 0.001, DAY)?.unwrap_or(1.0)),
        };
        let stated = match limits.number("time_limit", 0.001, DAY)? {
            None => self.domjudge_time()?,
            stated => stated,
        };
        Ok(Limits {
            time: stated.map_or(TIMING_CAP, seconds),
            memory: mib("memory", 2048.0)?,
            output: mib("output", 8.0)?,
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

    fn note_static_validator(&mut self) -> Result<(), Error> {
        let path = self.package.folder.join("static_validator");
        if !self.package.entries(&path)?.is_empty() {
            let why = "static validators are not run, and their points are not given";
            self.package.remark(RemarkKind::NotApplied, &path, why);
        }
        Ok(())
    }

    fn minimises(&self) -> Result<bool, Error> {
        let table = self.meta.table(if self.meta.has("grading") { "grading" } else { "scoring" })?;
        Ok(table.choice("objective", &[("min", true), ("max", false)])?.unwrap_or(false))
    }
}

/// A value that may be a text, a map with the `preferred` key, or a list of either.
fn first_text(meta: &Yaml, key: &str, preferred: &str) -> Option<String> {
    let value = meta.get(key)?;
    let value = value.get(0).unwrap_or(value);
    let value = value.get(preferred).or_else(|| value.as_object()?.values().next()).unwrap_or(value);
    value.as_str().map(Into::into)
}
