//! Finds a language's programs on this host, and takes their fingerprint.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use judge_exec::{Action, Digest, Process, Purpose, SYSTEM_PATHS, Toolchain};

use super::Language;
use crate::build::{as_tool, why_it_failed};
use crate::memo::blocking;
use crate::text::first_lines;
use crate::{Engine, JudgeError};

/// What a program in `PREFIX/bin` may need from its `PREFIX`.
const BESIDE_BIN: [&str; 4] = ["lib", "lib64", "libexec", "include"];

pub(crate) struct Installed {
    pub(crate) toolchain: Arc<Toolchain>,
    pub(crate) version: String,
}

impl Engine {
    pub(crate) async fn installed(&self, language: &Arc<Language>) -> Result<Arc<Installed>, JudgeError> {
        self.memos.toolchains.get(language.id.clone(), self.inspect(language.clone())).await
    }

    async fn inspect(&self, language: Arc<Language>) -> Result<Arc<Installed>, JudgeError> {
        let programs = blocking({
            let language = language.clone();
            move || find_programs(&language)
        });
        let programs = programs.await?;
        let expose = exposed(&language, programs.values());
        self.ensure_outside(self.store().folder(), expose.iter().map(PathBuf::as_path))?;

        // The fingerprint is of content. Dates and inodes only say when it has to be taken again.
        let stamps: Vec<_> = programs.values().map(|path| (path.to_string_lossy(), stamp(path))).collect();
        let key = Digest::of_value(&("toolchain", &stamps, &language.settings.version));
        // A script stays the same while what it calls changes.
        let known = self.store().recall(key).filter(|_| !programs.values().any(|path| is_script(path)));
        let (fingerprint, version) = match known {
            Some(known) => known,
            None => {
                let version = self.version(&language, Toolchain::new(key, programs.clone(), expose.clone())).await?;
                let paths: Vec<PathBuf> = programs.values().cloned().collect();
                let digests = blocking(move || paths.iter().map(|path| Digest::of_file(path).ok()).collect::<Vec<_>>());
                let known = (Digest::of_value(&(digests.await, &version)), version);
                self.store().remember(key, &known)?;
                known
            }
        };
        let version = version.lines().next().unwrap_or_default().to_owned();
        Ok(Arc::new(Installed { toolchain: Arc::new(Toolchain::new(fingerprint, programs, expose)), version }))
    }

    async fn version(&self, language: &Language, toolchain: Toolchain) -> Result<String, JudgeError> {
        // The built-in command may name a compiler that judge.toml has replaced.
        let usable =
            |command: &&Vec<String>| command.first().is_some_and(|program| toolchain.programs.contains_key(program));
        let Some(command) = language.settings.version.as_ref().filter(usable) else { return Ok(String::new()) };
        let mut process = Process::new(command.clone());
        process.env = language.settings.build_env.clone().unwrap_or_default();
        process.toolchain = Some(Arc::new(toolchain));
        let action = Action::new(Purpose::Tool, as_tool(process));
        let broken = |why| JudgeError::BrokenToolchain { language: language.name.clone(), why };
        let ran = self.executor().execute(&action).await.map_err(|error| broken(error.to_string()))?.main;
        let said = first_lines(&[self.store().read(&ran.stdout)?, self.store().read(&ran.stderr)?].concat(), 20);
        if !ran.succeeded() {
            return Err(broken(format!("`{}` {}\n{said}", command.join(" "), why_it_failed(&ran, &action.main))));
        }
        Ok(said)
    }
}

/// The real path of each program that the language's commands start with.
fn find_programs(language: &Language) -> Result<BTreeMap<String, PathBuf>, JudgeError> {
    let names = [language.build_command(), language.run_command()].into_iter().filter_map(<[String]>::first);
    let mut programs = BTreeMap::new();
    let mut located = None;
    for name in names.filter(|name| !name.starts_with(['.', '{'])) {
        let missing = || JudgeError::MissingToolchain {
            language: language.name.clone(),
            program: name.clone(),
            install: language.settings.install.clone().unwrap_or_default(),
        };
        let found = which::which(name).map_err(|_| missing())?;
        let mut real = found.canonicalize().map_err(|_| missing())?;
        // A version manager's shim can't work in the sandbox, so it is asked what it stands for.
        if (is_script(&real) && !is_system(&real)) || real.ends_with("rustup") || is_beside_rustup(&found) {
            let behind = located.get_or_insert_with(|| locate(language)).as_ref().map(|path| path.with_file_name(name));
            real = behind.and_then(|path| path.canonicalize().ok()).unwrap_or(real);
        } else if is_system(&found) && is_system(&real) {
            // Some programs, such as clang++, go by the name that they were called with.
            real = found;
        }
        programs.insert(name.clone(), real);
    }
    Ok(programs)
}

/// Its shims may be hard links, which look like programs of their own.
fn is_beside_rustup(program: &Path) -> bool {
    let inode = |path: &Path| fs::metadata(path).map(|file| file.ino()).ok();
    inode(&program.with_file_name("rustup")).is_some_and(|rustup| Some(rustup) == inode(program))
}

fn locate(language: &Language) -> Option<PathBuf> {
    let (program, args) = language.settings.locate.as_ref()?.split_first()?;
    // From the root, so that no file in a folder of submissions can pick the version.
    let output = Command::new(program).args(args).current_dir("/").stdin(Stdio::null()).output().ok()?;
    Some(String::from_utf8(output.stdout).ok()?.trim().into())
}

/// What must be visible beside the system's folders: the programs, and the few parts of their prefix that they need.
fn exposed<'a>(language: &Language, programs: impl Iterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    let (absolute, relative): (Vec<&str>, Vec<&str>) =
        language.settings.expose.iter().flatten().map(String::as_str).partition(|path| path.starts_with('/'));
    let mut paths: BTreeSet<PathBuf> = absolute.into_iter().flat_map(expand).collect();
    for program in programs.filter(|program| !is_system(program)) {
        paths.insert(program.clone());
        let prefix = program.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
        if let Some(prefix) = prefix.filter(|prefix| std::env::home_dir().is_none_or(|home| !home.starts_with(prefix)))
        {
            paths.extend(BESIDE_BIN.iter().chain(&relative).map(|part| prefix.join(part)));
        }
    }
    paths.into_iter().filter(|path| path.exists()).collect()
}

/// A path, or all that begin with it if it ends in `*`.
fn expand(pattern: &str) -> Vec<PathBuf> {
    let Some((start, (folder, _))) = pattern.strip_suffix('*').zip(pattern.rsplit_once('/')) else {
        return vec![pattern.into()];
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    entries.filter(|path| path.to_string_lossy().starts_with(start)).collect()
}

fn is_system(path: &Path) -> bool {
    SYSTEM_PATHS.iter().any(|system| path.starts_with(system))
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && &start == b"#!"
}

fn stamp(path: &Path) -> Option<(u64, u64, i64, i64)> {
    fs::metadata(path).ok().map(|file| (file.ino(), file.len(), file.ctime(), file.ctime_nsec()))
}
