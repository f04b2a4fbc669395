//! Scores that are not a plain sum over groups: a tree, in which each node combines the marks of its parts.

use crate::{Program, Score, Verdict};

/// A node of the tree. Its leaves name the problem's groups, each once and in order.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Grading {
    pub name: String,
    pub parts: Vec<Part>,
    /// Whether the parts after a rejected one are left out.
    pub stops_at_failure: bool,
    pub combine: Combine,
    /// A program, with its arguments, that takes the place of `combine`.
    pub grader: Option<(Program, Vec<String>)>,
    /// What an accepted test directly in this node scores if its checker names no score; else its worth.
    pub accept_score: Option<Score>,
    /// What a rejected test directly in this node scores.
    pub reject_score: Score,
    /// A score outside these is a judge error.
    pub lowest: Option<Score>,
    pub highest: Option<Score>,
    /// What a perfect submission scores; `None` if there is no telling.
    pub best: Option<Score>,
    /// For the root: whether a rejected submission keeps its score, rather than getting none.
    pub scores_when_rejected: bool,
}

#[derive(Clone, Debug)]
pub enum Part {
    /// A mark for each test of this group.
    Tests(String),
    /// One mark: what this group gets by its own scoring.
    Group(String),
    Node(Box<Grading>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Combine {
    pub verdicts: VerdictRule,
    pub scores: ScoreRule,
    /// Accepted if any part is, whatever `verdicts` says.
    pub any_will_do: bool,
    /// Only the last part counts.
    pub last_only: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum VerdictRule {
    #[default]
    Worst,
    First,
    AlwaysAccept,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScoreRule {
    #[default]
    Sum,
    Mean,
    Min,
    Max,
}

/// What a part of the tree got. Its verdict is never PA: a part is accepted or not, whatever its score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub verdict: Verdict,
    pub score: Score,
}

impl Grading {
    /// The custom graders of this node and of all below it. Internal: it has no stable interface.
    pub fn graders(&self) -> Vec<&Program> {
        let mut found = Vec::from_iter(self.grader.as_ref().map(|(program, _)| program));
        for part in &self.parts {
            if let Part::Node(inner) = part {
                found.extend(inner.graders());
            }
        }
        found
    }

    /// The names at its leaves, in order.
    pub fn groups(&self) -> Vec<&str> {
        let names = self.parts.iter().map(|part| match part {
            Part::Tests(name) | Part::Group(name) => vec![name.as_str()],
            Part::Node(node) => node.groups(),
        });
        names.flatten().collect()
    }
}

impl Combine {
    /// No marks at all make an accepted 0.
    pub fn apply(&self, marks: &[Mark]) -> Mark {
        use Verdict::{Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
        const WORST_FIRST: [Verdict; 5] = [RuntimeError, MemoryLimit, TimeLimit, OutputLimit, WrongAnswer];

        let marks = &marks[if self.last_only { marks.len().saturating_sub(1) } else { 0 }..];
        let mut failures = marks.iter().map(|mark| mark.verdict).filter(|verdict| *verdict != Accepted);
        let rank = |verdict: &Verdict| WORST_FIRST.iter().take_while(|worse| *worse != verdict).count();
        let failure = match self.verdicts {
            _ if self.any_will_do && marks.iter().any(|mark| mark.verdict == Accepted) => None,
            VerdictRule::Worst => failures.min_by_key(rank),
            VerdictRule::First => failures.next(),
            VerdictRule::AlwaysAccept => None,
        };
        let scores = marks.iter().map(|mark| &mark.score);
        let score = match self.scores {
            ScoreRule::Sum => Some(scores.sum()),
            ScoreRule::Mean => scores.sum::<Score>().checked_div(&Score::from(marks.len() as i64)),
            ScoreRule::Min => scores.min().cloned(),
            ScoreRule::Max => scores.max().cloned(),
        };
        Mark { verdict: failure.unwrap_or(Accepted), score: score.unwrap_or_default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_combines_the_same_marks_in_its_own_way() {
        use Verdict::{Accepted, RuntimeError, WrongAnswer};
        let mark = |verdict, score: i64| Mark { verdict, score: score.into() };
        let marks = [mark(WrongAnswer, 1), mark(RuntimeError, 2), mark(Accepted, 9)];
        let plain = Combine::default;
        for (combine, expected) in [
            (plain(), mark(RuntimeError, 12)),
            (Combine { verdicts: VerdictRule::First, scores: ScoreRule::Mean, ..plain() }, mark(WrongAnswer, 4)),
            (Combine { verdicts: VerdictRule::AlwaysAccept, scores: ScoreRule::Min, ..plain() }, mark(Accepted, 1)),
            (Combine { any_will_do: true, scores: ScoreRule::Max, ..plain() }, mark(Accepted, 9)),
            (Combine { last_only: true, ..plain() }, mark(Accepted, 9)),
        ] {
            assert_eq!(combine.apply(&marks), expected, "{combine:?}");
            assert_eq!(combine.apply(&[]), mark(Accepted, 0));
        }
    }
}
