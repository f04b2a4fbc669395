//! A prepared problem never changes, and an edit makes another.

use crate::support::{Lab, start, summary};

const CHECKED: &str = "[checker]\nprotocol = 'icpc'";

#[tokio::test]
async fn two_versions_are_judged_at_once_and_need_no_files() {
    let lab = Lab::new(2);
    let before = lab.write_problem("", &[("g", "points = 100", "1")]).prepare().await;
    let after = lab.write("testdata/p/g/1.ans", "one\n").prepare().await;
    std::fs::remove_dir_all(lab.path("testdata")).unwrap();

    let jobs = [(&before, "echo"), (&after, "echo"), (&before, "print one"), (&after, "print one")];
    let jobs = jobs.map(|(problem, program)| start(&lab.cx, problem, program).result());
    let results = futures::future::try_join_all(jobs).await.unwrap();
    assert_eq!(results.iter().map(summary).collect::<Vec<_>>(), ["AC 100", "WA 0", "WA 0", "AC 100"]);
}

#[tokio::test]
async fn a_mended_checker_counts_in_the_next_version_only() {
    let lab = Lab::new(1);
    lab.write_problem(CHECKED, &[("g", "points = 100", "1")]);
    let broken = lab.write("problems/p/checker.toy", "syntax error").prepare().await;
    let mended = lab.write("problems/p/checker.toy", "exit 42").prepare().await;
    assert_eq!(start(&lab.cx, &broken, "echo").result().await.unwrap_err().code(), "broken_program");
    assert_eq!(summary(&start(&lab.cx, &mended, "echo").result().await.unwrap()), "AC 100");
}

#[tokio::test]
async fn the_digest_changes_with_each_edit_and_comes_back_when_that_is_undone() {
    let lab = Lab::new(1);
    lab.write_problem(CHECKED, &[("g", "points = 100", "1")]);
    lab.write("problems/p/checker.toy", "exit 42").write("problems/p/drivers/toy/main.toy", "echo");
    let original = lab.prepare().await.digest();
    for (file, old, new) in [
        ("testdata/p/g/1.in", "1", "2"),
        ("testdata/p/g/1.ans", "1", "2"),
        ("problems/p/checker.toy", "42", "43"),
        ("problems/p/drivers/toy/main.toy", "echo", "hang"),
        ("problems/p/problem.toml", "100", "99"),
        ("problems/p/problem.toml", "[checker]", "[limits]\ntime = '1s'\n[checker]"),
    ] {
        let text = std::fs::read_to_string(lab.path(file)).unwrap();
        assert_ne!(lab.write(file, text.replace(old, new)).prepare().await.digest(), original, "{file}: {new}");
        assert_eq!(lab.write(file, text).prepare().await.digest(), original);
    }
}
