//! judge.toml, and finding a problem by its name or path.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use serde::Deserialize;
use toml::Spanned;

use crate::error::advice;
use crate::program::{entries, file_name};
use crate::{
    Error, LanguageSettings, Limits, Problem, Program, TomlFile, icpc, native, package, plain, polygon, units,
};

const SETTINGS: &str = "judge.toml";
const BUILD_TIME: Duration = Duration::from_secs(20);

/// The settings that hold in a folder. Outside any workspace they are the defaults.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Workspace {
    /// The folder of judge.toml, if there is one.
    pub root: Option<PathBuf>,
    pub limits: Limits,
    /// What every time limit is multiplied by.
    pub time_scale: f64,
    /// The CPU time that a compiler may take.
    pub build_time: Duration,
    pub languages: BTreeMap<String, LanguageSettings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(default)]
    limits: LimitSettings,
    #[serde(default)]
    languages: BTreeMap<String, LanguageSettings>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LimitSettings {
    #[serde(deserialize_with = "units::time_limit")]
    time: Option<Duration>,
    #[serde(deserialize_with = "units::size_limit")]
    memory: Option<ByteSize>,
    #[serde(deserialize_with = "units::size_limit")]
    output: Option<ByteSize>,
    #[serde(deserialize_with = "units::time_limit")]
    build_time: Option<Duration>,
    time_scale: Option<Spanned<f64>>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            root: None,
            limits: Limits::default(),
            time_scale: 1.0,
            build_time: BUILD_TIME,
            languages: BTreeMap::new(),
        }
    }
}

impl Workspace {
    /// The workspace that `folder` is in.
    pub fn find(folder: &Path) -> Result<Self, Error> {
        let Some(root) = nearest_with(folder, SETTINGS) else { return Ok(Self::default()) };
        let file = TomlFile::read(&root.join(SETTINGS))?;
        let Settings { limits, languages, .. } = file.parse()?;
        let time_scale = match limits.time_scale {
            Some(scale) if !(0.1..=100.0).contains(scale.get_ref()) => {
                return Err(file.error(scale.span(), "`time_scale` is out of range", "it is between 0.1 and 100"));
            }
            scale => scale.map_or(1.0, Spanned::into_inner),
        };
        let (base, build_time) = (Limits::default(), limits.build_time.unwrap_or(BUILD_TIME));
        let limits = Limits {
            time: limits.time.unwrap_or(base.time),
            memory: limits.memory.unwrap_or(base.memory),
            output: limits.output.unwrap_or(base.output),
            ..base
        };
        Ok(Self { root: Some(root), limits, time_scale, build_time, languages })
    }

    /// The path of judge.toml, if there is one.
    pub fn settings_file(&self) -> Option<PathBuf> {
        self.root.as_ref().map(|root| root.join(SETTINGS))
    }

    /// The names of the problems in `problems/`, sorted.
    pub fn problem_names(&self) -> Result<Vec<String>, Error> {
        let Some(root) = &self.root else { return Ok(Vec::new()) };
        Ok(entries(&root.join("problems"))?
            .iter()
            .filter(|path| is_problem(path))
            .map(|path| file_name(path))
            .collect())
    }

    /// Loads a problem of this workspace by name, or any problem by path. A name is tried first.
    pub fn problem(&self, name_or_path: impl AsRef<Path>) -> Result<Problem, Error> {
        let given = name_or_path.as_ref();
        let is_name = given.file_name() == Some(given.as_os_str());
        let named = self.root.as_ref().map(|root| root.join("problems").join(given));
        match named.filter(|folder| is_name && folder.is_dir()) {
            Some(folder) => self.load(&folder),
            None if [native::FILE, icpc::FILE, polygon::FILE].iter().any(|file| given.ends_with(file))
                && given.is_file() =>
            {
                self.load(given.parent().unwrap_or(given))
            }
            None if given.is_dir() => self.load(given),
            None if given.is_file()
                && given
                    .extension()
                    .is_some_and(|end| ["zip", "kpp"].iter().any(|zip| end.eq_ignore_ascii_case(zip))) =>
            {
                self.unzip(given)
            }
            None => Err(self.unknown(given)?),
        }
    }

    /// The problem in whose folder `source` lies, and `source` as one of its programs.
    pub fn enclosing_problem(&self, source: &Path) -> Result<Option<(Problem, Program)>, Error> {
        let Some(folder) = nearest_with(source, native::FILE) else { return Ok(None) };
        let problem = self.load(&folder)?;
        let program = native::with_shared_code(&problem.folder, source)?;
        Ok(Some((problem, program)))
    }

    fn load(&self, folder: &Path) -> Result<Problem, Error> {
        let real = or_here(folder).canonicalize().map_err(Error::reading(folder))?;
        // The name that it was reached by, which for a link is not its target's.
        let name = file_name(if folder.file_name().is_some() { folder } else { &real });
        if !folder.join(native::FILE).exists() {
            return if package::is_package(folder) {
                package::load(folder, name)
            } else {
                plain::load(folder, name, self.limits)
            };
        }
        // A problem of another workspace takes its limits and its tests from there, and no commands.
        let parent = std::path::absolute(or_here(folder)).ok().filter(|_| folder.file_name().is_some()).unwrap_or(real);
        let home = parent.parent().filter(|parent| parent.ends_with("problems")).and_then(Path::parent);
        match home.filter(|home| home.join(SETTINGS).is_file()) {
            Some(home) => {
                let home = Self::find(home)?;
                let testdata = home.root.unwrap_or_default().join("testdata").join(&name);
                native::load(folder, name, testdata, home.limits)
            }
            None => native::load(folder, name, folder.join("testdata"), self.limits),
        }
    }

    fn unzip(&self, zip: &Path) -> Result<Problem, Error> {
        let (scratch, folder) = package::unzip(zip)?;
        let name = zip.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut problem = if package::is_package(&folder) {
            package::load(&folder, name)?
        } else if folder.join(native::FILE).exists() {
            // It may name files anywhere, which a folder's owner can see and a zip's recipient can't.
            return Err(Error::invalid(zip, "it holds a problem.toml; unpack it, and name the folder"));
        } else {
            package::confine_all(&folder)?;
            plain::load(&folder, name, self.limits)?
        };
        problem.scratch.push(scratch);
        Ok(problem)
    }

    fn unknown(&self, given: &Path) -> Result<Error, Error> {
        let (shown, names) = (given.display(), self.problem_names()?);
        Ok(Error::UnknownProblem(if given.exists() {
            format!("`{shown}` is a file, and a problem is a folder or a zip")
        } else if self.root.is_none() {
            format!("there is no problem `{shown}`: no such folder, and no {SETTINGS} here or above to look it up in")
        } else {
            format!("there is no problem `{shown}`; {}", advice(&shown.to_string(), names.iter().map(String::as_str)))
        }))
    }
}

fn is_problem(folder: &Path) -> bool {
    folder.is_dir() && (folder.join(native::FILE).exists() || package::is_package(folder) || plain::holds_tests(folder))
}

/// An empty path joins well and reads well in messages, but can't be opened.
pub(crate) fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

/// The nearest folder at or above `start` that holds `file`; relative, if it is in the current folder.
fn nearest_with(start: &Path, file: &str) -> Option<PathBuf> {
    let start = or_here(start).canonicalize().ok()?;
    let found = start.ancestors().find(|folder| folder.join(file).is_file())?;
    Some(std::env::current_dir().ok().and_then(|here| found.strip_prefix(here).ok()).unwrap_or(found).to_owned())
}
