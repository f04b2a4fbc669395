//! Makes a supervisor's resident size, from which each program's peak starts, independent of the executable's size.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;

use rustix::fs::MemfdFlags;
use rustix::mm::{MapFlags, ProtFlags};

/// The loader has written addresses all over the executable's constants, which makes megabytes of them this
/// process's own memory. Moved into a file, they are resident in a fork only as far as that reads them.
pub(crate) fn page_out_constants() -> io::Result<()> {
    let (constants, page) = (segment(|header| header.p_type == libc::PT_GNU_RELRO), rustix::param::page_size());
    let (start, end) = (constants.start.next_multiple_of(page), constants.end / page * page);
    if start >= end {
        return Ok(());
    }
    let mut file = File::from(rustix::fs::memfd_create("constants", MemfdFlags::CLOEXEC)?);
    // SAFETY: the loader has mapped these whole pages and made them read-only, and the same bytes take their place.
    unsafe {
        file.write_all(std::slice::from_raw_parts(start as *const u8, end - start))?;
        let flags = MapFlags::PRIVATE | MapFlags::FIXED;
        rustix::mm::mmap(start as *mut c_void, end - start, ProtFlags::READ, flags, &file, 0)?;
    }
    Ok(())
}

/// On recent kernels, touching one byte of a file can map all of the folio that caches it, which is up to two
/// megabytes. That stops at the end of a mapping, so the executable's code is cut into small ones. Its constants
/// are left whole, since each mapping adds a little to the cost of every run.
pub(crate) fn split_code() {
    const PIECE: usize = 64 << 10;
    let code = segment(|header| header.p_type == libc::PT_LOAD && header.p_flags & libc::PF_X != 0);
    for start in (code.start.next_multiple_of(PIECE)..code.end.saturating_sub(PIECE)).step_by(2 * PIECE) {
        // SAFETY: the advice changes only what a core dump holds. Neighbours that differ in it are not merged.
        unsafe { libc::madvise(start as *mut c_void, PIECE, libc::MADV_DONTDUMP) };
    }
}

/// Where the first such segment of the executable lies in memory. It is empty if there is none.
fn segment(is_wanted: impl Fn(&libc::Elf64_Phdr) -> bool) -> Range<usize> {
    unsafe extern "C" fn first(object: *mut libc::dl_phdr_info, _: usize, found: *mut c_void) -> c_int {
        // SAFETY: the loader describes one of its objects, and `found` is the variable below.
        unsafe {
            let headers = std::slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into());
            *found.cast() = ((*object).dlpi_addr, headers.to_vec());
        }
        // The first object is the executable.
        1
    }
    let mut found: (u64, Vec<libc::Elf64_Phdr>) = (0, Vec::new());
    // SAFETY: the callback takes its last argument for this pair, which outlives the call.
    unsafe { libc::dl_iterate_phdr(Some(first), (&raw mut found).cast()) };
    let (base, headers) = found;
    let Some(header) = headers.into_iter().find(is_wanted) else { return 0..0 };
    let start = (base + header.p_vaddr) as usize;
    start..start + header.p_memsz as usize
}
