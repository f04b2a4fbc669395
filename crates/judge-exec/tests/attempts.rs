use std::sync::Arc;
use std::time::Duration;

use judge_exec::{Action, Ending, Limit, LocalExecutor, Process, Purpose, Report, Runner, Store};

/// How crowded this machine is can't be known, so each assertion holds either way.
#[tokio::test]
async fn an_endless_loop_is_retried_only_until_it_has_had_a_core_to_itself() {
    let store = Arc::new(Store::temporary().unwrap());
    let runner = Runner::new(store.clone(), Arc::new(LocalExecutor::open(store, None, 1).unwrap()));
    let mut endless = Process::new(["sh", "-c", "while :; do :; done"].map(String::from).into());
    endless.limits.cpu = Duration::from_millis(250);
    let action = Action::new(Purpose::Timed { limit: Duration::from_millis(200) }, endless);

    let outcome = runner.run(&action).await.unwrap();
    assert_eq!(outcome.main.report.ending, Ending::Exceeded(Limit::Cpu));
    let had_its_core = outcome.attempts.iter().position(|attempt: &Report| attempt.waited <= attempt.cpu / 4);
    assert_eq!(outcome.attempts.len(), had_its_core.map_or(3, |at| at + 1), "{:?}", outcome.attempts);
    assert_eq!(runner.cached(&action).is_some(), had_its_core.is_some());
}
