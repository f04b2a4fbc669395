//! What the sandbox needs of the kernel, and would otherwise miss in silence.

use std::path::Path;
use std::{fs, io};

/// Without these parts of /proc a program would run, and its processes, time or memory would go uncounted.
pub(crate) fn check_accounting(proc: &Path) -> io::Result<()> {
    let pid = std::process::id().to_string();
    let own = proc.join("self");
    let lack = if fs::read_link(&own).ok().is_none_or(|target| target != Path::new(&pid)) {
        "/proc is not mounted, or belongs to another pid namespace"
    } else if !own.join("task").join(&pid).join("children").exists() {
        "the kernel was built without CONFIG_PROC_CHILDREN, so a program's processes could not be counted"
    } else if !fs::read(own.join("status")).is_ok_and(|status| shows_usage(&String::from_utf8_lossy(&status))) {
        "/proc/self/status does not show memory and threads, so they could not be limited"
    } else {
        return Ok(());
    };
    Err(io::Error::other(lack))
}

fn shows_usage(status: &str) -> bool {
    ["VmRSS:", "Threads:"].iter().all(|field| status.contains(field))
}

/// Negative where there is no Landlock.
pub(crate) fn landlock_version() -> libc::c_long {
    const ASK_FOR_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call reads no memory and makes no descriptor.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, std::ptr::null::<u8>(), 0_usize, ASK_FOR_VERSION) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_missing_part_of_proc_is_named() {
        let proc = tempfile::tempdir().unwrap();
        let pid = std::process::id().to_string();
        let thread = proc.path().join(format!("{pid}/task/{pid}"));
        let lack = || check_accounting(proc.path()).unwrap_err().to_string();
        fs::create_dir_all(&thread).unwrap();
        assert!(lack().contains("not mounted"));
        std::os::unix::fs::symlink(&pid, proc.path().join("self")).unwrap();
        assert!(lack().contains("CONFIG_PROC_CHILDREN"));
        fs::write(thread.join("children"), "").unwrap();
        assert!(lack().contains("memory and threads"));
        fs::write(proc.path().join("self/status"), "VmRSS: 1 kB\nThreads: 1\n").unwrap();
        check_accounting(proc.path()).unwrap();
    }
}
