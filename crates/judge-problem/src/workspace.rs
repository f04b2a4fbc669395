//! A workspace, and finding a problem by its name or path.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::advice;
use crate::files::{entries, file_name, nearest_with};
use crate::formats::{self, native};
use crate::settings::{self, Settings};
use crate::{Error, LanguageSettings, Limits, Overrides, Problem, Program};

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

impl Default for Workspace {
    fn default() -> Self {
        Self::new(None, Settings::default())
    }
}

impl Workspace {
    fn new(root: Option<PathBuf>, settings: Settings) -> Self {
        Self {
            root,
            limits: settings.limits(),
            time_scale: settings.time_scale(),
            build_time: settings.build_time(),
            languages: settings.languages,
        }
    }

    /// The workspace that `folder` is in.
    pub fn find(folder: &Path) -> Result<Self, Error> {
        let Some(root) = nearest_with(folder, settings::FILE) else { return Ok(Self::default()) };
        tracing::debug!(root = %root.display(), "found a workspace");
        let settings = Settings::read(&root)?;
        Ok(Self::new(Some(root), settings))
    }

    /// The path of judge.toml, if there is one.
    pub fn settings_file(&self) -> Option<PathBuf> {
        self.root.as_ref().map(|root| root.join(settings::FILE))
    }

    /// The names of the problems in `problems/`, sorted.
    pub fn problem_names(&self) -> Result<Vec<String>, Error> {
        let Some(root) = &self.root else { return Ok(Vec::new()) };
        let paths = entries(&root.join("problems"))?;
        Ok(paths.iter().filter(|path| formats::is_problem_folder(path)).map(|path| file_name(path)).collect())
    }

    /// Loads a problem of this workspace by name, or any problem by path. A name is tried first.
    pub fn problem(&self, name_or_path: impl AsRef<Path>) -> Result<Problem, Error> {
        self.problem_with(name_or_path.as_ref(), &Overrides::default())
    }

    /// As [`Workspace::problem`], with a command line's changes. Internal: it has no stable interface.
    pub fn problem_with(&self, given: &Path, overrides: &Overrides) -> Result<Problem, Error> {
        let is_name = given.file_name() == Some(given.as_os_str());
        let named = self.root.as_ref().map(|root| root.join("problems").join(given));
        match named {
            Some(folder) if is_name && folder.is_dir() => formats::load(&folder, self.limits, overrides),
            _ => match formats::locate(given) {
                Some(path) => formats::load(path, self.limits, overrides),
                None => Err(self.unknown(given)?),
            },
        }
    }

    /// The problem in whose folder `source` lies, and `source` as one of its programs.
    pub fn enclosing_problem(&self, source: &Path) -> Result<Option<(Problem, Program)>, Error> {
        let Some(folder) = nearest_with(source, native::FILE) else { return Ok(None) };
        let problem = formats::load(&folder, self.limits, &Overrides::default())?;
        let program = native::with_shared_code(&problem.folder, source)?;
        Ok(Some((problem, program)))
    }

    fn unknown(&self, given: &Path) -> Result<Error, Error> {
        let (shown, names) = (given.display(), self.problem_names()?);
        Ok(Error::UnknownProblem(if given.exists() {
            format!("`{shown}` is a file, and a problem is a folder or a zip")
        } else if self.root.is_none() {
            format!("there is no problem `{shown}`: no such folder, and no judge.toml here or above to look it up in")
        } else {
            format!("there is no problem `{shown}`; {}", advice(&shown.to_string(), names.iter().map(String::as_str)))
        }))
    }
}
