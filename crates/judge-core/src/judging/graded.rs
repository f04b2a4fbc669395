//! Judges the groups in order and adds up the score: as a plain sum, or through the problem's tree of graders.

use std::sync::Arc;

use judge_problem::{Grading, Group, Mark, Part, Program, Score, Test, Verdict};

use super::trial::Trial;
use super::{GroupResult, TestResult, scoring};
use crate::build::why_it_failed;
use crate::text::first_lines;
use crate::{Event, JudgeError};

/// The results so far, and at the end the submission's.
pub(super) struct Sheet<'a> {
    all_tests: bool,
    transcribed: Option<&'a Arc<str>>,
    pub(super) groups: Vec<GroupResult>,
    pub(super) tests: Vec<TestResult>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(all_tests: bool, transcribed: Option<&'a Arc<str>>) -> Self {
        Self { all_tests, transcribed, groups: Vec::new(), tests: Vec::new() }
    }
}

impl Trial<'_> {
    /// The submission's verdict and score.
    pub(super) async fn fill(&self, sheet: &mut Sheet<'_>) -> Result<(Verdict, Option<Score>), JudgeError> {
        let groups = &self.problem.groups;
        let Some(root) = self.problem.tree() else {
            for group in groups {
                self.enter(group, true, sheet).await;
            }
            let verdict = scoring::overall(sheet.tests.iter().map(|test| test.verdict));
            let score = sheet.groups.iter().map(|group| group.score.as_ref()).sum::<Option<Score>>();
            return Ok((verdict, score.filter(|_| verdict != Verdict::JudgeError)));
        };
        let mark = self.node(root, true, sheet).await?;
        Ok(match mark.filter(|_| sheet.tests.iter().all(|test| test.verdict != Verdict::JudgeError)) {
            None => (Verdict::JudgeError, None),
            Some(mark) if mark.verdict.passed() || root.scores_when_rejected => (shown(&mark, root), Some(mark.score)),
            Some(mark) => (mark.verdict, Some(Score::zero())),
        })
    }

    /// Adds a group to the sheet. Unless it is `wanted`, its tests are skipped.
    async fn enter(&self, group: &Group, wanted: bool, sheet: &mut Sheet<'_>) {
        let runs = sheet.all_tests || (wanted && scoring::blocker(group, &sheet.groups).is_none());
        let mut results = if runs { self.group(group, sheet.all_tests).await } else { Vec::new() };
        self.engine.emit(Event::Finished(group.tests.len() - results.len()));
        let skipped = group.tests[results.len()..].iter();
        results.extend(skipped.map(|test| TestResult::new(test.name.clone(), Verdict::Skipped)));
        let mut scored = scoring::score_group(group, &results, &sheet.groups);
        if !wanted {
            (scored.verdict, scored.score) = (Verdict::Skipped, Some(Score::zero()));
        }
        sheet.groups.push(scored);
        if let Some(at) = group.tests.iter().position(|test| Some(&test.name) == sheet.transcribed) {
            let again = self.test(group, &group.tests[at], true).await;
            results[at].detail_mut().transcript = again.detail.and_then(|detail| detail.transcript);
        }
        sheet.tests.append(&mut results);
    }

    /// `None` if the node is not `wanted`, or holds a judge error.
    async fn node(&self, node: &Grading, wanted: bool, sheet: &mut Sheet<'_>) -> Result<Option<Mark>, JudgeError> {
        let (mut marks, mut known) = (Vec::<Mark>::new(), wanted);
        let mut stopped = false;
        for part in &node.parts {
            let counts = known && !stopped;
            let found = match part {
                Part::Node(inner) => Box::pin(self.node(inner, counts, sheet)).await?.map(|mark| vec![mark]),
                Part::Tests(_) | Part::Group(_) => self.leaf(node, part, counts, sheet).await,
            };
            known &= !counts || found.is_some();
            for mark in found.into_iter().flatten().filter(|_| counts) {
                stopped = node.stops_at_failure && !mark.verdict.passed();
                marks.push(mark);
                if stopped {
                    break;
                }
            }
        }
        if !known {
            return Ok(None);
        }
        let mark = match &node.grader {
            Some((grader, args)) if !marks.is_empty() => self.ask(grader, args, &marks).await?,
            _ => node.combine.apply(&marks),
        };
        self.check_range(node, &mark)?;
        if let ([Part::Tests(_)], Some(group)) = (&node.parts[..], sheet.groups.last_mut())
            && group.blocked_by.is_none()
        {
            (group.verdict, group.score) = (shown(&mark, node), Some(mark.score.clone()));
        }
        Ok(Some(mark))
    }

    async fn leaf(&self, node: &Grading, part: &Part, wanted: bool, sheet: &mut Sheet<'_>) -> Option<Vec<Mark>> {
        let (group, start) = (&self.problem.groups[sheet.groups.len()], sheet.tests.len());
        self.enter(group, wanted, sheet).await;
        let scored = sheet.groups.last()?;
        let whole = Mark { verdict: accepted_or(scored.verdict), score: scored.score.clone()? };
        if matches!(part, Part::Group(_)) || scored.blocked_by.is_some() {
            return Some(vec![whole]);
        }
        let mark = |(test, result): (&Test, &TestResult)| {
            let awarded = result.detail.as_ref().and_then(|detail| detail.points.clone());
            let score = if result.verdict.passed() {
                let unscored = node.accept_score.clone().filter(|_| result.verdict == Verdict::Accepted);
                awarded.or(unscored).unwrap_or_else(|| &result.share() * &group.worth(test))
            } else {
                node.reject_score.clone()
            };
            Mark { verdict: accepted_or(result.verdict), score }
        };
        Some(group.tests.iter().zip(&sheet.tests[start..]).map(mark).collect())
    }

    fn check_range(&self, node: &Grading, mark: &Mark) -> Result<(), JudgeError> {
        // Graders and checkers work in floating point.
        let score = mark.score.rounded(5);
        let low = node.lowest.as_ref().filter(|lowest| score < lowest.rounded(5)).map(|bound| ("below", bound));
        let high = node.highest.as_ref().filter(|highest| score > highest.rounded(5)).map(|bound| ("above", bound));
        let Some((side, bound)) = low.or(high).filter(|_| mark.verdict.passed()) else { return Ok(()) };
        let why = format!("{} scored {score}, which is {side} its bound of {bound}", node.name);
        Err(JudgeError::BrokenProgram { path: self.problem.folder.clone(), why })
    }

    /// A grader reads a line of `VERDICT SCORE` for each part, and prints one.
    async fn ask(&self, grader: &Program, args: &[String], marks: &[Mark]) -> Result<Mark, JudgeError> {
        let engine = self.engine;
        let line = |mark: &Mark| format!("{} {}\n", code(mark.verdict), mark.score.to_f64());
        let mut action = engine.untimed(&*engine.tool(grader).await?, args);
        action.main.stdin = engine.store().put(marks.iter().map(line).collect::<String>().as_bytes())?;
        let ran = engine.run(&action).await?.main;
        let said = first_lines(&engine.store().read_start(&ran.stdout, 4096)?, 5);
        let reply = match said.split_whitespace().collect::<Vec<_>>()[..] {
            [verdict, score] if ran.succeeded() => {
                let usual = [Verdict::Accepted, Verdict::WrongAnswer, Verdict::TimeLimit, Verdict::RuntimeError];
                // Of the verdicts that share a code, it means the one that it was given.
                let meant = marks.iter().map(|mark| mark.verdict).chain(usual).find(|known| code(*known) == verdict);
                meant.zip(score.parse().ok()).map(|(verdict, score)| Mark { verdict, score })
            }
            _ => None,
        };
        if let Some(reply) = reply {
            return Ok(reply);
        }
        engine.runner.forget(&action);
        let how = if ran.succeeded() {
            format!("printed `{said}`, not a verdict and a score")
        } else {
            why_it_failed(&ran, &action.main)
        };
        let why = format!("the grader {how}\n{}", first_lines(&engine.store().read_start(&ran.stderr, 4096)?, 10));
        Err(JudgeError::BrokenProgram { path: grader.path.clone(), why: why.trim_end().into() })
    }
}

/// Graders know four verdicts.
fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "AC",
        Verdict::TimeLimit => "TLE",
        Verdict::RuntimeError | Verdict::MemoryLimit => "RTE",
        _ => "WA",
    }
}

fn accepted_or(verdict: Verdict) -> Verdict {
    if verdict.passed() { Verdict::Accepted } else { verdict }
}

/// To be accepted for less than the best score is PA.
fn shown(mark: &Mark, node: &Grading) -> Verdict {
    let short = node.best.as_ref().is_some_and(|best| mark.score.shown() < best.shown());
    if mark.verdict.passed() && short { Verdict::Partial } else { mark.verdict }
}
