//! The hard limits that this process inherited. No run can go past them, whatever its own limits are.

use std::io;

use bytesize::ByteSize;
use rustix::process::{Resource, getrlimit};
use serde::Serialize;

use crate::Limits;

/// Reserving memory is meant to be free, and runtimes reserve gigabytes.
const RESERVED: ByteSize = ByteSize::gib(16);
/// No run is given more descriptors.
const ENOUGH_FILES: u64 = 1024;
/// It counts all of a user's processes, so only a low limit is likely to be met.
const ENOUGH_PROCESSES: u64 = 1024;

/// `None` stands for a limit that no run would meet, so ordinary hosts have equal values. Internal: it has no stable
/// interface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Ulimits {
    stack: Option<u64>,
    address_space: Option<u64>,
    data: Option<u64>,
    cpu_seconds: Option<u64>,
    file_size: Option<u64>,
    open_files: Option<u64>,
    processes: Option<u64>,
}

impl Ulimits {
    pub fn inherited() -> Self {
        let hard = |resource| getrlimit(resource).maximum;
        Self {
            stack: hard(Resource::Stack),
            address_space: hard(Resource::As),
            data: hard(Resource::Data),
            cpu_seconds: hard(Resource::Cpu),
            file_size: hard(Resource::Fsize),
            open_files: hard(Resource::Nofile).filter(|&limit| limit < ENOUGH_FILES),
            processes: hard(Resource::Nproc).filter(|&limit| limit < ENOUGH_PROCESSES),
        }
    }

    /// Fails if one of these limits could have killed a run with this signal.
    pub(crate) fn check_signal(&self, signal: i32, limits: &Limits) -> io::Result<()> {
        if signal == libc::SIGXFSZ {
            return check([(self.file_size, limits.scratch.as_u64(), 'f')]);
        }
        check([(self.stack, limits.memory.as_u64(), 's'), (self.cpu_seconds, limits.cpu.as_secs() + 1, 't')])?;
        self.check_exit(limits)
    }

    /// Fails if one of these limits could have made a run give up, by refusing it what its own limits allow.
    pub fn check_exit(&self, limits: &Limits) -> io::Result<()> {
        let reserved = limits.memory.as_u64().saturating_add(RESERVED.as_u64());
        check([
            (self.address_space, reserved, 'v'),
            (self.data, reserved, 'd'),
            (self.file_size, limits.scratch.as_u64(), 'f'),
            (self.processes, limits.tasks.into(), 'u'),
        ])
    }
}

/// Each is what the host allows, what the run needs, and the flag of `ulimit`.
fn check<const N: usize>(needs: [(Option<u64>, u64, char); N]) -> io::Result<()> {
    match needs.into_iter().find(|&(allowed, needed, _)| allowed.is_some_and(|allowed| allowed < needed)) {
        None => Ok(()),
        Some((_, _, flag)) => Err(io::Error::other(format!(
            "a program failed, perhaps only because of this shell's `ulimit -H -{flag}`; raise that"
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_blamed_only_for_endings_that_it_can_cause() {
        let (none, limits) = (Ulimits::default(), Limits::default());
        let flag =
            |result: io::Result<()>| result.err().and_then(|why| why.to_string().split("-H -").nth(1)?.chars().next());
        for (host, expected) in [
            (none, [None, None, None]),
            (Ulimits { stack: Some(8 << 20), ..none }, [None, Some('s'), None]),
            (Ulimits { stack: Some(64 << 20), ..none }, [None, None, None]),
            (Ulimits { address_space: Some(1 << 30), ..none }, [Some('v'), Some('v'), None]),
            (Ulimits { data: Some(1 << 30), ..none }, [Some('d'), Some('d'), None]),
            (Ulimits { cpu_seconds: Some(1), ..none }, [None, Some('t'), None]),
            (Ulimits { file_size: Some(1 << 20), ..none }, [Some('f'); 3]),
        ] {
            let signalled = |signal| host.check_signal(signal, &limits);
            let blamed = [host.check_exit(&limits), signalled(libc::SIGSEGV), signalled(libc::SIGXFSZ)].map(flag);
            assert_eq!(blamed, expected, "{host:?}");
        }
    }
}
