//! What a program caused is kept, and what the machine or the problem caused is not.

use std::sync::atomic::Ordering;
use std::time::Duration;

use crate::support::{Lab, start, summary, verdicts};

fn one_test() -> Lab {
    let lab = Lab::new(1);
    lab.write_problem("", &[("g", "points = 100", "1")]);
    lab
}

#[tokio::test]
async fn a_students_failure_is_kept() {
    let lab = one_test();
    for (program, expected) in [("echo", "AC 100"), ("print 2", "WA 0"), ("exit 1", "RE 0"), ("syntax error", "CE 0")] {
        assert_eq!(summary(&lab.judge(program).await), expected);
        assert!(lab.take_log().contains(&program.into()));
        assert_eq!(summary(&lab.judge(program).await), expected);
        assert_eq!(lab.take_log(), [""; 0], "{program}");
    }
}

#[tokio::test]
async fn a_build_that_the_host_may_have_failed_is_made_again_unless_the_source_says_those_words() {
    let lab = one_test();
    for (program, builds) in [("missing library", 1), ("missing library\ncannot find -l", 0)] {
        lab.judge(program).await;
        lab.take_log();
        assert_eq!(summary(&lab.judge(program).await), "CE 0");
        assert_eq!(lab.take_log().len(), builds);
    }
}

#[tokio::test(start_paused = true)]
async fn a_broken_toolchain_is_not_blamed_on_a_student_and_its_mending_counts() {
    let lab = one_test();
    let problem = lab.prepare().await;
    let judge = async || start(&lab.cx, &problem, "echo").result().await;
    let a_while = Duration::from_secs(600);

    lab.machine.broken_compiler.store(true, Ordering::SeqCst);
    assert_eq!(judge().await.unwrap_err().code(), "broken_toolchain");
    lab.machine.broken_compiler.store(false, Ordering::SeqCst);
    lab.machine.broken_runtime.store(true, Ordering::SeqCst);
    tokio::time::advance(a_while).await;
    assert_eq!(summary(&judge().await.unwrap()), "JE ?");
    lab.machine.broken_runtime.store(false, Ordering::SeqCst);
    assert_eq!(summary(&judge().await.unwrap()), "AC 100");
}

#[tokio::test]
async fn a_submission_with_the_probes_own_text_does_not_wait_for_itself() {
    let lab = one_test();
    lab.machine.broken_compiler.store(true, Ordering::SeqCst);
    assert_eq!(start(&lab.cx, &lab.prepare().await, "print ok").result().await.unwrap_err().code(), "broken_toolchain");
}

#[tokio::test]
async fn rerunning_holds_for_one_context_and_keeps_the_build() {
    let lab = one_test();
    let problem = lab.prepare().await;
    let again = lab.cx.rerunning();
    for (cx, executed) in [(&lab.cx, 2), (&again, 1), (&again, 0), (&lab.cx, 0), (&lab.cx.rerunning(), 1)] {
        assert_eq!(verdicts(&start(cx, &problem, "echo").result().await.unwrap()), "AC");
        assert_eq!(lab.take_log().len(), executed);
    }
}
