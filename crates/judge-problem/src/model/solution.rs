//! The problem's own solutions, and what `verify` expects of each.

use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;

use crate::{Limits, Program, Score, Verdict};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    pub program: Program,
    pub expected: Expectation,
    /// Limits for this solution alone.
    pub time: Option<Duration>,
    pub memory: Option<ByteSize>,
    /// The tests on which its time counts towards a derived time limit.
    pub timed_on: Vec<Arc<str>>,
    /// Whether an export may include it.
    pub exported: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expectation {
    /// The submission's verdict is one of these; any will do if there are none.
    pub verdicts: Vec<Verdict>,
    /// The lowest and the highest score, as shown.
    pub score: Option<(Score, Score)>,
    pub rules: Vec<Rule>,
}

impl Default for Expectation {
    fn default() -> Self {
        Self { verdicts: vec![Verdict::Accepted], score: None, rules: Vec::new() }
    }
}

impl Solution {
    pub(crate) fn new(program: Program, expected: Expectation) -> Self {
        Self { program, expected, time: None, memory: None, timed_on: Vec::new(), exported: true }
    }

    /// Whether it is filed as a correct one. Internal: it has no stable interface.
    pub fn must_pass(&self) -> bool {
        let only_passes = |verdicts: &[Verdict]| {
            verdicts.contains(&Verdict::Accepted) && verdicts.iter().all(|verdict| verdict.passed())
        };
        let on_all_tests = self.expected.rules.iter().filter(|rule| rule.scope.is_none());
        on_all_tests.map(|rule| &rule.permitted).chain([&self.expected.verdicts]).any(|verdicts| only_passes(verdicts))
    }

    /// The problem's `limits`, with this solution's own in their place.
    pub fn limits(&self, limits: Limits) -> Limits {
        let timing = if self.time.is_some() { None } else { limits.timing };
        Limits {
            time: self.time.unwrap_or(limits.time),
            memory: self.memory.unwrap_or(limits.memory),
            timing,
            ..limits
        }
    }
}

/// What is expected of a solution on some of the tests.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// What the package calls those tests; `None` if they are all.
    pub scope: Option<String>,
    pub tests: Vec<Arc<str>>,
    /// Every test gets one of these, unless there are none.
    pub permitted: Vec<Verdict>,
    /// Some test gets one of these, unless there are none.
    pub required: Vec<Verdict>,
    /// The checker says this on some test.
    pub message: Option<String>,
    /// The lowest and highest score of each of `groups` or, if there are none, of the solution.
    pub score: Option<(Score, Score)>,
    pub groups: Vec<String>,
}
