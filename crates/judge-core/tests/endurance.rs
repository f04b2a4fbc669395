//! Weeks of a server's work in one process. It has a binary to itself, since it counts every allocation.

mod support;

use std::alloc::System;

use bytesize::ByteSize;
use judge_core::Priority;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use crate::support::{Lab, start, summary};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const CACHE_LIMIT: ByteSize = ByteSize::mib(1);
/// The store's table of checked files grows and is emptied in turn, by less than this. At the full count, a leak of
/// ten bytes a job is more.
const SWING: usize = 48_000;

fn bytes_in_use() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

fn size_on_disk(lab: &Lab) -> u64 {
    let files =
        walkdir::WalkDir::new(lab.path("cache")).into_iter().flatten().filter_map(|entry| entry.metadata().ok());
    files.filter(|file| file.is_file()).map(|file| file.len().next_multiple_of(4096)).sum()
}

#[tokio::test]
async fn many_jobs_over_many_edits_leave_memory_flat_and_the_cache_within_its_limit() {
    let (edits, jobs_each) = if std::env::var_os("JUDGE_TEST_FULL").is_some() { (100, 100) } else { (20, 50) };
    let lab = Lab::with_cache_limit(2, CACHE_LIMIT);
    lab.write_problem("[checker]\nprotocol = 'icpc'", &[("g", "points = 100", "1 2")]);
    let mut memory = Vec::with_capacity(edits);
    let mut largest_cache = 0;
    for edit in 0..edits {
        // Every edit, owner and program is new, and too large to travel inside a record.
        lab.write("testdata/p/g/1.in", format!("{edit}\n").repeat(2000));
        let problem = lab.write("problems/p/checker.toy", format!("exit 42\n{edit}")).prepare().await;
        let jobs = (0..jobs_each).map(|number| {
            let owner = format!("{edit}-{number}");
            let program = format!("echo\nexit {}\n{}", number % 2, owner.repeat(400));
            start(&lab.cx.for_owner(&owner, Priority::Normal), &problem, &program)
        });
        for (number, job) in jobs.collect::<Vec<_>>().into_iter().enumerate() {
            assert_eq!(summary(&job.result().await.unwrap()), ["AC 100", "RE 0"][number % 2]);
        }
        drop((problem, lab.take_log()));
        memory.push(bytes_in_use());
        largest_cache = largest_cache.max(size_on_disk(&lab));
    }

    let work = lab.cx.work();
    let (early, late) = memory.split_at(edits / 2);
    let [early, late] = [early, late].map(|half| *half.iter().max().unwrap());
    println!("{work:?}; most memory in each half: {early} and {late} bytes; largest cache: {largest_cache} bytes");
    assert!(work.builds * 4096 > CACHE_LIMIT.as_u64(), "the cache would have overflowed");
    assert!(largest_cache <= CACHE_LIMIT.as_u64());
    assert!(late <= early + SWING, "{memory:?}");
}
