//! What a checker's reply means.

use judge_core::Evaluation;

use crate::support::{Lab, summary};

/// One test worth 50, with this checker.
fn checked(settings: &str, protocol: &str, checker: &str) -> Lab {
    let lab = Lab::new(1);
    let settings = format!("{settings}\n[checker]\nprotocol = '{protocol}'");
    lab.write_problem(&settings, &[("g", "points = 50\nscoring = 'min'", "7")])
        .write("problems/p/checker.toy", checker);
    lab
}

fn with_message(evaluation: &Evaluation) -> String {
    format!("{} {}", summary(evaluation), evaluation.tests[0].message).trim_end().into()
}

#[tokio::test]
async fn an_icpc_checker_gives_verdicts_and_scores() {
    for (checker, expected) in [
        ("exit 42", "AC 50"),
        ("write feedback/score_multiplier.txt 0.58\\n\nexit 42", "PA 29"),
        ("write feedback/score.txt 12.5\nexit 42", "PA 12.5"),
        ("write feedback/score.txt 50\nexit 42", "AC 50"),
        ("write feedback/judgemessage.txt wanted 14\nexit 43", "WA 0 wanted 14"),
    ] {
        assert_eq!(with_message(&checked("", "icpc", checker).judge("echo").await), expected);
    }
}

#[tokio::test]
async fn a_testlib_checker_is_read_in_its_own_way() {
    for (checker, expected) in [
        ("exit 0", "AC 50"),
        ("stderr wrong answer 1st words differ\nexit 1", "WA 0 wrong answer 1st words differ"),
        ("exit 2", "WA 0"),
        ("stderr points 0.5 half\nexit 7", "PA 25 points 0.5 half"),
        ("exit 3", "JE ? the checker exited with code 3"),
        ("exit 42", "JE ? the checker exited with code 42"),
    ] {
        assert_eq!(with_message(&checked("", "testlib", checker).judge("echo").await), expected);
    }
}

#[tokio::test]
async fn a_checker_that_breaks_its_protocol_is_a_judge_error_and_only_its_own_run_is_not_kept() {
    for (checker, says) in [
        ("exit 0", "exited with code 0, not 42 or 43"),
        ("write feedback/score_multiplier.txt 1.5\nexit 42", "not between 0 and 1"),
        ("write feedback/score.txt -1\nexit 42", "not between 0 and 50"),
        ("write feedback/score_multiplier.txt nan\nexit 42", "`nan` is not a number"),
        ("write feedback/score.txt 1\nwrite feedback/score_multiplier.txt 1\nexit 42", "wrote both"),
        ("write feedback/nextpass.in 1\nexit 43", "yet asked for another pass"),
    ] {
        let lab = checked("", "icpc", &format!("checker\n{checker}"));
        lab.judge("echo").await;
        lab.take_log();
        let evaluation = lab.judge("echo").await;
        assert_eq!((summary(&evaluation), &evaluation.groups[0].score), ("JE ?".into(), &None));
        assert!(evaluation.tests[0].message.contains(says), "{evaluation:#?}");
        assert_eq!(lab.take_log(), ["checker"]);
    }
}

#[tokio::test]
async fn a_checker_cannot_ask_for_passes_without_end() {
    let evaluation = checked("passes = 3", "icpc", "write feedback/nextpass.in 1\nexit 42").judge("echo").await;
    assert_eq!(with_message(&evaluation), "JE ? the checker asked for another pass, and `passes` is 3");
}
