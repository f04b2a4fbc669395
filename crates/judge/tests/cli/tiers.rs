//! Choosing a tier on a locked-down host, and the tiers on an older kernel with a cgroup.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::support::{JUDGE, Output, Site, fixture, native, run};

fn judged_without(calls: &str, flags: &[&str]) -> Output {
    let site = Site::new().with_sum();
    site.write("a.py", "print(3)");
    run(site.command(native("launch")).args(["without", calls, JUDGE, "run", "sum", "a.py", "--json"]).args(flags), b"")
}

#[test]
#[ignore = "needs Landlock"]
fn landlock_takes_over_where_namespaces_cannot_be_created_or_set_up() {
    for calls in ["unshare", "mount"] {
        assert_eq!(judged_without(calls, &[]).exits(0).json()["sandbox"], "landlock");
        judged_without(calls, &["--sandbox", "namespaces"]).exits(3).says("unprivileged user namespaces");
    }
}

#[test]
fn with_no_tier_the_judge_refuses_and_runs_unprotected_only_when_told() {
    let refusal = judged_without("unshare,landlock", &[])
        .exits(3)
        .says("user namespaces allowed")
        .says("lsm=")
        .says("--sandbox none");
    assert_eq!(refusal.json()["error"]["code"], "sandbox");
    let unprotected = judged_without("unshare,landlock", &["--sandbox", "none"]).exits(0).says("there is no sandbox");
    assert_eq!(unprotected.json()["sandbox"], "none");
}

#[test]
fn a_system_call_that_only_some_runs_need_is_missed_at_the_start() {
    let refusal = judged_without("openat2", &[]).exits(3).says("the system call openat2");
    assert_eq!(refusal.json()["error"]["code"], "sandbox");
}

#[test]
fn a_problem_among_the_systems_files_is_refused() {
    let site = Site::new().with_sum();
    site.write("judge.toml", format!("[languages.python]\nexpose = [{:?}]", site.path("sum")))
        .write("a.py", "print(3)");
    site.judge(&["run", "sum", "a.py"]).exits(3).says("which programs in the sandbox can read");
}

/// A program and the libraries that it loads.
fn with_libraries(program: &Path) -> Vec<PathBuf> {
    let listing = run(Command::new("ldd").arg(program), b"").stdout;
    listing.split_whitespace().filter(|word| word.starts_with('/')).map(PathBuf::from).chain([program.into()]).collect()
}

/// Boots a machine with no network and no disk, whose files are this test binary, the judge and BusyBox.
fn boot(script: &str) -> String {
    let kernel =
        std::env::var_os("JUDGE_TEST_KERNEL").expect("set JUDGE_TEST_KERNEL to the vmlinuz of Debian's Linux 6.1");
    let (site, tests) = (Site::cold(), std::env::current_exe().unwrap());
    let programs = [Path::new(JUDGE), &tests, Path::new("/bin/busybox"), &native("hostile")].map(with_libraries);
    let files: BTreeSet<PathBuf> = programs.into_iter().flatten().chain([fixture("hostile/hostile.c")]).collect();
    for file in files {
        let inside = site.path("root").join(file.strip_prefix("/").unwrap());
        fs::create_dir_all(inside.parent().unwrap()).and_then(|()| fs::copy(&file, inside)).unwrap();
    }
    let paths = format!("JUDGE={JUDGE:?} TESTS={tests:?} HOSTILE={:?}", native("hostile"));
    site.write("root/init", format!("#!/bin/busybox sh\n{paths}\n{script}"));
    let pack = "cd root && chmod 755 . init && find . | busybox cpio -o -H newc -R 0:0 > ../initrd";
    run(site.command("sh").args(["-c", pack]), b"").exits(0);
    // One processor: emulation of two at once is not dependable on a busy host.
    let mut qemu = site.command("qemu-system-x86_64");
    qemu.args([
        "-accel",
        "tcg",
        "-cpu",
        "max",
        "-smp",
        "1",
        "-m",
        "2G",
        "-nic",
        "none",
        "-nographic",
        "-no-reboot",
        "-initrd",
        "initrd",
    ]);
    run(qemu.args(["-append", "console=ttyS0 quiet loglevel=1 panic=-1", "-kernel"]).arg(kernel), b"").exits(0).stdout
}

#[test]
#[ignore = "needs QEMU, BusyBox and Debian's Linux 6.1"]
fn on_linux_6_1_the_box_holds_and_a_delegated_cgroup_caps_each_run() {
    let console = boot(&fs::read_to_string(fixture("hostile/guest.sh")).unwrap());
    let line = |label: &str| {
        let found = console.lines().find_map(|line| Some(line.split_once(&format!("@{label} "))?.1.trim()));
        found.unwrap_or_else(|| panic!("no {label} in:\n{console}"))
    };
    let json = |label: &str| serde_json::from_str::<Value>(line(label)).unwrap_or_else(|_| panic!("{console}"));
    assert!(line("kernel").starts_with("6.1."), "{console}");
    assert!(console.contains("test result: ok. 1 passed"), "{console}");

    assert_eq!(line("undelegated"), "0::/");
    assert_eq!(line("delegated"), "/given/run");
    // The keeper is frozen there, so only the cgroup can have stopped these.
    assert_eq!(json("memory")["verdict"], "MLE", "{console}");
    assert_eq!([line("memory.events"), line("pids.events")], ["stepped in"; 2]);
    assert_eq!(line("left"), "judge");
}
