//! Adds the groups up: as a plain sum, or through the problem's tree of graders.

use judge_problem::{Grading, Group, Mark, Part, Problem, Program, Score, Test, Verdict};

use super::group::{blocker, overall, score_group};
use crate::{GroupResult, JudgeError, TestResult};

/// Asks for one thing at a time, and is a pure function of what it is told. So stored results can be scored again,
/// and whoever runs the tests need not know the format.
pub(crate) struct Scorer<'a> {
    problem: &'a Problem,
    /// Whether the problem has a tree of graders.
    root: Option<&'a Grading>,
    /// The nodes of that tree that are not finished, from the root down.
    open: Vec<Node<'a>>,
    /// `None` until the root is finished, and after a judge error.
    root_mark: Option<Mark>,
    groups: Vec<GroupResult>,
    tests: Vec<TestResult>,
}

/// What the scorer needs next.
pub(crate) enum Next<'a> {
    /// Answer with [`Scorer::add_group`]. Unless the group is `needed`, its tests can't change the score.
    Group {
        group: &'a Group,
        needed: bool,
    },
    /// Answer with [`Scorer::add_grader_reply`]: what this program makes of the marks.
    Grader {
        program: &'a Program,
        args: &'a [String],
        marks: Vec<Mark>,
    },
    Done,
}

pub(crate) struct Scored {
    pub(crate) verdict: Verdict,
    /// `None` after a judge error.
    pub(crate) score: Option<Score>,
    pub(crate) groups: Vec<GroupResult>,
    pub(crate) tests: Vec<TestResult>,
}

struct Node<'a> {
    grading: &'a Grading,
    /// Where its results begin, among the scorer's tests.
    first_test: usize,
    /// The parts that are not finished.
    parts: &'a [Part],
    marks: Vec<Mark>,
    /// False if the node is skipped, or holds a judge error.
    has_mark: bool,
    /// Whether a failure has ended it early.
    stopped: bool,
}

impl<'a> Scorer<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let root = problem.tree();
        let open = Vec::from_iter(root.map(|root| Node::new(root, true, 0)));
        Self { problem, root, open, root_mark: None, groups: Vec::new(), tests: Vec::new() }
    }

    /// It fails if a node's score is outside the bounds that the problem states.
    pub(crate) fn next(&mut self) -> Result<Next<'a>, JudgeError> {
        while let Some(node) = self.open.last() {
            match (node.parts.first(), &node.grading.grader) {
                (Some(Part::Tests(_) | Part::Group(_)), _) => break,
                (Some(Part::Node(inner)), _) => self.open.push(Node::new(inner, node.counts(), self.tests.len())),
                (None, _) if !node.has_mark => self.close(None)?,
                (None, Some((program, args))) if !node.marks.is_empty() => {
                    return Ok(Next::Grader { program, args, marks: node.marks.clone() });
                }
                (None, _) => self.close(Some(node.grading.combine.apply(&node.marks)))?,
            }
        }
        Ok(match self.problem.groups.get(self.groups.len()) {
            Some(group) => Next::Group { group, needed: self.counts() && blocker(group, &self.groups).is_none() },
            None => Next::Done,
        })
    }

    /// `results` has one for each of the group's tests, skipped ones too.
    pub(crate) fn add_group(&mut self, mut results: Vec<TestResult>) {
        let group = &self.problem.groups[self.groups.len()];
        let mut scored = score_group(group, &results, &self.groups);
        if !self.counts() {
            scored.verdict = Verdict::Skipped;
            scored.score = Some(Score::zero());
        }
        if let Some(node) = self.open.last_mut() {
            node.finish_part(node.marks_of(group, &scored, &results));
        }
        self.groups.push(scored);
        self.tests.append(&mut results);
    }

    pub(crate) fn add_grader_reply(&mut self, mark: Mark) -> Result<(), JudgeError> {
        self.close(Some(mark))
    }

    /// Once [`Scorer::next`] is done.
    pub(crate) fn finish(self) -> Scored {
        let overall = overall(self.tests.iter().map(|test| test.verdict));
        let (verdict, score) = match (self.root, self.root_mark) {
            _ if overall == Verdict::JudgeError => (Verdict::JudgeError, None),
            (None, _) => (overall, self.groups.iter().map(|group| group.score.as_ref()).sum()),
            (Some(_), None) => (Verdict::JudgeError, None),
            (Some(root), Some(mark)) if mark.verdict.passed() || root.scores_when_rejected => {
                (shown_verdict(&mark, root, &self.tests), Some(mark.score))
            }
            (Some(_), Some(mark)) => (mark.verdict, Some(Score::zero())),
        };
        Scored { verdict, score, groups: self.groups, tests: self.tests }
    }

    /// Whether the next group counts, as far as the tree has a say.
    fn counts(&self) -> bool {
        self.open.last().is_none_or(Node::counts)
    }

    /// Ends the innermost node, and hands its mark to the one above.
    fn close(&mut self, mark: Option<Mark>) -> Result<(), JudgeError> {
        let Some(Node { grading, first_test, .. }) = self.open.pop() else { return Ok(()) };
        if let Some(mark) = &mark {
            self.check_bounds(grading, mark)?;
            // A node that is one group's tests is how that group is shown.
            if let ([Part::Tests(_)], Some(group)) = (&grading.parts[..], self.groups.last_mut())
                && group.blocked_by.is_none()
            {
                group.verdict = shown_verdict(mark, grading, &self.tests[first_test..]);
                group.score = Some(mark.score.clone());
            }
        }
        match self.open.last_mut() {
            Some(parent) => parent.finish_part(mark.map(|mark| vec![mark])),
            None => self.root_mark = mark,
        }
        Ok(())
    }

    fn check_bounds(&self, node: &Grading, mark: &Mark) -> Result<(), JudgeError> {
        // Graders and checkers work in floating point.
        let score = mark.score.rounded(5);
        let (side, bound) = match (&node.lowest, &node.highest) {
            _ if !mark.verdict.passed() => return Ok(()),
            (Some(lowest), _) if score < lowest.rounded(5) => ("below", lowest),
            (_, Some(highest)) if score > highest.rounded(5) => ("above", highest),
            _ => return Ok(()),
        };
        let why = format!("{} scored {score}, which is {side} its bound of {bound}", node.name);
        Err(JudgeError::BrokenProgram { path: self.problem.folder.clone(), why })
    }
}

impl<'a> Node<'a> {
    fn new(grading: &'a Grading, counts: bool, first_test: usize) -> Self {
        Self { grading, first_test, parts: &grading.parts, marks: Vec::new(), has_mark: counts, stopped: false }
    }

    /// Whether its next part counts.
    fn counts(&self) -> bool {
        self.has_mark && !self.stopped
    }

    /// `marks` is `None` if the part holds a judge error.
    fn finish_part(&mut self, marks: Option<Vec<Mark>>) {
        self.parts = &self.parts[1..];
        if !self.counts() {
            return;
        }
        self.has_mark = marks.is_some();
        for mark in marks.unwrap_or_default() {
            self.stopped = self.grading.stops_at_failure && !mark.verdict.passed();
            self.marks.push(mark);
            if self.stopped {
                break;
            }
        }
    }

    /// The marks of its next part, which is this group; `None` if that holds a judge error.
    fn marks_of(&self, group: &Group, scored: &GroupResult, results: &[TestResult]) -> Option<Vec<Mark>> {
        let whole = Mark { verdict: accepted_or(scored.verdict), score: scored.score.clone()? };
        if matches!(self.parts[0], Part::Group(_)) || scored.blocked_by.is_some() {
            return Some(vec![whole]);
        }
        Some(group.tests.iter().zip(results).map(|(test, result)| self.mark_of_test(group, test, result)).collect())
    }

    fn mark_of_test(&self, group: &Group, test: &Test, result: &TestResult) -> Mark {
        let awarded = result.detail.as_ref().and_then(|detail| detail.points.as_ref());
        let score = match (awarded, &self.grading.accept_score) {
            _ if !result.verdict.passed() => self.grading.reject_score.clone(),
            (Some(points), _) => points.clone(),
            (None, Some(score)) if result.verdict == Verdict::Accepted => score.clone(),
            (None, _) => &result.share() * &group.worth(test),
        };
        Mark { verdict: accepted_or(result.verdict), score }
    }
}

/// A mark is never PA.
fn accepted_or(verdict: Verdict) -> Verdict {
    if verdict.passed() { Verdict::Accepted } else { verdict }
}

/// To be accepted for less than the best score is PA.
fn shown_verdict(mark: &Mark, node: &Grading, tests: &[TestResult]) -> Verdict {
    let falls_short = node.best.as_ref().is_some_and(|best| mark.score.shown() < best.shown());
    // Under a custom grader, `best` is only a bound, and often one that the node inherits from the whole problem.
    // Nothing beats passing every test, unless the checker hands out points.
    let is_solved = |test: &TestResult| {
        test.verdict == Verdict::Accepted && test.detail.as_ref().is_none_or(|detail| detail.points.is_none())
    };
    let is_unbeatable = !node.graders().is_empty() && tests.iter().all(is_solved);
    if mark.verdict.passed() && falls_short && !is_unbeatable { Verdict::Partial } else { mark.verdict }
}

#[cfg(test)]
mod tests {
    use judge_problem::{ScoreRule, Scoring};

    use super::*;

    fn node(parts: Vec<Part>, change: impl FnOnce(&mut Grading)) -> Grading {
        let mut node = Grading::default();
        node.parts = parts;
        change(&mut node);
        node
    }

    /// The groups `a` and `b`, of two tests that are worth 10 each. In each node, a failure stops the rest.
    fn problem(change_root: impl FnOnce(&mut Grading)) -> Problem {
        let mut problem = Problem::default();
        let mut parts = Vec::new();
        for name in ["a", "b"] {
            let mut group = Group::default();
            group.name = name.into();
            group.points = 20.into();
            group.scoring = Scoring::Sum;
            group.tests = vec![Test::default(); 2];
            problem.groups.push(group);
            parts.push(Part::Node(Box::new(node(vec![Part::Tests(name.into())], |node| node.stops_at_failure = true))));
        }
        problem.grading = Some(node(parts, change_root));
        problem
    }

    /// What the scorer asks for, then the result. A grader accepts for 7.
    fn score(problem: &Problem, verdicts: &str) -> Result<String, JudgeError> {
        let mut results = verdicts.split(' ').map(|code| TestResult::new("test".into(), code.parse().unwrap()));
        let mut scorer = Scorer::new(problem);
        let mut story = String::new();
        loop {
            match scorer.next()? {
                Next::Group { group, needed } => {
                    story += &format!("{}{}, ", if needed { "" } else { "not " }, group.name);
                    scorer.add_group(results.by_ref().take(2).collect());
                }
                Next::Grader { marks, .. } => {
                    story += &format!("grade {} and {}, ", marks[0].score, marks[1].score);
                    scorer.add_grader_reply(Mark { verdict: Verdict::Accepted, score: 7.into() })?;
                }
                Next::Done => break,
            }
        }
        let Scored { verdict, score, .. } = scorer.finish();
        Ok(format!("{story}{verdict} {}", score.map_or("?".into(), |score| score.to_string())))
    }

    #[test]
    fn the_same_results_score_by_the_trees_rules() {
        let results = "AC WA AC AC";
        type Change = fn(&mut Grading);
        let cases: [(Change, &str); 5] = [
            (|_| (), "a, b, WA 0"),
            (|root| root.scores_when_rejected = true, "a, b, WA 30"),
            (|root| root.combine.any_will_do = true, "a, b, AC 30"),
            (|root| root.stops_at_failure = true, "a, not b, WA 0"),
            (|root| root.grader = Some(Default::default()), "a, b, grade 10 and 20, AC 7"),
        ];
        for (change, expected) in cases {
            assert_eq!(score(&problem(change), results).unwrap(), expected);
        }
    }

    #[test]
    fn tests_after_a_stop_earn_nothing_even_if_they_were_run() {
        let problem = problem(|root| root.scores_when_rejected = true);
        assert_eq!(score(&problem, "WA AC AC AC").unwrap(), "a, b, WA 20");
    }

    #[test]
    fn less_than_the_best_score_is_partial() {
        let problem = problem(|root| {
            root.combine.scores = ScoreRule::Mean;
            root.best = Some(40.into());
        });
        assert_eq!(score(&problem, "AC AC AC AC").unwrap(), "a, b, PA 20");
    }

    #[test]
    fn a_custom_graders_score_for_passing_every_test_is_not_partial() {
        let problem = problem(|root| {
            root.grader = Some(Default::default());
            root.best = Some(100.into());
        });
        assert_eq!(score(&problem, "AC AC AC AC").unwrap(), "a, b, grade 20 and 20, AC 7");
        assert_eq!(score(&problem, "AC WA AC AC").unwrap(), "a, b, grade 10 and 20, PA 7");
    }

    #[test]
    fn a_judge_error_leaves_the_score_unknown_and_asks_no_grader() {
        let problem = problem(|root| root.grader = Some(Default::default()));
        assert_eq!(score(&problem, "JE SKIP SKIP SKIP").unwrap(), "a, not b, JE ?");
    }

    #[test]
    fn a_score_past_its_bound_is_the_problems_fault() {
        let error = score(&problem(|root| root.highest = Some(39.into())), "AC AC AC AC").unwrap_err();
        assert!(error.to_string().ends_with("scored 40, which is above its bound of 39"), "{error}");
    }
}
