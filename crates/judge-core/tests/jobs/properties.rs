//! What holds for any problem and any program.

use judge_core::Evaluation;
use judge_problem::Verdict;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{Lab, start};

/// Each group's keys. It has the tests `N1`, `N2` and `N3`, where N is its place, and may require the one before.
fn groups() -> impl Strategy<Value = Vec<String>> {
    let group = (0..50, prop::sample::select(vec!["all", "sum", "min"]), any::<bool>());
    prop::collection::vec(group, 1..4).prop_map(|groups| {
        let keys = |(at, (points, scoring, requires)): (usize, (i32, &str, bool))| {
            let requires = if requires && at > 0 { format!("requires = ['g{}']", at - 1) } else { String::new() };
            format!("points = {points}\nscoring = '{scoring}'\n{requires}")
        };
        groups.into_iter().enumerate().map(keys).collect()
    })
}

fn program() -> impl Strategy<Value = String> {
    let fault = (0..3, 1..4, prop::sample::select(vec!["print wrong", "exit 1", "take 450", "take 5000"]));
    prop::collection::vec(fault, 0..4).prop_map(|faults| {
        let lines = faults.into_iter().map(|(group, test, fault)| format!("\non {group}{test}: {fault}"));
        format!("echo{}", lines.collect::<String>())
    })
}

async fn judged_twice(slots: usize, groups: &[String], program: &str) -> [Evaluation; 2] {
    let names: Vec<_> = (0..groups.len()).map(|at| (format!("g{at}"), format!("{at}1 {at}2 {at}3"))).collect();
    let groups: Vec<_> = names.iter().zip(groups).map(|((name, tests), keys)| (&**name, &**keys, &**tests)).collect();
    let lab = Lab::new(slots);
    let problem = lab.write_problem("", &groups).prepare().await;
    let first = start(&lab.cx, &problem, program).result().await.unwrap();
    [first, start(&lab.cx, &problem, program).result().await.unwrap()]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn neither_the_cache_nor_the_number_of_slots_changes_a_result(groups in groups(), program in program()) {
        let tokio = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let [cold, cached] = tokio.block_on(judged_twice(1, &groups, &program));
        let [parallel, _] = tokio.block_on(judged_twice(4, &groups, &program));
        let json = |evaluation: &Evaluation| serde_json::to_value(evaluation).unwrap();
        prop_assert_eq!(json(&cold), json(&cached));
        prop_assert_eq!(json(&cold), json(&parallel));
        // Every lost point has a test and a message to show for it.
        if cold.verdict == Verdict::Accepted {
            prop_assert_eq!(cold.score.as_ref(), Some(&cold.max_score));
        } else {
            prop_assert!(cold.deciding_test().is_some_and(|test| !test.message.is_empty()));
        }
    }
}
