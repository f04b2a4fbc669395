//! Tests that are copies of one another.

use std::collections::HashMap;

use judge_problem::{Group, Origin};

use super::subject::{Case, Review, listed};
use crate::{Finding, Level};

impl Review<'_> {
    pub(super) fn duplicates(&self) -> Vec<Finding> {
        let mut copies: HashMap<_, Vec<&Case>> = HashMap::new();
        // Some interactors read their secret from the answer file, and a package's test may have arguments.
        let key = |case: &Case| (case.data.input.digest(), case.data.answer.digest(), format!("{:?}", case.test.setup));
        self.cases.iter().for_each(|case| copies.entry(key(case)).or_default().push(case));
        let sets = self.cases.iter().filter_map(|case| copies.remove(&key(case)));
        let (warnings, notes) =
            sets.filter_map(|set| self.duplicate(&set)).partition(|found| found.level == Level::Warning);
        [warnings, notes].into_iter().filter_map(merged).collect()
    }

    fn duplicate(&self, set: &[&Case]) -> Option<Finding> {
        // Only the test just before is looked at, which keeps a thousand copies cheap.
        let needless: Vec<_> = set.windows(2).filter(|pair| self.adds_nothing(pair[1], pair[0])).collect();
        let (level, first, copies, why) = match needless.first() {
            Some(pair) => (Level::Warning, pair[0], needless.iter().map(|pair| pair[1]).collect(), ""),
            // A package has no other way to put one test in two groups.
            None if set.len() == 1 || self.problem.testdata.is_none() => return None,
            None => (Level::Note, set[0], set[1..].to_vec(), ", in another group"),
        };
        let names: Vec<&str> = copies.iter().map(|case| &*case.test.name).collect();
        let verb = if names.len() == 1 { "is" } else { "are" };
        let seeds = match (&first.test.origin, &copies[0].test.origin) {
            (Some(Origin::Generator { seed, .. }), Some(Origin::Generator { seed: other, .. })) if seed != other => {
                ", though the seeds differ"
            }
            _ => why,
        };
        let message = format!("{} {verb} the same as {}{seeds}", listed(&names, 3), first.test.name);
        Some(Finding::new(level, "duplicate_test", &copies[0].test.input, message))
    }

    /// Whether whoever passes `earlier` is sure to have passed it before `later` counts. A link is deliberate.
    fn adds_nothing(&self, later: &Case, earlier: &Case) -> bool {
        let real = |case: &Case| case.test.input.canonicalize().ok();
        let follows = self.problem.testdata.is_some() && self.requires(later.group, earlier.group);
        (later.group.name == earlier.group.name || follows) && real(later) != real(earlier)
    }

    fn requires(&self, later: &Group, earlier: &Group) -> bool {
        let mut required: Vec<&String> = later.requires.iter().collect();
        for group in self.problem.groups.iter().rev() {
            if required.contains(&&group.name) {
                required.extend(&group.requires);
            }
        }
        required.contains(&&earlier.name)
    }
}

/// One finding for all, on the first one's file, with a line for each of the first few.
fn merged(findings: Vec<Finding>) -> Option<Finding> {
    const MAX_LINES: usize = 5;
    let mut lines: Vec<&str> = findings.iter().take(MAX_LINES).map(|finding| finding.message.as_str()).collect();
    let more = format!("and {} more sets of equal tests", findings.len().saturating_sub(MAX_LINES));
    if findings.len() > MAX_LINES {
        lines.push(&more);
    }
    Some(Finding { message: lines.join("\n"), ..findings.first()?.clone() })
}
