//! Locks on single bytes of a file, which the standard library lacks. They belong to the open file and not to the
//! process, and end when it is closed. Internal: it has no stable interface.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;

/// Waits for any exclusive holder.
pub fn share(file: &File, offset: i64) -> io::Result<()> {
    set(file, libc::F_OFD_SETLKW, libc::F_RDLCK, offset)
}

/// Fails at once if the byte is held through another open file.
pub fn try_exclusive(file: &File, offset: i64) -> io::Result<()> {
    set(file, libc::F_OFD_SETLK, libc::F_WRLCK, offset)
}

pub fn release(file: &File, offset: i64) -> io::Result<()> {
    set(file, libc::F_OFD_SETLK, libc::F_UNLCK, offset)
}

fn set(file: &File, command: libc::c_int, kind: libc::c_int, offset: i64) -> io::Result<()> {
    let lock = libc::flock { l_type: kind as _, l_whence: libc::SEEK_SET as _, l_start: offset, l_len: 1, l_pid: 0 };
    // SAFETY: the descriptor is open, and both commands only read the `flock`, which outlives the call.
    while unsafe { libc::fcntl(file.as_raw_fd(), command, &raw const lock) } == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
}
