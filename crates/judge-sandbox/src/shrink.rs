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
    let (constants, page) = (relocated_constants(), rustix::param::page_size());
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

fn relocated_constants() -> Range<usize> {
    unsafe extern "C" fn first(object: *mut libc::dl_phdr_info, _: usize, found: *mut c_void) -> c_int {
        // SAFETY: the loader describes one of its objects, and `found` is the range below.
        unsafe {
            let headers = std::slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into());
            if let Some(header) = headers.iter().find(|header| header.p_type == libc::PT_GNU_RELRO) {
                let start = ((*object).dlpi_addr + header.p_vaddr) as usize;
                *found.cast() = start..start + header.p_memsz as usize;
            }
        }
        // The first object is the executable.
        1
    }
    let mut found = 0..0;
    // SAFETY: the callback takes its last argument for a `Range<usize>`, which outlives the call.
    unsafe { libc::dl_iterate_phdr(Some(first), (&raw mut found).cast()) };
    found
}
