use futures::StreamExt;
use judge_core::{Job, Options, Stage};

use crate::support::{Lab, start, submission, summary};

async fn story(job: Job) -> Vec<String> {
    let lines = job.map(|event| {
        let what = match event.stage {
            Stage::Building => "building".into(),
            Stage::Testing(tests) => format!("{tests} tests"),
            Stage::Tested(test) => format!("{} {}", test.name, test.verdict),
            Stage::Finished(Ok(evaluation)) => summary(&evaluation),
            Stage::Finished(Err(error)) => error.code().into(),
        };
        format!("{}: {what}", event.submission)
    });
    lines.collect().await
}

#[tokio::test]
async fn events_name_the_submission_each_test_and_its_verdict() {
    let lab = Lab::new(4);
    let problem = lab.write_problem("", &[("a", "points = 40", "1 2 3"), ("b", "points = 60", "4")]).prepare().await;
    let expected = ["building", "4 tests", "a/1 AC", "a/2 RE", "a/3 SKIP", "b/4 AC", "RE 60"];
    assert_eq!(
        story(start(&lab.cx, &problem, "echo\non 2: exit 1")).await,
        expected.map(|what| format!("a.toy: {what}"))
    );
    assert_eq!(story(start(&lab.cx, &problem, "syntax error")).await, ["a.toy: building", "a.toy: CE 0"]);
}

#[tokio::test]
async fn a_verdict_is_told_while_later_tests_still_run() {
    let lab = Lab::new(1);
    let problem = lab.write_problem("", &[("g", "", "1 2")]).prepare().await;
    let mut job = start(&lab.cx, &problem, "echo\non 2: hang").skip(2);
    assert!(matches!(job.next().await.unwrap().stage, Stage::Tested(test) if &*test.name == "g/1"));
}

#[tokio::test]
async fn a_problem_that_cannot_be_prepared_ends_the_job_with_the_cause() {
    let lab = Lab::new(1);
    std::fs::remove_file(lab.write_problem("", &[("g", "", "1")]).path("testdata/p/g/1.ans")).unwrap();
    let job = Job::prepare_and_start(&lab.cx, lab.problem(), submission("echo"), Options::default());
    assert_eq!(story(job).await, ["a.toy: building", "a.toy: missing_test"]);
}
