//! Grading again, and being cut short.

use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::*;
use crate::support::{JUDGE, files_under, start};

#[test]
fn after_a_fix_only_that_test_runs_and_moved_scores_are_shown() {
    let site = with_problem(Site::cold());
    site.write("class/ana.py", RIGHT).write("class/bo.py", HALF);
    assert!(grade(&site, "class", &[])["changes"].is_null());
    let again = grade(&site, "class", &[]);
    assert_eq!(
        (&again["work"]["runs"], &again["work"]["builds"], &again["changes"]),
        (&0.into(), &0.into(), &serde_json::json!([]))
    );

    site.write("sum/secret/negative.in", "5 6\n").write("sum/secret/negative.ans", "11\n");
    let shown = site.judge(&["grade", "class", "--problem", "sum", "--time", "2s"]).exits(0);
    shown.says("1 score moved since the last grading\n  bo: 50 → 100").says("0 builds and 2 runs");
    assert!(site.read("grades/index.html").contains("Moved since the last grading"));
}

#[test]
fn a_kill_leaves_the_old_gradebook_whole_and_loses_no_finished_work() {
    const STUDENTS: u64 = 6;
    for signal in [Signal::INT, Signal::KILL] {
        let site = with_problem(Site::cold());
        site.write("class/ana.py", RIGHT);
        grade(&site, "class", &[]);
        let before = files_under(&site.path("grades"));
        for number in 0..STUDENTS {
            site.write(format!("class/s{number}.py"), format!("import time\ntime.sleep(0.2)  # {number}\n{RIGHT}"));
        }
        let stored = || {
            walkdir::WalkDir::new(site.path(".cache/judge/v1/records"))
                .into_iter()
                .flatten()
                .filter(|entry| entry.file_type().is_file())
                .count()
        };
        let at_first = stored();
        let mut started =
            start(site.command(JUDGE).args(["grade", "class", "--problem", "sum", "--time", "2s", "-j1"]), b"");
        // There is one build for each student, so with more records than students some are runs.
        while stored() <= at_first + STUDENTS as usize {
            assert!(started.child.try_wait().unwrap().is_none(), "it ended before it could be killed");
            std::thread::sleep(Duration::from_millis(10));
        }
        kill_process(Pid::from_child(&started.child), signal).unwrap();
        started.finish().exits(if signal == Signal::INT { 130 } else { -1 });
        assert!(files_under(&site.path("grades")) == before);

        let book = grade(&site, "class", &[]);
        assert!(students(&book).iter().all(|row| row["total"] == 100));
        assert!(book["work"]["runs"].as_u64().unwrap() < 2 * STUDENTS, "{}", book["work"]);
    }
}
