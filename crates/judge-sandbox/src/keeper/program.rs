//! A command line, in the form that `exec` takes.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, c_char};
use std::io;
use std::os::unix::ffi::OsStrExt;

use super::box_dir::BoxDir;
use crate::Spec;

unsafe extern "C" {
    static mut environ: *const *const c_char;
}

/// Made before the program's process is, since what that allocated would never be freed.
pub(super) struct Program {
    argv: Strings,
    env: Strings,
}

impl Program {
    pub(super) fn new(spec: &Spec, dir: &dyn BoxDir) -> io::Result<Self> {
        if spec.argv.is_empty() {
            return Err(io::Error::other("the command is empty"));
        }
        let (work, temp) = (dir.work(), dir.temp());
        let mut env = BTreeMap::from([
            ("PATH", OsStr::new("/usr/local/bin:/usr/bin:/bin")),
            ("LANG", OsStr::new("C.UTF-8")),
            ("HOME", work.as_os_str()),
            ("TMPDIR", temp.as_os_str()),
        ]);
        env.extend(spec.env.iter().map(|(name, value)| (name.as_str(), OsStr::new(value))));
        let env = env.into_iter().map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat());
        Ok(Self { argv: Strings::new(spec.argv.iter().map(|word| word.clone().into()))?, env: Strings::new(env)? })
    }

    /// Returns only if it fails. It replaces the environment, in which `execvp` looks for `PATH`.
    pub(super) fn exec(&self) -> io::Error {
        // SAFETY: there is one thread, and both lists end in null and outlive the call. `Drop` takes the
        // environment back before it dangles.
        unsafe {
            environ = self.env.pointers.as_ptr();
            libc::execvp(self.argv.pointers[0], self.argv.pointers.as_ptr());
        }
        io::Error::last_os_error()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: there is one thread, and a null environment is an empty one. A supervisor has no use for its own.
        unsafe { environ = std::ptr::null() };
    }
}

struct Strings {
    pointers: Vec<*const c_char>,
    _owned: Vec<CString>,
}

impl Strings {
    fn new(strings: impl Iterator<Item = Vec<u8>>) -> io::Result<Self> {
        let owned = strings.map(CString::new).collect::<Result<Vec<_>, _>>()?;
        let pointers = owned.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect();
        Ok(Self { pointers, _owned: owned })
    }
}
