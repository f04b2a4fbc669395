//! Who is served when, and cancelling. The clock is paused, so it moves only once every task has done all that it can.

use std::sync::atomic::Ordering;
use std::time::Duration;

use judge_core::{Job, JudgeError, Priority};

use crate::support::{Lab, start, summary};

/// Shorter than an action takes.
async fn let_tasks_run() {
    tokio::time::sleep(Duration::from_millis(1)).await;
}

/// One slot, for which 199 of a class's 200 jobs wait. Ana's job comes last, and this is what is run until it ends.
async fn served_after_ana_arrives(priority: Priority) -> Vec<String> {
    let lab = Lab::new(1);
    let problem = lab.write_problem("", &[("g", "points = 100", "1 2")]).prepare().await;
    lab.machine.takes_time.store(true, Ordering::SeqCst);
    let teacher = lab.cx.for_owner("teacher", Priority::Normal);
    let _class: Vec<Job> =
        (0..200).map(|number| start(&teacher, &problem, &format!("class\necho\n{number}"))).collect();
    let_tasks_run().await;
    assert_eq!((lab.take_log(), lab.cx.waiting()), (vec!["class".into()], 199));

    let evaluation = start(&lab.cx.for_owner("ana", priority), &problem, "ana\necho").result().await.unwrap();
    assert_eq!(summary(&evaluation), "AC 100");
    assert!(lab.cx.waiting() > 190);
    lab.take_log()
}

#[tokio::test(start_paused = true)]
async fn a_job_behind_another_owners_200_is_served_next() {
    // Her build and her two tests, in turn with the class.
    assert_eq!(served_after_ana_arrives(Priority::Normal).await[..5], ["ana", "class", "ana", "class", "ana"]);
}

#[tokio::test(start_paused = true)]
async fn a_job_of_lower_priority_waits_until_the_others_are_done() {
    let lab = Lab::new(1);
    let problem = lab.write_problem("", &[("g", "", "1")]).prepare().await;
    lab.machine.takes_time.store(true, Ordering::SeqCst);
    let first = start(&lab.cx.for_owner("teacher", Priority::Normal), &problem, "class\necho\n1");
    let_tasks_run().await;
    let rejudge = start(&lab.cx.for_owner("admin", Priority::Background), &problem, "rejudge\necho");
    let second = start(&lab.cx.for_owner("teacher", Priority::Normal), &problem, "class\necho\n2");
    let live = start(&lab.cx.for_owner("ana", Priority::Interactive), &problem, "ana\necho");
    futures::future::try_join_all([first, rejudge, second, live].map(Job::result)).await.unwrap();
    assert_eq!(lab.take_log(), ["class", "ana", "class", "ana", "class", "class", "rejudge", "rejudge"]);
}

#[tokio::test(start_paused = true)]
async fn a_cancelled_job_frees_its_slot_at_once() {
    let lab = Lab::new(1);
    let problem = lab.write_problem("", &[("g", "points = 100", "1")]).prepare().await;
    let endless = start(&lab.cx, &problem, "hang");
    let_tasks_run().await;
    let next = start(&lab.cx, &problem, "echo");
    let_tasks_run().await;
    assert_eq!((lab.executor.running(), lab.cx.waiting()), (1, 1));

    // The clock stands still from here on, so nothing below waits for a time limit.
    let then = tokio::time::Instant::now();
    endless.cancel();
    assert_eq!(summary(&next.result().await.unwrap()), "AC 100");
    assert!(matches!(endless.result().await, Err(JudgeError::Cancelled)));
    assert_eq!((lab.executor.running(), tokio::time::Instant::now()), (0, then));
}

#[tokio::test(start_paused = true)]
async fn a_dropped_job_gives_up_its_place_and_one_that_shared_its_run_goes_on() {
    let lab = Lab::new(1);
    let problem = lab.write_problem("", &[("g", "points = 100", "1")]).prepare().await;
    lab.machine.takes_time.store(true, Ordering::SeqCst);
    let [original, copy, other] =
        ["same\necho", "same\necho", "other\necho"].map(|text| start(&lab.cx, &problem, text));
    let_tasks_run().await;
    drop((original, other));
    assert_eq!(summary(&copy.result().await.unwrap()), "AC 100");
    assert_eq!(lab.take_log(), ["same"; 3]);
}
