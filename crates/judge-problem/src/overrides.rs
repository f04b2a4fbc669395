//! What a command line changes about a problem.

use std::path::PathBuf;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::IntoDeserializer;

use crate::compare_mode::{Mode, combine, fault_in_pattern, takes_tolerance};
use crate::{Error, Expectation, Focus, Problem, Program, Solution, Tolerance};

const FORMS: &str = "tokens, exact, case-insensitive, numbers, ignore-prompts, float=TOLERANCE and pattern=REGEX";

/// Internal: it has no stable interface.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// A model solution, which makes the answers that are missing.
    pub solution: Option<PathBuf>,
    pub compare: Option<CompareOption>,
    pub lenient: bool,
}

/// Modes with commas between, such as `ignore-prompts,float=0.01`. Internal: it has no stable interface.
#[derive(Clone, Debug, Default)]
pub struct CompareOption {
    modes: Vec<Mode>,
    tolerance: Option<Tolerance>,
    pattern: Option<String>,
}

impl FromStr for CompareOption {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |message: String| Error::Invalid { path: PathBuf::new(), line: None, message };
        let mut option = Self::default();
        // A pattern may hold commas, so it comes last.
        let (modes, pattern) = text.split_once("pattern=").map_or((text, None), |(modes, rest)| (modes, Some(rest)));
        if let Some(pattern) = pattern {
            fault_in_pattern(pattern).map_or(Ok(()), |why| Err(refuse(format!("bad pattern: {why}"))))?;
            option.modes.push(Mode::Pattern);
            option.pattern = Some(pattern.into());
        }
        for word in modes.split(',').map(|word| word.trim().to_lowercase()).filter(|word| !word.is_empty()) {
            let (name, bound) = word.strip_prefix("float=").map_or((&*word, None), |bound| ("float", Some(bound)));
            let mode: Result<Mode, serde::de::value::Error> = Mode::deserialize(name.into_deserializer());
            option.modes.push(mode.map_err(|_| refuse(format!("the modes are {FORMS}")))?);
            if let Some(bound) = bound {
                let absolute = bound.parse().ok().filter(|bound| (0.0..f64::INFINITY).contains(bound));
                let absolute = absolute.ok_or_else(|| refuse("a tolerance is a number such as 0.01 or 1e-6".into()))?;
                option.tolerance = Some(Tolerance { absolute, relative: 0.0 });
            }
        }
        match combine(&option.modes, None) {
            _ if option.modes.is_empty() => Err(refuse(format!("the modes are {FORMS}"))),
            None => Err(refuse("these modes contradict each other".into())),
            Some(_) => Ok(option),
        }
    }
}

impl Overrides {
    pub(crate) fn apply(&self, problem: &mut Problem) -> Result<(), Error> {
        problem.lenient |= self.lenient;
        if let Some(path) = &self.solution {
            let program = Program::at(path)?;
            problem.solutions.retain(|solution| solution.program.path != *path);
            problem.solutions.insert(0, Solution::new(program.clone(), Expectation::default()));
            problem.reference = Some(program);
        }
        self.compare.as_ref().map_or(Ok(()), |option| option.apply(problem))
    }
}

impl CompareOption {
    fn apply(&self, problem: &mut Problem) -> Result<(), Error> {
        let refuse = |why: &str| Error::invalid(&problem.folder, why);
        if problem.checker.is_some() || problem.interactor.is_some() || problem.has_unit_tests() {
            return Err(refuse("`--compare` would have no effect, since the problem's own code gives the verdict"));
        }
        let inherited = if takes_tolerance(&self.modes) { problem.comparison.tolerance } else { None };
        let how = combine(&self.modes, self.tolerance.or(inherited)).unwrap_or_default();
        let pattern = self.pattern.clone().or(problem.pattern.clone());
        if self.modes.contains(&Mode::Float) && how.tolerance.is_none() {
            return Err(refuse("it has no tolerance; give one, as in `--compare float=0.01`"));
        }
        if how.focus == Focus::Pattern && pattern.is_none() {
            return Err(refuse(r"it has no pattern; give one, as in `--compare 'pattern=sum is (\d+)'`"));
        }
        problem.comparison = how;
        problem.pattern = pattern;
        if self.pattern.is_some() {
            problem.pattern_place = None;
        }
        for test in problem.groups.iter_mut().flat_map(|group| &mut group.tests) {
            test.setup.comparison = None;
        }
        Ok(())
    }
}
