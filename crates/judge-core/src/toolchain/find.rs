//! Finds a language's programs on this host, behind version managers and virtual environments.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use judge_exec::SYSTEM_PATHS;

use crate::{JudgeError, Language};

/// The programs that a language's commands start with, by name.
#[derive(Default)]
pub(crate) struct Programs {
    /// What is run in the sandbox.
    pub(super) real: BTreeMap<String, PathBuf>,
    /// Past a shim, but with links as they are: a virtual environment is known by the link that Python was started through.
    as_called: BTreeMap<String, PathBuf>,
}

impl Programs {
    /// The folders that the language's `packages` command prints.
    pub(super) fn package_folders(&self, language: &Language) -> Vec<PathBuf> {
        let Some((name, args)) = language.settings.packages.as_deref().and_then(<[String]>::split_first) else {
            return Vec::new();
        };
        let said = self.as_called.get(name).and_then(|program| output(program, args)).unwrap_or_default();
        said.lines().filter_map(|line| Path::new(line).canonicalize().ok()).collect()
    }
}

pub(crate) fn find_programs(language: &Language) -> Result<Programs, JudgeError> {
    let mut programs = Programs::default();
    let mut located = None;
    for name in language.programs() {
        let missing = || JudgeError::MissingToolchain {
            language: language.name.clone(),
            program: name.clone(),
            install: language.settings.install.clone().unwrap_or_default(),
        };
        let found = which::which(name).map_err(|_| missing())?;
        let mut real = found.canonicalize().map_err(|_| missing())?;
        let mut as_called = found.clone();
        // A version manager's shim can't work in the sandbox, so it is asked what it stands for.
        let is_rustups = real.ends_with("rustup") || is_beside_rustup(&found);
        if is_rustups || (is_script(&real) && !is_system(&real)) {
            // Asking rustup itself is three times as quick as asking the compiler through it.
            let quickly = || is_rustups.then(|| ask(found.with_file_name("rustup"), &["which", name])).flatten();
            let located =
                located.get_or_insert_with(|| quickly().filter(|path| path.is_file()).or_else(|| locate(language)));
            let behind = located.as_ref().map(|path| path.with_file_name(name));
            if let Some(behind) = behind.filter(|path| path.exists()) {
                real = behind.canonicalize().map_err(|_| missing())?;
                as_called = behind;
            }
        } else if is_system(&found) && is_system(&real) {
            // Some programs, such as clang++, go by the name that they were called with.
            real = found;
        }
        programs.real.insert(name.clone(), real);
        programs.as_called.insert(name.clone(), as_called);
    }
    Ok(programs)
}

/// Its shims may be hard links, which look like programs of their own.
fn is_beside_rustup(program: &Path) -> bool {
    let inode = |path: &Path| fs::metadata(path).map(|file| file.ino()).ok();
    inode(&program.with_file_name("rustup")).is_some_and(|rustup| Some(rustup) == inode(program))
}

pub(super) fn is_unpacked_by_rustup(program: &Path) -> bool {
    let is_rustups = |prefix: &Path| prefix.join("lib/rustlib/multirust-config.toml").is_file();
    !is_system(program) && !is_script(program) && program.ancestors().nth(2).is_some_and(is_rustups)
}

fn locate(language: &Language) -> Option<PathBuf> {
    let (program, args) = language.settings.locate.as_ref()?.split_first()?;
    ask(program, args)
}

/// The path that a command prints.
fn ask(program: impl AsRef<OsStr>, args: &[impl AsRef<OsStr>]) -> Option<PathBuf> {
    Some(output(program, args)?.trim().into())
}

fn output(program: impl AsRef<OsStr>, args: &[impl AsRef<OsStr>]) -> Option<String> {
    // From the root, so that no file in a folder of submissions can pick the version.
    let output = Command::new(program).args(args).current_dir("/").stdin(Stdio::null()).output().ok()?;
    String::from_utf8(output.stdout).ok()
}

pub(super) fn is_system(path: &Path) -> bool {
    SYSTEM_PATHS.iter().any(|system| path.starts_with(system))
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && &start == b"#!"
}
