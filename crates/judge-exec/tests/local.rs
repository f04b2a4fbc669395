//! Real programs in the real sandbox.

use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use judge_exec::{
    Action, Ending, File, Interactor, Limit, LocalExecutor, Policy, Process, Purpose, Runner, Store, Tier,
};

/// No test is meant to come near it.
const LONG: Duration = Duration::from_secs(300);

fn runner(tier: Option<Tier>) -> Runner {
    let store = Arc::new(Store::temporary().unwrap());
    Runner::new(store.clone(), Arc::new(LocalExecutor::open(store, tier, 1).unwrap()))
}

fn shell(script: &str) -> Process {
    let mut process = Process::new(["sh", "-c", script].map(String::from).into());
    process.limits.cpu = LONG;
    process.limits.idle = Duration::from_secs(10);
    process
}

fn timed(script: &str) -> Action {
    Action::new(Purpose::Timed { limit: LONG }, shell(script))
}

#[tokio::test]
async fn a_run_that_ends_over_its_limit_is_measured_three_times_and_not_cached() {
    let (runner, action) = (runner(None), Action::new(Purpose::Timed { limit: Duration::ZERO }, shell(":")));
    let outcome = runner.run(&action).await.unwrap();
    assert_eq!(outcome.attempts.len(), 3);
    assert_eq!(Some(outcome.main.report.cpu), outcome.attempts.iter().map(|attempt| attempt.cpu).min());
    assert!(runner.cached(&action).is_none());
}

#[tokio::test]
async fn an_endless_loop_is_cut_off() {
    let mut action = Action::new(Purpose::Tool, shell("while :; do :; done"));
    action.main.limits.cpu = Duration::from_millis(20);
    assert_eq!(runner(None).run(&action).await.unwrap().main.report.ending, Ending::Exceeded(Limit::Cpu));
}

#[tokio::test]
async fn a_programs_own_sigkill_is_cached_and_another_processes_is_not() {
    let runner = runner(None);
    for (script, policy, attempts) in [
        ("kill -9 $$", Policy::Threads, 1),
        ("exec python3 -c 'import signal; signal.raise_signal(9)'", Policy::Threads, 1),
        // Under `landlock` a child may not signal its parent, so the kernel is made to do it.
        ("ulimit -t 0; while :; do :; done", Policy::Processes, 3),
    ] {
        let mut action = timed(script);
        action.main.policy = policy;
        let outcome = runner.run(&action).await.unwrap();
        assert_eq!((outcome.main.report.ending, outcome.attempts.len()), (Ending::Signaled(9), attempts), "{script}");
        assert_eq!(runner.cached(&action).is_some(), attempts == 1, "{script}");
    }
}

#[tokio::test]
async fn dropping_a_run_kills_it_and_frees_the_machine() {
    let runner = runner(None);
    let mut sleeper = timed("exec sleep 9999");
    sleeper.main.limits.idle = 2 * LONG;
    assert!(tokio::time::timeout(Duration::from_millis(100), runner.run(&sleeper)).await.is_err());
    // The executor's only job is free once every process of the last run is dead.
    let next = tokio::time::timeout(LONG, runner.run(&timed(":"))).await;
    assert!(next.expect("the sleeper lives on").unwrap().main.succeeded());
}

#[tokio::test]
async fn files_that_a_timed_run_makes_or_changes_count_as_output() {
    let (fine, over) = (Ending::Exited(0), Ending::Exceeded(Limit::Output));
    for tier in [None, Some(Tier::None)] {
        let runner = runner(tier);
        for (script, ending) in [
            ("printf %60000s; printf %5000s >&2; printf %35000s >a", fine),
            ("printf %60000s; printf %5000s >&2; printf %35001s >a", over),
            ("printf %50000s >a; printf %50001s >folder/b", over),
            ("printf %20001s >>given", over),
            ("printf %100000s >a", fine),
            ("printf %999999s >a", over),
            ("printf %100000s; printf %9000s >$TMPDIR/a", fine),
        ] {
            let mut action = timed(script);
            action.main.limits.output = ByteSize(100_000);
            action.main.limits.scratch = ByteSize(20_000);
            action.main.folders.push("folder".into());
            action.main.writable.push(File::new("given", runner.store().put(&[0; 80_000]).unwrap()));
            assert_eq!(runner.run(&action).await.unwrap().main.report.ending, ending, "{script} {tier:?}");
        }
    }
}

#[tokio::test]
async fn closing_its_output_gives_the_other_side_of_a_dialogue_the_end_of_its_input() {
    let runner = runner(None);
    let closes_first = "echo 1; exec >&-; read reply; [ $reply = 2 ]";
    let reads_to_the_end = "read word; read more || echo $((word + 1))";
    for (main, interactor) in [(closes_first, reads_to_the_end), (reads_to_the_end, closes_first)] {
        let mut action = timed(main);
        action.interactor = Some(Interactor { process: shell(interactor), content_with: vec![0] });
        let outcome = runner.run(&action).await.unwrap();
        assert!(outcome.main.succeeded() && outcome.interactor.unwrap().succeeded(), "{main}");
    }
}

#[tokio::test]
async fn a_crash_after_closing_its_output_is_still_the_solutions_failure() {
    let mut action = timed("exec >&-; n=0; while [ $n -lt 30000 ]; do n=$((n + 1)); done; exit 3");
    action.interactor = Some(Interactor { process: shell("read word"), content_with: vec![0] });
    let outcome = runner(None).run(&action).await.unwrap();
    assert_eq!((outcome.main.report.ending, outcome.main_failed_first), (Ending::Exited(3), true));
}
