//! Whatever is lost, the result is that of an unbroken local run, or a judge error that says what is missing.

use std::fs;
use std::sync::LazyLock;
use std::time::Instant;

use rustix::process::Signal;
use serde_json::{Value, json};

use super::{ADD, Daemon, Nats, essence, signal, site, until};
use crate::support::{Output, Site, Started, repeats, start, verdicts};

const GRADE: [&str; 7] = ["grade", "class", "--problem", "sum", "--time", "5s", "--json"];
const RUN_SLOW: [&str; 6] = ["run", "sum", "slow.sh", "--time", "600s", "--json"];

/// Fifty made-up students and three tests. Two in the middle are slow enough to be caught in mid-run.
fn school() -> Site {
    let site = site();
    site.write("sum/2.in", "-5 7\n").write("sum/2.ans", "2\n");
    site.write("sum/3.in", format!("40 2\n{}", "too long to travel in a message\n".repeat(999)))
        .write("sum/3.ans", "42\n");
    for student in 0..50 {
        let (extension, source) = match student {
            3 => (
                "c",
                "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\", a + b); }",
            ),
            7 => ("py", "print(sum(map(int, input().split())))"),
            11 => ("py", "print("),
            20 | 21 => ("sh", &*format!("sleep 1; {ADD}")),
            _ if student % 7 == 0 => ("sh", "read a b; echo $((${a#-} + b))"),
            _ if student % 9 == 0 => ("sh", "cat"),
            _ if student % 13 == 0 => ("sh", "exit 4"),
            _ => ("sh", ADD),
        };
        let comment = if extension == "c" { "//" } else { "#" };
        site.write(format!("class/s{student:02}.{extension}"), format!("{source}\n{comment} {student}\n"));
    }
    site
}

/// The JSON and the CSV.
static LOCAL: LazyLock<(Value, String)> = LazyLock::new(|| {
    let site = school();
    let book = site.judge(&GRADE).exits(0).json();
    let found: Vec<&Value> = results(&book).map(|result| &result["verdict"]).collect();
    assert!(found.len() == 50 && ["AC", "WA", "RE", "CE"].iter().all(|verdict| found.contains(&&json!(verdict))));
    assert!(!book.to_string().contains("\"worker\"") && book.get("cluster").is_none());
    (book, site.read("grades/gradebook.csv"))
});

fn results(book: &Value) -> impl Iterator<Item = &Value> {
    book["students"].as_array().unwrap().iter().map(|student| &student["results"][0])
}

#[track_caller]
fn equals_local(site: &Site, output: Output) -> Value {
    let book = output.exits(0).json();
    assert_eq!(site.read("grades/gradebook.csv"), LOCAL.1);
    assert_eq!(essence(&book), essence(&LOCAL.0));
    for result in results(&book).filter(|result| result["verdict"] != "CE") {
        let tests = result["tests"].as_array().unwrap();
        assert!(tests.len() == 3 && tests.iter().all(|test| test["worker"].is_string()), "{result:#}");
    }
    let workers = book["cluster"]["workers"].as_array().unwrap();
    let used: u64 = workers.iter().map(|worker| worker["actions"].as_u64().unwrap()).sum();
    assert_eq!(used, book["work"]["builds"].as_u64().unwrap() + book["work"]["runs"].as_u64().unwrap());
    book
}

/// A grading on two workers, of which the first has been frozen in the middle of a run.
fn caught_in_mid_run() -> (Site, Nats, [Daemon; 2], Started) {
    let (site, nats) = (school(), Nats::start());
    let mut workers = [nats.worker("a"), nats.worker("b")];
    let grading = nats.begin(&site, &GRADE);
    let caught = until("a run", || {
        assert!(!site.path("grades/gradebook.csv").exists(), "no slow run was seen");
        workers.iter().position(|worker| worker.freeze_in_mid_run().is_some())
    });
    workers.swap(0, caught);
    (site, nats, workers, grading)
}

#[track_caller]
fn assert_some(book: &Value, count: &str) {
    assert!(book["cluster"][count].as_u64() > Some(0), "{:#}", book["cluster"]);
    assert_eq!(book["work"]["runs"], LOCAL.0["work"]["runs"]);
}

#[test]
#[ignore = "needs nats-server"]
fn a_killed_workers_run_is_redelivered() {
    let (site, _nats, mut workers, grading) = caught_in_mid_run();
    workers[0].kill();
    assert_some(&equals_local(&site, grading.finish().says("fell silent in mid-work")), "redelivered");
}

#[test]
#[ignore = "needs nats-server"]
fn a_frozen_worker_comes_back_to_find_its_run_done_and_works_on() {
    let (site, nats) = (school(), Nats::start());
    let frozen = nats.worker("frozen");
    let mut command = nats.coordinator(&site, &GRADE);
    command.stdout(fs::File::create(site.path("book.json")).unwrap()).args(["-C", site.path("").to_str().unwrap()]);
    let mut grading = Daemon::start(&mut command, tempfile::tempdir().unwrap());
    until("a run", || frozen.freeze_in_mid_run());
    let relief = nats.worker("relief");
    assert!(grading.comes_to_say("frozen fell silent"));
    signal(&frozen.child, Signal::CONT);
    let output = Output { code: grading.exit_code().unwrap(), stdout: site.read("book.json"), stderr: grading.log() };
    assert_some(&equals_local(&site, output), "redelivered");
    drop(relief);
    assert_eq!(nats.judge(&site, &["run", "sum", "add.sh", "--json"]).json()["tests"][0]["worker"], "frozen");
}

#[test]
#[ignore = "needs nats-server"]
fn a_program_that_waited_for_its_frozen_worker_is_not_idle() {
    let (site, nats) = (site(), Nats::start());
    let worker = nats.worker("a");
    site.write("add.sh", format!("sleep 2; printf %1000000s ''; {ADD}"));
    let mut command = nats.coordinator(&site, &["run", "sum", "add.sh", "--time", "3s"]);
    let run = start(command.env("JUDGE_CLUSTER_ACK_WAIT", "60s"), b"");
    until("the run", || worker.freeze_in_mid_run());
    // Longer than it may be idle, and than the worker remembers a silent coordinator.
    std::thread::sleep(std::time::Duration::from_secs(6));
    signal(&worker.child, Signal::CONT);
    run.finish().exits(0);
}

#[test]
#[ignore = "needs nats-server"]
fn a_restarted_server_is_given_the_work_again_even_if_it_kept_nothing() {
    for keeps_its_store in [true, false] {
        let (site, mut nats, workers, grading) = caught_in_mid_run();
        nats.daemon.kill();
        signal(&workers[0].child, Signal::CONT);
        if !keeps_its_store {
            fs::remove_dir_all(nats.daemon.folder.path().join("store")).unwrap();
        }
        nats.start_again();
        assert_some(&equals_local(&site, grading.finish().says("is submitted again")), "resubmitted");
    }
}

#[test]
#[ignore = "needs nats-server"]
fn a_killed_coordinator_goes_on_from_its_own_record() {
    let (site, nats, workers, grading) = caught_in_mid_run();
    drop(grading);
    signal(&workers[0].child, Signal::CONT);
    assert!(!site.path("grades/gradebook.csv").exists());
    let runs = equals_local(&site, nats.judge(&site, &GRADE))["work"]["runs"].as_u64().unwrap();
    assert!((1..LOCAL.0["work"]["runs"].as_u64().unwrap()).contains(&runs), "{runs}");
}

#[test]
#[ignore = "needs nats-server"]
fn a_worker_or_the_coordinator_may_be_killed_at_any_moment() {
    let nats = Nats::start();
    let (_steady, mut victim) = (nats.worker("steady"), nats.worker("victim"));
    let (site, started) = (school(), Instant::now());
    let unbroken = nats.judge(&site, &GRADE);
    let whole = started.elapsed();
    equals_local(&site, unbroken);
    for round in 1..=repeats(2, 40) {
        let site = school();
        let mut grading = nats.begin(&site, &GRADE);
        // Multiples of the golden ratio cover the run evenly, however few there are.
        std::thread::sleep(whole.mul_f64((round as f64 * 0.618_034).fract()));
        if round % 2 == 1 {
            victim.kill();
            victim = nats.worker("victim");
        } else {
            drop(grading);
            let _ = fs::remove_dir_all(site.path("grades"));
            grading = nats.begin(&site, &GRADE);
        }
        equals_local(&site, grading.finish());
    }
}

/// A run of `slow.sh`, and the one worker, which has begun it.
fn sleeping(nats: &Nats, seconds: u32, prepare: impl FnOnce(&mut std::process::Command)) -> (Site, Daemon, Started) {
    let (site, worker) = (site(), nats.worker("first"));
    site.write("slow.sh", format!("sleep {seconds}; {ADD}"));
    let mut command = nats.coordinator(&site, &RUN_SLOW);
    prepare(&mut command);
    let run = start(&mut command, b"");
    until("the run", || worker.sleepers().pop());
    (site, worker, run)
}

#[test]
#[ignore = "needs nats-server"]
fn sigterm_lets_a_worker_finish_a_run_that_outlasts_the_ack_wait() {
    let nats = Nats::start();
    let (_site, mut worker, run) = sleeping(&nats, 5, |_| {});
    let _idle = nats.worker("second");
    signal(&worker.child, Signal::TERM);
    let result = run.finish().exits(0).json();
    assert_eq!(json!([result["tests"][0]["worker"], result["cluster"]["redelivered"]]), json!(["first", 0]));
    assert_eq!(worker.exit_code(), Some(0));
}

#[test]
#[ignore = "needs nats-server"]
fn a_program_that_gets_its_workers_sigterm_too_is_not_blamed() {
    let nats = Nats::start();
    let site = site();
    let mut worker = nats.worker("first");
    site.write("slow.sh", format!("sleep 4 && {{ {ADD} }}"));
    let run = nats.begin(&site, &RUN_SLOW);
    let sleeper = until("the run", || worker.sleepers().pop());
    signal(&worker.child, Signal::TERM);
    assert!(worker.comes_to_say("finishing"));
    rustix::process::kill_process(rustix::process::Pid::from_raw(sleeper as i32).unwrap(), Signal::TERM).unwrap();
    run.finish().exits(0);
}

#[test]
#[ignore = "needs nats-server"]
fn an_interrupted_or_killed_coordinator_frees_its_workers() {
    let nats = Nats::start();
    for ending in [Signal::INT, Signal::KILL] {
        // Longer than the watchdog waits.
        let (site, worker, run) = sleeping(&nats, 500, |_| {});
        signal(&run.child, ending);
        until("the end of the run", || worker.sleepers().is_empty().then_some(()));
        nats.judge(&site, &["run", "sum", "add.sh"]).exits(0);
    }
}

#[test]
#[ignore = "needs nats-server"]
fn a_run_that_keeps_killing_workers_is_a_judge_error_that_is_not_cached() {
    let (site, nats) = (site(), Nats::start());
    site.write("slow.sh", format!("sleep 3; {ADD}"));
    let mut workers = Vec::from(["a", "b", "c", "d"].map(|name| nats.worker_with(name, &["-j2"], |_, _| {})));
    let run = nats.begin(&site, &RUN_SLOW);
    for _ in 0..3 {
        workers.remove(until("the run", || workers.iter().position(|worker| !worker.sleepers().is_empty())));
    }
    let result = run.finish().exits(3).says("3 workers were lost while they ran this").json();
    assert_eq!(json!([result["verdict"], result["score"]]), json!(["JE", null]));
    assert_eq!(verdicts(&nats.judge(&site, &RUN_SLOW).json()), ["AC"]);
}

#[test]
#[ignore = "needs nats-server"]
fn an_action_that_the_server_drops_is_submitted_again() {
    let nats = Nats::start();
    let (_site, mut worker, run) = sleeping(&nats, 3, |_| {});
    worker.kill();
    let purged = nats.administer(async |_, jetstream| jetstream.get_stream("JUDGE_WORK").await.unwrap().purge().await);
    assert_eq!(purged.unwrap().purged, 1);
    let _relief = nats.worker("relief");
    assert_eq!(run.finish().exits(0).json()["cluster"]["resubmitted"], 1);
}

#[test]
#[ignore = "needs nats-server"]
fn the_wait_for_workers_that_are_gone_ends() {
    let nats = Nats::start();
    let (_site, worker, run) = sleeping(&nats, 500, |command| _ = command.env("JUDGE_CLUSTER_PATIENCE", "5s"));
    drop(worker);
    assert_eq!(run.finish().exits(3).says("no worker that can run this has answered").json()["verdict"], "JE");
}

#[test]
#[ignore = "needs nats-server"]
fn the_wait_for_a_server_that_is_gone_ends() {
    let mut nats = Nats::start();
    let (_site, _worker, run) = sleeping(&nats, 500, |command| _ = command.env("JUDGE_CLUSTER_PATIENCE", "5s"));
    let mut impatient = nats.worker_with("second", &[], |command, _| _ = command.env("JUDGE_CLUSTER_PATIENCE", "1s"));
    nats.daemon.kill();
    assert_eq!(run.finish().exits(3).says("has been gone for 5 s").json()["verdict"], "JE");
    assert_eq!(impatient.exit_code(), Some(3));
    assert!(impatient.log().contains("has been gone for 1 s"));
}
