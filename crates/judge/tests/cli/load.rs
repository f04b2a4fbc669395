//! What a busy machine does to verdicts.

use std::process::Command;

use rustix::thread::sched_getaffinity;
use serde_json::{Value, json};

use crate::limits::{c, number};
use crate::support::{JUDGE, Site, Started, repeats, run, start, verdicts};

/// Uses this much CPU time by its own clock, on any machine, then prints 3.
fn spinner(milliseconds: u32) -> String {
    let spin = "for (volatile int i = 0; i < 9999; i++);";
    c("", &format!("while (clock() < {milliseconds} * (CLOCKS_PER_SEC / 1000)) {spin} puts(\"3\");"))
}

/// They end with the test, or by themselves after ten minutes of CPU.
fn busy_loops(count: usize, shell: impl Fn() -> Command) -> Vec<Started> {
    (0..count).map(|_| start(shell().args(["-c", "ulimit -t 600; while :; do :; done"]), b"")).collect()
}

/// `program` on one particular core, and niced, so that the judge does not ask to be put first.
fn on_one_core(site: &Site, program: &str) -> Command {
    let allowed = sched_getaffinity(None).unwrap();
    let core = (0..).find(|&core| allowed.is_set(core)).unwrap();
    let mut command = site.command("taskset");
    command.args(["-c", &core.to_string(), "nice", "-n", "1", program]);
    command
}

fn attempts(test: &Value) -> Vec<u64> {
    test["attempts_ms"].as_array().into_iter().flatten().map(number).collect()
}

#[test]
fn a_timeout_that_never_had_a_core_to_itself_is_retried_marked_and_not_cached() {
    let site = Site::new().with_sum();
    site.write("class/ana.c", c("", "for (;;) /* in a crowd */;"));
    let grade = ["grade", "class", "--problem", "sum", "--time", "0.1s", "--json"];
    site.judge(&["run", "sum", "class/ana.c", "--time", "0.01s"]).exits(1);
    let _rivals = busy_loops(2, || on_one_core(&site, "sh"));
    for _ in 0..2 {
        let graded = run(on_one_core(&site, JUDGE).args(grade), b"").exits(0).says("never had a core to itself").json();
        let test = &graded["students"][0]["results"][0]["tests"][0];
        assert_eq!(json!([test["verdict"], test["crowded"], attempts(test).len()]), json!(["TLE", true, 3]));
        assert_ne!(graded["work"]["runs"], 0);
        assert!(site.read("grades/gradebook.csv").contains("TLE on 1 while the machine was busy"));
    }
}

#[test]
#[ignore = "needs every core for a few seconds"]
fn a_busy_machine_does_not_change_a_verdict() {
    let (site, count) = (Site::new(), repeats(3, 200));
    for test in 0..count {
        site.write(format!("t/{test}.in"), format!("{test}\n")).write(format!("t/{test}.ans"), "3\n");
    }
    let _rivals = busy_loops(2 * std::thread::available_parallelism().unwrap().get(), || site.command("sh"));
    site.write("a.c", spinner(280));
    assert_eq!(verdicts(&site.json(&["run", "t", "a.c", "--rerun"])), vec!["AC"; count]);
}
