//! Child processes that borrow their parent's memory, while it waits for them to exit or `exec`.
//!
//! A fork copies page tables, faults every page in again and then tears it all down. Twice for each run,
//! that took longer than a small program does.

use std::ffi::{c_int, c_void};
use std::io;
use std::sync::atomic::{AtomicU32, Ordering};

use rustix::mm::{MapFlags, MprotectFlags, ProtFlags};
use rustix::process::Pid;
use rustix::thread::futex;

/// Only the pages that are touched become resident.
const STACK: usize = 1 << 20;
/// At least a page, on any processor.
const GUARD: usize = 64 << 10;

/// A stack on which one child after another can run.
pub(crate) struct Stack(*mut c_void);

impl Stack {
    /// It lasts as long as the process.
    pub(crate) fn new() -> io::Result<Self> {
        let (access, flags) = (ProtFlags::READ | ProtFlags::WRITE, MapFlags::PRIVATE | MapFlags::STACK);
        // SAFETY: the kernel picks a range that nothing uses, and the guard is the start of that range.
        unsafe {
            let start = rustix::mm::mmap_anonymous(std::ptr::null_mut(), STACK, access, flags)?;
            rustix::mm::mprotect(start, GUARD, MprotectFlags::empty())?;
            Ok(Self(start))
        }
    }

    /// Runs `work` in a new process with these `clone` flags, and returns once that has exited or called `exec`.
    /// The child has its own copy of the descriptors, so each side closes its own.
    ///
    /// # Safety
    ///
    /// This process must have one thread and no signal handlers. If the child may have been killed while
    /// it changed memory, as any allocation does, the caller must exit without using that memory.
    pub(crate) unsafe fn run(&mut self, flags: c_int, mut work: &mut dyn FnMut()) -> io::Result<Pid> {
        extern "C" fn enter(work: *mut c_void) -> c_int {
            // SAFETY: it points at the local below, whose owner does not run until this process is done with it.
            unsafe { (*work.cast::<&mut dyn FnMut()>())() };
            0
        }
        // Waiting as `vfork` does would count toward the host's load average, for as long as a keeper stands ready.
        // So the kernel is asked to clear this word when the child lets go of the memory.
        let lent = AtomicU32::new(1);
        let flags = flags | libc::CLONE_VM | libc::CLONE_CHILD_CLEARTID | libc::SIGCHLD;
        let (work, unused) = ((&raw mut work).cast(), std::ptr::null_mut::<c_void>());
        // SAFETY: `&mut self` makes the stack the child's alone. The parent only waits meanwhile, by a bare system
        // call, so the two share the heap and thread-local storage as one thread would.
        let pid = unsafe { libc::clone(enter, self.0.byte_add(STACK), flags, work, unused, unused, lent.as_ptr()) };
        while pid > 0 && lent.load(Ordering::Acquire) != 0 {
            let _ = futex::wait(&lent, futex::Flags::empty(), 1, None);
        }
        Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)
    }
}
