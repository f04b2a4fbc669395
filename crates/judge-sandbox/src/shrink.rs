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
    let (constants, page) = (segments(libc::PT_GNU_RELRO).pop().unwrap_or(0..0), rustix::param::page_size());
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
/// megabytes. That stops at the end of a mapping, so the executable is cut into small ones.
pub(crate) fn split_mappings() {
    const PIECE: usize = 64 << 10;
    for segment in segments(libc::PT_LOAD) {
        let starts = (segment.start.next_multiple_of(PIECE)..segment.end.saturating_sub(PIECE)).step_by(2 * PIECE);
        for start in starts {
            // SAFETY: the advice changes only what a core dump holds. Neighbours that differ in it are not merged.
            unsafe { libc::madvise(start as *mut c_void, PIECE, libc::MADV_DONTDUMP) };
        }
    }
}

/// Where the executable's segments of this kind lie in memory.
fn segments(kind: u32) -> Vec<Range<usize>> {
    unsafe extern "C" fn first(object: *mut libc::dl_phdr_info, _: usize, found: *mut c_void) -> c_int {
        // SAFETY: the loader describes one of its objects, and `found` is the list below.
        unsafe {
            let found = &mut *found.cast::<Vec<(u32, Range<usize>)>>();
            for header in std::slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into()) {
                let start = ((*object).dlpi_addr + header.p_vaddr) as usize;
                found.push((header.p_type, start..start + header.p_memsz as usize));
            }
        }
        // The first object is the executable.
        1
    }
    let mut found: Vec<(u32, Range<usize>)> = Vec::new();
    // SAFETY: the callback takes its last argument for this list, which outlives the call.
    unsafe { libc::dl_iterate_phdr(Some(first), (&raw mut found).cast()) };
    found.into_iter().filter(|(other, _)| *other == kind).map(|(_, range)| range).collect()
}
