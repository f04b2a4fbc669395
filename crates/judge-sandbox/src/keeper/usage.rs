//! Reads what processes use. Any that is running may vanish at any moment.

use std::collections::HashMap;
use std::fs;
use std::time::Duration;

#[derive(Default)]
pub(super) struct Usage {
    pub(super) cpu: Duration,
    pub(super) memory_kib: u64,
    pub(super) tasks: u32,
}

/// The kernel's own account of processes.
pub(super) struct Account {
    pub(super) cpu: Duration,
    /// Of the largest.
    pub(super) peak_kib: u64,
    /// How often one went to sleep.
    pub(super) sleeps: u32,
}

/// Of all the processes that the keeper has reaped.
pub(super) fn reaped() -> Account {
    account(libc::RUSAGE_CHILDREN)
}

pub(crate) fn own_peak_kib() -> u64 {
    account(libc::RUSAGE_SELF).peak_kib
}

fn account(whose: libc::c_int) -> Account {
    // SAFETY: `rusage` is plain integers, for which zero is valid, and the call only writes to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(whose, &mut usage);
        usage
    };
    let time = |value: libc::timeval| Duration::new(value.tv_sec as u64, value.tv_usec as u32 * 1000);
    Account {
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        peak_kib: usage.ru_maxrss as u64,
        sleeps: usage.ru_nvcsw.try_into().unwrap_or(u32::MAX),
    }
}

/// The keeper's descendants, or the first `most` of them.
pub(super) fn descendants(most: usize) -> Vec<i32> {
    let mut found = children("self");
    let mut next = 0;
    while next < found.len() && found.len() < most {
        found.extend(children(&found[next].to_string()));
        next += 1;
    }
    found
}

fn children(process: &str) -> Vec<i32> {
    let lists = of_each_thread(process, "children");
    lists.flat_map(|list| list.split_whitespace().filter_map(|pid| pid.parse().ok()).collect::<Vec<_>>()).collect()
}

/// `seen` keeps each process's own CPU time, which is lost if the kernel reaps it for a parent that ignores SIGCHLD.
pub(super) fn measure(pids: &[i32], with_reaped_children: bool, seen: &mut HashMap<i32, Duration>) -> Usage {
    let mut usage = Usage::default();
    for &pid in pids {
        let status = read(format!("/proc/{pid}/status")).unwrap_or_default();
        // A process whose first thread has ended shows its memory only through the others.
        let memory =
            resident(&status).or_else(|| of_each_thread(&pid.to_string(), "status").find_map(|s| resident(&s)));
        usage.memory_kib += memory.unwrap_or(0);
        usage.tasks += field(&status, "Threads:").unwrap_or(0) as u32;
        if let Some(cpu) = cpu_clock(pid) {
            usage.cpu += cpu;
            seen.insert(pid, cpu);
        }
        if with_reaped_children {
            usage.cpu += reaped_children_cpu(pid).unwrap_or_default();
        }
    }
    usage.cpu = usage.cpu.max(seen.values().sum());
    usage
}

/// Whether no thread is running, ready to run or waiting for the disk.
pub(super) fn all_asleep(pids: &[i32]) -> bool {
    let awake = |stat: String| matches!(stat_fields(&stat).next(), Some("R" | "D"));
    !pids.iter().any(|pid| of_each_thread(&pid.to_string(), "stat").any(awake))
}

/// Swap and page tables count too, or memory could be hidden in them.
fn resident(status: &str) -> Option<u64> {
    Some(field(status, "VmRSS:")? + field(status, "VmSwap:").unwrap_or(0) + field(status, "VmPTE:").unwrap_or(0))
}

fn field(status: &str, name: &str) -> Option<u64> {
    status.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

fn cpu_clock(pid: i32) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: both calls write only through the pointers, which are to live values of the right types.
    let read = unsafe { libc::clock_getcpuclockid(pid, &mut clock) == 0 && libc::clock_gettime(clock, &mut time) == 0 };
    read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

fn reaped_children_cpu(pid: i32) -> Option<Duration> {
    let stat = read(format!("/proc/{pid}/stat"))?;
    let ticks: u64 = stat_fields(&stat).skip(13).take(2).filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
    Some(Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()))
}

/// From the state on. The name before it is the program's to choose, brackets and all.
fn stat_fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit_once(')').map_or("", |(_, rest)| rest).split_whitespace()
}

fn of_each_thread(process: &str, file: &'static str) -> impl Iterator<Item = String> + use<> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.filter_map(move |thread| read(thread.path().join(file)))
}

/// Lossy, or a program could hide behind a name that is not UTF-8.
fn read(path: impl AsRef<std::path::Path>) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned())
}
