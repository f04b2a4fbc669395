//! One version of a problem, ready to be judged on.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use judge_exec::Digest;
use judge_problem::{Group, Limits, Problem, Program, Test, closest};

use super::files::TestData;
use super::sources::ProblemSources;
use crate::build::{Build, Built, Instrument, Recipe};
use crate::check::{Checkers, Comparer};
use crate::{Context, JudgeError, LimitRules, Submission};

/// A problem with its tests in the store and its checker built; [`prepare`](crate::prepare()) makes one.
///
/// It never reads the problem's files again, so an edit leaves the jobs that run on it alone. A part that could not
/// be made, such as a checker that does not compile, is kept as its error, and each job that needs it gets that.
pub struct PreparedProblem {
    model: Problem,
    parts: Arc<Parts>,
    /// The time of the slowest correct solution, where the time limit follows from that.
    slowest: Option<Result<Duration, JudgeError>>,
    digest: OnceLock<Digest>,
}

/// What was read and built.
pub(crate) struct Parts {
    pub(crate) sources: ProblemSources,
    /// By name.
    pub(crate) tests: HashMap<Arc<str>, Result<TestData, JudgeError>>,
    pub(crate) checkers: Result<Checkers, JudgeError>,
    pub(crate) comparer: Arc<Comparer>,
    /// By path.
    pub(crate) graders: BTreeMap<PathBuf, Result<Arc<Built>, JudgeError>>,
    pub(crate) limit_rules: LimitRules,
    /// What to tell the setter, if answers were missing and another solution than the reference wrote them.
    pub(crate) stand_in_warning: Option<String>,
}

impl PreparedProblem {
    pub(crate) fn new(model: Problem, parts: Parts) -> Self {
        Self { model, parts: Arc::new(parts), slowest: None, digest: OnceLock::new() }
    }

    pub(crate) fn with_slowest(self, slowest: Result<Duration, JudgeError>) -> Self {
        Self { slowest: Some(slowest), digest: OnceLock::new(), ..self }
    }

    /// The same problem with other groups, which are made of its own tests.
    pub fn with_groups(&self, groups: Vec<Group>) -> Self {
        let mut model = self.model.clone();
        model.groups = groups;
        Self { model, parts: self.parts.clone(), slowest: self.slowest.clone(), digest: OnceLock::new() }
    }

    pub fn model(&self) -> &Problem {
        &self.model
    }

    /// The name of this version. It changes with the settings, a test, a driver, a checker or the limits.
    pub fn digest(&self) -> Digest {
        *self.digest.get_or_init(|| {
            let tests = self.model.tests().map(|test| self.test(test).ok());
            let tests: Vec<_> = tests
                .map(|data| {
                    data.map(|data| (&data.input, &data.answer, &data.files, &data.expect_files, &data.unended_input))
                })
                .collect();
            let checkers = self.checkers().map(Checkers::digests).ok();
            let graders: Vec<_> = self.parts.graders.values().flatten().map(|grader| grader.digest()).collect();
            // Through `Debug`, so that no setting can be left out by mistake.
            let settings = format!("{:?} {:?}", self.model, self.limits(None).ok());
            Digest::of_value(&(settings, tests, checkers, graders, self.parts.sources.digest()))
        })
    }

    pub fn sources(&self) -> &ProblemSources {
        &self.parts.sources
    }

    /// A submission, built so that it shows its faults.
    pub(crate) async fn build_instrumented(
        &self,
        cx: &Context,
        submission: &Submission,
        instrument: Instrument,
    ) -> Result<Build, JudgeError> {
        let recipe = Recipe { instrument, ..Recipe::student() };
        self.sources().build_with(cx, &self.model, submission, recipe).await
    }

    pub fn test(&self, test: &Test) -> Result<&TestData, JudgeError> {
        let missing = || JudgeError::MissingTest { path: test.input.clone(), why: "this test is missing".into() };
        self.parts.tests.get(&test.name).ok_or_else(missing)?.as_ref().map_err(Clone::clone)
    }

    pub fn checkers(&self) -> Result<&Checkers, JudgeError> {
        self.parts.checkers.as_ref().map_err(Clone::clone)
    }

    pub(crate) fn comparer(&self) -> &Arc<Comparer> {
        &self.parts.comparer
    }

    /// What would keep every submission from being judged, if anything would.
    pub fn fault(&self) -> Option<JudgeError> {
        self.checkers().err().or_else(|| self.limits(None).err())
    }

    pub(crate) fn grader(&self, program: &Program) -> Result<Arc<Built>, JudgeError> {
        self.parts.graders[&program.path].clone()
    }

    pub fn stand_in_warning(&self) -> Option<&str> {
        self.parts.stand_in_warning.as_deref()
    }

    /// The limits that are `stated`, or else the problem's, as they hold here. A language's allowances come on top.
    pub fn limits(&self, stated: Option<Limits>) -> Result<Limits, JudgeError> {
        let mut limits = self.parts.limit_rules.apply(stated.unwrap_or(self.model.limits));
        if let (Some(timing), Some(slowest)) = (limits.timing.take(), &self.slowest) {
            limits.time = timing.limit(slowest.clone()?);
        }
        Ok(limits)
    }

    /// By its full name, or by its own if no other test has that.
    pub(crate) fn find_test(&self, name: &str) -> Result<(&Group, &Test), JudgeError> {
        let all = || self.model.groups.iter().flat_map(|group| group.tests.iter().map(move |test| (group, test)));
        let by_short_name: Vec<_> = all().filter(|(_, test)| test.short_name() == name).collect();
        let meant = match (all().find(|(_, test)| &*test.name == name), &by_short_name[..]) {
            (Some(found), _) | (None, &[found]) => return Ok(found),
            (None, [(_, first), ..]) => Some(&*first.name),
            (None, []) => closest(name, all().map(|(_, test)| &*test.name)),
        };
        let advice = meant.map_or_else(|| "`--verbose` lists them".into(), |meant| format!("did you mean `{meant}`?"));
        Err(JudgeError::Usage(format!("{} has no test `{name}`; {advice}", self.model.name)))
    }
}
