//! One group's verdict and score.

use judge_problem::{Group, Score, Scoring, Verdict};

use crate::{GroupResult, TestResult};

/// JE if any is; else the first failure; else PA if any is; else AC. SKIP if nothing was run.
pub(super) fn overall(verdicts: impl Iterator<Item = Verdict>) -> Verdict {
    let rank = |verdict: &Verdict| match verdict {
        Verdict::JudgeError => 0,
        Verdict::Partial => 2,
        Verdict::Accepted => 3,
        Verdict::Skipped => 4,
        _ => 1,
    };
    verdicts.min_by_key(rank).unwrap_or(Verdict::Skipped)
}

/// Whether each test counts whatever the others get.
pub(crate) fn needs_every_test(group: &Group) -> bool {
    group.scoring == Scoring::Sum
}

/// Whether, after this result, the rest of the group can change neither a verdict nor a score.
pub(crate) fn settles(group: &Group, result: &TestResult) -> bool {
    result.verdict == Verdict::JudgeError || (!needs_every_test(group) && !result.verdict.passed())
}

/// The first of the group's requirements that is not met.
pub(super) fn blocker<'a>(group: &Group, earlier: &'a [GroupResult]) -> Option<&'a GroupResult> {
    let unmet = earlier.iter().filter(|result| group.requires.contains(&result.name) && !result.verdict.passed());
    // A failure that is certain says more than one that is not.
    unmet.min_by_key(|result| result.score.is_none())
}

pub(super) fn score_group(group: &Group, tests: &[TestResult], earlier: &[GroupResult]) -> GroupResult {
    let blocker = blocker(group, earlier);
    let verdict = if blocker.is_some() { Verdict::Skipped } else { overall(tests.iter().map(|test| test.verdict)) };
    let shares = tests.iter().map(TestResult::share);
    let share = match (blocker, group.scoring) {
        (Some(blocker), _) => blocker.score.as_ref().map(|_| Score::zero()),
        _ if verdict == Verdict::JudgeError => None,
        (_, Scoring::Sum) if group.tests.iter().any(|test| test.points.is_some()) => {
            let earned: Score = shares.zip(&group.tests).map(|(share, test)| &share * &group.worth(test)).sum();
            Some(earned.checked_div(&group.points).unwrap_or_default())
        }
        (_, Scoring::Sum) => shares.sum::<Score>().checked_div(&Score::from(tests.len() as i64)),
        (_, Scoring::Min) => shares.min(),
        _ => Some(Score::from(i64::from(verdict == Verdict::Accepted))),
    };
    GroupResult {
        name: group.name.clone(),
        verdict,
        score: share.map(|share| &share * &group.points),
        max_score: group.points.clone(),
        public: group.public,
        test_count: tests.len(),
        blocked_by: blocker.map(|blocker| blocker.name.clone()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn group(name: &str, points: Score, scoring: Scoring) -> Group {
        let mut group = Group::default();
        group.name = name.into();
        group.points = points;
        group.scoring = scoring;
        group
    }

    fn result(verdict: Verdict, share: &str) -> TestResult {
        let mut result = TestResult::new("test".into(), verdict);
        result.detail_mut().share = Some(share.parse().unwrap());
        result
    }

    #[test]
    fn equal_parts_add_up_to_the_whole() {
        for parts in [3, 7, 9] {
            let each = group("g", Score::from(100).checked_div(&Score::from(parts)).unwrap(), Scoring::All);
            let scores = (0..parts).map(|_| score_group(&each, &[result(Verdict::Accepted, "1")], &[]).score.unwrap());
            assert_eq!(scores.sum::<Score>(), Score::from(100));
        }
    }

    #[test]
    fn a_share_of_0_58_is_58_points() {
        let scored = score_group(&group("g", Score::from(100), Scoring::Min), &[result(Verdict::Partial, "0.58")], &[]);
        assert_eq!(scored.score, Some(Score::from(58)));
    }

    #[test]
    fn a_judge_error_leaves_dependent_scores_unknown_and_a_failure_makes_them_zero() {
        let mut second = group("second", Score::from(60), Scoring::All);
        second.requires = vec!["first".into()];
        for (verdict, expected) in [(Verdict::JudgeError, None), (Verdict::WrongAnswer, Some(Score::zero()))] {
            let first = score_group(&group("first", Score::from(40), Scoring::All), &[result(verdict, "0")], &[]);
            let scored = score_group(&second, &[result(Verdict::Accepted, "1")], &[first]);
            assert_eq!((scored.verdict, scored.score), (Verdict::Skipped, expected));
        }
    }

    fn results() -> impl Strategy<Value = Vec<TestResult>> {
        let verdicts =
            [Verdict::Accepted, Verdict::Accepted, Verdict::Partial, Verdict::WrongAnswer, Verdict::TimeLimit];
        let one = (prop::sample::select(verdicts.to_vec()), 0..100)
            .prop_map(|(verdict, share)| result(verdict, &format!("0.{share:02}")));
        prop::collection::vec(one, 1..8)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn skipping_never_changes_a_score_or_a_verdict(tests in results(), scoring in prop::sample::select(vec![Scoring::All, Scoring::Sum, Scoring::Min])) {
            let group = group("g", Score::from(37), scoring);
            let mut skipping = tests.clone();
            let settled = tests.iter().position(|test| settles(&group, test)).map_or(tests.len(), |at| at + 1);
            skipping[settled..].fill(result(Verdict::Skipped, "0"));
            let (all, some) = (score_group(&group, &tests, &[]), score_group(&group, &skipping, &[]));
            prop_assert_eq!((all.verdict, &all.score), (some.verdict, &some.score));
            prop_assert!((Score::zero()..=Score::from(37)).contains(&all.score.unwrap()));
        }

        #[test]
        fn all_is_at_most_min_and_min_at_most_sum(tests in results()) {
            let score = |scoring| score_group(&group("g", Score::from(10), scoring), &tests, &[]).score.unwrap();
            prop_assert!(score(Scoring::All) <= score(Scoring::Min) && score(Scoring::Min) <= score(Scoring::Sum));
        }
    }
}
