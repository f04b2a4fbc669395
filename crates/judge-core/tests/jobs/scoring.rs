//! Which tests a job runs, and what they add up to.

use judge_core::{Job, Options};

use crate::support::{Lab, submission, summary, verdicts};

#[tokio::test]
async fn groups_are_scored_and_skipped_by_their_rules_with_any_number_of_slots() {
    for slots in [1, 4] {
        let lab = Lab::new(slots);
        let groups = [
            ("sample", "", "1"),
            ("small", "points = 30", "2 3 4"),
            ("large", "points = 60\nrequires = ['small']", "5"),
            ("each", "points = 10\nscoring = 'sum'", "6 7 8"),
        ];
        let program = "echo\non 3: print x\non 7: print x";
        let evaluation = lab.write_problem("", &groups).judge(program).await;
        assert_eq!(verdicts(&evaluation), "AC AC WA SKIP SKIP AC WA AC");
        let groups =
            evaluation.groups.iter().map(|group| format!("{} {}", group.verdict, group.score.as_ref().unwrap()));
        assert_eq!(groups.collect::<Vec<_>>(), ["AC 0", "WA 0", "SKIP 0", "WA 6.67"]);
        assert_eq!(summary(&evaluation), "WA 6.67");

        let mut options = Options::default();
        options.all_tests = true;
        let all = Job::start(&lab.cx, lab.prepare().await, submission(program), options).result().await.unwrap();
        assert_eq!(verdicts(&all), "AC AC WA AC AC AC WA AC");
        assert_eq!(all.score, evaluation.score);
    }
}

#[tokio::test]
async fn a_right_answer_earns_nothing_from_a_run_that_fails() {
    let evaluation = Lab::new(1).write_problem("", &[("g", "points = 100", "1")]).judge("echo\nexit 1").await;
    assert_eq!(summary(&evaluation), "RE 0");
    assert_eq!(evaluation.tests[0].detail.as_ref().unwrap().exit_code, Some(1));
}
