//! Facts about this machine.

use std::collections::HashSet;
use std::fs;

/// The processor's name, with its family and model numbers, since virtual machines give many the same name.
pub fn cpu_model() -> String {
    // Only the first processor's block, since each further one costs the kernel time.
    let lines = fs::File::open("/proc/cpuinfo").map(|file| std::io::BufRead::lines(std::io::BufReader::new(file)));
    let block: Vec<String> =
        lines.into_iter().flatten().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let field = |name: &str| {
        let mut pairs = block.iter().filter_map(|line| line.split_once(':'));
        pairs.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    let numbers: Vec<&str> =
        ["cpu family", "model", "CPU implementer", "CPU part"].into_iter().filter_map(field).collect();
    format!("{} ({})", field("model name").unwrap_or(std::env::consts::ARCH), numbers.join("/"))
}

/// How many programs can run at once without two of them sharing a core.
pub fn physical_cores() -> usize {
    let allowed = std::thread::available_parallelism().map_or(1, usize::from);
    let cpus = fs::read_dir("/sys/devices/system/cpu").into_iter().flatten().flatten();
    let cores: HashSet<String> =
        cpus.filter_map(|cpu| fs::read_to_string(cpu.path().join("topology/thread_siblings_list")).ok()).collect();
    if cores.is_empty() { allowed } else { allowed.min(cores.len()) }
}

/// How many processes the kernel has killed for want of memory, on the whole machine.
pub(crate) fn out_of_memory_kills() -> Option<u64> {
    fs::read_to_string("/proc/vmstat").ok()?.lines().find_map(|line| line.strip_prefix("oom_kill "))?.parse().ok()
}
