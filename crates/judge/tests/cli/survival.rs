//! Kills, full disks and broken pipes end in the right result or a clear judge error, and leave nothing behind.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal};

use crate::generate::double;
use crate::support::{JUDGE, Site, files_under, native, repeats, run, start, tiers};

/// Interrupts `args` again and again, each time from a cold cache and at another moment of an unbroken run.
fn interrupt(site: &Site, args: &[&str], reset: impl Fn(), after_kill: impl Fn(), after_rerun: impl Fn()) {
    fs::create_dir(site.path("temp")).unwrap();
    let judge = |mut command: Command, tier: &str| {
        run(command.args(args).args(["--sandbox", tier]).env("TMPDIR", site.path("temp")), b"").exits(0)
    };
    let cool = || {
        let _ = fs::remove_dir_all(site.path(".cache"));
        reset();
    };
    let tiers = tiers();
    cool();
    let started = Instant::now();
    judge(site.command(JUDGE), tiers[0]);
    let whole = started.elapsed();

    for round in 0..repeats(3, 100) {
        // Multiples of the golden ratio cover the run evenly, however few there are.
        let moment = whole.mul_f64(((round + 1) as f64 * 0.618_034).fract());
        let (tier, signal) = (tiers[round % tiers.len()], if round % 3 == 2 { "2" } else { "9" });
        cool();
        let mut killer = site.command(native("launch"));
        killer.args(["kill", signal, &moment.as_micros().to_string(), JUDGE]);
        judge(killer, tier);
        assert_eq!(fs::read_dir(site.path("temp")).unwrap().count(), 0, "a box stayed after {moment:?}");
        assert!(!fs::read_to_string("/proc/self/mountinfo").unwrap().contains(" tmpfs box "));
        after_kill();

        judge(site.command(JUDGE), tier);
        after_rerun();
        let halves = fs::read_dir(site.path(".cache/judge/v1/tmp")).map_or(0, Iterator::count);
        assert_eq!(halves, 0, "half a file stayed in the cache after {moment:?}");
    }
}

#[test]
fn a_killed_grade_reruns_to_the_same_gradebook() {
    let site = Site::cold();
    for test in 0..6 {
        site.write(format!("t/{test}.in"), format!("{test}\n")).write(format!("t/{test}.ans"), format!("{test}\n"));
        site.write(
            format!("class/student{test}.py"),
            format!("n = int(input())\nprint(n if n <= {test} else -1, ' ' * 300000)"),
        );
    }
    site.write("class/compiled.c", "#include <stdio.h>\nint main(void) { putchar(getchar()); }");
    let args = ["grade", "class", "--problem", "t"];
    site.judge(&args).exits(0);
    let (gradebook, names) = (site.read("grades/gradebook.csv"), names_under(&site, "grades"));
    let whole_or_absent =
        || assert!(fs::read_to_string(site.path("grades/gradebook.csv")).map_or(true, |found| found == gradebook));
    let the_same =
        || assert_eq!((&site.read("grades/gradebook.csv"), &names_under(&site, "grades")), (&gradebook, &names));
    interrupt(&site, &args, || fs::remove_dir_all(site.path("grades")).unwrap(), whole_or_absent, the_same);
}

fn names_under(site: &Site, folder: &str) -> Vec<std::path::PathBuf> {
    files_under(&site.path(folder)).into_iter().map(|(name, _)| name).collect()
}

#[test]
fn a_killed_generate_leaves_the_old_tests_or_the_new() {
    let site = double(Site::cold());
    site.copy(site.path("testdata"), "old");
    site.edit("problems/double/problem.toml", "count = 2", "count = 9").write("problems/lib/limits.py", "LEAST = 0");
    site.judge(&["generate"]).exits(0);
    let (old, new, all) = (
        files_under(&site.path("old/double")),
        files_under(&site.path("testdata/double")),
        files_under(&site.path("testdata")),
    );
    let reset = || {
        fs::remove_dir_all(site.path("testdata")).unwrap();
        site.copy(site.path("old"), "testdata");
    };
    let whole = || assert!([&old, &new].contains(&&files_under(&site.path("testdata/double"))));
    interrupt(&site, &["generate"], reset, whole, || assert_eq!(files_under(&site.path("testdata")), all));
}

fn children(pid: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{}/task", pid.as_raw_nonzero())).into_iter().flatten().flatten();
    let listed: String = threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    listed.split_whitespace().filter_map(|child| Pid::from_raw(child.parse().ok()?)).collect()
}

#[test]
fn a_dead_supervisor_or_keeper_is_replaced() {
    // Two tiers and three sets of victims meet in every way within six rounds.
    let cases = tiers().into_iter().cycle().zip([0..1, 1..2, 0..2].into_iter().cycle());
    for (tier, victims) in cases.take(repeats(3, 6)) {
        let site = Site::new().with_sum();
        site.write("sum/2.in", "2 1\n").write("sum/2.ans", "3\n").write("temp/.keep", "");
        site.write("a.c", "#include <stdio.h>\n#include <unistd.h>\nint main(void) { usleep(500000); puts(\"3\"); }");
        let mut command = site.command(JUDGE);
        command.args(["run", "sum", "a.c", "--json", "--rerun", "-j", "1", "--time", "9s", "--sandbox", tier]);
        let judge = start(command.env("TMPDIR", site.path("temp")), b"");
        let is_program = |pid: Pid| {
            fs::read(format!("/proc/{}/cmdline", pid.as_raw_nonzero())).is_ok_and(|line| line.starts_with(b"./program"))
        };
        let deadline = Instant::now() + Duration::from_secs(300);
        let (supervisor, keeper) = loop {
            let supervisors = children(Pid::from_child(&judge.child)).into_iter().flat_map(children);
            let mut pairs = supervisors.flat_map(|one| children(one).into_iter().map(move |keeper| (one, keeper)));
            if let Some(pair) = pairs.find(|&(_, keeper)| children(keeper).into_iter().any(is_program)) {
                break pair;
            }
            assert!(Instant::now() < deadline, "the program never started");
            std::thread::sleep(Duration::from_millis(5));
        };
        for &victim in &[supervisor, keeper][victims] {
            let _ = rustix::process::kill_process(victim, Signal::KILL);
        }
        assert_eq!(judge.finish().exits(0).json()["score"], 100, "{tier}");
    }
}

#[test]
fn a_closed_stdout_changes_nothing_and_a_full_one_is_an_error() {
    let site = Site::new().with_sum();
    site.write("class/ana.py", "print(3)");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let grade = |stdout: Stdio| {
        site.command(JUDGE).args(["grade", "class", "--problem", "sum"]).stdout(stdout).output().unwrap()
    };
    assert_eq!(grade(writer.into()).status.code(), Some(0));
    assert!(site.read("grades/gradebook.csv").contains("ana,100,100"));
    let full = grade(File::create("/dev/full").unwrap().into());
    assert_eq!(full.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&full.stderr).contains("cannot write the result"));
}

#[test]
#[ignore = "needs unshare, user namespaces and Landlock"]
fn a_full_disk_is_a_judge_error_that_is_not_cached() {
    // The small disk is a tmpfs in a mount namespace of the test's own.
    let script = r#"mount -t tmpfs -o size="$1" small "$2"; "$0" run sum "$3" --json --sandbox "$4" > full.json
        mount -o remount,size=500m "$2"; "$0" run sum "$3" --json --sandbox "$4""#;
    for (size, folder, source, tier) in [
        ("64k", ".cache", "a.c", "namespaces"),
        ("1500k", "temp", "a.c", "landlock"),
        ("2m", "temp", "a.py", "landlock"),
    ] {
        let site = Site::cold().with_sum();
        site.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }")
            .write("temp/.keep", "")
            .write(".cache/.keep", "");
        site.write("a.py", "open('notes', 'w').write('x' * (4 << 20))\nprint(3)");
        let mut command = site.command("unshare");
        command.args(["--map-root-user", "--mount", "sh", "-c", script, JUDGE, size, folder, source, tier]);
        run(command.env("TMPDIR", site.path("temp")), b"").exits(0);
        let full: serde_json::Value = serde_json::from_str(&site.read("full.json")).unwrap();
        assert!(full["verdict"] == "JE" && full["score"].is_null(), "{full:#}");
        assert!(
            ["No space left", "is full", "no storage space"].iter().any(|sign| full.to_string().contains(sign)),
            "{full:#}"
        );
    }
}
