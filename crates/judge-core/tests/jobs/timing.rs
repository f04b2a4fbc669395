//! Time limits: which follow from a package's solutions, and which runs come close to one.

use std::time::Duration;

use judge_core::JudgeError;

use crate::support::{Lab, verdicts};

/// The limit is twice the slowest time, in whole seconds. With the warnings, which name each solution by its file.
async fn derived(solutions: &[(&str, &str)]) -> (Result<Duration, JudgeError>, Vec<String>) {
    let lab = Lab::new(2);
    lab.write(
        "problems/p/problem.yaml",
        "problem_format_version: 2025-09\nname: P\nuuid: 0e5e3a3c-6c1b-4f0b-9d6e-3b1f0c7a9a11\n",
    );
    lab.write("problems/p/data/secret/1.in", "1\n").write("problems/p/data/secret/1.ans", "1\n");
    for (name, text) in solutions {
        lab.write(&format!("problems/p/submissions/{name}.toy"), text);
    }
    let limit = lab.prepare().await.limits(None).map(|limits| limits.time);
    let warnings = lab.warnings.lock().unwrap();
    (limit, warnings.iter().map(|warning| warning.rsplit_once("accepted/").unwrap().1.into()).collect())
}

#[tokio::test]
async fn a_solution_that_does_not_run_to_its_end_is_named_and_sets_no_limit() {
    let (limit, warnings) = derived(&[
        ("accepted/a", "echo\ntake 1400"),
        ("accepted/b", "exit 1\ntake 9000"),
        ("accepted/c", "syntax error"),
    ])
    .await;
    assert_eq!(limit.unwrap(), Duration::from_secs(3));
    let without = "the time limit is worked out without this solution";
    assert_eq!(
        warnings,
        [format!("b.toy: {without}: it gets RE on secret/1"), format!("c.toy: {without}: it does not compile")]
    );
}

#[tokio::test]
async fn a_wrong_solution_does_not_stand_in_for_correct_ones_that_crash() {
    let (limit, _) = derived(&[("accepted/a", "exit 1"), ("wrong_answer/b", "print 2")]).await;
    assert!(limit.unwrap_err().to_string().ends_with("none of them runs here; give one with --time"));
}

#[tokio::test]
async fn a_close_call_is_marked_whatever_exit_code_the_test_expects() {
    for code in [0, 2] {
        let lab = Lab::new(2);
        let test = format!("{{ name = 'a', input = '1', output = '1', exit_code = {code} }}");
        lab.write("problems/p/problem.toml", format!("[[groups]]\nname = 'all'\ntests = [{test}]\n"));
        for (time, verdict, is_near) in [(320, "AC", false), (321, "AC", true), (450, "TLE", true)] {
            let evaluation = lab.judge(&format!("echo\nexit {code}\ntake {time}")).await;
            let found = (verdicts(&evaluation), evaluation.tests[0].near_limit);
            assert_eq!(found, (verdict.into(), is_near), "exit code {code} after {time} ms");
        }
    }
}
